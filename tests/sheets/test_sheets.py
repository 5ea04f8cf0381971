"""Every row about sheets in the table of known traps, measured in the written PDF."""

import itertools
import re

import pikepdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ImageChops, ImageStat
from support import all_text, build, card_svg, messages, page_texts, placed_faces, quiz, render, run, write

import generator

PAPERS = {"a4": (210, 297), "a3": (297, 420), "letter": (215.9, 279.4), "legal": (215.9, 355.6)}
FACE = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {{ press.width }} {{ press.height }}">
<rect x="-9" y="-9" width="999" height="999" fill="#00ff00"/><text x="3" y="9" font-size="3">%s{{ n }}.</text></svg>"""


def decks(folder, *specifications):
    """Each deck as (width, height, cards, has a back). Cards are numbered through, as F1., B1., F2., …"""
    text, numbers = 'format = 1\ntitle = "T"\n', itertools.count(1)
    for index, (width, height, count, has_back) in enumerate(specifications):
        text += f'[[deck]]\nid = "d{index}"\nsource = "d{index}.csv"\nsize = [{width}, {height}]\ntemplate = "f.svg"\n'
        text += 'back = "b.svg"\n' * has_back
        write(folder, {f"d{index}.csv": "n\n" + "".join(f"{next(numbers)}\n" for _ in range(count))})
    return write(folder, {"game.toml": text, "f.svg": FACE % "F", "b.svg": FACE % "B"})


def cards_in(pdf):
    """{"F1": (page, face)}, by the text in each face's form."""
    found = {}
    with pikepdf.open(pdf) as document:
        for number, page in enumerate(document.pages):
            for face in placed_faces(page):
                form = page.Resources.XObject[face.form]
                content = pikepdf.parse_content_stream(form, "Tf TJ")
                if len(content) == 2:
                    unicodes = form.Resources.Font[content[0].operands[0]].ToUnicode.read_bytes().decode()
                    meanings = {
                        int(code, 16): chr(int(sign, 16)) for code, sign in re.findall(r"<(..)> <(....)>", unicodes)
                    }
                    codes = b"".join(bytes(part) for part in content[1].operands[0] if isinstance(part, pikepdf.String))
                    found["".join(map(meanings.get, codes)).rstrip(".")] = number, face
    return found


DECK = st.tuples(st.integers(20, 88), st.integers(20, 120), st.integers(1, 14), st.booleans())


@settings(max_examples=60)
@given(
    specifications=st.lists(DECK, min_size=1, max_size=3),
    paper=st.sampled_from(list(PAPERS)),
    sides=st.sampled_from(["duplex", "manual", "fold"]),
    flip=st.sampled_from(["long", "short"]),
    offset=st.tuples(st.sampled_from([0, 1.5]), st.sampled_from([0, -2])),
    margin=st.sampled_from([5, 10, 14]),
)
def test_each_back_lies_behind_its_front_and_the_right_way_up(
    tmp_path_factory, specifications, paper, sides, flip, offset, margin
):
    game = decks(tmp_path_factory.mktemp("game"), *specifications)
    options = generator.Options(paper=paper, sides=sides, flip=flip, back_offset=offset, margin=margin)
    (pdf,) = generator.build(game, game / "out", options).files
    cards, (width, height) = cards_in(pdf), PAPERS[paper]
    expected = [(size, has_back) for *size, count, has_back in specifications for _ in range(count)]
    labels = page_texts(pdf)
    for number, (size, has_back) in enumerate(expected, 1):
        page, front = cards[f"F{number}"]
        assert sorted((front.width, front.height)) == pytest.approx(sorted(size), abs=0.1)
        assert min(front.x, front.y, width - front.x - front.width, height - front.y - front.height) > margin - 0.01
        assert (f"B{number}" in cards) == has_back
        if not has_back:
            continue
        back_page, back = cards[f"B{number}"]
        if sides == "fold":
            assert back_page == page
            mirrors_x, shift = abs(back.y - front.y) < 0.1, (0, 0)
        else:
            sheet = page // 2 + 1 if sides == "duplex" else page + 1
            assert f"Rückseite von Bogen {sheet} " in labels[back_page]
            assert sides == "manual" or (page % 2, back_page) == (0, page + 1)
            mirrors_x, shift = flip == "long", offset
        x, y = (width - front.x - front.width, front.y) if mirrors_x else (front.x, height - front.y - front.height)
        assert (back.x, back.y) == pytest.approx((x + shift[0], y + shift[1]), abs=0.1)
        assert back.up == ((-front.up[0], front.up[1]) if mirrors_x else (front.up[0], -front.up[1]))


def test_manual_prints_all_fronts_then_all_backs_with_reloading_instructions(folder):
    pdf = build(decks(folder, (63, 88, 12, True), (40, 40, 2, False)), "--sides", "manual")
    cards = cards_in(pdf)
    assert [cards[name][0] for name in ("F13", "F1", "F10", "B1", "B10")] == [1, 2, 3, 4, 5]
    guide = page_texts(pdf)[0]
    assert "Druckt erst die Seiten 1–4 einseitig. Wendet die Bögen 3–4 über die lange Kante" in guide
    assert "Druckt dann die Seiten 5–6" in guide


@pytest.mark.parametrize(("size", "count"), [((47.5, 69.25), 16), ((190 / 3, 277 / 3), 9), ((38, 27.7), 50)])
def test_cards_that_fit_the_printable_area_exactly_lose_no_column(folder, size, count):
    assert len(page_texts(build(decks(folder, (*size, count, False)), "--only", "d0"))) == 1


def test_cards_are_turned_only_when_that_saves_a_sheet(folder):
    assert {
        face.up for _, face in cards_in(build(decks(folder, (63, 88, 6, False)), "--paper", "letter")).values()
    } == {(0, -1)}
    cards = cards_in(build(decks(folder, (63, 88, 8, False)), "--paper", "letter"))
    assert {(page, face.up) for page, face in cards.values()} == {(1, (1, 0))}


def test_small_parts_share_a_sheet(folder):
    assert {page for page, _ in cards_in(build(decks(folder, (63, 88, 3, False), (25, 25, 14, False)))).values()} == {1}


@pytest.mark.parametrize(
    ("specifications", "options"),
    [
        ([(59, 91, 7, False)], []),
        ([(47.5, 69.25, 16, False)], []),
        ([(63, 88, 4, False), (25, 25, 9, False)], ["--margin", "5"]),
        ([(63, 88, 3, True)], ["--sides", "fold"]),
    ],
)
def test_every_cut_has_marks_and_none_touches_a_face_or_its_bleed(folder, specifications, options):
    decks(folder, *specifications)
    for name in ("f.svg", "b.svg"):
        write(folder, {name: (folder / name).read_text().replace("<text", '<text fill="#00ff00"')})
    pdf = build(folder, "--only", ",".join(f"d{index}" for index in range(len(specifications))), *options)
    red, green, _ = render(pdf, 0, 10).split()
    black = green.point(lambda value: 255 * (value < 160))
    inked = ImageChops.subtract(green, red).point(lambda value: 255 * (value > 128))
    for right, down in ((2, 0), (-2, 0), (0, 2), (0, -2)):
        assert not ImageChops.multiply(black, ImageChops.offset(inked, right, down)).getbbox()
    for face in (face for name, (_, face) in cards_in(pdf).items() if name[0] == "F"):
        for x in (round(face.x * 10), round((face.x + face.width) * 10)):
            assert black.crop((x - 1, 0, x + 1, round(face.y * 10))).getbbox()
        for y in (round(face.y * 10), round((face.y + face.height) * 10)):
            assert black.crop((0, y - 1, round(face.x * 10), y + 1)).getbbox()
        assert inked.getpixel((round(face.x * 10) - 4, round(face.y * 10) + 50))


def board(folder, width, height):
    art = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"><circle cx="150" cy="150" r="99"/></svg>'
    return write(
        folder,
        {
            "game.toml": f'format = 1\ntitle = "T"\n[[board]]\ntemplate = "b.svg"\nsize = [{width}, {height}]',
            "b.svg": art,
        },
    )


@pytest.mark.parametrize(
    ("size", "paper", "sheets"),
    [
        ((370, 370), "a4", 4),
        ((370, 370), "a3", 2),
        ((370, 370), "letter", 4),
        ((270, 370), "a4", 2),
        ((370, 270), "a4", 2),
        ((270, 180), "a4", 1),
    ],
)
def test_a_board_takes_as_few_sheets_as_possible(folder, size, paper, sheets):
    assert len(page_texts(build(board(folder, *size), "--paper", paper, "--only", "board"))) == sheets


def test_board_sheets_overlap_by_8_mm(folder):
    with pikepdf.open(build(board(folder, 370, 370), "--only", "board")) as document:
        first, second, third, _ = (placed_faces(page)[0] for page in document.pages)
    # Each sheet shows 189 mm of the board, and the next starts 181 mm further on.
    assert (first.x - second.x, first.y - third.y) == pytest.approx((181, 181), abs=0.1)
    assert first.x == pytest.approx((210 - 189) / 2, abs=0.1)


def test_a_card_that_cannot_be_folded_on_the_paper_is_an_error(folder):
    assert "does not fit half of A4" in messages(decks(folder, (150, 150, 1, True)), "--sides", "fold")


def test_only_reprints_one_card_by_its_id(folder):
    game = quiz(folder, "id,title,count\nfuchs,Fuchs,4\n,Dachs,1\n")
    text = all_text(build(game, "--only", "fuchs"))
    assert (text.count("Fuchs"), "Dachs" in text, "Das steckt drin" in text) == (1, False, False)
    assert "Dachs" in all_text(build(game, "--only", "cards-2"))
    assert len(page_texts(build(game, "--only", "guide"))) == 1


def test_a_printer_profile_keeps_its_settings(folder, tmp_path):
    write(tmp_path, {"laser.toml": 'paper = "letter"\nsides = "duplex"\nflip = "short"\nback_offset = [1, -0.5]\n'})
    game = decks(folder, (63, 88, 2, True))
    from_profile = build(game, "--profile", tmp_path / "laser.toml").read_bytes()
    flags = ("--paper", "letter", "--sides", "duplex", "--flip", "short", "--back-offset", "1,-0.5")
    assert from_profile == build(game, *flags).read_bytes() != build(game).read_bytes()
    write(tmp_path, {"laser.toml": 'paper = "a4"\nflipp = "short"\n'})
    assert 'Did you mean "flip"?' in messages(game, "--profile", tmp_path / "laser.toml")


def test_the_calibration_sheet_is_centred_on_both_sides_and_applies_an_offset(tmp_path):
    assert run("calibrate", "-o", tmp_path, "--back-offset", "1.5,-2").exit_code == 0
    pdf = tmp_path / "calibration.pdf"
    centres = []
    for page in (0, 1):
        middle = (
            render(pdf, page, 10).convert("L").crop((950, 1385, 1150, 1585)).point(lambda value: 255 * (value < 160))
        )
        left, top, right, bottom = middle.getbbox()
        centres += [95 + (left + right) / 20, 138.5 + (top + bottom) / 20]
    assert centres == pytest.approx([105, 148.5, 106.5, 146.5], abs=0.1)
    assert all(word in all_text(pdf) for word in ("100 mm", "--flip long", "--flip short", "--back-offset"))


@pytest.mark.parametrize("game", ["loeschteich", pytest.param("haeuserspiel", marks=pytest.mark.slow)])
def test_the_ink_saver_is_grey_and_takes_at_most_a_third_of_the_ink(tmp_path, game):
    coverage = {}
    for ink in ("colour", "saver"):
        (pdf,) = generator.build(game, tmp_path / ink, generator.Options(ink=ink)).files
        pages = [render(pdf, page, 4) for page in range(len(page_texts(pdf)))]
        coverage[ink] = sum(255 - ImageStat.Stat(page.convert("L")).mean[0] for page in pages)
    assert coverage["saver"] <= coverage["colour"] / 3
    assert all(ImageChops.difference(page, page.convert("L").convert("RGB")).getextrema()[0][1] < 3 for page in pages)


def test_the_ink_saver_outlines_art_that_has_no_outline_and_blackens_white_text(folder):
    game = quiz(
        folder,
        template=card_svg(
            '<rect x="10" y="10" width="40" height="40" fill="navy"/><text x="15" y="30" fill="white">{{ title }}</text>'
        ),
    )
    pdf = build(game, "--ink", "saver", "--only", "cards")
    with pikepdf.open(pdf) as document:
        (face,) = placed_faces(document.pages[0])
    card = (
        render(pdf, 0, 10)
        .convert("L")
        .crop([round(10 * value) for value in (face.x, face.y, face.x + 63, face.y + 88)])
    )
    assert card.getpixel((300, 450)) == 255
    assert card.crop((95, 400, 105, 410)).getextrema()[0] < 140
    assert card.crop((150, 270, 300, 300)).getextrema()[0] < 60
