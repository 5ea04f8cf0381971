"""From a pasted list to the PDF of each of the five games, at a phone's width."""

import pytest
from accessibility_support import expect_fits
from browser_support import PHONE, button, link, printed, shows
from playwright.sync_api import expect
from support import all_text, copy_of

from generator.core import builtin

pytestmark = pytest.mark.slow

GAMES = [
    starter.words["de"]["list_title"] for starter in builtin.STARTERS.values() if "list_title" in starter.words["de"]
]
WORDS = "Amsel Birke Chor Dachs Eiche Farn Gras Hecke Igel Jurte Kothe Linde Moos Nebel Otter Pilz".split()  # noqa: SIM905


def test_a_pasted_list_prints_as_each_game_and_turns_into_another(studio):
    page = studio.tab(device=PHONE)
    for title in GAMES:
        page.evaluate("location.hash = '#/'")
        button(page, "Liste einfügen").tap()
        page.locator("dialog textarea").fill("\n".join(WORDS))
        page.get_by_role("radio", name=title).check()
        page.get_by_label("So soll das Spiel heißen").fill(f"Unser {title}")
        button(page, "Spiel anlegen").dblclick()
        expect(page.locator("a.piece").first).to_be_visible()
        expect(page.locator(".check-notes li").first).to_be_visible()
        expect_fits(page)
        text = all_text(printed(studio, page))
        assert f"Unser {title}" in text and all(word in text for word in WORDS[:13])

    link(page, "Karten").tap()
    expect(page.locator("a.piece").first).to_be_visible()
    page.reload()
    button(page, "Mehr").tap()
    button(page, "Anderes Spiel daraus machen").tap()
    page.get_by_role("dialog").get_by_role("button", name="Bingo").dblclick()
    shows(page, "Das ist euer neues Spiel.")
    expect(link(page, "Kothe")).to_be_visible()
    page.evaluate("location.hash = '#/'")
    expect(page.locator(".pick.own")).to_have_count(len(GAMES) + 1)


def test_a_print_for_another_number_of_players_has_notes_of_its_own(installed, tmp_path):
    copy_of("bingo", tmp_path / "games")
    page = installed.tab(f"{installed.address}#/game/print", device=PHONE)
    page.get_by_label("Wie viele spielen mit?").fill("7")
    expect(page.locator(".check-notes")).to_contain_text("Mit 7 Scheinen")
