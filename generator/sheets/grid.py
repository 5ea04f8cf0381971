"""Packs cards onto sheets: rows with shared cuts or gaps, bleed around each block, and small parts together."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.core.components import Component, Piece
from generator.core.geometry import MAX_BLEED, Line, Rect, Size, count_fitting
from generator.sheets import marks
from generator.sheets.layout import Sheet, Slot

# The length of a cut mark between blocks of different sizes. The gap there holds the bleed and marks of both.
_MARK_BETWEEN_BLOCKS = 2.5

# Round pieces and nets cannot share cuts, so they keep at least this far from their neighbours.
_ROUND_GAP, _NET_GAP = 3.0, 6.0

_Copy = tuple[Component, Piece]


class _Lattice(NamedTuple):
    """Where the cells of one size lie. Hexagons lie on a side, in staggered rows, so that no cut runs through one."""

    cell: Size
    turn: int
    gap: float
    shape: str

    @classmethod
    def of(cls, component: Component, turn: int, gap: float) -> "_Lattice":
        cell = component.size.rotate() if turn else component.size
        least = _NET_GAP if component.die.cuts else 0 if component.is_rectangle else _ROUND_GAP
        return cls(cell, turn, max(gap, least), "net" if component.die.cuts else component.shape)

    @property
    def pitch(self) -> Size:
        width, height = self.cell
        # The lines stay straight only if both directions grow by the same share.
        return Size(width + self.gap * (width / height if self.shape == "hexagon" else 1), height + self.gap)

    @property
    def stagger(self) -> float:
        return self.pitch.width / 2 if self.shape == "hexagon" else 0

    def columns(self, width: float) -> int:
        return count_fitting(width - self.stagger + self.pitch.width - self.cell.width, self.pitch.width)

    def rows(self, height: float) -> int:
        return count_fitting(height + self.gap, self.pitch.height)

    def size(self, columns: int, rows: int) -> Size:
        return Size(
            (columns - 1) * self.pitch.width + self.cell.width + self.stagger, rows * self.pitch.height - self.gap
        )


class _Block(NamedTuple):
    lattice: _Lattice
    columns: int
    copies: tuple[_Copy, ...]

    @property
    def size(self) -> Size:
        return self.lattice.size(min(self.columns, len(self.copies)), -(-len(self.copies) // self.columns))


_Plan = list[list[_Block]]


def count_per_sheet(component: Component, area: Rect, gap: float = 0) -> int:
    return max(lattice.columns(area.width) * lattice.rows(area.height) for lattice in _list_lattices(component, gap))


def _list_lattices(component: Component, gap: float) -> list[_Lattice]:
    turns = [int(component.size.height > component.size.width)] if component.shape == "hexagon" else [0, 1]
    return [_Lattice.of(component, turn, gap) for turn in turns]


def pack(
    components: Sequence[Component], paper: Size, area: Rect, bleed: float, between: float, room: Rect | None = None
) -> list[Sheet]:
    """Pack the components onto sheets.

    Every piece must fit `area`. `between` is the gap between pieces. On a folded sheet, `room` limits where marks and
    bleed go.
    """
    gap = 2 * (bleed + marks.MARK_GAP + _MARK_BETWEEN_BLOCKS) + 1
    plan: _Plan = []
    for component in components:
        shareable = bool(plan) and plan[-1][-1].copies[-1][0].stock == component.stock
        # Of equal plans the first wins: a component stays upright, and on its own sheets, unless that costs paper.
        options = [
            _add_to_plan(plan, component, lattice, area, gap, share)
            for share in ((False, True) if shareable else (False,))
            for lattice in _list_lattices(component, between)
        ]
        plan = min(filter(None, options), key=len)
    # Most sheets of a deck differ only in their pieces.
    blanks: dict[tuple[object, ...], Sheet] = {}
    sheets = []
    for blocks in plan:
        if (key := tuple((block.lattice, len(block.copies)) for block in blocks)) not in blanks:
            blanks[key] = _lay_out_sheet(blocks, paper, area, gap, bleed, room)
        pairs = zip(blanks[key].slots, (copy for block in blocks for copy in block.copies), strict=True)
        slots = tuple(Slot(*copy, slot.box, slot.window, slot.turn, bleed=slot.bleed) for slot, copy in pairs)
        sheets.append(blanks[key]._replace(slots=slots))
    return sheets


def _add_to_plan(plan: _Plan, component: Component, lattice: _Lattice, area: Rect, gap: float, share: bool) -> _Plan:
    columns, rows = lattice.columns(area.width), lattice.rows(area.height)
    if not columns or not rows:
        return []
    copies = tuple((component, piece) for piece in component.copies)
    plan = list(plan)
    if share:
        blocks = plan.pop()
        if blocks[-1].lattice == lattice:
            blocks, copies = blocks[:-1], blocks[-1].copies + copies
        left = columns * lattice.rows(area.height - sum(block.size.height + gap for block in blocks))
        plan.append([*blocks, _Block(lattice, columns, copies[:left])] if left else blocks)
        copies = copies[left:]
    step = columns * rows
    return plan + [[_Block(lattice, columns, copies[start : start + step])] for start in range(0, len(copies), step)]


def _lay_out_sheet(
    blocks: list[_Block], paper: Size, area: Rect, gap: float, bleed: float, narrowed: Rect | None
) -> Sheet:
    # Each block starts where it would on a full sheet, so that a stack of sheets can be cut at once.
    first = blocks[0].lattice
    used = sum(block.size.height + gap for block in blocks) - gap
    top = area.y + (area.height - max(used, first.size(1, first.rows(area.height)).height)) / 2
    frames = []
    for block in blocks:
        frames.append(Rect(area.x + (area.width - block.lattice.size(block.columns, 1).width) / 2, top, *block.size))
        top += block.size.height + gap
    at_side = marks.needs_label_at_side(paper, Rect.around(frames))
    whole = marks.find_room_for_marks(paper, at_side)
    slots: list[Slot] = []
    lines: list[Line] = []
    for index, (block, frame) in enumerate(zip(blocks, frames, strict=True)):
        top = frame.y - (gap - 1) / 2 if index else whole.y
        bottom = frame.bottom + (gap - 1) / 2 if index + 1 < len(blocks) else whole.bottom
        room = whole.clip(Rect.between(whole.x, top, whole.right, bottom))
        placed = _place_block(block, frame, bleed, marks.find_room_for_bleed(room))
        inked = Rect.around([slot.window for slot in placed])
        found = marks.list_cut_marks([slot.box for slot in placed], inked, room.clip(narrowed or room))
        shape = block.lattice.shape
        lines += [line for line in found if shape == "rectangle" or (shape == "hexagon" and line[0][1] == line[1][1])]
        slots += placed
    return Sheet(tuple(slots), tuple(lines), label_at_side=at_side)


def _place_block(block: _Block, frame: Rect, bleed: float, limit: Rect) -> list[Slot]:
    slots = []
    count, lattice = len(block.copies), block.lattice
    within = min(lattice.gap / 2, MAX_BLEED)
    bleed = max(bleed, within) if lattice.shape == "rectangle" else min(bleed, within)
    for index, (component, piece) in enumerate(block.copies):
        row, column = divmod(index, block.columns)
        x, y = column * lattice.pitch.width + row % 2 * lattice.stagger, row * lattice.pitch.height
        box = Rect(frame.x + x, frame.y + y, *lattice.cell)
        is_outer = (
            column == 0,
            row == 0,
            column == block.columns - 1 or index == count - 1,
            index + block.columns >= count,
        )
        left, top, right, bottom = (bleed if outer or not component.is_rectangle else within for outer in is_outer)
        window = Rect.between(box.x - left, box.y - top, box.right + right, box.bottom + bottom)
        window = Rect.around([box, window.clip(limit)])
        slots.append(Slot(component, piece, box, window, lattice.turn, bleed=bleed))
    return slots
