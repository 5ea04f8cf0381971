"""Runs long work in steps while requests are still answered. The page polls for its progress."""

import threading
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from generator.core.problems import Finding
from generator.core.steps import Progress, Steps
from generator.game.forms import Form
from generator.host import parallel
from generator.host.packs import Pending
from generator.writers.document import Page

# Results hold whole PDFs, so only the latest are kept.
_KEPT = 6
_AT_ONCE = threading.Semaphore(2)


@dataclass
class Result:
    # These are sent to the page as JSON.
    values: dict[str, Any] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    # The forms in which the findings can be fixed.
    forms: dict[str, Form] = field(default_factory=dict)
    pages: list[Page] = field(default_factory=list)
    # The name and content of the file to download.
    download: tuple[str, bytes] | None = None


class Task:
    def __init__(self, work: Callable[[], Steps[Result]], folder: Path, kind: str) -> None:
        self.folder, self.kind = folder, kind
        self.progress = Progress(0, 0)
        self.is_dropped = False
        self._work, self._steps = work, work()
        self._outcome: Result | Exception | None = None

    @property
    def is_running(self) -> bool:
        return self._outcome is None and not self.is_dropped

    @property
    def result(self) -> Result | None:
        """The result, or None until there is one. If the work raised an exception, this raises it again."""
        if isinstance(self._outcome, Exception):
            raise self._outcome
        return self._outcome

    def step(self) -> None:
        try:
            self.progress = next(self._steps)
        except StopIteration as end:
            self._outcome = end.value
        except Pending:
            self._steps = self._work()
        except Exception as error:
            self._outcome = error

    def fail(self, error: Exception) -> None:
        self._outcome = error

    def run(self) -> None:
        with _AT_ONCE:
            while self.is_running:
                self.step()
            self._steps.close()


class Tasks:
    def __init__(self) -> None:
        self.by_id: dict[str, Task] = {}

    def start(self, work: Callable[[], Steps[Result]], folder: Path, kind: str) -> str:
        for old in [name for name, task in list(self.by_id.items()) if not task.is_running][:-_KEPT]:
            self.drop(old)
        name = uuid.uuid4().hex
        task = self.by_id[name] = Task(work, folder, kind)
        if parallel.IS_AVAILABLE:
            parallel.run_in_background(task.run)
        return name

    def find_running(self, folder: Path, kind: str) -> str | None:
        tasks = list(self.by_id.items())
        return next(
            (name for name, task in tasks if task.is_running and (task.folder, task.kind) == (folder, kind)), None
        )

    def drop_all(self, folder: Path) -> None:
        for name in [name for name, task in list(self.by_id.items()) if task.folder == folder]:
            self.drop(name)

    def drop(self, name: str) -> None:
        """Stops and forgets a task that nobody waits for any more."""
        if task := self.by_id.pop(name, None):
            task.is_dropped = True
