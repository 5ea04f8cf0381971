"""Every screen, on the smallest phone and at a desk, in both colour schemes: as axe-core judges it, and in its frame."""

import re

import pytest
from accessibility_support import list_axe_faults, needs_axe
from browser_support import DESK, PHONE, answer, button, link, shows
from playwright.sync_api import expect
from support import all_text, copy_of, edit, quiz

pytestmark = pytest.mark.slow

SMALL_PHONE = {"width": 320, "height": 568}


def press(*labels):
    def press_each(page):
        for label in labels:
            page.locator("main").get_by_role("button", name=label).first.press("Enter")

    return press_each


def open_folds(page):
    # A rule's text is inert until its editor has come, with a fold of its own.
    expect(page.locator("main [inert]")).to_have_count(0)
    for summary in page.locator("main summary:visible").all():
        summary.press("Enter")


def type_too_many_players(page):
    answer(page, "Wie viele spielen mit?").fill("99")


# The address after "#/", what the user does there, and a selector for what shows once the screen is whole.
SCREENS = [
    ("", None, ".own"),
    ("", press("Umbenennen"), "dialog input"),
    ("", press("Liste einfügen"), "dialog textarea"),
    ("-new/haeuserspiel", None, ".own"),
    ("haeuserspiel/cards", None, ".verdict .good"),
    ("haeuserspiel/edit/lodgings/0", open_folds, ".faces img"),
    ("haeuserspiel/edit/lodgings/0", press("Bild aussuchen"), "dialog [type=search]"),
    ("haeuserspiel/cards/lodgings", None, "main table"),
    ("haeuserspiel/edit/events/0", None, ".faces img"),
    ("haeuserspiel/edit/events@en/0", None, ".original"),
    ("haeuserspiel/view/board/0", None, ".close-up img"),
    ("haeuserspiel/designer/events/front", None, ".canvas .preview"),
    ("haeuserspiel/look", open_folds, ".faces img"),
    ("haeuserspiel/rules", None, ".rule-sections"),
    ("haeuserspiel/edit/rules/1", open_folds, ".wording-area"),
    ("haeuserspiel/theme", None, ".theme-form"),
    ("haeuserspiel/edit/-settings/0", None, ".field"),
    ("haeuserspiel/test", press("Testspiele starten"), ".report"),
    ("haeuserspiel/print", type_too_many_players, "[aria-invalid=true]"),
    ("loeschteich/edit/tiles/1", None, ".cells"),
    ("loeschteich/play", None, ".spot"),
    ("quiz/cards", None, ".verdict .problems"),
    ("quiz/cards", press("Auswählen"), ".selection-bar"),
    ("quiz/cards", press("Anderes Spiel daraus machen"), "dialog .pick"),
    ("quiz/design/cards", None, ".look-option[data-drawn]"),
    ("quiz/design/cards", press("Von anderem Stapel übernehmen"), "dialog .look-sources"),
    ("quiz/print", open_folds, ".print-problems li"),
    ("spare/print", press("Seite 1"), "dialog img"),
    ("broken/cards", None, ".problems"),
    ("", lambda page: button(page.get_by_role("group", name="Reserve"), "Löschen").press("Enter"), ".notice button"),
    ("", open_folds, ".trash li"),
    ("spare/cards", None, "main .primary"),
]


def write_games(folder):
    folder.mkdir(exist_ok=True)
    for name in ("haeuserspiel", "loeschteich"):
        copy_of(name, folder).rename(folder / name)
    quiz(folder / "quiz", "title,count\nKnoten,2\n漢,1\nFeuer,0\n")
    edit(quiz(folder / "spare") / "game.toml", 'title = "Lagerquiz"', 'title = "Reserve"')
    (quiz(folder / "broken") / "game.toml").write_text("title = ")


# Unlike following a link, this also draws the screen anew that is shown already.
SHOW_SCREEN = """address => { history.pushState(null, "", `#/${address}`); dispatchEvent(new Event("hashchange")); }"""
LIST_FRAME_FAULTS = """() => {
    const root = document.documentElement;
    function isCovered(element) {
        const { x, y, width, height } = element.getBoundingClientRect();
        return [0.1, 0.5, 0.9].some((at) => !element.contains(document.elementFromPoint(x + width * at, y + height / 2)));
    }
    scrollTo(0, root.scrollHeight);
    // On a phone, the designer takes the room of the tabs.
    const isDesigning = innerWidth <= 760 && document.querySelector(".canvas");
    const controls = [...document.querySelectorAll("header :is(a, button), .offer .primary:not([hidden])")]
        .filter((control) => !(isDesigning && control.closest(".tabs")));
    const covered = document.querySelector("dialog") ? [] : controls.filter(isCovered);
    scrollTo(0, 0);
    return [...(root.scrollWidth > root.clientWidth ? ["scrolls sideways"] : []), ...covered.map((each) => each.outerHTML)];
}"""


@needs_axe
def test_every_screen_is_accessible_and_keeps_its_controls_in_reach(installed, tmp_path):
    write_games(tmp_path / "games")
    context, faults = installed.begin(), []
    # Drawing the cards would take most of the time, and axe-core does not look into pictures.
    context.route(re.compile("/(faces|pages)/"), lambda route: route.abort())
    page = installed.tab()
    for address, act, selector in SCREENS:
        page.keyboard.press("Escape")
        page.evaluate(SHOW_SCREEN, address)
        expect(page.locator("main")).to_have_attribute("aria-busy", "false")
        if act:
            act(page)
        expect(page.locator(selector).first).to_be_visible(timeout=180_000)
        found = page.evaluate(LIST_FRAME_FAULTS)
        page.set_viewport_size(SMALL_PHONE)
        found += page.evaluate(LIST_FRAME_FAULTS)
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            found += list_axe_faults(page, only_serious=True)
        page.set_viewport_size(DESK["viewport"])
        faults += [(address, fault) for fault in found]
    assert faults == []


def test_a_card_keeps_its_shape_without_its_picture_and_a_pdf_takes_two_taps(installed, folder):
    held = []
    installed.begin(device=PHONE).route("**/faces/**", lambda route: held.append(route))
    page = installed.opened(quiz(folder, "title\nKnoten\nFeuer\n"))
    for state in ("pending", "failed"):
        expect(card := link(page, "Knoten").locator("img")).to_have_attribute("data-state", state)
        box = card.bounding_box()
        assert box["width"] / box["height"] == pytest.approx(63 / 88, abs=0.02)
        shows(page, "Bereit zum Drucken")
        # For a picture that is only asked for later.
        installed.context.route("**/faces/**", lambda route: route.abort())
        while held:
            held.pop().abort()
    link(page, "Drucken").tap()
    expect(button(page, "PDF herunterladen")).to_be_in_viewport(ratio=1)
    assert installed.download(page, "PDF herunterladen").suffix == ".pdf"
    expect(first := page.get_by_role("img", name="Seite 1").and_(page.locator("canvas"))).to_be_in_viewport(ratio=1)
    assert first.evaluate("(page) => new Set(page.getContext('2d').getImageData(0, 0, 400, 600).data).size") > 50
    button(page, "Seite 1").tap()
    button(page, "Nächste Seite").press("ArrowRight")
    shows(page, "Seite 2 von 2")


def test_a_notice_undoes_its_step_and_chosen_cards_print_alone(installed, tmp_path):
    table = quiz(tmp_path / "games/quiz", "id,title\na,Knoten\nb,Feuer\nc,Zelt\n") / "cards.csv"
    page = installed.tab(f"{installed.address}#/quiz/print/cards/a%2Cc")
    text = all_text(installed.download(page, "PDF herunterladen"))
    assert [title in text for title in ("Knoten", "Feuer", "Zelt")] == [True, False, True]
    link(page, "Karten").click()
    button(page, "Neuer Kartenstapel").click()
    link(page, "Zu allen Karten").click()
    button(page.locator(".deck", has_text="Neuer Stapel"), "Stapel entfernen").click()
    button(page.locator(".notice"), "Rückgängig").click()
    shows(page, "Zurückgenommen")
    assert table.with_name("game.toml").read_text("utf-8").count("[[deck]]") == 2
