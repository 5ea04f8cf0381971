"""Where a template that is read once holds what differs from card to card."""

import copy
from collections.abc import Callable
from xml.etree.ElementTree import Element

from generator.faces.nodes import Group, Slot
from generator.project import placeholders

LETTERING = ("text", "flowRoot")


def holds_placeholder(element: Element) -> bool:
    return placeholders.MARK in ("".join(element.itertext()) if element.tag in LETTERING else element.get("href", ""))


def holds_slot(group: Group) -> bool:
    return any(isinstance(node, Slot) or (isinstance(node, Group) and holds_slot(node)) for node in group.children)


def with_values(element: Element, filled: Callable[[str], str]) -> Element:
    element = copy.deepcopy(element)
    for part in element.iter():
        part.text, part.tail = part.text and filled(part.text), part.tail and filled(part.tail)
    return element
