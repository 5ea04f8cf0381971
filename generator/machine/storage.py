"""Puts finished files in place. What was there stays until every new file is complete."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from generator.messages import Message
from generator.problems import Place, failure


def write_all(files: Iterable[tuple[Path, bytes]]) -> list[Path]:
    drafts: dict[Path, Path] = {}
    path = Path()
    try:
        for path, content in files:
            path.parent.mkdir(parents=True, exist_ok=True)
            drafts[path] = path.with_name(f".{path.name}.{os.getpid()}.part")
            drafts[path].write_bytes(content)
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        message = Message("file.unwritable", reason=error.strerror)
        raise failure(Place(str(path)), message) from error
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
        raise failure(Place(path.name), Message("file.unwritable", reason=error.strerror or error)) from error
