"""Saves changes to a game folder, and takes them back. Nothing that was changed outside is ever overwritten.

The steps, and the versions of the files that they name, lie in the game's hidden folder, and so outlive the studio.
"""

import hashlib
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from generator.core.messages import Message
from generator.core.problems import BadValueError, GameError
from generator.editing.archives import list_game_files
from generator.folder.files import File
from generator.folder.game_folder import GameFolder
from generator.game.forms import FileChanges
from generator.host.storage import report_file_errors, write_all
from generator.studio.routing import RefusalError

HIDDEN = ".studio"
_STEPS_KEPT = 100
_PAUSE_SECONDS = 5
_ATTEMPTS = 5
_Value = TypeVar("_Value")


class Step(BaseModel):
    action: str
    part: str = ""
    index: int = 0
    card: str = ""
    # The first of the fields that were changed, and all of them. A stored step may name only the first.
    field: str = ""
    fields: list[str] = []
    # The record's cells, by which an edit that another program overwrote is found. None where it did not exist.
    before: dict[str, str] | None = None
    after: dict[str, str] | None = None
    records: int = 0
    # How many other records looked like `before`, so that none of them passes for a deleted one that is back.
    twins: int | None = None
    # Keystrokes of one run in one field are undone together.
    run: str = ""
    time: float = 0
    # The versions before and after, by file name.
    files: dict[str, tuple[str, str]] = {}
    # The changes to further records that were saved with this one. `files` covers them too.
    others: list["Step"] = []

    def list_with_others(self) -> list["Step"]:
        return [self, *self.others]


# Undoes (0) or redoes (1) a step cell by cell, in files that have changed since. None if that cannot be done.
_ByCell = Callable[[Step, int], FileChanges | None]


class _Steps(BaseModel):
    done: list[Step] = []
    undone: list[Step] = []


def read_version(file: File) -> str:
    """Empty if there is no such file."""
    return _hash_content(file.read_bytes()) if file.path.is_file() else ""


def _hash_content(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


class _OvertakenError(Exception):
    """Another program has written the file that was about to be replaced."""


class Snapshot:
    """The state of a game's files at one moment, to tell whether another program has written any since."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._states = {file.path: _read_file_state(file.path) for file in list_game_files(root)}

    def is_current(self) -> bool:
        return Snapshot(self._root)._states == self._states

    def refuse_changed(self, files: Iterable[File]) -> None:
        for file in files:
            path = file.path.resolve()
            if path in self._states:
                has_changed = _read_file_state(path) != self._states[path]
            else:
                has_changed = path.exists() and any(other.path == path for other in list_game_files(self._root))
            if has_changed:
                raise _OvertakenError(file.name)

    def write(self, changes: FileChanges) -> None:
        def yield_then_check() -> Iterator[tuple[Path, bytes]]:
            yield from ((file.path, content) for file, content in changes.items())
            # This runs when the drafts are complete, which is the last moment before they replace the files.
            self.refuse_changed(changes)

        write_all(yield_then_check())


def _read_file_state(path: Path) -> object:
    try:
        # Some disks keep times to two seconds only, and sorting a table leaves its size as it was.
        content = _hash_content(path.read_bytes()) if path.suffix.lower() in (".csv", ".toml") else ""
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, content


def retry_if_overtaken(root: Path, work: Callable[[Snapshot], _Value]) -> _Value:
    """Starts `work` again if another program wrote meanwhile. Writing, if any, must be the last thing that it does."""
    for _ in range(_ATTEMPTS):
        snapshot = Snapshot(root)
        try:
            return work(snapshot)
        except _OvertakenError as error:
            name = error.args[0]
        except (GameError, BadValueError, RefusalError, LookupError):
            # It may have read a file that was half written, or two versions of one.
            if snapshot.is_current():
                raise
            name = root.name
    # After a status of 500 or more, the page sends an edit again by itself.
    raise RefusalError(503, Message("studio.not_saved", file=name))


class History:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._read = "", _Steps()

    @property
    def state(self) -> str:
        """Differs after each step, whichever tab took it."""
        return read_version(self._file(f"{HIDDEN}/history.json"))

    @property
    def steps(self) -> _Steps:
        if (state := self.state) != self._read[0]:
            self._read = state, _Steps()
            # A damaged history is as good as none.
            with suppress(ValidationError, GameError):
                self._read = state, _Steps.model_validate_json(self._file(f"{HIDDEN}/history.json").read_bytes())
        return self._read[1]

    def save(self, changes: FileChanges, step: Step) -> None:
        self.save_planned(lambda: (changes, step))

    def save_planned(
        self, plan: Callable[[], tuple[FileChanges, Step]], complete: Callable[[FileChanges, Step], None] | None = None
    ) -> Step:
        """`plan` reads the files, and runs again if another program writes them before its changes are in place.

        `complete` sets those values of the step that are known only once the files are written.
        """

        def write(snapshot: Snapshot) -> tuple[FileChanges, FileChanges, Step]:
            changes, step = plan()
            old = {file: file.read_bytes() for file in changes if file.path.is_file()}
            if old == changes:
                snapshot.refuse_changed(changes)
            else:
                snapshot.write(changes)
            return old, changes, step

        old, changes, step = retry_if_overtaken(self._root, write)
        if changes and complete:
            complete(changes, step)
        if old != changes:
            self._add_step(old, changes, step)
        return step

    def _add_step(self, old: FileChanges, changes: FileChanges, step: Step) -> None:
        files = {
            file.path.relative_to(self._root).as_posix(): (
                _hash_content(old[file]) if file in old else "",
                _hash_content(content),
            )
            for file, content in changes.items()
        }
        step = step.model_copy(update={"files": files, "time": time.time()})
        done = list(self.steps.done)
        if done and _is_same_typing(step, done[-1]):
            last = done.pop()
            step.before, step.card, step.twins = last.before, last.card, last.twins
            step.files = last.files | {name: (last.files.get(name, pair)[0], pair[1]) for name, pair in files.items()}
        self._store(_Steps(done=[*done, step][-_STEPS_KEPT:]), [*old.values(), *changes.values()])

    def undo(self, by_cell: _ByCell) -> Step | None:
        return self._undo_or_redo(0, by_cell)

    def redo(self, by_cell: _ByCell) -> Step | None:
        return self._undo_or_redo(1, by_cell)

    def was_interrupted(self) -> bool:
        """Whether another program has written one of the files since the studio did."""
        latest: dict[str, str] = {}
        for step in self.steps.done:
            for name, (before, after) in step.files.items():
                if latest.get(name, before) != before:
                    return True
                latest[name] = after
        return any(read_version(self._file(name)) != after for name, after in latest.items())

    def forget_losses(self) -> None:
        """Edits that another program has overwritten so far are no longer offered for restoring."""
        done = [
            step.model_copy(update={"before": None, "after": None, "run": "", "others": []}) for step in self.steps.done
        ]
        self._store(_Steps(done=done, undone=self.steps.undone))

    def _undo_or_redo(self, side: int, by_cell: _ByCell) -> Step | None:
        steps = self.steps.model_copy(deep=True)
        source, target = (steps.undone, steps.done) if side else (steps.done, steps.undone)
        if not source:
            return None
        step = source.pop()
        if blocking := retry_if_overtaken(self._root, lambda snapshot: self._apply(step, side, by_cell, snapshot)):
            # Dropped, so that older steps can still be reached.
            self._store(steps)
            raise RefusalError(409, Message("studio.step_skipped", file=blocking))
        step.run = ""
        target.append(step)
        self._store(steps)
        return step

    def _apply(self, step: Step, side: int, by_cell: _ByCell, snapshot: Snapshot) -> str:
        """Gives the name of a file that has changed too much for it, if there is one."""
        changed = [
            name
            for name, versions in step.files.items()
            if read_version(self._file(name)) != versions[1 - side]
            or read_version(self._get_version_file(versions[side])) != versions[side]
        ]
        if not changed:
            self._restore({name: versions[side] for name, versions in step.files.items()}, snapshot)
        elif changes := by_cell(step, side):
            snapshot.write(changes)
        else:
            snapshot.refuse_changed(map(self._file, changed))
            return changed[0]
        return ""

    def _restore(self, versions: dict[str, str], snapshot: Snapshot) -> None:
        wanted = {self._file(name): kept for name, kept in versions.items()}
        snapshot.refuse_changed(wanted)
        snapshot.write({file: self._get_version_file(kept).read_bytes() for file, kept in wanted.items() if kept})
        for path in (file.path for file, kept in wanted.items() if not kept):
            with report_file_errors(path):
                path.unlink()

    def _store(self, steps: _Steps, contents: Iterable[bytes] = ()) -> None:
        needed = {kept for step in (*steps.done, *steps.undone) for pair in step.files.values() for kept in pair}
        fresh = {
            self._get_version_file(kept).path: content
            for content in contents
            if (kept := _hash_content(content)) in needed
        }
        files = {path: content for path, content in fresh.items() if not path.exists()}
        text = steps.model_dump_json().encode()
        write_all([*files.items(), (self._file(f"{HIDDEN}/history.json").path, text)])
        self._read = _hash_content(text), steps
        for path in self._get_version_file("").path.glob("[0-9a-f]" * 16):
            if path.name not in needed:
                path.unlink(missing_ok=True)

    def _get_version_file(self, version: str) -> File:
        return self._file(f"{HIDDEN}/versions/{version}")

    def _file(self, name: str) -> File:
        return GameFolder(self._root).locate_for_writing(name)


def _is_same_typing(step: Step, last: Step) -> bool:
    is_same_run = step.run and (step.run, step.part, step.index, step.field) == (
        last.run,
        last.part,
        last.index,
        last.field,
    )
    is_unbroken = all(last.files[name][1] == before for name, (before, _) in step.files.items() if name in last.files)
    if not (is_same_run and is_unbroken and step.time - last.time < _PAUSE_SECONDS and step.before and step.after):
        return False
    # Clearing or replacing a text at one stroke must not take that text with it.
    return len(step.after.get(step.field, "")) >= len(step.before.get(step.field, "")) - 2
