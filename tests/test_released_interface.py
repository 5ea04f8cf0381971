"""A program written against the release a393653. Add to it, but never change what it asks for."""

import dataclasses
import json
import subprocess
import sys
import time
import urllib.error
import urllib.request

import pytest
from studio_support import running_studio
from support import copy_of, quiz, run, run_json, write
from werkzeug.test import encode_multipart

import generator

PRINTING = "--profile --paper --margin --sides --flip --back-offset --ink --lang --only --crop-marks --no-crop-marks --icc --deck-size"
FLAGS = {
    "build": f"-o --output {PRINTING} --force --json",
    "check": f"{PRINTING} --json",
    "calibrate": "-o --output --profile --paper --back-offset --lang",
    "export": "--format -o --output --dpi --bleed --base-url --ink --lang --only --force",
    "score": "--variant --json",
    "solve": "--order --picture --keep --json",
    "simulate": "--games --players --seed --rounds --variant --report --write-counts --lang --json",
    "new": "--from --generate --seed --lang",
    "studio": "--port --no-browser",
    "editions": "-o --output --imprint --profile --paper --margin --sides --flip --ink --lang --json",
    "schema": "",
}
PROBLEM = "level file line message drawing column"
BROKEN = "title,count\nA,-1\n"


def has(value, keys):
    return set(keys.split()) <= set(value)


@pytest.mark.parametrize("command", FLAGS)
def test_every_flag(command):
    assert has(run(command, "--help").stdout.replace(",", " ").split(), f"-h --help {FLAGS[command]}")


def test_the_api(folder, tmp_path):
    assert has(generator.__all__, "Game GameError OptionError Options Part Problem Report build check load")
    game = generator.load(quiz(folder), language="de")
    assert (game.name, game.title, game.language, game.problems) == ("game", "Lagerquiz", "de", ())
    assert game.parts == (generator.Part("cards", game.parts[0].title, (63, 88), 1, ("cards-1",)),)
    options = generator.Options(
        profile="home", language="de", only=("cards",), force=False, ink="saver", paper="a3", margin=9, sides="duplex",
        flip="short", back_offset=(1, 0), crop_marks=None, icc=None, deck_size=None,
    )  # fmt: skip
    assert generator.check(game=game, options=options) == generator.Report(())
    report = generator.build(game=game, output=tmp_path, options=options)
    assert (report.ok, report.problems, report.files) == (True, (), (tmp_path / "game-only-cards.pdf",))
    with pytest.raises(generator.OptionError, match="no language code") as wrong:
        generator.Options(language="Deutsch")
    assert isinstance(wrong.value, ValueError)


def test_problems_in_the_api(folder, tmp_path):
    message = "the count -1 is negative. Write 0 to leave the card out."
    with pytest.raises(generator.GameError) as raised:
        generator.build(quiz(folder, BROKEN), tmp_path)
    (problem,) = raised.value.problems
    assert generator.check(folder).problems == generator.load(folder).problems == (problem,)
    assert dataclasses.astuple(problem)[:6] == ("error", "cards.csv", 2, message, "", "count")
    assert has(json.loads(json.dumps(dataclasses.asdict(problem))), PROBLEM)
    assert str(problem) == str(raised.value) == f"cards.csv, line 2: {message}"
    own = generator.Problem("warning", "mine.csv", 3, "mine")
    assert (generator.GameError([own]).problems, generator.Report((own,)).ok) == ((own,), True)
    assert isinstance(problem, generator.Problem)


def test_printing_commands_and_their_files(folder, tmp_path):
    out = tmp_path / "out"
    assert run_json("build", quiz(folder), "-o", out) == {"ok": True, "problems": [], "files": [str(out / "game.pdf")]}
    write(tmp_path, {"groups.csv": "name\nFuchs\n"})
    assert has(run_json("editions", folder, tmp_path / "groups.csv", "-o", out), "ok problems files")
    run("build", folder, "--profile", "shop", "-o", out)
    run("calibrate", "-o", out)
    for form in ("png", "svg", "tts"):
        run("export", folder, "--format", form, "--dpi", 20, "-o", out)
    assert has(
        [path.relative_to(out).as_posix() for path in out.rglob("*")],
        "game.pdf game-Fuchs.pdf previews/game-Fuchs.jpg index.html game-shop/cards.pdf game-shop/order-sheet.pdf "
        "calibration.pdf game-png/cards/cards-1.png game-svg/cards/cards-1.svg game-tts/game.json game-tts/cards-1-faces.png",
    )
    assert has(run_json("check", quiz(folder, BROKEN))["problems"][0], PROBLEM)
    assert has(json.loads(run("schema").stdout)["properties"], "format title look deck token board pipes lodging")
    assert subprocess.run([sys.executable, "-m", "generator", "--version"], capture_output=True).returncode == 0


def test_playing_commands_and_their_json(tmp_path):
    tiles = run_json("check", "loeschteich")["tiles"]
    assert has(tiles, "start cells top_rank witness")
    layout = run_json("solve", "loeschteich", "--order", "t01,t02")
    assert has(layout, "score moves") and has(layout["moves"][0], "tile x y turn")
    write(tmp_path, {"good.json": json.dumps(tiles["witness"]), "bad.json": '[{"tile": "t01", "x": 0, "y": 0}]'})
    assert run_json("score", "loeschteich", tmp_path / "good.json") == {"legal": True, "score": 22, "rank": "Spitzenleistung"}  # fmt: skip
    assert run_json("score", "loeschteich", tmp_path / "bad.json") == {"legal": False, "move": 0, "reason": 'tile "t01" covers the start tile.'}  # fmt: skip
    pipes = run_json("simulate", "loeschteich", "--games", 1)
    assert has(pipes, "games ranks players tiles seed")
    assert has(pipes["players"]["careful"], "median lowest highest top_rank ranks")
    assert has(pipes["tiles"]["t01"], "useful points places set_aside")
    lodging = run_json("simulate", "haeuserspiel", "--games", 4, "--players", 3, "--rounds", 9, "--variant", "younger")
    assert [lodging[key] for key in ("games", "players", "seed", "rounds", "variant")] == [4, 3, 1, 9, "younger"]
    assert has(lodging, "seat_wins hoarder_wins kind_wins builder_wins games_with_tents early_out payback tent_payback")
    assert has(lodging, "landings bank_short neutral_events recommended advice")
    assert has(lodging["recommended"], "notes markers note_sheets")
    assert lodging["advice"] and all(isinstance(tip, str) for tip in lodging["advice"])


@pytest.fixture
def call(tmp_path):
    """Asks a running studio. Gives JSON or bytes, after checking the status."""
    with running_studio(tmp_path) as (_, address):

        def call(path, form=None, method=None, status=200):
            boundary, body = encode_multipart(form) if form is not None else ("", None)
            headers = {"Content-Type": f'multipart/form-data; boundary="{boundary}"'} if boundary else {}
            try:
                answer = urllib.request.urlopen(urllib.request.Request(address + path, body, headers, method=method))
            except urllib.error.HTTPError as refusal:
                answer = refusal
            with answer:
                assert answer.status == status
                return json.load(answer) if answer.headers.get_content_type() == "application/json" else answer.read()

        yield call


def finished(call, game, kind, **form):
    task = f"api/tasks/{call(f'api/games/{game}/tasks/{kind}', form)['task']}"
    while not (state := call(task))["finished"]:
        assert has(state, "done total")
        time.sleep(0.05)
    assert has(state, "pages download advice problems")
    return task, state


def test_the_studios_routes_for_work(call, tmp_path):
    copy_of("loeschteich", tmp_path)
    assert finished(call, "game", "check")[1]["problems"] == []
    task, state = finished(call, "game", "print", paper="a3", sides="duplex", flip="short", right="1", down="0")
    assert state["download"] == {"name": "game.pdf"} and state["sheets"] > 1
    assert call(f"{task}/download").startswith(b"%PDF") and call(f"{task}/pages/0").startswith(b"<svg")
    assert call(task, method="DELETE") == {} and call(task, status=404)
    assert finished(call, "game", "calibrate")[1]["download"] == {"name": "calibration.pdf"}
    witness = finished(call, "game", "witness")[1]
    assert [witness[key] for key in ("verdict", "score", "rank", "pages")] == ["reached", 22, "Spitzenleistung", 1]
    assert has(call("api/games/game/play", {"moves": "[]", "tile": "t01"}), "picture box tile pile places score rank badge")  # fmt: skip
    name = call("api/games", {"starter": "haeuserspiel"})["name"]
    assert finished(call, name, "playtest")[1]["download"] == {"name": f"{name}-report.pdf"}
