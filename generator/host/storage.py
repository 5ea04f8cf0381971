"""Puts finished files in place. What was there stays until every new file is complete."""

import errno
import itertools
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Self

from generator.core.messages import Message
from generator.core.problems import Place, make_error
from generator.host.packs import IS_BROWSER

BROWSER_CACHE = "/cache"
# A large file can come in parts.
Content = bytes | Iterator[bytes]
# A draft is named after its file and the process that writes it.
_DRAFT = re.compile(r"\..+\.(\d{1,9})\.part")


class Drafts:
    """Writes files under hidden names beside their targets, until `place` renames them all.

    Drafts that are left at the end of the `with` block are removed.
    """

    def __init__(self) -> None:
        self.by_target: dict[Path, Path] = {}
        self._new_folders: list[Path] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for draft in filter(os.path.exists, self.by_target.values()):
            draft.unlink()
        remove_empty_folders(self._new_folders)

    def add(self, path: Path, content: Content) -> None:
        with _report_errors_at(str(path)):
            self._new_folders += itertools.takewhile(lambda folder: not folder.exists(), path.parents)
            path.parent.mkdir(parents=True, exist_ok=True)
            self.by_target[path] = path.with_name(f".{path.name}.{os.getpid()}.part")
            with self.by_target[path].open("wb") as draft:
                draft.writelines([content] if isinstance(content, bytes) else content)

    def place(self) -> list[Path]:
        for path, draft in self.by_target.items():
            with _report_errors_at(str(path)):
                draft.replace(path)
        return list(self.by_target)


def write_all(files: Iterable[tuple[Path, Content]]) -> list[Path]:
    """Write a game's own files or the cache.

    Output goes through `printing.output` instead, which takes care not to overwrite other files.
    """
    with Drafts() as drafts:
        for path, content in files:
            drafts.add(path, content)
        return drafts.place()


def remove_dead_drafts(paths: Iterable[Path]) -> None:
    """Delete those of the paths that are drafts of a process that no longer runs."""
    for path, name in ((path, name) for path in paths if (name := _DRAFT.fullmatch(path.name))):
        import psutil

        if not psutil.pid_exists(int(name[1])):
            with suppress(OSError):
                path.unlink()


def remove_empty_folders(folders: Iterable[Path]) -> None:
    for folder in sorted(set(folders), reverse=True):
        with suppress(OSError):
            folder.rmdir()


def report_file_errors(path: Path) -> AbstractContextManager[None]:
    """Turn an OSError in the block, as from moving, copying or removing the file, into a GameError."""
    return _report_errors_at(path.name)


@contextmanager
def _report_errors_at(file: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise make_error(Place(file), _explain_error(error)) from error


def cache_folder() -> Path:
    """Return the user's cache folder, for files that can always be made again."""
    if IS_BROWSER:
        return Path(BROWSER_CACHE)
    from platformdirs import user_cache_path

    # A relative path would lie in the current folder, which may be a stranger's game.
    with suppress(RuntimeError):
        if (folder := user_cache_path("spielpresse", appauthor=False)).is_absolute():
            return folder
    raise make_error(Place("~"), Message("file.no_home"))


def _explain_error(error: OSError) -> Message:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return Message("file.disk_full")
    return Message("file.unwritable", reason=error.strerror or error)
