"""The two PDFs of a plain `spielpresse build`, read back."""

import csv
import re
import subprocess
import sys
from collections import Counter

import pikepdf
import pytest
from PIL import ImageChops
from support import (
    MM,
    REPOSITORY,
    all_text,
    build,
    complaints,
    copy_of,
    edit,
    letters,
    needs_checkers,
    page_texts,
    placed_faces,
    render,
    run,
)

import generator

GAMES = ("loeschteich", "haeuserspiel")


@pytest.fixture(scope="module")
def output(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    result = run("build", "-o", folder)
    assert result.exit_code == 0
    assert "warning" not in result.stderr
    return folder


@pytest.mark.parametrize("game", GAMES)
def test_the_ready_pdfs_are_what_a_build_gives(output, game):
    """After an intended change: spielpresse build -o docs/games"""
    fresh, ready = output / f"{game}.pdf", REPOSITORY / "docs/games" / f"{game}.pdf"
    assert page_texts(fresh) == page_texts(ready)
    for page in range(len(page_texts(ready))):
        difference = ImageChops.difference(render(fresh, page), render(ready, page))
        # Rounding a coordinate may shift an edge's antialiasing by a few levels.
        assert max(high for _, high in difference.getextrema()) <= 24, f"page {page + 1}"


def table(name):
    with (REPOSITORY / "data/haeuserspiel" / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=";"))


def faces_by_size(pdf):
    with pikepdf.open(pdf) as document:
        faces = [face for page in document.pages for face in placed_faces(page)]
    return faces, Counter((round(face.width, 1), round(face.height, 1)) for face in faces)


def test_loeschteich_has_24_different_tiles_and_3_help_cards_on_three_sheets(output):
    faces, sizes = faces_by_size(output / "loeschteich.pdf")
    assert sizes[58, 87] == 27
    assert sorted(Counter(face.form for face in faces if round(face.width) == 58).values()) == [1] * 24 + [3]
    pages = page_texts(output / "loeschteich.pdf")
    assert sum("Rohrplättchen" in page for page in pages[1:]) == 3
    for rank in (
        "Verbrannt",
        "1–10 Durststrecke",
        "11–15 Es sprudelt",
        "16–20 Verlegemeister*in",
        "21+ Spitzenleistung",
    ):
        assert pages[5].count(rank) == 3
    assert "Rohre abschneiden" in pages[1]
    assert "Musterlösung" in pages[2]


def test_haeuserspiel_has_every_piece_at_its_size_on_at_most_22_sheets(output):
    _, sizes = faces_by_size(output / "haeuserspiel.pdf")
    counts = {part.id: part.count for part in generator.load("haeuserspiel").parts}
    assert sizes[370, 370] == 4
    assert sizes[59, 91] == 24 + 3 + 36
    assert sizes[46, 30] == counts["notes"] > 100
    assert sizes[17, 17] == counts["markers"]
    assert sizes[26, 104] == 6
    assert len(page_texts(output / "haeuserspiel.pdf")) <= 22


def test_every_lodging_and_event_is_printed_whole(output):
    text = all_text(output / "haeuserspiel.pdf")
    for row in table("lodgings.csv"):
        assert f"{row['name']} Preis" in text
    for row in table("events.csv"):
        assert f"{row['title']} {row['text']}" in text
    for word in (
        "Energieprämie",
        "Lagerfeuer",
        "Mieterhöhung",
        "Jüngere spielen ohne Zelte",
        "Ältere bauen erst",
        "Kleberand",
    ):
        assert word in text


def test_a_card_shows_figures_computed_from_price_and_rent(tmp_path):
    game = copy_of("haeuserspiel", tmp_path)
    quarry = next(row for row in table("lodgings.csv") if row["name"] == "Steinbruch")
    edit(game / "lodgings.csv", ";".join(list(quarry.values())[:4]), "Steinbruch;Orange;9 Holz;5 Stein")
    settings = (game / "game.toml").read_text("utf-8")
    edit(game / "game.toml", re.search(r"colour_bonus = \S+", settings)[0], "colour_bonus = 0.5")
    text = all_text(build(game, "--only", "steinbruch"))
    assert "Preis 9" in text
    assert "1× 5 10 15 2× 8 16 24 3× 11 22 33" in text
    assert "Kothe bauen 18 Jurte bauen 27 Rückgabe 5" in text


@pytest.mark.parametrize("game", GAMES)
def test_the_file_is_small_and_has_title_language_bookmarks_and_embedded_fonts(output, game):
    pdf = output / f"{game}.pdf"
    assert pdf.stat().st_size < 2_000_000
    with pikepdf.open(pdf) as document, document.open_outline() as outline:
        assert str(document.docinfo.Title) in ("Löschteich", "Häuserspiel")
        assert document.Root.Lang == "de"
        assert [item.title for item in outline.root][:2] == ["Bastelanleitung", "Spielregeln"]
        assert dict(document.Root.ViewerPreferences) == {"/PrintScaling": "/None", "/DisplayDocTitle": True}
        fonts = [
            item for item in document.objects if isinstance(item, pikepdf.Dictionary) and item.get("/Type") == "/Font"
        ]
        assert fonts
        assert all("/FontFile2" in font.FontDescriptor for font in fonts)
        assert not any(
            isinstance(item, pikepdf.Stream) and item.get("/Subtype") == "/Image" for item in document.objects
        )
        for page in document.pages:
            assert [float(side) / MM for side in page.MediaBox] == pytest.approx([0, 0, 210, 297], abs=0.01)


@pytest.mark.parametrize("game", GAMES)
def test_every_sheet_is_labelled_and_the_first_is_the_guide(output, game):
    pages = page_texts(output / f"{game}.pdf")
    assert all(word in pages[0] for word in ("Das steckt drin", "Karton", "Drucken", "Schneiden"))
    for number, page in enumerate(pages, 1):
        assert f"Bogen {number} von {len(pages)}" in page
        assert "Messlinie: 50 mm" in page


def test_the_measuring_line_is_50_mm_long(output):
    image = render(output / "loeschteich.pdf", 0, 20).convert("L")
    left, _, right, _ = image.crop((147 * 20, 289 * 20, 210 * 20, 295 * 20)).point(lambda value: value < 128).getbbox()
    assert (right - left) / 20 - 0.2 == pytest.approx(50, abs=0.1)


def test_no_letter_on_the_rules_is_under_6_pt(output):
    sizes = [letter["size"] for letter in letters(output / "loeschteich.pdf", 2)]
    assert min(sizes) >= 5.99


def test_another_process_builds_the_same_bytes(output, tmp_path):
    subprocess.run([sys.executable, "-m", "generator", "build"], cwd=tmp_path, check=True, capture_output=True)
    for game in GAMES:
        assert (tmp_path / "output" / f"{game}.pdf").read_bytes() == (output / f"{game}.pdf").read_bytes()


@pytest.mark.parametrize("game", GAMES)
def test_english_is_complete(game):
    assert generator.check(game, generator.Options(language="en")).problems == ()


def test_the_small_tent_is_named_in_one_place(tmp_path):
    game = copy_of("haeuserspiel", tmp_path)
    edit(game / "game.toml", 'name = "Kothe"', 'name = "Kohte"')
    text = all_text(build(game))
    assert "Kohte" in text
    assert "Kothe" not in text


@needs_checkers
@pytest.mark.parametrize("game", GAMES)
def test_outside_checkers_have_no_complaint(output, game):
    assert complaints(output / f"{game}.pdf") == ""
