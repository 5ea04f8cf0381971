"""Flows the rule sheet's sections over two-column pages, in the largest type that needs no extra page."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import Field

from generator.faces.markup import LINE_BREAK
from generator.faces.typeset import Style, Typesetter, lines_height
from generator.geometry import MM_PER_POINT, Size
from generator.messages import Message
from generator.problems import BadValueError
from generator.project.settings import Condition
from generator.project.toml_files import Schema

PAGE = Size(190, 273)
_FIRST_TOP, _TOP, _BOTTOM = 36.0, 15.0, 270.0
_LEFT, _WIDTH, _GUTTER = 3.0, 184.0, 8.0
_SIZES_PT, _LEADING = (9.5, 10, 10.5, 11), 1.3
_HEADING, _SECTION_GAP, _PARAGRAPH_GAP, _PICTURE_GAP = 8.6, 4.2, 1.6, 2.2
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
class _Block:
    """A paragraph, with the heading before it or the picture after it."""

    wide: bool
    width: float
    height: float
    gap_before: float
    parts: Mapping[str, object]
    # The height that must be free for it: its own, or that of its whole section.
    needs: float = 0
    x: float = _LEFT
    y: float = 0


def check_section(section: Section, typesetter: Typesetter) -> None:
    if any(block.needs > _BOTTOM - _FIRST_TOP for block in _section_blocks(section, typesetter, _SIZES_PT[0])):
        raise BadValueError(Message("rules.paragraph_too_tall"))


def lay_out(sections: Sequence[Section], typesetter: Typesetter) -> list[list[dict[str, object]]]:
    """The blocks of each page, as rules.svg takes them. Every section must have passed `check_section`."""
    best: list[list[_Block]] = []
    for points in _SIZES_PT:
        blocks = [
            replace(block, parts={**block.parts, "section": index})
            for index, section in enumerate(sections)
            for block in _section_blocks(section, typesetter, points)
        ]
        if any(block.needs > _BOTTOM - _FIRST_TOP for block in blocks):
            break
        pages = _pages(blocks)
        if best and len(pages) > len(best):
            break
        best = pages
    return [[{**block.parts, "x": block.x, "y": block.y, "width": block.width} for block in page] for page in best]


def _section_blocks(section: Section, typesetter: Typesetter, points: float) -> list[_Block]:
    blocks = list(_paragraphs(section, typesetter, points * MM_PER_POINT))
    whole = sum(block.gap_before + block.height for block in blocks) - blocks[0].gap_before
    return [
        replace(block, needs=whole if not index and whole <= _KEPT_WHOLE else block.height)
        for index, block in enumerate(blocks)
    ]


def _paragraphs(section: Section, typesetter: Typesetter, size: float) -> Iterator[_Block]:
    wide, beside = section.layout == "wide", section.layout == "beside" and bool(section.picture)
    width = _WIDTH if wide else (_WIDTH - _GUTTER) / 2
    text_width = width - (_BESIDE_WIDTH + _PICTURE_GAP) if beside else width
    paragraphs = [section.text] if beside else re.split(r"\n\s*\n", section.text)
    for index, text in enumerate(paragraphs):
        top = _HEADING if section.title and not index else 0
        words = typesetter.paragraphs([(text.replace("\n", LINE_BREAK), Style())])
        lines = typesetter.wrap(words, text_width / size, hyphenate=False)
        if any(line.width > text_width / size for line in lines):
            lines = typesetter.wrap(words, text_width / size, hyphenate=True)
        text_height = lines_height(lines, _LEADING) * size
        height, picture = top + text_height, None
        if beside:
            picture = (width - _BESIDE_WIDTH, top, _BESIDE_WIDTH, section.picture_height)
            height = top + max(text_height, section.picture_height)
        elif section.picture and index == len(paragraphs) - 1:
            picture = (0, height + _PICTURE_GAP, width, section.picture_height)
            height += _PICTURE_GAP + section.picture_height
        parts = {
            "title": section.title if top else "",
            "icon": section.icon,
            "text": text,
            "size": size,
            "leading": _LEADING,
            "text_box": (0, top, text_width, text_height + 0.1),
            "picture": section.picture if picture else "",
            "picture_box": picture,
        }
        yield _Block(wide, width, height, _SECTION_GAP if top else _PARAGRAPH_GAP, parts)


def _pages(blocks: list[_Block]) -> list[list[_Block]]:
    pages: list[list[_Block]] = [[]]
    top = _FIRST_TOP
    for wide, run in itertools.groupby(blocks, lambda block: block.wide):
        waiting = list(run)
        while waiting:
            placed = _balanced(waiting, top, 1 if wide else 2)
            pages[-1] += placed
            waiting = waiting[len(placed) :]
            if waiting:
                pages.append([])
            top = _TOP if waiting else max(block.y + block.height for block in placed) + _SECTION_GAP
    return pages


def _balanced(blocks: Sequence[_Block], top: float, columns: int) -> list[_Block]:
    """As many blocks as fit under `top`, in columns of about one height."""
    placed = _columns(blocks, top, _BOTTOM, columns)
    while placed:
        higher = _columns(blocks, top, max(block.y + block.height for block in placed) - 0.1, columns)
        if len(higher) < len(placed):
            break
        placed = higher
    return placed


def _columns(blocks: Sequence[_Block], top: float, bottom: float, columns: int) -> list[_Block]:
    placed: list[_Block] = []
    for column in range(columns):
        y = top
        for block in blocks[len(placed) :]:
            y += block.gap_before if y > top else 0
            if y + block.needs > bottom + 0.01:
                break
            placed.append(replace(block, x=_LEFT + column * (block.width + _GUTTER), y=y))
            y += block.height
    return placed
