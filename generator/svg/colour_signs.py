"""Draws the emoji whose meaning is their colour."""

from functools import cache

from fontTools.misc.transform import Identity

from generator.core.paths import LineStyle, Paint, Path, parse_path_data
from generator.drawing import palette
from generator.drawing.nodes import Group, Run, Shapes
from generator.text.emoji import COLOUR_SIGNS

# Each lies around (0, 0), in hundredths of an em. The outline keeps a sign visible on a ground of its own colour.
_PATHS = {
    "circle": "M48 0A48 48 0 0 1 -48 0A48 48 0 0 1 48 0Z",
    "square": "M-35 -45H35Q45 -45 45 -35V35Q45 45 35 45H-35Q-45 45 -45 35V-35Q-45 -45 -35 -45Z",
    "heart": "M0 46C-24 28 -51 8 -51 -17C-51 -48 -12 -54 0 -24C12 -54 51 -48 51 -17C51 8 24 28 0 46Z",
    "diamond": "M0 -51L51 0L0 51L-51 0Z",
    "small diamond": "M0 -31L31 0L0 31L-31 0Z",
    "narrow diamond": "M0 -50Q15 -22 38 0Q15 22 0 50Q-15 22 -38 0Q-15 -22 0 -50Z",
    "triangle up": "M0 -34L38 32H-38Z",
    "triangle down": "M0 34L-38 -32H38Z",
    "book": "M-28 -48H38V48H-28Q-38 48 -38 38V-38Q-38 -48 -28 -48ZM-38 38Q-38 29 -28 29H38M-22 -48V29",
    "apple": "M0 -26C22 -42 46 -28 46 0C46 28 24 56 0 44C-24 56 -46 28 -46 0C-46 -28 -22 -42 0 -26ZM0 -26Q0 -42 10 -50",
}
_UNITS_PER_EM = 100
_OUTLINE = LineStyle(6, "round", "round")
# How far above the baseline a sign's middle lies, in ems.
_MIDDLE = 0.35


def draw_colour_sign(run: Run) -> Group:
    """Draw the run's one sign. The run stays with it, to be copied from a PDF and to be printed by the ink saver."""
    place = Identity.translate(run.x + run.width / 2, run.y - _MIDDLE * run.size).scale(run.size / _UNITS_PER_EM)
    rules = [Shapes((Path(run._replace(words=()).outline(), Paint(run.colour, run.opacity)),))] if run.rules else []
    return Group((Group((_paint_sign(run.text, run.opacity),), place), *rules), plain_text=(run,))


@cache
def _paint_sign(sign: str, opacity: float) -> Shapes:
    shape, colour = COLOUR_SIGNS[sign]
    paints = Paint(colour, opacity), Paint(palette.get_ink_colour(), opacity)
    return Shapes((Path(parse_path_data(_PATHS[shape]), *paints, _OUTLINE),))
