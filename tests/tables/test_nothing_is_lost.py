"""Whatever the headings and the form of a list, each word in it is printed or named in a message."""

import csv
import io
import re
from xml.etree import ElementTree

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from list_support import auto_deck, card_texts, picture
from support import QUIZ, build, quiz, run

from generator.core.problems import GameError
from generator.editing.incoming_list import read_incoming_list
from generator.game.loading import load_game
from generator.tables.editing import encode_csv
from generator.tables.workbooks.rich_text import Font, make_rich_cell
from generator.text.markup import parse

HEADINGS = [
    "Name", "Frage", "Antwort", "Frage 2", "Antwort 2", "A", "B", "Falsch 1", "Erklärung", "Menge", "Farbe", "Art", "#",
    "Deutsch", "Englisch", "Wert +", "Wert -", "Größe\n(cm)", "💰", "2027", "text", "answer", "category", "Category",
    "number", "{{ 7*7 }}", "Lösung {{ x }}", "not x", "a=b", "press.title",
]  # fmt: skip
# Each @ becomes a word that stands nowhere else in the list.
CELLS = ["@", "@", "", "Wer kennt @ im Wald?", "Das ist, so sagt man, @ und noch viel mehr als das.", "7", '@; "@"']
WORD = re.compile(r"Wort\d+x")


def number_words(text):
    first, *parts = text.split("@")
    return first + "".join(f"Wort{number}x{part}" for number, part in enumerate(parts))


@st.composite
def tables(draw):
    width = draw(st.integers(1, 4))
    rows = draw(st.lists(st.lists(st.sampled_from(CELLS), min_size=width, max_size=width), min_size=1, max_size=4))
    headings = draw(st.lists(st.sampled_from(HEADINGS), min_size=width, max_size=width, unique_by=str.lower))
    above = draw(st.sampled_from([[headings], [headings], [["Unsere Liste"], [], headings]]))
    csv.writer(text := io.StringIO(), delimiter=draw(st.sampled_from(";,\t"))).writerows([*above, *rows])
    return number_words(text.getvalue())


def list_shown_values(game):
    pieces = (piece for component in game.components for piece in component.pieces)
    return [list(side.values.values()) for piece in pieces for side in (piece.front, piece.back) if side]


@settings(max_examples=40)
@given(tables())
@example("answer\nWort1x\n")
@example("Frage;Lösung {{ x }}\nWort1x;Wort2x\n")
@example("Name;category;Ort\n" + "".join(f"Wort{at}x;Wort{at + 20}x;Wort{40 + at % 2}x\n" for at in range(14)))
def test_auto_shows_each_word_under_any_headings_or_names_it(tmp_path_factory, table):
    game = load_game(auto_deck(tmp_path_factory.getbasetemp() / "any-headings", table))
    found = list(game.findings)
    assert not [own for own in found if own.message.code.startswith(("layout.no_", "missing."))]
    if not game.findings.error_count:
        told = [own.message for own in found], game.sources.readings
        assert set(WORD.findall(table)) <= set(WORD.findall(repr((list_shown_values(game), told))))


@pytest.mark.parametrize("template", [None, '<text x="9" y="20">{{ deutsch }} {{ image }}</text>'])
def test_a_pair_of_words_to_learn_is_no_header(folder, template):
    game = load_game(quiz(folder, "Deutsch;Englisch\nHund;dog\nBild;picture\nKuh;cow\n", template))
    assert [piece.place.line for piece in game.components[0].pieces] == [2, 3, 4]


@pytest.mark.parametrize(
    ("table", "named"),
    [
        ("Axt;hackt\nName;Text\nSeil;hält\n", ("Axt hackt",)),
        ("Fuchs\nDachs;2\nIgel;3\n", ("Fuchs",)),
        ("Fuchs\nDachs\nName, Text\nIgel\n", ("Fuchs", "Dachs")),
        ("Unsere Liste\nStand:;Mai\nName;Text\nSeil;hält\n", ()),
    ],
)
def test_rows_above_the_table_are_named_if_they_may_be_cards(folder, table, named):
    found = [own.message for own in load_game(auto_deck(folder, table)).findings]
    assert tuple(row for own in found if own.code == "table.rows_above" for row in own.values["rows"]) == named


def test_a_column_keeps_its_cells_when_another_has_the_role_of_its_name(folder):
    game = auto_deck(folder, "Name;text;Regel\nFuchs;kurz;Schleicht.\n", 'columns = { text = "Regel" }\n')
    (values, *_) = list_shown_values(load_game(game))
    assert (values.count("kurz"), values.count("Schleicht.")) == (1, 1)


def test_a_heading_of_two_lines_may_stand_over_pictures(folder):
    game = auto_deck(folder, 'Name;Bild;"Zweites\nBild"\nFuchs;icons/sun;symbols/star\n')
    assert {"icons/sun", "symbols/star"} <= set(list_shown_values(load_game(game))[0])


def test_an_answer_under_a_back_of_the_rows_own_is_named(folder):
    table = "Frage;Antwort;Hinten\nWer ruft?;Die Eule;\nWer bellt?;Der Fuchs;a.png\n"
    (found,) = load_game(auto_deck(folder, table, files={"a.png": picture("red", (9, 9))})).findings
    assert (found.message.code, found.place.line) == ("row.answer_unprinted", 3)


def paste(text):
    return [list(row.cells.values()) for row in read_incoming_list("pasted.txt", text.encode(), "de").rows]


@pytest.mark.parametrize(
    "lines",
    [
        ["1. Mai", "3. Oktober"],
        ["24. Dezember", "25. Dezember", "1. Januar"],
        ["5. Klasse", "6. Klasse"],
        ["1. Hilfe"],
        ["- 2 Holz", "- 1 Seil", "+ 3 Steine"],
        ["12 - 5", "9 - 3"],
        ["12 : 4", "20 : 5"],
        ["3,5 Liter"],
        ["```Fuchs", "Dachs```"],
        ["[01.05.2027] Zeltlager: Abfahrt"],
    ],
)
def test_what_only_looks_like_a_bullet_a_separator_or_a_sender_stays(lines):
    assert paste("\n".join(lines)) == [[line] for line in lines]


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("1,2,3", [["1"], ["2"], ["3"]]),
        ("3,5 Liter, Axt,2,5 kg", [["3,5 Liter"], ["Axt"], ["2,5 kg"]]),
        ("Hund = dog\nBild = picture\nKuh = cow", [["Hund", "dog"], ["Bild", "picture"], ["Kuh", "cow"]]),
        ("12 - 5 = 7\n9 - 3 = 6", [["12 - 5", "7"], ["9 - 3", "6"]]),
        ("[5/1/27, 2:03:09\u202fPM] Anna: Fuchs\n01.05.27, 12:03 - Ben: Dachs", [["Fuchs"], ["Dachs"]]),
        ("Bitte sehr:\n```markdown\n| Name | Text |\n|--|--|\n| Oder | a \\| b |\n```", [["Oder", "a | b"]]),
        ("| | |\n|--|--|\n| Axt | hackt |\n| Seil | hält |", [["Axt", "hackt"], ["Seil", "hält"]]),
    ],
)
def test_pasted_text_is_split_where_it_is_meant_to_be(text, cards):
    assert paste(text) == cards


SIGNS = [
    "\n",
    "\n",
    "\n\n",
    "\n- ",
    "\n2. ",
    "\n• ",
    "\t",
    " = ",
    " - ",
    ": ",
    ", ",
    ";",
    " | ",
    "\n|--|\n",
    '"',
    "```",
]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(["@"] * 8 + SIGNS), max_size=10).map("".join).map(number_words))
def test_each_pasted_word_is_in_a_cell_or_a_message(text):
    try:
        pasted = read_incoming_list("pasted.txt", text.encode(), "de")
    except GameError as error:
        assert str(error)
    else:
        kept = [(row.cells, row.headings) for row in pasted.rows], list(pasted.findings)
        is_cut = any(own.message.code == "list.starts_below" for own in pasted.findings)
        assert is_cut or set(WORD.findall(text)) <= set(WORD.findall(repr(kept)))


def test_pasted_code_is_saved_and_printed_as_text(folder):
    lines = ["=1+1", "{{ 7*7 }}", "<b>", "{% if x %}", "@SUM(A1)", "</text>&amp;"]
    saved = encode_csv([["Name"], *paste("\n".join(lines))])
    cells = [cell for row in csv.reader(io.StringIO(saved.decode("utf-8-sig"))) for cell in row]
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
    assert card_texts(build(quiz(folder, saved))) == [line.replace(" ", "") for line in lines]


def test_code_in_a_cell_or_a_layout_is_no_element_of_an_exported_svg(folder, tmp_path):
    words = "</text><script>a</script>"
    layout = f'size = "poker"\n[[box]]\ntype = "text"\nplace = [5, 5, 53, 70]\nwords = "{words} {{{{ Name }}}}"\n'
    quiz(folder, f"Name\n{words}\n", settings=QUIZ.replace("text-card", "look.toml"), files={"look.toml": layout})
    assert run("export", folder, "--format", "svg", "-o", tmp_path / "out").exit_code == 0
    tags = {element.tag for path in tmp_path.glob("out/**/*.svg") for element in ElementTree.parse(path).iter()}
    assert tags and not any(tag.endswith("script") for tag in tags)


MARKUP = st.lists(st.sampled_from([*"aä2 *_{}^~()<>/.", "**", "{^", "{~", "www.a.de/", "{sun}"]), max_size=6).map(
    "".join
)


def print_text(text):
    return "".join(span.text for span in parse(text.strip()))


@given(st.lists(st.tuples(MARKUP, st.builds(Font, *[st.booleans()] * len(Font._fields))), max_size=3))
def test_markup_and_a_workbooks_fonts_take_away_nothing_but_their_signs(runs):
    typed = "".join(text for text, _ in runs)
    assert re.sub("[ *_{}^~]", "", print_text(typed)) == re.sub("[ *_{}^~]", "", typed)
    assert print_text(make_rich_cell(runs)).split() == print_text(typed).split()
