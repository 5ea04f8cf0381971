"""Reads the pages and pictures of a site back, and writes an office's files."""

from html.parser import HTMLParser

from photo_support import photo
from PIL import Image, ImageChops, ImageColor, ImageStat
from support import QUIZ, card_svg, page_texts, quiz, render, write

from generator.publishing.site import making

SITE_FILE = """title = "Spiele <für> *alle*"
intro = "Freitag & kein \\"Programm\\"?"
logo = "Bilder/logo.jpg"
colour = "#808080"
address = "https://www.straße.example/Spiele-für-alle"
home = "https://www.example.org"
privacy = "https://www.example.org/datenschutz?a=1&b=2"
imprint = "impressum.txt"

[[game]]
path = "quiz"
description = "Fragen <b>am</b> Feuer"

[[game]]
path = 'spiele\\plan'
"""
_QUIZ = f"""{QUIZ}
[about]
age = 10

[[variant]]
id = "easy"
title = "Für Wölflinge"
set.about.age = 7

[[variant]]
id = "broken"
title = "Kaputt"
"""
_BOARD = """format = 1
title = "Wald-Rallye"
rules = "rules.toml"

[imprint]
publisher = "Stamm Alt"
address = "Altweg 1"
licence = "CC BY 4.0"
logo = "alt.svg"

[[board]]
template = "board.svg"
size = [126, 176]
"""


def write_office(folder, site_file=SITE_FILE):
    """Writes two unlike games, a logo with a camera's notes, and an imprint. Gives the site file."""
    cards = "title,variant,credit\nKnoten,,Fotoarchiv\nKompass,not easy,\n漢,broken,\n"
    quiz(
        folder / "quiz", cards, '<rect width="63" height="88" fill="#00f"/><text x="9" y="40">{{ title }}</text>', _QUIZ
    )
    files = {
        "spiele/plan/game.toml": _BOARD,
        "spiele/plan/board.svg": card_svg('<rect width="63" height="88" fill="#0f0"/>'),
        "spiele/plan/alt.svg": card_svg('<circle id="old-logo" cx="30" cy="40" r="20"/>'),
        "spiele/plan/rules.toml": '[[section]]\ntitle = "Los"\ntext = "Lauft."\n',
        "Bilder/logo.jpg": photo(child=(0, 0, 1, 1)),
        "impressum.txt": "Impressum\n\nLandesbüro Nord\nWaldweg 9\n\nVertreten durch den Vorstand\n".encode("cp1252"),
        "site.toml": site_file,
    }
    return write(folder, files) / "site.toml"


def leave_out_studio(monkeypatch):
    """`spielpresse site` then writes its pages and PDFs, but not the studio, which needs Node and downloads."""
    monkeypatch.setattr(making, "_NEEDED", ())
    monkeypatch.setattr(making, "make_studio_files", lambda *_: {})


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.text, self.links, self.meta = "", {}, {}
        self._link = None
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        self._link = found.get("href") if tag == "a" else None
        self.meta |= {found["property"]: found["content"]} if "property" in found else {}

    def handle_data(self, data):
        self.text += data
        self.links |= {data.strip(): self._link} if self._link and data.strip() else {}
        self._link = None


def measure_share(picture, colour):
    """The share of a picture's pixels that are close to this colour."""
    image, wanted = Image.open(picture).convert("RGB").reduce(8), ImageColor.getrgb(colour)
    counts = image.getcolors(image.width * image.height)
    near = (
        count for count, own in counts if max(abs(one - other) for one, other in zip(own, wanted, strict=True)) < 25
    )
    return sum(near) / (image.width * image.height)


def assert_same_pages(one, other):
    assert page_texts(one) == page_texts(other)
    for page in range(len(page_texts(one))):
        difference = ImageChops.difference(render(one, page, 2), render(other, page, 2))
        assert max(ImageStat.Stat(difference).mean) < 0.5, page
