"""The designer the second time: with keys, after undo and a reload, in two tabs, and with faults to mend."""

import tomllib

import pytest
from accessibility_support import expect_accessible
from browser_support import PHONE, button, link, shows
from designer_support import MEASURE, Designer, hold_requests
from playwright.sync_api import expect
from support import QUIZ, card_svg, quiz

pytestmark = pytest.mark.slow

CARDS = "Name,Text\nFuchs,schlau\nAxt,sehr scharf und auch ziemlich schwer\nZelt,dicht\n"
LAYOUT = """size = [63, 88]
box = [
  { name = "band", type = "shape", place = [0, 0, 63, 20], fill = "sky" },
  { name = "title", type = "text", place = [10, 5, 40, 10], column = "Name" },
  { name = "text", type = "text", place = [10, 40, 40, 20], column = "Text" },
]
"""


def go_to_designer(page):
    page.evaluate("location.hash = location.hash.replace(/cards$/, 'designer/cards/front')")


def open_designer(studio, folder, **options):
    game = quiz(folder, CARDS, settings=QUIZ.replace("text-card", "look.toml"), files={"look.toml": LAYOUT})
    page = studio.opened(game, studio.tab(**options))
    go_to_designer(page)
    return Designer(page)


def read_boxes(studio, designer):
    designer.settle()
    return {box["name"]: box for box in tomllib.loads(studio.files(designer.page)["look.toml"].decode())["box"]}


def test_a_drag_needs_no_service_and_outlives_its_tab(studio, folder):
    designer = open_designer(studio, folder)
    studio.break_saving(page := designer.page)
    release = designer.hold((30, 50), (31, 70))
    assert designer.read_place() == [11.5, 60, 40, 20]
    expect(page.locator(".stand-in")).to_be_visible()
    release()
    expect(page.locator(".design-state")).to_have_text("Nicht gespeichert.")
    assert designer.read_place() == [11.5, 60, 40, 20]
    page.reload()
    expect(page.get_by_role("button", name="Rückgängig")).to_be_enabled()
    assert read_boxes(studio, designer)["text"]["place"] == [11.5, 60, 40, 20]


def test_keys_and_tools_are_undone_step_by_step(installed, folder):
    designer = open_designer(installed, folder)
    page = designer.page
    designer.tap((30, 10))
    for key in ("ArrowRight", "ArrowRight", "Shift+ArrowDown", "Control+d", "r"):
        page.keyboard.press(key)
    designer.press("Lage", "Ganz nach hinten", "Sperren")
    page.keyboard.press("Delete")
    copy, _, title, _ = read_boxes(installed, designer).values()
    assert (title["place"], copy["place"], copy["turn"], copy["locked"]) == (
        [11, 5, 40, 10.5],
        [14, 8, 40, 10.5],
        15,
        True,
    )
    designer.tap((30, 50))
    page.get_by_role("button", name="Löschen").dblclick()
    assert len(read_boxes(installed, designer)) == 3
    for what in ("Element", "Sperren", "Reihenfolge"):
        page.keyboard.press("Control+z")
        expect(page.locator(".notice")).to_contain_text(f"{what} geändert")
    assert list(read_boxes(installed, designer)) == ["band", "title", "text", copy["name"]]


def test_two_tabs_merge_and_ask_about_the_same_setting(installed, folder):
    first = open_designer(installed, folder)
    # A hidden tab does not look for changes, and so misses the first one's.
    installed.context.add_init_script("Object.defineProperty(document, 'hidden', { value: true })")
    second = Designer(installed.tab(first.page.url))
    for designer in (first, second):
        designer.tap((30, 50))
    first.drag((30, 50), (30, 70))
    first.settle()
    second.drag((30, 50), (30, 35))
    expect(second.page.locator(".canvas .selection")).to_have_attribute("d", "M10,60 50,60 50,80 10,80z")
    button(second.page, "Die andere behalten").click()
    expect(second.page.locator(".design-state")).to_have_text("Alles passt")
    assert second.read_place() == [10, 60, 40, 20]
    first.press("Schrift", "Fett")
    second.press("Schrift", "Kursiv")
    expect(first.page.get_by_label("Kursiv")).to_be_checked()
    text = read_boxes(installed, first)["text"]
    assert (text["place"], text["bold"], text["italic"]) == ([10, 60, 40, 20], True, True)


def test_on_a_narrow_phone_a_fault_is_marked_and_leads_to_its_card(installed, folder):
    narrow = PHONE | {"viewport": {"width": 320, "height": 640}}
    designer = open_designer(installed, folder, device=narrow)
    page = designer.page

    designer.press("Alle Elemente")
    expect_accessible(page)
    designer.tap((30, 50))
    designer.type_place(10, 40, 14, 4)
    expect(page.locator(".design-state")).to_have_text("1 Hinweis")
    assert page.evaluate(MEASURE, ".canvas .fault") == [10, 40, 14, 4]
    expect_accessible(page)
    page.emulate_media(color_scheme="dark")
    designer.press("Axt")
    shows(page, "2 von 3")
    designer.press("Fläche", "Füllung")
    expect_accessible(page)
    page.get_by_label("Deckkraft (%)", exact=True).scroll_into_view_if_needed()
    expect(page.locator(".canvas .card")).to_be_in_viewport(ratio=1)
    button(page, "Vorige Karte").tap()
    shows(page, "1 von 3")
    button(page, "Längster Text").tap()
    shows(page, "2 von 3")


def test_work_goes_on_during_a_slow_save_whose_end_leaves_the_text_being_typed_alone(installed, folder):
    designer = open_designer(installed, folder)
    page = designer.page
    release = hold_requests(page)
    designer.press("Hintergrund", "Rosa", "Text")
    designer.choose("Zeigt", "Denselben Text auf allen Karten")
    designer.type("Text", "ac")
    page.keyboard.press("ArrowLeft")
    page.get_by_role("textbox").evaluate("(area) => { self.area = area; }")
    release()
    designer.settle()
    page.keyboard.type("b")
    assert page.evaluate("[area.isConnected, area.value]") == [True, "abc"]


def test_two_fingers_enlarge_the_card_and_move_no_box(installed, folder):
    designer = open_designer(installed, folder, device=PHONE)
    card = designer.page.locator(".canvas .card")
    before = card.bounding_box()
    designer.pinch((30, 50), 20, 40)
    assert card.bounding_box()["width"] == pytest.approx(2 * before["width"], rel=0.05)
    designer.drag((30, 50), (30, 58))
    assert read_boxes(installed, designer)["text"]["place"] == pytest.approx([10, 48, 40, 20], abs=0.2)


def test_an_own_template_says_so_and_its_back_can_still_be_designed(installed, folder):
    page = installed.opened(quiz(folder, template=card_svg('<text x="9" y="9">{{ title }} {{ text }}</text>')))
    go_to_designer(page)
    shows(page, "aus einer eigenen Vorlage")
    link(page, "Hinten").click()
    (designer := Designer(page)).press("Hintergrund", "Lila")
    designer.press("Zurück zum Original")
    shows(page, "wird das Original gedruckt")
    assert not tomllib.loads(installed.files(page)["game.toml"].decode())["deck"][0].get("back")
