"""The studio offers only those fields for an entry of a list that its game has a use for."""

import pytest
from card_list_support import make_game
from studio_support import encode_edit

from generator.game.loading import load_game
from generator.studio.records import find_form
from generator.studio.server import create_app

PARTS = {"pairs": "cards", "quartet": "cards", "bingo": "calls", "match": "symbols", "track": "fields"}


def open_form(tmp_path, kind, table):
    return find_form(load_game(make_game(tmp_path, kind, table), with_rules=False), PARTS[kind])


@pytest.mark.parametrize("kind", PARTS)
@pytest.mark.parametrize(("count", "is_offered"), [("", False), ("1", False), ("0", True), ("3", True)])
def test_a_count_is_offered_only_where_there_is_one_to_correct(tmp_path, kind, count, is_offered):
    form = open_form(tmp_path, kind, f"Name;Anzahl\nAxt;\nSeil;{count}\n")
    for fields in (form.list_fields(0), form.list_grid_fields(0)):
        assert any(field.kind == "count" for field in fields) == is_offered


@pytest.mark.parametrize("kind", PARTS)
def test_a_new_entry_adds_no_column_of_counts(tmp_path, kind):
    (table,) = open_form(tmp_path, kind, "title;image\nAxt;\n").add(0, name="Neu").values()
    assert table.decode("utf-8-sig").split() == ["title;image", "Axt;", "Neu;"]


@pytest.mark.parametrize("kind", PARTS)
def test_colours_are_offered_only_for_cards_that_print_them(tmp_path, kind):
    assert bool(open_form(tmp_path, kind, "title;image\nAxt;\n").list_colours()) == (kind in ("pairs", "quartet"))


def test_the_last_count_can_be_corrected_key_by_key(tmp_path):
    game = make_game(tmp_path, "bingo", "title;count\nAxt;3\nSeil;1\n")
    client, path = create_app(game).test_client(), "/api/games/game/records/calls/0"
    for typed in ("", "1"):
        assert client.post(path, data=encode_edit(client.get(path).json["seen"], "count", typed)).status_code == 200
    assert "Axt;1" in (game / "list.csv").read_text("utf-8-sig").split()
