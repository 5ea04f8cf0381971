"""Lists the SVG features that are drawn as vectors. Any other is handed to resvg or reported, never ignored."""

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
# These change nothing in a print. They are names, hints for screens, and properties that drawing programs write on
# every element although only definitions use them.
_WITHOUT_EFFECT = """
    id class name version baseProfile lang role tabindex focusable target title alt type cursor pointer-events
    contentScriptType contentStyleType zoomAndPan externalResourcesRequired requiredFeatures enable-background isolation
    shape-rendering text-rendering color-rendering image-rendering color-interpolation-filters color-profile
    stop-color stop-opacity flood-color flood-opacity lighting-color solid-color solid-opacity
    font-optical-sizing font-kerning text-orientation block-progression user-select will-change transition
"""
_KNOWN = frozenset(_DRAWN.split() + _WITHOUT_EFFECT.split()) | svg_style.INHERITED
_NEUTRAL_VALUES = frozenset(("", "normal", "none", "auto", "inherit", "initial", "0", "0px", "0%"))
# Besides `_NEUTRAL_VALUES`, these values change nothing for their property.
_OTHER_DEFAULTS = {
    "direction": "ltr", "color-interpolation": "sRGB", "text-decoration-style": "solid", "transform-box": "view-box",
    "alignment-baseline": "baseline", "unicode-bidi": "embed", "background": "transparent",
    "background-color": "transparent",
}  # fmt: skip
# These properties change the picture, and neither the reader nor resvg can draw them.
_UNDRAWABLE_PROPERTIES = frozenset(
    {"transform-box", "translate", "scale", "offset-path", "mask-image", "backdrop-filter", "stroke-alignment", "css-d"}
)
_ONLY_FOR_TEXT = re.compile(r"font|text|word|letter|glyph|kerning|unicode|direction|alignment|shape-")
_UNDRAWABLE_TAGS = ("meshgradient", "meshGradient", "mesh", "hatch")
_TEXT_TAGS = ("text", "tspan", "textPath", "flowRoot", "flowPara", "flowSpan")
# In these, a percentage refers to the viewport's diagonal.
_DIAGONAL_LENGTHS = {"r", "stroke-width", "stroke-dasharray", "stroke-dashoffset"}
_LENGTHS = {"x", "y", "width", "height", "rx", "ry", "cx", "cy", "x1", "y1", "x2", "y2", *_DIAGONAL_LENGTHS}
_COMPUTED = re.compile(r"\b(var|calc)\(")
_RELATIVE = re.compile(r"\d(r?em|ex|ch|v[wh]|vmin|vmax)\b")


class NeedsResvgError(BadValueError):
    """The reader cannot draw this. It is an error only where resvg cannot take over."""

    def __init__(self, file: str, feature: str) -> None:
        super().__init__(Message("svg.beyond", file=file, feature=feature))
        self.feature = feature


def list_unknown_attributes(element: Element, *, holds_text: bool) -> list[str]:
    """List the attributes that the reader does not know, except those whose value changes nothing."""
    return [
        name
        for name, value in element.items()
        if name not in _KNOWN
        and not name.startswith(("data-", "aria-"))
        and not _is_neutral(name, value)
        and not (name == "text-decoration-color" and "text-decoration-line" not in element.attrib)
        and (holds_text or not _ONLY_FOR_TEXT.match(name))
    ]


def find_resvg_feature(element: Element) -> str:
    """Return the element's first feature that only resvg can draw, or an empty string."""
    get = element.get
    if get("transform-origin", "0 0").split() not in (["0", "0"], ["0px", "0px"]) and get("transform"):
        return "transform-origin"
    if "systemLanguage" in element.attrib:
        return "systemLanguage"
    for name, value in element.items() if element.tag not in _TEXT_TAGS else ():
        is_relative = name in _LENGTHS and _RELATIVE.search(value)
        if is_relative or (name in _DIAGONAL_LENGTHS and "%" in value) or value.startswith("context-"):
            return f'{name}="{value}"'
    return ""


def find_undrawable_feature(element: Element) -> str:
    """Return the element's first feature that neither the reader nor resvg can draw, or an empty string."""
    if element.tag in _UNDRAWABLE_TAGS:
        return f"<{element.tag}>"
    for name, value in element.items():
        is_refused = (
            name in _UNDRAWABLE_PROPERTIES
            or (name == "rotate" and element.tag not in _TEXT_TAGS)
            or (name == "vector-effect" and value != "non-scaling-stroke")
            or (name == "clip-path" and not value.startswith("url("))
            or ("(" in value and name in _KNOWN and name != "href" and _COMPUTED.search(value))
        )
        # transform-box has no effect without a transform.
        if is_refused and not _is_neutral(name, value) and (name != "transform-box" or element.get("transform")):
            return f'{name.removeprefix("css-")}="{value[:40]}"'
    return ""


def _is_neutral(name: str, value: str) -> bool:
    return value.strip() in _NEUTRAL_VALUES or value.strip() == _OTHER_DEFAULTS.get(name)
