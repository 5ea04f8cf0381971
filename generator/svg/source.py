"""Parses an SVG file into a plain tree: no namespaces, no CSS, and no link that leaves the document but a picture's."""

import copy
import hashlib
import re
from collections.abc import Callable, Iterable
from functools import cached_property
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers import expat

from generator.core import limits
from generator.core.geometry import Rect
from generator.core.messages import Message
from generator.core.problems import BadValueError, Place, make_error
from generator.svg import css as svg_css
from generator.svg import gradients as svg_gradients
from generator.svg import style as svg_style
from generator.svg import support as svg_support
from generator.svg import values as svg_values
from generator.templating import placeholders

SVG = "http://www.w3.org/2000/svg"
_KEPT_ATTRIBUTES = {
    "{http://www.w3.org/1999/xlink}href": "href",
    "{http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd}role": "data-role",
    "{http://www.w3.org/XML/1998/namespace}space": "data-space",
}
_IGNORED = {"title", "desc", "metadata", "script", "animate", "animateTransform", "animateMotion", "set"}
_URL = re.compile(r"""url\(\s*['"]?([^'")]*?)['"]?\s*\)""", re.IGNORECASE)
# These elements inherit their style from where they are defined, and not from where they are used.
_SELF_STYLED = ("marker", "pattern", "mask", "clipPath", "filter")
_PICTURES = ("image", "feImage")
# Deeper trees would exhaust the stack of whatever walks them. Drawn elements have a lower limit.
_DEEPEST = 200


class Source:
    def __init__(self, data: bytes, place: Place) -> None:
        self.place, self._data = place, data
        try:
            # expat reads no external entity, and refuses internal ones that multiply.
            self.root = ElementTree.fromstring(data)
        except (ElementTree.ParseError, ValueError, LookupError) as error:
            line, reason = getattr(error, "position", [None])[0], str(error).partition(": line")[0]
            raise make_error(Place(place.file, line), Message("svg.malformed", reason=reason)) from error
        if self.root.tag.rpartition("}")[2] != "svg":
            raise make_error(place, Message("svg.not_svg"))
        self._simplify()

    @cached_property
    def box(self) -> Rect:
        if view_box := self.root.get("viewBox"):
            return svg_values.parse_view_box(view_box)
        width, height = (self.root.get(name, "%") for name in ("width", "height"))
        if "%" in width + height:
            raise make_error(self.place, Message("svg.no_size"))
        return svg_values.parse_view_box(f"0 0 {svg_values.parse_length(width)} {svg_values.parse_length(height)}")

    @cached_property
    def pixels_per_unit(self) -> float:
        width = self.root.get("width", "%")
        return 1 if "%" in width or width == "auto" else svg_values.parse_length(width) / self.box.width or 1

    def target(self, reference: str) -> Element:
        """Return the element that "#id" or "url(#id)" points to."""
        name = (match[1] if (match := _URL.search(reference)) else reference).removeprefix("#")
        if name not in self._by_id:
            raise BadValueError(Message("svg.undefined", file=self.place.file, value="#" + name))
        return self._by_id[name]

    def defines(self, reference: str) -> bool:
        return any(link.removeprefix("#") in self._by_id for link in _URL.findall(reference))

    def resolve_gradient(self, element: Element, viewport: Rect | None = None) -> Element:
        return svg_gradients.resolve_gradient(element, self.target, self.value_of, (viewport or self.box).size)

    def value_of(self, element: Element, name: str) -> str:
        """Return the element's own value of a property, or else that of its nearest ancestor that has one."""
        while (value := element.get(name, "inherit")) == "inherit" and element in self._parents:
            element = self._parents[element]
        return "" if value == "inherit" else value

    def holds_text(self, element: Element) -> bool:
        """Whether the element holds text, either itself or through a <use>."""
        return element in self._elements_with_text

    def register_element(self, element: Element) -> str:
        """Give an id to an element that the reader has made, and return a link for `collect_definitions`."""
        element.set("id", name := f"whole{len(self._by_id)}")
        self._by_id[name] = element
        return f"url(#{name})"

    def collect_definitions(
        self, values: Iterable[str], embed: Callable[[str], str]
    ) -> tuple[Callable[[str], str], tuple[str, ...]]:
        """Return a function that renames the links in a value, and as SVG the definitions that `values` refer to.

        Each id gets a suffix from a hash of the definitions, so that it cannot clash with an id from another file.
        """
        found: dict[str, Element] = {}
        inside: set[str] = set()
        pending = [link for value in values for link in _URL.findall(value)]
        while pending:
            if (link := pending.pop()) not in inside:
                found[link] = self._make_standalone_copy(self.target(link), embed)
                inside |= {f"#{element.get('id')}" for element in found[link].iter()}
                for element in found[link].iter():
                    # A paint may name a colour to take if its link leads nowhere.
                    linking = (
                        value for value in element.attrib.values() if self.defines(value) or not has_fallback(value)
                    )
                    pending += [link for value in linking for link in _URL.findall(value)]
                    pending += [link] if (link := element.get("href", "")).startswith("#") else []
        suffix = "-" + hashlib.sha256(b"".join(map(ElementTree.tostring, found.values()))).hexdigest()[:8]

        def rename_links(value: str) -> str:
            return _URL.sub(lambda url: f"url({url[1]}{suffix})", value)

        for element in (element for definition in found.values() for element in definition.iter()):
            for name, value in element.items():
                is_name = name == "id" or (name == "href" and value.startswith("#"))
                element.set(name, value + suffix if is_name else rename_links(value))
        return rename_links, tuple(ElementTree.tostring(element, "unicode") for element in found.values())

    def _make_standalone_copy(self, element: Element, embed: Callable[[str], str]) -> Element:
        names = (*sorted(svg_style.INHERITED), "color-interpolation-filters") if element.tag in _SELF_STYLED else ()
        inherited = {name: value for name in names if (value := self.value_of(element, name))}
        element = self.resolve_gradient(element) if element.tag in svg_gradients.DEFAULTS else copy.deepcopy(element)
        element.attrib |= inherited
        element.tail = None
        for part in element.iter():
            part[:] = [child for child in part if child.tag != "style"]
            if feature := svg_support.find_undrawable_feature(part):
                raise BadValueError(Message("svg.undrawable", file=self.place.file, feature=feature))
            # resvg reads these only as CSS.
            if styles := [
                f"{name}:{part.attrib.pop(name)}" for name in ("mix-blend-mode", "isolation") if part.get(name)
            ]:
                part.set("style", ";".join(styles))
            if part.tag in ("text", "flowRoot", "foreignObject"):
                raise BadValueError(Message("svg.text_in_effect", file=self.place.file))
            if part.tag in _PICTURES and not part.get("href", "#").startswith("#"):
                part.set("href", embed(part.attrib["href"]))
        return element

    @cached_property
    def _by_id(self) -> dict[str, Element]:
        return {name: element for element in self.root.iter() if (name := element.get("id"))}

    @cached_property
    def _parents(self) -> dict[Element, Element]:
        return {child: element for element in self.root.iter() for child in element}

    @cached_property
    def _elements_with_text(self) -> set[Element]:
        users: dict[str, list[Element]] = {}
        for use in self.root.iter("use"):
            users.setdefault(use.get("href", "")[1:], []).append(use)
        found: set[Element] = set()
        pending = [element for element in self.root.iter() if element.tag in ("text", "flowRoot", "foreignObject")]
        while pending:
            if (element := pending.pop()) not in found:
                found.add(element)
                pending += [self._parents.get(element, element), *users.get(element.get("id", "#"), ())]
        return found

    def _simplify(self) -> None:
        self._elements = list(self.root.iter())
        if len(self._elements) > limits.SVG_ELEMENTS:
            raise make_error(self.place, Message("svg.too_large", limit=limits.SVG_ELEMENTS))
        self.root.tag, level = "svg", [self.root]
        for _ in range(_DEEPEST):
            if not (level := [child for element in level for child in _strip_children(element)]):
                break
        else:
            raise BadValueError(Message("svg.too_deep", file=self.place.file, limit=limits.SVG_DEPTH))
        if placeholders.MARK.encode() in self._data:
            self._refuse_stray_placeholders()
        try:
            svg_css.apply_styles(self.root)
        except BadValueError as error:
            raise make_error(self.place, error.message) from error
        for element in self.root.iter():
            self._simplify_attributes(element)

    def _refuse_stray_placeholders(self) -> None:
        """Raise `ValueNeeded` for a placeholder in an attribute or style sheet.

        Only a text and a picture's link can be filled in later.
        """
        for element in self.root.iter():
            fixed = [
                value for name, value in element.items() if (element.tag, name.rpartition("}")[2]) != ("image", "href")
            ]
            placeholders.need_values("".join(fixed) + ((element.text or "") if element.tag == "style" else ""))

    def _simplify_attributes(self, element: Element) -> None:
        attributes = element.attrib
        for name, value in list(attributes.items()):
            if name[0] == "{" or name.startswith("on"):
                del attributes[name]
                if name in _KEPT_ATTRIBUTES:
                    attributes[_KEPT_ATTRIBUTES[name]] = value
            elif "(" in value and name != "href":
                attributes[name] = _URL.sub(lambda url: f"url({self._require_local_link(url[1], element)})", value)
        if element.tag == "a":
            element.tag = "g"
            attributes.pop("href", "")
        elif "href" in attributes and element.tag not in _PICTURES:
            self._require_local_link(attributes["href"], element)

    def _require_local_link(self, link: str, element: Element) -> str:
        if not link.startswith("#"):
            raise make_error(Place(self.place.file, self._find_line(element)), Message("svg.link_outside", link=link))
        return link

    def _find_line(self, element: Element) -> int:
        """Find an element's line by parsing the file once more, since ElementTree keeps no line numbers."""
        parser = expat.ParserCreate()
        lines: list[int] = []
        parser.StartElementHandler = lambda _tag, _attributes: lines.append(parser.CurrentLineNumber)
        parser.Parse(self._data, True)
        return lines[self._elements.index(element)]


def has_fallback(paint: str) -> bool:
    return paint.startswith("url(") and bool(paint.partition(")")[2].strip())


def _strip_children(element: Element) -> list[Element]:
    """Remove the namespace from each child, and drop those that draw nothing, but keep the text after them."""
    kept: list[Element] = []
    for child in element:
        namespace, _, child.tag = child.tag.rpartition("}")
        if namespace[1:] in (SVG, "") and child.tag not in _IGNORED:
            kept.append(child)
        elif kept:
            kept[-1].tail = (kept[-1].tail or "") + (child.tail or "")
        else:
            element.text = (element.text or "") + (child.tail or "")
    if len(kept) < len(element):
        element[:] = kept
    return kept
