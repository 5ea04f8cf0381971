"""What the studio shows of a starter before Python runs in the browser. static/browser/head-start.js reads it.

The service makes a game of the starter here, and is asked what the page would ask. Its answers are packed unchanged,
but for their pictures, which are stored once each and named by their content.
"""

import base64
import hashlib
import json
import os
import tempfile
from pathlib import Path
from typing import Any

from generator.publishing.site import contents
from generator.publishing.site.packs import keep_in_cache, pack_files
from generator.studio import service
from generator.studio.library import Library
from generator.studio.routes.start import describe_game
from generator.studio.routing import Request, Values
from generator.studio.workspace import IDENTITY

# With more photos than this, the pack would hold up Python's own download.
LARGEST_STARTER = 2_000_000
# So many fill the gallery's first screen. The others wait for Python.
_PIECES = 24
# A game's revision comes from its files' times. With the same in the browser, the page sees no change when Python runs.
_FILE_SECONDS = 1_700_000_000


def pack_built_in_starter(name: str, folder: Path, language: str, programs: bytes) -> bytes:
    """`programs` differs whenever the starter does, or the code that draws it."""
    sources = programs + Path(__file__).read_bytes()
    return keep_in_cache(f"head-start-{name}-{language}", sources, lambda: pack_starter(name, folder, language))


def pack_starter(name: str, folder: Path, language: str) -> bytes:
    """All files of `folder` become public."""
    with tempfile.TemporaryDirectory() as scratch:
        recorder = _Recorder(Library(Path(scratch), {name: folder}), language)
        root = Path(scratch, json.loads(recorder.ask("POST", "games", starter=name))["name"])
        # The page gives each game an identity of its own in place of this one.
        (root / IDENTITY).write_bytes(b"")
        files = contents.read_folder(root)
        for path in files:
            os.utime(root / path, (_FILE_SECONDS, _FILE_SECONDS))
        entry = describe_game(root) | {"changed": 0}
        recorder.record_game(f"games/{root.name}")
    index = {"entry": entry, "identityFile": IDENTITY, "time": _FILE_SECONDS * 1000, "answers": recorder.answers}
    return pack_files(
        {"index.json": json.dumps(index).encode()}
        | {f"game/{path}": content for path, content in files.items()}
        | {f"pictures/{stamp}": content for stamp, content in recorder.pictures.items()}
    )


class _Recorder:
    def __init__(self, library: Library, language: str) -> None:
        self._library, self._language = library, language
        self.answers: dict[str, Any] = {}
        self.pictures: dict[str, bytes] = {}

    def ask(self, method: str, path: str, **values: str) -> bytes:
        answer = service.answer(self._library, Request(method, path, Values(values), self._language))
        assert answer.status == 200, answer.body
        return answer.body

    def record_game(self, game: str) -> None:
        for path in (f"{game}/memory/exported", game):
            self.answers[path] = json.loads(self.ask("GET", path))
        pieces = [(part["id"], piece) for part in self.answers[game]["components"] for piece in part["pieces"]]
        for position, (part, piece) in enumerate(pieces):
            # A face's stamp depends on where the files lie. Without one, the page asks for the picture each time.
            piece["face"] = piece["face"] and piece["face"].partition("?")[0]
            if position < _PIECES:
                self._record_piece(game, part, piece)

    def _record_piece(self, game: str, part: str, piece: dict[str, Any]) -> None:
        if piece["face"]:
            picture = self.ask("GET", f"{game}/faces/{piece['face']}")
            piece["face"] += f"?stamp={self._keep_picture(picture)}"
        if piece["record"] is not None:
            record = json.loads(self.ask("GET", path := f"{game}/records/{part}/{piece['record']}"))
            pictures = (base64.b64decode(address.partition(",")[2]) for address in record["previews"])
            self.answers[f"{path}?profile=home"] = record | {"previews": list(map(self._keep_picture, pictures))}

    def _keep_picture(self, content: bytes) -> str:
        self.pictures[stamp := hashlib.sha256(content).hexdigest()[:16]] = content
        return stamp
