"""The papers that have a name. Any other is written as its size in millimetres, such as "200x280"."""

from generator.core.geometry import Size

PAPERS = {
    "a4": Size(210, 297),
    "a3": Size(297, 420),
    "a5": Size(148, 210),
    "letter": Size(215.9, 279.4),
    "legal": Size(215.9, 355.6),
}
# A sheet's label and its measuring line need this much.
SMALLEST_PAPER = Size(100, 140)


def name_paper(size: Size) -> str:
    """Return the one spelling of a paper, whichever way round it was measured."""
    upright = Size(*sorted(round(side, 2) for side in size))
    return next((name for name in PAPERS if PAPERS[name] == upright), f"{upright.width:g}x{upright.height:g}")


def measure_paper(name: str) -> Size:
    """`name` is one that `name_paper` gives."""
    return PAPERS.get(name) or Size(*map(float, name.split("x")))
