import os
import shutil
import subprocess
import sys

import pytest
from support import REPOSITORY

from generator.core import builtin
from generator.host import parallel
from generator.kinds.pipes.rules import players


@pytest.fixture(scope="module")
def source_with_dice(tmp_path_factory):
    """A copy of spielpresse with the files of tests/cases/kinds/dice added, none of which was there before."""
    root = tmp_path_factory.mktemp("source")
    for folder in (builtin.PACKAGE, builtin.TEMPLATES, builtin.DATA):
        shutil.copytree(folder, root / folder.name)
    for folder in ("generator/kinds/dice", "templates/dice", "data/dice"):
        shutil.copytree(REPOSITORY / "tests/cases/kinds/dice" / folder, root / folder)
    return root


@pytest.fixture
def run_with_dice(source_with_dice, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(source_with_dice), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONUTF8", "1")
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        done = subprocess.run([sys.executable, "-m", "generator", *arguments], capture_output=True, encoding="utf-8")
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture
def one_process(monkeypatch):
    """For a few simulated games, starting the workers takes longer than playing."""
    monkeypatch.setattr(parallel, "IS_AVAILABLE", False)


@pytest.fixture
def weak_solver(one_process, monkeypatch):
    """The solver takes most of a play-test's time, and the verdict rests on the other two players."""
    monkeypatch.setattr(players, "_scale_beam_width", lambda width, pile: 1)
