"""A kind of game that only adds files has its form and screen in both studios."""

import re

import pytest
from browser_support import Studio, button, field, link, saved, shows, type_in
from playwright.sync_api import expect
from studio_support import running_studio, web_space
from support import all_text

from generator.core import builtin

pytestmark = pytest.mark.slow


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


def test_a_third_kind_has_its_form_and_screen_in_the_installed_studio(run_with_dice, browser, tmp_path):
    with running_studio(tmp_path / "games") as (_, address), Studio(browser, address, tmp_path) as studio:
        page = studio.tab()
        titles = [starter.words["de"]["title"] for starter in builtin.STARTERS.values()]
        titles.insert(titles.index("Löschteich") + 1, "Würfelspiel")
        expect(page.locator(".pick b")).to_have_text(titles)
        use_the_dice_game(studio, page)


def test_a_third_kind_has_its_form_and_screen_in_the_static_studio_offline(run_with_dice, browser, tmp_path):
    run_with_dice("site", "loeschteich", "-o", "site")
    with web_space(tmp_path / "site") as (server, address), Studio(browser, f"{address}studio/", tmp_path) as studio:
        shows(page := studio.tab(), "Läuft jetzt auch ohne Internet")
        server.is_down = True
        page.close()
        use_the_dice_game(studio, studio.tab())
