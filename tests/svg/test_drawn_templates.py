"""Templates as drawing programs save them: spaces, placeholders in pieces, and notes beside the page."""

import pytest
from support import MM, all_text, build, card_svg, first_card, letters, messages, problems, quiz, run

from generator.templating.repairs import repair_expressions

TITLE = '<text x="6" y="12">{{ title }}</text>'


def place_letters(folder, body, root=""):
    """Gives the letters of a card's texts, each with its place."""
    template = card_svg(body).replace("<svg", f"<svg {root}")
    found = letters(build(quiz(folder, "title,n\nSeil,9\n", template), "--only", "cards"))
    return [
        (letter["text"], pytest.approx(letter["x0"] / MM, abs=0.06), round(letter["top"]))
        for letter in found
        if letter["size"] > 10 and letter["text"].strip()
    ]


@pytest.mark.parametrize(
    "drawn",
    [
        '<tspan x="6" y="12">Ein {</tspan><tspan x="15" y="12">{ title }} da</tspan>',
        '<tspan x="6" y="12">Ein {{ title }</tspan><tspan x="35" y="12">} d</tspan><tspan x="40" y="12">a</tspan>',
        '<tspan x="6" y="12">Ein {</tspan>\n  <tspan x="15" y="12">{ ti</tspan>\n  <tspan x="19" y="12">tle }} da</tspan>',
        '<tspan x="6" y="12">Ein {{ ti</tspan><tspan x="19 21 22 24 25 26 28 29 31">tle }} da</tspan>',
        '<tspan x="6" y="12">Ein {<tspan dx="0.2">%</tspan> if n | int &gt; 1 %}{{ title }}{% endif %<tspan>}</tspan> da</tspan>',
        '<tspan x="6" y="12">Ein <tspan x="12.69 14 15 17 18 19 22 23 25 26 27.5">{{ title }}</tspan><tspan x="29"> da</tspan></tspan>',
    ],
)  # fmt: skip
def test_a_placeholder_in_pieces_prints_as_if_it_were_whole(folder, drawn):
    assert place_letters(folder, f"<text>{drawn}</text>") == place_letters(
        folder, '<text x="6" y="12">Ein Seil da</text>'
    )
    assert repair_expressions(f"<text>{drawn}</text>").count("\n") == drawn.count("\n")


def test_other_lines_tabs_and_positions_for_the_values_own_letters_stay(folder):
    split = '<tspan x="6" y="12">{</tspan><tspan x="8" y="12">{ title }}</tspan>'
    rest = '<tspan x="30" y="12">\t</tspan><tspan x="40" y="12">A</tspan><tspan x="9" y="20">B</tspan>'
    apart = f'{TITLE}<text x="40" y="12">A</text><text x="9" y="20">B</text>'
    assert place_letters(folder, f"<text>{split}{rest}</text>") == place_letters(folder, apart)
    boxes = '<text x="5 10 15 20 25 30 35 40 45 50 55" y="12">{{ title }}</text>'
    assert place_letters(folder, boxes) == place_letters(folder, '<text x="5 10 15 20" y="12">Seil</text>')


@pytest.mark.parametrize(
    ("drawn", "meant"),
    [
        ('<text x="6" y="12">  a   {{ title }}</text>', '<text x="6" y="12">~~a~~~Seil</text>'),
        ('<text x="50" y="12" text-anchor="end"> <tspan>a </tspan> b  </text>', '<text x="50" y="12" text-anchor="end">a~~b~~</text>'),
        ('<text x="6" y="12" xml:space="default">  a   b</text>', '<text x="6" y="12">a b</text>'),
        ('<text x="6" y="12">\n    <tspan>a</tspan>\n    <tspan>b</tspan>\n  </text>', '<text x="6" y="12">a b</text>'),
        ('<text data-box="5 5 50 20" text-anchor="end">a  {{ title }}  </text>', '<text data-box="5 5 50 20" text-anchor="end">a~~Seil</text>'),
    ],
)  # fmt: skip
def test_preserved_spaces_print_but_the_files_own_indents_do_not(folder, drawn, meant):
    assert place_letters(folder, drawn, 'xml:space="preserve"') == place_letters(folder, meant.replace("~", "\u00a0"))


def test_letters_that_are_rotated_by_nothing_print(folder):
    assert not messages(quiz(folder, template=TITLE.replace("<text", '<text rotate="0 0,0.0 -0"')))
    assert "rotate" in messages(quiz(folder, template=TITLE.replace("<text", '<text rotate="0 10"')))


BESIDE = """
<text x="-120" y="20" font-size="5" font-family="Fehlt">Notiz: {{ title }} kurz 漢 {unbekannt}</text>
<g transform="translate(100)" opacity="0.5"><image width="20" height="20" href="fehlt.png"/><text y="40" rotate="9">Notiz</text></g>
<filter id="f"><feGaussianBlur stdDeviation="1"/></filter><marker id="m"><path d="M0 0h3v3z"/></marker>
<circle id="c" cx="-30" cy="30" r="9" fill="#123456" filter="url(#f)"/><use href="#c" y="20"/>
<path d="M0 120h60" stroke="#123456" stroke-width="0.01" marker-end="url(#m)"/>
<g><rect width="9" height="9"/><rect y="-40" width="9" height="9" style="fill:var(--notiz)"/></g>
<circle id="o" cx="120" cy="30" r="20" fill="none"/><text style="shape-inside:url(#o)">Notiz</text>
<text x="80" y="9" style="inline-size:20">Notiz mit vielen Worten</text>
<foreignObject x="80" width="9" height="9"/>
"""


def test_what_lies_beside_the_page_is_neither_reported_nor_passed_on(folder, tmp_path):
    exports = []
    for name, body in (("with", TITLE + BESIDE), ("without", TITLE + '<rect width="9" height="9"/>')):
        game = quiz(folder, "title\nSeil\n", body)
        assert not messages(game) + messages(game, level="warning")
        assert "Notiz" not in all_text(build(game))
        assert run("export", game, "--format", "svg", "-o", tmp_path / name).exit_code == 0
        exports.append(next((tmp_path / name).rglob("*.svg")).read_text("utf-8"))
    assert exports[0] == exports[1]


@pytest.mark.parametrize(
    "body",
    [
        '<rect id="r" x="-50" width="20" height="20" fill="red"/><use href="#r" x="50"/>',
        '<path d="M-20 0v20" stroke="red" stroke-width="80"/>',
        '<rect x="-30" y="-30" width="20" height="20" fill="red" transform="rotate(180)" transform-origin="-3 -3"/>',
        '<filter id="f" x="0" width="4"><feOffset dx="50"/></filter><g filter="url(#f)"><rect x="-50" width="20" height="20" fill="red"/></g>',
    ],
)
def test_what_reaches_the_page_from_beside_it_prints(folder, body):
    assert first_card(build(quiz(folder, template=body), "--only", "cards")).getpixel((50, 50)) == (255, 0, 0)


@pytest.mark.parametrize(
    "body",
    [
        '<text x="{{ n | int * 10 }}" y="12">{{ title }}</text>',
        '<g transform="translate(0 {{ n }}0)"><text x="6" y="12">{{ title }}</text></g>',
        '<text x="6" y="12">{% for _ in range(n | int) %}<tspan x="6" dy="20">{{ title }}</tspan>{% endfor %}</text>',
        '<text x="6" y="12">{{ "<br>" * 5 * (n | int) }}{{ title }}</text>',
        '<text x="70" y="12" stroke="red" dx="{{ n }}">{{ title }}</text>',
        '<text x="-9" y="12">Halb auf der Seite</text>',
    ],
)
def test_a_text_that_its_data_pushes_off_the_page_is_an_error(folder, body):
    assert "runs over the edge" in messages(quiz(folder, "title,n\nSeil,9\n", body))


def test_a_column_that_stands_only_beside_the_page_is_named(folder):
    game = quiz(folder, template=TITLE + '<text x="90" y="12">{{ text }}</text>')
    assert [own["message"] for own in problems(game, level="warning") if own["code"] == "svg.beside_page"] == [
        'the column "text" stands only beside the page, and is not printed. Move it onto the page, or delete it there.'
    ]
