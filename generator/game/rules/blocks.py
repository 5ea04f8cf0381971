"""Measures a section of the rules as blocks: its paragraphs, sub-headings and table rows."""

import itertools
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from pydantic import Field

from generator.core.geometry import MM_PER_POINT
from generator.folder.schemas import Schema
from generator.folder.settings import Condition
from generator.game.pages import GUTTER, LEFT, SHEET, PageFormat
from generator.game.rules.passages import Passage, spell_out_links, split_passages
from generator.text.markup import LINE_BREAK
from generator.text.typeset import Line, Typesetter, measure_height
from generator.text.words import Style

_SUBHEADING_SCALE, _CELL_PADDING = 1.1, 1.0
_LEADING = 1.3
_HEADING, SECTION_GAP, _PARAGRAPH_GAP, _PICTURE_GAP = 8.6, 4.2, 1.6, 2.2
_BESIDE_WIDTH = 25.0
# A section up to this height is never divided between columns.
_KEPT_WHOLE = 130.0


class Section(Schema):
    title: str = Field("", max_length=300)
    text: str = Field("", max_length=20_000)
    icon: str = ""
    picture: str = Field("", description='A picture file, or "figure:NAME" for one that the game draws.')
    picture_height: float = Field(30, ge=5, le=200)
    layout: Literal["column", "beside", "wide"] = "column"
    variant: Condition = ""


@dataclass(frozen=True)
class Block:
    """A paragraph, with the heading before it or the picture after it."""

    wide: bool
    width: float
    height: float
    gap_before: float
    parts: Mapping[str, object]
    # The height that must be free for it: its own, or that of its whole section.
    needs: float = 0
    x: float = LEFT
    y: float = 0
    # For a row: what stands above it if it starts a column.
    head: "Block | None" = None


def typeset_section(section: Section, typesetter: Typesetter, points: float, page: PageFormat) -> list[Block]:
    blocks = list(_measure_paragraphs(section, typesetter, points * MM_PER_POINT, page))
    return [
        replace(block, needs=_measure_needed_height(blocks[index:], page, is_first=not index))
        for index, block in enumerate(blocks)
    ]


def _measure_needed_height(blocks: Sequence[Block], page: PageFormat, *, is_first: bool) -> float:
    """The room that must be free before the first block is placed.

    A short section or table stays in one column, and a sub-heading stays with the text that follows it.
    """
    kind = blocks[0].parts["kind"]
    table = (
        1 + len(list(itertools.takewhile(lambda block: block.parts["kind"] == "row", blocks[1:])))
        if kind == "head"
        else 1
    )
    for count in (len(blocks) if is_first else 1, table):
        height = sum(block.gap_before + block.height for block in blocks[:count]) - blocks[0].gap_before
        if count > 1 and height <= _KEPT_WHOLE * page.bottom / SHEET.bottom:
            return height
    if kind in ("heading", "head") and len(blocks) > 1:
        return blocks[0].height + blocks[1].gap_before + _measure_needed_height(blocks[1:], page, is_first=False)
    return blocks[0].height


class _Paragraph(NamedTuple):
    """A paragraph, a sub-heading, or a table's head or row."""

    kind: str
    # As it is written: one text, or a row's cells.
    written: tuple[str, ...]
    printed: tuple[str, ...]
    widths: tuple[float, ...]
    anchors: tuple[str, ...] = ("start",)


def _list_paragraphs(
    passages: Iterable[Passage], typesetter: Typesetter, size: float, width: float
) -> Iterator[_Paragraph]:
    for kind, text, rows, anchors in passages:
        if not rows:
            yield _Paragraph(kind, (text,), (spell_out_links(text),), (width,))
            continue
        widths = _measure_columns(rows, typesetter, size, width)
        yield from (
            _Paragraph("row" if index else "head", row, tuple(map(spell_out_links, row)), widths, anchors)
            for index, row in enumerate(rows)
        )


def _measure_columns(
    rows: Sequence[Sequence[str]], typesetter: Typesetter, size: float, width: float
) -> tuple[float, ...]:
    """Each column gets room for its longest word. The rest is shared by the length of their longest cells."""
    needs, wishes = [], []
    for column in zip(*rows, strict=True):
        lines = [line for cell in column for line in _wrap_lines(spell_out_links(cell), typesetter, 700, math.inf)]
        longest = max((word.width for line in lines for word in line.words), default=0)
        needs.append(min(longest * size, width / 2) + 2 * _CELL_PADDING + 0.1)
        wishes.append(min(width, max((line.width for line in lines), default=0) * size) + 1)
    spare = max(0, width - sum(needs))
    widths = [need + spare * wish / sum(wishes) for need, wish in zip(needs, wishes, strict=True)]
    return tuple(width * own / sum(widths) for own in widths)


def _wrap_lines(text: str, typesetter: Typesetter, weight: int, ems: float) -> list[Line]:
    words = typesetter.shaper.shape_paragraphs(
        [(text.replace("\n", LINE_BREAK), typesetter.shaper.choose_family(Style(weight)))]
    )
    lines = typesetter.wrap(words, ems, hyphenate=False)
    return typesetter.wrap(words, ems, hyphenate=True) if any(line.width > ems for line in lines) else lines


def _measure_paragraphs(
    section: Section, typesetter: Typesetter, body_size: float, page: PageFormat
) -> Iterator[Block]:
    wide = section.layout == "wide"
    passages = list(split_passages(section.text))
    beside = (
        section.layout == "beside" and bool(section.picture) and all(passage.kind == "text" for passage in passages)
    )
    width = page.width if wide else (page.width - GUTTER * (page.columns - 1)) / page.columns
    text_width = width - (_BESIDE_WIDTH + _PICTURE_GAP) if beside else width
    picture_height = section.picture_height * (page.width / SHEET.width if wide else 1)
    parts = list(
        _list_paragraphs([Passage("text", section.text)] if beside else passages, typesetter, body_size, text_width)
    )

    def make_block(part: _Paragraph, *, is_first: bool = False, is_last: bool = False) -> Block:
        top = _HEADING if section.title and is_first else 0
        size = body_size * (_SUBHEADING_SCALE if part.kind == "heading" else 1)
        weight = {"heading": 900, "head": 700}.get(part.kind, 400)
        padding = _CELL_PADDING if part.kind in ("head", "row") else 0
        text_height = 2 * padding + size * max(
            measure_height(_wrap_lines(text, typesetter, weight, (room - 2 * padding) / size)) * _LEADING
            for text, room in zip(part.printed, part.widths, strict=True)
        )
        height, picture = top + text_height, None
        if beside:
            picture = (width - _BESIDE_WIDTH, top, _BESIDE_WIDTH, picture_height)
            height = top + max(text_height, picture_height)
        elif section.picture and is_last:
            picture = (0, height + _PICTURE_GAP, width, picture_height)
            height += _PICTURE_GAP + picture_height
        starts = itertools.accumulate(part.widths, initial=padding)
        cells = [
            {
                "text": text,
                "anchor": anchor,
                "box": (left, top + padding, room - 2 * padding, text_height - 2 * padding + 0.1),
            }
            for text, left, room, anchor in zip(part.printed, starts, part.widths, part.anchors, strict=False)
        ]
        values = {
            "title": section.title if top else "",
            "icon": section.icon,
            "kind": part.kind,
            "written": part.written,
            # A rules.svg of one's own may know no cells.
            "text": " · ".join(part.printed),
            "cells": cells,
            "size": size,
            "weight": weight,
            "leading": _LEADING,
            "text_box": (0, top, text_width, text_height + 0.1),
            "picture": section.picture if picture else "",
            "picture_box": picture,
        }
        gap = SECTION_GAP if top else {"row": 0, "heading": 2 * _PARAGRAPH_GAP}.get(part.kind, _PARAGRAPH_GAP)
        return Block(wide, width, height, gap, values)

    head = None
    for index, part in enumerate(parts):
        own = make_block(part, is_first=not index, is_last=index == len(parts) - 1)
        head = make_block(part) if part.kind == "head" else head
        yield replace(own, head=head) if part.kind == "row" else own
