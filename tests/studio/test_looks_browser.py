"""A leader chooses how a deck looks, on a phone."""

import io
import tomllib

import pytest
from accessibility_support import expect_accessible
from browser_support import PHONE, button, field, link, printed, shows
from designer_support import Designer
from PIL import Image
from playwright.sync_api import expect
from support import all_text, card_svg, write

pytestmark = pytest.mark.slow

HEAD = 'format = 1\ntitle = "Tiere"\nlanguage = "de"\n'
DECK = '[[deck]]\nid = "cards"\ntitle = "Waldtiere"\nsource = "cards.csv"\n'
ANIMALS = "Tier;Text;Bild;Kraft\nBiber;Baut Burgen.;events/beaver;7\nWespe;Sticht gern.;events/wasp;3\n"
NARROW = PHONE | {"viewport": {"width": 320, "height": 640}}


def open_looks(studio, folder, template="auto", files=None, **options):
    settings = f'{HEAD}{DECK}template = "{template}"\n'
    game = write(folder, {"game.toml": settings, "cards.csv": ANIMALS, **(files or {})})
    link(page := studio.opened(game, studio.tab(**{"device": PHONE} | options)), "Gestalten").click()
    return page


def option(page, name):
    return page.locator(".look-option").filter(has=page.get_by_text(name, exact=True))


def step(page, name):
    page.locator(".look-steps").get_by_role("link", name=name).click()


def expect_chosen(page, name):
    expect(option(page, name)).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".look-faces")).to_have_attribute("aria-busy", "false")


def read_deck(studio, page):
    return tomllib.loads(studio.files(page)["game.toml"].decode())["deck"][0]


def test_a_look_is_chosen_undone_reloaded_and_followed_in_a_second_tab(studio, folder):
    page = open_looks(studio, folder)
    expect(option(page, "Foto mit Unterschrift")).to_contain_text("ohne „Text“, „Kraft“")
    # What lies far below is not drawn yet.
    expect(option(page, "Fertiges Bild").locator("img")).to_have_count(0)
    promised = option(page, "Foto mit Unterschrift").locator("img").get_attribute("src")
    option(page, "Foto mit Unterschrift").dblclick()
    shows(page, "Wird so nicht gedruckt: Text, Kraft")
    expect(page.get_by_alt_text("Vorderseite")).to_have_attribute("src", promised)
    button(page, "Rückgängig").click()
    shows(page, "Zurückgenommen: Waldtiere: Vorderseite gewählt")
    expect_chosen(page, "Automatisch")
    expect(button(page, "Rückgängig")).to_be_disabled()

    step(page, "Farbe")
    for colour in ("Rot", "Gelb", "Blau"):
        option(page, colour).tap()
    expect_chosen(page, "Blau")
    page.reload()
    expect_chosen(page, "Blau")
    other = studio.tab(page.url)
    step(other, "Größe")
    option(other, "Minikarte").tap()
    expect_chosen(other, "Minikarte")
    page.bring_to_front()
    step(page, "Größe")
    expect_chosen(page, "Minikarte")
    other.close()

    page.get_by_label("Breite").fill("riesig")
    button(page, "Übernehmen").click()
    shows(page, "ist keine Größe")
    page.get_by_label("Breite").fill("60,5")
    page.get_by_label("Höhe").fill("80")
    page.keyboard.press("Enter")
    expect(option(page, "Eure Größe")).to_contain_text("60,5 × 80 mm")
    step(page, "Inhalt")
    field(page, "Name des Stapels").fill("Wildtiere")
    page.get_by_role("checkbox", name="Kraft").click(delay=400)
    shows(page, "Nur Notiz")
    deck = read_deck(studio, page)
    assert [deck[key] for key in ("colour", "size", "title", "notes")] == [
        "#2470ad",
        [60.5, 80],
        "Wildtiere",
        ["Kraft"],
    ]
    text = all_text(printed(studio, page))
    assert "Baut Burgen" in text and "Kraft" not in text


def test_an_own_template_stays_and_another_games_look_is_taken_over(studio, folder):
    studio.started("Häuserspiel", device=PHONE).close()
    own = card_svg('<text x="9" y="20">{{ title }}</text>')
    page = open_looks(studio, folder, "mine.svg", {"mine.svg": own})
    shows(page, "Sie wird nie überschrieben")
    expect(link(page, "Vorderseite frei gestalten")).to_have_count(0)
    # After a reload, a browser has not read the other game yet.
    page.reload()
    button(page, "Von anderem Stapel übernehmen").click()
    page.get_by_role("dialog").get_by_text("Häuserspiel").click()
    expect(option(page, "Ereigniskarten").locator("img")).to_be_visible()
    option(page, "Ereigniskarten").dblclick()
    shows(page, "Aussehen von „Ereigniskarten“ übernommen")
    expect_chosen(page, "Eure Gestaltung")
    expect(link(page, "Vorderseite frei gestalten")).to_be_visible()
    button(page, "Zurück zum Original").click()
    expect_chosen(page, "Eure Vorlage")
    expect(option(page, "Eure Gestaltung")).to_be_visible()

    step(page, "Hinten")
    Image.new("RGB", (800, 1100), "teal").save(picture := io.BytesIO(), "PNG")
    upload = {"name": "hinten.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    page.get_by_label("Eigenes Bild nehmen").set_input_files(upload)
    expect_chosen(page, "Euer Bild")
    expect(page.get_by_alt_text("Rückseite")).to_be_visible()
    files = studio.files(page)
    assert files["mine.svg"] == own.encode() and "cards-front.toml" in files
    assert tomllib.loads(files["game.toml"].decode())["deck"][0]["back"] in files


def test_the_bundled_games_back_is_changed_and_comes_back(installed):
    page = installed.started("Löschteich", device=PHONE)
    link(page, "Gestalten").click()
    original = page.get_by_alt_text("Rückseite").get_attribute("src")
    option(page, "Nur Punkte").tap()
    expect(page.get_by_alt_text("Rückseite")).not_to_have_attribute("src", original)
    button(page, "Zurück zum Original").click()
    expect(page.get_by_alt_text("Rückseite")).to_have_attribute("src", original)


def test_the_designer_returns_to_its_side_and_is_one_tap_away(installed, folder):
    page = open_looks(installed, folder)
    step(page, "Hinten")
    expect(link(page, "Weiter gestalten")).to_have_count(0)
    link(page, "Rückseite frei gestalten").tap()
    Designer(page).press("Hintergrund", "Rosa")
    Designer(page).settle()
    link(page, "Fertig").tap()
    expect_chosen(page, "Eure Gestaltung")
    expect(link(page, "Weiter gestalten")).to_be_in_viewport()
    link(page, "Weiter gestalten").tap()
    expect(page.locator(".design-top [aria-current=page]")).to_have_text("Hinten")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_each_step_is_accessible_on_a_narrow_phone(installed, folder, scheme):
    page = open_looks(installed, folder, "photo", device=NARROW, color_scheme=scheme)
    shows(page, "Wird so nicht gedruckt")
    for name in ("Vorne", "Farbe", "Hinten", "Größe", "Inhalt"):
        step(page, name)
        expect(page.locator(".look-option[data-drawn], .look-columns").first).to_be_visible()
        expect_accessible(page)


def test_quick_taps_on_two_colours_both_count_though_a_phone_calls_them_a_double_click(installed, folder):
    step(page := open_looks(installed, folder), "Farbe")
    for count, colour in enumerate(("Rot", "Blau"), 1):
        option(page, colour).dispatch_event("click", {"detail": count, "clientX": 100 * count, "clientY": 400})
    expect_chosen(page, "Blau")
    assert read_deck(installed, page)["colour"] == "#2470ad"
