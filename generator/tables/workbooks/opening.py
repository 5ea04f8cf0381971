"""Opens a workbook of any format, and reads the sheets that are wanted."""

import io
import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree

from generator.core import limits
from generator.core.messages import Message, shorten
from generator.core.problems import BadValueError, Place, make_error, suggest_name
from generator.folder import zip_files
from generator.folder.files import File
from generator.tables.number_formats import UnfollowedError
from generator.tables.workbooks.archive import Archive
from generator.tables.workbooks.ods import OdsBook
from generator.tables.workbooks.sheets import Sheet
from generator.tables.workbooks.showing import arrange_as_shown
from generator.tables.workbooks.xls import XlsBook
from generator.tables.workbooks.xlsx import XlsxBook

# A damaged part may also refer to a string, style or link that is not there, or hold a number that is none.
_DAMAGE = (ElementTree.ParseError, LookupError, ArithmeticError, UnfollowedError, *zip_files.DAMAGE)


def read_sheets(file: File) -> list[Sheet]:
    """Read the sheet that `file` names, even if it is hidden, or else all visible sheets."""
    data, wanted = file.read_bytes(), file.sheet.strip().casefold()
    try:
        book = _open_book(data, file)
        visible = [name for name, is_visible in book.is_visible.items() if is_visible]
        names = [name for name in book.is_visible if name.strip().casefold() == wanted] if file.sheet else visible
        sheets = list(_fill_sheets(book, names, file))
    except BadValueError as error:
        raise make_error(file.place(), error.message) from error
    except _DAMAGE as error:
        raise make_error(file.place(), Message("workbook.unreadable", reason=shorten(str(error), 100))) from error
    if file.sheet and not sheets:
        raise BadValueError(Message("workbook.no_sheet", name=file.sheet, hint=suggest_name(file.sheet, visible)))
    return sheets


def _open_book(data: bytes, file: File) -> XlsBook | XlsxBook | OdsBook:
    """The content decides, since a file's suffix may be that of another format."""
    # An XLS file may hold a zip archive, for its theme.
    if not (data.startswith(b"PK") and zipfile.is_zipfile(io.BytesIO(data))):
        return XlsBook(data)
    archive, language = Archive(data, file.name), file.language.split("-")[0]
    return OdsBook(archive, language) if "content.xml" in archive else XlsxBook(archive, language)


def _fill_sheets(book: XlsBook | XlsxBook | OdsBook, names: list[str], file: File) -> Iterator[Sheet]:
    cells = 0
    for name in names:
        book.fill(sheet := Sheet(name, Place(file.name, sheet=name if len(book.is_visible) > 1 else file.sheet)))
        arrange_as_shown(sheet)
        if (cells := cells + sheet.height * sheet.width) > limits.GRID_CELLS:
            raise BadValueError(Message("workbook.too_large"))
        yield sheet
