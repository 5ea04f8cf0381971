"""What a home print draws over its pieces: bold lines to cut along, and the number of a piece's set."""

from collections import Counter
from collections.abc import Iterator

from generator.core.components import Piece
from generator.core.geometry import Rect, Size
from generator.drawing.nodes import Group, Node
from generator.printing.game_faces import GameFaces
from generator.printing.placing import compute_placement, draw_lines, list_cuts, place_face
from generator.sheets.layout import Sheet

_CUT_WIDTH = 0.35
_SET_MARK = Size(6, 6)


def draw_piece_marks(sheet: Sheet, faces: GameFaces) -> Iterator[Node]:
    seen: Counter[Piece] = Counter()
    for slot in (slot for slot in sheet.slots if not slot.is_back):
        component = slot.component
        nodes = [*draw_lines(list_cuts(component), width=_CUT_WIDTH)] if component.has_cut_lines else []
        if component.set_mark and sheet.sets:
            # Sets that share a sheet follow each other.
            number = sheet.sets[seen[slot.piece] // slot.piece.count]
            seen[slot.piece] += 1
            face = faces.render_unchecked("sheet/set-mark.svg", _SET_MARK, number=number)
            nodes.append(place_face(face, Rect(*component.set_mark, 0, 0).grow(_SET_MARK.width / 2)))
        if nodes:
            yield Group(tuple(nodes), compute_placement(component.size, slot.box, slot.turn))
