"""Workbooks as people keep them: with hidden and merged cells, fonts within a cell, and pictures."""

import datetime
import io
import random
import re
import zipfile

import openpyxl
import pytest
from odf import draw, office, style, table, text
from odf.opendocument import OpenDocumentSpreadsheet
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.drawing.image import Image as SheetImage
from openpyxl.drawing.spreadsheet_drawing import AbsoluteAnchor, AnchorMarker, OneCellAnchor, TwoCellAnchor
from openpyxl.drawing.xdr import XDRPoint2D, XDRPositiveSize2D
from openpyxl.styles import Font
from photo_support import pictures_in
from PIL import Image
from python_calamine import CalamineWorkbook
from studio_support import encode_edit
from support import QUIZ, all_text, build, copy_of, edit, messages, quiz, run, write

from generator.core.cells import get_original
from generator.core.problems import GameError
from generator.folder import zip_files
from generator.folder.game_folder import GameFolder
from generator.game.loading import load_game
from generator.publishing.site.public_copy import make_public_copy
from generator.studio.server import create_app
from generator.tables.editing import EditableTable
from generator.tables.grids import list_readings
from generator.tables.header import Expected
from generator.tables.ods_files import encode_ods

COLOURS = {(255, 0, 0): "red", (0, 0, 255): "blue", (0, 128, 0): "green"}
POINT = 12700


def png(colour):
    Image.new("RGB", (700, 700), colour).save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()


def sheet_of(*rows, pictures=()):
    """`pictures` are pairs of an anchor and a colour."""
    sheet = openpyxl.Workbook().active
    for row in rows:
        sheet.append(row)
    for anchor, colour in pictures:
        sheet.add_image(SheetImage(io.BytesIO(png(colour))), anchor)
    return sheet


def saved(sheet):
    sheet.parent.save(buffer := io.BytesIO())
    return buffer.getvalue()


def rewritten(content, old="", new="", added=None):
    archive = zipfile.ZipFile(io.BytesIO(content))
    parts = {name: re.sub(old.encode(), new.encode(), archive.read(name)) for name in archive.namelist()}
    renamed = {re.sub(old, new, name): part for name, part in parts.items()}
    return zip_files.pack((renamed | (added or {})).items())


def read(folder, content, name="cards.xlsx"):
    """The filled rows by their line, with a picture's colour for its name, and the notes."""
    game = GameFolder(write(folder, {name: content}))
    (reading,) = list_readings(game.read_table(name))

    def show(cell):
        if "-pictures/" not in cell:
            return cell
        return COLOURS[Image.open(io.BytesIO(game.picture(cell).read_bytes())).getpixel((0, 0))]

    rows = {line: list(map(show, cells)) for line, cells in reading.rows if any(cells)}
    return rows, [str(note.message) for note in reading.notes]


def game_of(folder, content, name="cards.xlsx"):
    return quiz(folder, settings=QUIZ.replace("cards.csv", name), files={name: content})


def element(maker, *children, **attributes):
    made = maker(**attributes)
    for child in children:
        made.addText(child) if isinstance(child, str) else made.addElement(child)
    return made


def ods_cell(*paragraph, beside=(), **attributes):
    return element(table.TableCell, *beside, *([element(text.P, *paragraph)] if paragraph else []), **attributes)


def ods_row(*cells, **attributes):
    return element(table.TableRow, *(ods_cell(cell) if isinstance(cell, str) else cell for cell in cells), **attributes)


def ods_file(document, *children):
    document.spreadsheet.addElement(element(table.Table, *children, name="Karten"))
    document.write(buffer := io.BytesIO())
    return buffer.getvalue()


def add_style(document, name, family, properties=None, **attributes):
    document.styles.addElement(
        element(style.Style, *filter(None, [properties]), name=name, family=family, **attributes)
    )


def frame(document, colour, y="0cm"):
    link = document.addPictureFromString(png(colour), "image/png")
    return element(draw.Frame, draw.Image(href=link), x="0cm", y=y, width="1cm", height="1cm")


def test_hidden_rows_and_columns_are_left_out_and_named(folder):
    sheet = sheet_of(["title", "Preis", None, "text"], *([f"t{row}", 5, None, "x"] for row in range(2, 8)))
    sheet.row_dimensions.group(3, 4, hidden=True)
    sheet.row_dimensions[6].hidden = sheet.row_dimensions[9].hidden = True
    sheet.column_dimensions.group("B", "C", hidden=True)
    rows, notes = read(folder, content := saved(sheet))
    assert rows == {1: ["title", "", "", "text"], **{row: [f"t{row}", "", "", "x"] for row in (2, 5, 7)}}
    assert len(notes) == 2 and "rows 3–4, 6 are hidden" in notes[0] and 'column B ("Preis") is hidden' in notes[1]
    assert "rows 3–4, 6" in messages(game_of(folder, content), level="warning")


def test_a_merged_cell_fills_the_rows_that_are_cards(folder):
    sheet = sheet_of(["Quiz"], ["title", "text"], ["Knoten", "a"], [None, "b"], [None, "c"], ["Hoch", "d"])
    for cells in ("A1:B1", "A3:A5", "A6:A7", "B6:B7"):
        sheet.merge_cells(cells)
    sheet.row_dimensions[3].hidden = True
    rows, _ = read(folder, saved(sheet))
    assert rows == {1: ["Quiz", ""], 2: ["title", "text"], 4: ["Knoten", "b"], 5: ["Knoten", "c"], 6: ["Hoch", "d"]}


def test_an_ods_hides_and_merges_alike_and_keeps_comments_and_shapes_out(folder):
    beside = [element(office.Annotation, text.P(text="Kommentar")), element(draw.CustomShape, text.P(text="Form"))]
    content = ods_file(
        OpenDocumentSpreadsheet(),
        table.TableColumn(numbercolumnsrepeated=2),
        table.TableColumn(visibility="collapse"),
        element(table.TableHeaderRows, ods_row("title", "text", "Preis")),
        ods_row(ods_cell("Knoten", numberrowsspanned=2), ods_cell("a", text.LineBreak(), "b", beside=beside), "5"),
        ods_row(element(table.CoveredTableCell, text.P(text="alt")), "c"),
        element(table.TableRowGroup, ods_row("weg", visibility="filter", numberrowsrepeated=2)),
        table.TableRow(numberrowsrepeated=1_000_000),
    )
    rows, notes = read(folder, content, "cards.ods")
    assert rows == {1: ["title", "text", ""], 2: ["Knoten", "a\nb", ""], 3: ["Knoten", "c", ""]}
    assert "rows 4–5" in notes[0] and 'C ("Preis")' in notes[1]


def rich(*parts):
    return CellRichText(
        [part if isinstance(part, str) else TextBlock(InlineFont(**part[1]), part[0]) for part in parts]
    )


def styled_sheet():
    sheet = sheet_of(
        ["text"],
        [rich("Darf ", ("nicht", {"b": True}), " {sun} und *so*")],
        [rich("10", ("3", {"vertAlign": "superscript"}), " H", ("2", {"vertAlign": "subscript"}), "O")],
        [rich("Zieh ", ("3", {"strike": True}), " 2\nKarten ")],
        ["weg"],
        [7],
        [rich(("nur ", {"b": True}), ("fett", {"b": True, "color": "FF0000"}))],
        ["3"],
    )
    sheet["A1"].font = Font(b=True, i=True)
    sheet["A5"].font = sheet["A6"].font = Font(strike=True)
    sheet["A8"].number_format = '@" Punkte"'
    return sheet


STYLED = [
    ("text", "text"), ("Darf **nicht** {sun} und *so*", "Darf nicht {sun} und *so*"), ("10{^3} H{_2}O", "103 H2O"),
    ("Zieh {~3} 2\nKarten", "Zieh  2\nKarten"), ("{~weg}", "weg"), ("{~7}", "7"), ("nur fett", "nur fett"),
    ("3 Punkte", "3"),
]  # fmt: skip


def test_fonts_within_a_cell_become_markup_and_survive_the_published_copy(folder):
    rows, notes = read(folder, saved(styled_sheet()))
    assert [(cell, get_original(cell)) for (cell,) in rows.values()] == STYLED
    assert "A5, A6 are struck through" in notes[0]
    copied, _ = read(folder, encode_ods({"A": list(rows.values())}), "copy.ods")
    assert [(cell, get_original(cell)) for (cell,) in copied.values()] == STYLED


def test_shared_strings_take_the_cells_font_and_drop_phonetic_hints(folder):
    sheet = sheet_of(["x"])
    sheet["A1"].font = Font(b=True)
    runs = '<r><t>Fett</t></r><r><rPr><b val="0"/></rPr><t>_x0020_mager</t></r><rPh sb="0" eb="1"><t>laut</t></rPh>'
    content = rewritten(saved(sheet), r't="(s|inlineStr)">.*?</c>', 't="s"><v>0</v></c>')
    content = rewritten(content, added={"xl/sharedStrings.xml": f"<sst><si>{runs}</si></sst>".encode()})
    assert read(folder, content)[0] == {1: ["**Fett** mager"]}


def test_an_ods_has_fonts_in_spans_and_in_inherited_styles(folder):
    document = OpenDocumentSpreadsheet()
    add_style(document, "hoch", "text", style.TextProperties(textposition="33% 58%"))
    add_style(document, "durch", "text", style.TextProperties(textlinethroughtype="single"))
    add_style(document, "alt", "table-cell", style.TextProperties(textlinethroughstyle="solid", fontweight="bold"))
    add_style(document, "erbe", "table-cell", parentstylename="alt")
    spans = ods_cell("m", text.Span(stylename="hoch", text="2"), text.S(), text.Span(stylename="durch", text="nie"))
    columns = table.TableColumn(), table.TableColumn(defaultcellstylename="erbe"), table.TableColumn()
    rows, _ = read(folder, ods_file(document, *columns, ods_row(spans, "weg", "da")), "cards.ods")
    assert rows == {1: ["m{^2} {~nie}", "{~weg}", "da"]}


def test_a_lodging_game_parses_its_cells_without_their_fonts(tmp_path):
    game = copy_of("haeuserspiel", tmp_path)
    price = rich(("1", {"strike": True}), ("3", {"b": True}), " Holz")
    sheet = sheet_of(["name", "colour", "price", "rent"], *([f"Haus {n}", "Rot", price, "1 Holz"] for n in range(4)))
    events = sheet_of(["text", "effect"], ["Regen", rich("Nimm ", ("2", {"b": True}), " Holz")])
    write(game, {"lodgings.xlsx": saved(sheet), "events.xlsx": saved(events)})
    for name in ("lodgings", "events"):
        edit(game / "game.toml", f'"{name}.csv"', f'"{name}.xlsx"')
    printed = all_text(build(game, "--only", "lodgings,events"))
    assert "Haus 3" in printed and "13" not in printed


def test_a_text_with_a_bold_word_is_translated(folder):
    sheet = sheet_of(["text"], [rich("Darf ", ("nicht", {"b": True}))], [rich("Darf ", ("doch", {"b": True}))])
    game = write(game_of(folder, saved(sheet)), {"translations/en/texts.csv": "original,translation\nDarf doch,May\n"})
    assert "Darf **nicht**" in messages(game, "--lang", "en", level="warning")
    run("translate", game, "--lang", "en")
    assert "Darf **nicht**" in (game / "translations/en/texts.csv").read_text("utf-8-sig")
    assert "May" in all_text(build(game, "--lang", "en", "--only", "cards"))


ANIMALS = (["Tiere"], ["Name", "Text"], ["Eule", "fliegt"], ["Fuchs", "läuft"])


def corner(row, points):
    return AnchorMarker(col=3, row=row - 1, rowOff=points * POINT)


@pytest.mark.parametrize(
    "anchor",
    [
        "B4",
        "E4",
        OneCellAnchor(corner(3, 55), XDRPositiveSize2D(40 * POINT, 40 * POINT)),
        TwoCellAnchor(_from=corner(3, 55), to=corner(4, 50)),
        TwoCellAnchor(_from=corner(4, 10), to=corner(5, 5)),
        AbsoluteAnchor(XDRPoint2D(200 * POINT, 95 * POINT), XDRPositiveSize2D(40 * POINT, 40 * POINT)),
    ],
)
def test_a_picture_over_text_or_beside_the_table_gets_a_column(folder, anchor):
    sheet = sheet_of(*ANIMALS, pictures=[("D1", "green"), (anchor, "red")])
    sheet.row_dimensions[3].height = sheet.row_dimensions[4].height = 60
    rows, (note,) = read(folder, saved(sheet))
    assert list(rows.values())[1:] == [["Name", "Text", "image"], ["Eule", "fliegt", ""], ["Fuchs", "läuft", "red"]]
    assert "D1 lies in no card's row" in note


def test_pictures_keep_their_own_columns_and_fill_the_empty_one(folder):
    pictures = [("B2", "red"), ("C2", "green"), ("F3", "blue"), ("B4", "green"), ("B5", "red"), ("F7", "red")]
    sheet = sheet_of(["Name", "Foto", "Wappen"], ["Eule"], ["Fuchs"], [], ["weg"], pictures=pictures)
    sheet.row_dimensions[5].hidden = True
    rows, notes = read(folder, saved(sheet))
    assert list(rows.values())[1:] == [["Eule", "red", "green"], ["Fuchs", "blue", ""], ["", "green", ""]]
    assert len(notes) == 2 and "row 5 is hidden" in notes[0] and "F7" in notes[1]


@pytest.mark.parametrize("words", [["Eule", "Fuchs"], []])
def test_a_list_without_headings_gets_none_for_its_pictures(folder, words):
    sheet = sheet_of(*([word] for word in words), pictures=[("C1", "red"), ("C2", "blue")])
    assert read(folder, saved(sheet)) == ({1: [*words[:1], "red"], 2: [*words[1:], "blue"]}, [])


def test_a_picture_over_a_merged_cell_is_on_all_its_cards(folder):
    sheet = sheet_of(["Name", "Bild"], ["a"], ["b"], ["c"], pictures=[("B3", "red")])
    sheet.merge_cells("B2:B3")
    assert list(read(folder, saved(sheet))[0].values())[1:] == [["a", "red"], ["b", "red"], ["c", ""]]


@pytest.mark.parametrize(
    ("second", "old", "new", "note"),
    [
        ("E3", "", "", "its row has another picture"),
        ("D4", "image1.png", "image1.emf", "D3 cannot be printed"),
        ("D4", "<a:stretch", '<a:srcRect l="30000"/><a:stretch', "D3, D4 are cropped"),
    ],
)
def test_no_picture_is_dropped_or_changed_in_silence(folder, second, old, new, note):
    content = saved(sheet_of(*ANIMALS, pictures=[("D3", "red"), (second, "blue")]))
    content = rewritten(content, old, new.replace("/>", ' xmlns:a="a"/>'))
    assert note in " ".join(read(folder, content)[1])


def test_a_picture_in_a_cell_is_found_through_the_rich_values(folder):
    blocks = "".join(f'<bk><extLst><ext><rvb i="{index}"/></ext></extLst></bk>' for index in (1, 0))
    links = "".join(f'<Relationship Id="{name}" Target="../media/{name}.png"/>' for name in ("red", "blue"))
    parts = {
        "metadata.xml": '<metadata><metadataTypes><metadataType name="XLDAPR"/><metadataType name="XLRICHVALUE"/>'
        f'</metadataTypes><futureMetadata name="XLRICHVALUE">{blocks}</futureMetadata>'
        '<valueMetadata><bk><rc t="2" v="0"/></bk><bk><rc t="2" v="1"/></bk></valueMetadata></metadata>',
        "richData/rdrichvalue.xml": '<a><rv s="0"><v>5</v><v>0</v></rv><rv s="0"><v>5</v><v>1</v></rv></a>',
        "richData/rdrichvaluestructure.xml": '<a><s><k n="CalcOrigin"/><k n="_rvRel:LocalImageIdentifier"/></s></a>',
        "richData/richValueRel.xml": '<a xmlns:r="r"><rel r:id="red"/><rel r:id="blue"/></a>',
        "richData/_rels/richValueRel.xml.rels": f"<Relationships>{links}</Relationships>",
    }
    added = {f"xl/{name}": part.encode() for name, part in parts.items()}
    added |= {f"xl/media/{name}.png": png(name) for name in ("red", "blue")}
    content = saved(sheet_of(["Bild"], ["#VALUE!"], ["#VALUE!"]))
    content = rewritten(rewritten(content, 'r="A2"', 'r="A2" vm="1"'), 'r="A3"', 'r="A3" vm="2"', added)
    assert read(folder, content) == ({1: ["Bild"], 2: ["blue"], 3: ["red"]}, [])


def ods_with_pictures():
    document = OpenDocumentSpreadsheet()
    add_style(document, "hoch", "table-row", style.TableRowProperties(rowheight="2cm"))
    rows = [["title"], [ods_cell("Eule", beside=[frame(document, "red")])], ["Fuchs"]]
    on_page = element(table.Shapes, frame(document, "blue", y="3.9cm"))
    return ods_file(document, on_page, table.TableColumn(), *(ods_row(*row, stylename="hoch") for row in rows))


def test_an_ods_anchors_pictures_to_cells_or_to_the_page(folder):
    rows = {1: ["title", "image"], 2: ["Eule", "red"], 3: ["Fuchs", "blue"]}
    assert read(folder, ods_with_pictures(), "cards.ods") == (rows, [])


def list_printed_colours(game):
    pixels = (
        picture.convert("RGB").getpixel((9, 9)) for picture in pictures_in(build(game, "--only", "cards").read_bytes())
    )
    return sorted(max(range(3), key=pixel.__getitem__) for pixel in pixels)


@pytest.mark.parametrize("name", ["cards.xlsx", "Listen/cards.ods"])
def test_the_published_copy_and_the_csv_copy_print_the_pictures(tmp_path, name):
    sheet = sheet_of(
        ["title"], ["Eule"], ["Fuchs"], ["Geheim"], pictures=[("C2", "red"), ("C3", "blue"), ("C4", "green")]
    )
    sheet.row_dimensions[4].hidden = True
    game = game_of(tmp_path / "game", saved(sheet) if "xlsx" in name else ods_with_pictures(), name)
    public = {name: file.content for name, file in make_public_copy(load_game(game)).items()}
    assert len(public) == 4 and list_printed_colours(write(tmp_path / "public", public)) == [0, 2]
    copy = EditableTable(GameFolder(game).read_table(name), Expected(["title"]))
    assert list_printed_colours(quiz(game, copy.encode(copy.rows))) == [0, 2]


def test_a_pictures_name_outlasts_a_new_numbering(folder):
    game = GameFolder(write(folder, {"a.xlsx": saved(sheet_of(*ANIMALS, pictures=[("D3", "red")]))}))
    name = dict(list_readings(game.read_table("a.xlsx"))[0].rows)[3][2]
    assert game.picture(name).read_bytes() == png("red")
    write(folder, {"a.xlsx": saved(sheet_of(*ANIMALS, pictures=[("D4", "blue"), ("D3", "red")]))})
    assert GameFolder(folder).picture(name).read_bytes() == png("red")


def test_stored_values_agree_with_another_reader(folder):
    values = ["a & <b>", " x\ny", "_x005F_", 1e-7, 2.5, -3, True, datetime.date(2027, 3, 14), datetime.time(9, 30)]
    content = saved(sheet_of([*values, datetime.datetime(2027, 3, 14, 9, 30)]))
    (others,) = CalamineWorkbook.from_filelike(io.BytesIO(content)).get_sheet_by_index(0).to_python()
    spell = {float: "{:.15g}".format, bool: lambda value: str(value).upper(), str: str}
    wanted = [spell[type(value)](value) if type(value) in spell else value.isoformat() for value in others]
    assert list(map(get_original, read(folder, content)[0][1])) == wanted


@pytest.mark.parametrize("name", ["cards.xlsx", "cards.ods"])
def test_a_damaged_part_gives_a_message(folder, name):
    sheet = sheet_of(*ANIMALS, [1.5, rich("a", ("b", {"b": True}))], pictures=[("D3", "red")])
    sheet.merge_cells("A3:A4")
    archive = zipfile.ZipFile(io.BytesIO(saved(sheet) if "xlsx" in name else ods_with_pictures()))
    parts = {part: archive.read(part) for part in archive.namelist() if part.endswith((".xml", ".rels"))}
    chance, refused = random.Random(1), 0
    for part in [part for part in parts if re.search("sheet|drawing|content|workbook", part)] * 40:
        spot = chance.choice(list(re.finditer(rb'(?<==")[^"]*|(?<=>)[^<]+', parts[part])))
        value = chance.choice([b"", b"-1", b"0", b"nan", b"1e999", b"99999999999", b"x", b"<"])
        damaged = parts | {part: parts[part][: spot.start()] + value + parts[part][spot.end() :]}
        try:
            list_readings(GameFolder(write(folder, {name: zip_files.pack(damaged.items())})).read_table(name))
        except GameError:
            refused += 1
    assert refused


def test_empty_rows_at_the_end_are_no_burden(folder):
    rows = "".join(f'<row r="{row}" ht="20"><c r="A{row}" s="0"/></row>' for row in range(4, 60_000))
    sheet = sheet_of(["title", "text"], ["a", "b"], [None, "c"])
    sheet.merge_cells("A2:A3")
    content = rewritten(saved(sheet), "</sheetData>", f"{rows}</sheetData>")
    assert read(folder, content)[0] == {1: ["title", "text"], 2: ["a", "b"], 3: ["a", "c"]}


@pytest.mark.parametrize("line", ["\n", ";;\n", "  \n", '"";""\n'])
def test_empty_lines_are_dropped_at_the_end_and_limited_elsewhere(folder, line):
    start = 'title;text\nEule;"a\n"\n' + line * 250_000
    assert not messages(quiz(folder, start))
    assert "more than 200,000 lines" in messages(quiz(folder, f"{start}Fuchs;b\n"))


def test_the_studio_shows_a_replaced_picture_and_takes_it_into_the_csv_copy(folder):
    def save(colour):
        return game_of(folder, saved(sheet_of(["title"], ["Eule"], pictures=[("C2", colour)])))

    client, address = create_app(save("red")).test_client(), "/api/games/game"
    before = client.get(f"{address}/faces/cards/0").data
    save("blue")
    assert client.get(f"{address}/faces/cards/0").data != before
    seen = client.get(f"{address}/records/cards/0").json["seen"]
    assert client.post(f"{address}/records/cards/0/convert", data=encode_edit(seen)).status_code == 200
    (folder / "cards.xlsx").unlink()
    assert list_printed_colours(folder) == [2]
