"""A game folder as one zip file, to share. An archive is under the same limits and confinement as a folder."""

import hashlib
import math
import os
import re
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePath, PurePosixPath
from typing import IO

from generator.core import limits
from generator.core.file_names import is_portable, make_safe_name
from generator.core.messages import Message
from generator.core.problems import BadValueError, GameError, Place, make_error
from generator.editing.camera_notes import is_picture, remove_notes
from generator.folder import zip_files
from generator.folder.files import File
from generator.folder.game_folder import GAME_FILE, parse_relative_name
from generator.game.loading import open_game
from generator.host.pixels import PHOTO_SUFFIXES
from generator.host.storage import write_all
from generator.tables.grids import SPREADSHEETS, list_readings

_UPLOAD = re.compile(r"pictures/.*-([0-9a-f]{8})\.\w+")
_NAME_IS_UTF8 = 0x800


def name_upload(original: PurePath, content: bytes) -> str:
    """Names an upload after its content too, so that no upload replaces another."""
    return f"pictures/{make_safe_name(original.stem)}-{_make_tag(content)}{original.suffix.lower()}"


def is_upload(name: str) -> bool:
    return bool(_UPLOAD.fullmatch(name))


def _make_tag(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:8]


def list_game_files(root: Path) -> Iterator[File]:
    """Lists all files but hidden ones, the lock files of spreadsheets, and links that lead out of the folder."""
    for folder, folders, names in os.walk(root):
        folders[:] = sorted(name for name in folders if not _is_system_file(name))
        for path in (Path(folder, name) for name in sorted(names) if not _is_system_file(name)):
            if not path.is_symlink() or (path.is_file() and path.resolve().is_relative_to(root)):
                yield File(path.relative_to(root).as_posix(), path)


def pack_game(root: Path) -> tuple[bytes, list[str]]:
    """The zip file, and the names of the files that it lacks since their camera's notes could not be removed."""
    files, packed, left_out = list(list_game_files(root)), {}, []
    # A photo that was taken off a card must not be passed on, so an upload counts only while something names it.
    _refuse_large_files([file for file in files if not is_upload(file.name)], root)
    texts = b"".join(map(_read_searchable_text, files))
    files = [file for file in files if not (tag := _UPLOAD.fullmatch(file.name)) or tag[1].encode() in texts]
    _refuse_large_files(files, root)
    for file in files:
        try:
            packed[f"{root.name}/{file.name}"] = _read_without_notes(file, texts)
        except BadValueError:
            left_out.append(file.name)
    return zip_files.pack(packed.items()), left_out


def _read_without_notes(file: File, texts: bytes) -> bytes:
    if _is_uploaded_photo(file, content := file.read_bytes()):
        return content
    cleaned = remove_notes(file.name, content)
    # A PDF loses its notes by becoming pixels. That does for a picture of the game, but would ruin a document.
    if cleaned != content and content.startswith(b"%PDF") and file.path.stem.encode() not in texts:
        raise BadValueError(Message("zip.left_out"))
    return cleaned


def _refuse_large_files(files: list[File], root: Path) -> None:
    refuse_large([(file.path.stat().st_size, file.name) for file in files], Place(root.name))


def _is_uploaded_photo(file: File, content: bytes) -> bool:
    """Such a photo has no notes, since the studio wrote it anew when it came."""
    tag = _UPLOAD.fullmatch(file.name)
    return bool(tag and tag[1] == _make_tag(content) and is_picture(content))


def _read_searchable_text(file: File) -> bytes:
    """Gives all of the file that could name a picture. Only photos are skipped, since a table can have any suffix."""
    if file.path.suffix.lower() in SPREADSHEETS:
        # A workbook that cannot be read prints no picture either.
        with suppress(GameError):
            return repr([list(sheet.rows) for sheet in list_readings(file)]).encode()
    # Without the zeros of UTF-16.
    return b"" if file.path.suffix.lower() in PHOTO_SUFFIXES else file.read_bytes().replace(b"\0", b"")


def unpack(data: IO[bytes], name: str, folder: Path) -> None:
    """`folder` appears only when the whole game is there and its game.toml can be read."""
    place = Place(name)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=folder.parent) as scratch:
        draft = Path(scratch, folder.name)
        try:
            with zipfile.ZipFile(data) as archive:
                write_all(
                    (draft / path, zip_files.unpack_entry(archive, entry))
                    for path, entry in _select_entries(archive, place).items()
                )
        except BadValueError as error:
            raise make_error(place, error.message) from error
        except zip_files.DAMAGE as error:
            raise make_error(place, Message("zip.unreadable")) from error
        open_game(draft)
        draft.rename(folder)


def _select_entries(archive: zipfile.ZipFile, place: Place) -> dict[PurePosixPath, zipfile.ZipInfo]:
    listed = [entry for entry in archive.infolist() if not entry.filename.endswith(("/", "\\"))]
    refuse_large([(entry.file_size, _decode_name(entry)) for entry in listed], place)
    entries = {PurePosixPath(parse_relative_name(_decode_name(entry))): entry for entry in listed}
    entries = {path: entry for path, entry in entries.items() if not any(map(_is_system_file, path.parts))}
    for path in entries:
        if not all(map(is_portable, path.parts)):
            raise BadValueError(Message("zip.file_name", name=path))
    homes = [path.parent for path in entries if path.name == GAME_FILE]
    if len(homes) != 1:
        raise BadValueError(Message("zip.not_one_game", count=len(homes)))
    return {path.relative_to(homes[0]): entry for path, entry in entries.items() if path.is_relative_to(homes[0])}


def _decode_name(entry: zipfile.ZipInfo) -> str:
    # macOS writes UTF-8 without saying so.
    with suppress(UnicodeError):
        if not entry.flag_bits & _NAME_IS_UTF8:
            return entry.filename.encode("cp437").decode()
    return entry.filename


def refuse_large(sizes_and_names: list[tuple[int, str]], place: Place) -> None:
    if zip_files.is_too_large([size for size, _ in sizes_and_names]):
        size, name = max(sizes_and_names)
        raise make_error(
            place,
            Message(
                "zip.too_large",
                files=limits.ARCHIVE_FILES,
                each=limits.FILE_BYTES // 10**6,
                total=limits.UNPACKED_BYTES // 10**6,
                name=PurePosixPath(name).name,
                # Rounded up, so that a file past the limit never seems to keep it.
                size=math.ceil(size / 10**6),
            ),
        )


def _is_system_file(name: str) -> bool:
    return name.startswith((".", "~$")) or name == "__MACOSX"
