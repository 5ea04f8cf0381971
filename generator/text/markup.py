r"""Card text: **bold**, *italic* or _italic_, {^raised}, {_lowered}, {~struck}, {icon}, and \n or <br> for a new line.

{**bold} and {*italic} hold anywhere, also inside a word. A backslash before a sign gives the sign itself.
"""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from generator.core.messages import Message, shorten
from generator.text import emphasis

# This character stands for a line break in a cell, since XML would fold a newline into a space.
LINE_BREAK = "\u2028"

# A web or mail address prints as it is, and is never hyphenated.
_ADDRESS = r"(?:(?<![^\W_])|(?<=\\n))(?:https?://|www\.|[^\W_][\w.-]{0,60}@(?=\w))(?:\\_|[^\s*{}\\<])*(?<!(?<!\\)_)"
_TAG_START = r"<(?=/?[A-Za-z][A-Za-z1-6]{0,9} ?/?>)"
_TOKEN = re.compile(
    rf"(?P<address>{_ADDRESS})"
    rf"|\\(?P<literal>[*_{{}}\\]|{_TAG_START})"
    r"|(?P<newline>(?:\\r)?\\n|</?[Bb][Rr] ?/?>)"
    r"|\{(?P<icon>[^\W\d_][\w-]*)\}"
    r"|(?P<opening>\{\{+|\{(?=(?P<sign>[\^~]|\*\*?(?!\*)|_(?! ?_))(?!\}))|\{)"
    r"|(?P<closing>\})"
    r"|(?P<mark>\*+|_+)"
)
_ESCAPED = re.compile(rf"[*_{{}}\\]|{_TAG_START}")
# A drive, a server, or a backslash that escapes nothing. In such a text, \neu is a folder and not a new line.
_FILE_PATH = re.compile(r"(?<![^\W_])[A-Za-z]:\\(?!n[^a-zäöü])\w|(?<!\S)\\\\\w|(?<!\\)\\(?!n|r\\n)[^\W_]")
_TAG = re.compile(r"(?<!\\)<(?P<end>/?)(?P<name>[A-Za-z][A-Za-z1-6]{0,9})(?: [^<>]{0,200})?>")
_STYLE_OF_TAG = {"b": "bold", "strong": "bold", "i": "italic", "em": "italic", "sup": "raised", "sub": "lowered",
                 "s": "struck", "del": "struck", "strike": "struck"}  # fmt: skip
_SIGNS = {"struck": "~", "raised": "^", "lowered": "_", "bold": "**", "italic": "*"}
_QUOTED = 40
_STYLE_OF_SIGN = {sign: style for style, sign in _SIGNS.items()}


class Span(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False
    is_icon: bool = False
    is_address: bool = False
    raised: bool = False
    lowered: bool = False
    struck: bool = False

    @property
    def styles(self) -> list[str]:
        return [style for style in _SIGNS if getattr(self, style)]


class _Switch(NamedTuple):
    """Signs that print nothing, but turn styles on (`step` is 1) or off (-1). They end at `end`."""

    end: int
    styles: tuple[str, ...]
    step: int


def parse(text: str) -> list[Span]:
    """Split text into styled spans. Signs that mean nothing where they stand are kept as text."""
    return [span for _, span in _locate_spans(text)]


def _locate_spans(text: str) -> Iterator[tuple[int, Span]]:
    """Yield each span with the index at which it is typed."""
    tokens = list(_TOKEN.finditer(text))
    if not tokens:
        yield from [(0, Span(text))] if text else []
        return
    switches, has_path = _find_switches(text, tokens), _has_file_path(text)
    depths: Counter[str] = Counter()
    look, position = Span(""), 0
    for token in tokens:
        start, end = token.span()
        switch = switches.get(start)
        is_text = token.lastgroup in ("opening", "closing", "mark") and not switch
        if is_text or (has_path and _starts_folder(token)):
            continue
        if position < start:
            yield position, look._replace(text=text[position:start])
        position = switch.end if switch else end
        if switch:
            depths.update(dict.fromkeys(switch.styles, switch.step))
            look = _make_span("", +depths)
        elif token["address"]:
            yield start, look._replace(text=token["address"].replace("\\_", "_"), is_address=True)
        else:
            yield (
                start,
                look._replace(text=token["literal"] or token["icon"] or LINE_BREAK, is_icon=bool(token["icon"])),
            )
    if position < len(text):
        yield position, look._replace(text=text[position:])


def resolve_line_breaks(text: str) -> str:
    """Replace each typed line break by `LINE_BREAK`, and leave all other markup."""
    has_path = _has_file_path(text)
    return _TOKEN.sub(
        lambda token: LINE_BREAK if token["newline"] and not (has_path and _starts_folder(token)) else token[0], text
    )


def _has_file_path(text: str) -> bool:
    return "\\n" in text and bool(_FILE_PATH.search(text))


def _starts_folder(token: re.Match[str]) -> bool:
    return token[0] == "\\n" and token.string[token.end() : token.end() + 1].islower()


def _make_span(text: str, styles: Iterable[str], *, is_icon: bool = False) -> Span:
    own = set(styles)
    return Span(
        text, "bold" in own, "italic" in own, is_icon, False, "raised" in own, "lowered" in own, "struck" in own
    )


def _find_switches(text: str, tokens: list[re.Match[str]]) -> dict[int, _Switch]:
    switches = _pair_braces(tokens)
    # The "n" of a typed line break is no letter that a mark after it could touch.
    for pair in emphasis.pair_marks(text.replace("\\n", "  "), _list_marks(tokens, switches)):
        for start, step in ((pair.opening, 1), (pair.closing, -1)):
            switches[start] = _Switch(start + len(pair.mark), emphasis.STYLES[pair.mark], step)
    return switches


def _pair_braces(tokens: list[re.Match[str]]) -> dict[int, _Switch]:
    switches: dict[int, _Switch] = {}
    waiting: list[re.Match[str]] = []
    for before, token in itertools.pairwise([*tokens[:1], *tokens]):
        if token["opening"]:
            waiting += [token] * len(token[0])
        elif token["closing"] and waiting and (sign := (opening := waiting.pop())["sign"]):
            # {*word*} is emphasis between braces that print.
            if before["mark"] == sign and before.end() == token.start():
                continue
            switches[opening.start()] = _Switch(opening.end("sign"), (_STYLE_OF_SIGN[sign],), 1)
            switches[token.start()] = _Switch(token.end(), (_STYLE_OF_SIGN[sign],), -1)
    return switches


def _list_marks(tokens: list[re.Match[str]], braces: dict[int, _Switch]) -> list[re.Match[str]]:
    """List the runs of stars and underscores, except those that are the sign of a brace."""
    signs = {start + 1 for start, brace in braces.items() if brace.step > 0}
    return [token for token in tokens if token["mark"] and token.start() not in signs]


def find_doubts(text: str) -> Iterator[Message]:
    """Yield a warning for the first underscores that may be gaps, and for the first pair of HTML tags."""
    if "_" in text:
        tokens = list(_TOKEN.finditer(text))
        marks = _list_marks(tokens, _pair_braces(tokens))
        if words := emphasis.find_possible_gaps(text.replace("\\n", "  "), marks):
            yield Message("text.gap_or_italics", typed=shorten(words, _QUOTED))
    if "</" not in text:
        return
    opened: dict[str, re.Match[str]] = {}
    for tag in _TAG.finditer(text):
        if not tag["end"]:
            opened[tag["name"].lower()] = tag
        elif (name := tag["name"].lower()) in opened and name != "br":
            words = shorten(text[opened[name].end() : tag.start()], _QUOTED)
            typed = f"<{name}>{words}</{name}>"
            if style := _STYLE_OF_TAG.get(name):
                yield Message("text.html_style", typed=typed, markup=_write_with_stars(_make_span(words, [style])))
            else:
                yield Message("text.html_tag", typed=typed)
            return


def escape_markup(text: str) -> str:
    """Escape the markup signs in a text, so that it prints exactly as it is."""
    return _ESCAPED.sub(r"\\\g<0>", text)


def write_markup(spans: Iterable[Span]) -> str:
    """Write styled runs, such as those of a workbook's cell, as markup. Markup that is typed in them keeps working.

    The usual stars are written where they are understood, and braces elsewhere.
    """
    runs = _join_runs(span._replace(text=f"{{{span.text}}}") if span.is_icon else span for span in spans)
    wanted = _style_letters(runs)
    usual = "".join(map(_write_with_stars, runs))
    if list(map(_keep_what_shows, _split_letters(parse(usual)))) == list(map(_keep_what_shows, wanted)):
        return usual
    groups = itertools.groupby(wanted, lambda letter: letter.styles)
    return "".join(_put_in_braces("".join(_escape_letters(letters)), styles) for styles, letters in groups)


def _escape_letters(letters: Iterable[Span]) -> Iterator[str]:
    for are_icons, group in itertools.groupby(letters, lambda letter: letter.is_icon):
        texts = [letter.text for letter in group]
        yield "".join(f"{{{name}}}" for name in texts) if are_icons else escape_markup("".join(texts))


def _join_runs(runs: Iterable[Span]) -> list[Span]:
    groups = itertools.groupby((run for run in runs if run.text), lambda run: run.styles)
    return [_make_span("".join(run.text for run in group), styles) for styles, group in groups]


def _style_letters(runs: list[Span]) -> list[Span]:
    """Return each letter and icon that the runs print, with the styles of its run and of the markup typed around it."""
    styles = [own for run in runs for own in [run.styles] * len(run.text)]
    text, letters = "".join(run.text for run in runs), []
    for index, span in _locate_spans(text):
        for letter in _split_letters([span]):
            # An address is typed with a backslash before some of its underscores.
            index += span.is_address and text[index] == "\\"
            letters.append(_make_span(letter.text, [*span.styles, *styles[index]], is_icon=letter.is_icon))
            index += 1
    return letters


def _split_letters(spans: list[Span]) -> list[Span]:
    return [span._replace(text=letter) for span in spans for letter in ([span.text] if span.is_icon else span.text)]


def _keep_what_shows(letter: Span) -> Span:
    is_blank = letter.text.isspace()
    return letter._replace(bold=letter.bold and not is_blank, italic=letter.italic and not is_blank, is_address=False)


def _write_with_stars(run: Span) -> str:
    stars, words = "*" * (2 * run.bold + run.italic), run.text.strip()
    text = run.text.replace(words, f"{stars}{words}{stars}", 1) if words else run.text
    return _put_in_braces(text, [style for style in run.styles if style not in ("bold", "italic")])


def _put_in_braces(text: str, styles: list[str]) -> str:
    return "".join(f"{{{_SIGNS[style]}" for style in styles) + text + "}" * len(styles)
