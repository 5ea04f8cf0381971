"""Takes a camera's notes, which can say where a photo was taken, out of a file that is passed on."""

import base64
import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from generator.core import limits
from generator.core.messages import Message
from generator.core.problems import BadValueError
from generator.drawing.photos import Photo
from generator.folder import zip_files

# JPEG, PNG, GIF, BMP, WebP, TIFF, and the container of HEIC, AVIF and a phone's videos.
_PICTURE = re.compile(rb"\xff\xd8\xff|\x89PNG|GIF8|BM....\0\0|RIFF....WEBP|II\*\0|MM\0\*|....ftyp", re.DOTALL)
# The names under which these formats keep notes. A chance match only costs writing the picture anew.
_NOTES = re.compile(rb"Exif|EXIF|eXIf|xmpmeta|Photoshop 3\.0|tEXt|iTXt|zTXt|\xa9xyz|ISO6709|\A(?:II|MM)")
_JPEG_COMMENT = b"\xff\xfe"
# Most PDFs have XMP of their own, which is no camera's.
_NOTES_IN_PDF = re.compile(rb"Exif\0\0|exif:GPS")
# Inkscape breaks its lines with "&#10;".
_DATA_ADDRESS = re.compile(rb"data:([\w./+-]*)(?:; ?[\w=-]+)*; ?base64,((?:[A-Za-z0-9+/=\s]++|&#(?:1[03]|x[AaDd]);)++)")
# How deep files may lie inside files. A photo in an SVG in a zip is two deep.
_DEEPEST = 2
_LINE_END = re.compile(rb"&#\w+;")


def is_picture(content: bytes) -> bool:
    """Whether this is a photo, a video or a PDF. The content decides, whatever the file is called."""
    return bool(_PICTURE.match(content)) or content.startswith(b"%PDF")


def remove_notes(name: str, content: bytes, depth: int = 0) -> bytes:
    """Also from the pictures inside an SVG, a workbook or an archive. Raises BadValueError if that cannot be done."""
    if is_picture(content):
        return Photo(lambda: content, name).rewrite() if _has_notes(content) else content
    if depth > _DEEPEST:
        raise BadValueError(Message("zip.unreadable"))
    clean = partial(remove_notes, name, depth=depth + 1)
    if content.startswith(b"PK\3\4"):
        return _change_entries(content, clean)
    if content.startswith(b"\x1f\x8b"):
        return _change_compressed(content, clean)
    return change_embedded(content, clean)


def change_embedded(text: bytes, change: Callable[[bytes], bytes]) -> bytes:
    """Applies `change` to each file that the text embeds as a data URL."""

    def replace(address: re.Match[bytes]) -> bytes:
        try:
            content = base64.b64decode(_LINE_END.sub(b"", address[2]) + b"==")
        except ValueError as error:
            raise BadValueError(Message("picture.embedded_damaged")) from error
        if (changed := change(content)) == content:
            return address[0]
        media_type = {b"\xff\xd8": b"image/jpeg", b"\x89P": b"image/png"}.get(changed[:2], address[1])
        return b"data:%s;base64,%s" % (media_type, base64.b64encode(changed))

    return _DATA_ADDRESS.sub(replace, text)


def _has_notes(picture: bytes) -> bool:
    if picture.startswith(b"%PDF"):
        return bool(_NOTES_IN_PDF.search(picture))
    return bool(_NOTES.search(picture)) or (picture.startswith(b"\xff\xd8") and _JPEG_COMMENT in picture)


def _change_compressed(content: bytes, change: Callable[[bytes], bytes]) -> bytes:
    """Applies `change` to the content of a gzip file, such as an SVGZ."""
    with suppress(OSError, EOFError, zlib.error), gzip.open(io.BytesIO(content)) as file:
        if len(plain := file.read(limits.FILE_BYTES)) < limits.FILE_BYTES:
            return content if (changed := change(plain)) == plain else gzip.compress(changed, mtime=0)
    raise BadValueError(Message("zip.unreadable"))


def _change_entries(content: bytes, change: Callable[[bytes], bytes]) -> bytes:
    """Applies `change` to each file in a zip archive or a workbook.

    An archive that cannot be read stays as it is. It may be the game's own table, which a backup must not lack.
    """
    entries = {}
    with suppress(*zip_files.DAMAGE), zipfile.ZipFile(io.BytesIO(content)) as archive:
        if not zip_files.is_too_large([entry.file_size for entry in archive.infolist()]):
            entries = {entry.filename: zip_files.unpack_entry(archive, entry) for entry in archive.infolist()}
    cleaned = {path: change(own) for path, own in entries.items()}
    return content if cleaned == entries else zip_files.pack(cleaned.items())
