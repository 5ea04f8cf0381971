"""Helpers for the parts of a template that differ from card to card, which are read as `CellNode`s."""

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


def holds_cell_node(group: Group) -> bool:
    return any(
        isinstance(node, CellNode) or (isinstance(node, Group) and holds_cell_node(node)) for node in group.children
    )


def bundle_shared_art(shared: Drawing) -> Drawing:
    """Bundle the fixed art between cell nodes into drawings, which each pass and writer processes only once."""
    nodes: list[Node] = []
    for is_art, run in itertools.groupby(shared.nodes, is_plain):
        own = tuple(run)
        nodes += [Drawing(own, shared.box)] if is_art and len(own) > 1 else own
    return replace(shared, nodes=tuple(nodes))


def fill_element(element: Element, filled: Callable[[str], str]) -> Element:
    element = copy.deepcopy(element)
    for part in element.iter():
        part.text, part.tail = part.text and filled(part.text), part.tail and filled(part.tail)
    return element
