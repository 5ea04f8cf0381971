"""The studio's zip file holds the whole game, and no picture's location."""

import gzip
import io
import zipfile

import pytest
from photo_support import LOCATION, address, holds_location, photo, shows_photo
from PIL import Image
from reportlab.pdfgen.canvas import Canvas
from support import QUIZ, build, card_svg, quiz, run_json, write

from generator.editing import archives
from generator.folder import zip_files


def pack(game):
    content, left_out = archives.pack_game(game)
    archive = zipfile.ZipFile(io.BytesIO(content))
    return {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}, left_out


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jpg", photo()),
        ("IMG.jfif", photo()),
        ("ohne-endung", photo()),
        ("a.png", photo("PNG")),
        ("a.webp", photo("WEBP")),
        ("a.tif", photo("TIFF")),
        ("a.svg", card_svg(f'<image href="{address(photo())}"/>').encode()),
        ("a.xlsx", zip_files.pack([("xl/media/image1.jpeg", photo())])),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_no_picture_leaves_with_its_location(folder, name, content):
    assert holds_location(content)
    files, left_out = pack(quiz(folder, files={name: content}))
    assert shows_photo(files[name]) and not holds_location(files[name]) and not left_out
    assert (folder / name).read_bytes() == content


def test_an_svg_with_inkscapes_line_ends_loses_it_too(folder):
    link = address(photo())
    broken = "&#10;".join([link[:100], link[100:177], link[177:]])
    files, _ = pack(quiz(folder, files={"a.svg": card_svg(f'<image href="{broken}"/>')}))
    assert b"&#10;" not in files["a.svg"] and shows_photo(files["a.svg"]) and not holds_location(files["a.svg"])


def test_a_photo_stays_upright_and_one_without_notes_stays_as_it_is(folder):
    (exif := Image.Exif())[0x0112] = 6
    Image.new("RGB", (60, 20)).save(folder / "turned.jpg", exif=exif)
    Image.new("RGB", (60, 20)).save(folder / "plain.jpg")
    files, _ = pack(quiz(folder))
    assert Image.open(io.BytesIO(files["turned.jpg"])).size == (20, 60)
    assert files["plain.jpg"] == (folder / "plain.jpg").read_bytes()


def test_a_file_whose_location_cannot_be_removed_is_left_out_and_named(folder):
    files, left_out = pack(quiz(folder, files={"film.mov": b"\0\0\0\x14ftypqt  \xa9xyz" + LOCATION}))
    assert left_out == ["film.mov"] and files.keys() == {"game.toml", "cards.csv"}


@pytest.mark.parametrize("table", ["cards.tsv", "cards.txt", "Liste"])
def test_a_table_of_any_suffix_keeps_its_photos(folder, table):
    used, unused = "pictures/a-0123abcd.jpg", "pictures/b-4567abcd.jpg"
    given = {table: f"title\timage\nA\t{used}\n", used: photo(), unused: photo()}
    files, _ = pack(quiz(folder, settings=QUIZ.replace("cards.csv", table), files=given))
    assert used in files and unused not in files


def test_a_location_is_found_inside_packed_files(folder):
    svg = card_svg(f'<image href="{address(photo()).replace(";", "; ")}"/>').encode()
    files, _ = pack(quiz(folder, files={"a.svgz": gzip.compress(svg), "alt.zip": zip_files.pack([("a.svg", svg)])}))
    for content in (gzip.decompress(files["a.svgz"]), files["alt.zip"]):
        assert shows_photo(content) and not holds_location(content)


def test_a_document_with_a_location_is_left_out_and_never_turned_into_pixels(folder):
    canvas = Canvas(str(folder / "einladung.pdf"))
    canvas.drawString(9, 9, "Einladung")
    canvas.save()
    with (folder / "einladung.pdf").open("ab") as document:
        document.write(b"% exif:GPSLatitude")
    assert pack(quiz(folder))[1] == ["einladung.pdf"]


def test_a_photo_that_lost_its_notes_is_the_same_for_a_reprint(folder, tmp_path):
    earlier = build(quiz(folder, "title,image\nA,a.jpg\nB,b.png\n", files={"a.jpg": photo(), "b.png": photo("PNG")}))
    unpacked = write(tmp_path / "elsewhere/game", pack(folder)[0])
    assert (unpacked / "a.jpg").read_bytes() != photo()
    assert run_json("build", unpacked, "--changed-since", earlier, "-o", tmp_path)["files"] == []
