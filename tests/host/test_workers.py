"""Work that is spread over processes gives what one process gives."""

import pytest
from support import quiz, run_json, write

from generator.host import parallel


@pytest.fixture
def use_workers(monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    return lambda count: monkeypatch.setattr(parallel, "_MOST_WORKERS", count)


@pytest.mark.parametrize(("game", "games"), [("haeuserspiel", 4), ("loeschteich", 2)])
def test_a_play_test(use_workers, game, games):
    results = []
    for count in (1, 2):
        use_workers(count)
        results.append(run_json("simulate", game, "--games", games))
    assert results[0] == results[1]


def test_editions_and_their_problems(use_workers, folder, tmp_path):
    table = write(tmp_path, {"groups.csv": "name,colour\nFuchs,#ff0000\n漢,\nEule,\n"}) / "groups.csv"
    results = []
    for count in (1, 2):
        use_workers(count)
        problems = run_json("editions", quiz(folder), table, "-o", out := tmp_path / str(count))["problems"]
        results.append((problems, {path.relative_to(out): path.read_bytes() for path in out.rglob("*.*")}))
    assert results[0] == results[1]
    assert any(problem["level"] == "error" for problem in problems) and (out / "game-Eule.pdf").is_file()
