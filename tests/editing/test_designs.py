"""Opening a deck's or a kind's look as a layout, saving it, and going back."""

import tomllib

import pytest
from layout_support import ANIMALS, apply, box, draw, open_side, with_layout
from list_support import AUTO, codes, picture
from PIL import ImageChops, ImageFilter, ImageStat
from support import QUIZ, copy_of, edit, problems, quiz, write

from generator.core.problems import BadValueError, GameError
from generator.editing.box_findings import find_box_findings
from generator.editing.designs import list_designs
from generator.game.loading import load_game

CARDS = "title,text,image\nKeiler,Er wühlt im Lager.,events/boar\nAxt,Sie ist stumpf.,\n"
QUESTIONS = "Frage;Antwort;Erklärung\nWer ruft nachts?;Der Kauz;Er jagt im Dunkeln, und am Tag schläft er im Baum.\n"


def differ(before, after):
    """The largest mean difference of a channel, from 0 to 255. A text may have moved by a hair."""
    pairs = (
        (one.filter(ImageFilter.BoxBlur(2)), two.filter(ImageFilter.BoxBlur(2)))
        for one, two in zip(before, after, strict=True)
    )
    return max(max(ImageStat.Stat(ImageChops.difference(*pair)).mean) for pair in pairs)


def save_unchanged(root, part="cards", side="front"):
    own = open_side(root, part, side)
    apply(own.save(own.read_layout()))


@pytest.mark.parametrize(
    ("starter", "part", "side", "most"),
    [
        ("haeuserspiel", "events", "front", 1.5),
        ("haeuserspiel", "events", "back", 3),
        ("haeuserspiel", "lodgings", "back", 3),
        ("loeschteich", "tiles", "back", 3),
        ("quiz", "cards", "front", 0),
        ("quiz", "cards", "back", 0),
        ("quartet", "cards", "front", 0),
        ("pairs", "cards", "front", 0),
    ],
)
def test_a_starter_opens_as_a_layout_that_looks_alike_and_has_no_finding(tmp_path, starter, part, side, most):
    root = copy_of(starter, tmp_path)
    before = draw(root, part, side)
    save_unchanged(root, part, side)
    game = load_game(root, with_rules=False)
    opened = list_designs(game)[part].sides[side]
    assert (opened.source, list(game.findings), find_box_findings(game, opened, profile="shop")) == (
        "own layout",
        [],
        [],
    )
    assert differ(before, draw(root, part, side)) <= most
    apply(opened.restore())
    assert differ(before, draw(root, part, side)) == 0


@pytest.mark.parametrize(
    ("settings", "cards", "side"),
    [
        (QUIZ, CARDS, "front"),
        (QUIZ.replace('"poker"', '"A7 quer"'), CARDS, "front"),
        (
            QUIZ.replace("text-card", "token").replace('"poker"', "25"),
            "title,image\nKeiler,events/boar\nAxt,\n",
            "front",
        ),
        (QUIZ.replace('"poker"', '"Ø 50"'), CARDS, "front"),
        (QUIZ.replace("text-card", "picture-card"), "image\na.png\n", "front"),
        (QUIZ + 'back = "plain-back"\n[look]\nlogo = "wide.png"\ngroup = "Stamm Eule"\n', CARDS, "back"),
        (QUIZ + 'back = "plain-back"\n[look]\nlogo = "a.png"\n[imprint]\nlogo = "wide.png"\n', CARDS, "back"),
        (QUIZ + 'back = "a.png"\n', CARDS, "back"),
        (QUIZ, "text,answer\nWer ruft?,Der Kauz\n", "back"),
    ],
)
def test_a_built_in_template_has_a_layout_that_looks_nearly_the_same(folder, settings, cards, side):
    root = quiz(
        folder, cards, settings=settings, files={"a.png": picture("red"), "wide.png": picture("blue", (900, 300))}
    )
    before = draw(root, side=side)
    save_unchanged(root, side=side)
    assert open_side(root, side=side).source == "own layout"
    assert differ(before, draw(root, side=side)) < 6


@pytest.mark.parametrize("order", [("front", "back"), ("back", "front")])
def test_saving_one_side_of_a_quiz_leaves_the_other_as_it_was(folder, order):
    root = quiz(folder, QUESTIONS, settings=AUTO)
    before = [draw(root, side=side) for side in order]
    for saved in order:
        save_unchanged(root, side=saved)
        assert [draw(root, side=side) for side in order] == before


def test_a_guessed_title_stays_the_title_when_a_box_names_its_heading(folder):
    root = quiz(folder, "Wesen;Heimat\nFuchs;Wald\nHase;Feld\n", settings=AUTO)
    side = open_side(root)
    assert (side.columns[0].heading, side.columns[0].role) == ("Wesen", "title")
    apply(side.save(side.read_layout() + box("text", (5, 70, 50, 8), column="Wesen")))
    assert open_side(root).columns[0].role == "title"


def test_the_first_save_takes_a_free_name_and_later_ones_only_write_that_file(folder):
    root = quiz(folder, files={"Cards-Front.toml": "mine = 1\n"})
    save_unchanged(root)
    side = open_side(root)
    assert (side.name, (root / "Cards-Front.toml").read_text()) == ("cards-front-2.toml", "mine = 1\n")
    (file,) = changes = side.save("# Mine\nsize = [63, 88]\n")
    assert (file.name, changes[file]) == (side.name, b'# Mine\nsize = [63, 88]\noriginal = "text-card"\n')


def test_a_shared_layout_is_copied_before_it_is_changed(folder):
    root = with_layout(folder, box("text", (5, 5, 50, 20), column="Name"), settings='back = "./look.toml"\n')
    before, side = (root / "look.toml").read_text(), open_side(root)
    apply(side.save(side.read_layout() + box("shape", (5, 50, 9, 9), fill="red")))
    assert (root / "look.toml").read_text() == before
    assert (open_side(root).name, open_side(root, side="back").name) == ("cards-front.toml", "./look.toml")


def test_a_layout_is_read_at_the_decks_size_with_its_comments(folder):
    root = with_layout(folder, "# The band\n" + box("text", (0, 44, 63, 44), column="Name", fill="red"))
    edit(root / "game.toml", '"poker"', '"tarot"')
    before, text = draw(root), open_side(root).read_layout()
    assert "# The band" in text
    assert (tomllib.loads(text)["size"], tomllib.loads(text)["box"][0]["place"]) == ([70, 120], [0, 60, 70, 60])
    save_unchanged(root)
    assert differ(before, draw(root)) < 0.1


@pytest.mark.parametrize(("starter", "table"), [("blank", "[[deck]]\n"), ("quartet", "[quartet]\n")])
def test_a_decks_own_colour_shows_in_print_and_in_a_trial(tmp_path, starter, table):
    edit((root := copy_of(starter, tmp_path)) / "game.toml", table, f'{table}colour = "#ff00ff"\n')
    assert (255, 0, 255) in {colour for _, colour in draw(root, side="back", most=1)[0].getcolors(2**16)}
    game = load_game(root, with_rules=False)
    side = list_designs(game)["cards"].sides["front"]
    layout = 'size = "poker"\nfill = "game"\n' + box(
        "text", (5, 5, 50, 9), words="{{ press.copies }}", colour="#ff00ff"
    )
    (finding,) = find_box_findings(game, side, layout)
    assert (finding.message.code, finding.message.values["text"]) == ("text.faint", "1")


def test_an_own_template_is_neither_opened_nor_replaced(folder):
    side = open_side(quiz(folder, template="<text>{{ title }}</text>"))
    assert (side.source, side.read_layout(), side.can_restore) == ("own template", None, False)
    with pytest.raises(BadValueError):
        side.save("size = [63, 88]\n")


def test_a_text_that_is_no_layout_is_not_saved(folder):
    with pytest.raises(GameError) as caught:
        open_side(quiz(folder, ANIMALS, settings=AUTO)).save("size = [63, 88]\n\nfill = 'grnü'\n")
    assert [(found.message.code, found.place.line) for found in caught.value.findings] == [("layout.colour", 3)]


def test_a_broken_layout_can_still_be_taken_back(folder):
    root = with_layout(folder, "fill = \n")
    apply(open_side(root).restore())
    assert codes(root) == []


def test_going_back_leaves_a_kinds_settings_as_they_were(tmp_path):
    root = copy_of("loeschteich", tmp_path)
    before = (root / "game.toml").read_bytes()
    save_unchanged(root, "tiles", "back")
    apply(open_side(root, "tiles", "back").restore())
    assert (root / "game.toml").read_bytes() == before


def test_an_event_card_must_show_its_effect_and_the_two_piles_must_differ(tmp_path):
    root = copy_of("haeuserspiel", tmp_path)
    named = 'event_template = "word"\nevent_back = "pattern-back"\nlodging_back = "same.toml"\n'
    write(root, {"same.toml": open_side(root, "events", "back").read_layout()})
    edit(root / "game.toml", "[lodging]\n", f"[lodging]\n{named}")
    assert [found.message.code for found in load_game(root, with_rules=False).findings] == ["layout.needed"]
    edit(root / "game.toml", '"same.toml"', '"pattern-back"')
    assert [found.message.code for found in load_game(root, with_rules=False).findings] == [
        "layout.needed",
        "layout.same_backs",
    ]


def test_a_tiles_back_cannot_show_a_column(tmp_path):
    root = copy_of("loeschteich", tmp_path)
    apply(open_side(root, "tiles", "back").save("size = [58, 87]\n" + box("text", (5, 5, 40, 9), column="id")))
    (error,) = problems(root)
    assert (error["code"], error["file"]) == ("layout.no_column", "tiles-back.toml")
