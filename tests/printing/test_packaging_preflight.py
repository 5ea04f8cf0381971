"""A shop's checks hold for packaging. A logo or cover is not to blame for how small a box shows it."""

import io
import re

import pytest
from PIL import Image
from support import QUIZ, copy_of, edit, problems, quiz, run_json, write

from generator.core import builtin

SHOP = ("--profile", "shop", "--box")
PLAIN = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {{ press.width }} {{ press.height }}"><rect x="-5" y="-5" width="300" height="300"/></svg>'


def draw_photo(width, height):
    Image.new("RGB", (width, height), "teal").save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def draw_logo(text_size=9, line_width=0.6):
    return f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 30">
    <circle cx="14" cy="15" r="12" fill="none" stroke="navy" stroke-width="{line_width}"/>
    <text x="30" y="15" font-size="10" font-weight="900">Landesamt</text>
    <text x="30" y="26" font-size="{text_size}">Seit 1928</text></svg>"""


def find(game, *options):
    return {
        (problem["level"], problem["code"], problem["line"])
        for problem in run_json("check", game, *options)["problems"]
    }


def with_look(folder, key, name, content):
    """The setting stands in line 10, and only the packaging shows its picture."""
    return quiz(folder, settings=f'{QUIZ}[look]\n{key} = "{name}"\n', files={name: content})


@pytest.mark.parametrize("key", ["cover", "logo"])
def test_a_coarse_picture_on_a_box_stops_a_shops_print_until_it_has_the_pixels_named(folder, key):
    game = with_look(folder, key, "c.png", draw_photo(30, 20))
    assert find(game, *SHOP) == {("error", "picture.too_coarse", 10)}
    assert find(game, "--box") == {("warning", "picture.too_coarse", 10)}
    needed = int(re.search(r"(\d+) pixels", problems(game, *SHOP)[0]["message"])[1])
    assert not find(write(game, {"c.png": draw_photo(needed, round(needed * 2 / 3))}), *SHOP)


@pytest.mark.parametrize("key", ["cover", "logo"])
@pytest.mark.parametrize(
    ("faulty", "code"), [({"line_width": 0.02}, "line.too_thin"), ({"text_size": 0.8}, "text.too_small")]
)
def test_a_picture_that_is_too_fine_at_its_full_size_is_an_error_at_its_setting(folder, key, faulty, code):
    found = find(with_look(folder, key, "art.svg", draw_logo(**faulty)), *SHOP)
    assert {problem for problem in found if problem[0] == "error"} == {("error", code, 10)}


def test_a_logo_that_only_the_box_makes_too_small_passes_with_a_word_about_its_text(folder):
    game = with_look(folder, "logo", "art.svg", draw_logo(text_size=4, line_width=0.2))
    assert find(game, *SHOP) == {("warning", "text.too_small", 10)}


def test_what_a_covers_frame_crops_away_is_not_near_a_cut(folder):
    words = "".join(f'<text x="{x}" y="30" font-size="9">i</text>' for x in range(2, 186, 3))
    cover = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 190 60">{words}</svg>'
    assert not find(with_look(folder, "cover", "art.svg", cover), *SHOP)


@pytest.mark.parametrize(
    ("drawn", "code"),
    [
        ('<path d="M30 50h20" stroke="black" stroke-width="0.03"/>', "line.too_thin"),
        ('<text x="30" y="50" font-size="1.5">Klein</text>', "text.too_small"),
        ('<text x="0.5" y="60" font-size="3">R</text>', "text.near_cut"),
        ('<image href="art.svg" x="30" y="50" width="20" height="10"/>', "text.too_small"),
    ],
)
def test_a_games_own_box_template_is_checked_like_a_card(folder, drawn, code):
    net = PLAIN.replace("</svg>", f"{drawn}</svg>")
    game = quiz(folder, files={"box/net.svg": net, "art.svg": draw_logo(text_size=5)})
    assert {problem[:2] for problem in find(game, *SHOP)} == {("error", code)}


@pytest.mark.parametrize("name", builtin.GAMES)
def test_an_offices_edition_with_a_usual_logo_passes(tmp_path, name):
    game = write(copy_of(name, tmp_path), {"office.svg": draw_logo(), "logo.png": draw_photo(600, 600)})
    edit(game / "game.toml", '# logo = "logo.png"', 'logo = "logo.png"')
    edit(game / "game.toml", "[about]", '[imprint]\npublisher = "Landesamt"\nlogo = "office.svg"\n[about]')
    assert not problems(game, *SHOP, "--booklet")


@pytest.mark.parametrize("look", ["", 'cover = "camp/cover"', 'cover = "brigade/cover"\ngroup = "Stamm Eisvogel"'])
def test_the_built_in_packaging_passes_at_any_size(folder, look):
    sizes = [(40, 40), (40, 46), (40, 50), (44, 68), (59, 91), (40, 150), (97, 97), (150, 150), (12, 12), (30, 120)]
    settings = QUIZ.partition("[[deck]]")[0] + f"[look]\n{look}\n[about]\nage = 8\nminutes = 20\n"
    for number, (size, table) in enumerate((size, table) for size in sizes for table in ("few", "many")):
        settings += f'[[deck]]\nid = "d{number}"\nsource = "{table}.csv"\nsize = {list(size)}\ntemplate = "plain.svg"\n'
    tables = {"few.csv": "count\n9\n", "many.csv": "count\n55\n"}
    assert not find(write(folder, {"game.toml": settings, "plain.svg": PLAIN, **tables}), *SHOP)
