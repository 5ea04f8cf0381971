"""Three unlike cards are made in the designer from nothing but their lists. They print as the screen shows them."""

import io

import pytest
from browser_support import DESK, PHONE, button, link
from designer_support import Designer
from PIL import Image, ImageChops, ImageDraw, ImageFilter
from playwright.sync_api import expect
from support import render, run_json, write

pytestmark = pytest.mark.slow

SETTINGS = (
    'format = 1\ntitle = "Lager"\nlanguage = "de"\n[[deck]]\nid = "cards"\nsource = "cards.csv"\ntemplate = "auto"\n'
)
CREATURES = """Name;Bild;Art;Text;Angriff;Leben
Keiler;events/boar;Tier;Stürmt los, sobald er ins Spiel kommt.;4;3
Axt;events/axe;Werkzeug;Gibt einem Wesen zwei Angriff mehr, solange es sie trägt und nicht müde wird.;2;1
"""
QUESTIONS = """Frage;Antwort;Thema
Welcher Knoten ergibt eine Schlinge, die sich nicht zuzieht?;Der Palstek;Knoten
Wo steht die Sonne mittags?;Im Süden;Draußen
"""
BADGES = "Name;Bild\nFeuer;events/campfire\nKompass;events/compass\n"
PIXELS_PER_MM, SCALE = 5, 2


def start_empty(studio, folder, cards, settings, device):
    game = write(folder, {"game.toml": SETTINGS + settings, "cards.csv": cards})
    page = studio.opened(game, studio.tab(device=device, device_scale_factor=SCALE))
    link(page, "Gestalten").click()
    link(page, "Vorderseite frei gestalten").click()
    (designer := Designer(page)).press("Leer anfangen")
    return designer


def capture_cards(designer, count):
    """Each with its bleed, and without the designer's lines."""
    page, pictures = designer.page, []
    designer.settle()
    expect(page.locator(".design-state")).to_have_text("Alles passt")
    if page.locator(".notice button").count():
        page.locator(".notice").get_by_role("button", name="Schließen").click()
    page.locator(".canvas svg").evaluate("(overlay) => { overlay.style.visibility = 'hidden'; }")
    for number in range(1, count + 1):
        expect(page.locator(".card-steps")).to_contain_text(f"{number} von {count}")
        designer.settle()
        # An element's own screenshot is rounded to whole pixels.
        x, y, width, height = (SCALE * side for side in page.locator(".canvas .preview").bounding_box().values())
        screen = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        pictures.append(screen.resize((round(width), round(height)), box=(x, y, x + width, y + height)))
        button(page, "Nächste Karte").click()
    return pictures


def measure_difference(shown, printed, is_round):
    """The share of the card that differs by more than the press's colours and a pixel's shift explain."""
    blur = ImageFilter.GaussianBlur(1.5)
    pictures = (picture.convert("RGB").resize(printed.size, Image.LANCZOS).filter(blur) for picture in (shown, printed))
    differs = ImageChops.difference(*pictures).convert("L").point(lambda level: 255 * (level > 40))
    inside = Image.new("L", printed.size)
    draw = ImageDraw.Draw(inside)
    # A round piece has the line for its die printed on the cut.
    edge = PIXELS_PER_MM * (4 if is_round else 1)
    (draw.ellipse if is_round else draw.rectangle)((edge, edge, printed.width - edge, printed.height - edge), fill=255)
    return ImageChops.multiply(differs, inside).histogram()[255] / inside.histogram()[255]


def expect_printed_as_shown(studio, designer, shown, is_round=False):
    """`shown` holds the screen's pictures in the order of the shop's pages."""
    game = write(studio.folder / "saved", studio.files(designer.page))
    result = run_json("build", game, "--profile", "shop", "-o", studio.folder / "out")
    assert result["problems"] == []
    (pdf,) = (studio.folder / "out").rglob("*cards*.pdf")
    printed = [render(pdf, number, PIXELS_PER_MM) for number in range(len(shown))]
    for number, picture in enumerate(shown):
        # They are kept with the test's files, for whoever looks into a failure.
        picture.save(studio.folder / f"shown-{number}.png")
        printed[number].save(studio.folder / f"printed-{number}.png")
        differences = [measure_difference(picture, page, is_round) for page in printed]
        # The other pages are of the same design, and so show that the measure can tell.
        assert differences.pop(number) < 0.001 and min(differences) > 0.005
    return game


def test_a_trading_card_with_a_cost_in_its_corner_by_touch(studio, folder):
    designer = start_empty(studio, folder, CREATURES, 'size = "poker"\n', PHONE)
    page = designer.page
    designer.press("Hintergrund")
    designer.choose("Je nach Spalte", "Art")
    designer.add("Bild")
    designer.drag_to(3, 15, 57, 36)
    designer.press("Fläche", "Füllung", "Hellblau", "Rand", "Schwarzbraun")
    designer.type("Runde Ecken (mm)", 3)
    designer.add("Text")
    designer.drag_to(19, 3, 41, 10)
    designer.press("Schrift", "Fett", "Schriftfarbe", "Weiß")
    designer.type("Größe (pt)", 18)
    designer.add("Text")
    designer.choose("Zeigt", "Text")
    designer.drag_to(3, 53, 57, 20)
    designer.press("Fläche", "Füllung", "Creme", "Rand", "Schwarzbraun")
    designer.type("Runde Ecken (mm)", 3)
    designer.type("Innenabstand (mm)", 2)
    designer.add("Werte")
    designer.press("Angriff", "Leben")
    designer.drag_to(3, 75, 57, 10)
    designer.press("Fläche", "Füllung", "Creme")

    designer.add("Text")
    designer.choose("Zeigt", "Neue Spalte …")
    designer.type("Name der Spalte", "Kosten")
    designer.type("Was steht auf dieser Karte?", "3")
    button(page, "Spalte anlegen").tap()
    expect(page.locator(".box-tools h2")).to_have_text("Kosten")
    designer.drag_to(3, 3, 16, 16)
    designer.press("Auf welchen Karten?")
    designer.choose("Nur wenn", "Kosten")
    designer.press("Fläche", "Kreis", "Füllung", "Gelb", "Rand", "Schwarzbraun", "Schrift", "Fett")
    designer.type("Größe (pt)", 24)
    assert designer.read_place() == pytest.approx([3, 3, 16, 16], abs=0.3)

    game = expect_printed_as_shown(studio, designer, shown := capture_cards(designer, 2))
    corners = [
        picture.convert("RGB").getpixel((picture.width * 8 // 69, picture.height * 13 // 94)) for picture in shown
    ]
    assert corners[0] == (255, 210, 63) != corners[1]
    assert (game / "cards.csv").read_text("utf-8-sig").splitlines()[1].endswith(";4;3;3")
    assert len((game / "cards-front.toml").read_text().splitlines()) < 65


def test_a_quiz_card_with_a_drawing_as_its_frame_and_the_answer_on_its_back(installed, folder):
    designer = start_empty(installed, folder, QUESTIONS, 'size = "88x63"\n', DESK)
    page, frame = designer.page, Image.new("RGB", (1410, 1035), "#3d5c99")
    ImageDraw.Draw(frame).rounded_rectangle((100, 100, 1310, 935), 70, "#fff6e0")
    frame.save(installed.folder / "Rahmen.png")
    designer.press("Hintergrundbild und Muster")
    page.locator(".designer [type=file]").set_input_files(installed.folder / "Rahmen.png")
    expect(button(page, "Entfernen")).to_be_visible()
    designer.add("Text")
    designer.choose("Zeigt", "Frage")
    designer.drag_to(8, 20, 72, 35)
    designer.press("Schrift", "Schriftart")
    designer.choose("Schriftart", "Schrift der Überschriften")
    designer.type("Größe (pt)", 16)
    designer.add("Text")
    designer.choose("Zeigt", "Thema")
    designer.drag_to(8, 8, 34, 9)
    designer.press("Fläche", "Füllung", "Farbe der Karte", "Schrift", "Fett")
    designer.press("Schriftfarbe", "Lesbar auf der Farbe der Karte")
    designer.add("Symbol")
    designer.drag_to(69, 7, 11, 11)
    page.keyboard.press("r")
    fronts = capture_cards(designer, 2)

    link(page, "Hinten").click()
    expect(link(page, "Hinten")).to_have_attribute("aria-current", "page")
    designer.press("Leer anfangen", "Hintergrund", "Farbe der Karte, hell")
    designer.add("Text")
    designer.choose("Zeigt", "Antwort")
    designer.press("Schrift", "Kursiv")
    designer.type("Größe (pt)", 20)
    backs = capture_cards(designer, 2)
    expect_printed_as_shown(installed, designer, [fronts[0], backs[0], fronts[1], backs[1]])


def test_a_round_badge_with_a_turned_ribbon(installed, folder):
    designer = start_empty(installed, folder, BADGES, 'size = "58x58"\nshape = "circle"\n', DESK)
    designer.press("Hintergrund", "Grün")
    designer.add("Bild")
    designer.type_place(5, 5, 48, 48)
    designer.press("Fläche", "Kreis", "Füllung", "Creme", "Rand", "Weiß")
    designer.type("Randstärke (mm)", "1,5")
    designer.type("Innenabstand (mm)", 5)
    designer.add("Text")
    designer.type_place(12, 37, 34, 9)
    designer.press("Fläche", "Füllung", "Gelb", "Rand", "Schwarzbraun", "Schrift", "Fett")
    designer.type("Größe (pt)", 15)
    handle = designer.find_turning_handle()
    designer.drag(handle, (handle[0] - 1.5, handle[1]))
    game = expect_printed_as_shown(installed, designer, capture_cards(designer, 2), is_round=True)
    assert "turn = -" in (game / "cards-front.toml").read_text()
