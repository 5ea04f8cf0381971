"""Work is never lost: not to a reload, a second tab, another program, undo, or a studio that has stopped."""

import re

import pytest
from browser_support import answer, button, field, link, saved, shows, type_in
from PIL import Image
from playwright.sync_api import expect
from studio_support import running_studio
from support import edit, quiz

pytestmark = pytest.mark.slow

CARDS = "title,text\nKnoten,Wie geht der Palstek?\nFeuer,Was brennt gut?\n"


def at_first_card(studio, folder):
    link(page := studio.opened(quiz(folder, CARDS)), "Knoten").click()
    expect(field(page, "Titel")).to_have_value("Knoten")
    return page


def test_an_edit_on_its_way_is_never_called_unsaved(studio, folder):
    page = at_first_card(studio, folder)
    page.locator(".actions [role=status]").evaluate("""(state) => { self.states = new Set();
        new MutationObserver(() => states.add(state.textContent)).observe(state, { childList: true }); }""")
    type_in(page, "Titel", "Wichtig")
    assert page.evaluate("[...states]") == ["Wird gespeichert …", "Gespeichert."]


def test_undo_brings_back_a_logo_after_a_reload_and_says_so(studio, folder, tmp_path):
    Image.new("RGB", (600, 600), "teal").save(tmp_path / "logo.png")
    page = at_first_card(studio, folder)
    button(page, "Kopieren").dblclick()
    shows(page, "2 von 3")
    button(page, "Rückgängig").click()
    shows(page, "Zurückgenommen: Knoten kopiert")
    shows(page, "1 von 2")
    link(page, "Name und Farben").click()
    page.get_by_role("group", name="Euer Logo").get_by_label("Foto auswählen").set_input_files(tmp_path / "logo.png")
    saved(page)
    button(page, "Entfernen").click()
    expect(button(page, "Entfernen")).to_be_hidden()
    assert not any(name.startswith("pictures/") for name in studio.files(page))
    page.reload()
    button(page, "Rückgängig").click()
    shows(page, "Zurückgenommen: Euer Logo geändert")
    expect(button(page, "Entfernen")).to_be_visible()
    assert any(name.startswith("pictures/logo") for name in studio.files(page))


def test_two_tabs_merge_by_cell_and_show_both_versions_of_the_same(studio, folder):
    one = at_first_card(studio, folder)
    two = studio.tab(one.url)
    type_in(two, "Text", "Wie geht der Mastwurf?")
    shows(one, "in einem anderen Tab geändert")
    expect(field(one, "Text")).to_have_value("Wie geht der Mastwurf?")
    mend = studio.break_saving(one)
    field(one, "Titel").fill("Meins")
    field(one, "Anzahl").fill("2")
    shows(one, "Nicht gespeichert.")
    type_in(two, "Titel", "Deins")
    mend()
    expect(one.locator("blockquote")).to_have_text(["Meins", "Deins"])
    button(one, "Eure Fassung behalten").click()
    saved(one)
    expect(field(two, "Titel")).to_have_value("Meins")
    assert "Meins,Wie geht der Mastwurf?,2" in studio.files(two)["cards.csv"].decode()


def test_unsaved_text_outlives_its_card_and_its_tab(studio, folder):
    page = at_first_card(studio, folder)
    studio.break_saving(page)
    field(page, "Titel").fill("Wichtig")
    shows(page, "Speicher des Browsers ist voll" if studio.is_static else "Das Studio läuft nicht mehr")
    shows(page, "Nicht gespeichert.")
    address = page.url
    link(page, "Nächste →").click()
    shows(page, "Nicht gespeichert: Lagerquiz · Knoten · Titel")
    page.close()
    page = studio.tab(address)
    expect(field(page, "Titel")).to_have_value("Wichtig")
    field(page, "Text").press_sequentially(" Schnell!")
    page.close()
    page = studio.tab(address)
    expect(field(page, "Text")).to_have_value("Wie geht der Palstek? Schnell!")
    assert "Wichtig,Wie geht der Palstek? Schnell!" in studio.files(page)["cards.csv"].decode()


def test_tile_clicks_that_fail_are_all_saved_later(studio):
    page = studio.started("Löschteich")
    link(page, "t01").click()
    shows(page, "Rohrplättchen: t01")
    mend = studio.break_saving(page)
    for cell, side in (("Reihe 2, Spalte 1", "rechts"), ("Reihe 2, Spalte 2", "links")):
        page.get_by_role("radio", name=cell).check()
        button(page, side).click()
    shows(page, "Nicht gespeichert.")
    mend()
    saved(page)
    assert b"NES  EW" in studio.files(page)["tiles.toml"]


def test_a_refused_value_stays_until_it_is_mended_or_discarded(studio, folder):
    page = studio.opened(quiz(folder))
    link(page, "Name und Farben").click()
    field(page, "Titel des Spiels").clear()
    shows(page, "Nicht gespeichert.")
    button(page, "Verwerfen").click()
    expect(field(page, "Titel des Spiels")).to_have_value("Lagerquiz")


def test_another_programs_changes_are_merged_and_its_older_copy_is_noticed(installed, tmp_path):
    table = quiz(tmp_path / "games/quiz", CARDS) / "cards.csv"
    page = installed.tab(f"{installed.address}#/quiz/edit/cards/0")
    expect(field(page, "Titel")).to_have_value("Knoten")
    edit(table, "Knoten", "Von außen")
    expect(field(page, "Titel")).to_have_value("Von außen")
    field(page, "Titel").fill("Von innen")
    button(page, "Rückgängig").click()
    expect(field(page, "Titel")).to_have_value("Von außen")
    # As if the keys were pressed before the page has looked at the folder again.
    page.route("**/status", lambda route: route.abort())
    page.wait_for_event("requestfailed", lambda request: request.url.endswith("/status"))
    edit(table, "Was brennt gut?", "Was glüht lange?")
    edit(table, "Von außen", "Neu,Ganz oben\nVon außen")
    older = table.read_bytes()
    type_in(page, "Titel", "Wichtig")
    assert table.read_text("utf-8-sig").split("\n")[1:4] == [
        "Neu,Ganz oben",
        "Wichtig,Wie geht der Palstek?",
        "Feuer,Was glüht lange?",
    ]
    page.unroute("**/status")
    table.write_bytes(older)
    expect(page.locator(".banners")).to_contain_text("Titel: Wichtig")
    button(page, "Zurückholen").click()
    expect(field(page, "Titel")).to_have_value("Wichtig")
    archive = installed.download(page, "Als Zip speichern")
    link(page, "spielpresse").click()
    page.get_by_label("Zip-Datei").set_input_files(archive)
    expect(link(page, "Wichtig")).to_be_visible()
    assert (tmp_path / "games/quiz-2/cards.csv").read_bytes() == table.read_bytes()


def test_an_open_page_goes_on_after_a_restart(installed, tmp_path):
    quiz(tmp_path / "games/quiz", CARDS)
    editing = installed.tab(f"{installed.address}#/quiz/edit/cards/0")
    type_in(editing, "Titel", "Vorher")
    printing = installed.tab(f"{installed.address}#/quiz/print")
    shows(printing, "Ihr braucht")
    installed.process.kill()
    installed.process.wait()
    with running_studio(tmp_path / "games") as (_, address):
        assert address == installed.address
        assert installed.download(printing, "PDF herunterladen").read_bytes().startswith(b"%PDF")
        button(editing, "Rückgängig").click()
        expect(field(editing, "Titel")).to_have_value("Knoten")


def test_a_shops_problem_shows_at_its_card_and_a_zips_is_told(installed, tmp_path):
    game = quiz(tmp_path / "games/quiz", "title,image\nKnoten,klein.png\n")
    Image.new("RGB", (420, 320)).save(game / "klein.png")
    with (game / "film.mp4").open("wb") as film:
        film.truncate(51_000_000)
    page = installed.tab(f"{installed.address}#/quiz/print")
    answer(page, "Eine Druckerei").check()
    page.locator(".error").get_by_role("link", name="Beheben").click()
    expect(page.locator("[data-field=image] .error")).to_contain_text("unscharf")
    button(page, "Als Zip speichern").click()
    expect(page.locator(".notice")).to_contain_text("50 MB")


@pytest.mark.parametrize("screen", ["cards", "edit/cards/0"])
def test_a_refusal_stands_until_it_is_closed_whatever_changes_outside(installed, tmp_path, screen):
    game = quiz(tmp_path / "games/quiz", CARDS)
    with (game / "film.mp4").open("wb") as film:
        film.truncate(51_000_000)
    button(page := installed.tab(f"{installed.address}#/quiz/{screen}"), "Als Zip speichern").click()
    expect(refusal := page.locator(".notice .banner", has_text="50 MB")).to_be_visible()
    edit(game / "cards.csv", "Knoten", "Von außen")
    shows(page, "außerhalb")
    assert refusal.is_visible()
    button(refusal, "Schließen").click()
    expect(refusal).to_be_hidden()


def test_typing_goes_on_when_rows_come_and_is_kept_when_its_card_goes(studio, folder):
    one = at_first_card(studio, folder)
    two = studio.tab(one.url)
    field(one, "Titel").press("End")
    button(two, "Kopieren").click()
    shows(one, "1 von 3")
    one.keyboard.type("kunde")
    saved(one)
    link(two, "← Vorige").click()
    expect(field(two, "Titel")).to_have_value("Knotenkunde")
    mend = studio.break_saving(one)
    one.keyboard.type("!")
    shows(one, "Nicht gespeichert.")
    button(two, "Löschen").click()
    shows(two, "Knotenkunde gelöscht")
    mend()
    expect(one.locator(".banners blockquote")).to_have_text("Knotenkunde!")
    link(one, "Knoten").click()
    expect(field(one, "Titel")).to_have_value("Knoten")
    assert b"kunde" not in studio.files(one)["cards.csv"]
    shows(one, "fehlt in dieser Zip-Datei")
    link(one, "Zu allen Karten").click()
    expect(link(one, "Knoten")).to_be_focused()


def test_an_edit_follows_its_renamed_game_and_never_goes_into_a_namesake(studio, folder):
    one = at_first_card(studio, folder)
    mend = studio.break_saving(one)
    field(one, "Titel").fill("Wichtig")
    shows(one, "Nicht gespeichert.")
    two = studio.tab()
    button(two, "Umbenennen").click()
    two.get_by_label("Titel des Spiels").fill("Anders")
    two.keyboard.press("Enter")
    expect(two.get_by_role("group", name="Anders")).to_be_visible()
    studio.opened(folder, two)
    mend()
    expect(one).to_have_url(re.compile("#/Anders/"))
    expect(one.locator(".banner", has_text="Verwerfen")).to_have_count(0)
    assert [b"Wichtig" in studio.files(page)["cards.csv"] for page in (one, two)] == [True, False]
