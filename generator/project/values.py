"""Numbers, names and colours as people type them."""

import colorsys
import re
import unicodedata
from functools import lru_cache

from tinycss2.color4 import Color, parse_color

from generator.messages import Message
from generator.problems import BadValueError
from generator.project.cells import original

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def whole_number(text: str, what: str) -> int:
    """9, 9.0 and 9,0 are nine. 1.000 could be one or a thousand, so it is refused."""
    text = original(text).strip().replace("−", "-")
    if match := re.fullmatch(r"([+-]?[0-9]{1,9})(?:[.,]0{1,2})?", text):
        return int(match[1])
    if re.fullmatch(r"[0-9]{1,3}([., ][0-9]{3})+", text):
        raise BadValueError(Message("number.ambiguous", what=Message(f"number.of.{what}"), text=text))
    raise BadValueError(Message("number.not_whole", what=Message(f"number.of.{what}"), text=text))


def slug(text: str) -> str:
    """The form in which names are compared: "CO₂" and "co2", or "Grün" and "gruen", are the same."""
    folded = unicodedata.normalize("NFKC", text).casefold().translate(_UMLAUTS)
    return re.sub(r"[\W_]+", "-", folded).strip("-")


@lru_cache(maxsize=1024)
def hex_colour(text: str) -> str:
    """Any CSS colour in sRGB, or hsv(), which format 1 allowed."""
    if hsv := re.fullmatch(r"hs[bv]\({0},{0}%\s*,{0}%\s*\)".format(r"\s*(\d+\.?\d*)"), text.strip().lower()):
        parts = colorsys.hsv_to_rgb(float(hsv[1]) / 360, float(hsv[2]) / 100, float(hsv[3]) / 100)
    elif isinstance(colour := parse_color(text), Color) and colour.alpha and colour.space in ("srgb", "hsl", "hwb"):
        parts = colour.to("srgb").coordinates
    else:
        raise BadValueError(Message("colour.invalid", text=text))
    return "#" + bytes(int(min(1, max(0, part or 0)) * 255 + 0.5) for part in parts).hex()
