"""A list and photos become a game, and a deck is edited as a grid, in the installed and in the static studio."""

import openpyxl
import pikepdf
import pytest
from accessibility_support import expect_accessible
from bringing_support import make_photo
from browser_support import PHONE, button, field, link, saved, shows
from designer_support import hold_requests
from playwright.sync_api import expect
from support import all_text, write

pytestmark = pytest.mark.slow

ANIMALS = ["Fuchs", "Dachs", "Igel", "Reh", "Eule", "Biber"]
COUNT_TAPS = 'window.taps = 0; addEventListener("pointerdown", () => { taps += 1; }, true);'
PASTE = """(cell, text) => { const clipboardData = new DataTransfer(); clipboardData.setData("text/plain", text);
    cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true })); }"""


def choose_files(page, label, files):
    with page.expect_file_chooser() as chooser:
        page.get_by_label(label).first.tap()
    chooser.value.set_files(files)


def test_a_list_and_a_folder_of_photos_are_printed_in_under_ten_taps(studio, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Frage", "Antwort"], *([f"Wer hat Spur {at}?", name] for at, name in enumerate(ANIMALS))):
        book.active.append(row)
    book.create_sheet("Einkauf").append(["Nudeln"])
    book.save(tmp_path / "Spuren.xlsx")
    photos = {
        f"{name}.jpg": make_photo((40 * at, 90, 200), (1200, 900)) for at, name in enumerate([*ANIMALS[:3], "Luchs"])
    }
    folder = write(tmp_path / "fotos", photos | {"kaputt.jpg": b"none"})
    studio.begin(device=PHONE).add_init_script(COUNT_TAPS)
    page = studio.tab()
    choose_files(page, "Tabelle wählen", tmp_path / "Spuren.xlsx")
    button(page, "Sheet").tap()
    expect(field(page, "Antwort")).to_have_value("answer")
    expect(page.locator(".first-cards img")).to_have_count(6)
    expect_accessible(page)
    button(page, "Spiel anlegen").tap()
    # The check's and the print's results move the buttons, and a tap that misses would be counted.
    expect(page.locator(".verdict .remark").first).to_be_visible()
    choose_files(page, "+ Fotos", list(folder.iterdir()))
    expect(page.locator(".left-out")).to_contain_text("„kaputt“")
    button(page.locator("dialog"), "Schließen").tap()
    shows(page, "Fotos zugeordnet: 3. Neue Karten: 1.")
    link(page, "Drucken").tap()
    shows(page, "Ihr braucht")
    pdf = studio.download(page, "PDF herunterladen")
    assert page.evaluate("taps") == 7
    assert all(text in all_text(pdf) for text in ("Wer hat Spur 5?", "Biber", "Luchs"))
    with pikepdf.open(pdf) as document:
        streams = [item for item in document.objects if isinstance(item, pikepdf.Stream)]
        assert sum(item.get("/Subtype") == "/Image" for item in streams) == 4


def test_photos_alone_become_the_game_that_is_chosen(studio, tmp_path):
    folder = write(
        tmp_path / "fotos", {f"{name}.jpg": make_photo((80 * at, 0, 0)) for at, name in enumerate(ANIMALS[:3])}
    )
    page = studio.tab(device=PHONE)
    choose_files(page, "Fotos wählen", list(folder.iterdir()))
    page.get_by_role("radio", name="Paare").check()
    page.get_by_label("So soll das Spiel heißen").fill("Waldtiere")
    expect_accessible(page)
    button(page, "Spiel anlegen").tap()
    shows(page, "Neue Karten: 3.")
    expect(page.get_by_role("heading", level=1)).to_have_text("Waldtiere")
    expect(link(page, "Fuchs")).to_have_attribute("aria-description", "2×")


def test_a_late_preview_leaves_the_title_that_is_being_typed_alone(installed):
    page = installed.tab()
    button(page, "Liste einfügen").click()
    page.locator("dialog textarea").fill("\n".join(ANIMALS))
    expect(title := page.get_by_label("So soll das Spiel heißen")).to_be_visible()
    release = hold_requests(page)
    page.get_by_role("radio", name="Paare").check()
    title.fill("Wald")
    release()
    expect(page.locator("dialog .working")).to_have_count(0)
    page.keyboard.type("tiere")
    expect(title).to_have_value("Waldtiere")


def test_a_pasted_list_is_edited_as_a_grid_by_keyboard(studio):
    page = studio.tab(device={"viewport": {"width": 320, "height": 640}})
    button(page, "Liste einfügen").press("Enter")
    page.keyboard.insert_text("Name\tText\nZelt\tsteht\nAxt\thackt\nSeil\thält")
    button(page, "Spiel anlegen").press("Enter")
    page.get_by_role("button", name="Mehr", exact=True).press("Enter")
    link(page, "Als Tabelle").press("Enter")

    def expect_names(*names):
        expect(cells := page.get_by_role("textbox", name="Name, Zeile")).to_have_count(len(names))
        for at, name in enumerate(names):
            expect(cells.nth(at)).to_have_value(name)

    field(page, "Name, Zeile 1").fill("Kothe")
    page.keyboard.press("Enter")
    expect(field(page, "Name, Zeile 2")).to_be_focused()
    field(page, "Name, Zeile 3").evaluate(PASTE, "Tau\tzieht\nBeil\tspaltet\n")
    expect_names("Kothe", "Axt", "Tau", "Beil")
    button(page, "Nach „Name“ sortieren").press("Enter")
    page.get_by_label("A bis Z").press("Enter")
    expect_names("Axt", "Beil", "Kothe", "Tau")
    button(page, "+ Spalte").press("Enter")
    page.keyboard.type("Gewicht\n")
    field(page, "Gewicht, Zeile 1").fill("950 g")
    saved(page)
    field(page, "Axt auswählen").press("Space")
    expect_accessible(page)
    button(page, "Nach unten").press("Enter")
    expect_names("Beil", "Axt", "Kothe", "Tau")
    expect(button(page, "Nach unten")).to_be_focused()
    field(page, "Tau auswählen").press("Space")
    button(page, "Löschen").press("Enter")
    expect_names("Beil", "Kothe")
    button(page.locator(".notice"), "Rückgängig").press("Enter")
    expect_names("Beil", "Axt", "Kothe", "Tau")
    page.reload()
    field(page, "Axt auswählen").press("Space")
    field(page, "Tau auswählen").press("Space")
    button(page, "Diese drucken").press("Enter")
    text = all_text(studio.download(page, "PDF herunterladen"))
    assert "950 g" in text and "zieht" in text and "spaltet" not in text


def test_stopping_names_the_photos_that_were_not_reached_and_cards_are_deleted_together(installed, tmp_path):
    folder = write(tmp_path / "fotos", {f"Platz {at}.jpg": make_photo((at, 0, 0)) for at in (1, 2, 10)})
    held = []
    installed.begin().route("**/pictures", lambda route: held.append(route))
    page = installed.started("Häuserspiel")
    with page.expect_request("**/pictures"):
        page.get_by_label("+ Fotos").first.set_input_files(list(folder.iterdir()))
    button(page.locator("dialog"), "Anhalten").click()
    held[0].continue_()
    expect(page.locator("dialog")).to_contain_text("Platz 2.jpg, Platz 10.jpg")
    button(page.locator("dialog"), "Schließen").click()
    page.get_by_role("link", name="Als Tabelle").first.click()
    field(page, "Farbe, Zeile 25").select_option("Braun")
    saved(page)
    link(page, "Zu allen Karten").click()
    expect(link(page, "Platz 1")).to_be_visible()
    # The new lodging is the table's last, and in the gallery stands among those of its colour.
    names = page.locator(".deck").first.locator("a.piece").evaluate_all("links => links.map(own => own.ariaLabel)")
    link(page, "Platz 1").click()
    link(page, "Nächste →").click()
    expect(field(page, "Name")).to_have_value(names[names.index("Platz 1") + 1])
    link(page, "Zu allen Karten").click()
    page.get_by_role("button", name="Auswählen", exact=True).first.click()
    for name in ("Platz 1", "Steinbruch"):
        page.get_by_role("checkbox", name=name).check()
    expect_accessible(page)
    button(page, "Löschen").dblclick()
    button(page, "Trotzdem löschen").click()
    shows(page, "Gelöschte Karten: 2")
    expect(link(page, "Steinbruch")).to_have_count(0)
