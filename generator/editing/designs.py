"""Lists the components of a game whose fronts or backs can be designed."""

from dataclasses import dataclass

from generator.core.geometry import Size
from generator.core.outlines import Shape
from generator.editing.deck_sides import ComputedSide, DeckSide
from generator.editing.design_side import SIDE_SETTINGS, DesignColumn, DesignSide
from generator.editing.kind_side import KindSide
from generator.folder.settings import Key
from generator.game.list_cards import ListCardKind
from generator.game.loading import LoadedGame


@dataclass(frozen=True)
class CardDesign:
    id: str
    title: str
    size: Size
    shape: Shape
    # Its table in game.toml.
    key: Key
    # By "front" and "back". A kind may offer only one of them.
    sides: dict[str, DesignSide]
    # What a kind offers has a fixed size and shape, and fixed columns.
    is_deck: bool = True

    @property
    def columns(self) -> list[DesignColumn]:
        """Those of its first side. A kind's backs have other columns than its fronts."""
        return next(iter(self.sides.values())).columns


def list_designs(game: LoadedGame) -> dict[str, CardDesign]:
    """By the component's id. No table is read until a side is asked for something that needs it."""
    components, designs = {component.id: component for component in game.components}, {}
    for kind in game.loaded_kinds:
        for name, offers in kind.list_designable_sides().items():
            if own := components.get(name):
                sides: dict[str, DesignSide] = {
                    side: KindSide(game, own, side, offer) for side, offer in offers.items()
                }
                key = next(iter(offers.values())).key[:-1]
                designs[name] = CardDesign(name, own.title, own.size, own.shape, key, sides, is_deck=False)
    for deck_key, deck in game.decks.items():
        title = components[deck.id].title if deck.id in components else deck.title or deck.id
        owner = game.kinds.get(str(deck_key[0]))
        sides = {
            side: ComputedSide(game, deck_key, deck, side, owner)
            if isinstance(owner, ListCardKind)
            else DeckSide(game, deck_key, deck, side)
            for side in SIDE_SETTINGS
        }
        designs[deck.id] = CardDesign(deck.id, title, deck.size, deck.shape, deck_key, sides)
    return designs
