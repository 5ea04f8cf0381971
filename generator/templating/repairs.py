"""Mends the template code in an SVG that a drawing program has saved, and marks what that code positions."""

import bisect
import html
import itertools
import re
from dataclasses import dataclass
from urllib.parse import unquote

# An element gets this attribute if template code decides where it stands, which the filled template no longer shows.
COMPUTED = "data-computed"

_CODE = r"\{\{.*?\}\}|\{%.*?%\}"
_EXPRESSION = re.compile(_CODE, re.DOTALL)
_TEXT = re.compile(r"<((?:svg:)?(?:text|flowRoot))\b(?:(?!<\1\b).)*?</\1\s*>", re.DOTALL)
_TEXT_TAG = re.compile(r"(</?(?:svg:)?(?:text|tspan|textPath|flowRoot|flowPara|flowSpan)\b[^<>]*>)")
_POSITION = re.compile(r"""(?<=\s)(x|y|dx|dy)\s*=\s*(["'])([-+\d.,\seE]*?|[^\s,"'{]*)\2""")
# Code is matched too, so that a "<" in it is not taken for the start of a tag.
_CODE_OR_TAG = re.compile(rf"{_CODE}|<[A-Za-z][\w:]*(?=[\s{{])((?>{_CODE}|[^<>])*+)>", re.DOTALL)
_PAINT = re.compile(r"""\s(?:fill|stroke|color|[\w-]*opacity|(?:xlink:)?href|style(?!="[^"]*transform))="[^"]*\"""")
# Positions that differ by less than this are the same.
_ROUNDING = 0.01


@dataclass
class _Piece:
    """A tag within a text, and the characters between it and the next."""

    tag: str
    text: str
    # Whether the tag opens a span on another line than that of the text before it.
    starts_line: bool = False
    # Whether its own position has been dropped, so that it follows the text before it.
    has_flowed: bool = False

    @property
    def opens(self) -> bool:
        return not self.tag.startswith("</") and not self.tag.endswith("/>")


def repair_expressions(source: str) -> str:
    """Undo what a drawing program does to {{ … }}: it escapes signs, splits it into spans, and places its letters."""
    source = re.sub(r"%7B%7B.*?%7D%7D", lambda match: unquote(match[0]), source)
    source = _TEXT.sub(lambda text: _repair_text(text[0]) if "{" in text[0] else text[0], source)
    source = _EXPRESSION.sub(lambda code: html.unescape(code[0]), source)
    return _CODE_OR_TAG.sub(_mark_computed, source)


def _mark_computed(tag: re.Match[str]) -> str:
    if "{" not in (tag[1] or "") or COMPUTED in tag[1] or not _EXPRESSION.search(_PAINT.sub("", tag[1])):
        return tag[0]
    return f'{tag[0][: tag.start(1) - tag.start()]} {COMPUTED}="yes"{tag[1]}>'


def _repair_text(element: str) -> str:
    pieces = _split_pieces(element)
    _free_letters(pieces)
    _join_expressions(pieces)
    return "".join(piece.tag + piece.text for piece in pieces)


def _split_pieces(element: str) -> list[_Piece]:
    # A ">" in template code ends no tag.
    masked = _EXPRESSION.sub(_mask_comparisons, element)
    tags = list(_TEXT_TAG.finditer(masked))
    ends = [*(tag.start() for tag in tags[1:]), len(element)]
    pieces = [
        _Piece(element[tag.start() : tag.end()], element[tag.end() : end]) for tag, end in zip(tags, ends, strict=True)
    ]
    baseline = ["0"]
    for piece in (piece for piece in pieces if piece.opens):
        y, dy = _read_positions(piece.tag, "y")[:1] or baseline, _read_positions(piece.tag, "dy")[:1]
        is_moved = y != baseline or bool("".join(dy).strip("-0.em") and _read_positions(piece.tag, "x"))
        piece.starts_line = is_moved or "flowPara" in piece.tag or 'role="line"' in piece.tag
        baseline = y
    return pieces


def _mask_comparisons(code: re.Match[str]) -> str:
    return code[0] if _TEXT_TAG.search(code[0]) else code[0].replace("<", " ").replace(">", " ")


def _read_positions(tag: str, name: str) -> list[str]:
    return next((match[3] for match in _POSITION.finditer(tag) if match[1] == name), "").replace(",", " ").split()


def _cut_positions(tag: str, count: int, names: tuple[str, ...] = ("x", "y", "dx", "dy")) -> str:
    """Keep only the positions of the tag's first `count` letters."""

    def cut(match: re.Match[str]) -> str:
        values = match[3].replace(",", " ").split()
        if match[1] not in names or len(values) <= count:
            return match[0]
        return f'{match[1]}="{" ".join(values[:count])}"' if count else ""

    return _POSITION.sub(cut, tag)


def _free_letters(pieces: list[_Piece]) -> None:
    """Drop the positions that were written for each letter of a placeholder, since its value has other letters.

    Positions that a person has written for the value's letters, as for the boxes of a form, are evenly spaced or of
    another number, and stay.
    """
    offsets = [0, *itertools.accumulate(len(html.unescape(piece.text)) for piece in pieces)]
    letters = "".join(html.unescape(piece.text) for piece in pieces)
    opened: list[int] = []
    for index, piece in enumerate(pieces):
        if piece.opens:
            opened.append(index)
        elif piece.tag.startswith("</") and opened:
            start = opened.pop()
            own, places = letters[offsets[start] : offsets[index]], _read_positions(pieces[start].tag, "x")
            is_placed = len(own.strip()) <= len(places) <= len(own) and not _is_even(places)
            if is_placed and (code := _EXPRESSION.search(own)):
                pieces[start].tag = _cut_positions(pieces[start].tag, code.start() + 1)
                _let_line_flow(pieces, index)


def _is_even(places: list[str]) -> bool:
    values = [float(place) for place in places if re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)", place)]
    steps = [after - before for before, after in itertools.pairwise(values)]
    return max(steps, default=0) - min(steps, default=0) < _ROUNDING


def _join_expressions(pieces: list[_Piece]) -> None:
    """Move each expression that runs over several pieces into the first of them."""
    # The blanks that indent the tags of one line are not a part of its text.
    texts = [
        "" if piece.text.isspace() and "\n" in piece.text and not after.starts_line else piece.text
        for piece, after in itertools.pairwise([*pieces, _Piece("", "")])
    ]
    offsets, whole = [0, *itertools.accumulate(map(len, texts))], "".join(texts)
    # From the end, so that the pieces before an expression still start where `offsets` says.
    for code in reversed(list(_EXPRESSION.finditer(whole))):
        first, last = (bisect.bisect_right(offsets, at) - 1 for at in (code.start(), code.end() - 1))
        if first == last:
            continue
        before = texts[first][: code.start() - offsets[first]]
        pieces[last].text = pieces[last].text[code.end() - offsets[last] :]
        pieces[first].text = before + code[0]
        for index in range(first + 1, last):
            # Line ends move into the tag, so that messages name the right lines.
            line_ends = "" if texts[index] else "\n" * pieces[index].text.count("\n")
            pieces[index].tag = re.sub("/?>$", rf"{line_ends}\g<0>", pieces[index].tag)
            pieces[index].text = ""
        pieces[0].tag = _cut_positions(pieces[0].tag, len(html.unescape(whole[: code.start()])) + 1)
        pieces[first].tag = _cut_positions(pieces[first].tag, len(html.unescape(before)) + 1)
        for piece in pieces[first + 1 : last + 1]:
            piece.tag = _cut_positions(piece.tag, 1)
        _let_line_flow(pieces, first + 1)
        _let_line_flow(pieces, last + 1)


def _let_line_flow(pieces: list[_Piece], start: int) -> None:
    """Let the rest of a line follow a placeholder's value, up to a tab. Its spans stood where the placeholder ended."""
    for index in range(start, len(pieces)):
        if pieces[index].starts_line or "\t" in pieces[index].text.partition("\n")[0] or pieces[index].has_flowed:
            return
        pieces[index].tag, pieces[index].has_flowed = _cut_positions(pieces[index].tag, 0, ("x", "y", "dx")), True
