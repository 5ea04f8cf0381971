"""What people type into cells prints as they mean it: lists, line breaks, formulas, coloured emoji and Japanese."""

import itertools
import re

import pytest
from font_support import square_font
from lettering import CENTRED, make_game, print_card, read_letters, read_lines
from PIL import ImageChops
from support import QUIZ, all_text, first_card, make_rules_page, messages, problems, quiz

from generator.game.rules.passages import split_passages
from generator.text.families import Family, Fonts
from generator.text.font_files import read_font_files
from generator.text.lists import find_items
from generator.text.typeset import Typesetter
from generator.text.words import Style

LONG = "Holz vom Stapel neben dem Feuer holen"


@pytest.mark.parametrize(
    ("typed", "markers", "align"),
    [("- -", "• •", "center"), ("* *", "• •", "end"), ("– –", "• •", "start"), ("• •", "• •", "justify"),
     ("9. 10.", "9. 10.", "center"), ("l) m)", "l) m)", "center")],
)  # fmt: skip
def test_a_list_hangs_and_is_flush_left(folder, typed, markers, align):
    (first, second), markers = typed.split(), markers.split()
    template = CENTRED.replace("text-anchor", f'text-align="{align}" text-anchor')
    _, one, wrapped, two = read_lines(print_card(folder, f"Wähle:\n{first} {LONG}\n{second} Hau ab", template))
    assert one[0].startswith(f"{markers[0]} Holz") and two[0] == f"{markers[1]} Hau ab"
    assert one[1][0] == pytest.approx(two[1][0], abs=0.01)
    assert one[1][len(markers[0]) + 1] == pytest.approx(wrapped[1][0], abs=0.01)
    assert two[1][len(markers[1]) + 1] == pytest.approx(wrapped[1][0], abs=0.01)


@pytest.mark.parametrize(
    ("text", "markers"),
    [
        ("- 2 Holz", []),
        ("- Holz", []),
        ("Gewinn\n+ 1 Stein\n- 2 Holz", []),
        ("1. Mai\n3. Oktober", []),
        ("-2 Holz\n-1 Stein", []),
        ("A. Lincoln\nB. Obama", []),
        ("* nur heute\n** nur morgen", []),
        ("• Holz", ["•"]),
        ("- 2 Holz\n- 1 Stein", ["-", "-"]),
        ("+ schnell\n- laut\n- teuer", ["+", "-", "-"]),
        ("- Holz\n\n- 1 Stein", ["•", "•"]),
        ("1) a\n2) b\n(a) c\n(b) d", ["1)", "2)", "(a)", "(b)"]),
    ],
)
def test_what_is_a_list_and_where_a_dash_may_be_a_minus(text, markers):
    assert [item.marker for item in find_items(text.split("\n")).values()] == markers


def test_an_indented_list_belongs_to_the_item_above_and_an_escaped_star_is_no_bullet(folder):
    outer, inner, _, _, *stars = read_lines(print_card(folder, "1. A\n  - b\n  - c\n2. D\n\\* e\n\\* f"))
    assert inner[0].strip() == "• b" and inner[1][1] == pytest.approx(outer[1][3], abs=0.01)
    assert [text for text, _ in stars] == ["* e", "* f"]


def test_an_items_number_is_no_amount_of_the_picture_after_it(folder):
    lines = read_lines(print_card(folder, f"1. 🔴 {LONG}\n2. 🟢 Stein"))
    assert lines[0][0].startswith("1. 🔴 Holz") and lines[1][1][0] == pytest.approx(lines[0][1][3], abs=0.01)


def test_a_list_in_the_rules_may_have_blank_lines():
    assert [passage.text for passage in split_passages("- Holz\n\n- Stein - grau")] == ["• Holz", "• Stein - grau"]


def test_typed_line_breaks_hold_in_capitals_and_tags_get_a_warning_at_their_cell(folder):
    template = CENTRED.replace("text-anchor", 'text-transform="uppercase" text-anchor')
    lines = read_lines(print_card(folder, r"eins\nzwei<br/><i>drei</i>", template))
    assert [text for text, _ in lines] == ["EINS", "ZWEI", "<I>DREI</I>"]
    (warning,) = problems(folder, level="warning")
    assert (warning["file"], warning["line"], warning["code"]) == ("cards.csv", 2, "text.html_style")


def test_raised_lowered_and_struck_text_prints_so(folder):
    found = {letter["text"]: letter for letter in read_letters(print_card(folder, "a{^b}{_c}"))}
    assert found["b"]["matrix"][5] > found["a"]["matrix"][5] > found["c"]["matrix"][5]
    assert found["b"]["size"] == found["c"]["size"] < found["a"]["size"]
    plain, struck = (first_card(print_card(folder, text), 8) for text in ("a l l a", "a {~l l} a"))
    left, top, right, bottom = ImageChops.difference(plain, struck).getbbox()
    assert bottom - top < 5 and 20 < right - left < 40


def test_a_raised_figure_is_judged_by_the_size_of_its_text(folder):
    small = CENTRED.replace("text-anchor", 'font-size="2.5" text-anchor')
    assert not messages(make_game(folder, "10{^3}", small), level="warning")


LARGE = '<text x="5" y="30" font-size="10" fill="#777">{{ text }}</text>'


def read_middles(pdf):
    return [first_card(pdf).getpixel((round((5 + 12.7 * (index + 0.5)) * 5), 135)) for index in range(4)]


@pytest.mark.parametrize("signs", ["🔴🟢🔵🟡", "🟥🟩🟦🟨", "❤\ufe0f💚💙💛", "♦\ufe0f🍏🔷🟡"])
def test_an_emoji_that_means_a_colour_prints_in_it_and_can_be_copied(folder, signs):
    pdf = print_card(folder, signs, LARGE)
    assert [tuple(value > 150 for value in colour) for colour in read_middles(pdf)] == [
        (True, False, False), (False, True, False), (False, False, True), (True, True, False),
    ]  # fmt: skip
    assert signs.replace("\ufe0f", "") in all_text(pdf).replace(" ", "")


def test_a_suit_or_a_joined_emoji_keeps_the_colour_of_its_text(folder):
    card = first_card(print_card(folder, "♥❤\ufe0e❤\ufe0f\u200d🔥🐈\u200d⬛", LARGE))
    assert all(max(colour) - min(colour) < 9 for _, colour in card.getcolors(9999))


def test_the_ink_saver_gives_each_colour_a_pattern_of_its_own(folder):
    rows = "".join(
        f'<text x="5" y="{10 + 10 * row}" font-size="8">{sign}</text>' for row, sign in enumerate("🔴🟢🔵🟡")
    )
    card = first_card(print_card(folder, "x", rows + LARGE.replace('x="5"', 'x="40"'), "--ink", "saver"), 10)
    discs = [card.crop((75, 50 + 100 * row, 125, 95 + 100 * row)).convert("L") for row in range(4)]
    assert all(max(colour) - min(colour) < 9 for _, colour in card.getcolors(9999))
    for one, other in itertools.combinations(discs, 2):
        assert sum(ImageChops.difference(one, other).histogram()[128:]) > 300


def test_a_coloured_emoji_stands_on_a_path_and_is_checked_like_a_letter(folder):
    bent = '<path id="p" d="M9 50a22 22 0 0 1 44 0" fill="none"/><text><textPath href="#p">{{ text }}</textPath></text>'
    assert (224, 36, 27) in [colour for _, colour in first_card(print_card(folder, "Rot 🔴", bent)).getcolors(9999)]
    assert "runs over the edge" in messages(make_game(folder, "🔴" * 6, LARGE))


@pytest.mark.parametrize("flag", ["🇩🇪", "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"])
def test_a_flag_is_an_error_with_a_remedy(folder, flag):
    (problem,) = problems(make_game(folder, f"Land {flag}"))
    assert (problem["line"], problem["code"]) == (2, "text.flag")


JAPANESE = "カードを「ちょっと」引いて、**次の**プレーヤーにAB12枚（全部）渡す。请抽一张牌，然后《休息》！"
SQUARES = square_font(sign for sign in JAPANESE if not sign.isascii())


@pytest.mark.parametrize("width", range(4, 12))
def test_japanese_and_chinese_break_between_characters_but_not_at_their_punctuation(width):
    typesetter = Typesetter(Fonts(body=Family(tuple(read_font_files(SQUARES)))), "ja")
    lines = typesetter.wrap(typesetter.shaper.shape_paragraphs([(JAPANESE, Style())]), width, hyphenate=False)
    texts = ["".join(word.text for word in line.words) for line in lines]
    assert "".join(texts) == JAPANESE.replace("*", "")
    assert all(width - 4 < line.width <= width for line in lines[:-1])
    assert not any(text[0] in "ーょっ」、）。，》！" or text[-1] in "「（《" for text in texts)
    assert any("AB12" in text for text in texts)


def test_a_japanese_card_wraps_at_its_full_size(folder):
    text = "カードを引いて、次のプレーヤーに渡す。" * 2
    pdf = print_card(folder, text, settings=QUIZ + '[look]\nfont = "own.ttf"\n', files={"own.ttf": SQUARES})
    assert [len(line) for line, _ in read_lines(pdf)] == [13, 12, 13]


def test_the_rules_web_page_shows_lists_styles_and_line_breaks_as_the_print_does(folder):
    rules = "[[section]]\ntitle = 'Ziel'\ntext = '''\n- 10{^3} H{_2}O\n- {~alt}<br>neu'''\n"
    html = make_rules_page(quiz(folder, settings=f'rules = "rules.toml"\n{QUIZ}', files={"rules.toml": rules}))
    assert re.search(r"<li>10<sup>3</sup> H<sub>2</sub>O\s*</li>\s*<li><s>alt</s><br>neu", html)
