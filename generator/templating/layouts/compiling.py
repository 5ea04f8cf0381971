"""Compiles a layout to an SVG template.

No word of a table or a layout gets into the template's code. Each box reads variables that carry its number, and
`filling.py` gives them their values.
"""

import html
import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from fontTools.misc.transform import Identity

from generator.core.geometry import MAX_BLEED, MM_PER_POINT, Rect, Size
from generator.core.outlines import make_shape_polygon, measure_depth
from generator.templating.layouts import estimates, figures
from generator.templating.layouts.colours import write_colour
from generator.templating.layouts.patterns import draw_pattern
from generator.templating.layouts.schema import LINE_MM, Box, Layout

# The variable that holds the whole-card picture.
BACKDROP = "backdrop"
_SIDES = ("left", "top", "right", "bottom")
# Places are rounded, so a box that is this near to the cut, in mm, lies on it.
_TOUCHING = 0.06
_ANCHORS = {"left": "start", "centre": "middle", "right": "end"}
_HEADING = "heading"
# A drawing that is shown whole keeps this share of its box's shorter side free, all round.
_AIR_AROUND_DRAWING = 0.07


def name_variable(kind: str, box: int, figure: int | None = None) -> str:
    """`kind` is "shown", "value", "label", or "whole" for a picture that is not to be cropped."""
    return f"{kind}_{box}" if figure is None else f"{kind}_{box}_{figure}"


class Layers(NamedTuple):
    """A compiled layout in its parts, so that each box can also be drawn alone."""

    start: str
    ground: str
    # By the box's number: its outline as a clip, if anything needs that, and what it draws.
    clips: dict[int, str]
    boxes: dict[int, str]

    def join(self) -> str:
        parts = (part.get(number, "") for number in sorted({*self.clips, *self.boxes}) for part in self[2:])
        return "\n".join([self.start, self.ground, *filter(None, parts), "</svg>"])

    def isolate(self, number: int | None) -> str:
        """A template of one box, or with None of the ground."""
        drawn = self.ground if number is None else self.boxes[number]
        clips = (clip for own, clip in self.clips.items() if f"#box-{own})" in drawn)
        return "".join([self.start, *clips, drawn, "</svg>"])


def compile_layout(layout: Layout, lists: Mapping[int, figures.Figures], bleed: float) -> Layers:
    """`lists` says, by the box's number, what each list of figures must have room for.

    `bleed` is how much of the whole-card picture lies beyond the cut.
    """
    size, zoom = layout.size, _measure_zoom(layout.size)
    numbers = {box.name: number for number, box in enumerate(layout.box)}
    holders = {box.inside for box in layout.box if box.inside}
    start = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_write_numbers(*size)}" stroke-width="{LINE_MM}"'
        ' stroke-linejoin="round" stroke-linecap="round">'
    )
    layers = Layers(start, _draw_ground(layout, zoom, bleed), {}, {})
    for number, box in enumerate(layout.box):
        outline = _write_outline(box, layout)
        if box.pattern or box.type == "picture" or box.name in holders:
            layers.clips[number] = f'<clipPath id="box-{number}">{outline}/></clipPath>'
        turning = f'transform="rotate({_write_numbers(box.turn, *box.rect.centre)})"'
        if box.turn and box.name in holders:
            # Its own contents are cut off before it is turned, and other boxes after.
            layers.clips[number] += f'<clipPath id="box-{number}-turned">{outline} {turning}/></clipPath>'
        if box.hidden:
            continue
        drawn = "".join(_draw_box(box, number, outline, lists, layout))
        if box.opacity < 1:
            # On the paints, and not on the group, since that would turn texts and lines into pixels.
            share = _write_numbers(box.opacity)
            drawn = f'<g fill-opacity="{share}" stroke-opacity="{share}">{drawn}</g>'
        if box.turn:
            drawn = f"<g {turning}>{drawn}</g>"
        if box.inside:
            holder = numbers[box.inside]
            drawn = _clip(drawn, f"{holder}-turned" if layout.box[holder].turn else holder)
        layers.boxes[number] = _show_if(name_variable("shown", number), drawn) if box.when else drawn
    return layers


def _draw_ground(layout: Layout, zoom: float, bleed: float) -> str:
    card = Rect(0, 0, *layout.size)
    ground = card.grow(MAX_BLEED + 1)
    drawn = f'{{% if not press.saver %}}<rect {_write_place(ground)} fill="{write_colour(layout.fill)}"/>{{% endif %}}'
    drawn += draw_pattern(layout.pattern, ground, zoom) if layout.pattern else ""
    if layout.picture:
        finished = ' data-art="finished"' if layout.shape == "rectangle" else ""
        picture = _draw_picture(BACKDROP, card.grow(bleed), "slice", f'{finished} data-bleed="{" ".join(_SIDES)}"')
        drawn += _show_if(BACKDROP, picture)
    return drawn


def _draw_box(
    box: Box, number: int, outline: str, lists: Mapping[int, figures.Figures], layout: Layout
) -> Iterator[str]:
    if box.fill:
        yield f'{outline} fill="{write_colour(box.fill)}"/>'
    if box.pattern:
        yield _clip(draw_pattern(box.pattern, box.rect, _measure_zoom(layout.size), box.opacity), number)
    value, inner = name_variable("value", number), box.rect.grow(-min(box.padding, min(box.rect.size) * 0.45))
    faded = f' opacity="{_write_numbers(box.opacity)}"' if box.opacity < 1 else ""
    match box.type:
        case "text":
            yield _show_if(value, _draw_text(box, value, inner))
        case "symbol":
            yield _draw_picture(value, inner, "meet", faded)
        case "picture":
            air = 0 if box.fit == "whole" else min(inner.size) * _AIR_AROUND_DRAWING
            sides = [] if box.padding else _list_bleeding_sides(box, layout)
            whole = _draw_picture(value, inner.grow(-air), "meet", faded)
            filling = _draw_picture(
                value, inner, "slice", faded + (f' data-bleed="{" ".join(sides)}"' if sides else "")
            )
            either = f"{{% if {name_variable('whole', number)} %}}{whole}{{% else %}}{filling}{{% endif %}}"
            yield _show_if(value, _clip(either, number) if box.corners or box.shape != "rectangle" else either)
        case "figures" if lists[number].most:
            yield from _draw_figures(box, number, lists[number])
    if box.outline and box.line:
        width = "" if box.line == LINE_MM else f' stroke-width="{_write_numbers(box.line)}"'
        yield f'{_write_outline(box, layout, is_line=True)} fill="none" stroke="{write_colour(box.outline)}"{width}/>'


def _draw_figures(box: Box, number: int, wanted: figures.Figures) -> Iterator[str]:
    grid = figures.fit_grid(wanted, box.rect.size, box.size)
    for_label = box.model_copy(update={"size": grid.points, "align": "left"})
    align = "centre" if not grid.label_width else "right" if grid.is_flush_right else "left"
    for_value = for_label.model_copy(update={"bold": True, "align": align})
    for at, cell in enumerate(grid.list_cells(box.rect, wanted.most)):
        label, value = name_variable("label", number, at), name_variable("value", number, at)
        left, right = cell.x + figures.INSET, cell.right - figures.INSET
        parts = [_draw_text(for_value, value, Rect.between(left + grid.label_width, cell.y, right, cell.bottom))]
        if grid.label_width:
            parts.insert(0, _draw_text(for_label, label, Rect(left, cell.y, grid.label_width, cell.height)))
        if at // grid.across % 2 == 0:
            parts.insert(0, f'<rect {_write_place(cell)} rx="1.4" fill="{write_colour(box.stripes)}"/>')
        yield _show_if(value, "".join(parts))


def _draw_text(box: Box, variable: str, place: Rect) -> str:
    weight = 900 if box.font == _HEADING else 700 if box.bold else 400
    # The font's name is the one text that stands in the template, so its braces are escaped too.
    family = html.escape(box.font).replace("{", "&#123;")
    return (
        f'<text data-box="{_write_numbers(*place)}" data-valign="{box.valign}" text-anchor="{_ANCHORS[box.align]}"'
        f' font-size="{_write_numbers(box.size * MM_PER_POINT)}" font-weight="{weight}"'
        f' line-height="{1.05 if box.font == _HEADING else estimates.LEADING}" fill="{write_colour(box.colour)}"'
        + (f' font-family="{family}"' if box.font not in ("", _HEADING) else "")
        + (' font-style="italic"' if box.italic else "")
        + f">{{{{ {variable} }}}}</text>"
    )


def _draw_picture(variable: str, place: Rect, fit: str, more: str) -> str:
    return f'<image href="{{{{ {variable} }}}}" {_write_place(place)} preserveAspectRatio="xMidYMid {fit}"{more}/>'


def _write_outline(box: Box, layout: Layout, *, is_line: bool = False) -> str:
    """The start of the box's element, which the caller closes."""
    sides = _list_bleeding_sides(box, layout)
    x, y, width, height = place = (
        box.rect.grow(MAX_BLEED + 1) if sides and box.shape != "rectangle" and not is_line else box.rect
    )
    if box.shape == "circle":
        names, values = ("cx", "cy", "rx", "ry"), (*place.centre, width / 2, height / 2)
        return "<ellipse " + " ".join(f'{name}="{value:.3f}"' for name, value in zip(names, values, strict=True))
    if box.shape == "hexagon":
        corners = (_write_numbers(x + right, y + down) for right, down in make_shape_polygon("hexagon", place.size))
        return f'<path d="M{" ".join(corners)}z"'
    radius, beyond = min(box.corners, width / 2, height / 2), _turn_card(box, layout).grow(MAX_BLEED + 1)
    outer = Rect.between(
        min(x, beyond.x) if "left" in sides else x,
        min(y, beyond.y) if "top" in sides else y,
        max(place.right, beyond.right) if "right" in sides else place.right,
        max(place.bottom, beyond.bottom) if "bottom" in sides else place.bottom,
    )
    if radius and sides and not is_line:
        return f'<path d="{_trace_bleeding_corners(place, radius, outer)}"'
    return f'<rect {_write_place(place if radius else outer)} rx="{_write_numbers(radius)}"'


def _trace_bleeding_corners(place: Rect, radius: float, outer: Rect) -> str:
    """A rounded box whose corners stay, while the straight part of each side is moved out to `outer`."""
    left, top, right, bottom = place.x + radius, place.y + radius, place.right - radius, place.bottom - radius
    arc = f"A{_write_numbers(radius, radius)} 0 0 1 "
    sides = (
        _write_numbers(left, place.y, left, outer.y, right, outer.y, right, place.y),
        _write_numbers(place.right, top, outer.right, top, outer.right, bottom, place.right, bottom),
        _write_numbers(right, place.bottom, right, outer.bottom, left, outer.bottom, left, place.bottom),
        _write_numbers(place.x, bottom, outer.x, bottom, outer.x, top, place.x, top),
    )
    starts = (place.right, top), (right, place.bottom), (place.x, bottom), (left, place.y)
    rounds = (f"L{side}{arc}{_write_numbers(*start)}" for side, start in zip(sides, starts, strict=True))
    return f"M{_write_numbers(left, place.y)}{''.join(rounds)}z"


def _turn_card(box: Box, layout: Layout) -> Rect:
    """The card as it lies for a box before that is turned."""
    x, y = box.rect.centre
    back = Identity.translate(x, y).rotate(math.radians(-box.turn)).translate(-x, -y)
    return Rect.around_points(back.transformPoints(Rect(0, 0, *layout.size).corners))


def _list_bleeding_sides(box: Box, layout: Layout) -> list[str]:
    """A side that lies on the cut goes on past it, so that no sliver of the ground shows."""
    if box.turn % 90 or is_off_card(box, layout):
        return []
    place, card = box.rect, _turn_card(box, layout)
    gaps = (place.x - card.x, place.y - card.y, card.right - place.right, card.bottom - place.bottom)
    sides = [side for side, gap in zip(_SIDES, gaps, strict=True) if gap < _TOUCHING]
    if box.shape == "rectangle":
        return sides
    return sides if box.shape == layout.shape and max(map(abs, gaps)) < _TOUCHING else []


def is_off_card(box: Box, layout: Layout) -> bool:
    """Whether nothing of the box lies inside the cut."""
    turning = Identity.translate(*box.rect.centre).rotate(math.radians(box.turn))
    corners = turning.transformPoints(box.rect.move(*(-at for at in box.rect.centre)).corners)
    shared = Rect.around_points(corners).clip(Rect(0, 0, *layout.size))
    if min(shared.size) < _TOUCHING:
        return True
    # Of a rectangle, the point that lies deepest inside a round piece is the one nearest to its middle.
    x, y = Rect(0, 0, *layout.size).centre
    nearest = min(max(x, shared.x), shared.right), min(max(y, shared.y), shared.bottom)
    return layout.shape != "rectangle" and measure_depth(nearest, layout.shape, layout.size) < 0


def _measure_zoom(size: Size) -> float:
    return max(0.6, math.sqrt(size.width * size.height / (63 * 88)))


def _clip(drawn: str, number: int | str) -> str:
    return f'<g clip-path="url(#box-{number})">{drawn}</g>'


def _show_if(variable: str, drawn: str) -> str:
    return f"{{% if {variable} %}}{drawn}{{% endif %}}"


def _write_place(place: Rect) -> str:
    return " ".join(f'{name}="{_write_numbers(value)}"' for name, value in place._asdict().items())


def _write_numbers(*values: float) -> str:
    return " ".join(f"{round(value, 4):.10g}" for value in values)
