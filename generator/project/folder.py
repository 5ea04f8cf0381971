"""The one door to files: a game reads its own folder and the built-in assets, and nothing else."""

import os
import posixpath
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PureWindowsPath

import charset_normalizer

from generator import builtin
from generator.messages import Message
from generator.problems import BadValueError, Place, failure, suggestion
from generator.project import limits

GAME_FILE = "game.toml"
_ICON_FOLDERS = ["art/icons", "icons"]
PICTURE_SUFFIXES = (".svg", ".png", ".jpg", ".jpeg")
# An umlaut in the Macintosh or DOS encoding, read as Windows-1252.
_FOREIGN_UMLAUT = re.compile("[A-Za-z][ŠŸ„][a-z]+|[a-z]”[a-z]+")


@dataclass(frozen=True)
class File:
    """`name` is what messages call it, and what its own links are relative to."""

    name: str
    path: Path

    def place(self, line: int | None = None) -> Place:
        return Place(self.name, line)

    def read_bytes(self) -> bytes:
        try:
            if self.path.stat().st_size > limits.FILE_BYTES:
                raise failure(self.place(), Message("file.too_large", limit=limits.FILE_BYTES // 10**6))
            return self.path.read_bytes()
        except OSError as error:
            raise failure(self.place(), Message("file.unreadable", reason=error.strerror)) from error

    def read_text(self) -> str:
        # Unrestricted detection misreads short Windows-1252 files, and the default threshold rejects odd text.
        matches = charset_normalizer.from_bytes(
            self.read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10, preemptive_behaviour=False
        )
        # Its ranking by language can put Windows-1252 above valid UTF-8, which is never there by chance.
        match = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
        if match is None or "\0" in str(match):
            raise failure(self.place(), Message("file.no_text"))
        text = unicodedata.normalize("NFC", str(match)).replace("\r\n", "\n").replace("\r", "\n")
        if match.encoding == "cp1252" and (garbled := _FOREIGN_UMLAUT.search(text)):
            message = Message("file.garbled", text=garbled[0])
            raise failure(self.place(text.count("\n", 0, garbled.start()) + 1), message)
        return text


class GameFolder:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.name = self.root.name
        self._found: dict[tuple[str, ...], File] = {}
        self._lent: dict[str, File] = {}
        self._picture_roots = [self.root, builtin.TEMPLATES]

    @classmethod
    def open(cls, game: str | Path) -> "GameFolder":
        """A folder with a game.toml, that file itself, or the name of a built-in game."""
        path = Path(game)
        if path.name == GAME_FILE and path.is_file():
            return cls(path.parent)
        if (path / GAME_FILE).is_file():
            return cls(path)
        if str(game) in builtin.GAMES:
            return cls(builtin.DATA / game)
        if (path / f"{GAME_FILE}.txt").is_file():
            raise failure(Place(f"{GAME_FILE}.txt"), Message("game.notepad_suffix"))
        if path.is_dir():
            raise failure(Place(str(game)), Message("game.no_settings"))
        raise failure(Place(str(game)), Message("game.unknown", hint=suggestion(str(game), builtin.GAMES)))

    @property
    def is_builtin(self) -> bool:
        return self.root.is_relative_to(builtin.DATA)

    def borrow(self, name: str, lender: "GameFolder") -> str:
        """Let the game use a file of another folder, and that folder's pictures, as an edition does."""
        if lender.root not in self._picture_roots:
            self._picture_roots.insert(1, lender.root)
        file = lender.optional(name) or self.optional(name) or lender.file(name)
        if self.optional(name) not in (None, file):
            # The game's own file of that name stays what that name means.
            file = File(f"./{file.name}", file.path)
        self._lent[file.name] = file
        return file.name

    def optional(self, name: str) -> File | None:
        return _inside(self.root, relative_name(name))

    def writable(self, name: str) -> File:
        """A file that need not be there yet."""
        if not (path := (self.root / relative_name(name)).resolve()).is_relative_to(self.root):
            raise BadValueError(Message("file.link_out", name=name))
        return self.optional(name) or File(name, path)

    def file(self, name: str) -> File:
        return self._find("file", name, [self.root], [""], [""])

    def template(self, name: str) -> File:
        return self._find("template", name, [self.root, builtin.TEMPLATES], ["", "templates"], ["", ".svg"])

    def picture(self, name: str, beside: str = "") -> File:
        """`beside` is the folder of the SVG that links to the picture."""
        return self._find("picture", name, self._picture_roots, [beside, "", "art"], ["", *PICTURE_SUFFIXES])

    def is_icon(self, file: File) -> bool:
        """Whether a text can show it as {name}."""
        return posixpath.dirname(file.name) in _ICON_FOLDERS

    def icon(self, name: str) -> File:
        return self._find("icon", name, [self.root, builtin.TEMPLATES], _ICON_FOLDERS, PICTURE_SUFFIXES)

    def _find(self, kind: str, name: str, roots: list[Path], folders: list[str], suffixes: Sequence[str]) -> File:
        if name in self._lent:
            return self._lent[name]
        key = (kind, name, *folders)
        if key not in self._found:
            _refuse_address(name)
            paths = [relative_name(posixpath.join(folders[0], name))]
            if not name.replace("\\", "/").startswith("../"):
                paths += [relative_name(posixpath.join(folder, name)) for folder in folders[1:]]
            files = (_inside(root, path + suffix) for root in roots for path in paths for suffix in suffixes)
            if not (file := next(filter(None, files), None)):
                hint = suggestion(name, _like(name, roots, paths, suffixes))
                raise BadValueError(Message(f"missing.{kind}", name=name, hint=hint))
            self._found[key] = file
        return self._found[key]


def _refuse_address(name: str) -> None:
    if ":" in name or PureWindowsPath(name).root:
        raise BadValueError(Message("file.outside", name=name))


def relative_name(name: str) -> str:
    _refuse_address(name)
    path = posixpath.normpath(name.replace("\\", "/"))
    if path.split("/")[0] == "..":
        raise BadValueError(Message("file.leads_out", name=name))
    return path


def _inside(root: Path, name: str) -> File | None:
    return _built_in(name) if root is builtin.TEMPLATES else _look_up(root, name)


@lru_cache(maxsize=8192)
def _built_in(name: str) -> File | None:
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


def _like(name: str, roots: list[Path], paths: list[str], suffixes: Sequence[str]) -> Iterator[str]:
    """The names of the files where `name` was looked for, written the way `name` is."""
    prefix, suffix = posixpath.dirname(name), posixpath.splitext(name)[1]
    is_picture = ".png" in suffixes
    for root in roots:
        for path in paths:
            try:
                folder = (root / path).parent.resolve()
                files = sorted(folder.iterdir()) if folder.is_relative_to(root) else []
            except (OSError, RuntimeError):
                continue
            files = [
                file for file in files if file.is_file() and (not any(suffixes) or file.suffix.lower() in suffixes)
            ]
            # What lies at the top of the built-in folder is templates.
            for file in files if not (is_picture and folder == builtin.TEMPLATES) else ():
                is_implied = not suffix and file.suffix in suffixes
                yield posixpath.join(prefix, file.stem if is_implied else file.name)
