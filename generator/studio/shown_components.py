"""The components that the studio shows."""

from generator.core.components import Component
from generator.game.loading import LoadedGame


def list_shown_components(game: LoadedGame) -> list[Component]:
    """Returns those that are printed, and the kinds' close-ups of records that have no piece of their own."""
    return [*game.components, *(component for kind in game.loaded_kinds for component in kind.list_close_ups())]
