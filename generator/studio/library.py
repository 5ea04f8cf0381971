"""The games that the studio can open: the folders inside one folder."""

import shutil
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from generator.core import builtin
from generator.core.file_names import find_unused_file_name
from generator.core.messages import Message
from generator.core.problems import Place, make_error
from generator.folder.game_folder import GAME_FILE
from generator.host.storage import report_file_errors
from generator.studio.routing import RefusalError
from generator.studio.tasks import Tasks
from generator.studio.workspace import Workspace


class Library:
    """If `folder` is itself a game, the studio opens that one, and makes new ones beside it.

    A deleted game is only moved: `trash` is put in front of its name.
    """

    def __init__(self, folder: Path, starters: Mapping[str, Path] | None = None, trash: str = ".deleted/") -> None:
        self._trash = trash
        self.starters = starters or {name: builtin.DATA / name for name in builtin.STARTERS}
        folder = folder.resolve()
        if folder.is_relative_to(builtin.DATA):
            raise make_error(Place(str(folder)), Message("studio.built_in"))
        self.first = folder.name if (folder / GAME_FILE).is_file() else None
        self.root = folder.parent if self.first else folder
        self.tasks = Tasks()
        # Draws the built-in pictures where no game is open.
        self.blank = Workspace(builtin.DATA / "blank", self.tasks)
        self._workspaces: dict[str, Workspace] = {}
        self._lock = threading.Lock()

    def list_names(self) -> list[str]:
        """Returns the games' names, the most recently changed first.

        A name from a request is only ever looked up in this list, so it cannot be a path.
        """
        return [folder.name for folder in self._list_folders("") if not folder.name.startswith(".")]

    def list_deleted(self) -> list[Path]:
        return self._list_folders(self._trash)

    def _list_folders(self, prefix: str) -> list[Path]:
        files = self.root.glob(f"{prefix}*/{GAME_FILE}")
        folders = [file.parent for file in files if not file.resolve().is_relative_to(builtin.DATA)]
        return sorted(folders, key=lambda folder: folder.stat().st_mtime, reverse=True)

    def open_workspace(self, name: str) -> Workspace:
        if name not in self.list_names():
            raise RefusalError(404, Message("studio.game_gone"))
        with self._lock:
            if name not in self._workspaces:
                self._workspaces[name] = Workspace(self.root / name, self.tasks)
            return self._workspaces[name]

    def move(self, name: str, target: Path) -> None:
        with self._close_workspace(name) as folder:
            target.parent.mkdir(exist_ok=True)
            folder.rename(target)

    def delete(self, name: str) -> Path:
        self.move(name, target := self.find_free_folder(name, self._trash))
        return target

    def erase(self, name: str) -> None:
        with self._close_workspace(name) as folder:
            shutil.rmtree(folder)

    def find_deleted(self, name: str) -> Path:
        if not (found := next((folder for folder in self.list_deleted() if folder.name == name), None)):
            raise RefusalError(404, Message("studio.game_gone"))
        return found

    def find_free_folder(self, wish: str, prefix: str = "") -> Path:
        paths = (path.relative_to(self.root).as_posix() for path in self.root.glob(f"{prefix}*"))
        taken = {path.removeprefix(prefix).casefold() for path in paths}
        return self.root / f"{prefix}{find_unused_file_name(wish, taken)}"

    @contextmanager
    def _close_workspace(self, name: str) -> Iterator[Path]:
        """For a block that takes the game's folder away."""
        workspace = self.open_workspace(name)
        with workspace.lock, report_file_errors(workspace.root):
            self.tasks.drop_all(workspace.root)
            yield self.root / name
        with self._lock:
            self._workspaces.pop(name, None)
        self.first = None if name == self.first else self.first
