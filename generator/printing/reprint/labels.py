"""Names a piece to throw out by what a player can see on it."""

from generator.core.components import Component, Piece
from generator.drawing.nodes import Run, walk_nodes
from generator.game.loading import LoadedGame
from generator.printing.game_faces import GameFaces
from generator.writers.pdf.manifest import PrintedPiece


def label_discard(entry: PrintedPiece, game: LoadedGame, faces: GameFaces) -> tuple[str, str]:
    """Returns its number and its name. Either may be empty, and both are if the component's title says it all."""
    component = next((part for part in game.components if part.id == entry.component), None)
    number = end if (end := entry.piece.rpartition("-")[2]).isdecimal() else ""
    if component and component.layout == "pages":
        return number and game.say("piece.page", number=number), ""
    # A running id goes to another card when rows move.
    is_running = entry.piece == f"{entry.component}-{number}"
    pieces = component.pieces if component and not is_running else ()
    successor = next((piece for piece in pieces if piece.id == entry.piece and not piece.has_running_id), None)
    # Earlier releases stored no names for some pieces.
    name = entry.name or (successor.name if successor and successor.is_name_printed else "")
    if component and pieces and _shows_own_id(component, successor or pieces[0], faces):
        return entry.piece, name
    if name or entry.piece == entry.component or (successor and len(pieces) == 1):
        return "", name
    return game.say("piece.number", number=number) if number else entry.piece, ""


def _shows_own_id(component: Component, piece: Piece, faces: GameFaces) -> bool:
    """A running id does not count: it is no help to find a card, since it changes when rows move."""
    nodes = () if piece.has_running_id else faces.render(component, piece).drawing.nodes
    return any(isinstance(node, Run) and node.text == piece.id for node, _ in walk_nodes(nodes))
