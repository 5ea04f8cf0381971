"""Places cut marks and the strip for the label, clear of the faces, their bleed and each other."""

from collections import Counter
from collections.abc import Iterator, Sequence

from generator.core.geometry import TOLERANCE, Line, Rect, Size

# The label lies between these distances from the paper's edge; many printers lose the outer 4 mm.
LABEL_FROM, LABEL_TO = 4.4, 7.2
# Faces stay this far from one edge, whatever the margin, to leave room for the label and marks.
LABEL_MARGIN = 10.0
# The label's full length, and how far its ends stay from the paper's edge.
_LABEL_LENGTH, _LABEL_END = 186, 6
MARK_LENGTH = 4.0
MARK_GAP = 0.4
_SHORTEST_MARK = 1.2
_PAPER_EDGE = 1.0
_GUIDE_ARM = 1.5


def list_printable_areas(paper: Size, margin: float) -> list[Rect]:
    """Return the areas that faces may use: one with the label below, and one with the label at the side."""
    wide = max(margin, LABEL_MARGIN)
    shapes = dict.fromkeys([(wide, margin)] if is_too_narrow_for_label(paper) else [(margin, wide), (wide, margin)])
    return [Rect(x, y, paper.width - 2 * x, paper.height - 2 * y) for x, y in shapes]


def is_too_narrow_for_label(paper: Size) -> bool:
    return paper.width < _LABEL_LENGTH + 2 * _LABEL_END


def measure_label(paper: Size) -> Size:
    return Size(min(_LABEL_LENGTH, int(paper.height) - 2 * _LABEL_END), LABEL_TO - LABEL_FROM)


def needs_label_at_side(paper: Size, used: Rect) -> bool:
    below, left = paper.height - used.bottom, used.x
    return is_too_narrow_for_label(paper) or (below < LABEL_TO + MARK_LENGTH + 2 and left > below + TOLERANCE)


def find_room_for_marks(paper: Size, at_side: bool) -> Rect:
    clear = LABEL_TO + MARK_GAP
    left, bottom = (clear, _PAPER_EDGE) if at_side else (_PAPER_EDGE, clear)
    return Rect.between(left, _PAPER_EDGE, paper.width - _PAPER_EDGE, paper.height - bottom)


def find_room_for_bleed(room: Rect) -> Rect:
    return room.grow(-_SHORTEST_MARK - MARK_GAP)


def list_cut_marks(trims: Sequence[Rect], inked: Rect, room: Rect) -> Iterator[Line]:
    """Yield marks outside `inked` for every cut along `trims`, shortened to stay in `room`."""
    start, end = inked.grow(MARK_GAP), inked.grow(MARK_GAP + MARK_LENGTH).clip(room)
    for x in sorted({round(x, 6) for trim in trims for x in (trim.x, trim.right)}):
        yield from (((x, near), (x, far)) for near, far in ((start.y, end.y), (end.bottom, start.bottom)) if near > far)
    for y in sorted({round(y, 6) for trim in trims for y in (trim.y, trim.bottom)}):
        yield from (((near, y), (far, y)) for near, far in ((start.x, end.x), (end.right, start.right)) if near > far)


def make_corner_guides(trims: Sequence[Rect]) -> Iterator[Line]:
    """Yield a small cross wherever pieces meet in a corner. It lies on the cuts, so cutting removes it."""
    corners = Counter(
        (round(x, 4), round(y, 4)) for trim in trims for x in (trim.x, trim.right) for y in (trim.y, trim.bottom)
    )
    for x, y in (corner for corner, pieces in corners.items() if pieces > 1):
        yield from (((x - _GUIDE_ARM, y), (x + _GUIDE_ARM, y)), ((x, y - _GUIDE_ARM), (x, y + _GUIDE_ARM)))
