r"""Card text: **bold**, *italic* or _italic_, {icon}, and a backslash to write any of those signs literally."""

import re
from typing import NamedTuple

# This character stands for a line break in a cell, since XML would fold a newline into a space.
LINE_BREAK = "\u2028"

# A web or mail address prints as it is, and is never hyphenated.
_ADDRESS = r"(?<![^\W_])(?:https?://|www\.|[^\W_][\w.-]{0,60}@(?=\w))(?:\\_|[^\s*{}\\])*(?<!(?<!\\)_)"
_TOKEN = re.compile(
    rf"(?P<address>{_ADDRESS})|" r"\\(?P<literal>[*_{}\\])|(?<!\{)\{(?P<icon>[^\W\d_][\w-]*)\}(?!\})|(?P<mark>\*+|_+)"
)
_WORDY = re.compile(r"[^\s*_.·-]")
_STYLES = {"*": (False, True), "**": (True, False), "***": (True, True), "_": (False, True)}


class Span(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False
    is_icon: bool = False
    is_address: bool = False


def parse(text: str) -> list[Span]:
    """Split text into styled spans.

    A mark counts only in a pair, and a single one only at the edge of a word, so that "Spieler*innen" keeps its star.
    """
    tokens = list(_TOKEN.finditer(text))
    paired = _find_paired_marks(text, tokens)
    spans: list[Span] = []
    open_marks: set[str] = set()
    position = 0

    def add(content: str, is_icon: bool = False, is_address: bool = False) -> None:
        if content:
            bold, italic = (any(_STYLES[mark][index] for mark in open_marks) for index in (0, 1))
            spans.append(Span(content, bold, italic, is_icon, is_address))

    for token in tokens:
        if token["mark"] and token.start() not in paired:
            continue
        add(text[position : token.start()])
        position = token.end()
        if token["mark"]:
            open_marks ^= {token["mark"]}
        elif token["address"]:
            add(token["address"].replace("\\_", "_"), is_address=True)
        else:
            add(token["literal"] or token["icon"], is_icon=bool(token["icon"]))
    add(text[position:])
    return spans


def _find_paired_marks(text: str, tokens: list[re.Match[str]]) -> set[int]:
    paired: set[int] = set()
    waiting: dict[str, int] = {}
    for token in tokens:
        if (mark := token["mark"]) not in _STYLES:
            continue
        before, after = text[token.start() - 1 : token.start()] or " ", text[token.end() : token.end() + 1] or " "
        may_touch_a_word = len(mark) > 1
        if mark in waiting and not before.isspace() and (may_touch_a_word or not after.isalnum()):
            # Signs alone, as in the Morse code _._, are no emphasis.
            if _WORDY.search(text, opening := waiting.pop(mark), token.start()):
                paired |= {opening, token.start()}
        elif not after.isspace() and (may_touch_a_word or not before.isalnum()):
            waiting[mark] = token.start()
    return paired


def escape_markup(text: str) -> str:
    """Escape the markup signs in a text, so that it prints exactly as it is."""
    return re.sub(r"[*_{}\\]", r"\\\g<0>", text)
