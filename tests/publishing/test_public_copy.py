"""A site publishes what the game prints, and nothing else of its folder."""

import datetime
import io
import shutil
from pathlib import Path

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.drawing.image import Image as WorkbookImage
from page_support import assert_same_pages
from photo_support import address, contents, holds_location, photo, shows_child, shows_photo
from PIL import Image
from studio_support import list_packed_files
from support import QUIZ, REPOSITORY, all_text, build, card_svg, copy_of, edit, quiz, run, write

from generator.game.loading import load_game
from generator.publishing.site.public_copy import make_public_copy

SETTINGS = f"""# SECRET: a comment
{QUIZ}
[look]
logo = "logo.svg"
cover = "cover.jpg"

[imprint]
publisher = "Amt # 1"
contact = "SECRET"

[[variant]]
id = "night"
title = "Nachts"
set.imprint.contact = "SECRET too"
"""
CARDS = """Teilnehmer SECRET
title;image;image_focus;image_zoom;Wer SECRET;count;variant
Knoten;foto.jfif;20 50;3;SECRET Lena;1;
SECRET Entwurf;SECRET.jpg;;;;0;
Eule;nacht.png;;;;1;night
"""
LOGO = f"""<svg xmlns="http://www.w3.org/2000/svg" xmlns:sodipodi="s" sodipodi:docname="SECRET.svg" viewBox="0 0 80 80">
<!-- SECRET --><metadata>SECRET</metadata><image href="{address(photo())}" width="120" height="80"/>
<image display="none" href="{address(photo(child=(0, 0, 1200, 800)))}" width="9" height="9"/></svg>"""
FILES = {
    "notizen.txt": "SECRET",
    "SECRET.jpg": photo(),
    "unbenutzt-SECRET.png": photo("PNG"),
    "foto.jfif": photo(),
    "nacht.png": photo("PNG", child=(0, 0, 1, 1)),
    "cover.jpg": photo(child=(0, 700, 1200, 800)),
    "logo.svg": LOGO,
    "fonts/SECRET.ttf": (REPOSITORY / "templates/fonts/DejaVuSans-Signs.ttf").read_bytes(),
    "translations/en/texts.csv": "original;translation;Notiz\nKnoten;Knot;SECRET\nEule;Owl;\nSECRET Entwurf;SECRET;\nSECRET alt;old;\n",
}


def copied(game, tmp_path):
    return write(
        tmp_path / "public" / game.name,
        {name: file.content for name, file in make_public_copy(load_game(game)).items()},
    )


def files_of(site):
    """All but the studio's own program."""
    for path in (path for path in site.rglob("*") if path.is_file() and "/page-" not in path.as_posix()):
        if path.suffix != ".bin":
            yield path.name, path.read_bytes()
    yield from list_packed_files(site)


@pytest.mark.slow
def test_a_site_holds_no_secret_and_lists_what_it_publishes(folder, tmp_path):
    result = run("site", quiz(folder, CARDS, settings=SETTINGS, files=FILES), "-o", out := tmp_path / "out")
    assert result.exit_code == 0, result.stderr
    files = list(files_of(out))
    starter = {
        name.removeprefix("/starters/game/"): content for name, content in files if name.startswith("/starters/")
    }
    assert starter.keys() == {"game.toml", "cards.csv", "foto.jfif", "nacht.png", "cover.jpg", "logo.svg", "translations/en/texts.csv"}  # fmt: skip
    # The studio's first pictures of the game show the photo too.
    assert any(shows_photo(content) for name, content in files if name.startswith("pictures/"))
    assert all(f"  {name}" in result.stderr for name in starter)
    assert "cards.csv: the columns title, image, image_focus, image_zoom, count, variant" in result.stderr
    assert all(map(shows_photo, (starter["foto.jfif"], starter["logo.svg"], starter["cover.jpg"])))
    for name, content in files:
        assert not holds_location(content), name
        assert not any(b"SECRET" in inner for inner in contents(content)), name
        # The built-in art has red of its own.
        assert not (shows_child(content) and not name.startswith("icon-")), name


@pytest.mark.parametrize("options", [[], ["--lang", "en", "--variant", "night", "--sides", "duplex"]])
def test_the_copy_prints_like_the_original(folder, tmp_path, options):
    game = quiz(folder, CARDS, settings=SETTINGS, files=FILES)
    assert_same_pages(build(game, *options), build(copied(game, tmp_path), *options))


def test_a_cover_photo_is_trimmed_so_that_a_box_shows_no_white(folder, tmp_path):
    cover = Image.open(copied(quiz(folder, CARDS, settings=SETTINGS, files=FILES), tmp_path) / "cover.jpg")
    assert cover.width == 1200 and cover.height < 500 and max(cover.getextrema()[0]) < 120


def test_a_workbook_keeps_only_its_printed_cells_with_their_values(folder, tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "SECRET"
    book.active.append(["SECRET Lena", "SECRET Tom"])
    sheet = book.create_sheet("Karten")
    sheet.append(["title", "share", "day", "hour", "flag", "Notiz"])
    sheet.append(["Knoten & <Seil>\nzwei", 0.125, datetime.date(2027, 5, 1), datetime.time(9, 30), True, "SECRET"])
    sheet["B2"].number_format = "0.0%"
    book.save(folder / "Liste.xlsx")
    template = card_svg(
        '<text data-box="4 4 55 80">{{ title }} {{ share }} {{ share | float * 8 }} {{ day }} {{ day == "2027-05-01" }} {{ hour }} {{ flag }}</text>'
    )
    game = quiz(folder, template=template, settings=QUIZ.replace("cards.csv", "./Liste.xlsx"))
    public = copied(game, tmp_path)
    assert sorted(path.name for path in public.iterdir()) == ["Liste.ods", "front.svg", "game.toml"]
    assert not any(b"SECRET" in inner for inner in contents((public / "Liste.ods").read_bytes()))
    pdf = build(public)
    assert "12,5% 1 " in all_text(pdf)
    assert_same_pages(build(game), pdf)


@pytest.mark.slow
def test_an_edition_of_a_lodging_game_loses_its_private_column_and_prints_the_same(tmp_path):
    game = write(copy_of("haeuserspiel", tmp_path), {"burg.jpg": photo()})
    edit(game / "lodgings.csv", "image;id", "image;id;Schlüssel bei;image_focus;image_zoom")
    edit(game / "lodgings.csv", "lodgings/pfadiburg;pfadiburg", "burg.jpg;pfadiburg;SECRET;links;2")
    public = copied(game, tmp_path)
    assert not any(b"SECRET" in path.read_bytes() for path in public.rglob("*.*"))
    assert not shows_child((public / "burg.jpg").read_bytes())
    for options in ([], ["--lang", "en", "--variant", "quick", "--variant", "younger", "--players", 14]):
        assert_same_pages(build(game, *options), build(public, *options))


@pytest.mark.parametrize(
    "case", [pytest.param("format-1/loeschteich", marks=pytest.mark.slow), "format-1/example", "format-1-boxed"]
)
def test_the_copy_of_a_stored_game_prints_the_same(tmp_path, case):
    game = Path(shutil.copytree(REPOSITORY / "tests/cases" / case, tmp_path / "game"))
    assert_same_pages(build(game, "--sides", "duplex"), build(copied(game, tmp_path), "--sides", "duplex"))


def test_logic_in_comments_includes_blank_cards_and_rows_of_two_variants_survive(folder, tmp_path):
    template = (
        '<!-- SECRET {% if rare %} --><text x="9" y="20">SELTEN</text><!-- {% endif %} -->{% include "kopf.inc" %}'
    )
    settings = QUIZ + 'variant = "a"\n' + "".join(f'[[variant]]\nid = "{name}"\ntitle = "{name}"\n' for name in "ab")
    cards = "rare;variant;Notiz\nja;;\n;;SECRET\n;b;\n"
    game = quiz(folder, cards, template, settings, {"kopf.inc": '<text x="9" y="40">Nr #1</text>'})
    public, options = copied(game, tmp_path), ["--variant", "a", "--variant", "b"]
    assert not any(b"SECRET" in path.read_bytes() for path in public.iterdir())
    text = all_text(build(public, *options))
    assert (text.count("SELTEN"), text.count("Nr #1")) == (1, 3)


def auto_deck(source, more=""):
    return f'format = 1\ntitle = "Liste"\n[[deck]]\nid = "cards"\nsource = "{source}"\ntemplate = "auto"\n{more}\n'


def make_workbook_with_pictures():
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.append(["Tier", "Merkmal", "Gewicht", "Intern"])
    sheet.append(["Fuchs", CellRichText("sehr ", TextBlock(InlineFont(b=True), "schlau")), 7.5, "SECRET"])
    sheet.append(["Eule", "2*3*4 _a_", 0.25, "SECRET"])
    sheet.append(["SECRET", "versteckt", 1, ""])
    sheet.row_dimensions[4].hidden = True
    sheet.column_dimensions["E"].width = 30
    for line in (2, 3):
        sheet.cell(line, 3).number_format, sheet.row_dimensions[line].height = '0.00 "kg"', 80
        picture = WorkbookImage(io.BytesIO(photo(child=(0, 0, line, line))))
        picture.width, picture.height = 90, 60
        sheet.add_image(picture, f"E{line}")
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


DRAFT = card_svg("<text>SECRET</text>")
LISTS = {
    "notes, and roles by setting": {
        "game.toml": auto_deck("l.csv", 'columns = { title = "Card Name", image = "Art" }\nnotes = ["id", "Wer"]'),
        "l.csv": "id;Card Name;Art;Art_focus;Cost;Wer\nSECRET;Fox;a.jpg;links;1;SECRET\nSECRET2;Owl;a.jpg;links;3;\n",
        "a.jpg": photo(),
        "SECRET.jpg": photo(),
    },
    "no headings": {"game.toml": auto_deck("l.csv"), "l.csv": "Wo ist Norden?;Oben\nWer ruft nachts?;Die Eule\n"},
    "unprinted rows that would make a column a category": {
        "game.toml": auto_deck("l.csv"),
        "l.csv": "Wesen;Lager;Anzahl\nSeherin;Dorf;1\nWerwolf;Rudel;2\nSECRET;Dorf;0\nSECRET 2;Rudel;0\n",
    },
    "an unprinted row with a back of its own": {
        "game.toml": auto_deck("l.csv"),
        "l.csv": "Titel;Rückseite;Anzahl\nZelt;hinten.svg;1\nAxt;SECRET.svg;0\n",
        "hinten.svg": card_svg('<circle cx="30" cy="40" r="20"/>'),
        "SECRET.svg": DRAFT,
    },
    "a variant whose table has an error": {
        "game.toml": auto_deck("l.csv")
        + '[[deck]]\nid = "more"\nsource = "m.csv"\nvariant = "x"\n[[variant]]\nid = "x"\ntitle = "X"\n',
        "l.csv": "Titel\nZelt\n",
        "m.csv": "title;Wer;Wer\nAxt;SECRET;SECRET\n",
    },
    "a workbook with pictures": {
        "game.toml": auto_deck("l.xlsx", 'notes = ["Intern"]'),
        "l.xlsx": make_workbook_with_pictures(),
    },
    "a folder of pictures, of which one is the cover": {
        "game.toml": auto_deck("Bilder", 'size = [80, 60]\n[look]\ncover = "Bilder/Tal.png"'),
        "Bilder/Tal.png": photo("PNG", child=(550, 100, 650, 700)),
        "Bilder/Berge/Gipfel.jpg": photo(child=(0, 0, 1, 1)),
        "Bilder/Berge/alt/SECRET.jpg": photo(),
        "Bilder/SECRET.txt": "SECRET",
    },
}


@pytest.mark.parametrize("case", LISTS)
def test_the_copy_of_a_list_holds_no_secret_and_prints_the_same(folder, tmp_path, case):
    public = copied(game := write(folder, LISTS[case]), tmp_path)
    for path in filter(Path.is_file, public.rglob("*")):
        content = path.read_bytes()
        assert "SECRET" not in path.name and not holds_location(content)
        assert not any(b"SECRET" in inner for inner in contents(content)), path.name
    assert_same_pages(build(game), build(public))


def test_a_cover_that_is_a_card_of_a_picture_folder_keeps_its_size(folder, tmp_path):
    files = {"game.toml": auto_deck("b", 'size = [90, 40]\n[look]\ncover = "b/Tal.jpg"'), "b/Tal.jpg": photo()}
    assert Image.open(copied(write(folder, files), tmp_path) / "b/Tal.jpg").size == (1200, 800)
