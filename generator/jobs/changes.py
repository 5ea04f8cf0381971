"""`--changed-since`: the pieces that differ from an earlier print, and those of it to throw out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from generator.components import Component
from generator.faces.markup import literal
from generator.games.game import LoadedGame
from generator.games.pages import PAGE
from generator.geometry import Rect, Size
from generator.jobs.game_faces import GameFaces
from generator.jobs.placing import put
from generator.messages import Message
from generator.problems import Place, failure
from generator.writers import manifest
from generator.writers.document import Page
from generator.writers.manifest import Entry, Manifest

_LINES_A_PAGE, _MARGIN = 34, 10


class Changes(NamedTuple):
    components: list[Component]
    discards: list[Entry]


def manifest_of(
    game: LoadedGame, components: Sequence[Component], faces: GameFaces, *, has_backs: bool, is_whole: bool
) -> Manifest:
    entries = [
        Entry(
            component.id,
            piece.id,
            piece.name,
            piece.count,
            manifest.fingerprint(faces.drawn(component, piece), piece.id),
            manifest.fingerprint(faces.drawn(component, piece, back=True), piece.id)
            if has_backs and piece.back
            else "",
        )
        for component in components
        for piece in component.pieces
    ]
    return Manifest(entries, is_whole, None, game.is_boxed, game.is_booklet)


def read_manifest(path: Path) -> Manifest:
    try:
        found = manifest.found_in(path.read_bytes())
    except OSError as error:
        raise failure(Place(path.name), Message("file.unreadable", reason=error.strerror)) from error
    if not found:
        raise failure(Place(path.name), Message("changes.no_manifest"))
    return found


def changes(components: Sequence[Component], now: Manifest, earlier: Manifest) -> Changes:
    """Pieces are known by their looks alone. Backs count only if both prints have them."""
    compares_backs = all(any(entry.back for entry in version.entries) for version in (now, earlier))

    def look(entry: Entry) -> tuple[str, str]:
        return entry.front, entry.back if compares_backs else ""

    owned: Counter[tuple[str, str]] = Counter()
    for entry in earlier.entries:
        owned[look(entry)] += entry.copies
    entries, changed = iter(now.entries), []
    for component in components:
        lacking = []
        for piece, entry in zip(component.pieces, entries, strict=False):
            owned[look(entry)] -= (kept := min(owned[look(entry)], piece.count))
            lacking += [replace(piece, count=piece.count - kept)] if kept < piece.count else []
        # Pages share their sheets, so they are replaced together.
        if lacking:
            changed.append(component if component.layout == "pages" else replace(component, pieces=tuple(lacking)))
    replaced, chosen = {part.id for part in changed if part.layout == "pages"}, {part.id for part in components}
    discards = []
    for entry in earlier.entries:
        owned[look(entry)] -= (spare := min(owned[look(entry)], entry.copies))
        if (spare or entry.component in replaced) and (now.is_whole or entry.component in chosen):
            discards.append(entry._replace(copies=spare or entry.copies))
    return Changes(changed, discards)


def discard_pages(game: LoadedGame, discards: Sequence[Entry], faces: GameFaces, paper: Size) -> list[Page]:
    titles = {part.id: part.title for part in game.components}
    lines = [
        [
            f"{entry.copies} ×",
            literal(titles.get(entry.component, entry.component)),
            literal(entry.piece),
            literal(entry.name),
        ]
        for entry in discards
    ]
    box = Rect.shrunk(PAGE, Rect(0, 0, *paper).grown(-_MARGIN).size, paper)
    words = {"heading": game.say("changes.title"), "text": game.say("changes.discard" if lines else "changes.nothing")}
    return [
        Page(
            paper, (put(faces.unchecked("changes.svg", PAGE, rows=lines[first : first + _LINES_A_PAGE], **words), box),)
        )
        for first in range(0, max(1, len(lines)), _LINES_A_PAGE)
    ]
