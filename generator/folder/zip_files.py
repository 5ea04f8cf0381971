"""Packs a shared game or a workbook, and unpacks it within bounds."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Sequence

from generator.core import limits
from generator.core.messages import Message
from generator.core.problems import BadValueError

# What zipfile raises for a file that is damaged or has a password.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


def is_too_large(sizes: Sequence[int]) -> bool:
    return (
        len(sizes) > limits.ARCHIVE_FILES
        or sum(sizes) > limits.UNPACKED_BYTES
        or max(sizes, default=0) > limits.FILE_BYTES
    )


def refuse_unusual_compression(entry: zipfile.ZipInfo) -> None:
    # Other methods unpack a whole block at once, however large it turns out.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BadValueError(Message("zip.compression"))


def unpack_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    """Unpack one entry, but never more bytes than it declares, since only that size has been checked."""
    refuse_unusual_compression(entry)
    with archive.open(entry) as stream:
        return stream.read(entry.file_size)


def pack(files: Iterable[tuple[str, bytes]]) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files:
            # OpenDocument asks for this one entry to be stored as it is.
            method = zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return buffer.getvalue()
