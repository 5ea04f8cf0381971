"""Where a template that is read once holds what differs from card to card."""

import copy
import itertools
from collections.abc import Callable
from dataclasses import replace
from xml.etree.ElementTree import Element

from generator.drawing.nodes import CellNode, Drawing, Group, Node, is_plain
from generator.templating import placeholders

LETTERING = ("text", "flowRoot")


def holds_placeholder(element: Element) -> bool:
    return placeholders.MARK in ("".join(element.itertext()) if element.tag in LETTERING else element.get("href", ""))


def holds_slot(group: Group) -> bool:
    return any(isinstance(node, CellNode) or (isinstance(node, Group) and holds_slot(node)) for node in group.children)


def with_shared_art(layout: Drawing) -> Drawing:
    """Fixed art between the slots becomes one drawing, which each pass and writer then goes through only once."""
    nodes: list[Node] = []
    for is_art, run in itertools.groupby(layout.nodes, is_plain):
        own = tuple(run)
        nodes += [Drawing(own, layout.box)] if is_art and len(own) > 1 else own
    return replace(layout, nodes=tuple(nodes))


def with_values(element: Element, filled: Callable[[str], str]) -> Element:
    element = copy.deepcopy(element)
    for part in element.iter():
        part.text, part.tail = part.text and filled(part.text), part.tail and filled(part.tail)
    return element
