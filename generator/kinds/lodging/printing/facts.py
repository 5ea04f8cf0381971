"""The values that a lodging game's rule sheet can use. Every figure is computed from the model."""

from collections.abc import Callable, Sequence
from functools import partial

from generator.game.kind import Sources
from generator.kinds.lodging.rules.amounts import Amount, format_with_names
from generator.kinds.lodging.rules.model import Corner, Lodging, LodgingGame
from generator.kinds.lodging.rules.seating import LARGEST_TEAM


def collect_facts(
    game: LodgingGame, resources: Sequence[str], tents: Sequence[str], sources: Sources
) -> dict[str, object]:
    """Returns the rule sheet's variables. `resources` and `tents` are the names as they are printed."""
    settings, example = game.settings, choose_example_lodging(game)
    named = partial(
        format_with_names, resources=settings.resource, names=resources, conjunction=sources.language.say("and")
    )
    winner, children = game.winning_resource, sources.choice.players or 0
    return {
        "players": settings.players,
        "start_stock": named(game.start_stock),
        "start_bonus": named(game.start_bonus),
        "energy_bonus": named(game.energy_bonus),
        "winning_resource": f"{{{settings.resource[winner].id}}}\u00a0{resources[winner]}",
        "swap": settings.swap,
        "rent_rise_factor": settings.rent_rise_factor,
        "rent_rise_turns": settings.rent_rise_turns,
        "colour_bonus": settings.colour_bonus,
        "corners": {field.id: field.name for field in game.ring if isinstance(field, Corner)},
        "whole_colour": settings.builds_on_whole_colour,
        "drops_out": settings.drops_out,
        "tally": settings.purses != "notes",
        "pencil": settings.pencil,
        "even": _describe_even_start(game, named),
        "most_children": settings.players * LARGEST_TEAM,
        "teams": {"children": children} if children > settings.players else None,
        "tents": [
            {**tent.model_dump(), "name": name, "icon": f"{{{tent.id}}}"}
            for tent, name in zip(settings.tent, tents, strict=True)
        ],
        "example": {
            "name": example.name,
            "price": named(example.price),
            "hand_back": named(example.hand_back),
        },
    }


def choose_example_lodging(game: LodgingGame) -> Lodging:
    """Prefers a lodging with an odd price, so that the example shows how half the price is rounded."""
    return max(
        game.lodgings,
        key=lambda lodging: (max(lodging.price) == sum(lodging.price) == 9, max(lodging.price) % 2),
    )


def _describe_even_start(game: LodgingGame, named: Callable[[Amount], str]) -> dict[str, object] | None:
    """Describes the even start, but only for the numbers of players that this set is printed for."""
    if not (even := game.settings.even):
        return None
    tables = range(2, game.settings.players + 1)
    return {
        "early_purchases": {count: early for count in tables if (early := even.early_purchases.get(count))},
        "has_bonus": not all(map(even.early_purchases.get, tables)),
        "seat_bonus": named(game.seat_bonus),
    }
