"""A folder of pictures as a table: a row for each picture, titled by its file's name."""

import itertools
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from generator.core import limits
from generator.core.messages import Message
from generator.core.problems import Findings, Place, make_error
from generator.folder.game_folder import PICTURE_SUFFIXES, GameFolder, parse_relative_name
from generator.tables.reading import Row
from generator.text.markup import escape_markup

# What cameras, phones and messengers call a photo. Such a name says nothing about it.
_CAMERA_NAME = re.compile(
    r"(img|dsc[a-z]?|pxl|p|dji|gopr|mvimg|photo|foto|image)[-_ ]?e?\d{4,}.*|\d{8}[-_ ]\d{4,}.*|[0-9a-f-]{32,}"
    r"|(whatsapp (image|bild)|signal|screenshot|bildschirmfoto)[-_ ]\d.*",
    re.IGNORECASE,
)
_SYSTEM_FILES = ("thumbs.db", "desktop.ini")
_MOST_NAMED = 8


def find_picture_folder(folder: GameFolder, name: str) -> Path | None:
    """The folder of this name inside the game's folder, if there is one."""
    with suppress(OSError, RuntimeError):
        if (path := (folder.root / parse_relative_name(name)).resolve()).is_dir() and path.is_relative_to(folder.root):
            return path
    return None


def has_pictures(path: Path) -> bool:
    return any(map(_is_picture, itertools.islice(_list_entries(path), limits.CARDS)))


def read_picture_folder(folder: GameFolder, path: Path, findings: Findings) -> list[Row]:
    """The name of a subfolder is the category of the pictures in it."""
    label = path.relative_to(folder.root).as_posix() if path != folder.root else folder.name
    entries = list(itertools.islice(_list_entries(path), limits.CARDS + 1))
    if len(entries) > limits.CARDS:
        raise make_error(Place(label), Message("pictures.too_many", limit=limits.CARDS))
    if not (pictures := sorted(filter(_is_picture, entries), key=_order_naturally)):
        raise make_error(Place(label), Message("pictures.none"))
    if others := sorted(entry.name for entry in entries if not _is_picture(entry)):
        findings.warning(Place(label), Message("pictures.left_out", count=len(others), names=others[:_MOST_NAMED]))
    columns = ("title", "image", "category") if any(own.parent != path for own in pictures) else ("title", "image")
    headings, rows = {column: column for column in columns}, []
    for number, picture in enumerate(pictures, 1):
        title = make_picture_title(picture.stem)
        category = "" if picture.parent == path else _make_title(picture.parent.name)
        link = unicodedata.normalize("NFC", picture.relative_to(folder.root).as_posix())
        rows.append(Row(Place(label, number), dict(zip(columns, (title, link, category), strict=False)), "", headings))
    return rows


def make_picture_title(stem: str) -> str:
    return "" if _CAMERA_NAME.fullmatch(stem) else _make_title(stem)


def _list_entries(path: Path, depth: int = 1) -> Iterator[Path]:
    """Yields what lies in the folder and in its subfolders, but for the system's own files."""
    with suppress(OSError):
        for entry in path.iterdir():
            if not entry.name.startswith((".", "__MACOSX")) and entry.name.lower() not in _SYSTEM_FILES:
                yield from _list_entries(entry, depth - 1) if depth and entry.is_dir() else [entry]


def _is_picture(path: Path) -> bool:
    return path.suffix.lower() in PICTURE_SUFFIXES and path.is_file()


def _order_naturally(path: Path) -> tuple[list[tuple[str, int]], str]:
    """So that "2" comes before "10"."""
    parts = re.findall(r"(\D*)(\d{0,18})", "/".join((path.parent.as_posix(), path.stem)).casefold())
    return [(text, int(number or -1)) for text, number in parts], path.name


def _make_title(name: str) -> str:
    return escape_markup(" ".join(unicodedata.normalize("NFC", name).replace("_", " ").split()))
