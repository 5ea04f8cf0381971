import json
import random

import plain_referee as plain
import pytest
from support import REPOSITORY, pipe_game, run, write

from generator.kinds.pipes.play_tests.playing import read_playable_tiles
from generator.kinds.pipes.rules.appraisal import Weights, appraise
from generator.kinds.pipes.rules.referee import replay
from generator.kinds.pipes.rules.table import Table
from generator.kinds.pipes.rules.tiles import Move, Tile, TileCell

CASES = json.loads((REPOSITORY / "tests/cases/pipes.json").read_text("utf-8"))
WORDS = [
    ".",
    "house",
    "tree",
    "house",
    "NS",
    "EW",
    "NE",
    "SW",
    "NES",
    "NESW",
    "NS+EW",
    "NS+EW",
    "crew:S",
    "crew:EW",
    "crew:NESW",
]


def score(folder, moves, *options):
    pipe_game(folder, {name: " / ".join(map(" ".join, rows)) for name, rows in CASES["tiles"].items()})
    write(folder, {"moves.json": moves if isinstance(moves, str) else json.dumps(moves)})
    return run("score", folder, folder / "moves.json", "--json", *options)


def tile_of(name, rows):
    return Tile(name, tuple(tuple(map(TileCell.parse, row)) for row in rows))


@pytest.mark.parametrize("case", CASES["cases"], ids=lambda case: case["name"])
def test_worked_positions(folder, case):
    result = score(folder, case["moves"], "--variant", case["variant"])
    assert json.loads(result.stdout).items() >= case["expect"].items()
    assert result.exit_code == (0 if case["expect"]["legal"] else 1)


@pytest.mark.parametrize(
    ("tile", "x", "y", "reason"),
    [
        ("meadow", 2, 0, "cuts a pipe: an open side meets a closed one at the cell (1, 1)"),
        ("through", 1, 0, "covers the start tile"),
        ("meadow", 10**12, -(10**12), "neither overlaps"),
        ("meadow", 30, -1, "neither overlaps"),
        ("start", 2, 0, "has been laid before"),
        ("medow", 2, 0, 'Did you mean "meadow"?'),
    ],
)
def test_the_reason_is_named(folder, tile, x, y, reason):
    assert reason in json.loads(score(folder, [{"tile": tile, "x": x, "y": y, "turn": 0}]).stdout)["reason"]


@pytest.mark.parametrize(
    "moves", ["[{", '{"a": 1}', "[1]", '[{"tile": "crew", "x": 1.5, "y": 0}]', '[{"tile": "crew"}]']
)
def test_a_broken_move_file_gets_an_example(folder, moves):
    result = score(folder, moves)
    assert result.exit_code == 1
    assert "Moves look like" in result.stderr


@pytest.mark.parametrize(
    ("points", "rank"),
    [(0, "Verbrannt"), (1, "Durststrecke"), (10, "Durststrecke"), (11, "Es sprudelt"), (15, "Es sprudelt"),
     (16, "Verlegemeister*in"), (20, "Verlegemeister*in"), (21, "Spitzenleistung"), (40, "Spitzenleistung")],
)  # fmt: skip
def test_ranks(points, rank):
    assert read_playable_tiles("loeschteich").settings.rank_of(points).name == rank


@pytest.mark.parametrize("seed", range(24))
def test_the_fast_engine_agrees_with_the_plain_one_on_any_tiles(seed):
    chance = random.Random(seed)
    columns, rows, relaxed = chance.randint(1, 3), chance.randint(1, 3), seed % 2
    grids = [[[chance.choice(WORDS) for _ in range(columns)] for _ in range(rows)] for _ in range(9)]
    grids[0][0][0] = "pond:NESW"
    cells = start = plain.lying(grids[0], 0, 0, 0)
    table = Table.begin(tile_of("start", grids[0]))
    for number, grid in enumerate(grids[1:]):
        xs, ys = zip(*cells, strict=True)
        expected = {
            (x, y, turn)
            for x in range(min(xs) - 4, max(xs) + 3)
            for y in range(min(ys) - 4, max(ys) + 3)
            for turn in range(4)
            if plain.is_legal(cells, start, plain.lying(grid, x, y, turn), relaxed)
        }
        places = table.list_places(tile_of(str(number), grid), relaxed=relaxed)
        assert {(*table.coordinates(at), stamp.turn) for stamp, at in places} == expected
        # With no weight on later chances, the search's appraisal is the score itself.
        options = list(appraise(table, chance.sample(places, min(25, len(places))), Weights()))
        for value, stamp, at in options:
            assert value == plain.score(cells | plain.lying(grid, *table.coordinates(at), stamp.turn))
        if options:
            _, stamp, at = max(options, key=lambda option: option[0])
            cells = cells | plain.lying(grid, *table.coordinates(at), stamp.turn)
            table = table.lay(stamp, at)
            assert table.score == plain.score(cells)


@pytest.mark.parametrize("direction", [1, -1])
def test_a_very_long_pipe_outgrows_the_first_frame(direction):
    tiles = {"start": tile_of("start", [["pond:EW", "EW"]]), "end": tile_of("end", [["crew:EW", "house"]])}
    tiles |= {str(number): tile_of(str(number), [["EW", "EW"]]) for number in range(1, 60)}
    moves = [Move(str(number), 2 * number * direction, 0, 0) for number in range(1, 60)]
    verdict = replay(tiles["start"], tiles, [*moves, Move("end", 120 * direction, 0, 1 - direction)])
    assert (verdict.reason, verdict.table.score) == (None, 1)
