import pytest
from browser_support import PHONE, button, field, link, printed, saved, shows, type_in
from playwright.sync_api import expect
from support import all_text

pytestmark = pytest.mark.slow


def test_a_leader_chooses_an_effect_in_plain_words_and_tests_the_race(studio):
    page = studio.started("Auf großer Fahrt", device=PHONE)
    link(page, "Rückenwind").click()
    expect(field(page, "Wie viele Felder vor?")).to_have_value("3")
    page.get_by_label("Was passiert hier?").select_option(label="Leiter oder Rutsche")
    saved(page)
    field(page, "Auf welches Feld?").fill("77")
    shows(page, "Das Ziel ist Feld 40")
    type_in(page, "Auf welches Feld?", "19")
    page.reload()
    expect(field(page, "Auf welches Feld?")).to_have_value("19")
    link(page, "Testen").click()
    button(page, "Testspiele starten").click()
    shows(page, "Mit 6 Figuren dauert eine Partie")
    assert "Vor auf 19" in all_text(printed(studio, page))
