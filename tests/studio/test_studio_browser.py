"""Every job of a leader, in the installed and in the static studio."""

import base64
import io
import re

import pikepdf
import pytest
from accessibility_support import expect_fits
from browser_support import PHONE, answer, button, field, link, saved, shows, type_in
from font_support import opened, otf, variable
from font_support import saved as font_saved
from PIL import Image
from playwright.sync_api import expect
from support import all_text, build, copy_of, edit, page_texts, quiz, write

pytestmark = pytest.mark.slow


def test_from_the_start_to_a_pdf_with_our_own_camp_site(studio, tmp_path):
    Image.effect_noise((1200, 800), 60).convert("RGB").save(tmp_path / "Zeltplatz.jpg")
    page = studio.tab()
    page.get_by_role("button", name="Häuserspiel").click()
    link(page, "Steinbruch").click()
    preview, name = page.get_by_alt_text("Vorschau"), page.get_by_label("Name", exact=True)
    before = preview.get_attribute("src")
    name.fill("漢")
    expect(page.locator("[data-field=name]")).to_contain_text("Keine Schrift kann")
    name.clear()
    name.press_sequentially("=Eisvogel <b>")
    page.get_by_label("Foto auswählen").set_input_files(tmp_path / "Zeltplatz.jpg")
    expect(page.locator(".problems")).to_have_count(0)
    expect(preview).not_to_have_attribute("src", before)
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    link(page, "Zu allen Karten").click()
    link(page, "Sturmholz").click()
    page.get_by_label("Was passiert?").select_option(label="Vorziehen")
    page.get_by_label("Felder").fill("11")
    link(page, "Name und Farben").click()
    page.get_by_label("Name eurer Gruppe").fill("Stamm Fuchs")
    link(page, "Drucken").click()
    expect(page.get_by_text("Ihr braucht 20 Bögen.")).to_be_visible()
    pdf = studio.download(page, "PDF herunterladen")
    assert all(text in all_text(pdf) for text in ("=Eisvogel <b>", "Zieh 11 Felder vor.", "Stamm Fuchs"))
    assert "Steinbruch" not in all_text(pdf)
    with pikepdf.open(pdf) as document:
        assert (
            sum(isinstance(item, pikepdf.Stream) and item.get("/Subtype") == "/Image" for item in document.objects) == 1
        )


def test_a_tile_is_broken_mended_and_played_by_keyboard(studio):
    page = studio.tab(locale="en-GB")
    page.get_by_role("button", name="Fire Pond").press("Enter")
    link(page, "t01").press("Enter")
    page.get_by_role("radio", name="Row 1, column 1").press("ArrowRight")
    page.keyboard.press("ArrowRight")
    button(page, "right").press("Enter")
    expect(page.get_by_label("Row 2, column 1: Pipe, broken")).to_be_visible()
    expect(page.locator(".problems")).to_contain_text("ends against a closed side")
    page.get_by_role("radio", checked=True).press("ArrowRight")
    button(page, "left").press("Enter")
    expect(page.locator(".broken, .problems")).to_have_count(0)
    assert b"NES  EW" in studio.files(page)["tiles.toml"]
    link(page, "Play-test").click()
    page.get_by_role("button", name="Find a solution").click()
    expect(page.get_by_text("can be reached: this game scores")).to_be_visible()
    link(page, "Try it").click()
    table = page.get_by_alt_text("The tiles on the table")
    empty = table.get_attribute("src")
    for _ in range(4):
        page.get_by_role("button", name="Rotate").press("r")
    page.get_by_role("button", name="Lay the tile").first.press("Enter")
    expect(page.get_by_text("Tiles to lay: 22")).to_be_visible()
    expect(table).not_to_have_attribute("src", empty)
    link(page, "Print").click()
    assert "t01" in all_text(studio.download(page, "Download the PDF"))


def test_games_are_made_once_renamed_copied_deleted_and_had_back(studio):
    page = studio.tab()
    button(page, "Schatzsuche").dblclick()
    shows(page, "Bereit zum Drucken")
    first_address = page.url
    link(page, "spielpresse").click()
    expect(page.locator(".own")).to_have_count(1)
    button(page, "Umbenennen").click()
    page.get_by_label("Titel des Spiels").fill("Inseljagd")
    page.keyboard.press("Enter")
    expect(original := page.get_by_role("group", name="Inseljagd", exact=True)).to_be_visible()
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("Inseljagd")
    page.go_forward()
    button(original, "Kopieren").dblclick()
    button(page.get_by_role("dialog"), "Kopieren").click()
    expect(page.locator(".own")).to_have_text([re.compile(rf"Inseljagd{end}\d\d\.\d\d\.20") for end in (" 2", "")])
    button(original, "Löschen").dblclick()
    expect(page.locator(".own")).to_have_count(1)
    button(page.locator(".notice"), "Rückgängig").click()
    button(original, "Löschen").click()
    expect(page.locator(".own")).to_have_count(1)
    page.goto(first_address)
    page.reload()
    button(page, "Zurückholen").click()
    assert b'title = "Inseljagd"' in studio.files(page)["game.toml"]
    link(page, "spielpresse").click()
    button(original, "Löschen").click()
    page.get_by_text("Gelöschte Spiele (1)").click()
    button(page, "Endgültig löschen").click()
    button(page.get_by_role("dialog"), "Endgültig löschen").click()
    expect(page.get_by_text("Gelöschte Spiele")).to_have_count(0)
    if studio.is_static:
        studio.break_saving(page)
        button(page, "Löschen").click()
        expect(page.get_by_role("dialog")).to_contain_text("zu voll")
        button(page, "Abbrechen").click()
        page.reload()
    page.get_by_role("link", name="Inseljagd 2").click()
    assert b'title = "Inseljagd 2"' in studio.files(page)["game.toml"]


def test_an_own_game_gets_rules_answers_a_deck_and_a_translation(studio):
    page = studio.started("Ein eigenes Kartenspiel")
    shows(page, "Bereit zum Drucken")
    link(page, "Regeln").click()
    link(page, "So wird gespielt").click()
    type_in(page, "Text", "Wer zuerst antwortet, gewinnt.")
    link(page, "Karten").click()
    link(page, "Gestalten").click()
    link(page, "Größe").click()
    expect(button(page, "Pokerkarte")).to_have_attribute("aria-pressed", "true")
    link(page, "Karten").click()
    button(page, "Neuer Kartenstapel").dblclick()
    type_in(page, "Titel", "Nordstern")
    type_in(page, "Antwort auf der Rückseite", "Im Kleinen Wagen")
    expect(page.get_by_alt_text("Vorschau")).to_have_count(2)
    link(page, "Übersetzung: Englisch").click()
    expect(field(page, "Titel")).to_have_value("")
    type_in(page, "Titel", "Pole star")
    link(page, "Drucken").click()
    page.get_by_label("Beidseitig").check()
    text = all_text(studio.download(page, "PDF herunterladen"))
    assert all(part in text for part in ("Wer zuerst antwortet", "Nordstern", "Im Kleinen Wagen"))
    assert "Neuer Stapel 2" not in text
    answer(page, "Englisch").check()
    assert "Pole star" in all_text(studio.download(page, "PDF herunterladen"))


def test_figures_names_and_a_house_rule(studio):
    page = studio.started("Häuserspiel")
    for old, new in (("Forsthaus", "Waldheim"), ("Laubhütte", "Forsthaus")):
        link(page, old).click()
        type_in(page, "Name", new)
        expect(page.locator(".problems")).to_have_count(0)
        link(page, "Zu allen Karten").click()
    link(page, "Steinbruch").click()
    page.get_by_role("group", name="Preis").get_by_label("Holz").fill("1000")
    saved(page)
    page.reload()
    expect(wood := page.get_by_role("group", name="Preis").get_by_label("Holz")).to_have_value("1000")
    wood.fill("0")
    saved(page)
    link(page, "Regeln").click()
    link(page, "Zahlen und Namen ändern").click()
    type_in(page, "Höchstens so viele spielen mit", "5")
    page.get_by_role("group", name="Vorrat zu Beginn").get_by_label("Holz").fill("17")
    page.locator('[data-field="lodging.colour.0.name"] input').fill("Erdfarben")
    saved(page)
    link(page, "Zu allen Regeln").click()
    button(page, "Hausregel").click()
    type_in(page, "Text", "Wer singt, zahlt keine Miete.")
    link(page, "Drucken").click()
    text = all_text(studio.download(page, "PDF herunterladen"))
    assert all(part in text for part in ("2 bis 5 Personen", "17 Holz", "Wer singt, zahlt", "Waldheim"))


def test_parts_single_cards_offsets_and_the_test_sheet(studio, folder):
    page = studio.opened(quiz(folder, "title,count\nKnoten,3\nFeuer,1\n"))
    link(page, "Knoten").click()
    button(page, "Nur dieses Teil drucken").click()
    one = studio.download(page, "PDF herunterladen")
    assert (one.name, all_text(one).count("Knoten"), "Feuer" in all_text(one)) == (
        "game-Knoten-A4-einseitig-bunt.pdf",
        1,
        False,
    )
    link(page, "Alles drucken").click()
    page.get_by_text("Nur einige Teile").click()
    page.get_by_label("Bastelanleitung").uncheck()
    shows(page, "Auf Karton gehört Seite 1.")
    shows(page, "tatsächlicher Größe")
    for choice in ("A3", "Beidseitig"):
        answer(page, choice).check()
    page.get_by_text("Die Rückseiten sitzen daneben?").click()
    straight = studio.download(page, "Testblatt herunterladen").read_bytes()
    page.get_by_label("mm nach rechts").fill("2-")
    expect(page.get_by_label("mm nach rechts")).to_have_accessible_description(re.compile("„2-“ ist keine Zahl"))
    page.get_by_label("mm nach rechts").fill("-1,5")
    assert "A3-beidseitig" in studio.download(page, "PDF herunterladen").name
    sheet = studio.download(page, "Testblatt herunterladen")
    assert sheet.read_bytes() != straight and "--" not in all_text(sheet)
    with pikepdf.open(sheet) as document:
        assert round(document.pages[0].MediaBox[2]) == 842
    page.reload()
    expect(page.get_by_label("mm nach rechts")).to_have_value("-1,5")
    expect(page.get_by_label("A3")).to_be_checked()
    expect(page.get_by_label("Bastelanleitung")).not_to_be_checked()
    shows(page, "Ihr braucht")
    answer(page, "Eine Druckerei").check()
    assert (
        studio.download(page, "Zip für die Geschäftsstelle" if studio.is_static else "Paket herunterladen").suffix
        == ".zip"
    )
    link(page, "Karten").click()
    link(page, "Feuer").click()
    button(page, "Nur dieses Teil drucken").click()
    assert studio.download(page, "PDF herunterladen").name == "game-Feuer-A3-beidseitig-bunt.pdf"
    link(page, "Alles drucken").click()
    shows(page, "Nur einige Teile")
    expect(page.get_by_label("Wir selbst")).to_be_checked()


def test_nothing_to_print_is_not_ready_and_rows_keep_their_names(studio, folder):
    page = studio.opened(quiz(folder, "title,count\nKnoten,0\nFeuer,0\n"))
    expect(page.locator(".verdict .error")).to_be_visible()
    expect(page.locator(".unprinted")).to_contain_text(["Knoten", "Feuer"])


def test_a_photo_dropped_on_a_card_goes_onto_it_small_and_without_its_place(studio, folder):
    notes = Image.Exif()
    notes[274], notes.get_ifd(34853)[2] = 6, (49.0, 26.0, 0.0)
    photo = Image.new("RGB", (4000, 3000), "blue")
    photo.paste("red", (0, 0, 2000, 3000))
    photo.save(stream := io.BytesIO(), "JPEG", exif=notes)
    page = studio.opened(quiz(folder, "title,image\nKnoten,\nFeuer,\n"))
    dropped = page.evaluate_handle(
        """(data) => { const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(atob(data), (sign) => sign.charCodeAt(0))], "Lager.jpg")); return transfer; }""",
        base64.b64encode(stream.getvalue()).decode(),
    )
    link(page, "Feuer").dispatch_event("drop", {"dataTransfer": dropped})
    expect(button(page, "Rückgängig")).to_be_enabled()
    expect(link(page, "Feuer")).not_to_have_attribute("aria-busy", "true")
    files = studio.files(page)
    name = re.search(r"Feuer,(pictures/\S+)", files["cards.csv"].decode())[1]
    kept = Image.open(io.BytesIO(files[name]))
    assert 1000 < kept.width < kept.height < 2000 and not kept.getexif()
    assert kept.getpixel((kept.width // 2, 9))[0] > 240 > kept.getpixel((kept.width // 2, kept.height - 9))[0]


def test_the_play_test_stops_answers_and_applies_its_advice(studio, tmp_path):
    game = copy_of("haeuserspiel", tmp_path)
    row = next(line for line in (game / "lodgings.csv").read_text("utf-8").splitlines() if "Pfadiburg" in line)
    edit(game / "lodgings.csv", row, re.sub(r";\d+ (Holz|Stein)[^;]*", ";1 Stein", row, count=1))
    page = studio.opened(game)
    link(page, "Testen").click()
    button(page, "Testspiele starten").click()
    button(page, "Anhalten").click()
    shows(page, "Angehalten.")
    button(page, "Noch einmal starten").click()
    link(page, "Regeln").click()
    expect(page.locator(".notice")).to_contain_text("sind fertig", timeout=180_000)
    button(page, "Ansehen").click()
    expect(page.locator(".report-bars", has_text="Was sich lohnt")).to_contain_text(re.compile(r"Pfadiburg\d+,\d×"))
    expect(page.locator(".tips")).to_contain_text("Pfadiburg", timeout=180_000)
    headline = page.locator("h2.remark").inner_text()
    page.reload()
    expect(page.locator("h2.remark")).to_have_text(headline)
    assert "Pfadiburg" in page_texts(studio.download(page, "Bericht herunterladen"))[0]
    button(page.locator(".tips li", has_text="Pfadiburg"), "Übernehmen").click()
    shows(page, "seit diesem Test geändert")
    assert not re.search("Pfadiburg.*;1 Stein;", studio.files(page)["lodgings.csv"].decode())


def test_playing_with_mouse_and_keys_to_the_end(studio):
    page = studio.started("Löschteich")
    link(page, "t01").click()
    shows(page, "Rohrplättchen: t01")
    page.get_by_role("radio", name="Reihe 2, Spalte 1").check()
    button(page, "oben").click()
    expect(page.locator(".notice")).to_contain_text("Rohr")
    expect(button(page, "Rückgängig")).to_be_disabled()
    button(page, "rechts").dblclick()
    saved(page)
    link(page, "Ausprobieren").click()
    shows(page, "Dieses Spiel hat noch Fehler")
    page.locator(".spot").first.dblclick()
    shows(page, "Noch zu legen: 22")
    expect(page.locator(".ghost")).to_be_hidden()
    page.reload()
    shows(page, "Noch zu legen: 22")
    page.keyboard.press("Control+z")
    shows(page, "Noch zu legen: 23")
    shows(page, "Dieses Spiel hat noch Fehler")
    for left in range(22, -1, -1):
        if page.locator(".spot").count():
            page.keyboard.press("ArrowRight")
            page.keyboard.press("Enter")
        else:
            button(page, "beiseitelegen").click()
        shows(page, f"Noch zu legen: {left}" if left else "Das Spiel ist zu Ende.")
    assert page.locator(".ending .badge").bounding_box()["width"] >= 150


def test_every_screen_fits_a_phone_and_works_by_touch(studio):
    page = studio.started("Löschteich", device=PHONE)

    def fits():
        expect(page.locator("main")).to_have_attribute("aria-busy", "false")
        expect_fits(page)

    fits()
    for name, text in (
        ("t01", "Rohrplättchen: t01"),
        ("Regeln", "Die Spielregeln"),
        ("Testen", "Ist es zu"),
        ("Drucken", "Ihr braucht"),
        ("Name und Farben", "Hauptfarbe"),
    ):
        link(page, name).tap()
        shows(page, text)
        fits()
    # About what a keyboard leaves.
    page.set_viewport_size({"width": 390, "height": 380})
    field(page, "Untertitel").tap()
    expect(field(page, "Untertitel")).to_be_focused()
    page.keyboard.type("!")
    saved(page)
    preview, typed = (
        part.first.bounding_box() for part in (page.get_by_alt_text("Vorschau"), field(page, "Untertitel"))
    )
    assert 0 <= preview["y"] < preview["y"] + preview["height"] <= typed["y"] < 380
    page.set_viewport_size(PHONE["viewport"])
    link(page, "Ausprobieren").tap()
    page.locator(".felt").tap()
    expect(page.locator(".ghost")).to_be_visible()
    button(page, "Hier legen").tap()
    shows(page, "Noch zu legen: 22")
    fits()
    before, touch = page.locator(".table").bounding_box(), studio.context.new_cdp_session(page)
    y = before["y"] + before["height"] / 2
    for kind, xs in (("Start", (170, 220)), ("Move", (150, 240)), ("Move", (120, 270)), ("End", ())):
        touch.send(
            "Input.dispatchTouchEvent",
            {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": y, "id": at} for at, x in enumerate(xs)]},
        )
    expect(page.locator(".table")).to_have_attribute("style", re.compile(r"scale\([23]"))
    link(page, "spielpresse").tap()
    shows(page, "Eure Spiele")
    fits()


def test_variants_are_plain_questions_and_a_card_can_stay_out_of_one(studio):
    page = studio.started("Häuserspiel", device=PHONE)
    link(page, "Sturmholz").click()
    field(page, "Text").fill("Holz für alle Zelte!")
    link(page, "Drucken").click()
    answer(page, "Für Jüngere").check()
    page.locator("li", has_text="in dieser Variante nicht").get_by_role("link", name="Beheben").click()
    page.get_by_label("Wird gedruckt").select_option(label="nicht bei „Für Jüngere“")
    saved(page)
    link(page, "Drucken").click()
    expect(answer(page, "Für Jüngere")).to_be_checked()
    answer(page, "Ohne Basteln").check()
    page.get_by_label("Wie viele spielen mit?").fill("14")
    pdf = studio.download(page, "PDF herunterladen")
    assert pdf.name == "haeuserspiel-Für-Jüngere-Ohne-Basteln-14-Personen-A4-einseitig-bunt.pdf"
    assert len(page_texts(pdf)) == 8 and "Ihr seid 14" in all_text(pdf) and "Zelt" not in all_text(pdf)
    expect(page.locator(".problems")).to_have_count(0)


def test_dropped_fonts_show_at_once_and_print_as_the_command_does(studio, folder):
    page = studio.opened(quiz(folder, "title,text\nKnoten,*Wie* geht → ✓?\n"))
    link(page, "Name und Farben").click()
    preview = page.get_by_alt_text("Vorschau")
    for label, name, data in (
        ("Schrift", "v.woff2", font_saved(opened(variable()), "woff2")),
        ("Schrift für Überschriften", "b.otf", otf()),
    ):
        before = preview.get_attribute("src")
        page.get_by_role("group", name=label, exact=True).get_by_label("Schriftdatei").set_input_files(
            {"name": name, "mimeType": "", "buffer": data}
        )
        expect(preview).not_to_have_attribute("src", before)
    link(page, "Drucken").click()
    pdf = studio.download(page, "PDF herunterladen").read_bytes()
    assert b"Stufenlos" in pdf and b"Plakat" in pdf
    assert pdf == build(write(folder, studio.files(page))).read_bytes()


def test_a_portrait_photo_is_framed_by_dragging_on_a_phone(studio, tmp_path):
    photo = Image.new("RGB", (900, 1500), "blue")
    photo.paste("red", (0, 0, 900, 500))
    photo.save(tmp_path / "Turm.webp")
    (tmp_path / "kaputt.heic").write_bytes(b"\0\0\0\x18ftypheic" + bytes(40))
    page = studio.started("Häuserspiel", device=PHONE)
    link(page, "Steinbruch").click()
    expect(field(page, "Name")).to_have_value("Steinbruch")
    expect(field(page, "Vergrößerung")).to_be_hidden()
    page.get_by_label("Foto auswählen").set_input_files(tmp_path / "kaputt.heic")
    shows(page, "als JPEG")
    page.get_by_label("Foto auswählen").set_input_files(tmp_path / "Turm.webp")
    shows(page, "Vom Bild sind nur 32 %")
    (pin := button(page, "Bildmitte")).scroll_into_view_if_needed()
    expect(page.locator(".focus-pad img")).not_to_have_attribute("data-state", re.compile("."))
    pin.hover()
    box = page.locator(".focus-pad").bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 10, steps=4)
    page.mouse.up()
    expect(page.locator(".problems")).to_have_count(0)
    page.get_by_label("Vergrößerung").select_option("150 %")
    saved(page)
    type_in(page, "Wer hat das Bild gemacht?", "Archiv")
    page.reload()
    expect(page.get_by_label("Vergrößerung")).to_have_value("150 %")
    assert re.search(
        r"Turm-\w+\.jpg;steinbruch;(49|50|51) (9|10|11);150 %", studio.files(page)["lodgings.csv"].decode()
    )
    button(page, "Entfernen").click()
    expect(page.get_by_label("Vergrößerung")).to_be_hidden()
    assert not re.search("150 %|Archiv", studio.files(page)["lodgings.csv"].decode())


def test_imprint_box_booklet_proof_and_reprint_on_a_phone(studio, folder):
    page = studio.opened(quiz(folder, "title\nKnoten\nFeuer\n"), studio.tab(device=PHONE))
    link(page, "Name und Farben").click()
    type_in(page, "Wer gibt das Spiel heraus?", "Landesbüro Süd")
    page.get_by_text("Als Druckfarbe").first.click()
    page.get_by_label("Prozent Cyan").first.fill("100 0 80 20")
    page.get_by_label("Prozent Cyan").first.blur()
    expect(field(page, "Hauptfarbe")).to_have_value(re.compile("#0[0-9a-f]7"))
    link(page, "Drucken").click()
    for choice in ("Mit Verpackung", "Als Heft", "Mit Abstand"):
        answer(page, choice).check()
    earlier = studio.download(page, "PDF herunterladen")
    assert all(word in all_text(earlier) for word in ("Schachtel", "Landesbüro Süd", "Notizen"))
    page.get_by_text("Entwurf oder Nachdruck?").click()
    page.get_by_label("Früheres PDF").set_input_files(earlier)
    shows(page, "hat sich nichts geändert")
    link(page, "Karten").click()
    link(page, "Feuer").click()
    type_in(page, "Titel", "Glut")
    link(page, "Drucken").click()
    page.get_by_text("Entwurf oder Nachdruck?").click()
    page.get_by_label("Früheres PDF").set_input_files(earlier)
    shows(page, "Nur, was sich seit")
    cards, listed = page_texts(studio.download(page, "PDF herunterladen"))
    assert "Glut" in cards and "Knoten" not in cards and "Feuer" in listed
    button(page, "Alles drucken").click()
    page.get_by_role("radio", name="Entwurf zum").check()
    assert "Entwurf" in all_text(proof := studio.download(page, "PDF herunterladen")) and "entwurf" in proof.name
    assert b"cmyk(100 0 80 20%)" in studio.files(page)["game.toml"]
