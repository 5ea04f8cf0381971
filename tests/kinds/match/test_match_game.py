"""Any two cards share exactly one symbol: in the check's answer, and in the PDF."""

import io
import itertools
import math

import pikepdf
import pytest
from PIL import Image, ImageChops, ImageFilter
from support import (
    MM,
    all_text,
    build,
    copy_of,
    letters,
    messages,
    placed_faces,
    problems,
    render,
    run,
    run_json,
    write,
)

from generator.kinds.match import planes

LONG_WORDS = ["Donaudampfschifffahrtskapitän", "Trinkwasseraufbereitungsanlage", "Jemand vergisst seine Zahnbürste"]


def match_game(folder, rows, heading="Begriff", settings="", files=None):
    toml = f'format = 1\ntitle = "Suchspiel"\nlanguage = "de"\n[match]\nsource = "liste.csv"\n{settings}'
    return write(folder, {"game.toml": toml, "liste.csv": "\n".join([heading, *rows]), **(files or {})})


def make_words(count):
    return [f"Wort {number}" for number in range(count)]


def make_photo(colour, size=(600, 400)):
    Image.new("RGB", size, colour).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def find_cards(pdf):
    with pikepdf.open(pdf) as document:
        return [
            (at, face)
            for at, page in enumerate(document.pages)
            for face in placed_faces(page)
            if round(face.width) == 84
        ]


def select_colour(picture, colour):
    near = picture.point([255 * (abs(value - own) < 4) for own in colour for value in range(256)])
    return near.convert("L").point([0] * 255 + [255])


def assert_any_two_share_one(cards):
    assert {len(set(one) & set(other)) for one, other in itertools.combinations(cards, 2)} == {1}


@pytest.mark.parametrize(("length", "each"), [(7, 3), (13, 4), (21, 5), (31, 6), (57, 8), (73, 9), (91, 10)])
def test_each_deck_is_a_projective_plane(length, each):
    cards = planes.deal_symbols(length)
    assert len(cards) == length and {len(set(card)) for card in cards} == {each}
    assert_any_two_share_one(cards)
    # A position stands for a size, so no symbol is always the small one.
    assert all(sorted(position) == list(range(length)) for position in zip(*cards, strict=True))


def test_the_printed_pictures_are_the_proven_ones_and_keep_apart_inside_the_safe_area(folder):
    colours = [(red, green, blue) for red in (0, 120, 240) for green in (0, 90, 180) for blue in (10, 200)][:13]
    shapes = ['<path d="M0 0H40L0 40z"', '<rect y="17" width="40" height="6"', '<circle cx="12" cy="28" r="9"']
    files = {}
    for at, colour in enumerate(colours):
        drawing = (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40">{shapes[at % 3]} fill="rgb{colour}"/></svg>'
        )
        files |= {f"{at}.svg": drawing} if at % 4 else {f"{at}.png": make_photo(colour)}
    game = match_game(folder, files, "Bild", files=files)
    pdf, printed = build(game), []
    pages = {page: render(pdf, page) for page in (1, 2, 3)}
    for page, face in find_cards(pdf):
        card = pages[page].crop([round(4 * own) for own in (face.x, face.y, face.x + 84, face.y + 84)])
        found = {colour: mask for colour in colours if (mask := select_colour(card, colour)).histogram()[255] > 100}
        masks = found.values()
        # Each grows by 0.25 mm to its sides, and they still must not meet.
        grown = [mask.filter(ImageFilter.MaxFilter(3)) for mask in masks]
        assert not any(ImageChops.darker(*pair).getbbox() for pair in itertools.combinations(grown, 2))
        for mask in masks:
            rows = ((y, mask.crop((0, y, 336, y + 1)).getbbox()) for y in range(336))
            assert max(math.hypot(x - 168, y - 168) for y, box in rows if box for x in box[::2]) / 4 < 42 - 3
        printed.append({str(colours.index(colour)) for colour in found})
    assert printed == [set(card) for card in run_json("check", game)["match"]["cards"]]
    assert_any_two_share_one(printed)


def test_the_printed_words_are_the_proven_ones_and_none_is_under_6_pt(folder):
    words = [*LONG_WORDS, "Zelt", "Axt", "Floß", "Kompass", "Jurte", "Hajk", "Seil", "Topf", "Regen", "Mücke"]
    pdf = build(game := match_game(folder, words))
    pages = {page: letters(pdf, page) for page in {page for page, _ in find_cards(pdf)}}
    for (page, face), card in zip(find_cards(pdf), run_json("check", game)["match"]["cards"], strict=True):
        centre = (face.x + 42) * MM, (face.y + 42) * MM
        own = [letter for letter in pages[page] if math.dist(centre, (letter["x0"], letter["top"])) < 42 * MM]
        text = "".join(letter["text"] for letter in own)
        assert text.replace("-", "").replace(" ", "") == "".join(card).replace(" ", "")
        assert ("-" in text) == bool({*LONG_WORDS[:2]} & {*card})
    # The shop's preflight refuses text under 6 pt, or within 3 mm of the cut.
    assert problems(game, "--profile", "shop") == []


def test_a_list_of_another_length_is_told_what_is_left_out_and_how_many_to_add(folder):
    game = match_game(folder, make_words(9))
    (warning,) = problems(game, level="warning")
    assert warning["line"] == 9 and '"Wort 7", "Wort 8"' in warning["message"] and "Add 4 more" in warning["message"]
    assert run_json("check", game)["match"]["left_out"] == ["Wort 7", "Wort 8"]
    assert "Add 2 more" in messages(match_game(folder, make_words(5)))
    assert planes.find_nearest_lengths(43) == (31, 57) and planes.find_nearest_lengths(310) == (91, 0)


@pytest.mark.parametrize(
    ("rows", "says"),
    [
        (["Zelt,,", "**zelt**,,"], "more than once"),
        (["Über,,", "U\u0308\u00adber,,"], "more than once"),
        (["Zelt,gear/tent,", "Kothe,art/gear/tent.svg,"], 'same picture as "Zelt"'),
        (["Ada,a.png,", "Ben,copy.png,"], 'same picture as "Ada"'),
        (["Ada,a.png,", ",,top"], "neither a name nor a picture"),
    ],
)
def test_an_entry_that_looks_like_another_is_an_error_at_its_row(folder, rows, says):
    files = dict.fromkeys(["a.png", "copy.png"], make_photo("red"))
    game = match_game(folder, [*rows, *(f"{word},," for word in make_words(6))], "title,image,image_focus", files=files)
    (error,) = problems(game)
    assert error["line"] == 3 and says in error["message"]
    assert "share exactly one" not in run("check", game).output


def test_two_parts_of_one_photo_are_two_symbols(folder):
    rows = ["Ada,a.png,links", "Ben,a.png,rechts", *(f"{word},," for word in make_words(5))]
    assert problems(match_game(folder, rows, "title,image,image_focus", files={"a.png": make_photo("red")})) == []


def test_a_text_that_cannot_be_legible_is_an_error_at_its_row_until_the_cards_are_larger(folder):
    rows = [*make_words(6), "Wir packen alles ein und ziehen los " * 12]
    (error,) = problems(match_game(folder, rows, settings="diameter = 50"))
    assert error["line"] == 8 and "larger diameter" in error["message"]
    assert problems(match_game(folder, rows, settings="diameter = 140")) == []


def test_a_damaged_picture_is_reported_at_its_row(folder):
    rows = [*(f"{word}," for word in make_words(6)), "Zelt,zelt.svg"]
    assert "zelt.svg" in str(problems(match_game(folder, rows, "title,image", files={"zelt.svg": "<svg"})))


def test_the_starter_is_ready_for_a_shop_and_its_rules_have_its_figures(tmp_path):
    game = copy_of("match", tmp_path)
    assert run_json("check", game, "--profile", "shop", "--lang", "en")["problems"] == []
    assert "Auf jeder der 31 Karten sind 6 Symbole" in all_text(build(game))
