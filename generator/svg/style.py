"""The properties that an SVG element inherits."""

from xml.etree.ElementTree import Element

from generator.svg import values as svg_values

Properties = dict[str, str]

MARKERS = ("marker-start", "marker-mid", "marker-end")
_PAINT = (
    "fill", "fill-opacity", "fill-rule", "stroke", "stroke-width", "stroke-opacity", "stroke-linecap",
    "stroke-linejoin", "stroke-miterlimit", "stroke-dasharray", "stroke-dashoffset", "paint-order",
)  # fmt: skip
_TEXT = ("font-family", "font-size", "font-style", "font-weight", "letter-spacing", "line-height", "text-align",
         "text-anchor", "white-space", "dominant-baseline", "text-transform",
         "font-variant-numeric", "data-space")  # fmt: skip
INHERITED = frozenset((*_PAINT, *MARKERS, *_TEXT, "color", "visibility", "clip-rule"))
_NAMED_SIZES = {"x-small": 10, "small": 13, "medium": 16, "large": 18, "x-large": 24, "xx-large": 32}
_NAMED_WEIGHTS = {"normal": 400, "lighter": 300, "bold": 700, "bolder": 900}

INITIAL: Properties = {"fill": "#000000", "stroke": "none", "font-size": "16"}


def inherit_properties(element: Element, parent: Properties) -> Properties:
    own = {
        name: value.strip()
        for name, value in element.items()
        if name in INHERITED and value.strip() not in ("inherit", "")
    }
    if not own:
        return parent
    if own.get("color", "").lower() == "currentcolor":
        del own["color"]
    if size := own.get("font-size"):
        outer = float(parent["font-size"])
        own["font-size"] = str(_NAMED_SIZES.get(size) or svg_values.parse_length(size, outer, outer))
    return parent | own


def read_paint(properties: Properties, name: str) -> tuple[str, float]:
    """Return the "fill" or "stroke" as "none", "url(#id)" or "#rrggbb", with its opacity."""
    value = properties[name]
    opacity = svg_values.parse_length(properties.get(f"{name}-opacity", "1"))
    if value == "none" or value.startswith("url("):
        return value, opacity
    colour, alpha = svg_values.parse_colour(
        properties.get("color", "black") if value.lower() == "currentcolor" else value
    )
    return (colour, opacity * alpha) if opacity * alpha else ("none", 1)


def keeps_spaces(properties: Properties) -> bool:
    """Whether each typed space prints. `Source` keeps xml:space as "data-space"."""
    if mode := properties.get("white-space"):
        return mode in ("pre", "pre-wrap", "break-spaces")
    return properties.get("data-space") == "preserve"


def read_font_weight(properties: Properties) -> int:
    weight = properties.get("font-weight", "normal")
    return _NAMED_WEIGHTS.get(weight) or round(svg_values.parse_length(weight))
