"""A lodging game's facts. Cards, board, rule sheet and simulation all take their figures from here."""

import hashlib
import json
import operator
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import cycle, islice
from typing import Any

from generator.core.problems import Place
from generator.kinds.lodging.rules.amounts import Amount, multiply_amount
from generator.kinds.lodging.rules.effects import Effect
from generator.kinds.lodging.rules.settings import LodgingSettings, Tent

DIE_SIDES = 6
CORNERS = ("start", "energy", "rest", "rent_rise")
_FIGURES: dict[str, Any] = {
    **dict.fromkeys(("players", "swap", "rent_rise_factor", "rent_rise_turns", "colour_bonus", "drops_out"), True),
    **dict.fromkeys(("builds_on_whole_colour", "completion_price"), True),
    "even": {"is_on", "always_for", "early_purchases"},
    "resource": {"__all__": {"notes"}},
    "tent": {"__all__": {"cost", "rent", "refund", "markers"}},
}


@dataclass(frozen=True)
class Lodging:
    id: str
    name: str
    # Its index among the colours of game.toml.
    colour: int
    price: Amount
    rent: Amount
    image: str
    place: Place
    # The cells of its extra columns, which a user's own template can show.
    extras: tuple[tuple[str, str], ...] = ()

    @property
    def hand_back(self) -> Amount:
        return multiply_amount(self.price, Fraction(1, 2))

    def compute_tent_cost(self, tent: Tent) -> Amount:
        return multiply_amount(self.price, tent.cost)

    def compute_tent_refund(self, tent: Tent) -> Amount:
        return multiply_amount(self.rent, tent.refund)


@dataclass(frozen=True)
class Corner:
    id: str
    name: str


Field = Lodging | Corner


@dataclass(frozen=True)
class Event:
    id: str
    title: str
    text: str
    effect: Effect | None
    image: str
    count: int
    place: Place
    extras: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class LodgingGame:
    settings: LodgingSettings
    lodgings: tuple[Lodging, ...]
    # The fields in the order of play, from Start.
    ring: tuple[Field, ...]
    events: tuple[Event, ...]
    start_stock: Amount
    start_bonus: Amount
    energy_bonus: Amount
    winning_resource: int
    seat_bonus: Amount = ()

    @cached_property
    def drawn_events(self) -> list[Event]:
        """The events in play, one entry for each copy.

        A pencil game's table has one for each throw of two dice, and repeats them if there are fewer.
        """
        copies = [event for event in self.events for _ in range(event.count)]
        return list(islice(cycle(copies), DIE_SIDES**2)) if self.settings.pencil else copies

    def compute_fingerprint(self) -> str:
        """Differs whenever a figure does that decides how many notes and markers are needed."""
        rules = self.settings.model_dump(include=_FIGURES)
        ring = [(field.colour, field.price, field.rent) if isinstance(field, Lodging) else None for field in self.ring]
        events = [event.effect and astuple(event.effect) for event in self.drawn_events]
        amounts = self.start_stock, self.start_bonus, self.energy_bonus, self.seat_bonus, self.winning_resource
        return hashlib.sha256(json.dumps([rules, ring, events, amounts], sort_keys=True).encode()).hexdigest()[:12]

    def count_same_colour(self, lodging: Lodging) -> int:
        return sum(other.colour == lodging.colour for other in self.lodgings)

    def compute_rent(self, lodging: Lodging, owned_of_colour: int, tent: Tent | None = None) -> Amount:
        return _compute_rent(lodging.rent, self.settings.colour_bonus, owned_of_colour, tent.rent if tent else 1)

    @cached_property
    def unit_worth(self) -> tuple[float, ...]:
        """What one unit of each resource is worth in the winning resource, after the last swaps."""
        return tuple(
            1 if index == self.winning_resource else 1 / self.settings.swap for index in range(len(self.start_stock))
        )

    def compute_worth(self, amount: Sequence[int]) -> float:
        return float(sum(map(operator.mul, amount, self.unit_worth)))


@lru_cache(maxsize=4096)
def _compute_rent(single: Amount, colour_bonus: float, owned_of_colour: int, tent_factor: int) -> Amount:
    """Rounds the colour bonus up first, so that each further lodging adds something and a tent multiplies exactly."""
    steps = multiply_amount(single, Fraction(str(colour_bonus)))
    return tuple((rent + step * (owned_of_colour - 1)) * tent_factor for rent, step in zip(single, steps, strict=True))


def arrange_ring(corners: list[Corner], lodgings: list[Lodging]) -> tuple[Field, ...]:
    """Puts a quarter of the lodgings after each corner. The first sides take any that are left over."""
    per_side, extra = divmod(len(lodgings), len(corners))
    ring: list[Field] = []
    for side, corner in enumerate(corners):
        first = side * per_side + min(side, extra)
        ring += [corner, *lodgings[first : first + per_side + (side < extra)]]
    return tuple(ring)


def map_field_positions(fields: Sequence[Field], names: Sequence[str]) -> dict[str, int]:
    """Maps each field's id and name to its position. If one field's id equals another's name, the name wins."""
    return {field.id: at for at, field in enumerate(fields)} | {name: at for at, name in enumerate(names)}
