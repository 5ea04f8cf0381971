"""The games that the studio can open: the folders inside one folder."""

import threading
from collections.abc import Mapping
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
    """If `folder` is itself a game, the studio opens that one, and makes new ones beside it."""

    def __init__(self, folder: Path, starters: Mapping[str, Path] | None = None) -> None:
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
        files = [file for file in self.root.glob(f"*/{GAME_FILE}") if not file.resolve().is_relative_to(builtin.DATA)]
        files.sort(key=lambda file: file.parent.stat().st_mtime, reverse=True)
        return [file.parent.name for file in files if not file.parent.name.startswith(".")]

    def open_workspace(self, name: str) -> Workspace:
        if name not in self.list_names():
            raise RefusalError(404, Message("studio.game_gone"))
        with self._lock:
            if name not in self._workspaces:
                self._workspaces[name] = Workspace(self.root / name, self.tasks)
            return self._workspaces[name]

    def move(self, name: str, target: Path) -> None:
        workspace = self.open_workspace(name)
        with workspace.lock, report_file_errors(workspace.root):
            target.parent.mkdir(exist_ok=True)
            (self.root / name).rename(target)
        with self._lock:
            self._workspaces.pop(name, None)
        self.first = None if name == self.first else self.first

    def find_free_folder(self, wish: str, below: str = "") -> Path:
        taken = {path.name.casefold() for path in (self.root / below).glob("*")}
        return self.root / below / find_unused_file_name(wish, taken)
