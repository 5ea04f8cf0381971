"""In a browser: edits that an earlier page left, edits of several records, and faults in the page itself."""

import json

import pytest
from browser_support import button, field, link, shows
from playwright.sync_api import expect
from support import edit, quiz

pytestmark = pytest.mark.slow

CARDS = "title,text\nKnoten,eins\nFeuer,zwei\n"


@pytest.fixture
def table(tmp_path):
    return quiz(tmp_path / "games/game", CARDS) / "cards.csv"


def test_an_edit_that_was_noted_in_format_1_is_saved(installed, table):
    page = installed.tab(f"{installed.address}#/game/edit/cards/1")
    note = {
        "game": "game", "identity": "", "part": "cards", "index": 1, "field": "text", "value": "von gestern",
        "seen": {"cells": {"title": "Feuer", "text": "zwei"}, "records": 2},
        "run": "abc", "place": "Quiz · Feuer · Text", "profile": "home", "isClick": False,
    }  # fmt: skip
    expect(field(page, "Text")).to_have_value("zwei")
    page.evaluate("notes => localStorage.setItem('spielpresse-outbox-1:closed', notes)", json.dumps([note]))
    page.reload()
    expect(field(page, "Text")).to_have_value("von gestern")
    page.wait_for_function("() => localStorage.length === 0")
    assert "von gestern" in table.read_text("utf-8")


def test_a_conflict_in_an_edit_of_two_cards_is_resolved_and_both_are_undone_at_once(installed, table):
    page = installed.tab(f"{installed.address}#/game/edit/cards/0")
    edit(table, "zwei", "II")
    changes = [
        {"part": "cards", "index": index, "run": title, "values": {"text": f"neu{index}"},
         "seen": {"cells": {"title": title, "text": text}, "records": 2}}
        for index, (title, text) in enumerate([("Knoten", "eins"), ("Feuer", "zwei")])
    ]  # fmt: skip
    expect(field(page, "Text")).to_have_value("eins")
    page.evaluate(
        "async (edit) => (await import('/static/sync/outbox.js')).post(edit)",
        {"game": "game", "identity": "", "changes": changes, "place": "Quiz", "profile": "home", "isClick": False},
    )
    expect(page.locator(".banners blockquote")).to_have_text(["neu1", "II"])
    assert "neu" not in table.read_text("utf-8")
    button(page, "Eure Fassung behalten").click()
    expect(field(page, "Text")).to_have_value("neu0")
    assert table.read_text("utf-8-sig").split()[1:] == ["Knoten,neu0", "Feuer,neu1"]
    button(page, "Rückgängig").click()
    expect(field(page, "Text")).to_have_value("eins")
    assert table.read_text("utf-8-sig").split()[1:] == ["Knoten,eins", "Feuer,II"]


@pytest.mark.parametrize("path", ["games/game/status", "games/game"])
def test_the_page_follows_the_folder_again_after_an_exception(installed, table, path):
    is_broken = False
    installed.begin().route(
        f"**/api/{path}", lambda route: route.fulfill(body="no JSON") if is_broken else route.continue_()
    )
    page = installed.tab(f"{installed.address}#/game/cards")
    shows(page, "Bereit zum Drucken")
    is_broken = True
    edit(table, "Feuer", "Glut")
    shows(page, "ist etwas schiefgegangen")
    is_broken = False
    edit(table, "Knoten", "Seil")
    expect(link(page, "Seil")).to_be_visible()
    assert installed.faults and all("JSON" in str(fault) for fault in installed.faults)
    installed.faults.clear()
