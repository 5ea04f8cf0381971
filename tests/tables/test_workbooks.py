"""A workbook's cell prints as the spreadsheet shows it, and a template's logic sees what is stored."""

import datetime
import io
import zipfile

import openpyxl
import pytest
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P
from support import QUIZ, all_text, build, copy_of, edit, messages, problems, quiz, run, write

from generator.kinds.lodging.rules.effects import parse_effect
from generator.kinds.lodging.rules.settings import Resource
from generator.tables import number_formats
from generator.tables.workbooks.values import make_number_cell

SHOWN = '<text data-box="5 5 53 70">[{{ wert }}]</text>'


def xlsx(**sheets):
    """A cell may be a pair of value and format."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for y, row in enumerate(rows, 1):
            for x, cell in enumerate(row, 1):
                value, code = cell if isinstance(cell, tuple) else (cell, "General")
                sheet.cell(y, x, value).number_format = code
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def ods(*cells, gap=0):
    document, table = OpenDocumentSpreadsheet(), Table(name="Karten")
    for shown, attributes in (("wert", {"valuetype": "string"}), *cells):
        table.addElement(row := TableRow())
        row.addElement(cell := TableCell(**attributes))
        cell.addElement(P(text=shown))
    if gap:
        table.addElement(TableRow(numberrowsrepeated=gap))
        table.addElement(row := TableRow())
        row.addElement(TableCell(numbercolumnsrepeated=701))
        row.addElement(TableCell(valuetype="float", value=1))
    document.spreadsheet.addElement(table)
    document.write(buffer := io.BytesIO())
    return buffer.getvalue()


def deck(folder, content, template=SHOWN, suffix="xlsx", language="de"):
    settings = f'language = "{language}"\n' + QUIZ.replace("cards.csv", f"cards.{suffix}")
    return quiz(folder, template=template, settings=settings, files={f"cards.{suffix}": content})


def printed(game, *options):
    return all_text(build(game, "--only", "cards", *options))


MAY = datetime.datetime(2027, 5, 3, 14, 5)
FORMATS = [
    (1, "0%", "100%", "100%"), (3, "+0;-0;0", "+3", "+3"), (-3, "+0;[Red]−0", "−3", "−3"), (7, "000", "007", "007"),
    (5, '0 "€"', "5 €", "5 €"), (2.5, "General", "2,5", "2.5"), (1 / 3, "General", "0,333333333", "0.333333333"),
    (2.675, "0.00", "2,68", "2.68"),
    (1234.5, r"#,##0.00\ [$€-407]", "1.234,50 €", "1,234.50 €"), (0, '0;-0;"frei"', "frei", "frei"),
    (MAY, "mm-dd-yy", "03.05.2027", "5/3/2027"), (MAY, r"d\. mmmm", "3. Mai", "3. May"), (MAY, "hh:mm", "14:05", "14:05"),
    (MAY, "[$-407]dddd", "Montag", "Montag"), (True, "General", "WAHR", "TRUE"),
    (12, r'_-* #,##0\ "€"_-;\-* #,##0\ "€"_-;_-* "-"\ "€"_-;_-@_-', "12 €", "12 €"),
]  # fmt: skip


@pytest.mark.parametrize(("language", "at"), [("de", 2), ("en", 3)])
def test_numbers_print_as_they_are_shown(folder, language, at):
    game = deck(folder, xlsx(A=[["wert"], *([case[:2]] for case in FORMATS)]), language=language)
    text = printed(game)
    assert [case[at] for case in FORMATS if f"[{case[at]}]" not in text] == []
    assert not messages(game, level="warning")


MARCH = 46460.5
BY_SYSTEM = [
    (MARCH, "dd/mm/yy;@", "14.03.27", "14/03/27"), (MARCH, r"dd\/mm", "14/03", "14/03"),
    (MARCH, r"[$-407]d/\ mmmm\ yyyy;@", "14. März 2027", "14. März 2027"),
    (MARCH, "[$-409]m/d/yy", "3/14/27", "3/14/27"), (MARCH, "[$-de-DE]dddd", "Sonntag", "Sonntag"),
    (MARCH, "[$-1010409]mmmm", "March", "March"), (MARCH, "[$-c07]mmmm", "März", "März"),
    (MARCH, r"[$-F400]h:mm:ss\ AM/PM", "12:00:00", "12:00:00 PM"), (MARCH, "[$-x-systime]h", "12:00:00", "12:00:00 PM"),
    (MARCH, "[$-f800]d", "Sonntag, 14. März 2027", "Sunday, March 14, 2027"), (-2, "0;@", "-2", "-2"),
    (2, r"0\ [$€-de-DE]", "2 €", "2 €"), (-1234, 37, "-1.234", "(1,234)"), (1234.5, 40, "1.234,50", "1,234.50"),
    (0, 41, "-", "-"), (2.5, 44, "2,50 €", "$2.50"), (-3, 6, "-3 €", "($3)"),
]  # fmt: skip


@pytest.mark.parametrize(("value", "code", "german", "english"), BY_SYSTEM)
def test_formats_that_depend_on_the_system_follow_the_language(value, code, german, english):
    for language, wanted in (("de", german), ("en", english)):
        written = code if isinstance(code, str) else number_formats.get_built_in_format(code, language)
        assert make_number_cell(value, written, language) == wanted


def test_an_ods_prints_its_own_text_and_computes_with_the_value(folder):
    content = ods(
        ("5,00 €", {"valuetype": "currency", "value": 5}), ("25 %", {"valuetype": "percentage", "value": 0.25})
    )
    text = printed(deck(folder, content, SHOWN.replace("]", "={{ wert | float * 4 }}]"), "ods"))
    assert "[5,00 €=20]" in text and "[25 %=1]" in text


@pytest.mark.parametrize(
    ("cell", "code"),
    [
        ("=1+1", "workbook.cell.no_value"),
        ("#NULL!", "workbook.cell.error_value"),
        ((0.5, "# ?/?"), "workbook.cell.format"),
        ((9, "[>5]0;0"), "workbook.cell.format"),
        ((MAY, "[$-1070409]yyyy"), "workbook.cell.format"),
    ],
)
def test_a_cell_that_cannot_be_shown_is_named(folder, cell, code):
    (problem,) = problems(deck(folder, xlsx(A=[["id", "wert"], ["a", "gut"], ["b", cell]])))
    assert (problem["code"], problem["line"]) == (code, 3) and "B3" in problem["message"]


def test_a_far_cell_is_refused_by_name(folder):
    assert "ZZ900003 lies far outside" in messages(
        deck(folder, ods(("a", {"valuetype": "string"}), gap=900_000), suffix="ods")
    )


def test_a_workbook_has_the_bounds_of_a_zip(folder):
    with zipfile.ZipFile(buffer := io.BytesIO(xlsx(A=[["wert"], ["a"]])), "a") as archive:
        archive.writestr("xl/more.bin", b"0" * 1000, zipfile.ZIP_BZIP2)
    assert "unusual compression" in messages(deck(folder, buffer.getvalue()))


def test_one_workbook_holds_all_decks_under_german_headings(folder):
    book = xlsx(Fragen=[["Titel", "Anzahl"], ["Wer?", (2, '0 "Stück"')]], Preise=[["Titel"], ["Pokal"], ["=A2"]])
    decks = "".join(f'[[deck]]\nid = "{name}"\nsource = "b.xlsx"\nsheet = "{name}"\n' for name in ("fragen", "Preise"))
    game = write(folder, {"game.toml": f'format = 1\ntitle = "Quiz"\n{decks}', "b.xlsx": book})
    (problem,) = problems(game)
    assert problem["file"] == "b.xlsx" and problem["message"].startswith('sheet "Preise"')
    assert all_text(build(game, "--force")).count("Wer?") == 2
    edit(game / "game.toml", 'sheet = "fragen"', 'sheet = "Frage"')
    assert 'Did you mean "Fragen"' in messages(game)


@pytest.mark.parametrize(
    ("cell", "wanted"), [("9,0", "9 9"), ("2,5", "2 2,5"), ("0.125", "0 0,125"), ("−2", "-2 -2"), ("", "0 0")]
)
def test_filters_read_numbers_as_they_are_typed(folder, cell, wanted):
    game = quiz(
        folder, f"id;wert\na;{cell}\n", '<text x="9" y="20">[{{ wert | float | int }} {{ wert | float }}]</text>'
    )
    assert f"[{wanted}]" in printed(game)


@pytest.mark.parametrize("cell", ["1.000", "5 €", "viele", "nan"])
def test_no_cell_becomes_zero_in_silence(folder, cell):
    (problem,) = problems(quiz(folder, f"id;wert\na;1\nb;{cell}\n", '<text x="9" y="20">{{ wert | int }}</text>'))
    assert (problem["line"], problem["column"]) == (3, "wert")


def test_a_text_repeats_within_the_limits(folder):
    game = quiz(folder, "cost\n3\n", '<text x="9" y="20">[{{ "ab" * (cost | int) }}]</text>')
    assert "[ababab]" in printed(game)
    assert "ordinary size" in messages(write(game, {"cards.csv": "cost\n999999999\n"}))


@pytest.mark.parametrize(
    ("german", "english"),
    [
        ("Nimm 3 Steine", "gain 3 Stein"), ("zahle 2 Hölzer pro Zelt", "pay 2 Holz per tent"), ("3 Felder zurück", "back 3"),
        ("gehe vor 2", "move 2"), ("Gehe zum Start", "goto Start"), ("aussetzen", "skip"), ("nochmal", "again"),
        ("gib 1 Holz", "give 1 Holz"), ("kassiere 1 Holz", "collect 1 Holz"), ("alle erhalten 1 Holz", "share 1 Holz"),
    ],
)  # fmt: skip
def test_german_effects(german, english):
    resources = [Resource.model_construct(id=name.lower(), name=name) for name in ("Holz", "Stein")]
    assert parse_effect(german, resources, {"Start": 4}) == parse_effect(english, resources, {"Start": 4})


def test_extra_columns_reach_the_lodging_and_event_templates(tmp_path):
    rows = "".join(f"Haus {number};Rot;3 Holz;1 Holz;Ort {number}\n" for number in range(4))
    card = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 59 91"><text x="9" y="20" font-size="4">{{ ort }}</text></svg>'
    files = {"lodgings.csv": f"name;colour;price;rent;Ort\n{rows}", "events.csv": "text;effect;Ort\nRegen;;Aue\n"}
    game = write(copy_of("haeuserspiel", tmp_path), files | {"lodging/card.svg": card, "lodging/event.svg": card})
    text = all_text(build(game, "--only", "lodgings,events"))
    assert "Ort 3" in text and "Aue" in text


LOGIC = """{% set kind = type | upper %}{% set frames = {"zauber": "#0000ff"} %}
<text x="9" y="20" fill="{{ frames[type] }}">{{ kind }} {% if kind == "ZAUBER" and rang == "hoch" %}Blau{% endif %}</text>
<text x="9" y="40">Angriff: {{ 2 }} {{ "Schild" | translate }}</text><image width="9" height="9" href="{{ type ~ '.svg' }}"/>"""


def test_logic_sees_the_original_and_one_command_lists_what_is_printed(folder):
    game = quiz(folder, "type,rang\nzauber,hoch\n", LOGIC, files={"zauber.svg": '<svg viewBox="0 0 1 1"/>'})
    table = (
        write(game, {"translations/en/texts.csv": "original,translation,note\nzauber,spell,ok\n"})
        / "translations/en/texts.csv"
    )
    assert "Added 4 rows" in run("translate", game, "--lang", "en").stderr
    assert "Added 0 rows" in run("translate", game, "--lang", "en").stderr
    assert "zauber,spell,ok" in table.read_text("utf-8-sig") and "hoch" not in table.read_text("utf-8-sig")
    for original, translation in {
        "Blau": "Blue",
        "Angriff:": "<Attack> {{ 7 }}",
        "Schild": "Shield",
        "Lagerquiz": "Quiz",
    }.items():
        edit(table, f"{original},", f"{original},{translation}")
    text = printed(game, "--lang", "en")
    assert "SPELL Blue" in text and "<Attack> {{ 7 }} 2 Shield" in text
    assert not messages(game, "--lang", "en", level="warning")


@pytest.mark.parametrize(("encoding", "name"), [("cp1252", "Windows-1252"), ("mac-roman", "Mac Roman")])
def test_a_file_that_is_not_unicode_gets_one_note(folder, encoding, name):
    game = quiz(folder, "title;text\nLöschteich;Die Brücke über den Bach ist für Fußgänger\n".encode(encoding))
    (note,) = problems(game, level="warning")
    assert name in note["message"] and '"Löschteich"' in note["message"] and "Fußgänger" in printed(game)


def test_a_wrong_guess_is_seen(folder):
    (note,) = problems(quiz(folder, "title\nBären\n".encode("cp850")), level="warning")
    assert note["code"] == "file.not_unicode" and "ren" in note["message"] and "Bären" not in note["message"]
