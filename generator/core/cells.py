"""Cells that are printed differently from how they are stored: translations, and formatted numbers."""

import re

from generator.core.decimals import set_point
from generator.core.messages import Message
from generator.core.problems import BadValueError


class Exact(str):
    """A workbook's number, written with a decimal point. Unlike a typed 1.000 it is not ambiguous."""

    __slots__ = ()


class Cell(str):
    """A cell's printed text, which also holds the stored value. A template's logic sees `original`."""

    original: str

    def __repr__(self) -> str:
        return f"Cell({str(self)!r}, {self.original!r})"


def make_cell(text: str, stored: str) -> str:
    if text == stored and type(stored) is not Exact:
        return stored
    cell = Cell(text)
    cell.original = get_original(stored)
    return cell


def get_original(text: str) -> str:
    return text.original if isinstance(text, Cell) else text


def parse_number(text: str) -> float:
    """Read a cell as a number, which may have a decimal point or a decimal comma."""
    if isinstance(stored := get_original(text), Exact):
        return float(stored)
    written = set_point(stored).strip().replace("−", "-")
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}([., ][0-9]{3})+", written):
        raise BadValueError(Message("template.ambiguous_number", text=str(text)), text)
    if not re.fullmatch(r"[+-]?([0-9]{1,18}[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?[0-9]{1,2})?", written):
        raise BadValueError(Message("template.no_number", text=str(text)), text)
    return float(written.replace(",", "."))
