"""In both studios, on a narrow phone: a theme, and rules without code."""

import tomllib

import pytest
from accessibility_support import expect_fits
from browser_support import PHONE, button, field, saved
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_a_leader_rewords_the_rules_and_renames_a_resource(studio):
    page = studio.started("Häuserspiel", device=PHONE | {"viewport": {"width": 320, "height": 700}})
    home = page.url.removesuffix("/cards")

    page.goto(f"{home}/rules")
    button(page, "„Tauschen“ nach oben").click()
    expect(page.locator(".rule-sections a").nth(2)).to_have_text("Tauschen")
    expect_fits(page)
    page.get_by_role("link", name="Vorbereitung").first.click()
    expect(text := field(page, "Text")).to_contain_text("Der Rest ist die Bank.")
    assert "{" not in text.inner_text() and "*" not in text.inner_text()
    expect_fits(page)
    text.press("Control+Home")
    page.keyboard.type("Hallo {{ du\n")
    saved(page)
    page.reload()
    expect(text).to_contain_text("Hallo {{ du")
    page.get_by_label("Wortlaut der Ausgabe").select_option(label="Ohne Basteln")
    expect(text).to_contain_text("Radiergummi")
    text.get_by_role("link", name="Holz").click()
    expect(page.locator(".wanted")).to_contain_text("Vorrat zu Beginn")

    page.goto(f"{home}/theme")
    group = page.get_by_role("group", name="Rohstoff 1")
    group.get_by_label("Name").fill("Seil")
    group.get_by_label("Mehrzahl").fill("Seile")
    group.get_by_role("button", name="Umbenennen").dblclick()
    saved(page)
    expect_fits(page)

    page.goto(f"{home}/rules")
    button(page, "Hausregel").click()
    text.fill("Wer singt, bekommt ")
    saved(page)
    page.get_by_text("Zahl oder Name aus dem Spiel einfügen").click()
    button(page, "Vorrat zu Beginn").click()
    expect(text).to_contain_text("Seile")
    saved(page)
    sections = tomllib.loads(studio.files(page)["rules.toml"].decode())["section"]
    assert sections[-2]["text"] == "Wer singt, bekommt {{ start_stock }}"
    assert "{% if pencil %}Legt Bleistift" in next(own["text"] for own in sections if "Hallo" in own["text"])
