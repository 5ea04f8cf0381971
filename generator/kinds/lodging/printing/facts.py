"""The values that a lodging game's rule sheet can use. Every figure is computed from the model."""

from collections.abc import Callable
from functools import partial

from generator.game.kind import Sources
from generator.kinds.lodging.printing.theme import Theme
from generator.kinds.lodging.rules.amounts import Amount, format_with_names
from generator.kinds.lodging.rules.model import Corner, Lodging, LodgingGame
from generator.kinds.lodging.rules.seating import LARGEST_TEAM
from generator.kinds.lodging.rules.settings import EvenStart


def collect_facts(game: LodgingGame, theme: Theme, sources: Sources) -> dict[str, object]:
    """Returns the rule sheet's variables."""
    settings, example, say = game.settings, choose_example_lodging(game), theme.say
    named = partial(format_with_names, names=theme.resources, conjunction=say("and"))
    winner, children = theme.resources[game.winning_resource], sources.choice.players or 0
    return {
        "players": settings.players,
        "is_for_any_number": not children,
        "player_range": say("rules.players", least=settings.players if children else 2, most=settings.players),
        "start_stock": named(game.start_stock),
        "start_bonus": named(game.start_bonus),
        "energy_bonus": named(game.energy_bonus),
        "winning_resource": f"{winner['icon']}\u00a0{winner['many']}",
        "meaning": winner["meaning"],
        "swap": settings.swap,
        "rent_rise_factor": settings.rent_rise_factor,
        "rent_rise_turns": settings.rent_rise_turns,
        "rent_rise": {
            "factor": say("rules.factor", count=settings.rent_rise_factor),
            "turns": say("rules.turns", count=settings.rent_rise_turns),
        },
        "colour_bonus": settings.colour_bonus,
        "corners": {field.id: field.name for field in game.ring if isinstance(field, Corner)},
        "whole_colour": settings.builds_on_whole_colour,
        "completion": settings.completion_price and say("rules.factor", count=settings.completion_price),
        "drops_out": settings.drops_out,
        "tally": settings.purses != "notes",
        "pencil": settings.pencil,
        "owner_markers": bool(settings.owner_markers) and not settings.pencil,
        "even": settings.even and _describe_even_start(game, settings.even, theme, named, is_fixed=bool(children)),
        "most_children": settings.players * LARGEST_TEAM,
        "teams": _describe_teams(children, settings.players, theme),
        "lodging": theme.lodging,
        "building": theme.building,
        "resources": theme.resources,
        "pictures": theme.pictures,
        "icons": {
            "goal": settings.resource[game.winning_resource].id,
            "resource": settings.resource[0].id,
            "building": theme.building["icon"].strip("{}"),
        },
        "tents": [
            {
                **tent.model_dump(),
                **words,
                "cost_factor": say("rules.factor", count=tent.cost),
                "rent_factor": say("rules.factor", count=tent.rent),
                "refunds": say("rules.times", count=tent.refund),
            }
            for tent, words in zip(settings.tent, theme.tents, strict=True)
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


def _describe_teams(children: int, seats: int, theme: Theme) -> dict[str, object] | None:
    if children <= seats:
        return None
    size, larger = divmod(children, seats)
    sizes = [(count, own) for count, own in ((larger, size + 1), (seats - larger, size)) if count]
    parts = [theme.say("rules.teams", count=count, size=own) for count, own in sizes]
    return {"children": children, "sizes": f" {theme.say('and')} ".join(parts)}


def _describe_even_start(
    game: LodgingGame, even: EvenStart, theme: Theme, named: Callable[[Amount], str], *, is_fixed: bool
) -> dict[str, object]:
    """Describes the even start for the numbers of players that this set is printed for: as a `rule`, and as a `tip`."""
    most = game.settings.players
    tables = range(most if is_fixed else 2, most + 1)

    def name_tables(counts: list[int]) -> str:
        if len(counts) == len(tables):
            return ""
        return theme.say(
            "rules.tables", counts=counts, is_open=len(counts) > 1 and counts == [*range(counts[0], most + 1)]
        )

    def describe(counts: list[int]) -> dict[str, str] | None:
        picking = [count for count in counts if even.early_purchases.get(count)]
        others = [count for count in counts if count not in picking]
        picks = [
            theme.say(
                "rules.picks", count=even.early_purchases[count], table=name_tables([count]) if picking[1:] else ""
            )
            for count in picking
        ]
        words = {
            "picks": ", ".join(picks),
            "picks_for": name_tables(picking) if picking else "",
            "bonus": named(game.seat_bonus) if others else "",
            "bonus_for": name_tables(others) if others else "",
        }
        return words if counts else None

    return {
        "early_purchases": {count: early for count in tables if (early := even.early_purchases.get(count))},
        "has_bonus": not all(map(even.early_purchases.get, tables)),
        "seat_bonus": named(game.seat_bonus),
        "rule": describe([count for count in tables if even.is_rule_for(count)]),
        "tip": describe([count for count in tables if not even.is_rule_for(count)]),
    }
