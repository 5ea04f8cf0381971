"""What the folders of a game hold, for finding a name in another letter case and for suggesting one."""

import os
import posixpath
import unicodedata
from contextlib import suppress
from pathlib import Path


class Listings:
    """Lists each folder once, and none that lies outside its root."""

    def __init__(self) -> None:
        self._folders: dict[tuple[Path, str], dict[str, list[os.DirEntry[str]]]] = {}

    def find_files(self, root: Path, name: str) -> list[str]:
        """Return the names of the files that equal `name` but for letter case, in their folders' names too."""
        return sorted(path for path, entry in self._find_entries(root, name) if _is_file(entry))

    def list_files(self, root: Path, folder: str) -> list[str]:
        """Return the bare names of the files in a folder, whose name may be in any letter case."""
        folders = (self._list(root, path) for path in self.find_folders(root, folder))
        return sorted(entry.name for found in folders for alike in found.values() for entry in alike if _is_file(entry))

    def find_folders(self, root: Path, name: str) -> list[str]:
        """Return the names of the folders that equal `name` but for letter case."""
        folders = [""]
        for part in filter(None, name.split("/")):
            folders = [path for path, _ in self._find_in(root, folders, part)]
        return folders

    def _find_entries(self, root: Path, name: str) -> list[tuple[str, os.DirEntry[str]]]:
        folder, own = posixpath.split(name)
        return self._find_in(root, self.find_folders(root, folder), own)

    def _find_in(self, root: Path, folders: list[str], name: str) -> list[tuple[str, os.DirEntry[str]]]:
        # Links that lead in a circle would double the number of spellings with each part of a name.
        return [
            (posixpath.join(folder, entry.name), entry)
            for folder in folders[:10]
            for entry in self._list(root, folder).get(_fold(name), ())
        ]

    def _list(self, root: Path, folder: str) -> dict[str, list[os.DirEntry[str]]]:
        if (root, folder) not in self._folders:
            found = self._folders[root, folder] = {}
            # It may be no folder, or a link that loops.
            with suppress(OSError, RuntimeError):
                if (path := (root / folder).resolve()).is_relative_to(root.resolve()):
                    for entry in os.scandir(path):
                        found.setdefault(_fold(entry.name), []).append(entry)
        return self._folders[root, folder]


def _fold(name: str) -> str:
    # Not `casefold`, which would take "Masse" for "Maße".
    return unicodedata.normalize("NFC", name).lower()


def _is_file(entry: os.DirEntry[str]) -> bool:
    with suppress(OSError):
        return entry.is_file()
    return False
