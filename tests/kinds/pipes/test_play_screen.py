"""The service shuffles, keeps the turn and referees the game on screen."""

import json
import time

import pytest
from support import copy_of

from generator.studio.server import create_app


@pytest.fixture
def game(tmp_path):
    return copy_of("loeschteich", tmp_path)


@pytest.fixture
def witness(game):
    return json.loads((game / "witness.json").read_text())


@pytest.fixture
def ask(game):
    client = create_app(game).test_client()

    def ask(action, **values):
        sent = {name: json.dumps(value) for name, value in values.items()}
        return client.post(f"/api/games/game/kinds/pipes/{action}", data=sent)

    return ask


def stored(moves, played):
    """A running game in the form in which every release has stored it."""
    return {"pile": [move["tile"] for move in moves], "turns": moves[:played], "isRelaxed": False}


def test_a_new_game_has_every_tile_in_a_new_order(ask, witness):
    first, second = ask("begin").json, ask("begin", relaxed=True).json
    pile = first["state"]["pile"]
    assert sorted(pile) == sorted(move["tile"] for move in witness["moves"]) and pile != second["state"]["pile"]
    assert (first["drawn"], first["left"], first["has_begun"]) == (pile[0], 23, False)
    assert (first["is_relaxed"], second["is_relaxed"]) == (False, True)


def test_a_stored_game_goes_on_to_its_end_and_back(ask, witness):
    moves = witness["moves"]
    before = ask("show", state=stored(moves, 22)).json
    assert moves[-1] in before["places"] and before["state"] == stored(moves, 22)
    end = ask("lay", state=before["state"], move=moves[-1]).json
    assert [end[key] for key in ("score", "rank", "drawn", "places")] == [witness["score"], "Spitzenleistung", None, []]
    assert ask("take_back", state=end["state"]).json == before


def test_a_tile_that_was_set_aside_counts_as_drawn(ask, witness):
    position = ask("show", state=stored(witness["moves"], 0) | {"turns": [None]}).json
    assert (position["drawn"], position["left"]) == (witness["moves"][1]["tile"], 22)


def test_the_studios_search_shows_the_solution(game):
    client = create_app(game).test_client()
    (kind,) = client.get("/api/games/game").json["kinds"]
    assert kind["can_search"] and kind["can_play_test"]
    task = client.post("/api/games/game/tasks/search").json["task"]
    while not (result := client.get(f"/api/tasks/{task}").json)["finished"]:
        time.sleep(0.02)
    assert (result["is_good"], result["pages"]) == (True, 1)
    assert result["headline"] == "Spitzenleistung can be reached: this game scores 22."


def test_what_the_rules_forbid_is_refused(ask, witness):
    def explain(action, **values):
        answer = ask(action, **{"state": stored(moves, 0)} | values)
        assert answer.status_code == 422
        return answer.json["problems"][0]["message"]

    moves = witness["moves"]
    assert "covers the start tile" in explain("lay", move=moves[0] | {"x": 0, "y": 0})
    assert "not the tile that was drawn" in explain("lay", move=moves[1])
    assert "cannot be set aside" in explain("set_aside")
    assert "not the tile that was drawn" in explain("set_aside", state=stored(moves, 23))
    assert "other tiles" in explain("show", state=stored(moves[1:], 0))
    assert explain("show", state=[1]) == explain("cheat")
