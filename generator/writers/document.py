"""What the PDF writer is given."""

import datetime
from typing import NamedTuple

from generator.core.geometry import Rect, Size
from generator.core.paths import Curves
from generator.drawing.nodes import Node

CUT, CREASE = "CutContour", "Crease"


class Page(NamedTuple):
    """One page of a PDF. Its nodes are in millimetres from the page's top-left corner."""

    size: Size
    nodes: tuple[Node, ...] = ()
    bookmarks: tuple[str, ...] = ()
    trim: Rect | None = None
    bleed: Rect | None = None
    # The lines for a shop's die, each with the name of its spot colour.
    die_lines: tuple[tuple[str, Curves], ...] = ()


class Document(NamedTuple):
    title: str
    language: str
    pages: list[Page]
    author: str = ""
    # The number of sheets that it takes, if it is printed at home.
    sheets: int = 0
    # The numbers of the pages that should be printed on card.
    card_pages: tuple[int, ...] = ()
    date: datetime.date | None = None
    # The record that a later print is compared with: see pdf/manifest.py.
    manifest: bytes = b""
