"""Messages are codes with values, and every language has words for all of them."""

import ast
import gettext
import inspect
import re
import string
import tomllib

import pytest
from babel.messages.pofile import read_po
from support import QUIZ, REPOSITORY, copy_of, edit, line_of, problems, quiz, run, run_json, write

from generator.cli import main
from generator.cli.language import list_help_owners
from generator.core import builtin
from generator.core.messages import LANGUAGES
from generator.studio import wording

SOURCE = REPOSITORY / "generator"


def entries(path):
    with path.open("rb") as file:
        return [entry for entry in read_po(file) if entry.id]


def catalogue(language):
    return {
        (entry.context, entry.id[0] if entry.pluralizable else entry.id): entry.string
        if entry.pluralizable
        else (entry.string,)
        for path in SOURCE.rglob(f"{language}/LC_MESSAGES/messages.po")
        for entry in entries(path)
    }


def uses():
    """For each Message(…) in the source: a pattern for its code, and the names of its values if they are all spelt out."""
    for path in SOURCE.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Message":
                names, first = {keyword.arg for keyword in call.keywords}, call.args[0]
                for code in (first.body, first.orelse) if isinstance(first, ast.IfExp) else (first,):
                    parts = code.values if isinstance(code, ast.JoinedStr) else [code]
                    yield (
                        "".join(
                            re.escape(part.value) if isinstance(part, ast.Constant) else r"[\w-]+" for part in parts
                        ),
                        names,
                    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_message_is_missing_or_unused_and_each_names_only_its_own_values(language):
    known, used = catalogue(language), set()
    for pattern, names in uses():
        matches = {key for key in known if re.fullmatch(pattern, key[1])}
        assert any(context is None for context, _ in matches), pattern
        for text in (text for key in matches for text in known[key]):
            assert text, pattern
            assert None in names or {name for _, name, _, _ in string.Formatter().parse(text) if name} <= names, text
        used |= matches
    assert used == known.keys() == catalogue("en").keys()


@pytest.mark.parametrize("path", sorted(SOURCE.rglob("*.po")), ids=lambda path: path.relative_to(SOURCE).as_posix())
def test_the_compiled_catalogues_are_current(path):
    with path.with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for entry in entries(path):
        if entry.pluralizable:
            assert tuple(compiled.ngettext(*entry.id, count) for count in (1, 2)) == entry.string
        else:
            assert (
                compiled.pgettext(entry.context, entry.id) if entry.context else compiled.gettext(entry.id)
            ) == entry.string


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_word_of_the_studio_is_missing_in_a_language(language):
    def read_placeholders(code):
        found = [
            ((path.parents[2], entry.id), set(re.findall(r"\{(\w+)\}", entry.string)))
            for path in SOURCE.rglob(f"{code}/LC_MESSAGES/studio.po")
            for entry in entries(path)
            if entry.string
        ]
        assert found and len({key for (_, key), _ in found}) == len(found), "a key is in two catalogues"
        return dict(found)

    assert read_placeholders(language) == read_placeholders("en")


def test_every_word_that_a_script_spells_out_is_in_a_catalogue():
    scripts = "".join(path.read_text("utf-8") for path in SOURCE.rglob("*.js"))
    assert set(re.findall(r'\bsay\("([\w.]+)"', scripts)) - wording.load_words("en").keys() == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_phrase_is_missing_in_a_language_or_defined_twice(language):
    def list_keys(table, above=""):
        for name, value in table.items():
            yield from list_keys(value, f"{above}{name}.") if isinstance(value, dict) else [above + name]

    def read_keys(code):
        folders = [builtin.DATA / "languages", *SOURCE.glob("kinds/*/phrases")]
        tables = (tomllib.loads((folder / f"{code}.toml").read_text("utf-8")) for folder in folders)
        return sorted(key for table in tables for key in list_keys(table))

    assert read_keys(language) == sorted(set(read_keys("en")))


@pytest.mark.parametrize("name", builtin.STARTERS)
def test_a_starter_has_its_words_in_every_language(name):
    words = builtin.STARTERS[name].words
    assert {code: set(own) for code, own in words.items()} == {code: {"title", "folder", "text"} for code in LANGUAGES}


def test_all_help_is_translated():
    translated = {
        entry.id for path in SOURCE.rglob("de/LC_MESSAGES/help.po") for entry in entries(path) if entry.string
    }
    assert {inspect.cleandoc(part.help) for part in list_help_owners(main)} - translated == set()


def test_the_terminal_speaks_german_while_json_stays_english(folder):
    game = quiz(folder, "title,count\nKnoten,viele\n")
    assert "keine ganze Zahl" in run("--messages", "de", "check", game).stderr
    (problem,) = run_json("--messages", "de", "check", game)["problems"]
    assert (problem["code"], "whole number" in problem["message"]) == ("number.not_whole", True)
    assert re.search("Aufruf:.*Zeigt diese Hilfe", run("--messages", "de", "build", "--help").stdout, re.DOTALL)
    assert "Ungültiger Wert" in run("--messages", "de", "build", "--sides", "a9").stderr
    assert re.search("Usage:.*Show this message", run("build", "--help").stdout, re.DOTALL)


def test_the_systems_language_is_the_default(monkeypatch):
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.setenv("LC_ALL", "de_AT.UTF-8")
    assert "Befehle:" in run("--help").stdout


def test_a_logos_fault_names_the_logo_and_its_setting_once(tmp_path):
    game = copy_of("haeuserspiel", tmp_path)
    write(game, {"logo.png": b"no picture"})
    edit(game / "game.toml", '# logo = "logo.png"', 'logo = "logo.png"')
    (problem,) = problems(game)
    assert (problem["file"], problem["line"]) == ("game.toml", line_of(game / "game.toml", "logo.png"))
    assert problem["message"].startswith("look.logo: ") and "logo.png" in problem["message"]


def test_a_groups_name_is_blamed_and_not_the_cards_that_show_it(folder):
    game = quiz(folder, settings=QUIZ + 'back = "plain-back"\n[look]\ngroup = "Stamm 漢"\n')
    assert {(problem["file"], problem["line"]) for problem in problems(game)} == {("game.toml", 11)}


def test_build_ends_in_a_line_for_each_file_and_check_shows_the_moves(tmp_path):
    assert len(run("build", "loeschteich", "-o", tmp_path).stderr.splitlines()) == 1
    assert len(re.findall(r"t\d\d@", run("check", "loeschteich").stderr)) == 23
