"""Built-in templates stay compiled in the cache folder. Whatever happens to that, the print is the same."""

import re
import shutil

import pytest
from support import build, quiz

from generator.templating import compiled, sandbox


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(compiled, "cache_folder", lambda: tmp_path / "cache")
    return tmp_path / "cache" / "templates"


@pytest.fixture
def fresh_start(monkeypatch):
    """Builds as a new process would. Gives the PDF, and the sources that had to be parsed."""
    parsed, parse = [], sandbox.Sandbox._parse
    monkeypatch.setattr(sandbox.Sandbox, "_parse", lambda self, *given: parsed.append(given[0]) or parse(self, *given))

    def start(game):
        parsed.clear()
        compiled._get_cache_entry.cache_clear()
        return build(game).read_bytes(), list(parsed)

    return start


def test_a_second_start_compiles_nothing(folder, cache, fresh_start):
    first, parsed = fresh_start(quiz(folder))
    assert parsed
    assert fresh_start(folder) == (first, [])


def test_nothing_of_a_user_is_kept(folder, cache, fresh_start):
    words = '[sheet]\nnumber = "Geheimbogen {{ number }}"'
    quiz(folder, template='<text x="9" y="20">Geheimnis {{ title }}</text>', files={"words.toml": words})
    _, parsed = fresh_start(folder)
    assert {"Geheimnis", "Geheimbogen"} <= set(re.findall(r"Geheim\w+", " ".join(parsed)))
    assert any(cache.iterdir())
    assert not any(b"Geheim" in path.read_bytes() for path in cache.iterdir())


@pytest.mark.parametrize("mishap", ["cut short", "empty", "of another release", "unwritable"])
def test_a_useless_cache_is_passed_over(folder, cache, fresh_start, monkeypatch, mishap):
    first = fresh_start(quiz(folder))
    if mishap == "of another release":
        monkeypatch.setattr(compiled, "_describe_compiler_version", lambda: "other")
    elif mishap == "unwritable":
        shutil.rmtree(cache)
        cache.write_text("a file where the folder should be")
    else:
        for path in cache.iterdir():
            path.write_bytes(path.read_bytes()[:40] if mishap == "cut short" else b"")
    assert fresh_start(folder) == first


def test_without_a_home_folder_nothing_is_kept(folder, fresh_start, monkeypatch):
    monkeypatch.chdir(quiz(folder))
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    monkeypatch.setattr("os.path.expanduser", lambda path: path)
    assert fresh_start(folder)[0].startswith(b"%PDF")
    assert sorted(path.name for path in folder.iterdir()) == ["cards.csv", "game.toml"]
