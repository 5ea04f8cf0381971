"""People's own lists: writing them, and reading their cards back from a PDF."""

import io

import openpyxl
import pdfplumber
import pikepdf
from PIL import Image
from support import MM, QUIZ, placed_faces, quiz, render, run_json

AUTO = QUIZ.replace("text-card", "auto")


def picture(colour, size=(900, 900), file_format="PNG"):
    Image.new("RGB", size, colour).save(buffer := io.BytesIO(), file_format)
    return buffer.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def auto_deck(folder, cards, settings="", files=None):
    return quiz(folder, cards, settings=AUTO + settings, files=files)


def codes(game, *options):
    return [problem["code"] for problem in run_json("check", game, *options)["problems"]]


def list_faces(pdf):
    """Each face after the guide, with its page's number."""
    with pikepdf.open(pdf) as document:
        return [(page, face) for page in range(1, len(document.pages)) for face in placed_faces(document.pages[page])]


def card_texts(pdf):
    """The letters on each face in the order in which they are drawn, without spaces and hyphens at a line's end."""
    with pdfplumber.open(pdf) as document:
        return [
            "".join(
                letter["text"]
                for letter in document.pages[page].chars
                if 0 < letter["x0"] / MM - face.x < face.width and 0 < letter["top"] / MM - face.y < face.height
            )
            .replace(" ", "")
            .replace("-", "")
            for page, face in list_faces(pdf)
        ]


def card_pictures(pdf, density=3):
    return [
        render(pdf, page, density).crop(
            [round(value * density) for value in (face.x, face.y, face.x + face.width, face.y + face.height)]
        )
        for page, face in list_faces(pdf)
    ]


def middle_colours(pdf):
    return [card.getpixel((card.width // 2, card.height // 2)) for card in card_pictures(pdf, 1)]
