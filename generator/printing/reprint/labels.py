"""Names a piece to throw out by what a player can see on it."""

from generator.core.messages import shorten
from generator.drawing.nodes import Run, walk_nodes
from generator.game.loading import LoadedGame
from generator.printing.game_faces import GameFaces
from generator.writers.pdf.manifest import Entry

_LONGEST_LABEL = 40


def label_discard(entry: Entry, game: LoadedGame, faces: GameFaces) -> tuple[str, str]:
    """Returns its number and its name. Either may be empty, and both are if the component's title says it all.

    The earlier print holds no words of a piece that has no name, so they are taken from the piece that replaces it.
    """
    component = next((part for part in game.components if part.id == entry.component), None)
    if not component or not component.pieces:
        return "", entry.name
    number = end if (end := entry.piece.rpartition("-")[2]).isdecimal() else ""
    if component.layout == "pages":
        return number and game.say("changes.page", number=number), ""
    successor = next((piece for piece in component.pieces if piece.id == entry.piece), None)
    model = successor or component.pieces[0]
    nodes = walk_nodes(faces.render(component, model).drawing.nodes)
    words = list(dict.fromkeys(node.text.strip() for node, _ in nodes if isinstance(node, Run)))
    if model.id in words and not model.has_running_id:
        return entry.piece, entry.name
    if entry.name or (successor and len(component.pieces) == 1):
        return "", entry.name
    # A running id goes to another card when rows move, so the successor's words could be the wrong ones.
    if successor and words and not successor.has_running_id:
        return "", shorten(" ".join(words), _LONGEST_LABEL)
    return game.say("changes.number", number=number) if number else entry.piece, ""
