"""Runs the service in a browser's worker. static/browser/worker.js calls it, with JSON."""

import importlib
import json
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from generator.core import limits
from generator.core.messages import Message
from generator.host import backend, packs
from generator.host.browser_pixels import BrowserPixels
from generator.studio import service, wording
from generator.studio.library import Library
from generator.studio.routes.start import describe_game
from generator.studio.routing import RefusalError, Request, Upload, Values
from generator.studio.tasks import Task

_GAMES, _SCRATCH = Path("/games"), Path("/scratch")
# The longest that a request waits for a running task, unless a single step takes longer.
_TURN_SECONDS = 0.05


class Service:
    largest_upload = limits.UNPACKED_BYTES

    def __init__(self, settings: str, draw: Callable[[str], Any]) -> None:
        given = json.loads(settings)
        self._language = given["language"]
        starters = {name: Path(folder) for name, folder in given["starters"].items()}
        # The browser stores each folder of /games as one game, so the deleted ones cannot share a folder.
        self._library = Library(_GAMES, starters, trash=".deleted-")
        self._pixels = BrowserPixels(_SCRATCH, _GAMES, draw)
        backend.use_pixels(self._pixels)
        packs.absent.update(given["later"])

    def answer(self, question: str, content: Any) -> list[object] | None:
        """Returns status, media type and body, or None if the worker must first fetch what `list_missing` names."""
        asked = json.loads(question)
        upload = Upload(asked["file"], content.to_bytes()) if "file" in asked else None
        request = Request(asked["method"], asked["path"], Values(asked["values"]), self._language, upload)
        try:
            answer = service.answer(self._library, request)
        except packs.Pending:
            return None
        except Exception:
            traceback.print_exc()
            answer = service.answer_refusal(RefusalError(500, Message("studio.failed")), request.say)
        if not self.has_work():
            self._pixels.tidy()
        return [answer.status, answer.media_type, answer.body]

    def describe(self, name: str) -> str:
        return json.dumps(describe_game(self._library.root / name))

    def has_work(self) -> bool:
        return bool(self._list_running())

    def work(self) -> None:
        end = time.monotonic() + _TURN_SECONDS
        while (tasks := self._list_running()) and time.monotonic() < end and not (packs.wanted or self._pixels.orders):
            tasks[-1].step()

    def give_up(self, fault: str) -> None:
        """Fails all running tasks. `fault` is the key of the page's text for what the worker could not supply."""
        text = wording.load_words(self._language)[fault]
        for task in self._list_running():
            task.fail(RefusalError(507, Message("studio.because", reason=text)))

    def list_missing(self) -> str:
        lacking = json.dumps({"parts": sorted(packs.wanted), "photos": list(self._pixels.orders.values())})
        packs.wanted.clear()
        self._pixels.orders.clear()
        return lacking

    def note_arrival(self, part: str) -> None:
        packs.absent.discard(part)
        importlib.invalidate_caches()

    def _list_running(self) -> list[Task]:
        return [task for task in self._library.tasks.by_id.values() if task.is_running]
