"""Writes paths as PDF operators (PDF 32000, 8.4 and 8.5)."""

import itertools
from functools import lru_cache

from fontTools.misc.transform import Identity

from generator.core.paths import Gradient, LineStyle, Paint, Path
from generator.drawing.nodes import Clip, Shapes
from generator.writers.inks import Inks
from generator.writers.pdf.canvas import PdfCanvas
from generator.writers.pdf.operators import write_matrix, write_outline

_CAPS = {"butt": 0, "round": 1, "square": 2}
_JOINS = {"miter": 0, "round": 1, "bevel": 2}


def draw_shapes(canvas: PdfCanvas, shapes: Shapes, inks: Inks) -> None:
    for matrix, run in itertools.groupby(shapes.paths, lambda path: path.matrix):
        if matrix != Identity:
            canvas.addLiteral(f"q {write_matrix(matrix)}")
        for path in run:
            _draw_path(canvas, path, inks)
        if matrix != Identity:
            canvas.addLiteral("Q")


def write_clip(clip: Clip) -> str:
    return f"{write_outline(clip.outline) or '0 0 0 0 re'} {'W*' if clip.even_odd else 'W'} n"


def _draw_path(canvas: PdfCanvas, path: Path, inks: Inks) -> None:
    outline, rule = write_outline(path.outline), "*" if path.even_odd else ""
    match path:
        case Path(fill=Paint(str(fill), 1), stroke=Paint(str(stroke), 1), stroke_first=False):
            colours = f"{inks.operator(fill)} {inks.operator(stroke).upper()}"
            canvas.addLiteral(f"{colours} {_format_line_style(path.line)} {outline} B{rule}")
            return
    for is_stroke in (True, False) if path.stroke_first else (False, True):
        if not (paint := path.stroke if is_stroke else path.fill):
            continue
        # A path with any other paint lies in an effect, which is flattened.
        assert isinstance(paint.source, str | Gradient)
        with canvas.use_opacity(paint.opacity):
            if isinstance(paint.source, Gradient):
                canvas.addLiteral(f"q {outline} W{rule} n {write_matrix(paint.source.matrix)}")
                _draw_gradient(canvas, paint.source, inks)
                canvas.addLiteral("Q")
            elif is_stroke:
                canvas.addLiteral(f"{inks.operator(paint.source).upper()} {_format_line_style(path.line)} {outline} S")
            else:
                canvas.addLiteral(f"{inks.operator(paint.source)} {outline} f{rule}")


@lru_cache(maxsize=256)
def _format_line_style(line: LineStyle) -> str:
    pattern = " ".join(f"{dash:.4f}" for dash in line.dashes)
    # PDF takes no negative phase.
    phase = line.dash_offset % (2 * sum(line.dashes)) if pattern else 0
    corners = f"{_CAPS[line.cap]} J {_JOINS[line.join]} j {line.miter_limit:.2f} M"
    return f"{line.width:.4f} w [{pattern}] {phase:.3f} d {corners}"


def _draw_gradient(canvas: PdfCanvas, gradient: Gradient, inks: Inks) -> None:
    shade = canvas.linearGradient if len(gradient.coordinates) == 4 else canvas.radialGradient
    shade(
        *gradient.coordinates, [inks.colour(colour) for _, colour in gradient.stops], [at for at, _ in gradient.stops]
    )
