"""Any input to a parser of ours gives a result or a problem, never a traceback. FUZZ=50 tries 50 times as many."""

import io
import os
import zipfile
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st
from support import QUIZ, pipe_game, quiz, write
from test_workbooks import MAY, SHOWN, deck, ods, xlsx

import generator
from generator.core import cells
from generator.core.problems import BadValueError
from generator.drawing import framing
from generator.folder import values
from generator.kinds.lodging.rules.amounts import parse_amount
from generator.kinds.lodging.rules.effects import parse_effect
from generator.kinds.lodging.rules.settings import Resource
from generator.tables import number_formats

FACTOR = int(os.environ.get("FUZZ", "1"))
RESOURCES = [Resource.model_construct(id=name.lower(), name=name) for name in ("Holz", "CO2")]
NUMBERS = [
    "0",
    "1",
    "-1",
    "3",
    "50",
    ".5",
    "1e9",
    "1e999",
    "1e-320",
    "999999",
    "²",
    "٣",
    "nan",
    "-",
    ",",
    ".",
    " ",
    " ",
    "%",
]


def examples(count):
    return settings(max_examples=count * FACTOR)


def made_of(*parts, most=8):
    return st.lists(st.sampled_from(parts), max_size=most).map("".join)


def printed_or_refused(game, **options):
    with suppress(generator.GameError):
        assert generator.build(game, game.parent / "out", generator.Options(**options)).ok


@examples(300)
@given(
    made_of(
        *NUMBERS,
        "Holz",
        "co₂",
        "+",
        " und ",
        "{",
        "×",
        "gain ",
        "nimm ",
        "vor",
        " Felder ",
        "gehe zu",
        " pro ",
        "Zelt",
        "skip",
        "cmyk(",
        ")",
        "oben",
        "Mai ",
        "2027",
        "/",
    )
)
def test_amounts_effects_and_other_typed_values(text):
    parsers = (framing.parse_focus, framing.parse_zoom, cells.parse_number, values.parse_date, values.parse_hex_colour)
    for parse in (
        *parsers,
        lambda text: parse_amount(text, RESOURCES),
        lambda text: parse_effect(text, RESOURCES, {"Start": 0}),
    ):
        with suppress(BadValueError):
            assert parse(text) is not None


@examples(300)
@given(
    st.sampled_from([0, -2.5, 7, 45000.6, 1e-9, 1e20, 1e300]),
    made_of(*'0#?,.;%@"\\_*[]$-E+/ ymdhs€', "General", "AM/PM", "[Red]", "[$-407]"),
)
def test_number_formats(value, code):
    with suppress(number_formats.UnfollowedError):
        assert isinstance(number_formats.format_value(value, code, "de", MAY), str)


@examples(25)
@given(st.lists(made_of(*"NESW.+: /", "pond", "crew", "house", "NS", most=12), min_size=2, max_size=2))
def test_tile_cells(tmp_path_factory, tiles):
    printed_or_refused(pipe_game(tmp_path_factory.mktemp("tiles") / "g", dict(zip(("start", "t"), tiles, strict=True))))


ELEMENTS = [
    '<rect width="9" height="9" stroke="red" {}/>', '<circle r="9" {}/>', '<path d="M0 0h9v9" stroke="red" {}/>', '<polygon {}/>',
    '<text x="9" y="20" {}>{{{{ title }}}}</text>', '<text data-box="5 5 50 50"><tspan {}>{{{{ title }}}}</tspan></text>',
    '<svg {}><circle r="9"/></svg>', '<image href="icons/sun" {}/>', '<symbol id="s"><circle r="9"/></symbol><use href="#s" {}/>',
    '<radialGradient id="g" {}><stop/></radialGradient><rect width="9" height="9" fill="url(#g)"/>',
    '<clipPath id="g"><rect {}/></clipPath><g clip-path="url(#g)"><circle r="9"/></g>', '<g id="g" {}><circle r="9"/></g>',
]  # fmt: skip
NAMES = "x y r rx width height d points viewBox transform opacity fill stroke-width stroke-dasharray font-size font-weight line-height letter-spacing dx style gradientTransform clip-path mask vector-effect transform-origin data-box data-min-pt"
VALUES = made_of(
    *NUMBERS,
    "mm",
    "em",
    "none",
    "auto",
    "url(#g)",
    "scale(",
    "rotate(",
    "rgb(",
    "hsl(",
    ")",
    "M",
    "A",
    "z",
    "fill:",
    "non-scaling-stroke",
    most=6,
)
EXTREMES = st.sampled_from(["0", "1e-320", "1e-9", "9999999", "-9999999"])
VALUES |= EXTREMES | st.builds(
    str.format,
    st.sampled_from(["0 0 {} {}", "scale({} {})", "M0 0A{} {} 0 0 0 1 1", "skewX(90) translate({} {})"]),
    EXTREMES,
    EXTREMES,
)


@examples(120)
@given(st.sampled_from(ELEMENTS), st.dictionaries(st.sampled_from(NAMES.split()), VALUES, max_size=2))
def test_svg_values(tmp_path_factory, element, attributes):
    fresh = " ".join(
        f'{name}="{value}"'
        for name, value in attributes.items()
        if f" {name}=" not in element.partition("{}")[0].rpartition("<")[2]
    )
    printed_or_refused(quiz(tmp_path_factory.getbasetemp() / "svg/g", template=element.format(fresh)), only=("cards",))


@examples(25)
@given(
    made_of(
        "|",
        " | ",
        "---",
        "\n",
        "\n\n",
        "## ",
        "#",
        "[a]",
        "(https://a.org)",
        "<https://b_c>",
        "Wort",
        "**",
        "{sun}",
        " ",
        "\\\\",
        "\u200b",
        most=14,
    )
)
def test_rule_text(tmp_path_factory, text):
    game = quiz(tmp_path_factory.getbasetemp() / "rules/g", settings=f'rules = "r.toml"\n{QUIZ}')
    printed_or_refused(write(game, {"r.toml": f'[[section]]\ntext = """{text}"""'}))


BOOKS = {
    "xlsx": (
        xlsx(A=[["wert", "b"], [(1, "0%"), (MAY, "d.m.")], ["=1", True]]),
        ("xl/worksheets/sheet1.xml", "xl/styles.xml"),
    ),
    "ods": (ods(("5 €", {"valuetype": "float", "value": 5}), gap=2), ("content.xml",)),
}


@examples(60)
@given(
    st.sampled_from(sorted(BOOKS)),
    st.integers(0, 1),
    st.integers(1, 900),
    st.integers(0, 3),
    st.sampled_from([*NUMBERS, "<", '"', "ZZZ", "9" * 12, "\xff"]),
)
def test_damaged_workbooks(tmp_path_factory, suffix, which, from_end, removed, added):
    content, names = BOOKS[suffix]
    with zipfile.ZipFile(io.BytesIO(content)) as whole, zipfile.ZipFile(damaged := io.BytesIO(), "w") as copy:
        for name in whole.namelist():
            text = whole.read(name).decode("latin-1")
            if name == names[which % len(names)]:
                text = text[:-from_end] + added + text[-from_end:][removed:]
            copy.writestr(name, text.encode("latin-1", "replace"))
    printed_or_refused(
        deck(tmp_path_factory.getbasetemp() / "book/g", damaged.getvalue(), SHOWN, suffix), only=("cards",)
    )
