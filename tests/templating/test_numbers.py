"""What a template or a rule computes prints as the game's language writes it."""

import pytest
from support import QUIZ, all_text, build, letters, problems, quiz

HALVES = """{% from "parts.svg" import svg, words %}{% set half = (cost | float) / 2 %}
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63 88"><style>g > text { font-size: {{ half + 3 }}px }</style>
<g fill="{{ ('hsl(' ~ half ~ ',50%,50%)') | darker }}"><text x="{{ half + 5 }}" y="12">A {{ half }} B {{ [half, 2.0] | join("/") }}</text></g>
{{ words("C " ~ half ~ " kg", 5, 20, 50, 10, 10) }}</svg>"""


@pytest.mark.parametrize(("language", "half"), [("de", "1,45"), ("en", "1.45")])
def test_a_computed_number_has_the_languages_decimal_sign_in_text_only(folder, language, half):
    settings = QUIZ.replace("\n", f'\nlanguage = "{language}"\nrules = "rules.toml"\n', 1)
    rules = '[[section]]\ntext = "R {{ 2.9 / 2 }}"'
    game = quiz(folder, 'cost\n"2,9"\n', HALVES, settings, {"rules.toml": rules})
    text = all_text(build(game))
    assert f"A {half} B {half}/2" in text
    assert f"C {half} kg" in text
    assert f"R {half}" in text
    first = letters(build(game, "--only", "cards"))[0]
    assert first["size"] == pytest.approx(4.45 * 72 / 25.4, abs=0.01)


@pytest.mark.parametrize("expression", ["cost | int", "cost | int(0)"])
def test_int_never_cuts_a_cells_decimals_off(folder, expression):
    game = quiz(
        folder, "title;cost\nA;4\nB;2,9\nC;3,0\nD;\n", '<text x="6" y="22">{{ title }} {{ ' + expression + " }}</text>"
    )
    (problem,) = problems(game)
    assert (problem["code"], problem["line"], problem["column"]) == ("template.not_whole", 3, "cost")


def test_a_template_can_still_round_on_purpose(folder):
    game = quiz(
        folder,
        "title;cost\nB;2,9\n",
        '<text x="6" y="22">K {{ cost | float | int }} {{ cost | float | round | int }}</text>',
    )
    assert "K 2 3" in all_text(build(game))


def test_a_number_that_is_made_text_keeps_the_decimal_sign(folder):
    template = '<text x="6" y="22">{{ "{:.2f}".format(x | float) }} {{ (x | float / 2) | string }} {{ (x | float | string).split(".")[1] }}</text>'
    assert "2,50 1,25 5" in all_text(build(quiz(folder, "x\n2.5\n", template)))
