"""The size of a piece, as people write it: a name, two sides, or one measure."""

import math
import re
from typing import Annotated

from pydantic import BeforeValidator

from generator.core import limits
from generator.core.geometry import MM_PER_INCH, Size
from generator.core.messages import Message
from generator.core.problems import BadValueError, suggest_name

CARD_SIZES = {
    "skat": Size(59, 91),
    "poker": Size(63, 88),
    "mini": Size(44, 68),
    "bridge": Size(57, 89),
    "tarot": Size(70, 120),
    "square": Size(70, 70),
}
_DIN_SIZES = {
    f"a{number}": Size(*sides)
    for number, sides in enumerate(
        [
            (841, 1189),
            (594, 841),
            (420, 594),
            (297, 420),
            (210, 297),
            (148, 210),
            (105, 148),
            (74, 105),
            (52, 74),
            (37, 52),
        ]
    )
}
# A regular hexagon is so much longer from corner to corner than from side to side.
HEXAGON_RATIO = 2 / math.sqrt(3)
_LENGTH = re.compile(r"""\s*(\d{1,4}(?:[.,]\d+)?)\s*(mm|cm|in|inch|inches|zoll|"|″|)\s*""", re.IGNORECASE)
_MM = {"": 1, "mm": 1, "cm": 10}
_SMALLEST_SIDE_MM = 5
_DIAMETER = re.compile(r"\s*(?:[ø⌀∅]|d\s*=|durchmesser|diameter)\s*|\s*(?:[ø⌀∅]|durchmesser|diameter)\s*$")
_NAME = re.compile(r"\s*(?:din[ -]?)?([^\W\d_]+|a ?\d)[ ,-]*(quer(?:format)?|landscape|hoch(?:format)?|portrait)?\s*")


def parse_size(value: object) -> Size:
    if isinstance(value, str) and ((name := _NAME.fullmatch(value.lower())) or not re.search(r"\d", value)):
        known = CARD_SIZES | _DIN_SIZES
        if not name or not (size := known.get(name[1].replace(" ", ""))):
            raise BadValueError(
                Message("size.unknown", value=value, hint=suggest_name(value, [*CARD_SIZES, "A6", "A7"]))
            )
        return size.rotate() if (name[2] or "").startswith(("quer", "landscape")) else size
    sides = _split_sides(value)
    lengths = [found for side in sides if (found := _LENGTH.fullmatch(str(side)))]
    # In "2.5 x 3.5 in" the unit is that of both.
    last = lengths[-1][2] if lengths and isinstance(value, str) else ""
    millimetres = [
        round(float(found[1].replace(",", ".")) * _MM.get((found[2] or last).lower(), MM_PER_INCH), 4)
        for found in lengths
    ]
    if 0 < len(lengths) == len(sides) <= 2 and all(_SMALLEST_SIDE_MM <= side <= limits.SIDE_MM for side in millimetres):
        return Size(*(int(side) if side.is_integer() else side for side in (millimetres[0], millimetres[-1])))
    raise BadValueError(Message("size.invalid", value=value, least=_SMALLEST_SIDE_MM, most=limits.SIDE_MM))


def is_one_measure(value: object) -> bool:
    return len(sides := _split_sides(value)) == 1 and bool(_LENGTH.fullmatch(str(sides[0])))


def is_diameter(value: object) -> bool:
    return isinstance(value, str) and bool(_DIAMETER.search(value.lower()))


def _split_sides(value: object) -> list[object]:
    if isinstance(value, str):
        return [*re.split("[,x×]" if "[" in value else "[x×]", _DIAMETER.sub("", value.lower()[:100]).strip("[] "))]
    return list(value) if isinstance(value, list | tuple) else [value]


PieceSize = Annotated[
    Size, BeforeValidator(parse_size, json_schema_input_type=str | float | tuple[float | str, float | str])
]
