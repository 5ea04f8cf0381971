"""The pictures inside a workbook, under names that can stand wherever a picture file's name does.

A name looks like `cards.xlsx-pictures/3fa2b1c40d07.png`. Its folder is not called like the workbook itself, since a
site publishes both side by side. The rest comes from the picture's content, since Excel numbers the pictures anew at
each save, and a name in a CSV copy or in a cache would then mean another one.
"""

import io
import posixpath
import re
import zipfile
from functools import lru_cache
from pathlib import Path

from generator.core import limits
from generator.core.messages import Message
from generator.core.problems import BadValueError
from generator.folder import zip_files
from generator.host.pixels import PHOTO_SUFFIXES

_NAME = re.compile(r"(.+\.(?i:xlsx|xlsm|xls|ods))-pictures/([0-9a-f]{12}\.\w+)")


def name_picture(workbook: str, entry: zipfile.ZipInfo) -> str:
    """Name a picture of the workbook. The name is empty if its format cannot be printed."""
    own = _name_entry(entry)
    return own and f"{workbook}-pictures/{own}"


def split_name(name: str) -> tuple[str, str] | None:
    """Split a name from `name_picture` into that of the workbook and the picture's own."""
    return (match[1], match[2]) if (match := _NAME.fullmatch(name)) else None


def has_picture(workbook: Path, name: str) -> bool:
    try:
        return name in _open_workbook(workbook)[1]
    except (OSError, *zip_files.DAMAGE):
        return False


def read_picture(workbook: Path, name: str) -> bytes:
    try:
        archive, entries = _open_workbook(workbook)
        return zip_files.unpack_entry(archive, entries[name])
    except (KeyError, *zip_files.DAMAGE) as error:
        raise BadValueError(Message("picture.embedded_damaged")) from error


def _name_entry(entry: zipfile.ZipInfo) -> str:
    # Excel stores a screenshot as a PNG file that ends in .tmp.
    suffix = posixpath.splitext(entry.filename)[1].lower().replace(".tmp", ".png")
    return f"{entry.CRC:08x}{entry.file_size % 0x10000:04x}{suffix}" if suffix in (".svg", *PHOTO_SUFFIXES) else ""


def _open_workbook(path: Path) -> tuple[zipfile.ZipFile, dict[str, zipfile.ZipInfo]]:
    status = path.stat()
    return _load_workbook(path, status.st_size, status.st_mtime_ns)


@lru_cache(maxsize=4)
def _load_workbook(path: Path, size: int, _changed_at: int) -> tuple[zipfile.ZipFile, dict[str, zipfile.ZipInfo]]:
    """It is kept in memory, because on Windows an open file would keep the spreadsheet from saving it."""
    if size > limits.FILE_BYTES:
        raise BadValueError(Message("workbook.too_large"))
    archive = zipfile.ZipFile(io.BytesIO(path.read_bytes()))
    if zip_files.is_too_large([entry.file_size for entry in archive.infolist()]):
        raise BadValueError(Message("workbook.too_large"))
    return archive, {name: entry for entry in archive.infolist() if (name := _name_entry(entry))}
