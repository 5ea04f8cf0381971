"""All of a game's file access goes through this class, which keeps it inside the folder and the built-in assets."""

import itertools
import os
import posixpath
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path, PureWindowsPath

from generator.core import builtin
from generator.core.messages import Message
from generator.core.problems import BadValueError, Finding, Place, make_error, suggest_name
from generator.folder import workbook_pictures
from generator.folder.files import File
from generator.folder.listings import Listings
from generator.host.pixels import PHOTO_SUFFIXES

GAME_FILE = "game.toml"
_ICON_FOLDERS = ["art/icons", "icons"]
PICTURE_SUFFIXES = (".svg", *PHOTO_SUFFIXES)
# The built-in templates that a deck may name, beside the layouts. The others draw pages and the parts of other games.
_DECK_TEMPLATES = ("auto", "text-card", "picture-card", "token", "plain-back", "answer-back")
# A hint compares a name with every file of the folder, which would take minutes for a thousand missing pictures.
_MOST_HINTS = 30


class GameFolder:
    def __init__(self, root: Path, *, holds_game: bool = True) -> None:
        """A folder that only holds a list may hold anything beside it, so none of its files replaces one of ours."""
        self.root, self.holds_game = root.resolve(), holds_game
        self.name = self.root.name
        self.language = "de"
        self.notes: list[Finding] = []
        # Every file that has been asked for and found, the built-in ones too.
        self.used_files: set[File] = set()
        # The names of those that have been opened as tables.
        self.used_tables: set[str] = set()
        self._found: dict[tuple[str, ...], File] = {}
        self._folders: dict[tuple[Path, str], bool] = {}
        self._listings = Listings()
        self._hints: dict[tuple[str, ...], Message] = {}
        self._lent: dict[str, File] = {}
        self.own_icons: dict[str, File] = {}
        self._picture_roots = [self.root, builtin.TEMPLATES]

    @classmethod
    def open(cls, game: str | Path) -> "GameFolder":
        """Opens a game, given its folder, its game.toml, or the name of a built-in game."""
        folder = cls._find_folder(game)
        # This raises if game.toml is a link out of the folder.
        folder.find_file(GAME_FILE)
        return folder

    @classmethod
    def _find_folder(cls, game: str | Path) -> "GameFolder":
        path = Path(game)
        if path.name == GAME_FILE and path.is_file():
            return cls(path.parent)
        if (path / GAME_FILE).is_file():
            return cls(path)
        if str(game) in builtin.READY_GAMES:
            return cls(builtin.DATA / game)
        if (path / f"{GAME_FILE}.txt").is_file():
            raise make_error(Place(f"{GAME_FILE}.txt"), Message("game.notepad_suffix"))
        if path.is_dir():
            raise make_error(Place(str(game)), Message("game.no_settings"))
        raise make_error(Place(str(game)), Message("game.unknown", hint=suggest_name(str(game), builtin.READY_GAMES)))

    @property
    def is_builtin(self) -> bool:
        return self.root.is_relative_to(builtin.DATA)

    def add_outside_file(self, name: str, lender: "GameFolder") -> str:
        """Let the game use a file of another folder, and that folder's pictures, as an edition does."""
        if lender.root not in self._picture_roots:
            self._picture_roots.insert(1, lender.root)
        file = _find_in_root(lender.root, parse_relative_name(name)) or self.find_file(name) or lender.file(name)
        file = replace(file, notes=self.notes)
        if self.find_file(name) not in (None, file):
            # The name must still refer to the game's own file, so the outside file gets another.
            file = File(f"./{file.name}", file.path)
        self._lent[file.name] = file
        return file.name

    def find_file(self, name: str) -> File | None:
        with _report_errors_at(name):
            file = _find_in_root(self.root, parse_relative_name(name))
        self.used_files.update([file] if file else [])
        return file and replace(file, notes=self.notes)

    def locate_for_writing(self, name: str) -> File:
        """Returns a file in the folder to write to. It need not exist yet."""
        if not (path := (self.root / parse_relative_name(name)).resolve()).is_relative_to(self.root):
            raise make_error(Place(name), Message("file.link_out", name=name))
        return self.find_file(name) or File(name, path)

    def file(self, name: str) -> File:
        return self._find("file", name, [self.root], [""], [""])

    def read_table(self, name: str, sheet: str = "") -> File:
        self.used_tables.add(self.file(name).name)
        return replace(self.file(name), sheet=sheet, language=self.language)

    def find_template(self, name: str) -> File:
        roots = [self.root, builtin.TEMPLATES] if self.holds_game else [builtin.TEMPLATES, self.root]
        return self._find("template", name, roots, ["", "templates"], ["", ".svg"])

    def is_built_in_template(self, name: str) -> bool:
        with suppress(BadValueError):
            return self.find_template(name).path.is_relative_to(builtin.TEMPLATES)
        return False

    def picture(self, name: str, beside: str = "") -> File:
        """Finds a picture, in any letter case and also inside a workbook.

        If an SVG links to it, `beside` is that SVG's folder, which is searched first.
        """
        return self._find("picture", name, self._picture_roots, [beside, "", "art"], ["", *PICTURE_SUFFIXES])

    def extract_pictures(self, cells: Iterable[str]) -> dict[File, bytes]:
        """Returns the files to write, so that the pictures which these cells name no longer need their workbook."""
        files = (self.picture(cell) for cell in dict.fromkeys(cells) if workbook_pictures.split_name(cell))
        return {self.locate_for_writing(file.name): file.read_bytes() for file in files if file.embedded}

    def is_icon(self, file: File) -> bool:
        """Whether the file is in an icon folder, so that a text can show it as {name}."""
        return posixpath.dirname(file.name) in _ICON_FOLDERS or file in self.own_icons.values()

    def set_icon(self, name: str, picture: str) -> None:
        """Lets any picture stand in for the icon `name`."""
        self.own_icons[name] = self._lent[f"icons/{name}"] = self.picture(picture)

    def icon(self, name: str) -> File:
        if name in self.own_icons:
            return self.own_icons[name]
        return self._find("icon", name, [self.root, builtin.TEMPLATES], _ICON_FOLDERS, PICTURE_SUFFIXES)

    def list_icons(self) -> dict[str, File]:
        """Returns the icons that a text can show as {name}, the game's own first."""
        paths = [f"{folder}/" for folder in _ICON_FOLDERS]
        names = self._list_choices("icon", "", [self.root, builtin.TEMPLATES], paths, PICTURE_SUFFIXES)
        return {name: self.icon(name) for name in names}

    def _has_folder(self, root: Path, name: str) -> bool:
        """Whether the folder may exist.

        The answer is cached, which saves a look-up for each picture and suffix. A name that is not ASCII always counts
        as existing, because umlauts can be encoded in several ways.
        """
        if (root, name) not in self._folders:
            self._folders[root, name] = not name.isascii() or os.path.isdir(root / name)  # noqa: PTH112 (it never raises)
        return self._folders[root, name]

    def _find(self, kind: str, name: str, roots: list[Path], folders: list[str], suffixes: Sequence[str]) -> File:
        if name in self._lent:
            return self._lent[name]
        key = (kind, name, *folders)
        if key not in self._found:
            _refuse_address(name)
            paths = [parse_relative_name(posixpath.join(folders[0], name))]
            if not name.replace("\\", "/").startswith("../"):
                paths += [parse_relative_name(posixpath.join(folder, name)) for folder in folders[1:]]
            if not (file := next(filter(None, self._search(roots, paths, suffixes)), None)):
                if key not in self._hints and len(self._hints) < _MOST_HINTS:
                    self._hints[key] = suggest_name(name, self._list_choices(kind, name, roots, paths, suffixes))
                raise BadValueError(Message(f"missing.{kind}", name=name, hint=self._hints.get(key, "")))
            self._found[key] = replace(file, notes=self.notes)
            self.used_files.add(file)
        return self._found[key]

    def _search(self, roots: list[Path], paths: list[str], suffixes: Sequence[str]) -> Iterator[File | None]:
        """Yields the result of each look-up, in their order of precedence."""
        for root in roots:
            homes = (path for path in paths if self._has_folder(root, posixpath.dirname(path)))
            yield from (_find_in_root(root, path + suffix) for path in homes for suffix in suffixes)
            if ".png" in suffixes and root is not builtin.TEMPLATES:
                yield from (_find_in_workbook(root, path) for path in paths)
                homes = (path for path in paths if self._listings.find_folders(root, posixpath.dirname(path)))
                yield from (self._find_in_any_case(root, path + suffix) for path in homes for suffix in suffixes)

    def _find_in_any_case(self, root: Path, name: str) -> File | None:
        on_disk = self._listings.find_files(root, name)
        found = [unicodedata.normalize("NFC", path) for path in on_disk]
        if len(found) > 1:
            raise BadValueError(Message("picture.several_cases", name=name, names=found[:3]))
        file = _look_up(root, on_disk[0]) if found else None
        return file and replace(file, name=found[0])

    def _list_choices(
        self, kind: str, name: str, roots: list[Path], paths: list[str], suffixes: Sequence[str]
    ) -> Iterator[str]:
        """Yields the names of the files in the folders where `name` was looked for, written the way `name` is."""
        prefix, has_suffix = posixpath.dirname(name), bool(posixpath.splitext(name)[1])
        for root, folder in itertools.product(roots, map(posixpath.dirname, paths)):
            if root is builtin.TEMPLATES and not folder:
                # The files at the top of the built-in folder are templates, and most are not meant for a deck.
                yield from _list_deck_templates() if kind == "template" else ()
                continue
            for file in self._listings.list_files(root, folder):
                stem, suffix = posixpath.splitext(file)
                if not any(suffixes) or (suffix and suffix.lower() in suffixes):
                    yield posixpath.join(prefix, stem if not has_suffix and suffix in suffixes else file)


@contextmanager
def _report_errors_at(name: str) -> Iterator[None]:
    """Reports a BadValueError at the file itself. This is for files that no setting names."""
    try:
        yield
    except BadValueError as error:
        raise make_error(Place(name), error.message) from error


@lru_cache(maxsize=1024)
def _refuse_address(name: str) -> None:
    if ":" in name or PureWindowsPath(name).root:
        raise BadValueError(Message("file.outside", name=name))


def parse_relative_name(name: str) -> str:
    _refuse_address(name)
    path = posixpath.normpath(name.replace("\\", "/"))
    if path.split("/")[0] == "..":
        raise BadValueError(Message("file.leads_out", name=name))
    return path


def _find_in_root(root: Path, name: str) -> File | None:
    return _look_up_built_in(name) if root is builtin.TEMPLATES else _look_up(root, name)


@lru_cache(maxsize=8192)
def _look_up_built_in(name: str) -> File | None:
    return _look_up(builtin.TEMPLATES, name)


def _look_up(root: Path, name: str) -> File | None:
    # A folder that came from a Mac may spell its umlauts decomposed.
    for spelling in dict.fromkeys((name, unicodedata.normalize("NFD", name))):
        try:
            if os.path.isfile(os.path.join(root, spelling)):  # noqa: PTH113, PTH118 (most look-ups miss, and this is quick)
                path = (root / spelling).resolve()
                if not path.is_relative_to(root):
                    raise BadValueError(Message("file.link_out", name=name))
                return File(name, path)
        except (OSError, RuntimeError):  # too long a name, or a link that loops
            return None
    return None


def _find_in_workbook(root: Path, name: str) -> File | None:
    parts = workbook_pictures.split_name(name)
    if parts and (book := _look_up(root, parts[0])) and workbook_pictures.has_picture(book.path, parts[1]):
        return File(name, book.path, embedded=parts[1])
    return None


def _list_deck_templates() -> list[str]:
    return [*_DECK_TEMPLATES, *sorted(path.stem for path in (builtin.TEMPLATES / "layouts").glob("*.toml"))]
