"""A leader gives the Häuserspiel's resources other names and pictures, on a phone."""

import pytest
from browser_support import PHONE, button, link, saved
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_the_picture_library_is_searched_for_a_resources_new_name(installed):
    link(page := installed.started("Häuserspiel", device=PHONE), "Thema").click()
    page.locator(".noun input").first.fill("Seil")
    page.keyboard.press("Enter")
    saved(page)
    button(icon := page.locator(".with-theme-picture").first, "Bild aussuchen").click()
    expect(page.get_by_role("searchbox")).to_have_value("Seil")
    before = icon.locator(".theme-picture img").get_attribute("src")
    page.locator(".picture-grid button").first.click()
    expect(icon.locator(".theme-picture img")).not_to_have_attribute("src", before)
    expect(icon.locator("img:visible")).to_have_count(1)
