"""On a phone, in German: the page stays with its card, its language and its report."""

import re
import time

import pytest
from accessibility_support import expect_fits
from browser_support import PHONE, answer, button, field, link, saved, shows, type_in
from playwright.sync_api import expect
from support import copy_of, edit, page_texts, quiz

pytestmark = pytest.mark.slow

CARDS = "title,text\nKnoten,eins\nFeuer,zwei\nZelt,drei\n"


def write_outside(studio, page, table, content):
    """In a browser it goes straight into the storage, past the history."""
    if not studio.is_static:
        return (studio.folder / "games/game" / table).write_bytes(content)
    return page.evaluate(
        """async ([path, bytes]) => {
            const store = await import(new URL("store.js", document.querySelector("script[src$='app.js']").src));
            const { marks } = (await store.read(() => [])).games.find(({ name }) => name === "game");
            const file = { path, state: "1", was: marks[path], mark: `${Date.now()} x`, content: new Uint8Array(bytes) };
            await store.write([{ name: "game", isNew: false, entry: false, files: [file] }]);
        }""",
        [table, list(content)],
    )


def test_typing_stays_on_its_card_while_another_program_inserts_a_row(installed, tmp_path):
    table = copy_of("haeuserspiel", tmp_path / "games") / "lodgings.csv"
    page = installed.tab(f"{installed.address}#/game/edit/lodgings/3", device=PHONE)
    before = table.read_bytes()
    field(page, "Name").press("End")
    page.keyboard.type(" ")
    page.keyboard.type("a")
    # As soon as the studio has written, while it is still working on its answer.
    while b"Bachufer a" not in (written := table.read_bytes()):
        time.sleep(0.001)
    table.write_bytes(written.replace(b"Matschwiese;", b"Neu;Lila;3 Holz;1 CO2;;neu\r\nMatschwiese;"))
    page.keyboard.type("m See", delay=60)
    saved(page)
    assert table.read_bytes().splitlines()[2:] == before.replace(b"Bachufer", b"Bachufer am See").splitlines()[1:]
    page.reload()
    expect(field(page, "Name")).to_have_value("Bachufer am See")


def test_a_waiting_edit_is_not_taken_for_one_of_the_card_that_got_its_number(installed, tmp_path):
    table = quiz(tmp_path / "games/game", CARDS) / "cards.csv"
    page = installed.tab(f"{installed.address}#/game/edit/cards/0", device=PHONE)
    expect(field(page, "Text")).to_have_value("eins")
    mend = installed.break_saving(page)
    field(page, "Text").fill("Palstek")
    shows(page, "Nicht gespeichert.")
    link(page, "Zu allen Karten").click()
    table.write_text("title,text\nZelt,drei\nFeuer,zwei\nKnoten,eins\n")
    page.locator("a.piece[href$='/0'][aria-label=Zelt]").click()
    expect(field(page, "Text")).to_have_value("drei")
    mend()
    type_in(page, "Text", "Kothe")
    assert table.read_text("utf-8-sig").split()[1:] == ["Zelt,Kothe", "Feuer,zwei", "Knoten,Palstek"]


def test_a_deleted_card_that_comes_back_is_named_and_deleted_again(studio, folder):
    studio.begin(device=PHONE)
    link(page := studio.opened(quiz(folder, CARDS)), "Feuer").click()
    button(page, "Löschen").click()
    link(page, "Zelt").click()
    shows(page, "2 von 2")
    write_outside(studio, page, "cards.csv", CARDS.encode())
    told = "Feuer hattet ihr gelöscht, ist aber wieder da."
    expect(page.locator(".banners")).to_contain_text(told)
    page.reload()
    expect(page.locator(".banners")).to_contain_text(told)
    expect((other := studio.tab(page.url)).locator(".banners")).to_contain_text(told)
    expect_fits(page)
    button(page, "Zurückholen").dblclick()
    for tab in (page, other):
        shows(tab, "2 von 2")
        expect(field(tab, "Titel")).to_have_value("Zelt")
        expect(button(tab, "Zurückholen")).to_be_hidden()
    assert b"Feuer" not in studio.files(page)["cards.csv"]
    button(page, "Rückgängig").click()
    expect(field(page, "Titel")).to_have_value("Feuer")


def test_a_missing_translation_is_mended_in_the_translation(studio, tmp_path):
    edit(events := copy_of("haeuserspiel", tmp_path) / "events.csv", "Ein Biber hat sich", "Ein Otter hat sich")
    studio.begin(device=PHONE)
    link(page := studio.opened(events.parent), "Drucken").click()
    answer(page, "Englisch").check()
    page.locator("li", has_text="Ein Otter").get_by_role("link", name="Beheben").dblclick()
    expect(field(page, "Text")).to_be_focused()
    page.reload()
    expect(field(page, "Text")).to_be_focused()
    expect(field(page, "Text")).to_be_in_viewport()
    expect_fits(page)
    page.keyboard.insert_text("An otter miscounted.")
    saved(page)
    files = studio.files(page)
    assert files["events.csv"] == events.read_bytes() and b"An otter" in files["translations/en/texts.csv"]
    button(page, "Rückgängig").click()
    expect(field(page, "Text")).to_have_value("")


def read_report(page):
    return page.locator(".report").inner_text()


def test_each_verdict_stands_above_its_own_report(studio, tmp_path):
    table = copy_of("haeuserspiel", tmp_path) / "lodgings.csv"
    row = next(line for line in table.read_text("utf-8").splitlines() if line.startswith("Pfadiburg"))
    edit(table, row, re.sub(r";\d+ (Holz|Stein)[^;]*", ";1 Stein", row, count=1))
    studio.begin(device=PHONE)
    link(page := studio.opened(table.parent), "Testen").click()
    button(page, "Testspiele starten").click()
    expect(page.locator(".tips")).to_contain_text("Pfadiburg", timeout=180_000)
    first, first_text = read_report(page), page_texts(studio.download(page, "Bericht herunterladen"))
    other = studio.tab(page.url)
    assert read_report(other) == first
    button(page.locator(".tips li", has_text="Pfadiburg"), "Übernehmen").click()
    for tab in (page, other):
        shows(tab, "seit diesem Test geändert")
    button(page, "Testspiele starten").dblclick()
    expect(button(page, "Anhalten")).to_be_visible()
    expect(page.locator("h2.remark")).to_be_visible(timeout=180_000)
    second = read_report(page)
    assert second != first
    expect_fits(page)
    expect(other.get_by_text("seit diesem Test geändert")).to_be_hidden()
    page.reload()
    assert read_report(other) == read_report(page) == second
    assert page_texts(studio.download(other, "Bericht herunterladen")) != first_text
