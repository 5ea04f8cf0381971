"""Standard Jinja either gives what Jinja itself gives, or is refused with an error that names it."""

import jinja2
import pytest
from jinja2.defaults import DEFAULT_FILTERS, DEFAULT_NAMESPACE, DEFAULT_TESTS
from support import QUIZ, all_text, build, problems, quiz

from generator.core.problems import GameError, Place
from generator.templating.sandbox import Sandbox

VALUES = {
    "word": "Banane am Baum",
    "numbers": [3, 1, 2, 1],
    "people": [{"name": "Ida", "age": 9}, {"name": "Ole", "age": 7}],
}
FILTERS = {
    "abs": "-3 | abs",
    "attr": "(word | attr('upper'))()",
    "capitalize": "word | capitalize",
    "count": "word | count",
    "d": "nothing | d('x')",
    "default": "'' | default('x', true)",
    "dictsort": "people[0] | dictsort",
    "e": "'<' | e",
    "escape": "'<' | escape",
    "filesizeformat": "2500 | filesizeformat",
    "first": "word | first",
    "float": "'2.5' | float, word | float(default=1.5)",
    "forceescape": "'<' | safe | forceescape",
    "format": "'%s: %03d' | format(word, 7), '%(text)s' | format(text=word)",
    "groupby": "people | groupby('age') | map('first') | list",
    "int": "'12' | int, 'ff' | int(base=16), word | int(4)",
    "items": "people[0] | items | list",
    "join": "numbers | join, numbers | join(d='-'), people | join(', ', attribute='name')",
    "last": "word | last",
    "length": "numbers | length",
    "list": "word | list",
    "lower": "word | lower",
    "map": "people | map(attribute='name') | map('replace', 'a', 'o', 1) | list",
    "max": "numbers | max",
    "min": "people | min(attribute='age')",
    "reject": "numbers | reject('odd') | list",
    "rejectattr": "people | rejectattr('age', 'gt', 8) | list",
    "replace": "word | replace('a', 'o'), word | replace(old='a', new='o', count=2)",
    "reverse": "word | reverse",
    "round": "2.567 | round(2), 2.1 | round(method='ceil')",
    "safe": "'<' | safe",
    "select": "numbers | select('odd') | list",
    "selectattr": "people | selectattr('age', 'gt', 8) | list",
    "sort": "numbers | sort(reverse=true)",
    "string": "3 | string",
    "striptags": "'<b>x</b>' | striptags",
    "sum": "people | sum(attribute='age')",
    "title": "word | title",
    "trim": "word | trim('Bm')",
    "truncate": "word | truncate(9, leeway=0)",
    "unique": "numbers | unique | list",
    "upper": "word | upper",
    "urlencode": "word | urlencode",
    "urlize": "'www.example.org' | urlize",
    "wordcount": "word | wordcount",
    "xmlattr": "people[0] | xmlattr",
}
TEXT_METHODS = {"lower", "upper", "split", "strip", "startswith", "endswith", "title", "format", "format_map"}


def fill(text, decimal_sign="."):
    return Sandbox().fill_text(text, VALUES, Place("rules.toml", 1), decimal_sign)


def assert_same_as_jinja(text):
    assert fill(text) == jinja2.Environment().from_string(text).render(VALUES)


def error_of(text):
    with pytest.raises(GameError) as raised:
        fill(text)
    return str(raised.value)


@pytest.mark.parametrize("name", sorted(DEFAULT_FILTERS))
def test_every_standard_filter_works_or_is_refused_by_name(name):
    if name in FILTERS:
        assert_same_as_jinja("{{ " + FILTERS[name] + " }}")
    else:
        for use in (f"word | {name}(3)", f"numbers | map('{name}') | list"):
            assert f'the filter "{name}" is not available' in error_of("{{ " + use + " }}")


@pytest.mark.parametrize("name", sorted(DEFAULT_TESTS))
def test_every_standard_test_works(name):
    compares = DEFAULT_TESTS[name].__module__ == "_operator" or name in ("divisibleby", "sameas")
    argument = ", 2" if compares else ", [1, 2]" if name == "in" else ""
    assert_same_as_jinja(f"{{{{ numbers | select('{name}'{argument}) | list }}}}")


@pytest.mark.parametrize("name", sorted(DEFAULT_NAMESPACE.keys() - {"range"}))
def test_a_global_function_is_refused_by_name_but_a_macro_may_have_its_name(name):
    assert f'the function "{name}" is not available' in error_of(f"{{% set x = {name}() %}}")
    assert fill(f"{{% macro {name}() %}}own{{% endmacro %}}{{{{ {name}() }}}}") == "own"


def test_every_other_text_method_is_refused_by_name():
    for name in (name for name in dir(str) if not name.startswith("_") and name not in TEXT_METHODS):
        message = error_of(f"{{{{ word.{name}() }}}}")
        assert f'the text method "{name}" is not available' in message
        assert "| int" not in message


@pytest.mark.parametrize("tag", ["include 'a'", "extends 'a'", "import 'a' as a", "from 'a' import b", "do 1", "break"])
def test_a_tag_that_a_sentence_cannot_use_is_refused_by_name(tag):
    assert f'"{tag.split()[0]}"' in error_of(f"{{% {tag} %}}").replace("'", '"')


@pytest.mark.parametrize("old", ["a", "an", "", "x"])
@pytest.mark.parametrize("count", [None, -1, 0, 1, 2, 13, 14, 15, 16])
def test_replace_takes_a_count(old, count):
    assert_same_as_jinja(f"{{{{ word | replace('{old}', '_', {count}) }}}}")


@pytest.mark.parametrize(
    "expression",
    [
        "'%s' % word",
        "'%s' % numbers",
        "'%5d|%-5d|%+d|%#x|%c' % (1, 2, 3, 255, 65)",
        "'%.3s %r 100%%' % (word, word)",
        "'%(name)s is %(age)02d' % people[0]",
        "'%*d %.*f %e' % (4, 1, 2, 2.5, 2.5)",
        "'<b>%s%s</b>' | safe % ('<', '<i/>' | safe)",
        "'{:>5} {x:.{}f}'.format(1, 2, x=2.5)",
        "'{name}'.format_map(people[0])",
        "('<b>{}</b>' | safe).format('<')",
    ],
)
def test_text_is_formatted_as_python_does(expression):
    assert_same_as_jinja("{{ " + expression + " }}")


@pytest.mark.parametrize(
    ("expression", "reason"),
    [
        ("'%999999999d' % 1", "characters wide"),
        ("'%.999999999f' | format(1)", "characters wide"),
        ("'%*d' % (-999999999, 1)", "characters wide"),
        ("'{:>999999999}'.format(1)", "characters wide"),
        ("'{:{}}'.format(1, 999999999)", "characters wide"),
        ("('%(a)s' * 2000) % {'a': '%9999s%9999s%9999s' % (1, 2, 3)}", "too much text"),
        ("('{0}' * 2000).format('%9999s%9999s%9999s' % (1, 2, 3))", "too much text"),
        ("1 | round(999999999, 'ceil')", '"round"'),
        ("'%s %s' % 1", "no value for %s"),
        ("'%(size)s' % people[0]", "no value for %(size)s"),
        ("'%s' % (1, 2)", "more values"),
        ("'%d %' % 1", "written %%"),
        ("'%d' % word", "(cell | int)"),
        ("word % 2", "(cell | int)"),
        ("word | replace('a', 'o', '1')", "(cell | int)"),
        ("'%s' % nothing", '"nothing" has no value'),
    ],
)
def test_a_format_that_cannot_work_says_why(expression, reason):
    assert reason in error_of("{{ " + expression + " }}")


def test_only_the_points_of_numbers_become_the_decimal_sign():
    assert fill("{{ 'Nr. %s: %.2f, %s.' % ('1.2', 2.5, 1 / 3) }}", ",") == "Nr. 1.2: 2,50, 0,3333."
    assert fill("{{ 'A. B.' | replace('A', 1.5, 1) | replace('B', 2.5) }}", ",") == "1,5. 2,5."
    assert fill("{{ '%.2f' | format(2.5) | replace('.', ':') }}", ",") == "2:50"


@pytest.mark.parametrize(("language", "sign"), [("de", ","), ("en", ".")])
def test_each_card_formats_its_own_cells(folder, language, sign):
    template = (
        """<text x="{{ '%.1f' % 6.5 }}" y="22">{{ '%s!' % title }} {{ '%.2f' | format(cost | float) }}"""
        """ {{ pattern % 7 }} {{ joiner | replace('a', 'o', 1) }}</text>"""
    )
    cards = "title;cost;pattern;joiner\nA&B;2,5;%02d;aha\nC;3;%d.;haha\n"
    text = all_text(build(quiz(folder, cards, template, QUIZ.replace("\n", f'\nlanguage = "{language}"\n', 1))))
    assert f"A&B! 2{sign}50 07 oha" in text
    assert f"C! 3{sign}00 7. hoha" in text


@pytest.mark.parametrize(
    ("expression", "name"),
    [("title | center(9)", "center"), ("namespace(a=1)", "namespace"), ("title.zfill(9)", "zfill")],
)
def test_check_names_what_is_refused_at_its_line(folder, expression, name):
    (problem,) = problems(quiz(folder, template='\n<text x="6" y="22">{{ ' + expression + " }}</text>"))
    assert (problem["file"], problem["line"]) == ("front.svg", 2)
    assert f'"{name}" is not available' in problem["message"]
