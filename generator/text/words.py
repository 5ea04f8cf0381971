"""Turns styled text into paragraphs of shaped words. Lengths are in ems of the whole text's font size."""

import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from generator.text import east_asian, emoji, lists, markup
from generator.text.directions import has_rtl, resolve_levels
from generator.text.families import HEADING_WEIGHT, Fonts
from generator.text.fonts import EM, Font, Shaped

ICON_EMS = 1.25
_ICON_GAP_EMS = 0.06
# How far below the baseline each decoration lies, and how far above it shifted text stands, in ems.
RULES = {"underline": 0.1, "line-through": -0.3, "overline": -0.85}
SHIFTS = {"super": 0.4, "sub": -0.2, "baseline": 0}
# Raised and lowered text has this share of the size.
SCRIPT_SCALE = 0.7
SOFT_HYPHEN = "\u00ad"
# Variation selectors and skin tones change nothing in a one-colour emoji.
_INVISIBLE = re.compile(f"[\ufe0e\ufe0f](?<![{emoji.SIGNS}].)|[\u200b\u2060\ufeff\U0001f3fb-\U0001f3ff]")
_SELECTORS = re.compile("[\ufe0e\ufe0f]")
_BLANKS = f" \t\n{markup.LINE_BREAK}"
# A line break, spaces, or a word up to its end or to a hyphen or slash inside it.
_PIECES = re.compile(rf"{markup.LINE_BREAK}|[ \t\n]+|[^{_BLANKS}]+?(?:(?<=\w\w[-/])(?=\w\w)|(?=[{_BLANKS}])|$)")
# A number with a full stop is no amount, but counts the items of a list or ends a sentence.
_AMOUNT = re.compile(r"\W?\d[\d.,]*×?(?<!\.)")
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
    # Whether markup has raised or lowered it.
    is_script: bool = False
    is_colour_sign: bool = False
    # Whether each typed space prints. Otherwise several are one, and those at the ends of a paragraph are none.
    keeps_spaces: bool = False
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
    # Whether it is the bullet or number that starts an item of a list.
    is_marker: bool = False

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

    def shape_paragraphs(self, parts: Sequence[tuple[str, Style]], *, keeps_end: bool = False) -> Paragraphs:
        """Parse the markup and shape the words. The styles must have gone through `choose_family`.

        With `keeps_end`, preserved spaces after the last word count towards its width.
        """
        joiner = _Joiner()
        # These paragraphs start with an escaped star, which is no bullet.
        escaped: set[int] = set()
        for source, base in parts:
            for span in markup.parse(_INVISIBLE.sub("", source)):
                style = _apply_markup(base, span) if any(span[1:]) else base
                if span.is_icon:
                    width = (ICON_EMS + 2 * _ICON_GAP_EMS) * style.scale
                    joiner.add_word(Word.of([Fragment(span.text, style, None, width)], None), starts_span=True)
                    continue
                if span.text == "*" and not joiner.paragraphs[-1]:
                    escaped.add(len(joiner.paragraphs) - 1)
                joiner.add_pieces(_split_pieces(span), self._get_word_shaper(style))
        paragraphs = joiner.finish(keeps_end=keeps_end)
        if any(has_rtl(source) for source, _ in parts):
            paragraphs = [self._apply_directions(words) for words in paragraphs]
        self._mark_lists(paragraphs, escaped)
        return paragraphs

    def _mark_lists(self, paragraphs: Paragraphs, escaped: set[int]) -> None:
        """Give each item of a list its marker, and start the texts of one list's items at the same indent."""
        starts = [
            f"{words[0].text} {words[1].text}" if len(words) > 1 and words[1].space_before and at not in escaped else ""
            for at, words in enumerate(paragraphs)
        ]
        items = lists.find_items(starts)
        indents: dict[str, float] = {}
        for index, item in items.items():
            marker = (words := paragraphs[index])[0]
            if item.marker != marker.text.strip():
                bullet = self.shape_fragments(item.marker, marker.fragments[-1].style)
                blanks = [fragment for fragment in marker.fragments if fragment.text.isspace()]
                words[0] = marker = Word.of([*blanks, *bullet], marker.space_before)
            indents[item.kind] = max(indents.get(item.kind, 0), marker.width)
        outer = ""
        for index, item in items.items():
            marker, first = (words := paragraphs[index])[:2]
            assert first.space_before
            words[1] = first._replace(space_before=widen_space(first.space_before, indents[item.kind] - marker.width))
            # A list of another kind that is typed with spaces before it belongs to the item above.
            if marker.space_before and outer not in ("", item.kind) and index - 1 in items:
                marker = Word.of([widen_space(marker.space_before, indents[outer]), *marker.fragments], None)
            else:
                outer = item.kind
            words[0] = marker._replace(is_marker=True)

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
            # Blanks around a line end only indent the template's own code.
            is_kept = style.keeps_spaces and "\n" not in piece
            own = style._replace(keeps_spaces=is_kept)
            return Word((), 0, self.shape_fragments(" " * len(piece) if is_kept else " ", own)[0])
        if piece.isascii():
            return Word.of(self.shape_fragments(piece, style), None)
        # Splitting gives other text and coloured signs in turn.
        styles = itertools.cycle((style, style._replace(is_colour_sign=True)))
        parts = zip((_SELECTORS.sub("", part) for part in emoji.COLOURED.split(piece)), styles, strict=False)
        return Word.of([fragment for text, own in parts if text for fragment in self.shape_fragments(text, own)], None)

    def shape_fragments(self, text: str, style: Style) -> list[Fragment]:
        """Shape a text into one fragment for each stretch that needs another font."""
        fragments = []
        spacing = style.spacing / style.scale if style.scale else 0
        for part, font in self.fonts.split(text, style.family, style.weight, style.italic):
            shaped = font.get_shaper(style.level % 2 == 1, spacing, style.is_tabular)(remove_soft_hyphens(part))
            fragments.append(Fragment(part, style, font, shaped.width * style.scale + style.lead, shaped))
        return fragments


class _Joiner:
    """Joins the pieces of a text into paragraphs of words, between which a line may end."""

    def __init__(self) -> None:
        self.paragraphs: Paragraphs = [[]]
        # The space that has followed the last word.
        self._space: Fragment | None = None

    def add_pieces(self, pieces: list[str], shape_word: Callable[[str], Word]) -> None:
        for index, piece in enumerate(pieces):
            if piece == markup.LINE_BREAK:
                self.paragraphs.append([])
                self._space = None
            elif (word := shape_word(piece)).fragments:
                self.add_word(word, starts_span=not index)
            elif space := word.space_before:
                is_added = self._space and self._space.style.keeps_spaces and space.style.keeps_spaces
                self._space = widen_space(space, self._space.width) if self._space and is_added else space

    def finish(self, *, keeps_end: bool) -> Paragraphs:
        if keeps_end and self._space and self._space.style.keeps_spaces and self.paragraphs[-1]:
            self._extend_word(self._space)
        while self.paragraphs and not self.paragraphs[-1]:
            self.paragraphs.pop()
        return self.paragraphs

    def add_word(self, word: Word, *, starts_span: bool) -> None:
        words, space = self.paragraphs[-1], self._space
        self._space = None
        if not words and space and space.style.keeps_spaces:
            words.append(Word.of((space, *word.fragments), None))
        elif space and words and _is_picture(word.fragments[0]) and _AMOUNT.fullmatch(words[-1].text):
            self._extend_word(space, *word.fragments)
        elif starts_span and words and not space and not _may_break_between(words[-1], word):
            # The word changes its style half way.
            self._extend_word(*word.fragments)
        else:
            words.append(Word(word.fragments, word.width, space))

    def _extend_word(self, *fragments: Fragment) -> None:
        last = self.paragraphs[-1].pop()
        width = sum((fragment.width for fragment in fragments), last.width)
        self.paragraphs[-1].append(Word(last.fragments + fragments, width, last.space_before))
        self._space = None


def _is_picture(fragment: Fragment) -> bool:
    return not fragment.font or fragment.style.is_colour_sign


def _may_break_between(before: Word, after: Word) -> bool:
    return east_asian.may_break_between(before.fragments[-1].text[-1], after.fragments[0].text[0])


def _split_pieces(span: markup.Span) -> list[str]:
    pieces: list[str] = _PIECES.findall(span.text)
    if not east_asian.has_east_asian(span.text):
        return pieces
    return [part for piece in pieces for part in east_asian.split_at_breaks(piece)]


def widen_space(space: Fragment, extra: float) -> Fragment:
    """Return the space widened by `extra`, which is in ems of the whole text."""
    if not extra or not space.style.scale:
        return space
    glyph, *others = space.shaped.glyphs
    shaped = Shaped([glyph._replace(advance=glyph.advance + extra * EM / space.style.scale), *others])
    return space._replace(width=space.width + extra, shaped=shaped)


def _apply_markup(base: Style, span: markup.Span) -> Style:
    shift = SHIFTS["super"] * span.raised + SHIFTS["sub"] * span.lowered
    return base._replace(
        weight=max(base.weight, 700) if span.bold else base.weight,
        italic=base.italic or span.italic,
        scale=base.scale * SCRIPT_SCALE if shift else base.scale,
        rise=base.rise + shift * base.scale,
        rules=(*base.rules, RULES["line-through"]) if span.struck else base.rules,
        is_address=span.is_address,
        is_script=bool(shift),
    )


def remove_soft_hyphens(text: str) -> str:
    return text.replace(SOFT_HYPHEN, "")
