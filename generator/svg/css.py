"""Turns an SVG's style sheets and style attributes into plain attributes."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

import tinycss2

from generator.core.messages import Message
from generator.core.problems import BadValueError
from generator.svg import values as svg_values
from generator.svg.style import MARKERS

_FONT_SHORTHAND = re.compile(r"(.*?)([\d.]+(?:px|pt|mm|em|%))(?:\s*/\s*(\S+))?\s+(.+)")
_COLOURS = ("fill", "stroke", "color", "stop-color", "flood-color")
_Declaration = tuple[str, str, bool]


def apply_styles(root: Element) -> None:
    sheets = [style.text or "" for style in root.iter("style")]
    ruled = _match_rules(root, sheets) if any(sheets) else {}
    for element in root.iter():
        # Viewers accept these two only as CSS, and ignore them as attributes.
        for name in ("mix-blend-mode", "isolation"):
            element.attrib.pop(name, "")
        if "style" in element.attrib or element in ruled:
            own = _parse_declarations(element.attrib.pop("style", ""))
            # A stable sort keeps the cascade's order, and lets !important win.
            for name, value, _ in sorted(ruled.get(element, []) + own, key=lambda item: item[2]):
                # As in a browser, a colour that cannot be read leaves the one before it in force.
                if name not in element.attrib or name not in _COLOURS or _is_paint(value):
                    element.attrib.update(_expand_shorthand(name, value))


def _is_paint(value: str) -> bool:
    try:
        return bool(
            re.match(r"url\(|var\(|none|inherit|currentcolor|context-", value.lower()) or svg_values.parse_colour(value)
        )
    except BadValueError:
        return False


def _parse_declarations(css: Any) -> list[_Declaration]:
    return [
        (item.lower_name, tinycss2.serialize(item.value).strip(), item.important)
        for item in tinycss2.parse_blocks_contents(css)
        if item.type == "declaration" and re.fullmatch(r"[a-z][a-z-]*", item.lower_name) and item.lower_name != "href"
    ]


def _match_rules(root: Element, sheets: list[str]) -> dict[Element, list[_Declaration]]:
    # Imported late, since few files have a style sheet.
    import cssselect2

    matcher = cssselect2.Matcher()
    for rule in _select_print_rules(tinycss2.parse_stylesheet("\n".join(sheets))):
        try:
            selectors = cssselect2.compile_selector_list(rule.prelude)
        except cssselect2.SelectorError:
            continue  # as a browser does
        for selector in selectors:
            matcher.add_selector(selector, _parse_declarations(rule.content))
    return {
        node.etree_element: [item for *_, declarations in matcher.match(node) for item in declarations]
        for node in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree()
    }


def _select_print_rules(rules: list[Any]) -> Iterator[Any]:
    """Yield the rules that apply to print. A media query for a feature, such as a dark screen, never matches."""
    for rule in rules:
        keyword = getattr(rule, "lower_at_keyword", "")
        if rule.type == "qualified-rule":
            yield rule
        elif keyword in ("layer", "supports", "container", "scope"):
            raise BadValueError(Message("svg.css_rule", name=keyword))
        elif keyword == "media" and re.search(
            r"(^|,)\s*(only )?(print|all|screen)\s*(,|$)", tinycss2.serialize(rule.prelude)
        ):
            yield from (
                inner for inner in tinycss2.parse_rule_list(rule.content or []) if inner.type == "qualified-rule"
            )


def _expand_shorthand(name: str, value: str) -> dict[str, str]:
    if name == "d":
        return {"css-d": value}
    if name == "marker":
        return dict.fromkeys(MARKERS, value)
    if name == "font" and (match := _FONT_SHORTHAND.fullmatch(value)):
        weight = re.search(r"bold|\d00", match[1])
        return {
            "font-style": "italic" if "italic" in match[1] else "normal",
            "font-weight": weight[0] if weight else "normal",
            "font-size": match[2],
            "line-height": match[3] or "normal",
            "font-family": match[4],
        }
    return {name: value}
