"""Places a booklet's pages two to a side, for folding across the middle of the sheet."""

from dataclasses import replace

from generator.core.components import Component, Piece
from generator.core.geometry import Rect, Size
from generator.sheets.layout import Sheet, Slot


def impose_booklet(booklet: Component, paper: Size, area: Rect, *, has_backs: bool) -> list[Sheet]:
    """Lay out a booklet's sheets.

    If they are printed on both sides, they nest in each other. Otherwise each holds two facing pages, and they are
    glued back to back.
    """
    pages, last = booklet.pieces, len(booklet.pieces) - 1
    if has_backs:
        spreads = [
            (replace(pages[last - at], back=pages[last - at - 1].front), replace(pages[at], back=pages[at + 1].front))
            for at in range(0, len(pages) // 2, 2)
        ]
    else:
        spreads = [(pages[at - 1], pages[at]) for at in range(0, len(pages), 2)]
    return [
        Sheet(tuple(_place_page(booklet, page, half, paper, area) for half, page in enumerate(spread)))
        for spread in spreads
    ]


def _place_page(booklet: Component, page: Piece, half: int, paper: Size, area: Rect) -> Slot:
    """Place a page on one half of the sheet. It is turned clockwise, so the left page lies on the upper half."""
    side = Size(paper.width, paper.height / 2)
    box = Rect.shrink_to_fit(booklet.size.rotate(), Size(area.width, side.height - 2 * area.y), side).move(
        0, half * side.height
    )
    return Slot(booklet, page, box, box.grow(1), turn=1)
