"""The editor on a phone: what is in sight, what its buttons write, and what a deletion asks."""

import pytest
from accessibility_support import expect_accessible
from browser_support import PHONE, answer, button, field, link, saved
from playwright.sync_api import expect
from support import copy_of, edit

pytestmark = pytest.mark.slow


def expect_uncovered(part):
    """It is on the screen, and neither the preview nor the tabs lie over its middle."""
    expect(part).to_be_in_viewport(ratio=0.95)
    assert part.evaluate("""(part) => { const { x, y, width, height } = part.getBoundingClientRect();
        return part.contains(document.elementFromPoint(x + width / 2, y + height / 2)); }""")


def test_faults_deletions_and_text_buttons_on_a_phone(studio, tmp_path):
    game = copy_of("haeuserspiel", tmp_path)
    # The gallery goes colour by colour, so the table's third row is now its second card.
    edit(game / "lodgings.csv", "Hängematte;Braun", "Hängematte;Lila")
    page = studio.opened(game, studio.tab(device=PHONE, color_scheme="dark"))
    link(page, "Matschwiese").tap()
    link(page, "Nächste →").tap()
    expect(field(page, "Name")).to_have_value("Laubhütte")
    expect(page.get_by_role("heading", level=1)).to_contain_text("2 von 24")
    for part in (field(page, "Name"), page.get_by_alt_text("Vorschau")):
        expect_uncovered(part)
    assert "ziehen" not in page.locator("main").inner_text()

    rent, fault = page.get_by_role("group", name="Miete").get_by_label("Holz"), page.get_by_text("eine ganze Zahl ein")
    rent.fill("x")
    # Each answer draws the field's messages anew.
    saved(page)
    expect_uncovered(fault)
    expect(rent).to_have_attribute("aria-invalid", "true")
    page.reload()
    expect(rent).to_have_value("x")
    page.evaluate("scrollTo(0, 0)")
    expect_uncovered(button(page, "Prüfen: Miete"))
    expect_accessible(page)
    button(page, "Prüfen: Miete").tap()
    expect_uncovered(fault)
    rent.fill("0")
    expect(fault).to_have_count(0)

    link(page, "Zu allen Karten").tap()
    link(page, "Steinbruch").tap()
    for choice in ("Abbrechen", "Trotzdem löschen"):
        button(page, "Löschen").tap()
        expect(page.get_by_role("dialog")).to_contain_text("Schatzkarte")
        button(page.get_by_role("dialog"), choice).tap()
    button(page.locator(".notice"), "Rückgängig").tap()
    link(page, "Steinbruch").tap()
    button(page, "Löschen").tap()
    button(page, "Trotzdem löschen").tap()
    page.locator("li", has_text="Schatzkarte").get_by_role("link", name="Beheben").tap()
    expect(page.get_by_label("Was passiert?")).to_have_value("goto")
    page.get_by_label("Zu welchem Feld?").select_option(label="Laubhütte")
    expect(page.locator(".problems")).to_have_count(0)

    (text := field(page, "Text")).fill("Grabt tief")
    button(page, "Fett").tap()
    expect(text).to_have_value("Grabt **tief**")
    text.press("End")
    button(page, "Symbol").tap()
    expect(heart := button(page.get_by_role("dialog"), "Herz")).to_be_visible()
    expect_accessible(page)
    heart.tap()
    expect(text).to_have_value("Grabt **tief**{heart}")
    saved(page)
    assert "Grabt **tief**{heart};goto laubhuette" in studio.files(page)["events.csv"].decode()


def test_a_tile_stays_uncovered_with_its_fault_beside_it(installed):
    page = installed.started("Löschteich", device=PHONE)
    link(page, "t01").tap()
    page.get_by_role("radio", name="Reihe 2, Spalte 1").tap()
    button(page, "rechts").tap()
    expect_uncovered(page.get_by_text("im Nichts"))
    expect(page.locator(".cells")).to_be_in_viewport(ratio=0.95)
    expect(page.locator(".frame button")).to_have_count(0)
    expect_accessible(page)


def test_a_fault_that_only_a_variant_has_is_shown_at_its_field(installed):
    page = installed.started("Häuserspiel")
    link(page, "Sturmholz").click()
    field(page, "Text").fill("Holz für alle Zelte!")
    link(page, "Drucken").click()
    answer(page, "Für Jüngere").check()
    page.locator("li", has_text="in dieser Variante nicht").get_by_role("link", name="Beheben").click()
    expect(page.locator("[data-field=text]")).to_contain_text("in dieser Variante nicht")
    field(page, "Text").fill("Holz für alle!")
    saved(page)
    expect(page.locator(".problems")).to_have_count(0)
