"""SVG's lengths, colours, transforms and viewports (SVG 2, chapters 8 and 13)."""

import math
import re
from functools import lru_cache

from fontTools.misc.transform import Identity, Transform
from tinycss2.color3 import parse_color

from generator.geometry import MM_PER_INCH, Rect
from generator.messages import Message
from generator.problems import BadValueError

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_PIXELS = {"": 1, "px": 1, "in": 96, "pt": 96 / 72, "pc": 16, "mm": 96 / MM_PER_INCH, "cm": 960 / MM_PER_INCH}
_LARGEST = 1e7


def numbers(text: str) -> list[float]:
    found = [float(number) for number in re.findall(_NUMBER, text)]
    if any(abs(number) > _LARGEST for number in found):
        raise BadValueError(Message("svg.number_too_large", text=text))
    return found


@lru_cache(maxsize=4096)
def length(text: str, whole: float = 1, em: float = 16) -> float:
    match = re.fullmatch(rf"\s*({_NUMBER})\s*([a-z%]*)\s*", text)
    units = {**_PIXELS, "%": whole / 100, "em": em, "ex": em / 2, "rem": 16}
    if not match or match[2] not in units:
        raise BadValueError(Message("svg.length", text=text))
    return numbers(match[1])[0] * units[match[2]]


@lru_cache(maxsize=1024)
def colour(text: str) -> tuple[str, float]:
    """As #rrggbb, with its opacity."""
    parsed = parse_color(text)
    if parsed is None or isinstance(parsed, str):
        raise BadValueError(Message("svg.colour", text=text))
    return "#" + bytes(round(min(1, max(0, value)) * 255) for value in parsed[:3]).hex(), parsed[3]


@lru_cache(maxsize=4096)
def transform(text: str) -> Transform:
    matrix = Identity
    for name, arguments in re.findall(r"(\w+)\s*\(([^)]*)\)", text):
        match name, numbers(arguments):
            case "matrix", [_, _, _, _, _, _] as values:
                matrix = matrix.transform(values)
            case "translate", [x, *y]:
                matrix = matrix.translate(x, y[0] if y else 0)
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


def transform_text(matrix: Transform) -> str:
    return f"matrix({' '.join(f'{round(value, 6):.9g}' for value in matrix)})"


def view_box(text: str) -> Rect:
    match numbers(text):
        case [x, y, width, height] if width > 0 and height > 0:
            return Rect(x, y, width, height)
    raise BadValueError(Message("svg.view_box", text=text))


def fitted(content: Rect, port: Rect, preserve_aspect_ratio: str = "") -> Transform:
    """The matrix that shows `content` in `port`."""
    scale_x, scale_y = port.width / content.width, port.height / content.height
    if "none" not in preserve_aspect_ratio:
        scale_x = scale_y = (max if "slice" in preserve_aspect_ratio else min)(scale_x, scale_y)
    along_x = 0 if "xMin" in preserve_aspect_ratio else 1 if "xMax" in preserve_aspect_ratio else 0.5
    along_y = 0 if "YMin" in preserve_aspect_ratio else 1 if "YMax" in preserve_aspect_ratio else 0.5
    x = port.x + (port.width - content.width * scale_x) * along_x - content.x * scale_x
    y = port.y + (port.height - content.height * scale_y) * along_y - content.y * scale_y
    return Transform(scale_x, 0, 0, scale_y, x, y)


def bounds(box: Rect, matrix: Transform) -> Rect:
    xx, xy, yx, yy, dx, dy = matrix
    if not xy and not yx and xx > 0 and yy > 0:
        return Rect(box.x * xx + dx, box.y * yy + dy, box.width * xx, box.height * yy)
    xs, ys = zip(*matrix.transformPoints(box.corners), strict=True)
    return Rect.between(min(xs), min(ys), max(xs), max(ys))
