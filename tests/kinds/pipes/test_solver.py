"""Solver, witness, simulation and fresh sets. Every layout is confirmed by the plain referee."""

import json
import random

import plain_referee as plain
import pytest
from PIL import Image
from support import all_text, build, copy_of, messages, pipe_game, run, run_json, write

from generator.kinds.pipes.rules import players

START = "NS . / pond:NES EW / NS ."


@pytest.fixture(scope="module")
def shipped():
    return run_json("check", "loeschteich")["tiles"]


def test_the_shipped_witness_lays_every_tile_and_reaches_the_top_rank(shipped):
    witness = shipped["witness"]
    assert (shipped["start"], shipped["top_rank"], len(witness["moves"])) == ("start", "reached", 23)
    assert plain.play(shipped["cells"], witness["moves"]) == witness["score"] >= 21


def test_an_unchanged_set_is_not_searched_again(monkeypatch):
    monkeypatch.setattr(players, "search_with_beam", lambda *arguments: pytest.fail("searched"))
    assert "Spitzenleistung is reached" in run("check", "loeschteich").stderr


@pytest.mark.parametrize("stale", ['{"score": 99, "moves": []}', "not json", '[{"tile": "t01", "x": 0, "y": 0}]'])
def test_a_witness_that_no_longer_holds_is_replaced_by_build_and_not_by_check(tmp_path, shipped, stale):
    game = write(copy_of("loeschteich", tmp_path), {"witness.json": stale})
    found = run_json("check", game)["tiles"]["witness"]
    assert plain.play(shipped["cells"], found["moves"]) == found["score"] >= 21
    assert (game / "witness.json").read_text() == stale
    assert f"{found['score']} Punkte" in all_text(build(game, "--only", "rules"))
    assert json.loads((game / "witness.json").read_text()) == found


def test_impossible_is_an_error_with_the_proof(folder):
    fires = "house tree / tree house / house "
    game = pipe_game(folder, {"start": START, "a": fires + "crew:E", "b": fires + "tree"}, top=8)
    assert "the firefighters can reach at most 7 objects" in messages(game)
    assert run_json("check", game)["tiles"]["top_rank"] == "impossible"


def test_not_found_is_a_warning_with_the_best_score_and_claims_no_witness(folder):
    game = pipe_game(folder, {"start": START, "a": "crew:N . / . . / house tree"}, top=2)
    report = run_json("check", game)
    assert (report["ok"], report["tiles"]["top_rank"], report["tiles"]["witness"]) == (True, "not found", None)
    assert "may exist. The best scored 0. What would help: more" in report["problems"][0]["message"]


def test_solve_keeps_a_given_order_and_repeats(shipped, tmp_path):
    order = random.Random(5).sample(sorted(set(shipped["cells"]) - {"start"}), 23)
    layout = run_json("solve", "loeschteich", "--order", ",".join(order), "--picture", tmp_path / "layout.png")
    assert [move["tile"] for move in layout["moves"]] == order
    assert plain.play(shipped["cells"], layout["moves"]) == layout["score"] >= 21
    assert run_json("solve", "loeschteich", "--order", ",".join(order)) == layout
    colours = {colour for _, colour in Image.open(tmp_path / "layout.png").getcolors(10**6)}
    assert {(0x4D, 0xB3, 0xE6), (0xB5, 0xD9, 0x7A)} <= colours


@pytest.mark.parametrize("order", ["t01,t01", "t99", "start"])
def test_a_wrong_order_is_wrong_usage(order):
    assert run("solve", "loeschteich", "--order", order).exit_code == 2


def test_a_tile_with_no_legal_place_is_set_aside(folder):
    tiles = {
        "start": ". . / . . / pond:E crew:W",
        "open": "NESW NESW / NESW NESW / NESW NESW",
        "crew": "house . / crew:W . / . .",
    }
    layout = run_json("solve", pipe_game(folder, tiles), "--order", "open,crew")
    assert [move["tile"] for move in layout["moves"]] == ["crew"]


def test_simulate_ranks_the_players_and_writes_its_report(tmp_path):
    result = run_json("simulate", "loeschteich", "--games", 8, "--report", tmp_path / "report.pdf")
    medians = [result["players"][player]["median"] for player in ("hasty", "careful", "solver")]
    assert medians[0] < medians[1] < medians[2]
    assert all(sum(player["ranks"]) == pytest.approx(1) for player in result["players"].values())
    text = all_text(tmp_path / "report.pdf")
    assert text.count("Spitzenleistung (21+)") == 3
    assert all(f"{name}: {use['useful']:.0%}" in text for name, use in result["tiles"].items())


@pytest.mark.slow
def test_a_generated_set_is_different_valid_and_has_its_own_witness(tmp_path, shipped):
    assert run("new", tmp_path / "fresh", "--from", "loeschteich", "--generate", "--seed", 7).exit_code == 0
    report = run_json("check", tmp_path / "fresh")
    cells = report["tiles"]["cells"]
    assert (report["problems"], len(cells)) == ([], 24)
    assert sum(tile in shipped["cells"].values() for tile in cells.values()) < 8
    assert plain.play(cells, json.loads((tmp_path / "fresh/witness.json").read_text())["moves"]) >= 21
