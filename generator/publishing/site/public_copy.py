"""The copy of a game that a site publishes. It is built from what the game uses, so nothing else can get into it."""

import hashlib
import re
import tempfile
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

import tomlkit

from generator.core.geometry import Rect
from generator.core.messages import Message, Text
from generator.core.problems import BadValueError, GameError
from generator.drawing.framing import split_link
from generator.drawing.photos import Photo
from generator.editing.camera_notes import change_embedded, is_picture
from generator.folder.files import File
from generator.folder.game_folder import GAME_FILE, PICTURE_SUFFIXES, parse_relative_name
from generator.folder.toml_files import remove_comments
from generator.game.fonts import FONT_FOLDER, read_printable_fonts
from generator.game.loading import LoadedGame, load_game
from generator.host.pixels import Crop
from generator.host.storage import write_all
from generator.publishing.site.public_tables import find_heading, keep_needed_headings, rename_workbooks, write_table
from generator.publishing.site.usage import Usage, find_usage
from generator.tables.editing import encode_csv
from generator.tables.headings import make_column_name
from generator.templating.language import COLUMNS
from generator.templating.layouts.writing import remove_unprinted
from generator.text import font_files

# Comments, and what drawing programs note of a file's author, history and place on the disk.
_SVG_NOTES = re.compile(
    rb"<!--.*?-->|(\{#-?).*?(-?#\})"
    rb"|<((?:\w+:)?(?:metadata|title|desc)|sodipodi:namedview|i:pgf|i:aipgf)\b[^>]*(?<!/)>.*?</\3>"
    rb"""|\s(?:sodipodi:(?:docname|docbase|absref)|inkscape:export-filename)=(?:"[^"]*"|'[^']*')""",
    re.DOTALL,
)
_FONT_LICENCE = re.compile(r".*(ofl|licen[cs]e|lizenz).*\.(txt|md)", re.IGNORECASE)


class PublicFile(NamedTuple):
    content: bytes
    # For the list of what is published: what is left of it.
    remark: Text = ""


def make_public_copy(game: LoadedGame) -> dict[str, PublicFile]:
    """Gives the files to publish, by their name in the game's folder."""
    usage = find_usage(game)
    own = {file.name: file for file in usage.files}
    workbooks = rename_workbooks(usage)
    keep_needed_headings(usage)
    copy = {}
    for name, sheets in usage.tables.items():
        content, headings = write_table(sheets, is_workbook=name in workbooks)
        copy[workbooks.get(name, name)] = PublicFile(content, Message("published.columns", names=headings))
    for code, texts in usage.translations.items():
        own.pop(name := f"translations/{code}/texts.csv", None)
        copy |= {name: PublicFile(encode_csv([COLUMNS, *texts.items()]))} if texts else {}
    copy[GAME_FILE] = PublicFile(_write_settings(game, own.pop(GAME_FILE), workbooks, usage))
    fonts = [own.pop(name) for name in list(own) if name.lower().endswith(font_files.SUFFIXES)]
    copy |= _select_fonts(game, fonts, usage)
    cover = _find_lone_cover(game, usage)
    copy |= {name: _write_file(file, usage, is_cover=name == cover) for name, file in own.items()}
    # Loading a table looks up the templates and pictures of its unprinted rows too.
    unused = own.keys() - _list_used_files(game, copy) if usage.has_unprinted_rows else set()
    return {name: copy[name] for name in sorted(copy.keys() - unused)}


def load_copy(game: LoadedGame, copy: Mapping[str, PublicFile], scratch: Path) -> LoadedGame:
    root = scratch / game.sources.folder.name
    write_all((root / path, file.content) for path, file in copy.items())
    return load_game(root, game.sources.language.code)


def _list_used_files(game: LoadedGame, copy: Mapping[str, PublicFile]) -> set[str]:
    with tempfile.TemporaryDirectory() as scratch:
        return {file.name for file in find_usage(load_copy(game, copy, Path(scratch))).files}


def _find_lone_cover(game: LoadedGame, usage: Usage) -> str:
    """The name of the cover picture, unless it is a logo or on a card too."""
    cells = (item for table in usage.list_tables() for row in table.rows.values() for item in row.cells.items())
    links = [cell for column, cell in cells if column == "image" or cell.lower().endswith(PICTURE_SUFFIXES)]
    # The cards of a folder of pictures have no table.
    pieces = (piece for part in game.components for piece in part.pieces)
    links += [piece.cells[column] for piece in pieces for column in piece.picture_columns if column in piece.cells]
    others = {
        PurePosixPath(str(name)).stem.lower() for name in (*links, game.common["logo"], game.common["publisher_logo"])
    }
    return "" if PurePosixPath(cover := split_link(str(game.common["cover"]))[0]).stem.lower() in others else cover


def _write_file(file: File, usage: Usage, *, is_cover: bool) -> PublicFile:
    """Makes the public form of a photo, a TOML file, or an SVG. Its content tells which, since any name will do."""
    if is_picture(content := file.read_bytes()):
        crops = usage.crops[hashlib.sha256(content).hexdigest()]
        remark = "" if Crop() in crops else Message("published.cut")
        return PublicFile(_cut_photo(content, file.name, crops, is_trimmed=is_cover), remark)
    with suppress(tomllib.TOMLDecodeError, GameError):
        tomllib.loads(text := file.read_text())
        return PublicFile(remove_unprinted(remove_comments(text)).encode())
    return PublicFile(_clean_svg(content, file.name, usage))


def _write_settings(game: LoadedGame, file: File, workbooks: Mapping[str, str], usage: Usage) -> bytes:
    tables = usage.list_tables()
    published = {make_column_name(find_heading(column, table)) for table in tables for column in table.columns}
    published |= {column for table in tables for column in table.columns if len(table.columns) > 1}

    document = tomlkit.parse(remove_comments(file.read_text()))
    # The files that it names are not printed, and so are not in the copy.
    document.pop("earlier_looks", None)

    def forget_unpublished(deck: Any) -> None:
        deck.pop("notes", None)
        for role in [role for role, name in deck.get("columns", {}).items() if make_column_name(name) not in published]:
            del deck["columns"][role]

    def clean(table: Any) -> None:
        for key, value in list(table.items() if isinstance(table, dict) else enumerate(table)):
            if key == "imprint":
                value.pop("contact", None)
            for deck in value if key in ("deck", "token", "board") and isinstance(value, list) else ():
                forget_unpublished(deck)
            if table is document and (key,) in game.settings.lists:
                forget_unpublished(value)
            if isinstance(value, dict | list):
                clean(value)
            elif isinstance(value, str):
                # Most texts are no names of files.
                with suppress(BadValueError, KeyError):
                    table[key] = workbooks[parse_relative_name(value)]

    clean(document)
    return tomlkit.dumps(document).encode()


def _select_fonts(game: LoadedGame, files: list[File], usage: Usage) -> dict[str, PublicFile]:
    """Selects the used families whole, since a group will add texts, and the licences that lie beside them."""
    used = []
    for file in files:
        with suppress(BadValueError):
            used += [file] if read_printable_fonts(file.read_bytes())[0].family in usage.font_families else []
    folder = game.sources.folder
    beside = (path for path in folder.root.glob(f"{FONT_FOLDER}/**/*") if used and _FONT_LICENCE.fullmatch(path.name))
    used += filter(None, (folder.find_file(path.relative_to(folder.root).as_posix()) for path in beside))
    return {file.name: PublicFile(file.read_bytes()) for file in used}


def _clean_svg(content: bytes, name: str, usage: Usage) -> bytes:
    def clean_embedded(inner: bytes) -> bytes:
        if not is_picture(inner):
            # A font, say, which is never read from there.
            return _clean_svg(inner, name, usage) if b"<svg" in inner else b""
        return _cut_photo(inner, name, usage.crops[hashlib.sha256(inner).hexdigest()])

    return change_embedded(_SVG_NOTES.sub(_empty_note, content), clean_embedded)


def _empty_note(note: re.Match[bytes]) -> bytes:
    """Jinja runs a statement in an XML comment too, and trims the spaces around its own comments."""
    if note[1]:
        return note[1] + b" " + note[2]
    statements = b"".join(re.findall(rb"\{%.*?%\}", note[0], re.DOTALL))
    return statements and b"<!-- %s -->" % statements


def _cut_photo(content: bytes, name: str, crops: set[Crop], *, is_trimmed: bool = False) -> bytes:
    """Paints white what does not show, and removes the camera's notes.

    The photo keeps its size, so that every focus, zoom and clip still holds. A cover photo has no focus and is trimmed
    instead, since a box would show the white.
    """
    photo = Photo(lambda: content, name)
    shown = Crop(Rect.around([crop.box for crop in crops])) if is_trimmed and crops else Crop.join([*crops], Crop().box)
    return photo.cut(shown).rewrite()
