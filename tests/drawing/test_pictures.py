"""Photos and SVG art, compared with what resvg makes of the original file."""

import io
import random

import pikepdf
import pytest
import resvg_py
from PIL import Image, ImageChops, ImageStat
from support import QUIZ, REPOSITORY, all_text, build, card_svg, first_card, letters, messages, placed_faces, quiz

PHOTO = '<image href="{{ image }}" x="5" y="5" width="50.8" height="70"/><text x="5" y="83">{{ title }}</text>'
SQUARE = 'x="10" y="10" width="40" height="50"'


def encoded(image, form, **options):
    data = io.BytesIO()
    image.save(data, form, **options)
    return data.getvalue()


def images_in(pdf):
    with pikepdf.open(pdf) as document:
        streams = [item for item in document.objects if isinstance(item, pikepdf.Stream)]
        return [(int(item.Width), int(item.Height)) for item in streams if item.get("/Subtype") == "/Image"]


def test_a_phone_photo_on_every_card_is_upright_stored_once_and_reduced(folder):
    photo = Image.frombytes("RGB", (400, 300), random.Random(0).randbytes(360_000)).resize((4000, 3000))
    photo.paste("red", (0, 0, 1000, 3000))
    exif = Image.Exif()
    exif[0x0112] = 6
    cards = "title,image\n" + "".join(f"Karte {number},Foto 1.JPG\n" for number in range(100))
    pdf = build(quiz(folder, cards, PHOTO, files={"Foto 1.JPG": encoded(photo, "JPEG", exif=exif)}), "--only", "cards")
    assert images_in(pdf) == [pytest.approx((600, 800), abs=2)]
    assert pdf.stat().st_size < 1_000_000
    assert first_card(pdf).getpixel((150, 60)) == pytest.approx((255, 0, 0), abs=6)


@pytest.mark.parametrize(
    ("image", "shown"),
    [
        (Image.new("RGBA", (600, 600), (0, 0, 255, 128)), (127, 127, 255)),
        (Image.new("I;16", (600, 600), 32896), (128, 128, 128)),
        (Image.new("1", (600, 600)), (0, 0, 0)),
    ],
)
def test_kinds_of_png(folder, image, shown):
    pdf = build(
        quiz(folder, "title,image\nA,a.png\n", PHOTO, files={"a.png": encoded(image, "PNG")}), "--only", "cards"
    )
    assert first_card(pdf).getpixel((150, 200)) == pytest.approx(shown, abs=2)


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"no picture", "no readable picture"), (encoded(Image.effect_noise((300, 300), 50), "JPEG")[:9000], "no readable picture"),
     (encoded(Image.new("1", (11000, 10000)), "PNG"), "more than 100 megapixels")],
    ids=["text", "broken off", "huge"],
)  # fmt: skip
def test_a_bad_photo_is_named(folder, content, message):
    assert message in messages(quiz(folder, "title,image\nA,a.jpg\n", files={"a.jpg": content}))


STOPS = '<stop offset="0" stop-color="red"/><stop offset="1" stop-color="blue"%s/>'
VECTORS = {
    "gradient": f'<linearGradient id="g">{STOPS % ""}</linearGradient><rect {SQUARE} fill="url(#g)"/>',
    "linked gradient": f'<linearGradient id="s">{STOPS % ""}</linearGradient><radialGradient id="g" href="#s" gradientUnits="userSpaceOnUse" cx="30" cy="30" r="25"/><rect {SQUARE} style="fill:url(#g)"/>',
    "see-through fill": f'<circle cx="20" cy="20" r="15" fill="green"/><rect {SQUARE} fill="red" opacity="0.5"/>',
    "clip": f'<clipPath id="c"><circle cx="30" cy="30" r="18"/></clipPath><g clip-path="url(#c)" transform="skewX(10)"><rect {SQUARE}/></g>',
    "style sheet": f'<style>.a {{ fill: teal }} #b {{ fill: orange !important }}</style><rect class="a" {SQUARE}/><circle id="b" style="fill:red" cx="30" cy="70" r="9"/>',
    "symbol": '<symbol id="s" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1.2"/></symbol><use href="#s" x="9" y="9" width="40" height="40" fill="navy"/>',
    "percentages": '<rect x="10%" y="10%" width="50%" height="50%" color="purple" fill="currentColor"/>',
    "pill": '<rect x="5" y="5" width="50" height="12" rx="99" stroke="red" stroke-width="3" paint-order="stroke"/>',
    "dashes": '<ellipse cx="30" cy="40" rx="20" ry="30" fill="none" stroke="navy" stroke-width="1.5mm" stroke-dasharray="9,5" stroke-dashoffset="-3"/>',
    "corners": '<g fill="gold" stroke="red" stroke-width="5" stroke-opacity="0.5"><polygon points="9,9 50,12 9,30"/><polyline points="9,50 50,60 9,80" stroke-linecap="square" stroke-linejoin="bevel"/></g>',
    "broken path": '<path d="M5 5h40v40q9"/><rect width="-3" height="9"/><circle/>',
    "gradient across the page": f'<linearGradient id="g" gradientUnits="userSpaceOnUse" gradientTransform="rotate(30)">{STOPS % ""}</linearGradient><rect {SQUARE} fill="url(#g)" stroke="black"/>',
    "hole": '<path fill-rule="evenodd" d="M5 5h50v50H5zM15 15h30v30H15z"/><path d="M5 60h25v25H5zM10 65h15v15H10z"/>',
}
EFFECTS = {
    "a mask": f'<mask id="m"><circle cx="30" cy="30" r="18" fill="white"/></mask><rect {SQUARE} mask="url(#m)"/>',
    "a pattern": f'<pattern id="p" width="10" height="10" patternUnits="userSpaceOnUse"><rect width="5" height="10"/></pattern><rect {SQUARE} fill="url(#p)"/>',
    "a filter": f'<filter id="f"><feGaussianBlur stdDeviation="3"/></filter><g transform="rotate(9)"><rect {SQUARE} filter="url(#f)"/></g>',
    "group opacity": f'<g opacity="0.5"><rect {SQUARE}/><circle cx="30" cy="55" r="20" fill="red"/></g>',
    "a transparent": f'<linearGradient id="g">{STOPS % """ stop-opacity="0" """}</linearGradient><rect {SQUARE} fill="url(#g)"/>',
    "line markers": '<marker id="m" overflow="visible"><circle r="4"/></marker><path d="M20 20L40 60" stroke="red" stroke-width="3" marker-end="url(#m)"/>',
}


@pytest.mark.parametrize("name", [*VECTORS, *EFFECTS])
def test_art_prints_as_drawn_and_is_flattened_only_with_a_notice(folder, name):
    art = card_svg((VECTORS | EFFECTS)[name])
    game = quiz(folder, "count\n1\n", art)
    pdf = build(game, "--only", "cards")
    original = Image.open(
        io.BytesIO(resvg_py.svg_to_bytes(svg_string=art, width=315, dpi=96, background="white", skip_system_fonts=True))
    )
    assert ImageStat.Stat(original.convert("L")).mean[0] < 245
    assert max(ImageStat.Stat(ImageChops.difference(first_card(pdf), original.convert("RGB"))).mean) < 2
    notices = messages(game, level="warning")
    assert (
        (f"it uses {name}" in notices and images_in(pdf)) if name in EFFECTS else (not notices and not images_in(pdf))
    )


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("<text>{{ titel }}</text><text>{{ text }}</text>", 'Did you mean "title"?'),
        ("<text>{{ title </text>", "cannot read this template"),
        ("<g>", "no well-formed SVG"),
        ('<rect width="5" height="5" fill="gelb"/>', '"gelb" is not a colour'),
        ('<rect width="5" height="5" fill="url(#gone)"/>', "does not define"),
        ('<text x="9" y="9" writing-mode="tb">a</text>', "vertical text"),
        ('<g id="a"><use href="#a"/></g>', "uses itself"),
        ('<image href="front.svg"/>', "shows itself"),
    ],
)
def test_a_faulty_template_is_explained(folder, body, message):
    assert message in messages(quiz(folder, template=body))


def test_one_template_is_overridden_and_the_rest_inherited(folder):
    own = {"plain-back.svg": card_svg('<text x="9" y="20">Hinten: {{ title }}</text>')}
    text = all_text(build(quiz(folder, settings=QUIZ + 'back = "plain-back"\n', files=own), "--sides", "duplex"))
    assert "Hinten: Knoten" in text
    assert "Wie geht der Palstek?" in text


@pytest.mark.parametrize("name", ["inkscape.svg", "inkscape-plain.svg"])
def test_a_template_saved_by_inkscape_wraps_its_flowed_text(folder, name):
    text = "Dieser lange Satz muss in seinem Rahmen umbrechen und darf nirgends darüber hinausragen."
    template = (REPOSITORY / "tests/cases" / name).read_text("utf-8")
    pdf = build(quiz(folder, f"title,text,image\nKnoten,{text},events/knot\n", template), "--only", "cards")
    assert f"Knoten Unsere Frage an euch: {text}" in all_text(pdf)
    with pikepdf.open(pdf) as document:
        (face,) = placed_faces(document.pages[0])
    body = [
        letter for letter in letters(pdf) if face.y + 45 < letter["top"] * 25.4 / 72 < face.y + 88 and letter["upright"]
    ]
    assert len({round(letter["top"]) for letter in body}) >= 4
    assert min(letter["x0"] for letter in body) * 25.4 / 72 >= face.x + 8 - 0.01
    assert max(letter["x1"] for letter in body) * 25.4 / 72 <= face.x + 55 + 0.01
