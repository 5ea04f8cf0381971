"""What of SVG is drawn as vectors. All else goes to resvg whole, or is an error; nothing is passed over in silence."""

import re
from xml.etree.ElementTree import Element

from generator.core.messages import Message
from generator.core.problems import BadValueError
from generator.svg import style as svg_style

_DRAWN = """
    x y width height rx ry r cx cy x1 y1 x2 y2 d points transform viewBox preserveAspectRatio href overflow display
    opacity clip-path mask filter mix-blend-mode vector-effect requiredExtensions transform-origin transform-box
    dx dy rotate textLength lengthAdjust startOffset side text-decoration text-decoration-line baseline-shift
    writing-mode inline-size shape-inside shape-padding
"""
# Names, hints to a screen, and what drawing programs write on every element, though only a definition uses it.
_WITHOUT_EFFECT = """
    id class name version baseProfile lang role tabindex focusable target title alt type cursor pointer-events
    contentScriptType contentStyleType zoomAndPan externalResourcesRequired requiredFeatures enable-background isolation
    shape-rendering text-rendering color-rendering image-rendering color-interpolation-filters color-profile
    stop-color stop-opacity flood-color flood-opacity lighting-color solid-color solid-opacity
    font-optical-sizing font-kerning text-orientation block-progression user-select will-change transition
"""
_KNOWN = frozenset(_DRAWN.split() + _WITHOUT_EFFECT.split()) | svg_style.INHERITED
_USUAL = frozenset(("", "normal", "none", "auto", "inherit", "initial", "0", "0px", "0%"))
# Beside those in `_USUAL`, the values that change nothing.
_OTHER_DEFAULTS = {
    "direction": "ltr", "color-interpolation": "sRGB", "text-decoration-style": "solid", "transform-box": "view-box",
    "alignment-baseline": "baseline", "unicode-bidi": "embed", "background": "transparent",
    "background-color": "transparent",
}  # fmt: skip
# These change the picture, and resvg draws them no better.
_NOBODY = frozenset(
    {"transform-box", "translate", "scale", "offset-path", "mask-image", "backdrop-filter", "stroke-alignment", "css-d"}
)
_ONLY_FOR_TEXT = re.compile(r"font|text|word|letter|glyph|kerning|unicode|direction|alignment|shape-")
_UNDRAWABLE_TAGS = ("meshgradient", "meshGradient", "mesh", "hatch")
_TEXT_TAGS = ("text", "tspan", "textPath", "flowRoot", "flowPara", "flowSpan")
_LENGTHS = ("x", "y", "width", "height", "rx", "ry", "r", "cx", "cy", "x1", "y1", "x2", "y2")
_STROKE_LENGTHS = ("stroke-width", "stroke-dasharray", "stroke-dashoffset")
_RELATIVE = re.compile(r"\d(r?em|ex|ch|v[wh]|vmin|vmax)\b")


class NeedsResvgError(BadValueError):
    """The reader cannot draw this. It is an error only where resvg cannot take over."""

    def __init__(self, file: str, feature: str) -> None:
        super().__init__(Message("svg.beyond", file=file, feature=feature))
        self.feature = feature


def list_unknown_attributes(element: Element, *, holds_text: bool) -> list[str]:
    """Attributes that the reader does not know, unless they have the value that changes nothing."""
    return [
        name
        for name, value in element.items()
        if name not in _KNOWN
        and not name.startswith(("data-", "aria-"))
        and value.strip() not in _USUAL
        and value.strip() != _OTHER_DEFAULTS.get(name)
        and not (name == "text-decoration-color" and "text-decoration-line" not in element.attrib)
        and (holds_text or not _ONLY_FOR_TEXT.match(name))
    ]


def find_resvg_feature(element: Element) -> str:
    """The first feature of the element that resvg draws and the reader does not."""
    get = element.get
    if get("transform-origin", "0 0").split() not in (["0", "0"], ["0px", "0px"]) and get("transform"):
        return "transform-origin"
    if "systemLanguage" in element.attrib:
        return "systemLanguage"
    for name, value in element.items() if element.tag not in _TEXT_TAGS else ():
        is_relative = name in (*_LENGTHS, *_STROKE_LENGTHS) and _RELATIVE.search(value)
        if is_relative or (name in ("r", *_STROKE_LENGTHS) and "%" in value) or value.startswith("context-"):
            return f'{name}="{value}"'
    return ""


def find_undrawable_feature(element: Element) -> str:
    """The first feature of the element that nothing here can draw."""
    if element.tag in _UNDRAWABLE_TAGS:
        return f"<{element.tag}>"
    for name, value in element.items():
        is_set = value.strip() not in _USUAL and value.strip() != _OTHER_DEFAULTS.get(name)
        is_odd = (
            (name in _NOBODY and is_set)
            or (name == "rotate" and is_set and element.tag not in _TEXT_TAGS)
            or (name == "vector-effect" and is_set and value != "non-scaling-stroke")
            or (name == "clip-path" and is_set and not value.startswith("url("))
            or (name in _KNOWN and name != "href" and re.search(r"\b(var|calc)\(", value))
        )
        # Without a transform, its box is of no account.
        if is_odd and (name != "transform-box" or element.get("transform")):
            return f'{name.removeprefix("css-")}="{value[:40]}"'
    return ""
