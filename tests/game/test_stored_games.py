"""Folders as they were stored in format 1. They must keep opening, so never edit them."""

import json
import shutil

import pytest
from support import REPOSITORY, all_text, quiz

import generator

# All that a folder of format 1 may name.
NAMES = json.loads((REPOSITORY / "tests/cases/format-1-names.json").read_text("utf-8"))


@pytest.mark.parametrize(
    ("name", "language", "counts", "texts"),
    [
        ("loeschteich", None, {"tiles": 24, "help": 3}, ["Spitzenleistung", "22 Punkte"]),
        ("haeuserspiel", None, {"board": 1, "lodgings": 24, "events": 36, "notes": 180}, ["Pfadiburg", "Sturmholz"]),
        ("example", "en", {"board": 1, "tasks": 18, "animals": 4}, ["Treasure Hunt", "Stork Stand", "Setting up"]),
    ],
)
def test_a_folder_of_format_1_opens_whole(tmp_path, name, language, counts, texts):
    game = generator.load(REPOSITORY / "tests/cases/format-1" / name, language=language)
    assert counts.items() <= {part.id: part.count for part in game.parts}.items()
    report = generator.build(game, tmp_path)
    assert not report.problems
    assert all(text in all_text(report.files[0]) for text in texts)


def test_a_folder_with_variants_shapes_a_workbook_and_an_imprint_opens_whole(tmp_path):
    game = REPOSITORY / "tests/cases/format-1-boxed"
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


@pytest.mark.parametrize("name", ["loeschteich", "haeuserspiel"])
def test_a_folder_with_its_own_copy_of_the_first_macros_opens_whole(tmp_path, name):
    game = shutil.copytree(REPOSITORY / "tests/cases/format-1" / name, tmp_path / name)
    macros = (REPOSITORY / "tests/cases/format-1-macros/parts.svg").read_text("utf-8")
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
    game = shutil.copytree(REPOSITORY / "tests/cases/format-1-words", tmp_path / "game")
    report = generator.build(game, tmp_path, generator.Options(language=language))
    assert not report.problems
    assert all(text in all_text(report.files[0]) for text in texts)


def test_no_built_in_template_picture_or_macro_has_vanished():
    assert [name for name in NAMES["files"] if not (REPOSITORY / "templates" / name).is_file()] == []
    for name, macros in NAMES["macros"].items():
        source = (REPOSITORY / "templates" / name).read_text("utf-8")
        assert [macro for macro in macros if f"macro {macro}" not in source] == [], name


def test_no_phrase_has_vanished_for_a_game_of_any_kind(folder):
    words = "".join(f'{key} = "x"\n' for key in NAMES["phrases"])
    assert not generator.load(quiz(folder, files={"words.toml": words})).problems
    assert generator.load(quiz(folder, files={"words.toml": 'guide.gone = "x"'})).problems
