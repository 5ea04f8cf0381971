"""Saves changes to a game folder, and takes them back. Nothing that was changed outside is ever overwritten."""

import hashlib
from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from generator.machine.storage import write_all
from generator.messages import Message
from generator.project.folder import File
from generator.project.forms import Changes
from generator.studio.routing import RefusalError

_STEPS_KEPT = 200


@dataclass(frozen=True)
class _Step:
    before: Changes
    after: Changes
    # Keystrokes in one field have one subject, and are undone together.
    subject: Hashable


def version(file: File) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()[:16]


class History:
    def __init__(self) -> None:
        self.done: deque[_Step] = deque(maxlen=_STEPS_KEPT)
        self.undone: deque[_Step] = deque()

    def save(self, changes: Changes, subject: Hashable = None) -> None:
        before: Changes = {file: file.read_bytes() for file in changes}
        _write(changes)
        if subject and self.done and self.done[-1].subject == subject and self.done[-1].after == before:
            before = self.done.pop().before
        self.done.append(_Step(before, changes, subject))
        self.undone.clear()

    def undo(self) -> None:
        _move(self.done, self.undone, lambda step: (step.after, step.before))

    def redo(self) -> None:
        _move(self.undone, self.done, lambda step: (step.before, step.after))


def _move(source: deque[_Step], target: deque[_Step], states: Callable[[_Step], tuple[Changes, Changes]]) -> None:
    if not source:
        return
    expected, wanted = states(source[-1])
    for file, content in expected.items():
        if not file.path.is_file() or file.read_bytes() != content:
            # Dropped, so that older steps in other files can still be reached.
            source.pop()
            raise RefusalError(409, Message("studio.step_skipped", file=file.name))
    _write(wanted)
    target.append(source.pop())


def _write(changes: Changes) -> None:
    write_all((file.path, content) for file, content in changes.items())
