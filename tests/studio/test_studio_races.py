"""Another program writes a table at each moment of the studio's own saving."""

import itertools
import json
import os
import re
import time
from pathlib import Path

import pytest
from studio_support import encode_edit
from support import copy_of, edit, quiz

from generator.folder.files import File
from generator.printing import play_testing
from generator.studio.server import create_app

GAME = "/api/games/game"
CARDS = "title,text\nKnoten,eins\nFeuer,zwei\nZelt,drei\n"


def rows(table):
    return table.read_text("utf-8-sig").replace(";", ",").splitlines()[1:]


def insert_first_row(table, row="Neu,oben"):
    head, rest = table.read_bytes().split(b"\n", 1)
    table.write_bytes(b"\n".join([head, (row.replace(",", ";") if b";" in head else row).encode(), rest]))


def send(client, record, seen, **values):
    return client.post(f"{GAME}/records/{record}", data=encode_edit(seen, **values))


def interrupt(patch, table, moment, write):
    """Runs `write` once, after the studio has touched the table that many times. Gives a list that then fills."""
    touches, done = itertools.count(), []

    def watch(owner, name, is_touch):
        real = getattr(owner, name)

        def touch(*arguments, **options):
            result = real(*arguments, **options)
            if is_touch(*arguments) and next(touches) == moment:
                done.append(write())
            return result

        patch.setattr(owner, name, touch)

    watch(File, "read_bytes", lambda file: file.path == table)
    watch(Path, "open", lambda path, *_: path.name.startswith(f".{table.name}."))
    watch(Path, "replace", lambda _, target: target == table)
    return done


def at_every_moment(tmp_path, prepare):
    """`prepare` gives the request for a fresh game. Yields its answer and the table, with a row put in meanwhile."""
    for moment in itertools.count():
        (game := tmp_path / str(moment) / "game").mkdir(parents=True)
        table = quiz(game, CARDS) / "cards.csv"
        request = prepare(create_app(game).test_client())
        with pytest.MonkeyPatch.context() as patch:
            done = interrupt(patch, table, moment, lambda table=table: insert_first_row(table))
            answer = request()
        if not done:
            assert moment > 1
            return
        yield answer, table


def on_feuer(action="", part="cards", **values):
    def prepare(client):
        seen = client.get(f"{GAME}/records/{part}/1").json["seen"]
        return lambda: send(client, f"{part}/1{action}", seen, **values)

    return prepare


def test_typing_stays_on_bachufer_when_a_row_is_put_above_it_right_after_a_save(tmp_path, monkeypatch):
    table = copy_of("haeuserspiel", tmp_path) / "lodgings.csv"
    client, before, replace = create_app(table.parent).test_client(), rows(table), Path.replace
    record, waiting = client.get(f"{GAME}/records/lodgings/3").json, ["Neu,Grün,3 Holz,1 CO2,,neu"]

    def replace_then_insert(draft, target):
        replace(draft, target)
        if target == table and waiting:
            insert_first_row(table, waiting.pop())

    monkeypatch.setattr(Path, "replace", replace_then_insert)
    for name in ("Bachufer a", "Bachufer am", "Bachufer am See"):
        record = send(client, f"lodgings/{record['index']}", record["seen"], field="name", value=name).json
    assert rows(table)[1:] == [row.replace("Bachufer", "Bachufer am See") for row in before]
    for _ in range(2):
        client.post(f"{GAME}/undo")
    assert rows(table) == ["Neu,Grün,3 Holz,1 CO2,,neu", *before]


def test_an_edit_and_an_outside_row_both_stay_and_the_answer_is_the_edited_card(tmp_path):
    for answer, table in at_every_moment(tmp_path, on_feuer(field="title", value="Glut")):
        assert rows(table) == ["Neu,oben", "Knoten,eins", "Glut,zwei", "Zelt,drei"]
        assert answer.json["seen"]["cells"] == {"title": "Glut", "text": "zwei"}
        assert answer.json["index"] == answer.json["records"] - 2


@pytest.mark.parametrize(
    ("action", "middle"),
    [("add", ["Feuer,zwei", "New card,"]), ("duplicate", ["Feuer,zwei", "Feuer,zwei"]), ("delete", [])],
)
def test_adding_and_deleting_follow_their_card(tmp_path, action, middle):
    for answer, table in at_every_moment(tmp_path, on_feuer(f"/{action}")):
        found = [",".join(row.split(",")[:2]) for row in rows(table)]
        assert found == ["Neu,oben", "Knoten,eins", *middle, "Zelt,drei"]
        if middle:
            assert answer.json["seen"]["cells"]["title"] == middle[1].split(",")[0]
            above = answer.json["seen"]["records"] - 4
            assert found[1 - above :][answer.json["index"]] == middle[1]


def test_a_translation_follows_its_card(tmp_path):
    for answer, table in at_every_moment(tmp_path, on_feuer(part="cards@en", field="title", value="Fire")):
        assert rows(table.parent / "translations/en/texts.csv") == ["Feuer,Fire"]
        assert answer.json["name"] == "Feuer"


def test_reading_follows_its_card(tmp_path):
    def prepare(client):
        seen = json.dumps(client.get(f"{GAME}/records/cards/1").json["seen"])
        # So that the request has to load the game again, and the row can arrive while it does.
        for settings in tmp_path.glob("*/game/game.toml"):
            os.utime(settings, (1e9, 1e9))
        return lambda: client.get(f"{GAME}/records/cards/1", query_string={"seen": seen})

    assert {answer.json["name"] for answer, _ in at_every_moment(tmp_path, prepare)} == {"Feuer"}


def test_undo_keeps_an_outside_row(tmp_path):
    def prepare(client):
        on_feuer(field="title", value="Glut")(client)()
        return lambda: client.post(f"{GAME}/undo")

    for _, table in at_every_moment(tmp_path, prepare):
        assert rows(table) == ["Neu,oben", "Knoten,eins", "Feuer,zwei", "Zelt,drei"]


@pytest.mark.parametrize(("outside", "code"), [("", "studio.card_changed"), ("Feuer;3\r\n", "studio.both_changed")])
def test_an_edit_that_is_overwritten_at_once_is_not_called_saved(folder, monkeypatch, outside, code):
    table, replace = quiz(folder, CARDS.replace(",", ";")) / "cards.csv", Path.replace

    def replace_then_overwrite(draft, target):
        replace(draft, target)
        if target == table:
            edit(table, "Feuer;neu\r\n", outside)

    request = on_feuer(field="text", value="neu")(create_app(folder).test_client())
    monkeypatch.setattr(Path, "replace", replace_then_overwrite)
    answer = request()
    assert (answer.status_code, answer.json["problems"][0]["code"]) == (409, code)


def test_an_open_form_never_turns_into_the_card_that_took_its_number(folder):
    client = create_app(quiz(folder, CARDS)).test_client()
    seen = json.dumps(client.get(f"{GAME}/records/cards/1").json["seen"])
    quiz(folder, "title,text\nNeu,oben\nKnoten,eins\nZelt,drei\n")
    assert client.get(f"{GAME}/records/cards/1", query_string={"seen": seen}).status_code == 404


@pytest.mark.parametrize(("method", "path"), [("POST", "decks"), ("DELETE", "decks/cards"), ("POST", "rules")])
def test_a_change_of_parts_keeps_an_outside_change_of_the_settings(folder, monkeypatch, method, path):
    settings, real = quiz(folder, CARDS) / "game.toml", Path.open

    def change_while_drafting(path, *arguments, **options):
        if path.name.startswith(".game.toml.") and "Lagerquiz" in settings.read_text():
            edit(settings, "Lagerquiz", "Von außen")
        return real(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", change_while_drafting)
    assert create_app(folder).test_client().open(f"{GAME}/{path}", method=method).status_code == 200
    assert "Von außen" in settings.read_text("utf-8")


@pytest.mark.slow
def test_advice_stays_with_its_lodging_when_rows_move_during_the_play_test(tmp_path, monkeypatch):
    table, report = copy_of("haeuserspiel", tmp_path) / "lodgings.csv", play_testing.report
    row = next(line for line in table.read_text("utf-8").splitlines() if line.startswith("Pfadiburg"))
    edit(table, row, re.sub(r";\d+ (Holz|Stein)[^;]*", ";1 Stein", row, count=1))

    def insert_then_report(*arguments):
        insert_first_row(table, "Neu,Lila,3 Holz,1 CO2,,neu")
        return report(*arguments)

    monkeypatch.setattr(play_testing, "report", insert_then_report)
    client = create_app(table.parent).test_client()
    task = client.post(f"{GAME}/tasks/playtest").json["task"]
    while not (state := client.get(f"/api/tasks/{task}").json)["finished"]:
        time.sleep(0.1)
    assert [tip["seen"]["cells"]["name"] for tip in state["tips"] if "Pfadiburg" in tip["message"]] == ["Pfadiburg"]
