"""Turns the fonts within a workbook's cell into card markup."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from generator.core import limits
from generator.core.cells import Cell, get_original, make_cell
from generator.text.markup import Span, write_markup


class Font(NamedTuple):
    bold: bool = False
    italic: bool = False
    raised: bool = False
    lowered: bool = False
    struck: bool = False


PLAIN = Font()
Run = tuple[str, Font]


class Unformatted(str):
    """The `original` of a text that its workbook formats. Unlike a number or a date, it needs a translation.

    `runs` holds its parts with their fonts, if they give all of what is printed.
    """

    runs: Sequence[Run] = ()


def make_rich_cell(runs: Sequence[Run]) -> str:
    """Bold and italics count only if a part of the text lacks them. Otherwise they are the look of the sheet."""
    plain = "".join(text for text, _ in runs)
    fonts = {font for text, font in runs if text.strip()}
    if fonts <= {PLAIN} or len(plain) > limits.CELL_CHARACTERS:
        return plain
    is_bold, is_italic = all(font.bold for font in fonts), all(font.italic for font in fonts)
    runs = [
        (text, font._replace(bold=font.bold and not is_bold, italic=font.italic and not is_italic))
        for text, font in runs
    ]
    if all(font == PLAIN for text, font in runs if text.strip()):
        return plain
    # Where a 3 was struck through and a 2 typed beside it, the cell's value is 2 and not 32.
    valid = "".join(text for text, font in runs if not font.struck)
    original = _make_original(valid if valid.strip() else plain)
    original.runs = _strip_runs(runs)
    return make_cell(write_markup(Span(text, **font._asdict()) for text, font in original.runs), original)


def make_formatted_text(shown: str, cell: str) -> str:
    """For a text to which its number format adds something."""
    return cell if shown.strip() == cell.strip() else make_cell(shown, _make_original(get_original(cell)))


def remove_fonts(cell: str) -> str:
    """Return a cell's text without the markup that its fonts gave it, for a cell that is parsed and not printed."""
    return cell.original if isinstance(cell, Cell) and isinstance(cell.original, Unformatted) else cell


def restyle(cell: str, font: Font) -> str:
    """Give a number, a date or a truth value the font of its cell."""
    if font == PLAIN or (styled := make_rich_cell([(cell, font)])) == cell:
        return cell
    return make_cell(styled, cell) if isinstance(cell, Cell) else styled


def is_struck(cell: object, font: Font) -> bool:
    """Whether all of a cell is struck through. `font` is that of the cell, which its runs may overrule."""
    if isinstance(cell, Cell) and isinstance(cell.original, Unformatted) and cell.original.runs:
        return all(own.struck for text, own in cell.original.runs if text.strip())
    return font.struck and isinstance(cell, Cell)


def _make_original(text: str) -> Unformatted:
    return Unformatted(unicodedata.normalize("NFC", text).strip())


def _strip_runs(runs: Sequence[Run]) -> list[Run]:
    """Remove the spaces at both ends of the text, as is done with every cell."""
    filled = [index for index, (text, _) in enumerate(runs) if text.strip()]
    kept = list(runs[filled[0] : filled[-1] + 1])
    kept[0] = kept[0][0].lstrip(), kept[0][1]
    kept[-1] = kept[-1][0].rstrip(), kept[-1][1]
    return kept
