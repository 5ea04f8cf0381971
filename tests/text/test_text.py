"""Text is wrapped, hyphenated and shrunk, or else it is an error that names the card. It is never clipped."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from support import QUIZ, REPOSITORY, all_text, build, card_svg, letters, messages, problems, quiz

from generator.core.problems import Place
from generator.svg import style as svg_style
from generator.svg.plain_text import set_plain_text
from generator.svg.source import Source
from generator.svg.text import TextSetter
from generator.svg.text_frames import FrameReader
from generator.text import markup
from generator.text.families import Fonts
from generator.text.typeset import Typesetter
from generator.text.words import Style

NARROW = '<text data-box="5 5 24 60">{{ text }}</text>'


def printed(folder, text, template=None, **options):
    cell = text.replace('"', '""')
    return build(quiz(folder, f'title,text\nKarte,"{cell}"\n', template, **options), "--only", "cards")


def card_letters(pdf):
    return [letter for letter in letters(pdf) if letter["top"] < 400 and letter["upright"]]


@pytest.mark.parametrize(
    "text",
    ["<b>fett</b> & mehr", "{{ 7*7 }} {% if x %}", "&amp; ]]> <!--", "Spieler*innen und Leiter*innen", "2 * 3 * 4", "_._ _.._", "a_b_c ____",
     "=SUMME(A1)", "Zażółć gęślą İğş CO₂ ẞ Ωж", "Feuer 🔥 und Zelt ⛺", "C:\\Lager"],
)  # fmt: skip
def test_a_cell_prints_as_typed(folder, text):
    assert text in all_text(printed(folder, text))


def test_markup_and_its_escapes(folder):
    pdf = printed(folder, "**F** *K* _k_ {holz} \\{holz} \\*x\\*\nZ")
    assert "F K k {holz} *x* Z" in all_text(pdf)
    by_letter = {letter["text"]: letter for letter in card_letters(pdf)}
    assert [by_letter[letter]["fontname"].split("-")[-1] for letter in "FKkx"] == [
        "ExtraBold",
        "SemiBoldItalic",
        "SemiBoldItalic",
        "SemiBold",
    ]
    assert by_letter["Z"]["top"] > by_letter["x"]["bottom"]


@pytest.mark.parametrize(
    ("language", "word", "broken"),
    [
        ("de", "Lagerfeuerliederbuch", "Lagerfeuer- liederbuch"),
        ("en", "internationalisation", "internation- alisation"),
    ],
)
def test_a_long_word_is_hyphenated_in_the_games_language(folder, language, word, broken):
    pdf = printed(folder, word, NARROW, settings=f'language = "{language}"\n{QUIZ}')
    lines = {}
    for letter in card_letters(pdf):
        lines[letter["top"]] = lines.get(letter["top"], "") + letter["text"]
    assert " ".join(lines.values()) == broken


def test_a_long_text_shrinks_but_not_under_6_pt(folder):
    sizes = {round(letter["size"], 1) for letter in card_letters(printed(folder, "viele Worte " * 16, NARROW))}
    assert len(sizes) == 1
    assert 6 <= sizes.pop() < 11


@pytest.mark.parametrize(
    ("text", "template", "message"),
    [
        ("viele Worte " * 300, None, "does not fit its box, even at 6 pt"),
        ("1234567890" * 9, None, "does not fit its box"),
        ("viele Worte " * 9, '<text x="5" y="20">{{ text }}</text>', "runs over the edge"),
        ("漢", None, 'no font can print "漢" (U+6F22'),
        ("🔥\u200d⛺", None, "U+1F525"),
        ("a\x07b", None, "control character U+0007"),
    ],
)
def test_what_cannot_be_printed_is_an_error_that_names_the_card(folder, text, template, message):
    (problem,) = problems(quiz(folder, f"title,text\nGut,gut\nSchlecht,{text}\n", template))
    assert (problem["file"], problem["line"]) == ("cards.csv", 3)
    assert 'card cards-2 "Schlecht"' in problem["message"]
    assert message in problem["message"]


def test_a_games_own_font_is_used_and_a_broken_one_is_named(folder):
    settings = QUIZ + '[look]\nfont = "own.ttf"\n'
    font = (REPOSITORY / "templates/fonts/Nunito-SemiBoldItalic.ttf").read_bytes()
    pdf = printed(folder, "x", settings=settings, files={"own.ttf": font})
    assert {letter["fontname"].split("-", 1)[1] for letter in card_letters(pdf)} == {
        "SemiBoldItalic",
        "SemiBoldItalic-Bold",
    }
    assert "cannot be embedded" in messages(quiz(folder, settings=settings, files={"own.ttf": font[:999]}))


SIGNS = st.text(st.sampled_from("ab ä*_{}\\"))


@given(SIGNS)
def test_escaped_text_comes_back_unchanged(text):
    assert "".join(span.text for span in markup.parse(markup.escape_markup(text))) == text


@given(SIGNS)
def test_markup_never_loses_a_letter(text):
    kept = "".join(span.text for span in markup.parse(text))
    assert [sign for sign in kept if sign.isalpha()] == [sign for sign in text if sign.isalpha()]


@given(
    st.lists(
        st.sampled_from(["Zelt", "Donaudampfschiff", "CO₂", "Nord/Süd", "a", " ", " ", "\u2028", "\u00ad", "1."])
    ).map("".join),
    st.integers(3, 30),
)
def test_wrapping_keeps_every_letter_in_order(text, width):
    typesetter = Typesetter(Fonts(), "de")
    lines = typesetter.wrap(typesetter.shaper.shape_paragraphs([(text, Style())]), width, hyphenate=True)
    set_text = "".join(fragment.text for line in lines for fragment in line.from_left)
    assert [sign for sign in set_text if sign.isalnum()] == [sign for sign in text if sign.isalnum()]


@given(
    st.lists(st.sampled_from(["Zelt", "Größe,", "AVA", "1.", "•", "Ωж", "5\u00a0km", "Lagerfeuerrunde"]), min_size=1, max_size=20),
    st.sampled_from(['data-box="2 3 30 40"', 'data-box="2 3 50 14" data-valign="middle"', 'x="30" y="9"']),
    st.sampled_from(["", 'font-weight="900" text-anchor="middle"', 'letter-spacing="0.3" text-anchor="end"',
                     'font-variant-numeric="tabular-nums" text-decoration="underline"']),
)  # fmt: skip
def test_the_short_way_for_plain_words_gives_what_the_general_way_does(words, place, look):
    text = " ".join(words)
    source = Source(card_svg(f"<text {place} {look}>{text}</text>").encode(), Place("card.svg"))
    typesetter, element = Typesetter(Fonts(), "de"), source.root[0]
    properties = svg_style.inherit_properties(element, svg_style.inherit_properties(source.root, svg_style.INITIAL))
    (frame,) = FrameReader(source, typesetter.shaper).read_frames(element, properties, 1)
    assume(short := set_plain_text(text, frame.parts[0][1], frame, typesetter.shaper.fonts))
    # A space at the end prints nothing, but is not plain.
    general = TextSetter(source, typesetter, None, [], []).set(frame, lambda text: f"{text} ")
    for one, ((other,), _) in zip(short, general, strict=True):
        assert one[1:4] == pytest.approx(other[1:4])
        assert (one.text, *one[4:]) == (other.text, *other[4:])


LONG_WORDS = [
    "zusammen.",
    "Lagerfeuerrunde.",
    "Abschluss\u00adbesprechung",
    "**Gruppenleitung**",
    "Nord-Süd",
    "Nachtwanderung",
]


@given(
    st.lists(st.sampled_from(["Holt", "mit", "der", "so", "ein", "im", *LONG_WORDS]), min_size=3, max_size=14),
    st.sampled_from(LONG_WORDS),
    st.integers(1, 6),
    st.sampled_from([400, 400, 900]),
)
def test_the_printed_words_are_the_typed_ones_with_a_hyphen_only_at_a_lines_end(words, last, rows, weight):
    text = " ".join([*words, last])
    for width in range(20, 60, 3):
        box = f'data-box="5 5 {width} {rows * 3.6}" font-size="2.8" font-weight="{weight}"'
        lines, typed = set_lines(f"<text {box}>{text}</text>"), text.replace("\u00ad", "").replace("*", "")
        for line in lines:
            shown = line if typed.startswith(line) else line.removesuffix("-")
            assert typed.startswith(shown), lines
            typed = typed.removeprefix(shown).lstrip()
        assert not typed


def set_lines(element):
    svg = card_svg(element)
    source, typesetter = Source(svg.encode(), Place("t.svg")), Typesetter(Fonts(), "de")
    properties = svg_style.inherit_properties(
        source.root[0], svg_style.inherit_properties(source.root, svg_style.INITIAL)
    )
    (frame,) = FrameReader(source, typesetter.shaper).read_frames(source.root[0], properties, 1)
    lines = {}
    for run in (run for part in TextSetter(source, typesetter, None, [], []).set(frame) for run in part.nodes):
        lines[run.y] = lines.get(run.y, "") + run.text
    return list(lines.values())


def test_capitalize_raises_the_first_letter_of_each_word_alone(folder):
    template = '<text data-box="5 5 53 60" style="text-transform: capitalize">{{ text }} wald<tspan fill="red">rand</tspan></text>'
    pdf = printed(folder, "geht's **über** nord-süd, spieler*innen mit GPS", template)
    assert "Geht's Über Nord-Süd, Spieler*innen Mit GPS Waldrand" in all_text(pdf)
