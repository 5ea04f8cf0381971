"""Chooses the font for a text from the game's families, then the bundled ones, and never the machine's."""

import itertools
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from generator.core import builtin
from generator.core.messages import Message
from generator.core.problems import BadValueError
from generator.host.packs import require_pack
from generator.text import emoji
from generator.text.font_files import FontFile, read_font_files
from generator.text.fonts import BOLD_FROM, Font, get_font

# Text of this weight is a heading, and a template can ask for this family by name.
HEADING_WEIGHT, HEADING = 900, "heading"
_NORMAL_WIDTH = 100
_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]")
# This matches the characters that join several emoji into one sign.
_JOINED = re.compile("[\u20e3\U0001f1e6-\U0001f1ff\U000e0020-\U000e007f]|[^\\w\u0300-\u1fff]\u200d")
_UNSEEN = re.compile("[\u00ad\u200c-\u200f\u202a-\u202e\u2066-\u2069]")


@dataclass(frozen=True)
class Family:
    """The files of a font family.

    `regular`, `bold` and `italic` are the files that the user named for those styles. They are used as such, whatever
    style they declare.
    """

    files: tuple[FontFile, ...]
    regular: FontFile | None = None
    bold: FontFile | None = None
    italic: FontFile | None = None

    def choose_font(self, weight: int, italic: bool) -> Font:
        """Return the font for a style. If no file has that style, it is synthesised from the nearest one."""
        is_bold = weight >= BOLD_FROM
        if named := (None if is_bold else self.italic) if italic else self.bold if is_bold else self.regular:
            return get_font(named, named.nearest_weight(weight))
        width = self.regular.style["width"] if self.regular else _NORMAL_WIDTH

        def distance(file: FontFile) -> tuple[object, ...]:
            is_slanted = file.is_italic or file is self.italic
            gap = abs(file.nearest_weight(weight) - weight)
            return abs(file.style["width"] - width), is_slanted != italic, gap, file is not self.regular

        file = min(filter(None, (*self.files, self.bold, self.italic)), key=distance)
        nearest = file.nearest_weight(weight)
        # If the regular font is heavy already, bold text has to be made heavier still to stand out.
        is_too_light = nearest < BOLD_FROM or (file is self.regular and "wght" not in file.axes)
        return get_font(
            file,
            nearest,
            is_bold and is_too_light and file is not self.bold,
            italic and not (file.is_italic or file is self.italic),
        )


@cache
def load_bundled_font(name: str) -> Font:
    require_pack(name)
    (file,) = read_font_files((builtin.TEMPLATES / "fonts" / f"{name}.ttf").read_bytes())
    return get_font(file, 0)


def load_nunito() -> Family:
    files = tuple(
        load_bundled_font(f"Nunito-{name}").file
        for name in ("SemiBold", "ExtraBold", "SemiBoldItalic", "ExtraBoldItalic")
    )
    return Family(files, files[0])


class Fonts:
    def __init__(
        self, files: Sequence[FontFile] = (), body: Family | None = None, heading: Family | None = None
    ) -> None:
        """`files` are all the font files in the game's folder."""
        names = dict.fromkeys(file.family.casefold() for file in files)
        self._families = {
            name: Family(tuple(file for file in files if file.family.casefold() == name)) for name in names
        }
        self.names = [family.files[0].family for family in self._families.values()]
        self._body, self._heading = body, heading
        # The families that were named or that have set any text.
        self.used_families = {
            file.family for own in (body, heading) if own for file in (*own.files, own.bold, own.italic) if file
        }
        self.first = cache(self._choose_first)

    def choose_family(self, wishes: str, weight: int) -> str:
        """Return the first family in a CSS list that the game has. An empty name stands for the body font."""
        for name in (wish.strip(" '\"").casefold() for wish in wishes.split(",")) if wishes else ():
            if name in self._families or name == HEADING:
                return name
        return HEADING if weight >= HEADING_WEIGHT and self._heading else ""

    def _choose_first(self, family: str, weight: int, italic: bool) -> Font:
        """Return the font that sets text in this style, unless it lacks one of the characters."""
        font = next(self._list_candidates(family, weight, italic))
        self.used_families.add(font.file.family)
        return font

    def split(self, text: str, family: str, weight: int, italic: bool) -> Iterator[tuple[str, Font]]:
        first = self.first(family, weight, italic)
        if first.has(text) and (text.isascii() or not _JOINED.search(text)):
            yield text, first
            return
        chosen = (
            (cluster, self._choose_font_for(cluster, family, weight, italic)) for cluster in _split_clusters(text)
        )
        for font, run in itertools.groupby(chosen, lambda pair: pair[1]):
            self.used_families.add(font.file.family)
            yield "".join(cluster for cluster, _ in run), font

    def _choose_font_for(self, cluster: str, family: str, weight: int, italic: bool) -> Font:
        letters = _UNSEEN.sub("", cluster)
        for font in self._list_candidates(family, weight, italic):
            if emoji.FLAG.match(cluster) and font is load_bundled_font("NotoEmoji-SemiBold"):
                # This font has only a country's letters in a frame.
                raise BadValueError(Message("text.flag", character=cluster), cluster)
            if _JOINED.search(cluster):
                # The font must draw the joined emoji as one glyph, since its parts would mean something else.
                glyphs = [glyph for glyph in font.get_shaper()(cluster).glyphs if glyph.advance]
                if len(glyphs) == 1 and glyphs[0].id and font.has(letters[:1]):
                    return font
            # HarfBuzz can substitute a missing kind of space, and compose a letter from its base and accent.
            elif font.has(letters) or all(glyph.id for glyph in font.get_shaper()(letters).glyphs):
                return font
        name = unicodedata.name(cluster[0], "?").lower()
        raise BadValueError(Message("text.unprintable", character=cluster, number=ord(cluster[0]), name=name), cluster)

    def _list_candidates(self, family: str, weight: int, italic: bool) -> Iterator[Font]:
        for own in (self._heading if family == HEADING else self._families.get(family), self._body):
            if own:
                yield own.choose_font(weight, italic)
        if weight >= HEADING_WEIGHT and not italic:
            yield load_bundled_font("Nunito-Black")
        yield load_bundled_font(f"Nunito-{'Extra' if weight > BOLD_FROM else 'Semi'}Bold{'Italic' if italic else ''}")
        yield from (other.choose_font(weight, italic) for other in self._families.values())
        yield load_bundled_font("NotoEmoji-SemiBold")
        signs = load_bundled_font("DejaVuSans-Signs")
        yield get_font(signs.file, 0, weight > BOLD_FROM, italic)


def _split_clusters(text: str) -> Iterator[str]:
    """Split text into the parts that must each be set in one font: a letter with its marks, or one emoji."""
    cluster = ""
    for character in text:
        continues = unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf") or cluster.endswith("\u200d")
        if cluster and not continues and not (_FLAG.fullmatch(cluster) and _FLAG.match(character)):
            yield cluster
            cluster = ""
        cluster += character
    yield cluster
