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
from wording_support import JARGON

from generator.cli import main
from generator.cli.language import list_help_owners
from generator.core import builtin
from generator.core.messages import LANGUAGES, Message, Wording
from generator.studio import wording

SOURCE = REPOSITORY / "generator"
# The studio never runs these files, and never shows these messages, though files that it runs hold them.
TERMINAL_FILES = re.compile(r"^(cli|terminal|publishing)/|^api\.py|/commands\.py|/play_tests/playing\.py")
# Only whoever installed spielpresse is told how to add an extra.
TERMINAL_CODES = re.compile(
    r"(place|studio\.(built_in|port|profile)|option\.write_counts|pipes\.(generate\.failed|witness\.found)"
    r"|picture_library\.no_extra|shop\.foreign_files|hint\.setting|template\.limit\.numbers)$"
)
# The values that are figures, other messages, or what the leader has typed or named. Any other needs a look first.
PLAIN_VALUES = set(
    """above below bleed careful cell cells character colour column columns components count crews declared dpi each
    event example fair family fault feature fewest files fires found games goal hasty heading height help highest job label
    least letter limit line lines lowest margin markers markup meant measure median most most_components most_pieces name names
    needed notes number one other paper parts payback percent picks piece pieces player players points price rank reach
    reasons rent round rounds row rows rule score seat see_details separator sets share shares sheets shipped_careful
    shipped_hasty sides size stock style taken text tile tiles title top total twin typed uses usual value watered what where
    width word x y""".split()  # noqa: SIM905
)
# In these messages, values that are otherwise plain hold a file's name. The format "stem" makes that plain.
FILE_CODES = re.compile(
    r"(file|font|missing|pictures?|shop|zip)\.|place\.picture|edit\.workbook|.*(_workbook|not_one)$"
)
# Here, a value that is usually an id holds what the leader sees: names to choose from, or what a tile has printed on it.
PLAIN_HERE = {
    "amount": ("lodging.try.seat_bonus", "lodging.try.start_stock"),
    "finding": ("lodging.try",),
    "remedy": ("lodging.try",),
    "hint": ("deck.no_column", "lodging.colour.unknown", "lodging.resource.unknown", "workbook.no_sheet"),
    "id": ("pipes.twin.same", "pipes.twin.turned"),
    "place": ("lodging.removal.event",),
    "reason": ("studio.because",),
    "room": ("list.paste_too_wide",),
}


def list_values(text):
    return {name: spec for _, name, spec, _ in string.Formatter().parse(text) if name}


def find_jargon(code, text):
    found = [word[0] for word in JARGON.finditer("…".join(part[0] for part in string.Formatter().parse(text)))]
    for name, spec in list_values(text).items():
        is_plain = name in PLAIN_VALUES and not (name in ("name", "names") and FILE_CODES.match(code))
        if not (is_plain or spec == "stem" or code in PLAIN_HERE.get(name, ())):
            found.append(f"{{{name}}}")
    return found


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


def uses(paths):
    """For each Message(…) in these files: a pattern for its code, and the names of its values if all are spelt out."""
    for path in paths:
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
    for pattern, names in uses(SOURCE.rglob("*.py")):
        matches = {key for key in known if re.fullmatch(pattern, key[1])}
        assert any(context is None for context, _ in matches), pattern
        for text in (text for key in matches for text in known[key]):
            assert text, pattern
            assert None in names or list_values(text).keys() <= {*names, "see_details"}, text
        used |= matches
    families = {("studio", f"{code.rpartition('.')[0]}.*") for _, code in used} & known.keys()
    assert all(list_values(known[key][0]).keys() <= {"see_details"} for key in families)
    assert used | families == known.keys() == catalogue("en").keys()


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_flag_id_or_file_name_reaches_a_leader(language):
    """To mend a failure, give the message a second entry with msgctxt "studio", in every language."""
    known, files = {code for context, code in catalogue(language) if not context}, set(SOURCE.rglob("*.py"))
    terminal = {path for path in files if TERMINAL_FILES.search(path.relative_to(SOURCE).as_posix())}

    def list_codes(paths):
        patterns = re.compile("|".join(pattern for pattern, _ in uses(paths)))
        return set(filter(patterns.fullmatch, known))

    codes = known - (list_codes(terminal) - list_codes(files - terminal)) - set(filter(TERMINAL_CODES.match, known))
    say, faults = Wording(language, "studio"), {}
    for code in sorted(codes):
        for text in {say.find_template(Message(code, count=count)) for count in (1, 2)}:
            if found := find_jargon(code, text):
                faults[code] = found, text
    assert len(codes) > 400 and faults == {}


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("new.players", "--players: Dieses Spiel ist für 2 bis {most} Personen."),
        ("new.ranks", "Die Ränge müssen bei points = 0 beginnen."),
        ("new.field", "Das Feld gibt es nicht. {hint}"),
        ("new.deck", "„{id}“ ist zu groß."),
        ("new.value", "Das geht nicht: {anything_new}"),
        ("new.shape", "Die viewBox hat eine andere Form."),
        ("new.setting", "Fügt ein [[deck]] hinzu."),
        ("new.setting", "Schaltet rent_line aus."),
        ("new.file", "Nennt sie in game.toml."),
        ("picture.new", "Das Bild „{name}“ wird unscharf."),
    ],
)
def test_jargon_is_recognised(code, text):
    assert find_jargon(code, text)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_pages_own_words_are_plain_and_ask_no_finger_to_drop_a_file(language):
    words = wording.load_words(language)
    # What is wrong with a web space is told for the leader to pass on.
    shown = {key: re.sub(r"\{\w+\}", "…", text) for key, text in words.items() if not key.startswith("browser.")}
    assert {key: text for key, text in shown.items() if JARGON.search(text)} == {}
    dropping = re.compile(r"hierher (zu )?zieh|zieht .*hierher|\b(drop|drag) .*here", re.IGNORECASE)
    assert any(map(dropping.search, words.values()))
    on_touch = {key: words.get(f"{key}.touch", text) for key, text in words.items()}
    assert {key: text for key, text in on_touch.items() if dropping.search(text)} == {}


@pytest.mark.parametrize("path", sorted(SOURCE.rglob("*.po")), ids=lambda path: path.relative_to(SOURCE).as_posix())
def test_the_compiled_catalogues_are_current(path):
    with path.with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for entry in entries(path):
        if entry.pluralizable and entry.context:
            assert tuple(compiled.npgettext(entry.context, *entry.id, count) for count in (1, 2)) == entry.string
        elif entry.pluralizable:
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
    keys = {"title", "folder", "text", *(("list_title", "list_text") if "list_title" in words["de"] else ())}
    assert {code: set(own) for code, own in words.items()} == dict.fromkeys(LANGUAGES, keys)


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
