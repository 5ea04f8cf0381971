"""SVG beyond the plain: it prints as vectors, goes to resvg whole, or is an error that names the file and feature."""

import pikepdf
import pytest
from PIL import Image
from support import all_text, build, first_card, messages, quiz, run

from generator.svg import serialise

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
SHOWN = '<image width="60" height="60" href="{{ image }}"/>'
SQUARE = '<rect width="30" height="30" fill="red"'


def with_logo(folder, body, root=""):
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 60" {root}>{body}</svg>'
    return quiz(folder, "image\nlogo.svg\n", SHOWN, files={"logo.svg": svg})


def colour_at(game, x, y, *options):
    return first_card(build(game, "--only", "cards", *options)).getpixel((round(x * 5), round(y * 5)))


def has_pixels(pdf):
    with pikepdf.open(pdf) as document:
        return any(isinstance(item, pikepdf.Stream) and item.get("/Subtype") == "/Image" for item in document.objects)


@pytest.mark.parametrize(
    ("body", "point", "colour", "feature"),
    [
        (f'{SQUARE} transform="rotate(180)" transform-origin="30 30"/>', (45, 45), RED, "transform-origin"),
        (
            f'<symbol id="s" opacity="0.5">{SQUARE}/></symbol><use href="#s"/>',
            (9, 9),
            (255, 127, 127),
            "<symbol opacity>",
        ),
        ('<circle cx="30" cy="30" r="40%" fill="red"/>', (30, 9), RED, 'r="40%"'),
        ('<path d="M0 30h60" stroke="red" font-size="20" stroke-width="1em"/>', (30, 38.5), RED, "1em"),
        (f'{SQUARE} fancy-new-thing="on"/>', (9, 9), RED, "fancy-new-thing"),
    ],
)
def test_what_the_reader_does_not_draw_goes_to_resvg_with_a_word(folder, body, point, colour, feature):
    game = with_logo(folder, body)
    assert colour_at(game, *point) == pytest.approx(colour, abs=3)
    assert feature in messages(game, level="warning")
    assert len(set(colour_at(game, *point, "--ink", "saver"))) == 1


@pytest.mark.parametrize(
    ("body", "point", "colour"),
    [
        ('<defs><circle id="c" cx="30" cy="30" r="20"/></defs><clipPath id="k"><use href="#c" overflow="visible"/></clipPath><rect width="60" height="60" fill="red" clip-path="url(#k)"/>', (13, 13), WHITE),
        ('<rect width="60" height="60" style="fill:#00f;fill:color(display-p3 1 0 0)"/>', (9, 9), BLUE),
        ('<rect width="60" height="60" fill="rgb(255 0 0 / 100%)"/>', (9, 9), RED),
        ('<rect width="60" height="60" fill="url(#gone) blue"/>', (9, 9), BLUE),
        ('<style>@media print{rect{fill:blue}}@media (prefers-color-scheme:dark){rect{fill:red}}</style><rect width="60" height="60"/>', (9, 9), BLUE),
        ('<svg width="30" height="30" viewBox="0 0 10 10"><rect width="50%" height="50%" fill="red"/></svg>', (20, 20), WHITE),
        ('<rect x="1" y="2" width="4" height="8" transform="scale(10 5)" fill="none" stroke="red" vector-effect="non-scaling-stroke"/>', (12, 30), WHITE),
        ('<linearGradient id="g" color="blue"><stop offset=".5" stop-color="red"/><stop offset=".5" stop-color="currentColor"/></linearGradient><rect width="60" height="60" fill="url(#g)"/>', (33, 9), BLUE),
        (f'{SQUARE} data-name="Ebene 1" style="font-variant-caps:normal;isolation:auto;color-interpolation:sRGB"/>', (9, 9), RED),
    ],
)  # fmt: skip
def test_what_real_files_need_stays_vectors(folder, body, point, colour):
    game = with_logo(folder, body)
    assert colour_at(game, *point) == pytest.approx(colour, abs=3)
    assert not has_pixels(build(game))


@pytest.mark.parametrize(
    ("body", "feature"),
    [
        ('<meshgradient id="m"/><rect width="9" height="9" fill="url(#m)"/>', "<meshgradient>"),
        (f'{SQUARE} clip-path="circle()"/>', "circle()"),
        ('<rect width="9" height="9" style="fill:var(--brand)"/>', "var(--brand)"),
        (f'{SQUARE} style="transform:rotate(1turn)"/>', "1turn"),
        (f'{SQUARE} style="transform:scale(2);transform-box:fill-box"/>', "fill-box"),
        ('<g transform="scale(2)" transform-origin="9 9"><text y="9">Wald</text></g>', "transform-origin"),
    ],
)
def test_what_nothing_draws_is_an_error_that_names_the_file(folder, body, feature):
    said = messages(with_logo(folder, body))
    assert feature in said and "logo.svg" in said


def test_a_blend_is_flattened_with_what_lies_under_it_and_no_more(folder):
    body = '<g><rect width="40" height="40" fill="#ff0"/><rect width="20" height="20" fill="#0ff" style="mix-blend-mode:multiply"/><text y="60" x="9">{{ title }}</text></g>'
    game = quiz(folder, template=body)
    assert colour_at(game, 9, 9) == pytest.approx((0, 255, 0), abs=3)
    assert "Knoten" in all_text(build(game, "--only", "cards"))


def test_png_export_keeps_the_order_of_painting(folder):
    game = quiz(
        folder,
        template='<rect x="10" y="10" width="30" height="30" fill="red" stroke="blue" stroke-width="10" paint-order="stroke"/>',
    )
    assert run("export", game, "--format", "png", "--dpi", 127, "-o", folder.parent).exit_code == 0
    picture = Image.open(next(folder.parent.rglob("*.png"))).convert("RGB")
    assert picture.getpixel((62, 125)) == colour_at(game, 12.4, 25) == RED


def test_an_effect_drawn_in_parts_shows_no_joints(folder, monkeypatch):
    monkeypatch.setattr(serialise, "_PART_PIXELS", 200)
    game = quiz(
        folder, template='<g opacity="0.5"><rect width="63" height="88" fill="blue"/><rect width="9" height="9"/></g>'
    )
    pdf = build(game, "--only", "cards")
    with pikepdf.open(pdf) as document:
        sizes = [int(item.Width) for item in document.objects if isinstance(item, pikepdf.Stream) and "/Width" in item]
    assert len(sizes) > 20 and max(sizes) == 200
    assert first_card(pdf).getpixel((150, 220)) == pytest.approx((127, 127, 255), abs=3)
    assert first_card(pdf).crop((60, 60, 300, 400)).getextrema()[0][1] < 135
