"""What the PDF writer is given."""

import datetime
from dataclasses import dataclass

from generator.faces.nodes import Node
from generator.faces.paths import Curves
from generator.geometry import Rect, Size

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
