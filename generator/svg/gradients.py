"""Resolves gradients, so that they have no links or percentages and their stops are in order (SVG 2, 14.2)."""

import math
from collections.abc import Callable
from xml.etree.ElementTree import Element, SubElement

from fontTools.misc.transform import Transform

from generator.core import limits
from generator.core.geometry import Rect, Size
from generator.core.messages import Message
from generator.core.paths import Gradient
from generator.core.problems import BadValueError
from generator.svg import values as svg_values

DEFAULTS = {
    "linearGradient": {"x1": "0", "y1": "0", "x2": "100%", "y2": "0"},
    "radialGradient": {"cx": "50%", "cy": "50%", "r": "50%", "fx": "", "fy": "", "fr": "0"},
}
_KEPT = ("id", "gradientUnits", "gradientTransform", "spreadMethod")


def resolve_gradient(
    gradient: Element, target: Callable[[str], Element], value_of: Callable[[Element, str], str], viewport: Size
) -> Element:
    """Return a self-contained copy of the gradient. `value_of` gives an element's own or inherited value."""
    chain = [gradient]
    while link := chain[-1].get("href"):
        chain.append(target(link))
        if len(chain) > limits.SVG_DEPTH:
            raise BadValueError(Message("svg.gradient_loop"))
    given = {
        name: value
        for element in reversed(chain)
        for name, value in element.items()
        if name in _KEPT or element.tag == gradient.tag
    }
    result = Element(gradient.tag, {name: given[name] for name in _KEPT if name in given})
    width, height = viewport if given.get("gradientUnits") == "userSpaceOnUse" else (1, 1)
    for name, default in DEFAULTS[gradient.tag].items():
        whole = width if "x" in name else height if "y" in name else math.hypot(width, height) / math.sqrt(2)
        # The focus is the centre unless it is given.
        value = given.get(name) or default or result.attrib[f"c{name[1]}"]
        result.set(name, f"{svg_values.parse_length(value, whole):.8g}")
    if gradient.get("transform-origin") and given.get("gradientTransform"):
        result.set("transform-origin", gradient.attrib["transform-origin"])
    offset = 0.0
    owner = next((element for element in chain if element.findall("stop")), gradient)
    for stop in owner.findall("stop"):
        offset = min(1, max(offset, svg_values.parse_length(stop.get("offset", "0"))))
        written, alpha = (
            owner.get(name) if stop.get(name) == "inherit" else stop.get(name)
            for name in ("stop-color", "stop-opacity")
        )
        written = value_of(stop, "color") if (written or "").lower() == "currentcolor" else written
        colour, opacity = svg_values.parse_colour(written or "black")
        opacity *= svg_values.parse_length(alpha or "1")
        SubElement(result, "stop", {"offset": f"{offset:g}", "stop-color": colour, "stop-opacity": f"{opacity:g}"})
    return result


def is_plain(gradient: Element) -> bool:
    """Whether a PDF shading can draw this gradient, which must come from `resolve_gradient`."""
    get = gradient.get
    if gradient.tag == "radialGradient":
        regular = (get("fx"), get("fy"), get("fr")) == (get("cx"), get("cy"), "0") and get("r") != "0"
    else:
        regular = (get("x1"), get("y1")) != (get("x2"), get("y2"))
    return (
        regular
        and not get("transform-origin")
        and get("spreadMethod", "pad") == "pad"
        and {stop.get("stop-opacity") for stop in gradient} == {"1"}
    )


def convert_gradient(gradient: Element, bounds: Rect) -> Gradient | None:
    """Convert a gradient that `is_plain` accepts, for a shape that lies within `bounds`."""
    matrix = svg_values.parse_transform(gradient.get("gradientTransform", ""))
    if gradient.get("gradientUnits") != "userSpaceOnUse":
        if not min(bounds.size):
            return None
        matrix = Transform(bounds.width, 0, 0, bounds.height, bounds.x, bounds.y).transform(matrix)
    names = ("x1", "y1", "x2", "y2") if gradient.tag == "linearGradient" else ("cx", "cy", "r")
    # A PDF function takes no two stops at one offset, and ReportLab would sort them by their colours.
    nudge = 1e-5 if len({stop.get("offset") for stop in gradient}) < len(gradient) else 0
    stops = tuple(
        (float(stop.attrib["offset"]) * (1 - nudge * len(gradient)) + nudge * index, stop.attrib["stop-color"])
        for index, stop in enumerate(gradient)
    )
    return Gradient(tuple(float(gradient.attrib[name]) for name in names), stops, matrix)
