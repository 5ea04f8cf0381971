"""Copies a layout to another deck or game, with its pictures and fonts, and binds its boxes to that deck's columns."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

import tomlkit

from generator.core.file_names import find_unused_file_name
from generator.core.messages import Message
from generator.core.problems import BadValueError, GameError
from generator.drawing.framing import split_link
from generator.editing.design_side import DesignColumn
from generator.editing.designs import CardDesign
from generator.folder.files import File
from generator.folder.game_folder import GameFolder
from generator.game.fonts import FONT_FOLDER, list_font_files, read_printable_fonts
from generator.game.loading import LoadedGame, load_game
from generator.tables.headings import ROLES, make_column_name
from generator.text.markup import parse

_FIELD = re.compile(r"\{\{\s*(.*?)\s*\}\}")
_CONDITION = re.compile(r"\s*((?:not|nicht)\s+)?(.+?)(\s*!?=.*)?\s*", re.IGNORECASE | re.DOTALL)
_PAINTS = ("fill", "outline", "colour", "stripes")


@dataclass(frozen=True)
class PackedLayout:
    """All that another game needs of a layout."""

    text: str
    columns: Sequence[DesignColumn]
    # The game's own pictures, with those that they link to, by name.
    pictures: dict[str, bytes]
    # The icons that its words show, by the name in braces.
    icons: dict[str, File]
    # The files of each font family.
    fonts: dict[str, dict[str, bytes]]


def pack_layout(game: LoadedGame, design: CardDesign, side: str) -> PackedLayout:
    if side not in design.sides or (text := design.sides[side].read_layout()) is None:
        raise BadValueError(Message("studio.card_changed"))
    document: Any = tomlkit.parse(text)
    boxes = document.get("box", ())
    # Only a fresh load with a cache of its own reads, and so notes, every file that a picture links to.
    fresh = load_game(game.source, with_rules=False)
    folder, renderer = fresh.sources.folder, fresh.make_renderer()
    folder.used_files.clear()
    for table, key in _list_picture_settings(document):
        renderer.picture(table[key])
        folder.used_files.add(folder.picture(split_link(table[key])[0]))
    pictures = {file.name: file.read_bytes() for file in folder.used_files if file.path.is_relative_to(folder.root)}
    icons = {}
    for span in (span for box in boxes for span in parse(_FIELD.sub("", box.get("words", ""))) if span.is_icon):
        if (file := renderer.find_icon_file(span.text)).path.is_relative_to(folder.root):
            icons[span.text] = file
    families = {name.strip(" '\"").casefold() for box in boxes for name in box.get("font", "").split(",")}
    return PackedLayout(text, design.sides[side].columns, pictures, icons, _read_fonts(folder, families))


def _read_fonts(folder: GameFolder, families: set[str]) -> dict[str, dict[str, bytes]]:
    found: dict[str, dict[str, bytes]] = {}
    for name in list_font_files(folder) if families - {"", "heading"} else ():
        # The game's own findings tell of a font that cannot be used.
        with suppress(BadValueError, GameError):
            content = folder.file(name).read_bytes()
            if (family := read_printable_fonts(content)[0].family.casefold()) in families:
                found.setdefault(family, {})[PurePosixPath(name).name] = content
    return found


def _list_picture_settings(document: Any) -> Iterator[tuple[Any, str]]:
    tables = [(own, "picture") for own in (document, *document.get("box", ()))]
    for table, key in (*tables, *((own, "symbol") for own in document.get("category", ()))):
        if table.get(key) and not _FIELD.search(table[key]):
            yield table, key


def unpack_files(packed: PackedLayout, document: Any, game: LoadedGame) -> dict[File, bytes]:
    """The pictures and fonts that `game` lacks. None replaces a file, so `document` may get other names for them."""
    folder = game.sources.folder

    def is_taken(name: str) -> bool:
        with suppress(BadValueError):
            # Without its ending, as a layout may name it.
            return folder.picture(name.removesuffix(PurePosixPath(name).suffix)).read_bytes() != packed.pictures[name]
        return False

    home = ""
    if any(map(is_taken, packed.pictures)):
        # Together in a folder of their own, the pictures still find those that they link to.
        home = f"copied-{hashlib.sha256(repr(sorted(packed.pictures.items())).encode()).hexdigest()[:6]}/"
        own = {spelling.casefold() for name in packed.pictures for spelling in (name, name.rpartition(".")[0])}
        for table, key in _list_picture_settings(document):
            name = split_link(table[key])[0].casefold()
            table[key] = (home if name in own else f"{home}art/" if f"art/{name}" in own else "") + table[key]
    files = {home + name: content for name, content in packed.pictures.items()}
    known = folder.list_icons()
    files |= {f"icons/{own.path.name}": own.read_bytes() for name, own in packed.icons.items() if name not in known}
    taken = {path.stem.casefold() for path in folder.root.glob(f"{FONT_FOLDER}/*")}
    for family in packed.fonts.keys() - {name.casefold() for name in game.fonts.names}:
        for path, content in ((PurePosixPath(name), content) for name, content in packed.fonts[family].items()):
            taken.add((stem := find_unused_file_name(path.stem, taken)).casefold())
            files[f"{FONT_FOLDER}/{stem}{path.suffix}"] = content
    return {folder.locate_for_writing(name): content for name, content in files.items() if not folder.find_file(name)}


@dataclass
class ColumnBinder:
    """Binds a layout's boxes to the columns of another deck.

    A column is found by its heading, or else by its role. A box that shows a column and nothing else may also take one
    that no box shows. What finds no column is left out.
    """

    there: Sequence[DesignColumn]
    here: Sequence[DesignColumn]
    # The headings that gave way to a spare column, and those that nothing was found for.
    replaced: dict[str, str] = field(default_factory=dict)
    left_out: dict[str, None] = field(default_factory=dict)

    def bind(self, document: Any) -> None:
        boxes = document.get("box", [])
        self._share_out_spare_columns(boxes)
        self._bind_paints(document, "cream")
        if "picture" in document and not self._bind_fields(document, "picture"):
            del document["picture"]
        for number in reversed([number for number, box in enumerate(boxes) if not self._bind_box(box)]):
            del boxes[number]
        names = {box.get("name") for box in boxes}
        for box in (box for box in boxes if box.get("inside") and box["inside"] not in names):
            del box["inside"]

    def _share_out_spare_columns(self, boxes: Sequence[Any]) -> None:
        shown = [name for box in boxes for name in (box.get("column"), *_list_names(box.get("columns"))) if name]
        worded = [name for box in boxes for name in _FIELD.findall(box.get("words", "") + box.get("picture", ""))]
        used = {self._match(name) for name in (*shown, *worded)}
        spare = [column for column in self.here if not column.role and column.heading not in used]
        for name in dict.fromkeys(shown):
            if not self._match(name) and (old := _find_column(name, self.there)):
                alike = (column for column in spare if column.holds_pictures == old.holds_pictures)
                if old.heading not in self.replaced and (new := next(alike, None)):
                    spare.remove(new)
                    self.replaced[old.heading] = new.heading

    def _match(self, name: str) -> str:
        if name in ROLES or name == "number" or name.startswith("press."):
            return name
        old = _find_column(name, self.there)
        if same := _find_column(old.heading if old else name, self.here):
            # A role that was only guessed would move to another column if a box named this one by its heading.
            return same.role or same.heading
        return next((own.role for own in self.here if old and old.role and own.role == old.role), "")

    def _rename(self, name: str, *, takes_spare: bool = True) -> str:
        old = _find_column(name, self.there)
        heading = old.heading if old else name
        if not (new := self._match(name) or (self.replaced.get(heading, "") if takes_spare else "")):
            self.left_out.update({} if heading in self.replaced else {heading: None})
        return new

    def _bind_box(self, box: Any) -> bool:
        """Returns whether it has anything left to show."""
        self._bind_paints(box, "card")
        if box.get("column"):
            box["column"] = self._rename(box["column"])
            if not box["column"]:
                return False
        if names := _list_names(box.get("columns")):
            box["columns"] = list(filter(None, map(self._rename, names)))
            if not box["columns"]:
                return False
        return all(self._bind_fields(box, key) for key in ("words", "picture") if key in box) and self._bind_when(box)

    def _bind_fields(self, table: Any, key: str) -> bool:
        # Fixed words say what the column there held, and would mislabel a spare one.
        names = {name: self._rename(name, takes_spare=False) for name in _FIELD.findall(table[key])}
        if any(new != name for name, new in names.items()):
            table[key] = _FIELD.sub(lambda found: f"{{{{ {names[found[1]]} }}}}", table[key])
        return all(names.values())

    def _bind_paints(self, table: Any, plain: str) -> None:
        for key in (key for key in _PAINTS if key in table):
            if not self._bind_fields(table, key):
                table[key] = _FIELD.sub(lambda found: plain, table[key])

    def _bind_when(self, box: Any) -> bool:
        """A condition on a missing column holds as it would for an empty cell."""
        conditions = []
        for text in _list_names(box.get("when")):
            negation, name, test = found.groups("") if (found := _CONDITION.fullmatch(text)) else ("", text, "")
            if new := self._rename(name, takes_spare=not test):
                conditions.append(f"{negation}{new}{test}")
            elif bool(negation) == test.lstrip().startswith("!="):
                return False
        if conditions != _list_names(box.get("when")):
            box["when"] = conditions
        return True


def _list_names(value: Any) -> list[str]:
    return [value] if isinstance(value, str) else list(value or ())


def _find_column(name: str, columns: Sequence[DesignColumn]) -> DesignColumn | None:
    wanted = name.strip().casefold()
    by_heading = (column for column in columns if column.heading.casefold() == wanted)
    return next(by_heading, None) or next((own for own in columns if own.name == make_column_name(name)), None)
