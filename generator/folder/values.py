"""Numbers, names and colours as people type them."""

import colorsys
import datetime
import itertools
import math
import operator
import re
import unicodedata
from contextlib import suppress
from functools import lru_cache

from tinycss2.color4 import Color, parse_color

from generator.core.cells import get_original
from generator.core.messages import Message
from generator.core.problems import BadValueError

MONTHS_AND_DAYS = {
    "de": (
        "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
        "Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag",
    ),
    "en": (
        "January February March April May June July August September October November December",
        "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
    ),
}
# The sRGB colours that the shipped ISO Coated v2 profile gives when each of C, M, Y and K is 0 or 100%.
_OVERPRINTS = bytes.fromhex(
    "ffffff 181715 ffed00 161800 e5007d 220000 e3000b 1e0000 009ee3 00031a 00963e 000b00 2e2383 000000 2f2f2d 000000"
)
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def parse_whole_number(text: str, what: str) -> int:
    """Read a whole number such as 9, 9.0 or 9,0. 1.000 could be one or a thousand, so it is refused."""
    text = get_original(text).strip().replace("−", "-")
    if match := re.fullmatch(r"([+-]?[0-9]{1,9})(?:[.,]0{1,2})?", text):
        return int(match[1])
    if re.fullmatch(r"[0-9]{1,3}([., ][0-9]{3})+", text):
        raise BadValueError(Message("number.ambiguous", what=Message(f"number.of.{what}"), text=text))
    raise BadValueError(Message("number.not_whole", what=Message(f"number.of.{what}"), text=text))


@lru_cache(maxsize=4096)
def make_slug(text: str) -> str:
    """Return the form in which names are compared: "CO₂" equals "co2", and "Grün" equals "gruen"."""
    folded = unicodedata.normalize("NFKC", text).casefold().translate(_UMLAUTS)
    return re.sub(r"[\W_]+", "-", folded).strip("-")


def parse_date(text: str) -> datetime.date:
    """Read a day (2027-05-01 or 1.5.2027), a month (2027-05 or Mai 2027) or a year."""
    months = [make_slug(name) for names, _ in MONTHS_AND_DAYS.values() for name in names.split()]
    parts = [str(months.index(part) % 12 + 1) if part in months else part for part in make_slug(text).split("-")]
    with suppress(ValueError, OverflowError):
        ordered = parts if len(parts[0]) == 4 else parts[::-1]
        if len(ordered[0]) == 4 and len(parts) <= 3 and (len(parts) < 3 or "/" not in text):
            return datetime.date(*map(int, (*ordered, "1", "1")[:3]))
    raise BadValueError(Message("date.invalid", text=text))


class Cmyk(str):
    """A colour given in CMYK.

    As a string it is #rrggbb, for screens and home printers. `inks` holds the percentages that a shop gets.
    """

    inks: tuple[float, ...]

    @classmethod
    def of(cls, inks: tuple[float, ...]) -> "Cmyk":
        """Estimate the colour by the Neugebauer equations, which mix the 16 overprints by their share of the area."""
        shares = [math.prod(pair) for pair in itertools.product(*((1 - ink / 100, ink / 100) for ink in inks))]
        colour = cls(
            "#" + bytes(round(sum(map(operator.mul, shares, _OVERPRINTS[channel::3]))) for channel in range(3)).hex()
        )
        colour.inks = inks
        return colour

    def format_inks(self) -> str:
        return f"cmyk({', '.join(f'{ink:g}' for ink in self.inks)})"


@lru_cache(maxsize=1024)
def parse_hex_colour(text: str) -> str:
    """Convert a colour to #rrggbb. It may be any CSS colour in sRGB, cmyk(), or hsv(), which format 1 allowed."""
    if re.fullmatch(r"(device-)?cmyk\(([\s,]*\d{1,3}(\.\d+)?\s*%?(?![\d.])){4}\s*\)", text.strip().lower()):
        inks = tuple(map(float, re.findall(r"[\d.]+", text)))
        # CSS writes 0.8 for 80%.
        inks = tuple(round(ink * 100, 4) for ink in inks) if max(inks) <= 1 and "%" not in text else inks
        if max(inks) <= 100:
            return Cmyk.of(inks)
    if hsv := re.fullmatch(r"hs[bv]\({0},{0}%\s*,{0}%\s*\)".format(r"\s*(\d+\.?\d*)"), text.strip().lower()):
        parts = colorsys.hsv_to_rgb(float(hsv[1]) / 360, float(hsv[2]) / 100, float(hsv[3]) / 100)
    elif isinstance(colour := parse_color(text), Color) and colour.alpha and colour.space in ("srgb", "hsl", "hwb"):
        parts = colour.to("srgb").coordinates
    else:
        raise BadValueError(Message("colour.invalid", text=text))
    return "#" + bytes(int(min(1, max(0, part or 0)) * 255 + 0.5) for part in parts).hex()
