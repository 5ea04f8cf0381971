"""Fits a layout to a piece of another size or shape."""

import math

from generator.core.geometry import TOLERANCE, Rect, Size
from generator.core.outlines import Shape
from generator.templating.layouts.schema import Box, Layout

_BODY_PT = 8
# What print shops ask for between text and cut.
_SAFE_MM = 3


def scale_layout(layout: Layout, size: Size, shape: Shape) -> Layout:
    if (layout.size, layout.shape) == (size, shape):
        return layout
    area = _find_area(layout, size, shape)
    across, down = area.width / layout.size.width, area.height / layout.size.height
    # A text that is only wider, or only higher, can still be a little larger.
    zoom = min(math.sqrt(across * down), 1.15 * min(across, down))

    def scale(box: Box) -> Box:
        x, y, width, height = box.place
        place = Rect(area.x + x * across, area.y + y * down, width * across, height * down)
        if box.shape == "circle" and abs(width - height) < TOLERANCE and layout.shape == "rectangle":
            side = min(place.size)
            place = Rect(place.centre[0] - side / 2, place.centre[1] - side / 2, side, side)
        if box.type == "text" and not box.turn and not box.fill:
            safe = place.clip(Rect(0, 0, *size).grow(-_SAFE_MM))
            place = safe if min(safe.size) > 0 else place
        points = max(box.size * zoom, min(box.size, _BODY_PT))
        return box.model_copy(
            update={"place": place, "size": points, "corners": box.corners * zoom, "padding": box.padding * zoom}
        )

    # A card's cream edge would be a large empty area around it.
    ground = {"fill": "card", "pattern": "dots"} if shape != layout.shape and layout.fill == "cream" else {}
    return layout.model_copy(update={"size": size, "shape": shape, "box": tuple(map(scale, layout.box)), **ground})


def round_place(place: Rect) -> list[float]:
    """It is the edges that are rounded, so that boxes which meet still do."""
    x, y, right, bottom = map(round_number, (place.x, place.y, place.right, place.bottom))
    return [x, y, max(0.01, round_number(right - x)), max(0.01, round_number(bottom - y))]


def round_number(value: float, digits: int = 2) -> float:
    return int(rounded) if (rounded := round(float(value), digits)).is_integer() else rounded


def _find_area(layout: Layout, size: Size, shape: Shape) -> Rect:
    """The part of the piece that the layout's own outline takes."""
    if shape == layout.shape and (
        shape != "hexagon" or (size.width < size.height) == (layout.size.width < layout.size.height)
    ):
        return Rect(0, 0, *size)
    if layout.shape == "rectangle":
        # Its corners lie on the outline.
        shares = (0.71, 0.71) if shape == "circle" else (0.8, 0.6) if size.width < size.height else (0.6, 0.8)
        return Rect.centre_on(Size(size.width * shares[0], size.height * shares[1]), size)
    zoom = min(size) / max(layout.size)
    return Rect.centre_on(Size(layout.size.width * zoom, layout.size.height * zoom), size)
