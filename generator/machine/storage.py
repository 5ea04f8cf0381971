"""Puts finished files in place. What was there stays until every new file is complete."""

import errno
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from generator.messages import Message
from generator.problems import Place, failure


def write_all(files: Iterable[tuple[Path, bytes | Iterator[bytes]]]) -> list[Path]:
    """A large file can come in parts."""
    drafts: dict[Path, Path] = {}
    path = Path()
    try:
        for path, content in files:
            path.parent.mkdir(parents=True, exist_ok=True)
            drafts[path] = path.with_name(f".{path.name}.{os.getpid()}.part")
            with drafts[path].open("wb") as draft_file:
                draft_file.writelines([content] if isinstance(content, bytes) else content)
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise failure(Place(str(path)), _cause(error)) from error
    finally:
        for draft in filter(os.path.exists, drafts.values()):
            draft.unlink()
    return list(drafts)


@contextmanager
def changing(path: Path) -> Iterator[None]:
    """For moving, copying and removing."""
    try:
        yield
    except OSError as error:
        raise failure(Place(path.name), _cause(error)) from error


def cache_folder() -> Path:
    """For what can always be made again. A browser has none."""
    from platformdirs import user_cache_path

    # A relative one would lie in the current folder, which may be a stranger's game.
    with suppress(RuntimeError):
        if (folder := user_cache_path("spielpresse", appauthor=False)).is_absolute():
            return folder
    raise failure(Place("~"), Message("file.no_home"))


def _cause(error: OSError) -> Message:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return Message("file.disk_full")
    return Message("file.unwritable", reason=error.strerror or error)
