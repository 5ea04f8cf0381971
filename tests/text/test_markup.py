"""Markup gives the styles that were meant, and every other sign prints as it is typed."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.text.markup import LINE_BREAK, Span, escape_markup, find_doubts, parse, write_markup


def describe(text):
    """Gives a text with each styled span as [styles:text], and each line break as ¶."""
    spans = (f"[{' '.join(span.styles)}:{span.text}]" if span.styles else span.text for span in parse(text))
    return "".join(spans).replace(LINE_BREAK, "¶")


@pytest.mark.parametrize(
    "text",
    ["(2+3)*(4+1)*(6-1)", "2 * 3 * 4", "2*3*4", "a*b*c", "(a+b)*c*(d+e)", "3 *(4+1)* 2", "5%*(2)*(3)", "(1)*-2*-3",
     "x**2 + y**2", "2**3**2", "Sch**ße und A**ch", "(a+b)**2 - (a-b)**2", "5*", "3* und 5* Hotel", "Zelt*, Axt*", "Zelt**, Axt**",
     "(*) und (*)", "Preis*\u2028*nur heute", "Goethe (*1749), Schiller (*1759)", "*.txt und *.csv", "***", "H_nd",
     "___", "H_nd und K_tze", "_pf_l und Banan_", "_ _ _", "__ und __", "Der ___ bellt, die ___ miaut", "(_) ja (_) nein",
     "{___}", "{_ _ _}", "{^}", "{~offen", "{1, 2}", "x^{2} + a_{1}", "~5 bis ~7", "2^3 + 4^2", "{{ title }}", "{{sun}}",
     r"C:\neu", r"D:\Eigene Dateien\neu", r"Bilder\neu\Zelt.png", "<b>fett</b>", "a < b > c"],
)  # fmt: skip
def test_signs_that_are_no_markup_stay(text):
    assert describe(text) == text.replace(LINE_BREAK, "¶")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("10{^3} H{_2}O {~alt} neu", "10[raised:3] H[lowered:2]O [struck:alt] neu"),
        ("Wort{*mit}te {**a }b", "Wort[italic:mit]te [bold:a ]b"),
        ("{~a{^b}}", "[struck:a][struck raised:b]"),
        ("{^{1, 2}}", "[raised:{1, 2}]"),
        ("{*Name*}", "{[italic:Name]}"),
        ("*Zelt*-Platz (*so*), „_so_“", "[italic:Zelt]-Platz ([italic:so]), „[italic:so]“"),
        ("Lager**feuer**platz, H**2**O, **3**(!)", "Lager[bold:feuer]platz, H[bold:2]O, [bold:3](!)"),
        ("Nimm *3* Karten", "Nimm [italic:3] Karten"),
        ("*(2+3)*4 = 20*", "[italic:(2+3)*4 = 20]"),
        (r"eins\nzwei\r\ndrei<br>vier<br/>fünf<BR />sechs", "eins¶zwei¶drei¶vier¶fünf¶sechs"),
        (r"A:\nHund\nB:\nKatze", "A:¶Hund¶B:¶Katze"),
        (r"Öffne C:\neu\nDann weiter", r"Öffne C:\neu¶Dann weiter"),
        (r"a\\nb \<br>", r"a\nb <br>"),
        (r"a\n*b*\n_c_<br>**d**", "a¶[italic:b]¶[italic:c]¶[bold:d]"),
        ("www.example.org<br>x", "www.example.org¶x"),
    ],
)
def test_markup_gives_its_styles(text, meant):
    assert describe(text) == meant


@pytest.mark.parametrize(
    ("runs", "written"),
    [
        ([Span("10"), Span("3", raised=True)], "10{^3}"),
        ([Span("Nimm "), Span("zwei {sun} ", bold=True), Span("mit")], "Nimm **zwei {sun}** mit"),
        ([Span("un"), Span("glaub", italic=True), Span("lich {sun}")], "un{*glaub}lich {sun}"),
        ([Span("**a "), Span("b", struck=True), Span("**")], "**a {~b}**"),
        ([Span("2*3, *so*")], "2*3, *so*"),
    ],
)
def test_runs_are_written_as_a_person_would_type_them(runs, written):
    assert write_markup(runs) == written


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ("_pple and banan_", r"\_pple and banan\_"),
        ("_ppl_", r"\_ppl\_"),
        ("H_nd und _atz_", r"\_atz\_"),
        ("Geh <B>zwei</B> Felder", "**zwei**"),
        ("10<sup>3</sup>", "{^3}"),
        ('<font color="red">rot</font>', "Remove them"),
    ],
)
def test_what_may_be_meant_otherwise_gets_a_remedy(text, remedy):
    (doubt,) = find_doubts(text)
    assert remedy in str(doubt)


@pytest.mark.parametrize(
    "text", ["Lauf _schnell_ weg", "_Ganz leise_", "_psst, leise!_", r"\_pple and banan\_", "H_nd", "<Name> fehlt", "a<br>b</br>",
             escape_markup("<b>x</b>")],
)  # fmt: skip
def test_what_is_clear_gets_no_warning(text):
    assert not list(find_doubts(text))


def list_letters(spans):
    """Gives each letter or icon with its styles. Whether a blank is bold or italic cannot be seen."""
    return [
        (letter, span.is_icon, [own for own in span.styles if not (letter.isspace() and own in ("bold", "italic"))])
        for span in spans
        for letter in ([span.text] if span.is_icon else span.text)
    ]


PIECES = ["a", "n", "ä", "2", " ", " ", "\n", LINE_BREAK, *"*_{}\\^~(),", "<br>", "www.a.de/", "a@b"]
STYLED = {"is_address": st.just(False)} | {
    style: st.booleans() for style in ("bold", "italic", "raised", "lowered", "struck")
}
TEXTS = st.lists(st.sampled_from(PIECES), max_size=4).map("".join)
RUNS = st.builds(Span, text=TEXTS, is_icon=st.just(False), **STYLED)
ICONS = st.builds(Span, text=st.just("sun"), is_icon=st.just(True), **STYLED)


@given(st.lists(RUNS | ICONS, max_size=6))
def test_written_runs_come_back_with_their_styles(runs):
    typed = [run if run.is_icon else run._replace(text=escape_markup(run.text)) for run in runs]
    assert list_letters(parse(write_markup(typed))) == list_letters(runs)


@given(st.lists(RUNS, max_size=6))
def test_styles_change_nothing_in_what_typed_markup_prints(runs):
    plain = list_letters(parse("".join(run.text for run in runs)))
    styled = list_letters(parse(write_markup(runs)))
    assert [letter[:2] for letter in styled] == [letter[:2] for letter in plain]
    assert all(set(before[2]) <= set(after[2]) for before, after in zip(plain, styled, strict=True))
