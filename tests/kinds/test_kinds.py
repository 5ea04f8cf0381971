"""A kind of game adds files and edits none, and loading a game never searches."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from browser_support import Studio, button, field, link, saved, shows, type_in
from playwright.sync_api import expect
from studio_support import running_studio, web_space
from support import REPOSITORY, all_text, copy_of, edit, quiz

import generator
from generator.core import builtin
from generator.game.loading import load_game
from generator.kinds.pipes.rules import players
from generator.studio.server import create_app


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


def use_the_dice_game(studio, page):
    button(page, "Würfelspiel").click()
    expect(page.locator("a.piece")).to_have_count(2)
    expect(page.locator("nav a")).to_have_text([re.compile(".")] * 3 + ["Werfen", re.compile("."), "Drucken"])
    link(page, "Werfen").click()
    expect(page.get_by_text(re.compile("Ihr habt eine [1-6] geworfen"))).to_have_css("font-size", "40px")
    link(page, "Regeln").click()
    shows(page, "Die Zahlen, die zu schlagen sind.")
    page.locator(".offers a.primary").click()
    type_in(page, "Ziel 2", "4")
    field(page, "Sterne: 3").check()
    saved(page)
    type_in(page, "Motto", "Hoch hinaus")
    page.locator("nav a[href$=test]").click()
    expect(page.locator(".offers button")).to_have_count(1)
    page.locator(".offers button").click()
    shows(page, "Alles in Ordnung.")
    link(page, "Drucken").click()
    assert "Schlag die 2 für 3 Schlag die 4 für 3" in all_text(studio.download(page, "PDF herunterladen"))
    assert b"Hoch hinaus" in studio.files(page)["game.toml"]


@pytest.mark.slow
def test_a_third_kind_has_its_form_and_screen_in_the_installed_studio(run_with_dice, browser, tmp_path):
    with running_studio(tmp_path / "games") as (_, address), Studio(browser, address, tmp_path) as studio:
        page = studio.tab()
        titles = [starter.words["de"]["title"] for starter in builtin.STARTERS.values()]
        titles.insert(titles.index("Löschteich") + 1, "Würfelspiel")
        expect(page.locator(".pick b")).to_have_text(titles)
        use_the_dice_game(studio, page)


@pytest.mark.slow
def test_a_third_kind_has_its_form_and_screen_in_the_static_studio_offline(run_with_dice, browser, tmp_path):
    run_with_dice("site", "loeschteich", "-o", "site")
    with web_space(tmp_path / "site") as (server, address), Studio(browser, f"{address}studio/", tmp_path) as studio:
        shows(page := studio.tab(), "Läuft jetzt auch ohne Internet")
        server.is_down = True
        page.close()
        use_the_dice_game(studio, studio.tab())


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
