"""Breaks words into lines: wrapped, hyphenated, and shrunk to a floor. Lengths are in ems until it is placed."""

import itertools
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from generator.faces.directions import starts_rtl, visual_order
from generator.faces.families import Fonts
from generator.faces.words import SOFT_HYPHEN, Fragment, Paragraphs, Shaper, Word, with_spaces
from generator.geometry import TOLERANCE
from generator.machine.parts import need

# Smaller type looks better than a broken word, down to this share of the size.
_SHRINK_BEFORE_HYPHENS = 0.85
_SHRINK_STEP = 0.97
# A blank line separates paragraphs, and takes this share of a line.
_BLANK_LINE = 0.45
_LONGEST_WORD = 80
_BALANCE_STEP = 0.05
_LIST_SIGN = re.compile(r"•|\d{1,2}\.")


class Line(NamedTuple):
    words: list[Word]
    indent: float
    width: float
    ends_paragraph: bool = False
    is_rtl: bool = False

    @property
    def from_left(self) -> list[Fragment]:
        fragments = with_spaces(self.words)
        own = [fragment.style.level for fragment in fragments]
        return [fragments[index] for index in visual_order(own)] if any(own) else fragments

    @property
    def height(self) -> float:
        # No style is larger than the whole text, so most lines are settled by their first word.
        if self.words and self.words[0].fragments[0].style.scale == 1:
            return 1
        return max((fragment.style.scale for word in self.words for fragment in word.fragments), default=_BLANK_LINE)


class _Paragraph(NamedTuple):
    """With all that does not depend on the width of its lines."""

    words: list[Word]
    # Where each word would end on one long line.
    ends: list[float]
    hanging: float
    is_rtl: bool
    has_soft_hyphens: bool

    @classmethod
    def of(cls, words: list[Word]) -> "_Paragraph":
        ends = list(itertools.accumulate([own + space.width if space else own for _, own, space in words]))
        space = words[1].space_before if len(words) > 1 else None
        hanging = words[0].width + space.width if space and _LIST_SIGN.fullmatch(words[0].text) else 0
        text = "".join([fragment.text for word in words for fragment in word.fragments])
        return cls(words, ends, hanging, bool(words) and _runs_leftwards(words), SOFT_HYPHEN in text)


class Setting(NamedTuple):
    lines: list[Line]
    size: float
    fits: bool = True
    may_hyphenate: bool = False


class Typesetter:
    def __init__(self, fonts: Fonts, language: str, *, light_headings: bool = False) -> None:
        self.shaper, self._language = Shaper(fonts, light_headings=light_headings), language

    def fit(
        self,
        paragraphs: Paragraphs,
        width: float,
        height: float,
        *,
        size: float,
        floor: float,
        body: float,
        leading: float,
    ) -> Setting:
        """The largest setting that fits. Words are broken rather than letting the size fall under `body`."""
        floor, measured = min(floor, size), list(map(_Paragraph.of, paragraphs))
        unbroken_floor = max(floor, size * _SHRINK_BEFORE_HYPHENS, min(size, body))
        for hyphenate, smallest in ((False, unbroken_floor), (True, floor)):
            for attempt in _sizes(size, smallest):
                lines = self._wrapped(measured, width / attempt, hyphenate)
                room = width / attempt + TOLERANCE
                is_low_enough = lines_height(lines, leading) * attempt <= height + TOLERANCE
                if is_low_enough and all(line.indent + line.width <= room for line in lines):
                    return Setting(self._well_broken(measured, lines, width / attempt), attempt, True, hyphenate)
        return Setting(lines, floor, fits=False, may_hyphenate=True)

    def _well_broken(self, paragraphs: list[_Paragraph], lines: list[Line], width: float) -> list[Line]:
        """As many lines, but a title's of about one length, and no word alone at a paragraph's end."""
        if len(lines) == len(paragraphs):
            return lines
        if len(paragraphs) == 1 and paragraphs[0].words[0].fragments[0].style.is_title:
            while True:
                narrower = max(line.width for line in lines) - _BALANCE_STEP
                attempt = self._wrapped(paragraphs, narrower, hyphenate=False)
                if len(attempt) != len(lines) or any(line.width > narrower + TOLERANCE for line in attempt):
                    return lines
                lines = attempt
        for at, (above, last) in enumerate(itertools.pairwise(lines)):
            if last.ends_paragraph and not above.ends_paragraph and len(last.words) == 1 and len(above.words) > 2:
                moved, (lone,) = above.words[-1], last.words
                if lone.space_before and moved.space_before:
                    joined = moved.width + lone.space_before.width + lone.width
                    if last.indent + joined <= width:
                        lines[at] = above._replace(
                            words=above.words[:-1], width=above.width - moved.width - moved.space_before.width
                        )
                        lines[at + 1] = last._replace(words=[moved, lone], width=joined)
        return lines

    def wrap(self, paragraphs: Paragraphs, width: float, *, hyphenate: bool) -> list[Line]:
        return self._wrapped(list(map(_Paragraph.of, paragraphs)), width, hyphenate)

    def _wrapped(self, paragraphs: list[_Paragraph], width: float, hyphenate: bool) -> list[Line]:
        lines: list[Line] = []
        for words, ends, hanging, is_rtl, has_soft_hyphens in paragraphs:
            if not words:
                lines.append(Line([], 0, 0, True))
            # The rest of a broken word takes its place, and ends where that did.
            may_break = hyphenate or has_soft_hyphens
            words = list(words) if may_break else words
            start, indent, count = 0, 0.0, len(words)
            while start < count:
                left = ends[start] - words[start].width
                stop = bisect_right(ends, right := left + width + TOLERANCE - indent, start)
                room = right - ends[stop] + words[stop].width if may_break and stop < count else 0
                if room > 0 and (parts := self._broken(words[stop], room, hyphenate)):
                    taken, used = [*words[start:stop], parts[0]], right - room - left + parts[0].width
                    words[stop] = parts[1]
                else:
                    stop = max(stop, start + 1)
                    taken, used = words[start:stop], ends[stop - 1] - left
                lines.append(Line(taken, indent, used, stop == count, is_rtl))
                start, indent = stop, hanging
        return lines

    def _broken(self, word: Word, room: float, hyphenate: bool) -> tuple[Word, Word] | None:
        text = word.fragments[0].text if len(word.fragments) == 1 and word.fragments[0].font else word.text
        if is_address := any(fragment.style.is_address for fragment in word.fragments):
            breaks = list(range(2, min(len(text) - 2, 2 * _LONGEST_WORD))) if hyphenate else []
        elif SOFT_HYPHEN in text:
            breaks = [index + 1 for index, character in enumerate(text[:-1]) if character == SOFT_HYPHEN]
        elif hyphenate and len(text) <= _LONGEST_WORD and (patterns := _patterns(self._language)):
            letters = re.finditer(r"[^\W\d_]{6,}", text)
            breaks = [run.start() + int(index) for run in letters for index in patterns.positions(run[0])]
        else:
            return None
        for index in reversed(breaks):
            head, tail = self._slice(word, 0, index), self._slice(word, index, len(text))
            head += [] if is_address else self.shaper.fragments("-", head[-1].style)
            if sum(fragment.width for fragment in head) <= room:
                return Word.of(head, word.space_before), Word.of(tail, None)
        return None

    def _slice(self, word: Word, start: int, end: int) -> list[Fragment]:
        fragments: list[Fragment] = []
        offset = 0
        for fragment in word.fragments:
            if fragment.font is None:
                fragments += [fragment] if start <= offset < end else []
            elif text := fragment.text[max(0, start - offset) : max(0, end - offset)]:
                fragments += self.shaper.fragments(text, fragment.style)
            offset += len(fragment.text) if fragment.font else 1
        return fragments


def _runs_leftwards(words: list[Word]) -> bool:
    return bool(words[0].fragments[0].style.level) and starts_rtl("".join(word.text for word in words))


def lines_height(lines: Sequence[Line], leading: float) -> float:
    return sum([line.height for line in lines]) * leading


def _sizes(largest: float, smallest: float) -> Iterator[float]:
    size = largest
    while size > smallest:
        yield size
        size *= _SHRINK_STEP
    yield smallest


@cache
def _patterns(language: str) -> Any:
    """Loaded only when a word has to be broken: the German patterns take most of a second."""
    import pyphen

    if not (known := pyphen.language_fallback(language)):
        return None
    need(pyphen.LANGUAGES[known].stem)
    return pyphen.Pyphen(lang=language, left=2, right=3)
