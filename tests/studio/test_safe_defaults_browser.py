"""In both studios: answers print, a reprint follows its earlier print, and no photo gives anything away."""

import re

import pytest
from browser_support import PHONE, button, link, shows, type_in
from photo_support import address, holds_location, photo, shows_child, shows_photo
from playwright.sync_api import expect
from support import QUIZ, REPOSITORY, all_text, build, card_svg, page_texts, quiz

pytestmark = pytest.mark.slow

OLD_PRINTS = REPOSITORY / "tests/cases/manifest-1"


def choice(page, name):
    return page.get_by_role("radio", name=re.compile(name), include_hidden=True)


def test_answers_print_by_default_and_as_a_list_for_fronts_only(studio, folder):
    page = studio.opened(quiz(folder, "title;Antwort\nKnoten;Palstek\n"), studio.tab(device=PHONE))
    link(page, "Drucken").click()
    expect(choice(page, "Nur wo nötig")).to_be_checked()
    assert all(text in page_texts(studio.download(page, "PDF herunterladen"))[1] for text in ("Palstek", "erst falten"))
    choice(page, "Nur vorn").check()
    shows(page, "Ihre Antworten stehen darum als Liste")
    shows(page, "Ihr braucht")
    page.reload()
    expect(choice(page, "Nur vorn")).to_be_checked()
    assert "Lösung: Palstek" in page_texts(studio.download(page, "PDF herunterladen"))[-1]


def test_a_first_answer_prints_although_fronts_only_was_the_answer_before(studio, folder):
    page = studio.opened(quiz(folder))
    link(page, "Drucken").click()
    choice(page, "Beidseitig").check()
    choice(page, "Nur vorn").check()
    link(page, "Karten").click()
    link(page, "Knoten").click()
    type_in(page, "Antwort auf der Rückseite", "Mit Geduld")
    link(page, "Drucken").click()
    assert "Mit Geduld" in page_texts(studio.download(page, "PDF herunterladen"))[1]


def test_a_reprint_takes_over_the_earlier_choices_for_one_visit(studio, folder, tmp_path):
    game = quiz(
        folder,
        files={path.relative_to(OLD_PRINTS / "quiz"): path.read_bytes() for path in (OLD_PRINTS / "quiz").rglob("*.*")},
    )
    (game / "numbers.csv").write_text("id;title\n1;1\n2;7\n3;3\n")
    page = studio.opened(game, studio.tab(device=PHONE))
    link(page, "Drucken").click()
    page.get_by_text("Entwurf oder Nachdruck?").click()
    page.get_by_label("Früheres PDF").set_input_files(build(quiz(tmp_path / "other")))
    shows(page, "gehört zu einem anderen Spiel")
    page.get_by_label("Früheres PDF").set_input_files(OLD_PRINTS / "english-saver-duplex.pdf")
    expect(choice(page, "Falten, kleben")).to_be_checked()
    expect(choice(page, "Tinte sparen")).to_have_count(0)
    text = all_text(studio.download(page, "PDF herunterladen"))
    assert "Reprint" in text and text.count("1 ×") == 1 and "Knot" not in text
    page.get_by_label("Früheres PDF").set_input_files(OLD_PRINTS / "short.pdf")
    expect(choice(page, "Kurz")).to_be_checked()
    button(page, "Alles drucken").click()
    for name in ("Wie im Grundspiel", "Bunt", "Nur wo nötig", "Deutsch"):
        expect(choice(page, name)).to_be_checked()


def test_neither_the_pdf_nor_the_zip_gives_a_photo_away(studio, folder):
    round_deck = (
        '\n[[deck]]\nid = "round"\nsource = "round.tsv"\ntemplate = "picture-card"\nsize = [60, 60]\nshape = "circle"\n'
    )
    files = {
        "foto.jfif": photo(),
        "round.tsv": "image\tcount\npictures/ecke-0123abcd.jpg\t1\n",
        "pictures/ecke-0123abcd.jpg": photo(child=(940, 0, 1000, 50)),
        "logo.svg": card_svg(f'<image href="{address(photo())}"/>'),
        "film.mov": b"\0\0\0\x14ftypqt  \xa9xyz",
    }
    cards = "title;image;image_focus;image_zoom\nA;foto.jfif;20 50;3\n"
    page = studio.opened(quiz(folder, cards, settings=QUIZ + round_deck, files=files))
    link(page, "Drucken").click()
    pdf = studio.download(page, "PDF herunterladen").read_bytes()
    assert shows_photo(pdf) and not shows_child(pdf)
    packed = studio.files(page)
    assert all(shows_photo(packed[name]) for name in files if name.endswith(("jfif", "jpg", "svg")))
    assert not any(map(holds_location, packed.values()))
    shows(page, "Diese Datei fehlt in der Zip-Datei")
