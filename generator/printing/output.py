"""All output is written here. It replaces and removes only what spielpresse wrote, and only while that is unchanged.

A PDF shows by itself who wrote it. Files that belong together, such as a site, are a set: a list in the output
folder holds their digests, so that the next run knows them and can remove those that it no longer writes.
"""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from generator.core.file_names import find_unused_name
from generator.core.messages import Message
from generator.core.problems import Findings, Place
from generator.host.storage import (
    Content,
    Drafts,
    remove_dead_drafts,
    remove_empty_folders,
    report_file_errors,
    write_all,
)
from generator.writers.pdf import manifest
from generator.writers.pdf.writer import is_own_pdf

ORDER_SHEET = "order-sheet.pdf"
_MOST_REPORTED = 5
# By path below the output folder. A path has two digests while its file is being replaced.
_Digests = dict[str, list[str]]


class FileSet(NamedTuple):
    name: str
    # Where its files lie, below the output folder.
    folder: str = ""
    # Whether this run writes only some of its files, so that the others stay.
    is_partial: bool = False
    # Programs that upload or copy a web site often skip hidden files, so its list is not one.
    is_uploaded: bool = False

    @property
    def list_name(self) -> str:
        return f"{'' if self.is_uploaded else '.'}spielpresse-{self.name}.json"


class ShopFolder(NamedTuple):
    """The folder for a print shop. It is sent on whole, so it holds no list: its order sheet names its files.

    Someone else's file that is in the way there is renamed. Anywhere else, such a file is an error.
    """

    name: str


class OutputFolder:
    """Use it in a `with` block: `add` every file, then `finish`. Until then, nothing that was there is changed."""

    def __init__(self, root: Path, *sets: FileSet | ShopFolder) -> None:
        self._root, self._drafts = root, Drafts()
        # After `finish`: the files of an earlier run that it has removed.
        self.removed: list[Path] = []
        self._sets = [own for own in sets if isinstance(own, FileSet)]
        self._shop_folders = [root / own.name for own in sets if isinstance(own, ShopFolder)]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._drafts.__exit__()

    def add(self, files: Iterable[tuple[str, Content]]) -> None:
        for name, content in files:
            self._drafts.add(self._root / name, content)

    def finish(self) -> list[Path]:
        with report_file_errors(self._root):
            lists = {path: _read_list(path) for path in self._root.glob("*spielpresse-*.json")}
            self._check_foreign_files(
                {digest for listed in lists.values() for own in listed.values() for digest in own}
            )
            final = dict(self._remove_outdated(file_set, lists) for file_set in self._sets)
            for folder in self._shop_folders:
                self._remove_outdated_shop_files(folder)
            written = self._drafts.place()
            write_all((path, json.dumps(listed).encode()) for path, listed in final.items())
            for folder in {path.parent for path in written}:
                remove_dead_drafts(folder.glob(".*.part"))
        return written

    def _check_foreign_files(self, known: set[str]) -> None:
        foreign = [path for path, draft in self._drafts.by_target.items() if _is_foreign(path, draft, known)]
        refusals = Findings()
        for path in [path for path in foreign if path.parent not in self._shop_folders][:_MOST_REPORTED]:
            refusals.error(Place(str(path)), Message("output.foreign_file"))
        refusals.raise_errors()
        for path in foreign:
            stem = find_unused_name(f"{path.stem}-kept", {other.stem for other in path.parent.iterdir()}, "-")
            path.rename(path.with_stem(stem))

    def _remove_outdated(self, file_set: FileSet, lists: dict[Path, _Digests]) -> tuple[Path, _Digests]:
        """Removes what the set no longer holds. Gives the path of its list, and what that is to say in the end."""
        folder, list_path = self._root / file_set.folder, self._root / file_set.list_name
        earlier = lists.get(list_path, {})
        now = {
            path.relative_to(self._root).as_posix(): [_hash_file(draft)]
            for path, draft in self._drafts.by_target.items()
            if path.is_relative_to(folder)
        }
        # A run that is killed from here on leaves old and new files, and the next one must know both.
        both = {name: earlier.get(name, []) + now.get(name, []) for name in earlier | now}
        write_all([(list_path, json.dumps(both).encode())])
        if file_set.is_partial:
            return list_path, earlier | now
        shared = {name for path, listed in lists.items() if path != list_path for name in listed}
        for name in earlier.keys() - now.keys() - shared:
            path = self._root / name
            if path.is_file() and path.resolve().is_relative_to(folder.resolve()) and _hash_file(path) in earlier[name]:
                path.unlink()
                self.removed.append(path)
                remove_empty_folders(self._root / parent for parent in Path(name).parents[:-1])
        remove_dead_drafts(folder.rglob(".*.part"))
        return list_path, now

    def _remove_outdated_shop_files(self, folder: Path) -> None:
        order_sheet = folder / ORDER_SHEET
        earlier = manifest.read_manifest(order_sheet.read_bytes()) if order_sheet.is_file() else None
        for path in (path for path in folder.glob("*.pdf") if earlier and path.name in (earlier.files or ())):
            if path not in self._drafts.by_target and is_own_pdf(path):
                path.unlink()


def write_output(root: Path, files: Iterable[tuple[str, Content]], *sets: FileSet | ShopFolder) -> list[Path]:
    with OutputFolder(root, *sets) as output:
        output.add(files)
        return output.finish()


def write_file(path: Path, content: bytes) -> None:
    """Writes one file whose name the user has chosen."""
    sets = [] if path.suffix.lower() == ".pdf" else [FileSet("pictures", is_partial=True)]
    write_output(path.parent, [(path.name, content)], *sets)


def _is_foreign(path: Path, draft: Path, known: set[str]) -> bool:
    if path.is_symlink() or not path.is_file():
        return path.is_symlink() or path.exists()
    return (digest := _hash_file(path)) not in known and digest != _hash_file(draft) and not is_own_pdf(path)


def _read_list(path: Path) -> _Digests:
    """A damaged list is read as empty, so its files count as someone else's."""
    with suppress(ValueError, TypeError, AttributeError):
        return {name: list(map(str, digests)) for name, digests in json.loads(path.read_bytes()).items()}
    return {}


def _hash_file(path: Path) -> str:
    with path.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()
