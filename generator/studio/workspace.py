"""One game that is open in the studio. Its folder is the only store; all that is kept here can be read again."""

import hashlib
import threading
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from generator.core.components import Component, Piece
from generator.core.geometry import Rect
from generator.core.problems import Finding, Findings
from generator.drawing.nodes import Group
from generator.editing.archives import list_game_files
from generator.faces.renderer import RenderCache
from generator.folder.files import File
from generator.folder.game_folder import GameFolder
from generator.folder.profiles import Profile
from generator.game.loading import LoadedGame, load_game
from generator.printing.game_faces import GameFaces
from generator.printing.options import Options, resolve_profile
from generator.printing.pictures import SCREEN_DENSITY
from generator.printing.placing import clip_to_bleed
from generator.studio.history import HIDDEN, History, read_version
from generator.studio.tasks import Tasks
from generator.svg import serialise
from generator.tables.grids import SPREADSHEETS

IDENTITY = f"{HIDDEN}/identity"
_TABLES_AND_SETTINGS = (".csv", ".tsv", ".tab", ".txt", ".toml", *SPREADSHEETS)


class Workspace:
    """Hold `lock` while using it."""

    def __init__(self, root: Path, tasks: Tasks) -> None:
        self.tasks = tasks
        self.root = root.resolve()
        self.lock = threading.RLock()
        self.history = History(self.root)
        self._games: dict[tuple[object, ...], tuple[str, LoadedGame]] = {}
        self._causes: dict[Finding, tuple[object, str]] = {}
        self.left_out_of_zip: list[str] = []
        self._art = ""
        self._cache = RenderCache()

    def read_revision(self) -> str:
        """Differs whenever a file does. JSON files are stored results of checks, and do not count."""
        return _digest([entry[:3] for entry in self._list_file_states() if not entry[0].endswith(".json")])

    def read_status(self) -> dict[str, object]:
        steps = self.history.steps
        return {
            "revision": self.read_revision(),
            "identity": read_identity(self.root),
            "steps": self.history.state,
            "undo": bool(steps.done),
            "redo": bool(steps.undone),
        }

    def compute_fingerprint(self) -> str:
        """Of the tables and settings. Unlike the revision, it comes back with an undo."""
        files = (file for file in list_game_files(self.root) if file.path.suffix.lower() in _TABLES_AND_SETTINGS)
        return _digest([(file.name, read_version(file)) for file in files])

    def get_hidden_file(self, name: str) -> File:
        """What the studio keeps for this game. It is neither printed nor shared."""
        return GameFolder(self.root).locate_for_writing(f"{HIDDEN}/{name}")

    def game(
        self, *, with_rules: bool = False, language: str | None = None, variants: tuple[str, ...] = ()
    ) -> LoadedGame:
        """As it is on disk now. The rule sheet is too slow for a keystroke."""
        states = self._list_file_states()
        state = _digest(states)
        if (key := (with_rules, language, *variants)) not in self._games or self._games[key][0] != state:
            self._games[key] = state, load_game(self.root, language, with_rules=with_rules, variants=variants)
        game = self._games[key][1]
        look = game.settings.look
        pictures = [entry for entry in states if not entry[0].lower().endswith((*_TABLES_AND_SETTINGS, ".json"))]
        fonts = look.font, look.heading_font, look.bold_font, look.italic_font
        if (art := _digest((pictures, fonts, game.sources.folder.own_icons))) != self._art:
            self._art, self._cache = art, RenderCache()
        self._cache.trim()
        return replace(game, cache=self._cache)

    def compute_stamp(self, game: LoadedGame, component: Component, piece: Piece) -> str:
        """Differs whenever the front does, so that the browser can keep its picture."""
        figures = self._games[True, None][0] if component.layout == "pages" else ""
        return _digest((piece.front, game.common, component.size, game.sources.language.code, self._art, figures))

    def render_preview(
        self, game: LoadedGame, component: Component, piece: Piece, *, back: bool = False, profile: str = "home"
    ) -> tuple[str, Findings]:
        findings = Findings()
        face = GameFaces(game, _load_profile(profile), findings).render_face(component, piece, back=back)
        nodes = (Group(face.drawing.nodes, clip=clip),) if (clip := clip_to_bleed(component, 0)) else face.drawing.nodes
        return serialise.write_svg(nodes, Rect(0, 0, *face.size), SCREEN_DENSITY), findings

    def note_causes(self, before: set[Finding], record: object, field: str) -> None:
        """A change can cause a finding on another card, such as a name that is then there twice."""
        # Adding or deleting a row moves the lines of older findings.
        old = {finding.message for finding in before}
        self._causes = {
            finding: self._causes.get(finding, (record, field))
            for finding in self.game().findings
            if finding in self._causes or finding.message not in old
        }

    def list_findings_caused_by(self, record: object) -> list[tuple[Finding, str]]:
        current = set(self.game().findings)
        return [
            (finding, field) for finding, (at, field) in self._causes.items() if at == record and finding in current
        ]

    def _list_file_states(self) -> list[tuple[str, int, int, int]]:
        states = []
        for file in list_game_files(self.root):
            # Another program may be replacing it just now.
            with suppress(OSError):
                status = file.path.stat()
                states.append((file.name, status.st_mtime_ns, status.st_size, status.st_ino))
        return states


def read_identity(root: Path) -> str:
    """Tells a game that the studio made from an earlier one of the same name, and stays when it is renamed."""
    return read_version(GameFolder(root).locate_for_writing(IDENTITY))


@cache
def _load_profile(name: str) -> Profile:
    return resolve_profile(Options(profile=name))


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]
