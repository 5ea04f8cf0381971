"""Flows the rule sheet's sections over pages, in the largest type that needs no extra page."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from generator.core.messages import Message
from generator.core.problems import BadValueError
from generator.game.pages import GUTTER, LEFT, TOP, PageFormat
from generator.game.rules.blocks import SECTION_GAP, Block, Section, typeset_section
from generator.text.typeset import Typesetter

_SIZES_PT = (9.5, 10, 10.5, 11)


def check_section(section: Section, typesetter: Typesetter, page: PageFormat) -> None:
    if _is_any_too_tall(typeset_section(section, typesetter, _SIZES_PT[0], page), page):
        raise BadValueError(Message("rules.paragraph_too_tall"))


def lay_out(sections: Sequence[Section], typesetter: Typesetter, page: PageFormat) -> list[list[dict[str, object]]]:
    """The blocks of each page, as rules.svg takes them. Every section must have passed `check_section`."""
    best: list[list[Block]] = []
    for points in _SIZES_PT:
        blocks = [
            replace(block, parts={**block.parts, "section": index})
            for index, section in enumerate(sections)
            for block in typeset_section(section, typesetter, points, page)
        ]
        if _is_any_too_tall(blocks, page):
            break
        pages = _fill_pages(blocks, page)
        if best and page.count_pages(len(pages)) > page.count_pages(len(best)):
            break
        best = pages
    return [[values for block in own for values in _list_template_values(block)] for own in best]


def _is_any_too_tall(blocks: Sequence[Block], page: PageFormat) -> bool:
    return any(
        block.needs + (block.head.height if block.head else 0) > page.bottom - page.first_top for block in blocks
    )


def _list_template_values(block: Block) -> Iterator[dict[str, object]]:
    place = {"section": block.parts["section"], "x": block.x, "width": block.width}
    if block.head:
        yield {**block.head.parts, **place, "y": block.y - block.head.height, "is_repeated": True}
    yield {**block.parts, **place, "y": block.y}


def _fill_pages(blocks: list[Block], page: PageFormat) -> list[list[Block]]:
    pages: list[list[Block]] = [[]]
    top = page.first_top
    for wide, run in itertools.groupby(blocks, lambda block: block.wide):
        waiting = list(run)
        while waiting:
            placed = _balance_columns(waiting, top, page.bottom, 1 if wide else page.columns)
            pages[-1] += placed
            waiting = waiting[len(placed) :]
            if waiting:
                pages.append([])
            top = TOP if waiting else max(block.y + block.height for block in placed) + SECTION_GAP
    return pages


def _balance_columns(blocks: Sequence[Block], top: float, bottom: float, columns: int) -> list[Block]:
    """As many blocks as fit under `top`, in columns of about one height."""
    placed = _fill_columns(blocks, top, bottom, columns)
    while placed:
        higher = _fill_columns(blocks, top, max(block.y + block.height for block in placed) - 0.1, columns)
        if len(higher) < len(placed):
            break
        placed = higher
    return placed


def _fill_columns(blocks: Sequence[Block], top: float, bottom: float, columns: int) -> list[Block]:
    placed: list[Block] = []
    for column in range(columns):
        y = top
        for block in blocks[len(placed) :]:
            head = block.head if y == top else None
            y += block.gap_before if y > top else head.height if head else 0
            if y + block.needs > bottom + 0.01:
                break
            placed.append(replace(block, x=LEFT + column * (block.width + GUTTER), y=y, head=head))
            y += block.height
    return placed
