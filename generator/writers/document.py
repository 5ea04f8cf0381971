"""What the PDF writer is given."""

import datetime
from dataclasses import dataclass

from generator.core.geometry import Rect, Size
from generator.core.paths import Curves
from generator.drawing.nodes import Node

CUT, CREASE = "CutContour", "Crease"


@dataclass(frozen=True)
class Page:
    """Nodes in millimetres from the page's top-left corner."""

    size: Size
    nodes: tuple[Node, ...] = ()
    bookmarks: tuple[str, ...] = ()
    trim: Rect | None = None
    bleed: Rect | None = None
    # For a shop's die, by the name of their spot colour.
    die_lines: tuple[tuple[str, Curves], ...] = ()


@dataclass(frozen=True)
class Document:
    title: str
    language: str
    pages: list[Page]
    author: str = ""
    # How much paper it takes, if it is printed at home.
    sheets: int = 0
    # The numbers of the pages that should be printed on card.
    card_pages: tuple[int, ...] = ()
    date: datetime.date | None = None
    # What a later print can be compared with: see manifest.py.
    manifest: bytes = b""
