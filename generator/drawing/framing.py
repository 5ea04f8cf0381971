"""Which part of a picture shows in its frame: the columns `image_focus` and `image_zoom`, and their like."""

import re
from typing import NamedTuple

from generator.core.messages import Message
from generator.core.problems import BadValueError
from generator.folder.values import make_slug

FOCUS, ZOOM = "_focus", "_zoom"
WHOLE = "whole"
MOST_ZOOM = 10
# This sign separates a link from its framing. No file name can hold it on Windows.
_JOINT = "|"
_ACROSS = {"left": 0, "links": 0, "right": 100, "rechts": 100}
_DOWN = {"top": 0, "oben": 0, "bottom": 100, "unten": 100}
_MIDDLE = ("centre", "center", "middle", "mitte")


class Framing(NamedTuple):
    """The point to keep in sight, in percent from the top left. A zoom of 0 shows the whole picture."""

    x: float = 50
    y: float = 50
    zoom: float = 1


def parse_focus(text: str) -> tuple[float, float]:
    if numbers := re.fullmatch(r"(\d{1,3}(?:\.\d+)?) ?%?[ ,;/]+(\d{1,3}(?:\.\d+)?) ?%?", text):
        if max(point := (float(numbers[1]), float(numbers[2]))) <= 100:
            return point
    elif all(word in (*_ACROSS, *_DOWN, *_MIDDLE) for word in make_slug(text).split("-")) or not text:
        x, y = (
            [side[word] for word in make_slug(text).split("-") if word in side] or [50] for side in (_ACROSS, _DOWN)
        )
        if len(x) == len(y) == 1:
            return x[0], y[0]
    raise BadValueError(Message("picture.focus", text=text))


def parse_zoom(text: str) -> float:
    if make_slug(text) in (WHOLE, "ganz"):
        return 0
    if number := re.fullmatch(r"(\d{1,4}(?:[.,]\d{1,2})?) ?([%x×]?)", text or "1"):
        factor = float(number[1].replace(",", ".")) / (100 if number[2] == "%" else 1)
        if 1 <= factor <= MOST_ZOOM:
            return factor
    raise BadValueError(Message("picture.zoom", text=text, limit=MOST_ZOOM))


def add_to_link(link: str, framing: Framing) -> str:
    """Append the framing to a picture's link, so that it applies in every template that shows the picture."""
    # A smaller number would be written with an exponent, which `split_link` does not read.
    return link + _JOINT + " ".join(f"{value if value >= 0.0001 else 0:g}" for value in framing)


def frame_link(link: str, focus: str, zoom: str) -> str:
    """Like `add_to_link`, for a focus and a zoom as they are typed. Either may be empty."""
    return add_to_link(link, Framing(*parse_focus(focus), parse_zoom(zoom))) if link and (focus or zoom) else link


def split_link(link: str) -> tuple[str, Framing | None]:
    name, joint, rest = link.rpartition(_JOINT)
    if joint and re.fullmatch(r"(\d+\.?\d* ){2}\d+\.?\d*", rest):
        return name, Framing(*map(float, rest.split()))
    return link, None
