import json

import pytest
from support import REPOSITORY, all_text, build, edit, messages, pipe_game, problems, run, run_json, tiles_toml, write

START = "NS . / pond:NES EW / NS ."
CREW = "house . / crew:W . / . ."
SOUND = {"start": START, "crew": CREW}


def test_a_sound_set_passes(folder):
    assert run_json("check", pipe_game(folder, SOUND))["problems"] == []


@pytest.mark.parametrize(
    ("cells", "line", "message"),
    [
        (". . / huose . / . .", 21, 'tile "x", row 2, column 1: unknown cell "huose". Did you mean "house"?'),
        (". . / . . / NO .", 22, "Sides are N, E, S and W"),
        ("N . / . . / . .", 20, "A pipe has two or more"),
        (". . / . . . / . .", 21, "wrong grid size: row 2 has 3 cells"),
        (". . / . .", 19, "wrong grid size: it has 2 rows"),
        (". . / EW tree / . .", 21, 'row 2, column 1: the pipe ends against a closed side at its right ("tree")'),
        (". . / pond:W . / . .", 21, "a second pond"),
        (". . / crew:E crew:W / . .", 21, "no water from the tile's edge can reach this firefighter"),
        (". . / ES SW / NE NW", 21, "no water from the tile's edge can reach this pipe"),
    ],
)
def test_a_faulty_tile_is_named_with_its_line_and_cell(folder, cells, line, message):
    problem = problems(pipe_game(folder, SOUND | {"x": cells}))[0]
    assert (problem["file"], problem["line"]) == ("tiles.toml", line)
    assert message in problem["message"]
    assert problem["drawing"]


def test_a_bridge_does_not_water_the_pipe_beneath_it(folder):
    game = pipe_game(folder, SOUND | {"x": "crew:S . / NS+EW EW / crew:N ."})
    assert messages(game).count("can reach this firefighter") == 2


@pytest.mark.parametrize(
    ("tiles", "options", "message"),
    [
        ({"start": "NS . / NS . / NS .", "crew": CREW}, {}, "there is no pond"),
        ({"start": "pond:N . / pond:W . / . .", "crew": CREW}, {}, "a second pond"),
        ({"start": "pond:S . / crew:N . / . .", "crew": CREW}, {}, "the pond's water reaches no edge"),
        ({"teich": START, "crew": CREW}, {}, "there is no start tile"),
        ({"start": START, "x": "house . / . . / . ."}, {}, "there is no firefighter"),
        (SOUND, {"top": 2}, "it needs 2 points, but there are only 1 burning objects"),
        (SOUND, {"count": 3}, "there are 2 tiles, but game.toml, line 4 declares 3"),
    ],
)
def test_a_faulty_set(folder, tiles, options, message):
    assert message in messages(pipe_game(folder, tiles, **options))


def test_duplicate_ids(folder):
    write(
        pipe_game(folder, SOUND, count=3), {"tiles.toml": tiles_toml(SOUND) + tiles_toml({"crew": ". . / . . / . ."})}
    )
    assert [(problem["line"], "also in line 10" in problem["message"]) for problem in problems(folder)] == [(18, True)]


def test_a_rotated_twin_is_only_a_warning(folder):
    game = pipe_game(folder, SOUND | {"twin": ". . / . crew:E / . house"})
    assert 'identical to tile "crew" in line 10 when rotated' in messages(game, level="warning")
    assert run("check", game).exit_code == 0


def test_all_faults_come_at_once_and_the_tile_is_drawn(folder):
    result = run("check", pipe_game(folder, SOUND | {"a": ". . / EW tree / . .", "b": ". . / . . / . boat"}))
    assert result.exit_code == 1
    assert "#---[+]---  tree   #  <- here" in result.stderr
    assert "[boat]" in result.stderr


def test_sides_may_be_written_in_any_order_and_case(folder):
    game = pipe_game(folder, SOUND | {"x": "sn . / we+SN WE / Crew:n Tree"})
    assert run_json("check", game)["tiles"]["cells"]["x"] == [["NS", "."], ["NS+EW", "EW"], ["crew:N", "tree"]]


@pytest.mark.slow
def test_the_most_and_largest_tiles_print_with_their_solution(folder):
    def tile(middle):
        return " / ".join([". . . . . .", ". . house . . .", f"EW EW {middle}:EW EW EW EW", *[". . . . . ."] * 3])

    game = pipe_game(folder, {"start": tile("pond")} | {f"t{number}": tile("crew") for number in range(1, 100)}, top=90)
    edit(game / "game.toml", "[pipes]", 'rules = "rules.toml"\n[pipes]\nrows = 6\ncolumns = 6')
    moves = [{"tile": f"t{number}", "x": 6 * number, "y": 0, "turn": 0} for number in range(1, 100)]
    rules = (REPOSITORY / "data/loeschteich/rules.toml").read_bytes()
    write(game, {"witness.json": json.dumps({"moves": moves}), "rules.toml": rules})
    assert "t99 VW1" in all_text(build(game, "--only", "rules"))
