"""The PDF for a printer at home: imposed sheets with their marks, labels and glue strips."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from generator.core.components import Component
from generator.core.geometry import Rect, Size
from generator.core.messages import Message
from generator.core.problems import Findings
from generator.drawing import palette
from generator.drawing.nodes import Group, Node
from generator.faces import edges
from generator.folder.profiles import HomeProfile
from generator.game.loading import GUIDE, LoadedGame
from generator.printing.game_faces import GameFaces
from generator.printing.home.answer_list import make_answer_pages
from generator.printing.home.fitting import fit_component, is_rule_sheet, warn_of_small_text
from generator.printing.home.guide import list_pages_on, make_guide, make_guide_values
from generator.printing.home.label import draw_label
from generator.printing.home.piece_marks import draw_piece_marks
from generator.printing.placing import MARK_WIDTH, clip_to_bleed, compute_placement, draw_lines, list_cuts, place_face
from generator.sheets import marks
from generator.sheets.imposition import Side, fits_paper, impose, is_folded
from generator.sheets.layout import Sheet
from generator.writers.document import Document, Page

# On art of less than this luminance, an outline gets a white rim of this width in mm.
_DARK, _RIM = 0.1, 0.6
_BOARD_HELP, _NARROWEST_BOARD_HELP = Size(170, 46), 115


def make_home_document(
    game: LoadedGame,
    chosen: Sequence[Component],
    listed: Sequence[Component],
    has_guide: bool,
    profile: HomeProfile,
    faces: GameFaces,
    findings: Findings,
    sets: int = 1,
) -> Document:
    """Puts the `chosen` components on sheets. The answers of the `listed` decks follow them as a list."""
    paper = profile.paper_size
    answers = make_answer_pages(game, listed, faces, profile)
    parts = [
        part
        for whole in chosen or (game.components if has_guide else ())
        if not (has_guide and whole.only_line)
        for part in _separate_large_backs(game, fit_component(whole, profile, faces), profile)
    ]
    shared = {GUIDE, *(part.id for part in parts if is_rule_sheet(part))}
    # The guide lists page numbers, so it is filled in after the sheets are laid out.
    values: dict[str, object] = {}
    sides = impose([make_guide(game, values, profile), *parts] if has_guide else parts, profile, sets, shared)
    count = len(sides)
    if has_guide:
        values.update(make_guide_values(game, sides, len(answers), profile, sets))
        count = count if chosen else len(list(itertools.takewhile(_shows_guide, sides)))
    warn_of_small_text(sides[:count], profile, faces, findings)
    if not profile.gap and profile.sides in ("duplex", "manual"):
        _warn_of_drift(sides[:count], faces, findings)
    composer = _Composer(game, faces, paper, max((side.number for side in sides), default=0) + len(answers))
    pages = [composer.make_page(side) for side in sides[:count]] + answers
    sheets = max((side.number for side in sides[:count]), default=0) + len(answers)
    on_card = tuple(list_pages_on("card", sides[:count]))
    return Document(game.title, game.sources.language.code, pages, game.settings.look.group, sheets, on_card)


def _shows_guide(side: Side) -> bool:
    return any(part.id == GUIDE for part in side.sheet.components)


def _separate_large_backs(game: LoadedGame, deck: Component, profile: HomeProfile) -> list[Component]:
    """A board that would be folded becomes two: its fronts, and its backs to glue on.

    Under --sides auto, so does a deck that is too large to fold.
    """
    may_separate = profile.sides == "auto" or deck.layout == "board"
    if not (may_separate and is_folded(deck, profile)) or fits_paper(deck, profile):
        return [deck]
    fronts = replace(deck, has_content_backs=False, pieces=tuple(replace(piece, back=None) for piece in deck.pieces))
    pieces = tuple(replace(piece, front=piece.back, back=None) for piece in deck.pieces if piece.back)
    title = game.say("sheet.backs_of", title=deck.title)
    return [fronts, replace(fronts, title=title, pieces=pieces, advice=game.say("answers.glue"))]


def _warn_of_drift(sides: Sequence[Side], faces: GameFaces, findings: Findings) -> None:
    """Warns where neighbouring backs differ at their edges.

    Backs land a little off, so each then shows a strip of its neighbour, which marks the card. That does not matter for
    a piece whose back is the same as its front.
    """
    for side in (side for side in sides if side.is_back):
        slots = [
            slot
            for slot in side.sheet.slots
            if slot.component.layout == "cut" and slot.piece.back is not slot.piece.front
        ]
        for one, other in itertools.combinations(slots, 2):
            shared = one.box.grow(0.01).clip(other.box)
            if min(shared.size) > 0 and edges.differ(
                *(faces.render_face(slot.component, slot.piece, back=True) for slot in (one, other))
            ):
                findings.warning(one.component.place, Message("sheet.backs_differ", title=one.component.title))


class _Composer:
    def __init__(self, game: LoadedGame, faces: GameFaces, paper: Size, sheet_count: int) -> None:
        self._game, self._faces, self._paper, self._sheet_count = game, faces, paper, sheet_count
        self._bookmarked: set[tuple[Component, bool]] = set()

    def make_page(self, side: Side) -> Page:
        sheet = side.sheet
        faces = [
            place_face(
                self._faces.render_face(slot.component, slot.piece, back=slot.is_back),
                slot.box,
                slot.turn,
                slot.window,
                clip_to_bleed(slot.component, slot.bleed),
            )
            for slot in sheet.slots
        ]
        folds = draw_lines([sheet.fold], dashed=True) if sheet.fold else ()
        nodes = (
            *faces,
            *self._draw_outlines(sheet),
            *draw_piece_marks(sheet, self._faces),
            *draw_lines(sheet.marks),
            *folds,
            *self._draw_board_aids(sheet),
            draw_label(self._game, self._faces, side, self._sheet_count, self._paper),
        )
        return Page(self._paper, nodes, tuple(self._list_bookmarks(side)))

    def _draw_outlines(self, sheet: Sheet) -> Iterator[Node]:
        """Draws a hairline just outside each piece that is no rectangle, and the creases of a box.

        On dark art, the lines get a white rim so that they can be seen.
        """
        for slot in (slot for slot in sheet.slots if not (slot.component.is_rectangle or slot.is_back)):
            component = slot.component
            paints = (
                [self._game.settings.look.colour]
                if component.die.cuts
                else edges.list_edge_paints(self._faces.render_face(component, slot.piece))
            )
            is_dark = any(not isinstance(paint, str) or palette.compute_luminance(paint) < _DARK for paint in paints)
            outline = list_cuts(component, _RIM / 2 if is_dark else MARK_WIDTH)
            pens = [(palette.WHITE, _RIM), (palette.BLACK, MARK_WIDTH)] if is_dark else [(palette.BLACK, MARK_WIDTH)]
            lines = (
                node
                for colour, width in pens
                for own, dashed in ((outline, False), (component.die.creases, True))
                for node in draw_lines(own, dashed=dashed, colour=colour, width=width)
            )
            yield Group(tuple(lines), compute_placement(component.size, slot.box, slot.turn))

    def _list_bookmarks(self, side: Side) -> Iterator[str]:
        for component in side.sheet.components:
            if (component, side.is_back) not in self._bookmarked and not (side.is_back and component.layout == "pages"):
                self._bookmarked.add((component, side.is_back))
                yield self._game.say("sheet.backs_of", title=component.title) if side.is_back else component.title

    def _draw_board_aids(self, sheet: Sheet) -> Iterator[Node]:
        say = self._game.say
        for tab in sheet.tabs:
            upright = tab.box.height > tab.box.width
            size = tab.box.size.rotate() if upright else tab.box.size
            yield place_face(
                self._faces.render_unchecked("sheet/tab.svg", size, text=say("sheet.tab", number=tab.under)),
                tab.box,
                3 if upright else 0,
            )
        # The help speaks of the game's board, which a page on several sheets of paper is not.
        if not sheet.part or sheet.part[1:] == (1, 1) or sheet.slots[0].component.stock == "paper":
            return
        top = max(y for line in sheet.marks for _, y in line) + marks.MARK_LENGTH
        size = _BOARD_HELP._replace(width=min(_BOARD_HELP.width, self._paper.width - 2 * marks.LABEL_MARGIN))
        if top + size.height < self._paper.height - 2 * marks.LABEL_MARGIN and size.width >= _NARROWEST_BOARD_HELP:
            number, columns, rows = sheet.part
            face = self._faces.render_unchecked(
                "sheet/board-help.svg", size, number=number, columns=columns, rows=rows,
                heading=say("sheet.assembly"), text=say("guide.board_text"),
            )  # fmt: skip
            yield place_face(face, Rect((self._paper.width - size.width) / 2, top, *size))
