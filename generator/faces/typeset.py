"""Breaks styled text into lines: wrapped, hyphenated, and shrunk to a floor. Lengths are in ems until it is placed."""

import itertools
import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from generator.faces import markup
from generator.faces.directions import has_rtl, levels, starts_rtl, visual_order
from generator.faces.families import HEADING_WEIGHT, Fonts
from generator.faces.fonts import Font, Shaped
from generator.geometry import TOLERANCE
from generator.machine.parts import need

ICON_EMS = 1.25
_ICON_GAP_EMS = 0.06
# Smaller type looks better than a broken word, down to this share of the size.
_SHRINK_BEFORE_HYPHENS = 0.85
_SHRINK_STEP = 0.97
# A blank line separates paragraphs, and takes this share of a line.
_BLANK_LINE = 0.45
_SOFT_HYPHEN = "\u00ad"
_LONGEST_WORD = 80
# Variation selectors and skin tones change nothing in a one-colour emoji.
_INVISIBLE = re.compile("[\ufe0e\ufe0f\u200b\u2060\ufeff\U0001f3fb-\U0001f3ff]")
_BLANKS = f" \t\n{markup.LINE_BREAK}"
# A line break, spaces, or a word up to its end or to a hyphen or slash inside it.
_PIECES = re.compile(rf"{markup.LINE_BREAK}|[ \t\n]+|[^{_BLANKS}]+?(?:(?<=\w\w[-/])(?=\w\w)|(?=[{_BLANKS}])|$)")
# Latin, Greek or Cyrillic words with single spaces, and no sign of markup or of a break inside a word.
_PLAIN = re.compile(r"{0}++(?: {0}++)*+".format(r"[^\0- @*_{}\\/\-\u00ad\u0590-\u200f\u2028-\u206f\ufb00-\U0010ffff]"))
_AMOUNT = re.compile(r"\W?\d[\d.,]*×?")
_ICON = "\ufffc"
_BALANCE_STEP = 0.05
_LIST_SIGN = re.compile(r"•|\d{1,2}\.")


class Style(NamedTuple):
    weight: int = 400
    italic: bool = False
    colour: str = "#000000"
    opacity: float = 1
    # These four are relative to the size of the whole text. `lead` is space before it.
    scale: float = 1
    spacing: float = 0
    rise: float = 0
    lead: float = 0
    # As CSS lists them, until the typesetter has chosen.
    family: str = ""
    is_tabular: bool = False
    rules: tuple[float, ...] = ()
    # The SVG properties, if it is painted with more than a colour.
    paint: tuple[tuple[str, str], ...] = ()
    is_hidden: bool = False
    is_title: bool = False
    is_address: bool = False
    # Odd from right to left (Unicode Annex 9).
    level: int = 0


class Fragment(NamedTuple):
    """Text in one font, or with no font the name of an icon."""

    text: str
    style: Style
    font: Font | None
    width: float
    shaped: Shaped = Shaped((), 0)


class Word(NamedTuple):
    fragments: tuple[Fragment, ...]
    width: float
    space_before: Fragment | None

    @classmethod
    def of(cls, fragments: Sequence[Fragment], space_before: Fragment | None) -> "Word":
        return cls(tuple(fragments), sum(fragment.width for fragment in fragments), space_before)

    @property
    def text(self) -> str:
        return "".join(fragment.text if fragment.font else _ICON for fragment in self.fragments)


class Line(NamedTuple):
    words: list[Word]
    indent: float
    width: float
    ends_paragraph: bool = False
    is_rtl: bool = False

    @property
    def fragments(self) -> list[Fragment]:
        """In the order of reading."""
        return _with_spaces(self.words)

    def as_one(self) -> tuple[str, tuple[Shaped, ...]]:
        """Its text and its shaped words, if all are in one font and style."""
        fragments = self.fragments
        return shown("".join([fragment.text for fragment in fragments])), tuple(
            [fragment.shaped for fragment in fragments]
        )

    @property
    def from_left(self) -> list[Fragment]:
        fragments = self.fragments
        own = [fragment.style.level for fragment in fragments]
        return [fragments[index] for index in visual_order(own)] if any(own) else fragments

    @property
    def height(self) -> float:
        # No style is larger than the whole text, so most lines are settled by their first word.
        if self.words and self.words[0].fragments[0].style.scale == 1:
            return 1
        return max((fragment.style.scale for word in self.words for fragment in word.fragments), default=_BLANK_LINE)


Paragraphs = list[list[Word]]


def _with_spaces(words: Sequence[Word]) -> list[Fragment]:
    fragments: list[Fragment] = []
    for word in words:
        if fragments and word.space_before:
            fragments.append(word.space_before)
        fragments += word.fragments
    return fragments


class Setting(NamedTuple):
    lines: list[Line]
    size: float
    fits: bool


class Typesetter:
    def __init__(self, fonts: Fonts, language: str, *, light_headings: bool = False) -> None:
        """`light_headings` saves ink: they stand out by their size alone."""
        self.fonts, self._language, self._light_headings = fonts, language, light_headings
        self._words: dict[Style, dict[str, Word]] = {}
        self._spaced: dict[Style, dict[str, Word]] = {}

    def chosen(self, style: Style) -> Style:
        """With its family found. Equal styles become one object, so that they can be told apart at a glance."""
        style = style._replace(
            family=self.fonts.family_for(style.family, style.weight), is_title=style.weight >= HEADING_WEIGHT
        )
        if self._light_headings and style.is_title:
            style = style._replace(weight=Style().weight)
        return _one_of_equals(style)

    def paragraphs(self, parts: Sequence[tuple[str, Style]]) -> Paragraphs:
        """The styles are `chosen` ones."""
        if len(parts) == 1 and _PLAIN.fullmatch(parts[0][0]) and "www." not in parts[0][0]:
            return [self._plain_words(*parts[0])]
        paragraphs: Paragraphs = [[]]
        space, is_glued = None, False
        for source, base in parts:
            for span in markup.parse(_INVISIBLE.sub("", source)):
                style = base
                if span.bold or span.italic:
                    style = base._replace(
                        weight=max(base.weight, 700) if span.bold else base.weight, italic=base.italic or span.italic
                    )
                style = style._replace(is_address=True) if span.is_address else style
                known = self._words.setdefault(style, {})
                for index, piece in enumerate([span.text] if span.is_icon else _PIECES.findall(span.text)):
                    if piece == markup.LINE_BREAK:
                        paragraphs.append([])
                        space, is_glued = None, False
                        continue
                    if span.is_icon:
                        word = Word.of(
                            [Fragment(piece, style, None, (ICON_EMS + 2 * _ICON_GAP_EMS) * style.scale)], None
                        )
                    else:
                        word = known.get(piece) or known.setdefault(piece, self._word(piece, style))
                    if not word.fragments:
                        space, is_glued = word.space_before, False
                    elif is_glued and not index:  # a word that changes its style half way
                        start = paragraphs[-1].pop()
                        paragraphs[-1].append(Word.of(start.fragments + word.fragments, start.space_before))
                    elif span.is_icon and space and paragraphs[-1] and _AMOUNT.fullmatch(paragraphs[-1][-1].text):
                        start = paragraphs[-1].pop()
                        paragraphs[-1].append(Word.of((*start.fragments, space, *word.fragments), start.space_before))
                        space, is_glued = None, True
                    else:
                        paragraphs[-1].append(Word(word.fragments, word.width, space))
                        space, is_glued = None, True
        while paragraphs and not paragraphs[-1]:
            paragraphs.pop()
        if any(has_rtl(source) for source, _ in parts):
            return [self._with_directions(words) for words in paragraphs]
        return paragraphs

    def _plain_words(self, text: str, style: Style) -> list[Word]:
        """What `paragraphs` comes to without markup or breaks: each word is looked up with the space before it."""
        if style not in self._spaced:
            self._spaced[style] = {}
        known, pieces = self._spaced[style], text.split(" ")
        for piece in [piece for piece in pieces if piece not in known]:
            fragments, width, _ = self._word(piece, style)
            space = next(iter(known.values())).space_before if known else self._word(" ", style).space_before
            known[piece] = Word(fragments, width, space)
        words = list(map(known.__getitem__, pieces))
        words[0] = Word(words[0].fragments, words[0].width, None)
        return words

    def _with_directions(self, words: list[Word]) -> list[Word]:
        """Shaped again, each part in the direction that it has in its paragraph."""
        found = iter(levels("".join(fragment.text if fragment.font else _ICON for fragment in _with_spaces(words))))

        def turned(fragment: Fragment) -> Iterator[Fragment]:
            if not fragment.font:
                yield fragment._replace(style=fragment.style._replace(level=next(found)))
                return
            for level, run in itertools.groupby(fragment.text, lambda _: next(found)):
                yield from self._measured("".join(run), fragment.style._replace(level=level))

        result = []
        for index, word in enumerate(words):
            space = next(iter(list(turned(word.space_before)))) if index and word.space_before else None
            result.append(Word.of([part for fragment in word.fragments for part in turned(fragment)], space))
        return result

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
        floor = min(floor, size)
        unbroken_floor = max(floor, size * _SHRINK_BEFORE_HYPHENS, min(size, body))
        for hyphenate, smallest in ((False, unbroken_floor), (True, floor)):
            for attempt in _sizes(size, smallest):
                lines = self.wrap(paragraphs, width / attempt, hyphenate=hyphenate)
                narrow_enough = all(line.indent + line.width <= width / attempt + TOLERANCE for line in lines)
                if narrow_enough and lines_height(lines, leading) * attempt <= height + TOLERANCE:
                    return Setting(self._well_broken(paragraphs, lines, width / attempt), attempt, fits=True)
        return Setting(lines, floor, fits=False)

    def _well_broken(self, paragraphs: Paragraphs, lines: list[Line], width: float) -> list[Line]:
        """As many lines, but a title's of about one length, and no word alone at a paragraph's end."""
        if len(lines) == len(paragraphs):
            return lines
        if len(paragraphs) == 1 and paragraphs[0][0].fragments[0].style.is_title:
            while True:
                narrower = max(line.width for line in lines) - _BALANCE_STEP
                attempt = self.wrap(paragraphs, narrower, hyphenate=False)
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
        lines: list[Line] = []
        limit = width + TOLERANCE
        for words in paragraphs:
            hanging = 0.0
            is_rtl = bool(words) and _runs_leftwards(words)
            if len(words) > 1 and words[1].space_before and _LIST_SIGN.fullmatch(words[0].text):
                hanging = words[0].width + words[1].space_before.width
            taken: list[Word] = []
            indent = used = 0.0
            for word in words:
                while True:
                    _, needed, space = word
                    gap = space.width if taken and space else 0
                    if needed <= (room := limit - indent - used - gap):
                        break
                    if parts := self._broken(word, room, hyphenate):
                        taken.append(parts[0])
                        used += gap + parts[0].width
                        word = parts[1]
                    elif not taken:
                        break
                    lines.append(Line(taken, indent, used, False, is_rtl))
                    taken, indent, used = [], hanging, 0
                taken.append(word)
                used += gap + needed
            lines.append(Line(taken, indent, used, True, is_rtl))
        return lines

    def _word(self, piece: str, style: Style) -> Word:
        """Spaces give a word without fragments."""
        if not piece.strip(" \t\n"):
            return Word((), 0, self._measured(" ", style)[0])
        return Word.of(self._measured(piece, style), None)

    def _broken(self, word: Word, room: float, hyphenate: bool) -> tuple[Word, Word] | None:
        text = word.fragments[0].text if len(word.fragments) == 1 and word.fragments[0].font else word.text
        if is_address := any(fragment.style.is_address for fragment in word.fragments):
            breaks = list(range(2, min(len(text) - 2, 2 * _LONGEST_WORD))) if hyphenate else []
        elif _SOFT_HYPHEN in text:
            breaks = [index + 1 for index, character in enumerate(text[:-1]) if character == _SOFT_HYPHEN]
        elif hyphenate and len(text) <= _LONGEST_WORD and (patterns := _patterns(self._language)):
            letters = re.finditer(r"[^\W\d_]{6,}", text)
            breaks = [run.start() + int(index) for run in letters for index in patterns.positions(run[0])]
        else:
            return None
        for index in reversed(breaks):
            head, tail = self._slice(word, 0, index), self._slice(word, index, len(text))
            head += [] if is_address else self._measured("-", head[-1].style)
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
                fragments += self._measured(text, fragment.style)
            offset += len(fragment.text) if fragment.font else 1
        return fragments

    def _measured(self, text: str, style: Style) -> list[Fragment]:
        fragments = []
        spacing = style.spacing / style.scale if style.scale else 0
        for part, font in self.fonts.split(text, style.family, style.weight, style.italic):
            shaped = font.shaped(shown(part), style.level % 2 == 1, spacing, style.is_tabular)
            fragments.append(Fragment(part, style, font, shaped.width * style.scale + style.lead, shaped))
        return fragments


@lru_cache(maxsize=1024)
def _one_of_equals(style: Style) -> Style:
    return style


def _runs_leftwards(words: list[Word]) -> bool:
    return bool(words[0].fragments[0].style.level) and starts_rtl("".join(word.text for word in words))


def shown(text: str) -> str:
    return text.replace(_SOFT_HYPHEN, "")


def lines_height(lines: Sequence[Line], leading: float) -> float:
    return sum(line.height for line in lines) * leading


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
