"""A starter in the static studio, before Python runs there."""

import pytest
from browser_support import PHONE, button, field, link, shows
from playwright.sync_api import expect

ASK = """async (paths) => {
    const { call } = await import(document.querySelector("link[href$='/api.js']").href);
    return Promise.all(paths.map((path) => call(path)));
}"""


class HeldPython:
    """Python's packs arrive only after `release`."""

    def __init__(self, studio, **options):
        self.held, self.is_released = [], False
        studio.begin(device=PHONE, service_workers="block", **options).route("**/packs/*", self.hold)

    def hold(self, route):
        route.continue_() if self.is_released else self.held.append(route)

    def release(self):
        self.is_released = True
        for route in self.held:
            route.continue_()


def open_first_card(page):
    expect(page.locator("a.piece img").first).not_to_have_js_property("naturalWidth", 0)
    page.locator("a.piece").first.click()
    expect(page.locator(".faces img").first).not_to_have_js_property("naturalWidth", 0)


@pytest.mark.slow
def test_what_is_typed_before_python_runs_outlives_a_double_click_and_a_reload(static):
    python = HeldPython(static)
    button(page := static.tab(), "Häuserspiel").dblclick()
    expect(page.locator("a.piece").first).to_be_visible()
    page.reload()
    open_first_card(page)
    before = page.locator(".faces img").first.get_attribute("src")
    field(page, "Name").fill("Biberburg")
    shows(page, "Wird gespeichert")
    page.reload()
    python.release()
    expect(field(page, "Name")).to_have_value("Biberburg")
    expect(page.locator(".faces img").first).not_to_have_attribute("src", before)
    link(page, "Karten").click()
    expect(link(page, "Biberburg")).to_be_visible()
    link(page, "spielpresse").click()
    expect(page.locator(".own")).to_have_count(1)


@pytest.mark.slow
def test_the_first_answers_are_pythons_own(static):
    python = HeldPython(static)
    button(page := static.tab(), "Häuserspiel").click()
    open_first_card(page)
    name, _, part, index = page.url.split("#/")[1].split("/")
    paths = [f"games/{name}", f"games/{name}/records/{part}/{index}?profile=home"]
    early = page.evaluate(ASK, paths)
    # Only the service can name a second game of the same starter.
    link(page, "spielpresse").click()
    button(page, "Häuserspiel").click()
    python.release()
    expect(page.locator("a.piece").first).to_be_visible()
    assert f"#/{name}/" not in page.url
    late = page.evaluate(ASK, paths)
    for gallery in (early[0], late[0]):
        for piece in (piece for component in gallery["components"] for piece in component["pieces"]):
            piece["face"] = piece["face"] and piece["face"].partition("?")[0]
    assert early == late


@pytest.mark.slow
def test_without_its_pack_a_starter_waits_for_python(static):
    python = HeldPython(static)
    static.context.route("**/starters/*.bin", lambda route: route.fulfill(body=b"half"))
    with (page := static.tab()).expect_response("**/starters/*.bin"):
        button(page, "Schatzsuche").click()
    python.release()
    shows(page, "Bereit zum Drucken")
