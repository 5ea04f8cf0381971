"""`--proof`: a small draft to mail round, with every distinct face once."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from generator.core.components import Component, Piece
from generator.core.geometry import Rect, Size
from generator.core.messages import shorten
from generator.core.papers import PAPERS
from generator.drawing.nodes import Drawing, Face, Group, Node
from generator.folder.profiles import Profile
from generator.game.imprint import write_edition
from generator.game.loading import LoadedGame
from generator.printing.game_faces import GameFaces
from generator.printing.placing import (
    centre_on_page,
    clip_to_bleed,
    compute_placement,
    draw_lines,
    list_cuts,
    place_face,
)
from generator.sheets.packing import choose_page_size
from generator.templating.language import format_decimal
from generator.text.markup import escape_markup
from generator.writers.document import Document, Page

TRIM, SAFE = "#e6007e", "#009fe3"
_PAPER = PAPERS["a4"]
_HEAD, _AREA = Rect(8, 7, 194, 12), Rect(6, 22, 198, 269)
_BLEED, _CAPTION, _LEAST_WIDTH = 2.0, 7.0, 39.0


class _Shown(NamedTuple):
    component: Component
    face: Face
    caption: str


def make_proof(game: LoadedGame, components: Sequence[Component], profile: Profile, faces: GameFaces) -> Document:
    rows = list(_lay_out_pages(list(_list_distinct_faces(game, components, faces))))
    say = game.say
    version = write_edition(game.settings.imprint.version, game.settings.imprint.date, say)
    pages, marked = [], set()
    for number, row in enumerate(rows, 1):
        head = faces.render_unchecked(
            "sheet/proof-head.svg",
            _HEAD.size,
            draft=say("proof.draft"),
            version=escape_markup(version),
            trim=say("proof.trim"),
            safe=say("proof.safe", margin=format_decimal(profile.preflight.safe_margin, say)),
            page=f"{number} / {len(rows)}",
            colours=(TRIM, SAFE),
        )
        nodes = [node for shown, box in row for node in _draw_face(shown, box, profile.preflight.safe_margin, faces)]
        fresh = [part for part in dict.fromkeys(shown.component for shown, _ in row) if part not in marked]
        marked.update(fresh)
        pages.append(Page(_PAPER, (place_face(head, _HEAD), *nodes), tuple(part.title for part in fresh)))
    return Document(f"{game.title}: {say('proof.draft')}", game.sources.language.code, pages, game.settings.look.group)


def _list_distinct_faces(game: LoadedGame, components: Sequence[Component], faces: GameFaces) -> Iterator[_Shown]:
    for component in components:
        users: dict[Face, list[tuple[Piece, bool]]] = {}
        for is_back in (False, True):
            for piece in (piece for piece in component.pieces if piece.back or not is_back):
                users.setdefault(faces.render_face(component, piece, back=is_back), []).append((piece, is_back))
        for drawn, ((piece, is_back), *others) in users.items():
            count = piece.count + sum(other.count for other, side in others if side == is_back)
            file = escape_markup(shorten(piece.place.file.rpartition("/")[2], 22))
            place = game.say("proof.row", file=file, line=piece.place.line) if piece.place.line else file
            name = escape_markup(shorten(component.id if is_back and others else piece.id, 24))
            face = _put_on_page(drawn, choose_page_size(component)) if component.layout == "pages" else drawn
            yield _Shown(
                component, face, game.say("proof.back" if is_back else "proof.front", id=name, count=count, place=place)
            )


def _put_on_page(face: Face, size: Size) -> Face:
    return Face(Drawing(centre_on_page(face, size).nodes, Rect(0, 0, *size)), size)


def _lay_out_pages(everything: Sequence[_Shown]) -> Iterator[list[tuple[_Shown, Rect]]]:
    """Gives each page's faces with their places. Only a face that is too large for a page is reduced."""
    page: list[tuple[_Shown, Rect]] = []
    x, y, bottom = _AREA.x, _AREA.y, _AREA.y
    for shown in everything:
        size = shown.face.size
        scale = min(
            1, (_AREA.width - 2 * _BLEED - 1) / size.width, (_AREA.height - 2 * _BLEED - _CAPTION) / size.height
        )
        width, height = (
            max(_LEAST_WIDTH, size.width * scale + 2 * _BLEED + 1),
            size.height * scale + 2 * _BLEED + _CAPTION,
        )
        if x + width > _AREA.right + 4:
            x, y = _AREA.x, bottom
        if y + height > _AREA.bottom + 4 and page:
            yield page
            page, x, y, bottom = [], _AREA.x, _AREA.y, _AREA.y
        page.append((shown, Rect(x + _BLEED, y + _BLEED, size.width * scale, size.height * scale)))
        x, bottom = x + width, max(bottom, y + height)
    yield from [page] if page else []


def _draw_face(shown: _Shown, box: Rect, safe_margin: float, faces: GameFaces) -> Iterator[Node]:
    component = replace(shown.component, size=shown.face.size)
    yield place_face(
        shown.face,
        box,
        window=box.grow(_BLEED * box.width / component.size.width),
        outline=clip_to_bleed(component, _BLEED),
    )
    safe = () if component.die.cuts else list_cuts(component, -safe_margin)
    lines = (
        *draw_lines(list_cuts(component), colour=TRIM),
        *draw_lines(component.die.creases, dashed=True, colour=TRIM),
        *draw_lines(safe, dashed=True, colour=SAFE),
    )
    yield Group(lines, compute_placement(component.size, box))
    size = Size(max(_LEAST_WIDTH - 2 * _BLEED, round(box.width)), _CAPTION - 1)
    yield place_face(
        faces.render_unchecked("sheet/caption.svg", size, text=shown.caption),
        Rect(box.x, box.bottom + _BLEED + 0.2, *size),
    )
