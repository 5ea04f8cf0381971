"""Turns styled text into paragraphs of shaped words. Lengths are in ems of the whole text's font size."""

import itertools
import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from generator.text import markup
from generator.text.directions import has_rtl, resolve_levels
from generator.text.families import HEADING_WEIGHT, Fonts
from generator.text.fonts import Font, Shaped

ICON_EMS = 1.25
_ICON_GAP_EMS = 0.06
# How far below the baseline each decoration lies, and how far above it shifted text stands, in ems.
RULES = {"underline": 0.1, "line-through": -0.3, "overline": -0.85}
SHIFTS = {"super": 0.4, "sub": -0.2, "baseline": 0}
# Raised and lowered text has this share of the size.
SCRIPT_SCALE = 0.7
SOFT_HYPHEN = "\u00ad"
# Variation selectors and skin tones change nothing in a one-colour emoji.
_INVISIBLE = re.compile("[\ufe0e\ufe0f\u200b\u2060\ufeff\U0001f3fb-\U0001f3ff]")
_BLANKS = f" \t\n{markup.LINE_BREAK}"
# A line break, spaces, or a word up to its end or to a hyphen or slash inside it.
_PIECES = re.compile(rf"{markup.LINE_BREAK}|[ \t\n]+|[^{_BLANKS}]+?(?:(?<=\w\w[-/])(?=\w\w)|(?=[{_BLANKS}])|$)")
_AMOUNT = re.compile(r"\W?\d[\d.,]*×?")
_ICON = "\ufffc"


class Style(NamedTuple):
    weight: int = 400
    italic: bool = False
    colour: str = "#000000"
    opacity: float = 1
    # These four are relative to the size of the whole text. `lead` is the space before a fragment.
    scale: float = 1
    spacing: float = 0
    rise: float = 0
    lead: float = 0
    # This is a CSS list of families at first. `Shaper.choose_family` replaces it by the one that is used.
    family: str = ""
    is_tabular: bool = False
    rules: tuple[float, ...] = ()
    # The text's SVG properties, if it has a stroke or a fill that is not a plain colour.
    paint: tuple[tuple[str, str], ...] = ()
    is_hidden: bool = False
    is_title: bool = False
    is_address: bool = False
    # The embedding level of Unicode Annex 9, which is odd for text that runs from right to left.
    level: int = 0


class Fragment(NamedTuple):
    """A piece of text in one font. If `font` is None, it is an icon and `text` is the icon's name."""

    text: str
    style: Style
    font: Font | None
    width: float
    shaped: Shaped = Shaped(())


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


Paragraphs = list[list[Word]]


def list_fragments_with_spaces(words: Sequence[Word]) -> list[Fragment]:
    fragments: list[Fragment] = []
    for word in words:
        if fragments and word.space_before:
            fragments.append(word.space_before)
        fragments += word.fragments
    return fragments


class Shaper:
    def __init__(self, fonts: Fonts, *, light_headings: bool = False) -> None:
        """With `light_headings`, headings get the normal weight to save ink, and stand out by their size alone."""
        self.fonts, self._light_headings = fonts, light_headings
        # Each style has a cache of its own, so that the style is not hashed again for every word.
        self._get_word_shaper = cache(lambda style: cache(partial(self._shape_word, style=style)))

    def choose_family(self, style: Style) -> Style:
        """Return the style with one of the game's families in place of its CSS list, and with titles marked."""
        style = style._replace(
            family=self.fonts.choose_family(style.family, style.weight), is_title=style.weight >= HEADING_WEIGHT
        )
        if self._light_headings and style.is_title:
            style = style._replace(weight=Style().weight)
        return style

    def shape_paragraphs(self, parts: Sequence[tuple[str, Style]]) -> Paragraphs:
        """Parse the markup and shape the words. The styles must have gone through `choose_family`."""
        paragraphs: Paragraphs = [[]]
        space, is_glued = None, False
        for source, base in parts:
            for span in markup.parse(_INVISIBLE.sub("", source)):
                style = _apply_markup(base, span) if any(span[1:]) else base
                shape_word = self._get_word_shaper(style)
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
                        word = shape_word(piece)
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
            return [self._apply_directions(words) for words in paragraphs]
        return paragraphs

    def _apply_directions(self, words: list[Word]) -> list[Word]:
        """Shape the words again, each part in the direction that it has in its paragraph."""
        found = iter(
            resolve_levels(
                "".join(fragment.text if fragment.font else _ICON for fragment in list_fragments_with_spaces(words))
            )
        )

        def split_by_direction(fragment: Fragment) -> Iterator[Fragment]:
            if not fragment.font:
                yield fragment._replace(style=fragment.style._replace(level=next(found)))
                return
            for level, run in itertools.groupby(fragment.text, lambda _: next(found)):
                yield from self.shape_fragments("".join(run), fragment.style._replace(level=level))

        result = []
        for index, word in enumerate(words):
            space = next(iter(list(split_by_direction(word.space_before)))) if index and word.space_before else None
            result.append(
                Word.of([part for fragment in word.fragments for part in split_by_direction(fragment)], space)
            )
        return result

    def _shape_word(self, piece: str, style: Style) -> Word:
        """Shape one word. A run of spaces gives a word without fragments."""
        if not piece.strip(" \t\n"):
            return Word((), 0, self.shape_fragments(" ", style)[0])
        return Word.of(self.shape_fragments(piece, style), None)

    def shape_fragments(self, text: str, style: Style) -> list[Fragment]:
        """Shape a text into one fragment for each stretch that needs another font."""
        fragments = []
        spacing = style.spacing / style.scale if style.scale else 0
        for part, font in self.fonts.split(text, style.family, style.weight, style.italic):
            shaped = font.get_shaper(style.level % 2 == 1, spacing, style.is_tabular)(remove_soft_hyphens(part))
            fragments.append(Fragment(part, style, font, shaped.width * style.scale + style.lead, shaped))
        return fragments


def _apply_markup(base: Style, span: markup.Span) -> Style:
    shift = SHIFTS["super"] * span.raised + SHIFTS["sub"] * span.lowered
    return base._replace(
        weight=max(base.weight, 700) if span.bold else base.weight,
        italic=base.italic or span.italic,
        scale=base.scale * SCRIPT_SCALE if shift else base.scale,
        rise=base.rise + shift * base.scale,
        rules=(*base.rules, RULES["line-through"]) if span.struck else base.rules,
        is_address=span.is_address,
    )


def remove_soft_hyphens(text: str) -> str:
    return text.replace(SOFT_HYPHEN, "")
