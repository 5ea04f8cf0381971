"""A list of words becomes an illustrated deck, with the real library."""

import pytest
from accessibility_support import expect_accessible
from browser_support import PHONE, button, link, shows
from playwright.sync_api import expect
from support import write

pytestmark = pytest.mark.slow

SETTINGS = 'format = 1\ntitle = "Tiere"\nlanguage = "de"\n[[deck]]\nid = "cards"\nsource = "cards.csv"\nsize = "poker"\ntemplate = "auto"\n'
NARROW = PHONE | {"viewport": {"width": 320, "height": 640}}


def open_animals(studio, folder):
    game = write(folder, {"game.toml": SETTINGS, "cards.csv": "Tier\nDer Löwe\nBiber\nErdmännchen\nRatten\n"})
    return studio.opened(game, studio.tab(device=NARROW))


def test_proposals_are_changed_accepted_marked_and_undone(studio, folder):
    page = open_animals(studio, folder)
    link(page, "Bilder finden").click()
    expect(button(page, "Der Löwe: Löwe")).to_be_visible()
    expect_accessible(page)
    button(page, "Erdmännchen: Ohne Bild").press("Enter")
    page.get_by_role("searchbox").fill("rabbits")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Hase", exact=True)).to_be_focused()
    expect_accessible(page)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(button(page, "Erdmännchen: Feldhase")).to_be_focused()
    button(page, "Ratten: Ratte").click()
    page.get_by_role("dialog").get_by_role("button", name="Ohne Bild").click()
    button(page, "3 Bilder übernehmen").dblclick()
    shows(page, "3 Karten haben jetzt ein Bild.")
    page.locator(".notice").get_by_role("button", name="Rückgängig").click()
    shows(page, "Zurückgenommen: gefundene Bilder")
    assert sorted(studio.files(page)) == ["cards.csv", "game.toml"]

    page.locator('a.piece[href$="/edit/cards/1"]').click()
    button(page, "Bild aussuchen").click()
    expect(beavers := page.get_by_role("button", name="Biber", exact=True)).to_have_count(3)
    beavers.last.click()
    expect(page.locator(".library-button img")).to_be_visible()
    page.reload()
    button(page, "Bild aussuchen").click()
    expect(beavers.last).to_have_attribute("aria-pressed", "true")
    expect(beavers.first).to_have_attribute("aria-pressed", "false")
    page.keyboard.press("Escape")
    files = studio.files(page)
    (name,) = (name for name in files if name.endswith(".svg"))
    assert name.encode() in files["cards.csv"] and b"Microsoft Corporation" in files[name]


def test_a_site_fetches_the_library_only_when_it_is_opened_and_then_keeps_it(static, site, folder):
    notes = (site / "studio/licences.txt").read_text("utf-8-sig")
    assert "\n@iconify-json/fluent-emoji-flat\n" in notes and "\nemojibase-data\n" in notes
    page = open_animals(static, folder)
    page.evaluate("navigator.serviceWorker.ready")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    assert not [path for path in static.server.asked if "/studio/library/" in path]
    static.server.is_down = True
    link(page, "Bilder finden").click()
    shows(page, "Beim ersten Mal brauchen sie Internet")
    expect(button(page, "1 Bild übernehmen")).to_be_visible()
    expect_accessible(page)
    static.server.is_down = False
    button(page, "Noch einmal versuchen").click()
    expect(button(page, "3 Bilder übernehmen")).to_be_visible()
    # The line goes once the file is stored.
    expect(page.get_by_text("Weitere Bilder werden geladen")).to_be_hidden()
    static.server.is_down = True
    page.reload()
    expect(button(page, "3 Bilder übernehmen")).to_be_visible()
