"""The patterns that a layout can lay over a fill. Each may reach past its box, which clips it."""

import math

from generator.core.geometry import Rect
from generator.drawing import palette

_RAYS = 14
_FLAG_COLOURS = ("red", "yellow", "water", "white", "orange", "leaf")


def draw_pattern(name: str, box: Rect, zoom: float, strength: float = 1) -> str:
    """Dots and rays are a veil of white, so that they suit any fill. `zoom` is 1 on a playing card."""
    if name == "bunting":
        return _draw_bunting(box, zoom)
    outline, opacity = (_outline_dots(box, zoom), 0.25) if name == "dots" else (_outline_rays(box), 0.5)
    veil = f'<path fill="#ffffff" fill-opacity="{opacity * strength:.4g}" d="{outline}"/>'
    return f"{{% if not press.saver %}}{veil}{{% endif %}}"


def _outline_dots(box: Rect, zoom: float) -> str:
    (x, y), across, down, radius = box.centre, 10 * zoom, 8 * zoom, 1.3 * zoom
    columns, rows = math.ceil(box.width / across / 2) + 1, math.ceil(box.height / down / 2)
    circle = "".join(f"a{radius:.2f} {radius:.2f} 0 1 0 {2 * side * radius:.2f} 0" for side in (1, -1))
    return "".join(
        f"M{x + (column + row % 2 / 2) * across - radius:.2f} {y + row * down:.2f}{circle}z"
        for row in range(-rows, rows + 1)
        for column in range(-columns, columns)
    )


def _outline_rays(box: Rect) -> str:
    (x, y), reach = box.centre, math.hypot(*box.size) * 0.55
    angles = (math.pi * (step + 0.5) / _RAYS for step in range(2 * _RAYS))
    ends = [f"{x + reach * math.sin(angle):.2f} {y - reach * math.cos(angle):.2f}" for angle in angles]
    return "".join(f"M{x:.2f} {y:.2f} {one} {two}z" for one, two in zip(ends[::2], ends[1::2], strict=True))


def _draw_bunting(box: Rect, zoom: float) -> str:
    """A string of flags that hangs across the top of the box."""
    count, colours = max(3, round(box.width / (8.2 * zoom))), palette.load_palette()["colour"]

    def find_point(share: float) -> tuple[float, float]:
        return box.x + box.width * share, box.y + zoom * (1 + 16 * share * (1 - share))

    flags = []
    for number in range(count):
        (x1, y1), (x2, y2) = (find_point((number + end) / count) for end in (0.12, 0.88))
        tip = (x1 + x2) / 2 - (y2 - y1) * 1.1, (y1 + y2) / 2 + (x2 - x1) * 1.1
        fill = colours[_FLAG_COLOURS[number % len(_FLAG_COLOURS)]]
        flags.append(f'<path fill="{fill}" d="M{x1:.2f} {y1:.2f} {x2:.2f} {y2:.2f} {tip[0]:.2f} {tip[1]:.2f}z"/>')
    string = f"M{box.x:.2f} {box.y + zoom:.2f}q{box.width / 2:.2f} {8 * zoom:.2f} {box.width:.2f} 0"
    return f'<g stroke="{palette.get_ink_colour()}"><path fill="none" d="{string}"/>{"".join(flags)}</g>'
