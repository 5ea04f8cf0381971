"""What is cropped out of a photo is in no file that leaves the computer."""

import io

import pytest
from photo_support import address, count_pixels, photo, pictures_in, shows_child, shows_photo
from PIL import Image
from support import QUIZ, build, first_card, quiz, run

IMAGE = '<image href="{{ image }}" x="3" y="3" width="60" height="40"/>'
LEFT = '<clipPath id="c"><rect width="40" height="88"/></clipPath>'
CORNER = (1100, 0, 1200, 80)
FRAMES = {
    "focus and zoom": (None, photo(), "20 50;3"),
    "slice": ('<image href="{{ image }}" x="5" y="5" width="30" height="60" preserveAspectRatio="xMinYMid slice"/>', photo(), ";"),
    "the card's edge": ('<image href="{{ image }}" width="120" height="80"/>', photo(), ";"),
    "clip": (f'{LEFT}<g clip-path="url(#c)">{IMAGE}</g>', photo(), ";"),
    "round clip": (f'<clipPath id="c"><ellipse cx="33" cy="23" rx="30" ry="20"/></clipPath><g clip-path="url(#c)">{IMAGE}</g>', photo(child=CORNER), ";"),
    "turned clip": (f'<clipPath id="c"><path d="M3 3H40L63 30V43H3z"/></clipPath><g clip-path="url(#c)">{IMAGE}</g>', photo(child=CORNER), ";"),
    "mask": (f'<mask id="m"><rect width="40" height="88" fill="white"/></mask><g mask="url(#m)">{IMAGE}</g>', photo(), ";"),
    "clipped filter": (f'{LEFT}<filter id="f"><feGaussianBlur stdDeviation="0.1"/></filter><g clip-path="url(#c)"><g filter="url(#f)">{IMAGE}</g></g>', photo(), ";"),
    "pattern": (f'<pattern id="p" width="63" height="88" patternUnits="userSpaceOnUse">{IMAGE}</pattern><rect width="40" height="88" fill="url(#p)"/>', photo(), ";"),
    "inside an SVG": ('{# {{ image }} #}<image href="inner.svg" width="60" height="60"/><text x="9" y="80">{{ title }}</text>', photo(), ";"),
}  # fmt: skip
INNER = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 80 80"><image href="{address(photo())}" width="120" height="80"/></svg>'


@pytest.mark.filterwarnings("ignore:A CMYK image carries a mask")
@pytest.mark.parametrize("frame", FRAMES)
def test_no_output_holds_what_the_frame_hides(folder, tmp_path, frame):
    template, content, framing = FRAMES[frame]
    cards = f"title;image;image_focus;image_zoom\nA;foto.jpg;{framing}\n"
    game = quiz(folder, cards, template, files={"foto.jpg": content, "inner.svg": INNER})
    for command in (["build"], ["build", "--proof"], ["build", "--profile", "shop", "--force"], ["export", "--format", "svg", "--bleed"]):  # fmt: skip
        output = tmp_path / "".join(command)
        assert run(command[0], game, "-o", output, *command[1:]).exit_code == 0
        files = [path.read_bytes() for path in output.rglob("*.*")]
        assert any(map(shows_photo, files)), command
        assert not any(map(shows_child, files)), command


def test_two_parts_of_one_photo_do_not_give_away_what_lies_between_them(folder):
    cards = "title;image;image_focus;image_zoom\nA;foto.jpg;links;3\nB;foto.jpg;rechts;3\nC;foto.jpg;rechts;3\n"
    pdf = build(quiz(folder, cards, files={"foto.jpg": photo(child=(500, 0, 700, 800))})).read_bytes()
    assert len(list(pictures_in(pdf))) == 2
    assert not shows_child(pdf)


def test_parts_that_overlap_are_stored_once_and_give_away_no_corner(folder):
    frames = '<image href="{{ image }}" x="3" y="3" width="57" height="15" preserveAspectRatio="xMidYMid slice"/>'
    frames += '<image href="{{ image }}" x="3" y="20" width="20" height="60" preserveAspectRatio="xMidYMid slice"/>'
    pdf = build(
        quiz(folder, "image\nfoto.jpg\n", frames, files={"foto.jpg": photo(child=(800, 0, 1200, 200))}),
        "--only",
        "cards",
    )
    assert len(list(pictures_in(pdf.read_bytes()))) == 1 and not shows_child(pdf.read_bytes())
    card = first_card(pdf)
    assert (
        count_pixels(card.crop((20, 20, 295, 85)), 2) == 275 * 65
        and count_pixels(card.crop((20, 105, 110, 395)), 2) == 90 * 290
    )


def test_a_round_piece_keeps_nothing_of_the_corners(folder):
    settings = QUIZ.replace('"poker"', '[60, 60]\nshape = "circle"').replace("text-card", "picture-card")
    pdf = build(
        quiz(folder, "image\nfoto.jpg\n", settings=settings, files={"foto.jpg": photo(child=(940, 0, 1000, 50))})
    )
    assert shows_photo(pdf.read_bytes())
    assert not shows_child(pdf.read_bytes())


@pytest.mark.parametrize("orientation", [1, 6])
def test_the_part_that_shows_stays_where_it_was(folder, orientation):
    image = Image.open(io.BytesIO(photo(child=(600, 400, 700, 500))))
    (exif := Image.Exif())[0x0112] = orientation
    image.rotate(90 if orientation == 6 else 0, expand=True).save(folder / "foto.jpg", exif=exif)
    # A pixel is a tenth of a millimetre, and the square lies at 10 to 20 mm both ways.
    template = '<image href="{{ image }}" x="-50" y="-30" width="120" height="80"/>'
    card = first_card(build(quiz(folder, "image\nfoto.jpg\n", template), "--only", "cards"))
    assert count_pixels(card.crop((52, 52, 98, 98)), 0) == 46 * 46
    assert count_pixels(card, 0) < 52 * 52


def test_what_was_erased_from_a_png_is_gone(folder):
    image = Image.open(io.BytesIO(photo("PNG"))).resize((300, 200)).convert("RGBA")
    image.paste((255, 0, 0, 0), (200, 0, 300, 200))
    image.save(folder / "foto.png")
    pdf = build(quiz(folder, "title,image\nA,foto.png\n")).read_bytes()
    assert shows_photo(pdf)
    assert not shows_child(pdf)
