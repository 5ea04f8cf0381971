"""In both studios: several sets on small paper, and finished art with its corners filled."""

import io
import re

import pikepdf
import pytest
from browser_support import PHONE, answer, link, shows
from PIL import Image, ImageDraw
from playwright.sync_api import expect
from support import MM, QUIZ, page_texts, placed_faces, quiz, render

pytestmark = pytest.mark.slow


def draw_rounded_art(size, file_format):
    image = Image.new("RGBA", size, (255, 255, 255, 0))
    ImageDraw.Draw(image).rounded_rectangle((0, 0, size[0] - 1, size[1] - 1), 40, fill="navy")
    (image if file_format == "PNG" else image.convert("RGB")).save(buffer := io.BytesIO(), file_format)
    return buffer.getvalue()


def test_sets_of_finished_art_on_a5(studio, folder):
    files = {"a.png": draw_rounded_art((630, 880), "PNG"), "b.jpg": draw_rounded_art((880, 630), "JPEG")}
    game = quiz(
        folder, "image,count\na.png,2\nb.jpg,2\n", settings=QUIZ.replace("text-card", "picture-card"), files=files
    )
    page = studio.opened(game, studio.tab(device=PHONE))
    link(page, "Drucken").click()
    answer(page, re.compile("^A5$")).check()
    (sets := answer(page, "Wie oft braucht ihr das Spiel?")).fill("999")
    shows(page, "von 1 bis 200")
    sets.fill("3")
    shows(page, "5 Bögen")
    page.reload()
    expect(sets).to_have_value("3")
    pdf = studio.download(page, "PDF herunterladen")
    assert "Satz 3" in page_texts(pdf)[4]
    with pikepdf.open(pdf) as document:
        assert round(float(document.pages[2].MediaBox[2]) / MM) == 148
        first, *_, last = placed_faces(document.pages[2])
    block = (first.x + 0.5, first.y + 0.5, last.x + last.width - 0.5, last.y + last.height - 0.5)
    assert render(pdf, 2).crop([round(4 * mm) for mm in block]).getchannel("G").getextrema()[1] < 110


def test_many_problems_are_folded_and_leave_the_questions_in_sight(installed, tmp_path):
    quiz(tmp_path / "games/quiz", "title\n" + "\n".join("一二三四五六七八九十"))
    page = installed.tab(f"{installed.address}#/quiz/print", device=PHONE)
    expect(problems := page.locator(".print-problems li:visible")).to_have_count(3)
    expect(page.locator(".questions")).to_be_in_viewport()
    page.get_by_text("Weitere Hinweise: 7").click()
    expect(problems).to_have_count(10)
