"""A kind of game is one folder, and loading a game never searches."""

import pytest
from support import REPOSITORY, all_text, build, copy_of, problems, run, run_json, write

import generator
import generator.kinds
from generator.kinds.pipes.rules import players


@pytest.fixture
def dice(folder, monkeypatch):
    monkeypatch.setattr(generator.kinds, "__path__", [*generator.kinds.__path__, str(REPOSITORY / "tests/cases/kinds")])
    return lambda numbers: write(folder, {"game.toml": f'format = 1\ntitle = "Würfeln"\n[dice]\nbeat = {numbers}\n'})


def test_a_third_kind_prints(dice):
    assert "Beat 2 Beat 5" in all_text(build(dice([2, 5])))


def test_a_third_kind_checks_in_both_languages(dice):
    (problem,) = problems(game := dice([2, 7]))
    assert (problem["code"], problem["line"], problem["message"]) == ("dice.unbeatable", 4, "No die beats 7.")
    assert "Kein Würfel schlägt die 7." in run("--messages", "de", "check", game).stderr


def test_a_third_kind_play_tests(dice, tmp_path):
    result = run_json("simulate", dice([3]), "--games", 2000, "--report", tmp_path / "report.pdf")
    assert result["won"] == pytest.approx(0.5, abs=0.04)
    assert f"Won: {result['won']:.0%}" in all_text(tmp_path / "report.pdf")


def test_only_checking_searches_for_a_solution(tmp_path, monkeypatch):
    game = copy_of("loeschteich", tmp_path)
    (game / "witness.json").unlink()
    searches, beam = [], players.beam
    monkeypatch.setattr(players, "beam", lambda *arguments: searches.append(1) or beam(*arguments))
    loaded = generator.load(game)
    assert not searches
    assert generator.check(loaded).ok and searches
