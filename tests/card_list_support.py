"""Helpers for the tests of pairs and the quartet."""

import pdfplumber
import pikepdf
from list_support import picture
from support import MM, placed_faces, problems, write


def make_game(tmp_path, kind, table, settings="", files=None):
    toml = f'format = 1\ntitle = "Spiel"\n[{kind}]\nsource = "list.csv"\n{settings}\n'
    return write(tmp_path / "game", {"game.toml": toml, "list.csv": table, **(files or {})})


def make_photo(number):
    return picture((40 * number, 120, 200), (700, 700))


def list_codes(game, *options, level="error"):
    return [problem["code"] for problem in problems(game, *options, level=level)]


def list_card_texts(pdf, pages, joint=" "):
    """The words on each card of these pages. `joint` stands between its lines."""
    with pikepdf.open(pdf) as document, pdfplumber.open(pdf) as read:
        boxes = [
            (page, [value * MM for value in (face.x, face.y, face.x + face.width, face.y + face.height)])
            for page in pages
            for face in placed_faces(document.pages[page])
        ]
        return [read.pages[page].crop(box).extract_text().replace("\n", joint) for page, box in boxes]
