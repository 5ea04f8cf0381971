"""Layout files, the built-in ones, and those that `auto` designs."""

import json

import pytest
from list_support import AUTO, auto_deck, card_pictures, card_texts, codes, picture
from PIL import ImageChops
from support import QUIZ, all_text, build, copy_of, edit, problems, quiz, run, write

from generator.game.decks.looks import list_built_in_layouts
from generator.game.loading import load_game

PHOTO = {"a.png": picture("red", (1500, 1200))}
FIGURES = ["Länge", "Gewicht", "Alter", "Tempo", "Junge", "Zähne", "Sprung", "Schlaf"]
LISTS = {
    "words": "Wort\nZelt\nDonaudampfschifffahrt\n",
    "photos": "Foto\na.png\n",
    "quiz": "Frage;Antwort;Thema\nWer ruft nachts im Wald?;Der Kauz;Tiere\nWo geht die Sonne auf?;Im Osten;Wege\n",
    "twelve columns": f"Name;Art;Foto;Text;{';'.join(FIGURES)}\nFuchs;Jäger;a.png;Schlau.;{';'.join('12345678')}\n",
}
SHAPES = {"rectangle": '"poker"', "circle": "90", "hexagon": "85"}
BOX = '[[box]]\ntype = "text"\nplace = [5, 5, 53, 30]\n'


def sized(size, shape, template="auto"):
    return QUIZ.replace('"poker"', size).replace("text-card", template) + f'shape = "{shape}"\n'


def with_layout(folder, boxes, cards="Name;Art\nFuchs;Jäger\nHase;Beute\n"):
    files = {"look.toml": f"size = [63, 88]\n{boxes}"}
    return quiz(folder, cards, settings=QUIZ.replace("text-card", "look.toml"), files=files)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("name", LISTS)
def test_auto_prints_every_cell(folder, name, shape):
    game = quiz(folder, LISTS[name], settings=sized(SHAPES[shape], shape), files=PHOTO)
    # Eight figures leave the photo only a strip of a round card.
    assert codes(game) == ["picture.cropped"] * (name == "twelve columns" and shape != "rectangle")
    printed = "".join(card_texts(pdf := build(game)))
    cells = [cell.replace(" ", "") for row in LISTS[name].splitlines()[1:] for cell in row.split(";")]
    assert [cell for cell in cells if cell not in printed] == ["a.png"] * cells.count("a.png")
    assert name != "twelve columns" or all(label in printed for label in FIGURES)
    colours = {colour for _, colour in card_pictures(pdf)[0].getcolors(2**24)}
    assert ((255, 0, 0) in colours) == ("a.png" in cells)


def test_categories_differ_in_colour_and_in_shape(folder):
    game = auto_deck(folder, "Name;Team\nA;Wölfe\nA;Dorf\nA;wölfe. \n")
    wolf, villager, other_wolf = card_pictures(build(game))
    band = (round(wolf.width * 0.8), 15)
    assert wolf.getpixel(band) == other_wolf.getpixel(band) != villager.getpixel(band)
    wolf, villager, _ = (
        card.convert("L").point(lambda grey: 255 * (grey > 60)) for card in card_pictures(build(game, "--ink", "saver"))
    )
    symbol = (0, 0, wolf.width, wolf.height // 2)
    assert ImageChops.difference(wolf.crop(symbol), villager.crop(symbol)).getbbox()


def test_a_misspelt_colour_is_an_error_at_its_cell(folder):
    (error,) = problems(auto_deck(folder, "Name;Farbe\nA;rot\nB;blau\nC;gürn\n"))
    assert (error["code"], error["line"]) == ("layout.colour", 4)


def test_notes_are_not_printed(folder):
    game = auto_deck(folder, "Name;Quelle\nFuchs;Tante Erna\n", 'notes = ["Quelle"]\n')
    assert codes(game) == [] and "Erna" not in all_text(build(game))


def test_the_labels_of_figures_are_translated(folder):
    files = {"translations/en/texts.csv": "original;translation\nGewicht;Weight\nFuchs;Fox\nLagerquiz;Quiz\n"}
    (card,) = card_texts(build(auto_deck(folder, "Name;Gewicht\nFuchs;7\n", files=files), "--lang", "en"))
    assert "Weight" in card and "Fox" in card and "Gewicht" not in card


def test_headings_and_cells_stay_text(folder):
    game = auto_deck(folder, 'Name;{{ 7*7 }} <a>\n"</text>{% x %}";{{ 6*7 }}\n')
    (card,) = card_texts(build(game))
    assert all(text in card for text in ("</text>{%x%}", "{{7*7}}<a>", "{{6*7}}"))


@pytest.mark.parametrize("size", ['"mini"', '"A6"', '"poker landscape"'])
@pytest.mark.parametrize("name", list_built_in_layouts())
def test_a_built_in_layout_fits_the_usual_sizes(folder, name, size):
    cards = "Name;Text;Antwort;Foto;Fokus;Art;Tempo\nFuchs;Er jagt Mäuse.;Ja;a.png;50 50;Jäger;50\n"
    settings = AUTO + f'back = "{name}"\n' if name.endswith("-back") else QUIZ.replace("text-card", name)
    game = quiz(folder, cards, settings=settings.replace('"poker"', size), files=PHOTO)
    assert set(codes(game, "--sides", "fold")) <= {"column.unprinted", "deck.answers_unprinted"}


def test_a_box_shows_only_where_its_condition_holds(folder):
    boxes = f'{BOX}column = "title"\n{BOX.replace("5, 5,", "5, 45,")}words = "Achtung {{{{ Art }}}}"\nwhen = "Art = jäger"\n'
    assert card_texts(build(with_layout(folder, boxes))) == ["FuchsAchtungJäger", "Hase"]


def test_a_layout_scales_to_another_size(folder):
    game = with_layout(
        folder, '[[box]]\ntype = "shape"\nplace = [0, 0, 31.5, 88]\nfill = "#ff0000"\n' + BOX + 'column = "Name"\n'
    )
    write(game, {"game.toml": sized("100", "rectangle", "look.toml")})
    card = card_pictures(build(game), 1)[0]
    assert card.getpixel((47, 90)) == (255, 0, 0) != card.getpixel((53, 90))


@pytest.mark.parametrize(
    ("setting", "code"),
    [
        ('column = "Nmae"', "layout.no_column"),
        ('words = "{{ 7*7 }}"', "layout.no_column"),
        ('column = "Name"\nfill = "rott"', "layout.colour"),
        ('column = "Name"\nfit = "whole"', "layout.not_for_type"),
        ('column = "Name"\ninside = "panel"', "layout.no_box"),
        ("size = 12", "layout.one_content"),
    ],
)
def test_a_fault_in_a_layout_is_told_at_its_box(folder, setting, code):
    (error,) = problems(with_layout(folder, f'{BOX}column = "Art"\n{BOX}{setting}\n'))
    assert (error["code"], error["file"]) == (code, "look.toml") and error["line"] >= 6


def test_a_layout_has_a_schema():
    assert "place" in json.loads(run("schema", "--layout").stdout)["$defs"]["Box"]["required"]


def test_a_large_answer_is_not_hyphenated(folder):
    game = auto_deck(folder, "Frage;Antwort\nWas frisst er?;Regenwürmer\nWarum?;Dort sammelt sich das Regenwasser.\n")
    assert {"Regenwürmer", "sammelt", "Regenwasser."} <= set(all_text(build(game)).split())


def test_a_box_cannot_show_a_column_of_notes(folder):
    game = with_layout(folder, BOX + 'column = "Art"\n')
    write(game, {"game.toml": QUIZ.replace("text-card", "look.toml") + 'notes = ["Art"]\n'})
    assert codes(game) == ["layout.no_column"]


def test_a_kinds_cells_are_printed_without_their_english_names(tmp_path):
    game = copy_of("haeuserspiel", tmp_path)
    write(game, {"look.toml": f'size = [63, 88]\n{BOX}columns = ["text", "effect"]\n'})
    edit(game / "game.toml", "[lodging]", '[lodging]\nevent_template = "look.toml"')
    events = next(part for part in load_game(game, with_rules=False).components if part.id == "events")
    texts = [piece.front.values["value_0"] for piece in events.pieces]
    assert all(texts) and not any("effect" in text for text in texts)
