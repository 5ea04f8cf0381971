"""Text that its ground hides, or that lies under another box."""

import io

import pytest
from layout_support import box, with_layout
from list_support import codes, picture
from PIL import Image
from support import QUIZ, line_of, problems, quiz

from generator.editing.box_findings import find_box_findings
from generator.editing.designs import list_designs
from generator.game.decks.looks import list_built_in_layouts
from generator.game.loading import load_game

AREA, LINE = (5, 5, 53, 40), (8, 20, 47, 10)
FAINT, COVERED = ["text.faint"], ["text.covered"]
RING = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 53 40"><path fill-rule="{}" d="M0 0h53v40h-53zM9 9h35v22h-35z"/></svg>'


def words(**settings):
    return box("text", LINE, column="Name", size=16, **settings)


def shape(place=AREA, **settings):
    return box("shape", place, **settings)


def dusk():
    """Light above and dark below."""
    image = Image.new("RGB", (630, 880), "#ddeeff")
    image.paste("#202830", (0, 440, 630, 880))
    image.save(buffer := io.BytesIO(), "JPEG")
    return buffer.getvalue()


FILES = {
    "dusk.jpg": dusk(),
    "ring.svg": RING.format("evenodd"),
    "block.svg": RING.format("nonzero"),
    "clear.png": picture("white"),
}
CASES = {
    "white on the cream card": (words(colour="white"), FAINT),
    "white on yellow": (words(colour="white", fill="yellow"), FAINT),
    "white on orange": (words(colour="white", fill="orange"), []),
    "red on green": (shape(fill="leaf") + words(colour="red"), FAINT),
    "on the upper of two fills": (shape(fill="ink") + shape(fill="white") + words(), []),
    "through a thin veil": (shape(fill="ink") + shape(fill="white", opacity=0.1) + words(), FAINT),
    "through a thick veil": (shape(fill="ink") + shape(fill="white", opacity=0.7) + words(), []),
    "invisible": (words(opacity=0), ["layout.invisible"]),
    "without a colour": (words(colour="none"), ["layout.invisible"]),
    "nearly invisible itself": (words(opacity=0.15), FAINT),
    "beside a round box, inside its corner": (
        shape((30, 24, 33, 60), shape="circle", fill="ink") + words(align="left"),
        [],
    ),
    "on a photo's light half": ('picture = "dusk.jpg"\n' + words(), []),
    "on a photo's dark half": ('picture = "dusk.jpg"\n' + box("text", (8, 60, 47, 10), column="Name"), FAINT),
    "turned into the dark half": (
        'picture = "dusk.jpg"\n' + box("text", (1, 35, 60, 8), column="Name", align="right", turn=90),
        FAINT,
    ),
    "in a drawing's hole": (box("picture", AREA, picture="ring.svg", fit="whole") + words(), []),
    "on a drawing": (box("picture", AREA, picture="block.svg", fit="whole") + words(), FAINT),
    "under a box": (words() + shape(fill="red"), COVERED),
    "half under a box": (words() + shape((33, 5, 20, 40), fill="red"), COVERED),
    "under a photo": (words() + box("picture", AREA, picture="clear.png"), COVERED),
    "under a faded photo": (words() + box("picture", AREA, picture="clear.png", opacity=0.3), []),
    "under a tint": (words() + shape(fill="red", opacity=0.2), []),
    "under a frame": (words() + shape(outline="ink", line=2), []),
    "under a frame's thick line": (words() + shape((5, 25, 53, 40), outline="ink", line=6), COVERED),
    "under a hidden box": (words() + shape(fill="red", hidden=True), []),
    "cut off by its holder": (shape((5, 5, 26, 40), name="left") + words(inside="left"), COVERED),
}


@pytest.mark.parametrize("name", CASES)
def test_check_and_the_designer_agree_on_what_cannot_be_read(folder, name):
    layout, expected = CASES[name]
    game = load_game(root := with_layout(folder, layout, "Name\nFuchs\n", FILES))
    assert codes(root) == expected
    assert [own.message.code for own in find_box_findings(game, list_designs(game)["cards"].sides["front"])] == expected


@pytest.mark.parametrize(
    ("mode", "file_format"), [("L", "JPEG"), ("CMYK", "JPEG"), ("P", "GIF"), ("LA", "PNG"), ("I;16", "PNG")]
)
def test_a_dark_photo_of_any_mode_hides_dark_text(folder, mode, file_format):
    image = Image.new(mode, (600, 600)) if mode == "I;16" else Image.new("RGB", (600, 600)).convert(mode)
    image.save(buffer := io.BytesIO(), file_format)
    name = f"a.{file_format.lower()}"
    assert (
        codes(
            with_layout(
                folder, box("picture", AREA, picture=name) + words(), "Name\nFuchs\n", {name: buffer.getvalue()}
            )
        )
        == FAINT
    )


def test_a_photo_that_breaks_off_is_an_error_at_its_line(folder):
    root = with_layout(
        folder, box("picture", AREA, picture="a.jpg") + words(), "Name\nFuchs\n", {"a.jpg": dusk()[:2000]}
    )
    assert [(own["code"], own["file"]) for own in problems(root)] == [("picture.unreadable", "look.toml")]


def test_the_finding_names_the_cell_or_the_layouts_line(folder):
    layout = words(fill="{{ Art }}") + box("text", (5, 60, 50, 9), words="Viel Glück", colour="white")
    root = with_layout(folder, layout, "Name;Art\nFuchs;gelb\nRabe;schwarz\n")
    places = {(own["file"], own["line"]) for own in problems(root, level="warning")}
    assert places == {("cards.csv", 3), ("look.toml", line_of(root / "look.toml", "Viel Glück"))}


@pytest.mark.parametrize("name", ["auto", *list_built_in_layouts()])
def test_no_built_in_layout_raises_an_alarm_in_any_categorys_colour(folder, name):
    rows = (f"Tier {at};Lebt hier.;Art {at};{'dark.png' * (at % 2)};Ja;{at}\n" for at in range(12))
    cards = "Name;Text;Kategorie;Bild;Antwort;Kraft\n" + "".join(rows)
    game = load_game(
        quiz(folder, cards, settings=QUIZ.replace("text-card", name), files={"dark.png": picture("black")})
    )
    found = find_box_findings(game, list_designs(game)["cards"].sides["front"])
    assert {own.message.code for own in found}.isdisjoint({*FAINT, *COVERED, "layout.off_card"})
