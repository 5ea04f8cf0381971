"""The named colours, and what templates can compute from any colour."""

import tomllib
from functools import cache
from typing import Any

from generator.core import builtin
from generator.folder.values import hex_colour

BLACK, WHITE = "#000000", "#ffffff"
# WCAG's contrast against white and against the ink colour is equal at about this luminance.
_LIGHT_FROM = 0.27
_NEAR_BLACK = 0.012


@cache
def palette() -> dict[str, Any]:
    return tomllib.loads((builtin.TEMPLATES / "palette.toml").read_text(encoding="utf-8"))


def ink() -> str:
    return str(palette()["colour"]["ink"])


def resolve_colour(text: str) -> str:
    """Convert a palette name such as "wood", or any CSS colour, to #rrggbb."""
    return palette()["colour"].get(text) or hex_colour(text)


@cache
def is_named(colour: str) -> bool:
    return colour in palette()["colour"].values() or colour in palette()["shade"].values()


def channels(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


@cache
def luminance(colour: str) -> float:
    red, green, blue = ((value / 255) ** 2.2 for value in channels(colour))
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def is_black(colour: str) -> bool:
    """Whether a press should print it with black ink alone."""
    values = channels(colour)
    return colour == ink() or (luminance(colour) < _NEAR_BLACK and max(values) - min(values) < 16)


def readable_on(ground: str) -> str:
    return ink() if luminance(hex_colour(ground)) >= _LIGHT_FROM else WHITE


def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(channels(hex_colour(colour)), channels(hex_colour(other)), strict=True)
    return "#" + bytes(round(one + (two - one) * share) for one, two in pairs).hex()


def lighten(colour: str, share: float = 0.8) -> str:
    return mix(colour, WHITE, share)


def darken(colour: str, share: float = 0.2) -> str:
    return mix(colour, ink(), share)
