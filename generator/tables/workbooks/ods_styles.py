"""What the styles of an ODS file say about fonts, sizes, hidden sheets and pictures."""

import re
from functools import cache
from xml.etree.ElementTree import Element

from generator.tables.workbooks.rich_text import PLAIN, Font

OFFICE, TABLE, TEXT, STYLE, DRAW, SVG, FO = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style", "drawing", "svg-compatible", "xsl-fo-compatible")
)
_POINTS = {"pt": 1, "pc": 12, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "px": 0.75}
_LENGTH = re.compile(r"(-?[\d.]{1,30})(pt|pc|in|cm|mm|px)")
_MOST_PARENTS = 20


class Styles:
    def __init__(self, *documents: Element) -> None:
        self._styles = {
            (style.get(f"{STYLE}family"), style.get(f"{STYLE}name")): style
            for document in documents
            for style in document.iterfind(f"*/{STYLE}style")
        }
        self.get_font = cache(self._read_font)
        self._get_properties = cache(self._read_properties)

    def is_shown(self, table: Element) -> bool:
        return self._get_properties("table", table.get(f"{TABLE}style-name")).get(f"{TABLE}display") != "false"

    def get_size(self, element: Element, name: str) -> float | None:
        """`name` is "row" or "column"."""
        properties = self._get_properties(f"table-{name}", element.get(f"{TABLE}style-name"))
        size = properties.get(f"{STYLE}row-height") or properties.get(f"{STYLE}column-width")
        return abs(parse_length(size)) if size else None

    def is_cropped_or_mirrored(self, frame: Element) -> bool:
        properties = self._get_properties("graphic", frame.get(f"{DRAW}style-name"))
        crops = (parse_length(side[0]) for side in _LENGTH.finditer(properties.get(f"{FO}clip", "")))
        return properties.get(f"{STYLE}mirror", "none") != "none" or any(crop > 1 for crop in crops)

    def _read_font(self, family: str, name: str, font: Font = PLAIN) -> Font:
        """Return `font` with the changes that a style makes to it."""
        properties = self._get_properties(family, name)
        if weight := properties.get(f"{FO}font-weight"):
            font = font._replace(bold=weight in ("bold", "600", "700", "800", "900"))
        if slant := properties.get(f"{FO}font-style"):
            font = font._replace(italic=slant != "normal")
        # LibreOffice often writes only one of the two.
        if lines := {properties.get(f"{STYLE}text-line-through-{key}") for key in ("style", "type")} - {None}:
            font = font._replace(struck="none" not in lines)
        if position := properties.get(f"{STYLE}text-position", "").split():
            rise = {"super": 1, "sub": -1}.get(position[0]) or float(position[0].removesuffix("%"))
            font = font._replace(raised=rise > 0, lowered=rise < 0)
        return font

    def _read_properties(self, family: str, name: str | None) -> dict[str, str]:
        properties: dict[str, str] = {}
        for _ in range(_MOST_PARENTS):
            if (style := self._styles.get((family, name))) is None:
                break
            properties = {key: value for group in style for key, value in group.items()} | properties
            name = style.get(f"{STYLE}parent-style-name")
        return properties


def parse_length(text: str) -> float:
    """In points. A length that is left out is 0."""
    return float(match[1]) * _POINTS[match[2]] if (match := _LENGTH.fullmatch(text)) else 0
