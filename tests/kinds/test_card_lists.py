"""What pairs and the quartet share: their cards stay the same when they are redesigned."""

import pytest
from support import copy_of, edit, run_json, write

from generator.editing.designs import list_designs
from generator.game.loading import load_game

pytestmark = pytest.mark.parametrize("kind", ["pairs", "quartet"])


def list_pieces(game):
    return next(part for part in load_game(game).components if part.id == "cards").pieces


def test_the_built_in_front_saved_as_an_own_layout_shows_the_same(tmp_path, kind):
    game = copy_of(kind, tmp_path)
    before = [piece.front.values for piece in list_pieces(game)]
    side = list_designs(load_game(game))["cards"].sides["front"]
    write(game, {file.name: content for file, content in side.save(side.read_layout()).items()})
    assert load_game(game).decks[kind,].template.endswith(".toml")
    assert [piece.front.values for piece in list_pieces(game)] == before
    assert run_json("check", game, "--lang", "en")["problems"] == []


def test_the_cards_take_a_colour_of_their_own(tmp_path, kind):
    edit((game := copy_of(kind, tmp_path)) / "game.toml", "source =", 'colour = "#123456"\nsource =')
    assert {piece.back.press["colour"] for piece in list_pieces(game)} == {"#123456"}
