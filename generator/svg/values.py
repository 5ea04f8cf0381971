"""SVG's lengths, colours, transforms and viewports (SVG 2, chapters 8 and 13)."""

import math
import re
from functools import lru_cache

from fontTools.misc.transform import Identity, Transform
from tinycss2.color4 import Color, parse_color

from generator.core.geometry import MM_PER_INCH, Rect
from generator.core.messages import Message
from generator.core.problems import BadValueError
from generator.drawing.framing import Framing

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_PIXELS = {"": 1, "px": 1, "in": 96, "pt": 96 / 72, "pc": 16, "mm": 96 / MM_PER_INCH, "cm": 960 / MM_PER_INCH}
_PIXELS["q"] = _PIXELS["Q"] = _PIXELS["mm"] / 4
_FUNCTION = re.compile(r"(\w+)\s*\(([^)]*)\)")
_LARGEST = 1e7


def parse_numbers(text: str) -> list[float]:
    found = [float(number) for number in re.findall(_NUMBER, text)]
    if any(abs(number) > _LARGEST for number in found):
        raise BadValueError(Message("svg.number_too_large", text=text))
    return found


@lru_cache(maxsize=4096)
def parse_length(text: str, whole: float = 1, em: float = 16) -> float:
    match = re.fullmatch(rf"\s*({_NUMBER})\s*([a-zQ%]*)\s*", text)
    units = {**_PIXELS, "%": whole / 100, "em": em, "ex": em / 2, "rem": 16}
    if not match or match[2] not in units:
        raise BadValueError(Message("svg.length", text=text))
    return parse_numbers(match[1])[0] * units[match[2]]


@lru_cache(maxsize=1024)
def parse_colour(text: str) -> tuple[str, float]:
    """Read a colour, and return it as #rrggbb with its opacity."""
    parsed = parse_color(re.sub(r"\s+icc-color\(.*", "", text))
    if not isinstance(parsed, Color) or parsed.space not in ("srgb", "hsl", "hwb"):
        raise BadValueError(Message("svg.colour", text=text))
    if parsed.space == "hsl":
        hue, *shares = parsed.coordinates
        parsed = Color("hsl", (hue, *(min(100, max(0, share or 0)) for share in shares)), parsed.alpha)
    channels = (round(min(1, max(0, value or 0)) * 255) for value in parsed.to("srgb").coordinates)
    return "#" + bytes(channels).hex(), parsed.alpha


@lru_cache(maxsize=4096)
def parse_transform(text: str) -> Transform:
    matrix = Identity
    if _FUNCTION.sub("", text).strip(", \t\r\n") not in ("", "none"):
        raise BadValueError(Message("svg.transform", text=text))
    for name, arguments in _FUNCTION.findall(text):
        is_plain = not re.sub(rf"{_NUMBER}(px|deg)?|[\s,]", "", arguments)
        match name, is_plain and parse_numbers(arguments):
            case "matrix", [_, _, _, _, _, _] as values:
                matrix = matrix.transform(values)
            case "translate", [x, *y]:
                matrix = matrix.translate(x, y[0] if y else 0)
            case "translateX" | "translateY", [by]:
                matrix = matrix.translate(*((by, 0) if name == "translateX" else (0, by)))
            case "scale", [x, *y]:
                matrix = matrix.scale(x, y[0] if y else x)
            case "rotate", [angle]:
                matrix = matrix.rotate(math.radians(angle))
            case "rotate", [angle, x, y]:
                matrix = matrix.translate(x, y).rotate(math.radians(angle)).translate(-x, -y)
            case "skewX", [angle]:
                matrix = matrix.skew(math.radians(angle), 0)
            case "skewY", [angle]:
                matrix = matrix.skew(0, math.radians(angle))
            case _:
                raise BadValueError(Message("svg.transform", text=text))
    return matrix


def format_transform(matrix: Transform) -> str:
    return f"matrix({' '.join(f'{round(value, 6):.9g}' for value in matrix)})"


def parse_view_box(text: str) -> Rect:
    match parse_numbers(text):
        case [x, y, width, height] if width > 0 and height > 0:
            return Rect(x, y, width, height)
    raise BadValueError(Message("svg.view_box", text=text))


@lru_cache(maxsize=1024)
def fit_box(content: Rect, port: Rect, preserve_aspect_ratio: str = "") -> Transform:
    """Return the matrix that fits `content` into `port`."""
    scale_x, scale_y = port.width / content.width, port.height / content.height
    if "none" not in preserve_aspect_ratio:
        scale_x = scale_y = (max if "slice" in preserve_aspect_ratio else min)(scale_x, scale_y)
    along_x = 0 if "xMin" in preserve_aspect_ratio else 1 if "xMax" in preserve_aspect_ratio else 0.5
    along_y = 0 if "YMin" in preserve_aspect_ratio else 1 if "YMax" in preserve_aspect_ratio else 0.5
    x = port.x + (port.width - content.width * scale_x) * along_x - content.x * scale_x
    y = port.y + (port.height - content.height * scale_y) * along_y - content.y * scale_y
    return Transform(scale_x, 0, 0, scale_y, x, y)


def fit_to_framing(content: Rect, port: Rect, framing: Framing, *, fills: bool) -> Transform:
    """Return the matrix that brings the focus as near to the middle of `port` as it can without leaving a gap."""
    scales = port.width / content.width, port.height / content.height
    scale = (max if fills and framing.zoom else min)(scales) * (framing.zoom or 1)

    def start(room: float, length: float, percent: float) -> float:
        return (room - length) / 2 if length < room else min(0, max(room - length, room / 2 - length * percent / 100))

    x = port.x + start(port.width, content.width * scale, framing.x) - content.x * scale
    y = port.y + start(port.height, content.height * scale, framing.y) - content.y * scale
    return Transform(scale, 0, 0, scale, x, y)


def transform_box(box: Rect, matrix: Transform) -> Rect:
    xx, xy, yx, yy, dx, dy = matrix
    if not xy and not yx and xx > 0 and yy > 0:
        x, y, width, height = box
        return Rect(x * xx + dx, y * yy + dy, width * xx, height * yy)
    return Rect.around_points(matrix.transformPoints(box.corners))
