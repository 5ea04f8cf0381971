"""Bingo sheets share no winning line, the odds are those of real play, and the PDF shows the checked sheets."""

import itertools
import random
import statistics

import pikepdf
import pytest
from support import MM, all_text, build, copy_of, letters, messages, placed_faces, problems, run, run_json, write

from generator.kinds.bingo.odds import estimate_odds
from generator.kinds.bingo.sheets import choose_grid, deal_sheets


def bingo_game(folder, rows, settings="", heading="Begriff"):
    rows = [f"Wort{number}" for number in range(rows)] if isinstance(rows, int) else rows
    toml = f'format = 1\ntitle = "Bingo"\nlanguage = "de"\n[bingo]\nsource = "liste.csv"\n{settings}'
    return write(folder, {"game.toml": toml, "liste.csv": "\n".join([heading, *rows])})


def list_winning_lines(sheet, grid):
    rows = [sheet[at : at + grid] for at in range(0, grid * grid, grid)]
    diagonals = [[row[at] for at, row in enumerate(own)] for own in (rows, rows[::-1])]
    return {frozenset(line) for line in (*rows, *zip(*rows, strict=True), *diagonals)}


@pytest.mark.parametrize(
    ("entries", "grid", "count"), [(9, 3, 8), (12, 3, 20), (16, 4, 100), (30, 4, 500), (25, 5, 60)]
)
def test_no_two_sheets_share_a_line(entries, grid, count):
    sheets, distinct = deal_sheets(entries, grid, count)
    assert len(sheets) == distinct == count
    assert all(len(set(sheet) & set(range(entries))) == grid * grid for sheet in sheets)
    assert len(set().union(*(list_winning_lines(sheet, grid) for sheet in sheets))) == count * (2 * grid + 2)


def test_where_lines_must_repeat_the_sheets_still_differ_and_the_first_repeat_is_named():
    sheets, distinct = deal_sheets(9, 3, 200)
    lines = [list_winning_lines(sheet, 3) for sheet in sheets]
    assert len(set(map(frozenset, lines))) == 200
    assert distinct == next(at for at, own in enumerate(lines) if own & set().union(*lines[:at]))


@pytest.mark.parametrize(("entries", "grid"), [(9, 3), (30, 4)])
def test_more_players_leave_the_earlier_sheets_as_they_were(entries, grid):
    assert all(
        deal_sheets(entries, grid, count).sheets == deal_sheets(entries, grid, 30).sheets[:count] for count in (1, 12)
    )


def play(sheets, order):
    """Returns the number of calls until the first bingo, and whether several sheets have it."""
    turn = {entry: number for number, entry in enumerate(order, 1)}
    done = [min(max(turn[entry] for entry in line) for line in lines) for lines in sheets]
    return min(done), done.count(min(done)) > 1


@pytest.mark.parametrize(("entries", "grid", "count"), [(30, 4, 12), (10, 3, 5), (60, 5, 8), (20, 4, 1)])
def test_the_odds_are_those_of_games_played_one_by_one(entries, grid, count):
    sheets, chance = deal_sheets(entries, grid, count).sheets, random.Random(7)
    lines = [list_winning_lines(sheet, grid) for sheet in sheets]
    calls, ties = zip(*(play(lines, chance.sample(range(entries), entries)) for _ in range(4000)), strict=True)
    odds, tenths = estimate_odds(sheets, entries, grid), statistics.quantiles(calls, n=10)
    assert odds.mean == pytest.approx(statistics.mean(calls), rel=0.02)
    assert odds.ties == pytest.approx(statistics.mean(ties), abs=0.03)
    assert (odds.early, odds.median, odds.late) == pytest.approx(tenths[::4], abs=1)


def test_the_grid_suits_the_list():
    assert [choose_grid(entries) for entries in (9, 19, 20, 31, 32, 500)] == [3, 3, 4, 4, 5, 5]


@pytest.mark.parametrize(("grid", "width", "pages"), [(3, 92, 2), (4, 92, 2), (5, 128, 3)])
def test_the_pdf_shows_the_checked_sheets_cell_by_cell(folder, grid, width, pages):
    game = bingo_game(folder, [f"Q{number}Z" for number in range(100, 130)], f"grid = {grid}")
    pdf, printed = build(game, "--players", 6), []
    with pikepdf.open(pdf) as document:
        faces = [(at, face) for at, page in enumerate(document.pages) for face in placed_faces(page)]
    faces = [(page, face) for page, face in faces if round(min(face.width, face.height)) == width]
    for page, face in faces:
        own = [
            letter
            for letter in letters(pdf, page)
            if 0 < letter["x0"] / MM - face.x < face.width and 0 < letter["top"] / MM - face.y < face.height
        ]
        words = []
        for at in (at for at, letter in enumerate(own) if letter["text"] == "Q"):
            x, y, (up_x, up_y) = own[at + 2]["x0"] / MM, own[at + 2]["top"] / MM, face.up
            words.append((-x * up_x - y * up_y, y * up_x - x * up_y, "".join(one["text"] for one in own[at : at + 5])))
        words.sort()
        rows = (sorted(words[at : at + grid], key=lambda word: word[1]) for at in range(0, len(words), grid))
        printed.append([[word[2] for word in row] for row in rows])
    assert printed == run_json("check", game, "--players", 6)["bingo"]["sheets"]
    assert len(printed) == 6 and len({page for page, _ in faces}) == pages


def test_the_check_says_where_lines_repeat_and_claims_no_more_than_it_knows(folder):
    game = bingo_game(folder, 9)
    assert "No two of the 8 sheets" in run("check", game, "--players", 8).output
    assert "8 of the 9 sheets were found" in messages(game, "--players", 9, level="warning")
    output = " ".join(run("check", game, "--players", 11).output.split())
    assert "too short for 11 sheets" in output and "No two" not in output


@pytest.mark.parametrize(
    ("rows", "settings", "says"),
    [
        (7, "", "Add 2 more."),
        (20, "grid = 5", "Add 5 more, or choose a smaller grid"),
        (20, "grid = 6", "3, 4 or 5"),
        (501, "", "at most 500 entries"),
        ([*"ABCDEFGHI", "a"], "", "more than once"),
    ],
)
def test_a_list_that_does_not_fit_is_told_the_remedy(folder, rows, settings, says):
    assert says in messages(bingo_game(folder, rows, settings))


def test_too_many_players_are_refused(folder):
    result = run("check", bingo_game(folder, 30), "--players", 501)
    assert result.exit_code and "at most 500" in result.stderr


@pytest.mark.parametrize("grid", [3, 4, 5])
def test_long_words_fit_alone_and_under_pictures(folder, grid):
    pictures = itertools.chain(["gear/tent", "gear/axe"], itertools.repeat(""))
    words = ["Donaudampfschifffahrtskapitän", "Jemand vergisst seine Zahnbürste", "Trinkwasseraufbereitungsanlage"]
    rows = [f"{word},{picture}" for word, picture in zip([*words, *"ABCDEFGHIJKLMNOPQRSTUV"], pictures, strict=False)]
    assert problems(bingo_game(folder, rows, f"grid = {grid}\nplayers = 4", "Name,Bild"), "--profile", "shop") == []


def test_the_starter_is_ready_for_a_shop_and_its_rules_have_its_figures(tmp_path):
    game = copy_of("bingo", tmp_path)
    assert run_json("check", game, "--profile", "shop", "--lang", "en")["problems"] == []
    median = run_json("check", game, "--players", 3)["bingo"]["first_bingo"]["median"]
    text = all_text(build(game, "--players", 3))
    assert f"Mit allen 3 Scheinen kommt das erste Bingo nach etwa {median} Karten" in text
    assert "Ich jage nachts" in text
