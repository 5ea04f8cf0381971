"""Prepares the parts of a drawing that resvg turns into pixels, with the definitions that they need."""

from collections.abc import Callable, Mapping, Sequence
from xml.etree.ElementTree import Element, SubElement

from fontTools.misc.transform import Identity, Transform

from generator.core.geometry import Rect
from generator.core.messages import Message, Text
from generator.core.problems import Finding, Place
from generator.drawing.nodes import Group, Node, RasterEffect, walk_nodes
from generator.svg import values as svg_values
from generator.svg.source import Source

BLEND = "mix-blend-mode"
_NOT_OF_A_GROUP = ("id", "x", "y", "width", "height", "viewBox", "preserveAspectRatio")


class Effects:
    """`embed` turns a picture's link into a data address. `box` is the visible area of the drawing."""

    def __init__(self, source: Source, embed: Callable[[str], str], box: Rect) -> None:
        self._source, self._embed, self._box = source, embed, box

    def make_effect(
        self, attributes: Mapping[str, str], feature: Text, matrix: Transform, paints: Sequence[str] = ()
    ) -> tuple[RasterEffect, Callable[[str], str]]:
        """Make an effect from a group's attributes.

        Also return a function that renames the links in `paints` to match the effect's definitions.
        """
        renamed, definitions = self._source.collect_definitions([*attributes.values(), *paints], self._embed)
        region = svg_values.transform_box(self._box, matrix.inverse())
        notice = Finding("warning", Place(self._source.place.file), Message("svg.flattened", feature=feature))
        pairs = (
            ("style", f"{name}:{value}") if name == BLEND else (name, renamed(value))
            for name, value in attributes.items()
        )
        return RasterEffect(tuple(pairs), definitions, region, notice), renamed

    def hand_to_resvg(
        self, element: Element, feature: str, inherited: Mapping[str, str], matrix: Transform, viewport: Rect
    ) -> Group:
        """Hand a whole element to resvg, as its file has it. The inner <svg> only sets what percentages refer to."""
        if element is self._source.root:
            root = element
            element = Element("g", {name: value for name, value in root.items() if name not in _NOT_OF_A_GROUP})
            element.extend(root)
        wrapper = Element("g", dict(inherited))
        size = {name: f"{value:.8g}" for name, value in viewport._asdict().items()}
        SubElement(wrapper, "svg", size, viewBox=" ".join(size.values()), overflow="visible").append(element)
        effect, _ = self.make_effect({}, feature, matrix, [self._source.register_element(wrapper)])
        return Group((), effect=effect._replace(markup=effect.definitions[0], definitions=effect.definitions[1:]))

    def flatten_blends(self, nodes: tuple[Node, ...], matrix: Transform = Identity) -> tuple[Node, ...]:
        """Turn all nodes up to the last blend into one effect, since a blend needs what lies under it.

        The nodes above it stay vectors.
        """
        under, over = _split_after_last_blend(nodes)
        if not under:
            return nodes
        effect, _ = self.make_effect({"style": "isolation:isolate"}, Message(f"svg.effect.{BLEND}"), matrix)
        return Group(under, effect=effect), *over


def _split_after_last_blend(nodes: tuple[Node, ...]) -> tuple[tuple[Node, ...], tuple[Node, ...]]:
    for index, node in reversed(list(enumerate(nodes))):
        if isinstance(node, Group) and any(_has_blend(inner) for inner, _ in walk_nodes((node,))):
            if node.effect:
                return nodes[: index + 1], nodes[index + 1 :]
            under, over = _split_after_last_blend(node.children)
            return (*nodes[:index], node._replace(children=under)), (node._replace(children=over), *nodes[index + 1 :])
    return (), nodes


def _has_blend(node: Node) -> bool:
    effect = node.effect if isinstance(node, Group) else None
    return bool(effect and (BLEND in str(effect.attributes) or BLEND in effect.markup))
