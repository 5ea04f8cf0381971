"""Estimates of the room that words need. They choose a deck's sizes; the typesetter then fits each card exactly."""

import heapq
import math
import re
from collections.abc import Iterable
from functools import lru_cache

from generator.core.geometry import MM_PER_POINT

LEADING = 1.22
_SAMPLES = 3
# Widths in ems, a little above those of the built-in font.
_WIDTHS = dict.fromkeys("iljI.,:;!'|", 0.3) | dict.fromkeys("ftr -()/", 0.39) | dict.fromkeys("mwMW%", 0.92)
_LOWER, _UPPER, _WIDE, _BOLDER = 0.58, 0.68, 1.15, 1.07
_FIRST_WIDE_CHARACTER = "\u2190"


@lru_cache(maxsize=4096)
def measure_ems(text: str, *, is_bold: bool = False) -> float:
    text = re.sub(r"\{\w+\}", _FIRST_WIDE_CHARACTER, text.replace("**", ""))
    width = sum(
        _WIDTHS.get(sign) or (_WIDE if sign >= _FIRST_WIDE_CHARACTER else _UPPER if sign.isupper() else _LOWER)
        for sign in text
    )
    return width * (_BOLDER if is_bold else 1)


def measure_height(text: str, width: float, points: float, *, is_bold: bool = False) -> float:
    """The height in mm of a text that is wrapped to this width."""
    room, lines = max(1, width / (points * MM_PER_POINT)), 0
    for paragraph in text.split("\n"):
        used = math.inf
        for word in paragraph.split() or [""]:
            own = measure_ems(word, is_bold=is_bold)
            if (used := used + 0.28 + own) > room:
                lines, used = lines + math.ceil(max(own, 0.1) / room), own % room
    return lines * LEADING * points * MM_PER_POINT


def pick_longest(texts: Iterable[str]) -> tuple[str, ...]:
    """The few texts that need the most room, so that the work does not grow with the deck."""
    return tuple(heapq.nlargest(_SAMPLES, dict.fromkeys(texts), key=lambda text: len(text) + 20 * text.count("\n")))
