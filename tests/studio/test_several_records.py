"""One edit of several fields and records: it is saved whole or not at all, and undone in one step."""

import json
import shutil

import pytest
from support import REPOSITORY, edit, quiz

from generator.studio.server import create_app

GAME = "/api/games/game"
CARDS = "title,text\nKnoten,eins\nFeuer,zwei\nZelt,drei\n"
WANTED = {"cards/0": {"title": "Seil", "text": "1"}, "cards/2": {"text": "3"}, "-look/0": {"group": "Fuchs"}}


@pytest.fixture
def client(folder):
    return create_app(quiz(folder, CARDS)).test_client()


def prepare_edit(client, wanted):
    """Reads the records now, and gives a function that sends the edit."""
    changes = []
    for record, values in wanted.items():
        part, index = record.split("/")
        seen = client.get(f"{GAME}/records/{record}").json["seen"]
        changes.append({"part": part, "index": int(index), "seen": seen, "values": values})
    first, *others = changes
    form = {"seen": json.dumps(first["seen"]), "values": json.dumps(first["values"]), "others": json.dumps(others)}
    return lambda: client.post(f"{GAME}/records/{first['part']}/{first['index']}", data=form)


def read_files(game):
    return {path: path.read_bytes() for path in game.rglob("*.*") if ".studio" not in path.parts}


def read_rows(game, table="cards.csv"):
    return (game / table).read_text("utf-8-sig").split()[1:]


def test_rows_and_settings_are_saved_together_and_undone_in_one_step(client, folder):
    before = read_files(folder)
    answer = prepare_edit(client, WANTED)().json
    assert read_rows(folder) == ["Seil,1", "Feuer,zwei", "Zelt,3"]
    assert 'group = "Fuchs"' in (folder / "game.toml").read_text("utf-8")
    assert answer["others"][0] == {"index": 2, "seen": {"cells": {"title": "Zelt", "text": "3"}, "records": 3}}
    after = read_files(folder)
    assert client.post(f"{GAME}/undo").json["status"]["undo"] is False
    assert read_files(folder) == before
    client.post(f"{GAME}/redo")
    assert read_files(folder) == after


@pytest.mark.parametrize(
    ("record", "values", "status"),
    [("-look/0", {"title": ""}, 422), ("cards/1", {"unknown": "x"}, 422), ("cards/1", {}, 400)],
)
def test_one_bad_value_saves_nothing(client, folder, record, values, status):
    before = read_files(folder)
    assert prepare_edit(client, WANTED | {record: values})().status_code == status
    assert read_files(folder) == before
    assert client.get(f"{GAME}/status").json["undo"] is False


def test_a_conflict_saves_nothing_and_names_its_record_and_field(client, folder):
    send = prepare_edit(client, WANTED)
    edit(folder / "cards.csv", "drei", "III")
    before, answer = read_files(folder), send()
    assert answer.status_code == 409
    assert [answer.json[key] for key in ("position", "field", "theirs")] == [1, "text", "III"]
    assert read_files(folder) == before


def test_each_record_is_followed_when_rows_move_before_saving_and_before_undo(client, folder):
    send = prepare_edit(client, WANTED)
    edit(folder / "cards.csv", "Knoten", "Neu,oben\nKnoten")
    assert send().json["others"][0]["index"] == 3
    edit(folder / "cards.csv", "Neu,", "Ganz,oben\r\nNeu,")
    assert client.post(f"{GAME}/undo").status_code == 200
    assert read_rows(folder) == ["Ganz,oben", "Neu,oben", *CARDS.split()[1:]]
    assert "Fuchs" not in (folder / "game.toml").read_text("utf-8")


def test_undo_takes_back_nothing_if_one_of_the_cells_was_changed_again(client, folder):
    prepare_edit(client, WANTED)()
    edit(folder / "cards.csv", "Zelt,3", "Zelt,III")
    before = read_files(folder)
    assert client.post(f"{GAME}/undo").status_code == 409
    assert read_files(folder) == before


def test_every_record_that_an_older_copy_overwrites_is_offered_again(client, folder):
    prepare_edit(client, {"cards/0": {"text": "1"}, "cards/2": {"text": "3"}})()
    (folder / "cards.csv").write_text(CARDS)
    assert {loss["card"] for loss in client.get(GAME).json["vanished"]} == {"Knoten", "Zelt"}
    client.post(f"{GAME}/vanished/restore")
    assert read_rows(folder) == ["Knoten,1", "Feuer,zwei", "Zelt,3"]


def test_several_translations_are_one_step(client, folder):
    prepare_edit(client, {"cards@en/0": {"title": "Knot", "text": "one"}, "cards@en/1": {"title": "Fire"}})()
    assert read_rows(folder, "translations/en/texts.csv") == ["Knoten;Knot", "eins;one", "Feuer;Fire"]
    client.post(f"{GAME}/undo")
    assert not (folder / "translations/en/texts.csv").exists()


def test_a_step_that_the_first_release_stored_is_undone_beside_an_outside_change(tmp_path):
    game = shutil.copytree(REPOSITORY / "tests/cases/browser-store-1/files/unser-spiel", tmp_path / "game")
    edit(game / "cards.csv", "Dreimal da", "Von außen")
    assert create_app(game).test_client().post(f"{GAME}/undo").status_code == 200
    table = (game / "cards.csv").read_text("utf-8")
    assert "Von außen" in table and "Kothe" in table and "Planen" not in table
