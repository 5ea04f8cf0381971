"""A table as people save it gives the same cards as a clean one, or a message that names the cause."""

import csv
import io
import os
import unicodedata

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from odf import opendocument, table
from odf.text import P
from support import QUIZ, REPOSITORY, all_text, build, messages, problems, quiz

from generator.core.problems import BadValueError, Findings, GameError
from generator.folder.files import File
from generator.folder.values import parse_whole_number
from generator.tables.reading import read_table

ROWS = [
    ["title", "text", "count"],
    ["Größe", "Erst so; dann so, „oder“ 5 €?", "2"],
    ["Bär", 'Sag "Hallo"\nund geh', ""],
]
CARDS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]


def saved(rows=ROWS, separator=",", end="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=end).writerows(rows)
    return text.getvalue()


def xlsx(rows):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(data)
    return data.getvalue()


def ods(rows):
    book, sheet, data = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Tabelle1"), io.BytesIO()
    for row in rows:
        sheet.addElement(line := table.TableRow())
        for text in row:
            line.addElement(
                cell := table.TableCell(
                    **{"valuetype": "float", "value": text} if text.isdigit() else {"valuetype": "string"}
                )
            )
            for paragraph in text.split("\n"):
                cell.addElement(P(text=paragraph))
    book.spreadsheet.addElement(sheet)
    book.write(data)
    return data.getvalue()


def read(folder, content, name="cards.csv"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    found = Findings()
    rows = read_table(File(name, folder / name), found, optional=ROWS[0])
    assert not found.error_count
    return [row.cells for row in rows]


WAYS = {
    "semicolons": saved(separator=";"),
    "tabs": saved(separator="\t"),
    "sep line": "sep=;\r\n" + saved(separator=";"),
    "byte-order mark": saved().encode("utf-8-sig"),
    "utf-16": saved(separator="\t", end="\r\n").encode("utf-16"),
    "windows-1252": saved(separator=";", end="\r\n").encode("cp1252"),
    "old mac line ends": saved(end="\r"),
    "header spelling": saved([[" Title ", "TEXT", "Count"], *ROWS[1:]]),
    "title above": "Unsere Karten, Stand Mai;;\n;;\n" + saved(separator=";"),
    "empty rows and columns": saved([[*row, "", ""] for row in (ROWS[0], ["", "", ""], *ROWS[1:], ["", "", ""])])
    + "\n\n",
    "decomposed umlauts": unicodedata.normalize("NFD", saved()),
}


@pytest.mark.parametrize("way", WAYS)
def test_csv(folder, way):
    assert read(folder, WAYS[way]) == CARDS


def test_spreadsheets(folder):
    assert read(folder, xlsx([["Unsere Karten"], [], ROWS[0], [*ROWS[1][:2], 2.0], ROWS[2]]), "cards.xlsx") == CARDS
    assert read(folder, ods(ROWS), "cards.ods") == CARDS


def test_one_column_keeps_its_commas_and_semicolons(folder):
    assert read(folder, "text\neins, zwei\ndrei; vier\n") == [{"text": "eins, zwei"}, {"text": "drei; vier"}]


@pytest.mark.parametrize("count", ["9", "9.0", '"9,0"', " 9 "])
def test_nine_is_nine(folder, count):
    assert all_text(build(quiz(folder, f"title,count\nKnoten,{count}\n"))).count("Knoten") == 9


@pytest.mark.parametrize(
    ("cards", "line", "message"),
    [
        ("title,text\nA,eins, zwei\n", 2, "put quotes around a text that holds ','"),
        ('title,text\nA,a\nB,"offen\nC,c\n', 3, "does not end with one"),
        ("title,count\nA,1.000\n", 2, "ambiguous"),
        ("title,count\nA,2.5\n", 2, "not a whole number"),
        ("title,text,Title\nA,b,c\n", 1, "is there twice"),
        ("count,credit\n1,b\n", 1, "prints none of the columns"),
        ("title,text\n", 1, "no rows"),
        ("", None, "empty"),
        ("title,text\nA,#NAME?\n", 2, "a spreadsheet's error"),
        ("title,count\nA,999999999\n", 2, "past the limit of 20,000"),
        (b"PK\x03\x04\0\0\0", None, "no text"),
    ],
)
def test_what_is_ambiguous_is_named(folder, cards, line, message):
    problem = problems(quiz(folder, cards))[0]
    assert (problem["file"], problem["line"]) == ("cards.csv", line)
    assert message in problem["message"]


def test_an_error_cell_in_a_workbook_is_not_taken_for_empty(folder):
    book = openpyxl.Workbook()
    for row in (["title", "text"], ["A", "#NAME?"]):
        book.active.append(row)
    book.save(quiz(folder, settings=QUIZ.replace("cards.csv", "cards.xlsx")) / "cards.xlsx")
    assert 'B2 shows the error "#NAME?"' in messages(folder)


def test_a_newer_workbook_beside_the_table_gets_a_warning(folder):
    os.utime(quiz(folder, files={"cards.xlsx": ""}) / "cards.csv", (0, 0))
    assert "cards.xlsx is newer" in messages(folder, level="warning")


def test_german_headings_hold_in_an_english_game(folder):
    game = quiz(folder, "title,Anzahl\nKnoten,3\n", settings=f'language = "en"\n{QUIZ}')
    assert all_text(build(game)).count("Knoten") == 3


def test_a_misspelt_column_gets_a_warning(folder):
    assert 'Did you mean "title"?' in messages(quiz(folder, "tilte,text\nA,b\n"), level="warning")


def test_a_damaged_or_sprawling_spreadsheet_is_refused(folder):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = "title"
    book.save(data)
    for content, message in ((data.getvalue(), "XFD1048576 lies far"), (xlsx(ROWS)[:500], "no readable spreadsheet")):
        assert message in messages(quiz(folder, settings=QUIZ.replace(".csv", ".xlsx"), files={"cards.xlsx": content}))


CELL = st.text(st.sampled_from('abÄöüßé€–„“ ,;\t"\n=<&'), min_size=1).map(str.strip).filter(bool)


@given(
    st.lists(st.tuples(CELL, CELL), min_size=1, max_size=4),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_cells_survive_any_way_of_saving(tmp_path_factory, rows, separator, encoding):
    content = saved([["title", "text"], *rows], separator, "\r\n").encode(encoding)
    assert read(tmp_path_factory.getbasetemp(), content) == [{"title": title, "text": text} for title, text in rows]


@given(st.binary(max_size=60) | st.text(st.sampled_from('title,;"\n\r\t x')).map(str.encode))
def test_any_bytes_are_read_or_refused_cleanly(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_bytes(content)
    try:
        assert read_table(File("any.csv", path), Findings(), optional=["title"])
    except GameError as error:
        assert error.problems[0].file == "any.csv"


@given(st.text(st.sampled_from("0123456789.,- ²٣e")))
def test_a_number_is_never_misread(text):
    try:
        assert parse_whole_number(text, "count") == float(text.replace(",", "."))
    except BadValueError as error:
        assert "count" in str(error)


@given(
    before=st.sampled_from(["", (REPOSITORY / "data/haeuserspiel/game.toml").read_text("utf-8")]),
    words=st.lists(st.sampled_from(["Grün", "Floß", "„Ja“", "–", "€", "Café", "the", "and", "x = 1", "Öl", "…"])),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_text_in_any_mix_of_languages_is_read_as_it_was_written(tmp_path, before, words, encoding):
    text = before.encode("ascii", "ignore").decode() + " ".join(words)
    (tmp_path / "a").write_bytes(text.encode(encoding))
    assert File("a", tmp_path / "a").read_text() == text
