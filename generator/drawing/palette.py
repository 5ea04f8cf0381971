"""The named colours, and what templates can compute from any colour."""

import tomllib
from functools import cache
from typing import Any

from generator.core import builtin
from generator.folder.values import parse_hex_colour

BLACK, WHITE = "#000000", "#ffffff"
# WCAG's contrast against white and against the ink colour is equal at about this luminance.
_LIGHT_FROM = 0.27
_NEAR_BLACK = 0.012


@cache
def load_palette() -> dict[str, Any]:
    return tomllib.loads((builtin.TEMPLATES / "palette.toml").read_text(encoding="utf-8"))


def get_ink_colour() -> str:
    return str(load_palette()["colour"]["ink"])


def resolve_colour(text: str) -> str:
    """Convert a palette name such as "wood", or any CSS colour, to #rrggbb."""
    return load_palette()["colour"].get(text) or parse_hex_colour(text)


@cache
def is_named(colour: str) -> bool:
    return colour in load_palette()["colour"].values() or colour in load_palette()["shade"].values()


def split_channels(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


@cache
def compute_luminance(colour: str) -> float:
    return weigh_channels(*split_channels(colour))


def weigh_channels(*channels: float) -> float:
    """The luminance of red, green and blue, each from 0 to 255."""
    red, green, blue = ((value / 255) ** 2.2 for value in channels)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def is_black(colour: str) -> bool:
    """Whether a press should print it with black ink alone."""
    values = split_channels(colour)
    return colour == get_ink_colour() or (compute_luminance(colour) < _NEAR_BLACK and max(values) - min(values) < 16)


def choose_text_colour(ground: str) -> str:
    return get_ink_colour() if compute_luminance(parse_hex_colour(ground)) >= _LIGHT_FROM else WHITE


def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(split_channels(parse_hex_colour(colour)), split_channels(parse_hex_colour(other)), strict=True)
    return "#" + bytes(round(one + (two - one) * share) for one, two in pairs).hex()


def lighten(colour: str, share: float = 0.8) -> str:
    return mix(colour, WHITE, share)


def darken(colour: str, share: float = 0.2) -> str:
    return mix(colour, get_ink_colour(), share)
