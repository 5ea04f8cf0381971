"""Text as drawing programs write it, held against resvg with the same font."""

import io

import pytest
import resvg_py
from PIL import Image, ImageChops, ImageFilter
from support import QUIZ, REPOSITORY, all_text, build, card_svg, first_card, messages, quiz

FONT = REPOSITORY / "templates/fonts/Nunito-SemiBold.ttf"
TEXTS = {
    "fill": '<text x="5" y="30" fill="none"><tspan fill="red">Rot</tspan> leer <tspan fill="blue">Blau</tspan></text>',
    "stroke": '<text x="5" y="30" fill="blue">Nur <tspan fill="yellow" stroke="black" stroke-width=".3">Gelb</tspan></text>',
    "hidden": '<text x="5" y="30" visibility="hidden">Ja <tspan visibility="visible">Nein</tspan></text>',
    "raised": '<text x="5" y="30">m<tspan dy="-3" font-size="5">2</tspan><tspan dy="3"> und</tspan><tspan dx="4">so</tspan></text>',
    "lists": '<text x="5 15 25" y="30 35">abcd</text><text x="5" y="60" dx="0 3 0 3" dy="0 0 2">hi ho</text>',
    "lines": '<text x="30" y="30" text-anchor="middle">Eins<tspan x="30" dy="10">Zwo</tspan></text>',
    "path": '<path id="p" d="M9 50a22 22 0 0 1 44 0" fill="none"/><text text-anchor="middle"><textPath href="#p" startOffset="50%">Eisvogelnest</textPath></text>',
}


def printed(folder, body):
    return build(quiz(folder, template=f'<g font-size="8">{body}</g>'), "--only", "cards")


@pytest.mark.parametrize("name", TEXTS)
def test_spans_are_painted_and_placed_as_a_viewer_does(folder, name):
    svg = card_svg(f'<g font-size="8" font-family="Nunito">{TEXTS[name]}</g>')
    png = resvg_py.svg_to_bytes(
        svg_string=svg, width=504, dpi=96, background="white", skip_system_fonts=True, font_files=[str(FONT)]
    )
    ours, theirs = first_card(printed(folder, TEXTS[name]), 8), Image.open(io.BytesIO(png)).convert("RGB")
    assert theirs.convert("L").getextrema()[0] < 100
    blurred = (picture.crop((8, 8, 496, 690)).filter(ImageFilter.GaussianBlur(3)) for picture in (ours, theirs))
    # resvg measures curves only roughly, which moves letters along them by about a pixel.
    assert ImageChops.difference(*blurred).convert("L").getextrema()[1] < (80 if name == "path" else 50)


def test_what_is_seen_can_be_copied_and_what_is_hidden_cannot(folder):
    text = all_text(printed(folder, TEXTS["stroke"] + TEXTS["hidden"].replace("30", "60")))
    assert "Nur Gelb" in text and "Nein" in text and "Ja " not in text


def test_underline(folder):
    plain, lined = (
        first_card(printed(folder, f'<text x="5" y="30" {more}>nun</text>'), 8)
        for more in ("", 'text-decoration="underline"')
    )
    left, top, right, bottom = ImageChops.difference(plain, lined).getbbox()
    assert 240 < top < bottom < 256 and right - left > 100


def test_inkscapes_notes_in_flowed_text_are_not_positions(folder):
    body = """<rect id="r" x="5" y="5" width="50" height="60" fill="none"/><text style="white-space:pre;shape-inside:url(#r);text-align:justify"
        ><tspan x="5" y="9" dx="0 2.4 1.2">Zahle sofort {{ ti</tspan><tspan x="5" y="16">tle }} an die Bank</tspan></text>"""
    assert "Zahle sofort Knoten an die Bank" in all_text(printed(folder, body))


def test_letters_that_would_be_lost_are_an_error(folder):
    assert "longer than its path" in messages(
        quiz(folder, template=TEXTS["path"].replace("Eisvogelnest", "Stamm " * 9))
    )
    logo = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 20"><text x="1" y="15" font-size="16" font-family="Schmal">EISVOGEL</text></svg>'
    game = quiz(folder, settings=QUIZ + '[look]\nlogo = "logo.svg"\n', files={"logo.svg": logo})
    assert 'in logo.svg, "EISVOGEL" would be cut off' in messages(game)
