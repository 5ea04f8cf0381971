"""Writes layouts as TOML text."""

import tomllib
from collections.abc import Mapping
from typing import Any

import tomlkit
from pydantic import ValidationError

from generator.core import limits
from generator.core.geometry import Rect, Size
from generator.core.outlines import Shape
from generator.templating.layouts.scaling import round_number, round_place, scale_layout
from generator.templating.layouts.schema import LARGEST_PT, Layout, list_box_settings

_OF_OUTLINE = ("name", "place", "turn", "shape", "corners", "hidden")
_FARTHEST = 2 * limits.SIDE_MM - 1
_HEAD = (
    "# The look of these cards. A box's place is [left, top, width, height] in mm, and its size is in points.\n"
    '# Later boxes lie over earlier ones. "spielpresse schema --layout" describes every setting.\n'
)


def write_layout(data: Mapping[str, Any]) -> str:
    return _HEAD + tomlkit.dumps(data)


def scale_text(text: str, size: Size, shape: Shape) -> str:
    """Rewrites a valid layout for a piece of this size and shape. Its comments stay."""
    layout = Layout.model_validate(tomllib.loads(text))
    if (scaled := scale_layout(layout, size, shape)) is layout:
        return text
    document: Any = tomlkit.parse(text)
    document["size"] = list(size)
    for name in ("shape", "fill", "pattern"):
        if getattr(scaled, name) != getattr(layout, name):
            document[name] = getattr(scaled, name)
    for entry, old, new in zip(document.get("box", ()), layout.box, scaled.box, strict=True):
        # Far outside a small card, a box can be scaled beyond what a file may say.
        entry["place"] = round_place(Rect(*(max(-_FARTHEST, min(_FARTHEST, value)) for value in new.rect)))
        for name, most in (("size", LARGEST_PT), ("corners", limits.SIDE_MM), ("padding", limits.SIDE_MM)):
            if name in list_box_settings(old.type) and getattr(new, name) != getattr(old, name):
                entry[name] = round_number(min(most, getattr(new, name)))
    return tomlkit.dumps(document)


def remove_unprinted(text: str) -> str:
    """Takes out of a layout what the designer keeps and no card shows. Any other TOML stays as it is."""
    try:
        layout = Layout.model_validate(tomllib.loads(text))
    except ValidationError:
        return text
    if layout.original is None and len(layout.shown_boxes) == len(layout.box):
        return text
    data = tomllib.loads(text)
    data.pop("original", None)
    holders, boxes = {box.inside for box in layout.shown_boxes.values() if box.inside}, []
    for entry, box in zip(data.pop("box", ()), layout.box, strict=True):
        if not box.hidden:
            boxes.append(entry)
        elif box.name in holders:
            # Its outline still cuts off other boxes.
            boxes.append({name: value for name, value in entry.items() if name in _OF_OUTLINE} | {"type": "shape"})
    return tomlkit.dumps(data | ({"box": boxes} if boxes else {}))
