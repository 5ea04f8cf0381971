"""`picture-card`: art is turned to fit, and its rounded corners are filled."""

import io

import pikepdf
import pytest
from PIL import Image, ImageDraw
from support import QUIZ, build, first_card, placed_faces, quiz, render

from generator.drawing.photos import Photo

ART = QUIZ.replace("text-card", "picture-card")
BLUE, RED = (20, 40, 160), (220, 0, 0)


def draw_art(size, radius=0, ground=(255, 255, 255, 0)):
    """Blue, with a red mark in the middle of its top edge."""
    width, height = (2 * length for length in size)
    pen = ImageDraw.Draw(image := Image.new("RGBA", (width, height), ground))
    pen.rounded_rectangle((0, 0, width - 1, height - 1), 2 * radius, fill=BLUE)
    pen.rectangle((width * 0.4, 0, width * 0.6, height * 0.2), fill=RED)
    return image.reduce(2)


def encode(image, file_format="PNG"):
    (image if file_format == "PNG" else image.convert("RGB")).save(buffer := io.BytesIO(), file_format)
    return buffer.getvalue()


def find_mark(card):
    width, height = card.size
    places = {"top": (width // 2, 9), "right": (width - 9, height // 2), "left": (9, height // 2)}
    return [side for side, place in places.items() if card.getpixel(place)[0] > 150]


@pytest.mark.parametrize(
    ("art", "size", "focus", "side"),
    [
        ((880, 630), '"poker"', "", "right"),
        ((630, 880), "[88, 63]", "", "right"),
        ((630, 880), '"poker"', "", "top"),
        ((700, 660), '"poker"', "", "top"),
        ((880, 630), '"poker"', "50 50", "top"),
        ((880, 630), '[52, 60]\nshape = "hexagon"', "", None),
    ],
)
def test_art_is_turned_only_to_fit_a_rectangle_that_the_user_has_not_framed(folder, art, size, focus, side):
    settings, files = ART.replace('"poker"', size), {"art.png": encode(draw_art(art))}
    pdf = build(
        quiz(folder, f"image,image_focus\nart.png,{focus}\n", settings=settings, files=files), "--only", "cards"
    )
    card = first_card(pdf)
    with pikepdf.open(pdf) as document:
        up = placed_faces(document.pages[0])[0].up
    assert find_mark(card if up == (0, -1) else card.rotate(90, expand=True)) == [side or "top"]


@pytest.mark.parametrize("ink", ["colour", "saver"])
def test_the_top_of_a_turned_back_lies_behind_the_top_of_its_front(folder, ink):
    (art := Image.new("RGB", (880, 630), "white")).paste("black", (300, 0, 580, 200))
    game = quiz(folder, "image\nart.png\n", settings=ART + 'back = "picture-card"\n', files={"art.png": encode(art)})
    pdf = build(game, "--only", "cards", "--sides", "duplex", "--ink", ink)
    front, back = render(pdf, 0), render(pdf, 1).transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    marks = [
        page.convert("L").crop((48, 70, 290, 410)).point(lambda grey: grey < 225).getbbox() for page in (front, back)
    ]
    assert marks[0] == pytest.approx(marks[1], abs=2)


ROUNDED = {
    "clear.png": lambda: encode(draw_art((750, 1050), 35)),
    "tight.png": lambda: encode(draw_art((750, 1050), 18, "white")),
    "wide.jpg": lambda: encode(draw_art((1050, 750), 60, "white"), "JPEG"),
    "drawn.svg": lambda: (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="5 5 63 88"><rect x="5" y="5" width="63" height="88" rx="4" '
        'fill="#1428a0"/></svg>'
    ),
}


@pytest.mark.parametrize("name", ROUNDED)
@pytest.mark.parametrize("profile", ["home", "shop"])
def test_no_white_shows_in_the_corners_of_rounded_art(folder, name, profile):
    game = quiz(folder, f"image\n{name}\n", settings=ART, files={name: ROUNDED[name]()})
    pdf = build(game, "--only", "cards", "--profile", profile, *(["--no-crop-marks"] if profile == "shop" else []))
    card = first_card(pdf) if profile == "home" else render(pdf.with_name("cards.pdf"))
    assert card.crop((1, 1, card.width - 1, card.height - 1)).getchannel("G").getextrema()[1] < 110


def draw_in_corners(draw):
    image = draw_art((630, 880))
    for flip in (Image.Transpose.FLIP_LEFT_RIGHT, Image.Transpose.FLIP_TOP_BOTTOM) * 2:
        draw(ImageDraw.Draw(image))
        image = image.transpose(flip)
    return image


def draw_number(pen):
    pen.polygon([(0, 0), (70, 0), (0, 70)], fill="white")
    pen.text((8, 4), "7", fill="black", font_size=32)


@pytest.mark.parametrize(
    "make",
    [
        lambda: draw_art((630, 880)),
        lambda: draw_art((630, 880), 300),
        lambda: Image.new("RGB", (630, 880), "white"),
        lambda: draw_art((630, 880), 35).crop((-20, -20, 650, 900)),
        lambda: draw_in_corners(lambda pen: pen.rectangle((0, 0, 40, 40), fill="white")),
        lambda: draw_in_corners(draw_number),
    ],
    ids=["square", "oval", "white", "with a margin", "white labels", "numbers"],
)
def test_white_that_belongs_to_the_art_stays(make):
    content = encode(make())
    photo = Photo(lambda: content, "art.png")
    assert photo.with_filled_corners is photo
