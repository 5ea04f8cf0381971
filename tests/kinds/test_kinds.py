"""A kind of game adds files and edits none, and loading a game never searches."""

import json
import re

import pytest
from support import all_text, copy_of, edit, quiz

import generator
from generator.core import builtin
from generator.game.loading import load_game
from generator.kinds.pipes.rules import players
from generator.studio.server import create_app


@pytest.fixture
def dice(run_with_dice, tmp_path):
    run_with_dice("new", "dice", "--from", "dice")
    return tmp_path / "dice"


def test_a_third_kind_starts_and_prints_with_its_own_template_and_phrases(run_with_dice, dice, tmp_path):
    assert [path.name for path in dice.iterdir()] == ["game.toml"]
    run_with_dice("build", "dice")
    assert "Schlag die 2 für 1 Schlag die 5 für 1" in all_text(tmp_path / "output/dice.pdf")


def test_a_third_kind_checks_in_both_languages(run_with_dice, dice):
    edit(dice / "game.toml", "[2, 5]", "[2, 7]")
    (problem,) = json.loads(run_with_dice("check", "dice", "--json", status=1).stdout)["problems"]
    assert (problem["code"], problem["line"], problem["message"]) == ("dice.unbeatable", 4, "No die beats 7.")
    assert "Kein Würfel schlägt die 7." in run_with_dice("--messages", "de", "check", "dice", status=1).stderr


@pytest.mark.parametrize("options", [("--games", "2000"), ()])
def test_a_third_kind_play_tests(run_with_dice, dice, tmp_path, options):
    edit(dice / "game.toml", "[2, 5]", "[3]")
    result = json.loads(run_with_dice("simulate", "dice", *options, "--report", "report.pdf", "--json").stdout)
    assert result["won"] == pytest.approx(0.5, abs=0.04)
    assert f"Won: {result['won']:.0%}" in all_text(tmp_path / "report.pdf")


def test_any_game_can_use_and_reword_the_phrases_of_any_kind(folder):
    game = load_game(quiz(folder, files={"words.toml": '[lodging]\nrent = "Pacht"\n'}))
    assert (game.say("pipes.team"), game.say("lodging.rent"), list(game.findings)) == ("Tisch", "Pacht", [])


def test_the_studio_serves_a_kinds_page_and_nothing_else_of_it(tmp_path):
    client = create_app(tmp_path).test_client()
    assert client.get("/static/kinds/pipes/page/index.js").mimetype == "text/javascript"
    for path in ("pipes/kind.py", "pipes/page/../kind.py", "chess/page/index.js"):
        assert client.get(f"/static/kinds/{path}").status_code == 404


def test_no_shared_script_names_a_kind():
    named = re.compile(rf"""["`/]({"|".join(builtin.find_kinds())})[".`/]""")
    scripts = (builtin.PACKAGE / "studio/static").rglob("*.js")
    assert [path.name for path in scripts if named.search(path.read_text("utf-8"))] == []


def test_only_checking_searches_for_a_solution(tmp_path, monkeypatch):
    game = copy_of("loeschteich", tmp_path)
    (game / "witness.json").unlink()
    searches, beam = [], players.search_with_beam
    monkeypatch.setattr(players, "search_with_beam", lambda *arguments: searches.append(1) or beam(*arguments))
    loaded = generator.load(game)
    assert not searches
    assert generator.check(loaded).ok and searches
