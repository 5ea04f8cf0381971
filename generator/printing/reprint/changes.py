"""`--changed-since`: the pieces that differ from an earlier print, and those of it to throw out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from generator.core.components import Component
from generator.core.geometry import Rect
from generator.folder.profiles import HomeProfile
from generator.game.loading import LoadedGame
from generator.game.pages import PAGE
from generator.game.rules.blocks import Section
from generator.printing.game_faces import GameFaces
from generator.printing.home.answer_list import make_list_pages
from generator.printing.home.fitting import is_small_paper
from generator.printing.placing import place_face
from generator.printing.reprint.labels import label_discard
from generator.printing.reprint.recording import list_pieces
from generator.text.markup import escape_markup
from generator.writers.document import Page
from generator.writers.pdf.fingerprints import compute_fingerprint
from generator.writers.pdf.manifest import Manifest, PrintedPiece

_LINES_A_PAGE, _MARGIN = 34, 10


class Reprint(NamedTuple):
    components: list[Component]
    discards: list[PrintedPiece]


def compare_prints(components: Sequence[Component], faces: GameFaces, now: Manifest, earlier: Manifest) -> Reprint:
    """Finds the pieces to print and those to throw out, by their looks alone.

    Backs are compared if they carry answers, or if both prints have them.
    """
    if earlier.version == 1:
        now, earlier = _make_comparable(components, faces, now, earlier)
    with_backs = ({entry.component for entry in version.entries if entry.back} for version in (now, earlier))
    compares_backs = set.intersection(*with_backs) | {*now.with_answers, *earlier.with_answers}

    def get_look(entry: PrintedPiece) -> tuple[str, str]:
        return entry.front, entry.back if entry.component in compares_backs else ""

    owned: Counter[tuple[str, str]] = Counter()
    for entry in earlier.entries:
        owned[get_look(entry)] += entry.copies
    entries, changed = iter(now.entries), []
    for component in components:
        lacking = []
        for piece, entry in zip(component.pieces, entries, strict=False):
            owned[get_look(entry)] -= (kept := min(owned[get_look(entry)], piece.count))
            lacking += [replace(piece, count=piece.count - kept)] if kept < piece.count else []
        # Pages share their sheets, so they are replaced together.
        if lacking:
            changed.append(component if component.layout == "pages" else replace(component, pieces=tuple(lacking)))
    replaced, chosen = {part.id for part in changed if part.layout == "pages"}, {part.id for part in components}
    discards = []
    for entry in earlier.entries:
        owned[get_look(entry)] -= (spare := min(owned[get_look(entry)], entry.copies))
        if (spare or entry.component in replaced) and (now.is_whole or entry.component in chosen):
            discards.append(entry._replace(copies=spare or entry.copies))
    return Reprint(changed, discards)


def _make_comparable(
    components: Sequence[Component], faces: GameFaces, now: Manifest, earlier: Manifest
) -> tuple[Manifest, Manifest]:
    """Gives both manifests with the fingerprints of version 1.

    Those leave out any text that equals the piece's id, so the id is added for each face that shows it.
    """
    entries, showing_id = [], set()
    for (component, piece), entry in zip(list_pieces(components), now.entries, strict=True):
        front = compute_fingerprint(faces.render(component, piece), piece.id)
        back = entry.back and compute_fingerprint(faces.render(component, piece, back=True), piece.id)
        entries.append(entry._replace(front=front, back=back))
        if front != entry.front or (back != entry.back and any(old.back for old in earlier.entries)):
            showing_id.add(front)

    def add_ids(version: Manifest, own: list[PrintedPiece]) -> Manifest:
        own = [entry._replace(front=entry.front + entry.piece) if entry.front in showing_id else entry for entry in own]
        return version.model_copy(update={"entries": own})

    return add_ids(now, entries), add_ids(earlier, earlier.entries)


def make_discard_pages(
    game: LoadedGame, discards: Sequence[PrintedPiece], faces: GameFaces, profile: HomeProfile
) -> list[Page]:
    titles = {part.id: part.title for part in game.components}
    lines = [
        [
            f"{entry.copies} ×",
            escape_markup(titles.get(entry.component, entry.component)),
            *map(escape_markup, label_discard(entry, game, faces)),
        ]
        for entry in discards
    ]
    words = {"heading": game.say("changes.title"), "text": game.say("changes.discard" if lines else "changes.nothing")}
    if is_small_paper(profile):
        texts = [words["text"], *(f"• {' · '.join(filter(None, line))}" for line in lines)]
        entries = [(Section.model_construct(text=text), None) for text in texts]
        return make_list_pages(game, words["heading"], entries, faces, profile)
    paper = profile.paper_size
    box = Rect.shrink_to_fit(PAGE, Rect(0, 0, *paper).grow(-_MARGIN).size, paper)
    drawn = (
        faces.render_unchecked("changes.svg", PAGE, rows=lines[first : first + _LINES_A_PAGE], **words)
        for first in range(0, max(1, len(lines)), _LINES_A_PAGE)
    )
    return [Page(paper, (place_face(face, box),)) for face in drawn]
