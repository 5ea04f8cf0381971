"""Places backs, mirrored onto the other side of the sheet, or onto its other half for folding."""

from collections.abc import Sequence

from generator.core.components import Component
from generator.core.geometry import Line, Point, Rect, Size
from generator.sheets import grid, marks
from generator.sheets.layout import Axis, Sheet, Slot

# The distance in mm from the fold to the bleed, since the bend takes up some paper.
_FOLD_CLEARANCE = 0.5


def make_reverse_side(front: Sheet, paper: Size, axis: Axis, offset: Point) -> Sheet:
    """Lay out the back of a sheet.

    It has no marks, since the sheet is cut from the front. Turning an upright sheet over its long edge mirrors x.
    """
    slots = [
        slot._replace(box=slot.box.move(*offset), window=slot.window.move(*offset))
        for slot in _mirror_backs(front, paper, axis)
    ]
    at_side = marks.needs_label_at_side(paper, Rect.around([slot.box for slot in slots])) if slots else False
    return Sheet(tuple(slots), label_at_side=at_side, sets=front.sets)


def split_area_for_folding(paper: Size, area: Rect, bleed: float) -> dict[Axis, Rect]:
    clearance = bleed + _FOLD_CLEARANCE
    return {
        "x": area._replace(width=paper.width / 2 - clearance - area.x),
        "y": area._replace(height=paper.height / 2 - clearance - area.y),
    }


def pack_for_folding(
    components: Sequence[Component], paper: Size, area: Rect, bleed: float, gap: float, axis: Axis
) -> list[Sheet]:
    """Put the fronts on one half and the backs on the other, so that a sheet needs one fold and one gluing."""
    middle_x, middle_y = paper.width / 2, paper.height / 2
    half = Rect(0, 0, middle_x, paper.height) if axis == "x" else Rect(0, 0, paper.width, middle_y)
    fold: Line = (
        ((middle_x, area.y), (middle_x, area.bottom)) if axis == "x" else ((area.x, middle_y), (area.right, middle_y))
    )
    sheets = []
    for sheet in grid.pack(components, paper, split_area_for_folding(paper, area, bleed)[axis], bleed, gap, half):
        slots = (*sheet.slots, *_mirror_backs(sheet, paper, axis))
        at_side = marks.needs_label_at_side(paper, Rect.around([slot.box for slot in slots]))
        sheets.append(_keep_marks_off_label(sheet._replace(slots=slots, fold=fold, label_at_side=at_side), paper))
    return sheets


def _keep_marks_off_label(sheet: Sheet, paper: Size) -> Sheet:
    room = marks.find_room_for_marks(paper, sheet.label_at_side)
    lines = [((max(x1, room.x), y1), (max(x2, room.x), y2)) for (x1, y1), (x2, y2) in sheet.marks]
    return sheet._replace(marks=tuple(lines))


def _mirror_backs(sheet: Sheet, paper: Size, axis: Axis) -> list[Slot]:
    def mirror(box: Rect) -> Rect:
        return box._replace(x=paper.width - box.right) if axis == "x" else box._replace(y=paper.height - box.bottom)

    # The top of the back must lie behind the top of the front, so the direction "up" is mirrored too.
    return [
        slot._replace(
            box=mirror(slot.box),
            # A board's glue strips lie under the next sheet, so from behind they are on top.
            window=mirror(Rect.around([slot.window, *(tab.box for tab in sheet.tabs)]) if sheet.tabs else slot.window),
            turn=(-slot.turn if axis == "x" else 2 - slot.turn) % 4,
            is_back=True,
        )
        for slot in sheet.slots
        if slot.piece.back
    ]
