"""What a piece is called for people who hold it in their hands, and know no ids."""

from generator.core.components import Component
from generator.game.loading import LoadedGame


def name_by_position(game: LoadedGame, component: Component, index: int) -> str:
    """For a piece without a name of its own. Empty if its component's title says it all."""
    if len(component.pieces) == 1:
        return ""
    return game.say("piece.page" if component.layout == "pages" else "piece.number", number=index + 1)
