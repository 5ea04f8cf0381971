"""Folders as they were stored in format 1. They must keep opening, so never edit them."""

import json
import shutil

import pytest
from layout_support import DENSITY, draw
from page_support import Page
from PIL import ImageColor
from support import MM, REPOSITORY, all_text, edit, letters, page_texts, quiz, render, run, run_json

import generator
from generator.editing.deck_settings import DeckSettings
from generator.editing.designs import list_designs
from generator.game.loading import load_game

CASES = REPOSITORY / "tests/cases"
# What a folder of format 1 may name: since release 0.1, and since 0.2.
NAME_LISTS = ("format-1-names.json", "format-1-more-names.json")


@pytest.fixture(params=NAME_LISTS)
def names(request):
    return json.loads((CASES / request.param).read_text("utf-8"))


def print_case(name, output):
    # A build may store the results of its checks in the game's folder.
    game = shutil.copytree(CASES / f"format-1-{name}", output / f"format-1-{name}")
    """The PDF of a folder that must print without a warning. Its columns under `notes` all say "Geheim"."""
    report = generator.build(game, output, generator.Options(sides="duplex", gap=4))
    assert not report.problems and "Geheim" not in all_text(report.files[0])
    return report.files[0]


def list_parts(name):
    return {part.id: (part.count, *part.size) for part in generator.load(CASES / f"format-1-{name}").parts}


def list_missing(pdf, *texts):
    printed = all_text(pdf)
    return [text for text in texts if text not in printed]


def draw_case(name, part, side="front", number=0, bleed=0):
    return draw(CASES / f"format-1-{name}", part, side, bleed=bleed, most=number + 1)[number]


def list_colours(image):
    return {"#{:02x}{:02x}{:02x}".format(*colour) for _, colour in image.getcolors(image.width * image.height)}


def get_colour(image, x, y):
    """At a place in millimetres."""
    return "#{:02x}{:02x}{:02x}".format(*image.getpixel((x * DENSITY, y * DENSITY)))


def shows_only_the_sky(image):
    """The stored photos have a blue sky, a green strip at the foot and a magenta one at the left."""
    return list_colours(image) & {"#60b0f0", "#106030", "#ff00ff"} == {"#60b0f0"}


@pytest.mark.parametrize(
    ("name", "language", "counts", "texts"),
    [
        ("loeschteich", None, {"tiles": 24, "help": 3}, ["Spitzenleistung", "22 Punkte"]),
        ("haeuserspiel", None, {"board": 1, "lodgings": 24, "events": 36, "notes": 180}, ["Pfadiburg", "Sturmholz"]),
        ("example", "en", {"board": 1, "tasks": 18, "animals": 4}, ["Treasure Hunt", "Stork Stand", "Setting up"]),
    ],
)
def test_a_folder_of_format_1_opens_whole(tmp_path, name, language, counts, texts):
    game = generator.load(CASES / "format-1" / name, language=language)
    assert counts.items() <= {part.id: part.count for part in game.parts}.items()
    report = generator.build(game, tmp_path)
    assert not report.problems
    assert all(text in all_text(report.files[0]) for text in texts)


def test_a_folder_with_variants_shapes_a_workbook_and_an_imprint_opens_whole(tmp_path):
    game = CASES / "format-1-boxed"
    assert {part.id: part.count for part in generator.load(game).parts} == {
        "rules": 1,
        "tasks": 2,
        "views": 1,
        "points": 6,
        "fields": 2,
    }

    def printed(**options):
        report = generator.build(game, tmp_path, generator.Options(**options))
        assert {problem.code for problem in report.problems} <= {"text.untranslated"}
        return all_text(report.files[0])

    text = printed(sides="duplex", box=True, booklet=True)
    assert all(word in text for word in ("50%", "+3", "Feld: Wald", "Zapfen", "Landesbüro", "Archiv", "63,5 × 88,9 mm"))
    assert "Lampen" in printed(variants=("night",)) and "Field: Wood" in printed(language="en")


@pytest.mark.parametrize("name", ["loeschteich", pytest.param("haeuserspiel", marks=pytest.mark.slow)])
def test_a_folder_with_its_own_copy_of_the_first_macros_opens_whole(tmp_path, name):
    game = shutil.copytree(CASES / "format-1" / name, tmp_path / name)
    macros = (CASES / "format-1-macros/parts.svg").read_text("utf-8")
    (game / "parts.svg").write_text(
        macros.replace(">{{ text }}<", ">{{ text | replace('Spielregeln', 'Anleitung') }}<"), "utf-8"
    )
    report = generator.build(game, tmp_path, generator.Options(sides="duplex", box=True))
    assert not report.problems and "Spielregeln" not in all_text(report.files[0])


@pytest.mark.parametrize(
    ("language", "texts"),
    [(None, ["Leitungsstücke", "Im Umschlag", "Blatt 2/8", "Eure Auszeichnung"]), ("en", ["Your badge", "Pipe tiles"])],
)
def test_a_folder_with_words_of_its_own_opens_whole(tmp_path, language, texts):
    game = shutil.copytree(CASES / "format-1-words", tmp_path / "game")
    report = generator.build(game, tmp_path, generator.Options(language=language))
    assert not report.problems
    assert all(text in all_text(report.files[0]) for text in texts)


def test_a_folder_with_roles_picture_folders_markup_and_named_sizes_opens_whole(tmp_path):
    assert list_parts("lists") == {
        "rules": (1, 190, 273),
        "way": (2, 148, 105),
        "jobs": (3, 63, 88),
        "quiz": (3, 88, 63),
        "photos": (3, 70, 70),
        "notes": (3, 74, 105),
        "coins": (3, 30, 30),
        "combs": (1, 40, 46.19),
    }
    pdf = print_case("lists", tmp_path)
    assert not list_missing(
        pdf, "Koch Rührt im Topf. Dachse", "Nachschlag", "Mara (Koch)", "A Elbe B Rhein C Donau", "B: Rhein", "Himmel Nacht",
        "Wiese Tag", "103 Liter H2O, kalt eiskalt und glasklar 🔴", "• Becher • Löffel • Messer", "Zählkarte 3/3, Stück 1/1: WOSN",
        "Taler Taler Taler", "Wegeplan", "Bach Furt Gipfel",
    )  # fmt: skip
    assert "IMG" not in all_text(pdf)
    rules = next(page for page, text in enumerate(page_texts(pdf)) if "Packt ein: • Zelt • Seil" in text)
    assert shows_only_the_sky(render(pdf, rules, 1))


@pytest.mark.parametrize(
    ("name", "part", "side", "colours"),
    [
        ("lists", "jobs", "front", "#c02020 #e07010"),
        ("lists", "quiz", "front", "#204080"),
        ("lists", "photos", "front", "#101050"),
        ("lists", "photos", "back", "#60b0f0"),
        ("lists", "coins", "front", "#20c0c0"),
        ("lists", "combs", "front", "#802060"),
        ("lists", "way", "back", "#b0e080"),
        ("layout", "cards", "back", "#e07010"),
        ("layout", "votes", "front", "#f0f000"),
        ("pairs", "cards", "front", "#204080 #f0c020"),
        ("quartet", "cards", "front", "#204080 #f0c020"),
        ("match", "key", "front", "#e07010 #c02020"),
        ("track", "board", "front", "#f0d8a0"),
        ("theme", "lodgings", "front", "#905020 #e0a0e0 #606000"),
        ("theme", "lodgings", "back", "#ffe0a0 #ff4000"),
        ("theme", "events", "back", "#204080"),
        ("theme", "pawns", "front", "#00e000"),
        ("theme", "markers", "front", "#20c0c0"),
        ("tile-back", "tiles", "back", "#204080"),
    ],
)
def test_a_piece_shows_the_colours_and_pictures_that_its_folder_names(name, part, side, colours):
    assert set(colours.split()) <= list_colours(draw_case(name, part, side))


def test_the_studio_still_offers_a_decks_earlier_looks():
    game = load_game(CASES / "format-1-lists", with_rules=False)
    settings = DeckSettings(game, list_designs(game)["jobs"])
    assert [settings.list_earlier_looks(side) for side in ("front", "back")] == [["alt.toml"], ["see.png"]]


def test_a_layout_with_every_setting_prints_its_texts(tmp_path):
    pdf = print_case("layout", tmp_path)
    assert not list_missing(
        pdf, "Werwolf Kraft 7 Mut 3 Karte 1 von 2: nur nachts Jägerin Kraft 4 Mut 9 Dorf Spruch: Halali",
        "Dorfnacht, Stamm Eisvogel A 3 B 7 Auuu A 9 B 4 Halali",
    )  # fmt: skip
    assert "Entwurf" not in all_text(pdf)
    # Each of these letters is the first of its kind on the page of fronts.
    title, note, team = (next(letter for letter in letters(pdf, 2) if letter["text"] == text) for text in "WvD")
    assert "Black" in title["fontname"] and title["size"] == pytest.approx(16, abs=0.01)
    assert "Italic" in note["fontname"] and "Bold" in team["fontname"] and team["matrix"][0] < 0


def test_a_layout_with_every_setting_draws_its_boxes():
    card = draw_case("layout", "cards")
    ground, team = "#ffe0a0", "#602080"
    # The round window has a photo and an outline, and cuts off the red bar inside it.
    assert [get_colour(card, *place) for place in ((19, 10), (19, 4), (19, 29), (5, 5), (5, 32))] == ["#60b0f0", team, "#ff0000", ground, ground]  # fmt: skip
    # The title's plate has round corners, and the category has its symbol.
    assert [get_colour(card, *place) for place in ((8, 42), (4, 36), (51, 12))] == [team, ground, "#f0f000"]
    assert ImageColor.getrgb(get_colour(card, 51, 28)) == pytest.approx((128, 112, 80), abs=1)
    assert "#c0e0ff" in list_colours(card)


@pytest.mark.parametrize(
    ("name", "parts", "texts"),
    [
        ("pairs", {"cards": (4, 70, 70)}, ["2 Paare, 4 Karten (partner).", "1: Polen 2: Warschau 1: Italien 2: Rom"]),
        (
            "quartet",
            {"cards": (8, 63, 88)},
            [
                "8 Karten, 2 Quartette, 2 Werte. Groß gewinnt: Plätze. Klein gewinnt: Gewicht.",
                "2A Kothe (Groß) Plätze ▲ 6 Gewicht ▼ 12 kg Heringe 25 2B Jurte, 2C Tipi, 2D Küche",
            ],
        ),
        ("bingo", {"sheets": (2, 92, 128), "calls": (16, 44, 68)}, ["2 Scheine, 16 Karten, 4 in einer Reihe.", "Stiefel"]),
        ("match", {"symbols": (7, 70, 70)}, ["7 Karten mit je 3 Symbolen. Auch Wörter zählen.", "Zelt Feuer"]),
        (
            "track",
            {"board": (1, 500, 370), "pawns": (3, 26, 104), "tasks": (1, 63, 88)},
            ["3 Figuren wollen auf Feld 16 (bounce).", "Bahnhof", "Gipfelkreuz", "Vor auf 9", "3 Felder vor", "2-mal aussetzen",
             "Würfle noch mal", "Zieh eine Aufgabe", "2 Felder zurück", "Zurück auf 5"],
        ),
        (
            "theme",
            {"markers": (12, 17, 17), "notes": (20, 46, 30)},
            ["Kauft Liegeplätze, und baut auf einem Liegeplatz ein Bauwerk: einen Kran, dann mehr Kräne. Oft fehlt das Tau.",
             "Perlen sind der Schatz des Hafens. Wer folgt, bekommt 2 Perlen. Abkaufen kostet doppelt so viel.",
             "Logbuch: Flut Das Wasser bringt Strandgut. Nimm 2", "5 Taue"],
        ),
        ("tile-back", {"tiles": (2, 58, 87)}, ["Wasser marsch Wasser marsch"]),
    ],
)  # fmt: skip
def test_a_folder_with_every_setting_of_its_kind_opens_whole(tmp_path, name, parts, texts):
    assert parts.items() <= list_parts(name).items()
    assert not list_missing(print_case(name, tmp_path), *texts)


@pytest.mark.parametrize("name", ["pairs", "quartet"])
def test_a_backs_own_bleed_lies_beyond_the_cut(name):
    back = draw_case(name, "cards", "back", bleed=2)
    assert [get_colour(back, x, 37) for x in (1, 3)] == ["#ff00ff", "#20a060"]


def test_a_themes_board_shows_its_corners_and_the_chosen_part_of_its_photo():
    board = draw_case("theme", "board")
    assert {"#ff4000", "#e0a0e0", "#905020", "#606000"} <= list_colours(board) and shows_only_the_sky(board)


def test_a_print_of_manifest_version_2_is_reprinted_with_its_choices(tmp_path):
    game = shutil.copytree(CASES / "manifest-2/quiz", tmp_path / "quiz")

    def reprint():
        return run_json("build", game, "--changed-since", CASES / "manifest-2/two-sets.pdf", "-o", tmp_path / "out")

    assert reprint() == {"ok": True, "problems": [], "files": [], "discard": []}
    edit(game / "translations/en/texts.csv", "Bowline", "Bowline knot")
    result = reprint()
    assert result["discard"] == [{"component": "cards", "id": "loop", "name": "Schlinge", "count": 2}]
    pdf = tmp_path / result["files"][0]
    assert all_text(pdf).count("Bowline knot") == 2 and render(pdf, 0, MM).size == (612, 792)


def test_a_site_file_with_every_setting_makes_its_site(without_studio, tmp_path):
    assert run("site", CASES / "format-1-site/site.toml", "-o", tmp_path).exit_code == 0
    page = Page(tmp_path / "index.html")
    assert all(
        text in page.text
        for text in ("Spiele für Freitag", "Drucken, schneiden, spielen.", "Fragen am Feuer.", "Vorstand")
    )
    assert list(tmp_path.rglob("quiz-easy*.pdf")) and not list(tmp_path.rglob("quiz-night*.pdf"))
    assert {"https://www.example.org", "https://www.example.org/datenschutz"} <= set(page.links.values())
    assert page.meta["og:url"] == "https://www.example.org/spiele/"
    assert {"#e07010", "#1d4899"} <= list_colours(render(tmp_path / "poster.pdf", 0, 2))
    assert not list_missing(
        tmp_path / "games/quiz/quiz.pdf", "Landesbüro Nord, Waldweg 9", "example.org/buero", "CC BY 4.0"
    )


def test_no_built_in_template_layout_picture_or_macro_has_vanished(names):
    assert [name for name in names["files"] if not (REPOSITORY / "templates" / name).is_file()] == []
    for name, macros in names["macros"].items():
        source = (REPOSITORY / "templates" / name).read_text("utf-8")
        assert [macro for macro in macros if f"macro {macro}" not in source] == [], name


def test_no_phrase_has_vanished_for_a_game_of_any_kind(folder, names):
    words = "".join(f'{key} = "x"\n' for key in names["phrases"])
    assert not generator.load(quiz(folder, files={"words.toml": words})).problems
    assert generator.load(quiz(folder, files={"words.toml": 'guide.gone = "x"'})).problems
