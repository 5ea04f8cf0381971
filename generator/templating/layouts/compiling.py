"""Compiles a layout to an SVG template.

No word of a table or a layout gets into the template's code. Each box reads variables that carry its number, and
`filling.py` gives them their values.
"""

import html
import math
from collections.abc import Iterator, Mapping

from generator.core.geometry import MAX_BLEED, MM_PER_POINT, TOLERANCE, Rect, Size
from generator.core.outlines import make_shape_polygon
from generator.templating.layouts import estimates, figures
from generator.templating.layouts.colours import write_colour
from generator.templating.layouts.patterns import draw_pattern
from generator.templating.layouts.schema import Box, Layout

_ANCHORS = {"left": "start", "centre": "middle", "right": "end"}
_HEADING = "heading"
# A drawing that is shown whole keeps this share of its box's shorter side free, all round.
_AIR_AROUND_DRAWING = 0.07


def name_variable(kind: str, box: int, figure: int | None = None) -> str:
    """`kind` is "shown", "value", "label", or "whole" for a picture that is not to be cropped."""
    return f"{kind}_{box}" if figure is None else f"{kind}_{box}_{figure}"


def compile_layout(layout: Layout, lists: Mapping[int, figures.Figures]) -> str:
    """`lists` says, by the box's number, what each list of figures must have room for."""
    size, zoom = layout.size, _measure_zoom(layout.size)
    ground = Rect(0, 0, *size).grow(MAX_BLEED + 1)
    numbers = {box.name: number for number, box in enumerate(layout.box)}
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_write_numbers(*size)}" stroke-width="0.5"'
        ' stroke-linejoin="round" stroke-linecap="round">',
        f'{{% if not press.saver %}}<rect {_write_place(ground)} fill="{write_colour(layout.fill)}"/>{{% endif %}}',
        draw_pattern(layout.pattern, ground, zoom) if layout.pattern else "",
    ]
    for number, box in enumerate(layout.box):
        outline = _write_outline(box, size)
        if box.pattern or box.type == "picture" or any(other.inside == box.name != "" for other in layout.box):
            parts.append(f'<clipPath id="box-{number}">{outline}/></clipPath>')
        drawn = "".join(_draw_box(box, number, outline, lists, zoom))
        if box.turn:
            drawn = f'<g transform="rotate({_write_numbers(box.turn, *box.rect.centre)})">{drawn}</g>'
        if box.inside:
            drawn = _clip(drawn, numbers[box.inside])
        parts.append(_show_if(name_variable("shown", number), drawn) if box.when else drawn)
    return "\n".join([*parts, "</svg>"])


def _draw_box(box: Box, number: int, outline: str, lists: Mapping[int, figures.Figures], zoom: float) -> Iterator[str]:
    if box.fill:
        yield f'{outline} fill="{write_colour(box.fill)}"/>'
    if box.pattern:
        yield _clip(draw_pattern(box.pattern, box.rect, zoom), number)
    value, inner = name_variable("value", number), box.rect.grow(-min(box.padding, min(box.rect.size) * 0.45))
    match box.type:
        case "text":
            yield _show_if(value, _draw_text(box, value, inner))
        case "symbol":
            yield _draw_picture(value, inner, "meet")
        case "picture":
            air = 0 if box.fit == "whole" else min(inner.size) * _AIR_AROUND_DRAWING
            whole, filling = _draw_picture(value, inner.grow(-air), "meet"), _draw_picture(value, inner, "slice")
            either = f"{{% if {name_variable('whole', number)} %}}{whole}{{% else %}}{filling}{{% endif %}}"
            yield _show_if(value, _clip(either, number) if box.corners or box.shape != "rectangle" else either)
        case "figures" if lists[number].most:
            yield from _draw_figures(box, number, lists[number])
    if box.outline:
        yield f'{outline} fill="none" stroke="{write_colour(box.outline)}"/>'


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


def _draw_picture(variable: str, place: Rect, fit: str) -> str:
    return f'<image href="{{{{ {variable} }}}}" {_write_place(place)} preserveAspectRatio="xMidYMid {fit}"/>'


def _write_outline(box: Box, size: Size) -> str:
    """The start of the box's element, which the caller closes."""
    x, y, width, height = place = box.rect
    if box.shape == "circle":
        names, values = ("cx", "cy", "rx", "ry"), (*place.centre, width / 2, height / 2)
        return "<ellipse " + " ".join(f'{name}="{value:.3f}"' for name, value in zip(names, values, strict=True))
    if box.shape == "hexagon":
        corners = (_write_numbers(x + right, y + down) for right, down in make_shape_polygon("hexagon", place.size))
        return f'<path d="M{" ".join(corners)}z"'
    if not box.corners and not box.turn:
        place = _extend_into_bleed(place, size)
    return f'<rect {_write_place(place)} rx="{_write_numbers(min(box.corners, width / 2, height / 2))}"'


def _extend_into_bleed(place: Rect, size: Size) -> Rect:
    """A side that lies on the cut goes on past it, so that no sliver of the ground shows."""
    left, top = (min(start, -MAX_BLEED - 1) if start < TOLERANCE else start for start in place[:2])
    right, bottom = (
        max(end, cut + MAX_BLEED + 1) if end > cut - TOLERANCE else end
        for end, cut in zip((place.right, place.bottom), size, strict=True)
    )
    return Rect.between(left, top, right, bottom)


def _measure_zoom(size: Size) -> float:
    return max(0.6, math.sqrt(size.width * size.height / (63 * 88)))


def _clip(drawn: str, number: int) -> str:
    return f'<g clip-path="url(#box-{number})">{drawn}</g>'


def _show_if(variable: str, drawn: str) -> str:
    return f"{{% if {variable} %}}{drawn}{{% endif %}}"


def _write_place(place: Rect) -> str:
    return " ".join(f'{name}="{_write_numbers(value)}"' for name, value in place._asdict().items())


def _write_numbers(*values: float) -> str:
    return " ".join(f"{round(value, 4):.10g}" for value in values)
