"""`--paper` in any size, and `--sets`."""

import io
import re
from dataclasses import replace

import pdfplumber
import pikepdf
import pytest
from support import MM, QUIZ, build, card_svg, edit, messages, page_texts, placed_faces, quiz, run, run_json, write

import generator
from generator.core import builtin
from generator.printing import building
from generator.printing.options import resolve_profile

RULES = '[[section]]\ntitle = "Ablauf"\ntext = "Zieht reihum eine Karte."\n'
WITH_RULES = QUIZ.replace("[[deck]]", 'rules = "rules.toml"\n[[deck]]')
BOARD = '[[board]]\ntemplate = "board.svg"\nsize = [252, 352]\n'


def make_game(folder, count, more=""):
    cards = "title,text\n" + "".join(f"Karte {number},Text\n" for number in range(count))
    files = {"rules.toml": RULES, "board.svg": card_svg('<rect width="63" height="88" fill="#00f"/>')}
    return quiz(folder, cards, settings=WITH_RULES + more, files=files)


def measure_pages(pdf):
    """Gives the pages' sizes, the smallest text in points, and the least distance of a letter from an edge in mm."""
    with pdfplumber.open(pdf) as document:
        sizes = {(round(page.width / MM, 1), round(page.height / MM, 1)) for page in document.pages}
        letters = [(page, letter) for page in document.pages for letter in page.chars if letter["text"].strip()]
        points = min(one["height"] if abs(one["matrix"][0]) > 1e-6 else one["width"] for _, one in letters)
        edge = min(
            min(one["x0"], one["top"], page.width - one["x1"], page.height - one["bottom"]) for page, one in letters
        )
    return sizes, round(points, 2), edge / MM


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("A5", "a5"),
        ("DIN A4", "a4"),
        ("280x200", "200x280"),
        ("20 × 28 cm", "200x280"),
        ("14x8.5in", "legal"),
        ("20,5x28CM", "205x280"),
    ],
)
def test_a_paper_has_one_name_however_it_is_written(written, name):
    assert resolve_profile(generator.Options(paper=written)).paper == name


@pytest.mark.parametrize("paper", ["a9", "poker", "200", "20x28", "200x9999", "1x2x3", "nanxinf", ""])
def test_a_paper_that_is_not_understood_is_refused_with_the_choices(folder, paper):
    result = run("check", quiz(folder), "--paper", paper)
    assert result.exit_code == 2
    assert "legal" in result.stderr


def test_a_profile_takes_a_size_and_its_margin_must_leave_room(folder):
    profile = write(folder, {"ours.toml": "paper = [150, 100]\n"}) / "ours.toml"
    assert resolve_profile(generator.Options(profile=str(profile))).paper_size == (100, 150)
    assert "at most 20" in run("check", quiz(folder), "--profile", profile, "--margin", 50).stderr


@pytest.mark.parametrize(
    ("paper", "size", "options"),
    [
        ("a5", (148, 210), ("--booklet", "--sides", "duplex")),
        ("legal", (215.9, 355.6), ("--booklet", "--box")),
        ("200x280", (200, 280), ()),
        ("4x6in", (101.6, 152.4), ("--sets", 2, "--lang", "en")),
    ],
)
def test_every_page_has_the_papers_size_and_can_be_read(folder, paper, size, options):
    pdf = build(make_game(folder, 2, BOARD), "--paper", paper, *options)
    sizes, points, edge = measure_pages(pdf)
    assert sizes == {size}
    assert points >= 6
    assert edge > 4
    assert "Zieht reihum eine Karte." in " ".join(page_texts(pdf))


@pytest.mark.parametrize(("game", "variants"), [("loeschteich", ()), ("haeuserspiel", ("quick",))])
def test_the_built_in_games_print_on_a5_with_no_problem(game, variants):
    assert not generator.check(builtin.DATA / game, generator.Options(paper="a5", variants=variants)).problems


def test_a_page_that_shrinks_too_far_is_reported(folder):
    figure = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20"><text x="5" y="9" font-size="2.3">Nord</text></svg>'
    game = write(
        make_game(folder, 1), {"rules.toml": RULES + 'picture = "map.svg"\npicture_height = 20\n', "map.svg": figure}
    )
    assert not messages(game, "--paper", "a5", level="warning")
    assert "shrinks to fit 105 × 148 mm" in messages(game, "--paper", "105x148", level="warning")


def test_a_card_that_does_not_fit_is_refused_with_the_papers_size(folder):
    game = quiz(folder, settings=QUIZ.replace('"poker"', "[100, 150]"))
    assert "does not fit 110 × 160 mm" in messages(game, "--paper", "160x110")


def test_the_test_sheet_fits_a5(tmp_path):
    run("calibrate", "--paper", "a5", "-o", tmp_path)
    sizes, points, edge = measure_pages(tmp_path / "calibration.pdf")
    assert (sizes, points >= 6, edge > 6) == ({(148, 210)}, True, True)
    assert "A5 or larger" in run("calibrate", "--paper", "100x150", "-o", tmp_path).stderr


def test_each_set_has_its_own_sheets_and_the_guide_and_rules_come_once(folder):
    pdf = build(make_game(folder, 10, BOARD), "--sets", 3)
    guide, *pages = page_texts(pdf)
    assert pdf.name == "game-3-sets.pdf"
    assert all(words in guide for words in ("3 × 10", "30 Teile", f"{len(pages) + 1} Bögen"))
    assert sum("Zieht reihum" in page for page in pages) == 1
    for number in (1, 2, 3):
        own = " ".join(page for page in pages if f"Satz {number}" in page)
        assert re.findall(r"Karte (\d)", own) == list("0123456789")
        assert "Teil 2" in own


def test_small_sets_share_a_sheet_but_none_is_split(folder):
    pages = page_texts(build(make_game(folder, 4), "--sets", 5, "--only", "cards"))
    assert [(re.search(r"S[aä]tze? \S+", page)[0], "".join(re.findall(r"Karte (\d)", page))) for page in pages] == [
        ("Sätze 1–2", "01230123"),
        ("Sätze 3–4", "01230123"),
        ("Satz 5", "0123"),
    ]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--sets", 3, "--profile", "shop"), "--copies 3"),
        (("--sets", 3, "--proof"), "each piece once"),
        (("--sets", 10**9), "from 1 to 200"),
        (("--sets", 101), "at most 100"),
    ],
)
def test_sets_that_cannot_be_printed_are_refused(folder, options, words):
    result = run("check", quiz(folder, "title,count\nKnoten,200\n"), *options)
    assert (result.exit_code, words in result.stderr) == (2, True)


def test_a_reprint_follows_the_paper_and_the_sets(folder):
    earlier = build(game := make_game(folder, 3), "--paper", "15x20cm", "--sets", 3)
    edit(game / "cards.csv", "Karte 1", "Neu")
    pdf = build(game, "--changed-since", earlier)
    cards, discards = page_texts(pdf)
    assert (pdf.name, measure_pages(pdf)[0]) == ("game-3-sets-changes.pdf", {(150, 200)})
    assert (cards.count("Neu"), "Karte 1" in cards) == (3, False)
    assert re.search("3 ×.*Karte 1", discards)
    for_shop = run_json("build", game, "-o", folder.parent / "shop", "--changed-since", earlier, "--profile", "shop")
    assert [entry["count"] for entry in for_shop["discard"] if entry["component"] == "cards"] == [1]


@pytest.mark.parametrize(("sides", "tiles"), [("single", 2), ("duplex", 4), ("fold", 4)])
def test_each_copy_of_a_board_is_printed_with_its_back(folder, sides, tiles):
    options = generator.Options(sides=sides, only=("board",))
    game = building.load_for(make_game(folder, 1, BOARD), options)
    board = next(part for part in game.components if part.layout == "board")
    board = replace(board, pieces=(replace(board.pieces[0], count=2, back=board.pieces[0].front),))
    (job,) = building.prepare([replace(game, components=(board,))], options)
    with pikepdf.open(io.BytesIO(next(job.files())[1])) as pdf:
        assert sum(face.width > 250 for page in pdf.pages for face in placed_faces(page)) == 2 * tiles
