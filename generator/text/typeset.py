"""Sets words in lines, wrapping, hyphenating and shrinking them to fit. Lengths are in ems."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from generator.core.geometry import TOLERANCE
from generator.host.packs import require_pack
from generator.text.directions import sort_visually, starts_rtl
from generator.text.families import Fonts
from generator.text.line_breaks import LineSlice, ParagraphWidths
from generator.text.words import SOFT_HYPHEN, Fragment, Paragraphs, Shaper, Word, list_fragments_with_spaces

# Smaller type looks better than a broken word, down to this share of the size.
_SHRINK_BEFORE_HYPHENS = 0.85
_SHRINK_STEP = 0.97
# A blank line separates paragraphs, and takes this share of a line.
_BLANK_LINE = 0.45
_LONGEST_WORD = 80


class Line(NamedTuple):
    words: list[Word]
    indent: float
    width: float
    ends_paragraph: bool = False
    is_rtl: bool = False
    is_in_list: bool = False

    @property
    def from_left(self) -> list[Fragment]:
        fragments = list_fragments_with_spaces(self.words)
        own = [fragment.style.level for fragment in fragments]
        return [fragments[index] for index in sort_visually(own)] if any(own) else fragments

    @property
    def height(self) -> float:
        # No style is larger than the whole text, so most lines are settled by their first word.
        if self.words and self.words[0].fragments[0].style.scale == 1:
            return 1
        return max((fragment.style.scale for word in self.words for fragment in word.fragments), default=_BLANK_LINE)


class TextBox(NamedTuple):
    """A box, and the font sizes that its text may have.

    Text starts at `size` and may shrink to `floor`. Words are hyphenated before it shrinks below `body`.
    """

    width: float
    height: float
    leading: float
    size: float
    body: float
    floor: float

    def list_sizes(self, *, hyphenate: bool) -> Iterator[float]:
        size = self.size
        smallest = min(self.floor, size)
        if not hyphenate:
            smallest = max(smallest, size * _SHRINK_BEFORE_HYPHENS, min(size, self.body))
        while size > smallest:
            yield size
            size *= _SHRINK_STEP
        yield smallest

    def holds(self, lines: Sequence[Line | LineSlice], height: float, size: float) -> bool:
        """Whether the lines fit the box at this font size. `height` is counted in lines."""
        return height * self.leading * size <= self.height + TOLERANCE and all(
            line.indent + line.width <= self.width / size + TOLERANCE for line in lines
        )

    def fit_whole_words(self, measures: ParagraphWidths, *, is_title: bool) -> tuple[list[LineSlice], float] | None:
        """Fit one paragraph in one style as `Typesetter.fit` would. Return None if it needs hyphens or overflows."""
        for size in self.list_sizes(hyphenate=False):
            width = self.width / size
            if self.holds(lines := measures.break_lines(width), len(lines), size):
                return measures.balance(lines) if is_title else measures.avoid_lone_word(lines, width), size
        return None


class FittedText(NamedTuple):
    lines: list[Line]
    size: float
    fits: bool = True


class _Wrapped(NamedTuple):
    """A paragraph that is broken into lines. A hyphenated word is two entries in `words`."""

    words: list[Word]
    measures: ParagraphWidths
    stretches: list[LineSlice]

    def list_lines(self, stretches: list[LineSlice] | None = None) -> list[Line]:
        words = self.words
        if not words:
            return [Line([], 0, 0, ends_paragraph=True)]
        is_rtl = _runs_leftwards(words)
        return [
            Line(words[start:stop], indent, width, stop == len(words), is_rtl, words[0].is_marker)
            for start, stop, indent, width in stretches or self.stretches
        ]


class Typesetter:
    def __init__(self, fonts: Fonts, language: str, *, light_headings: bool = False) -> None:
        self.shaper, self._language = Shaper(fonts, light_headings=light_headings), language

    def fit(self, paragraphs: Paragraphs, room: TextBox) -> FittedText:
        """Set the text at the largest size that fits. If none does, the result has the smallest and says so."""
        measures = list(map(_measure_paragraph, paragraphs))
        for hyphenate in (False, True):
            for size in room.list_sizes(hyphenate=hyphenate):
                width = room.width / size
                wrapped = [
                    self._wrap_paragraph(*own, width, hyphenate) for own in zip(paragraphs, measures, strict=True)
                ]
                lines = [line for paragraph in wrapped for line in paragraph.list_lines()]
                if room.holds(lines, measure_height(lines), size):
                    return FittedText(_improve_breaks(wrapped, paragraphs, measures, width), size)
        return FittedText(lines, size, fits=False)

    def wrap(self, paragraphs: Paragraphs, width: float, *, hyphenate: bool) -> list[Line]:
        return [
            line
            for words in paragraphs
            for line in self._wrap_paragraph(words, _measure_paragraph(words), width, hyphenate).list_lines()
        ]

    def _wrap_paragraph(self, words: list[Word], measures: ParagraphWidths, width: float, hyphenate: bool) -> _Wrapped:
        words, measures = list(words), measures.copy()

        def breaker(index: int, room: float) -> tuple[float, float] | None:
            if room <= 0 or not (parts := self._break_word(words[index], room, hyphenate)):
                return None
            words[index : index + 1] = parts
            return parts[0].width, parts[1].width

        return _Wrapped(words, measures, measures.break_lines(width, breaker))

    def _break_word(self, word: Word, room: float, hyphenate: bool) -> tuple[Word, Word] | None:
        text = word.fragments[0].text if len(word.fragments) == 1 and word.fragments[0].font else word.text
        if is_address := any(fragment.style.is_address for fragment in word.fragments):
            breaks = list(range(2, min(len(text) - 2, 2 * _LONGEST_WORD))) if hyphenate else []
        elif SOFT_HYPHEN in text:
            breaks = [index + 1 for index, character in enumerate(text[:-1]) if character == SOFT_HYPHEN]
        elif hyphenate and len(text) <= _LONGEST_WORD and (patterns := _load_hyphenation_patterns(self._language)):
            letters = re.finditer(r"[^\W\d_]{6,}", text)
            breaks = [run.start() + int(index) for run in letters for index in patterns.positions(run[0])]
        else:
            return None
        for index in reversed(breaks):
            head, tail = self._slice_word(word, 0, index), self._slice_word(word, index, len(text))
            hyphen = head[-1].style._replace(is_colour_sign=False)
            head += [] if is_address else self.shaper.shape_fragments("-", hyphen)
            if sum(fragment.width for fragment in head) <= room:
                return Word.of(head, word.space_before), Word.of(tail, None)
        return None

    def _slice_word(self, word: Word, start: int, end: int) -> list[Fragment]:
        fragments: list[Fragment] = []
        offset = 0
        for fragment in word.fragments:
            if fragment.font is None:
                fragments += [fragment] if start <= offset < end else []
            elif text := fragment.text[max(0, start - offset) : max(0, end - offset)]:
                fragments += self.shaper.shape_fragments(text, fragment.style)
            offset += len(fragment.text) if fragment.font else 1
        return fragments


def _measure_paragraph(words: list[Word]) -> ParagraphWidths:
    spaces = [space.width if space else 0 for _, _, space, _ in words]
    first, is_item = (words[0].text, words[0].is_marker) if words else ("", False)
    return ParagraphWidths.of(first, [word.width for word in words], spaces, is_item=is_item)


def _improve_breaks(
    wrapped: list[_Wrapped], paragraphs: Paragraphs, measures: list[ParagraphWidths], width: float
) -> list[Line]:
    """Keep the number of lines, but even out those of a title, and leave no word alone on a last line."""
    if len(paragraphs) == 1 and paragraphs[0][0].fragments[0].style.is_title:
        (title,) = wrapped
        # Whole words are better than broken ones, if they take no more lines.
        whole = _Wrapped(paragraphs[0], measures[0], measures[0].balance(title.stretches))
        return title.list_lines() if whole.stretches is title.stretches else whole.list_lines()
    return [line for own in wrapped for line in own.list_lines(own.measures.avoid_lone_word(own.stretches, width))]


def _runs_leftwards(words: list[Word]) -> bool:
    return bool(words[0].fragments[0].style.level) and starts_rtl("".join(word.text for word in words))


def measure_height(lines: Sequence[Line]) -> float:
    """Return the height of the lines, where a line of full-size text counts as 1."""
    return sum(line.height for line in lines)


@cache
def _load_hyphenation_patterns(language: str) -> Any:
    """Load a language's patterns. Call this only to break a word, as the German ones take most of a second."""
    import pyphen

    if not (known := pyphen.language_fallback(language)):
        return None
    require_pack(f"hyph_{known.partition('_')[0]}")
    return pyphen.Pyphen(lang=language, left=2, right=3)
