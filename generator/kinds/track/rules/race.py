"""The rules of the race, as a Markov chain whose states are the fields on which a pawn can stand."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

from generator.kinds.track.rules.effects import Effect

PIPS = range(1, 7)
Overshoot = Literal["finish", "stay", "bounce"]


class Move(NamedTuple):
    """What one roll does."""

    # The field that the pips lead to, or None if the pawn has to stay.
    landing: int | None
    end: int
    # The turns that it uses up: none if the player rolls again, and more than one if the player then sits out.
    turns: int


@dataclass(frozen=True)
class Race:
    goal: int
    overshoot: Overshoot
    effects: Mapping[int, Effect]

    def find_end(self, field: int) -> int:
        """Returns where a pawn stands after it has landed on `field`. No effect leads past the start or the goal."""
        effect = self.effects.get(field)
        return min(self.goal, max(0, effect.find_target(field))) if effect else field

    @cached_property
    def moves(self) -> list[list[Move]]:
        """For each field before the goal, the move for each number of pips."""
        return [[self._make_move(field, pips) for pips in PIPS] for field in range(self.goal)]

    def _make_move(self, field: int, pips: int) -> Move:
        landing = field + pips
        if landing > self.goal:
            if self.overshoot == "stay":
                return Move(None, field, 1)
            landing = self.goal if self.overshoot == "finish" else max(0, 2 * self.goal - landing)
        effect = self.effects.get(landing)
        turns = {"again": 0, "skip": 1 + effect.number}.get(effect.verb, 1) if effect else 1
        return Move(landing, self.find_end(landing), turns)

    def list_traps(self) -> list[int]:
        """Returns the fields on which a pawn can stand, and from which no rolls lead to the goal."""
        sources = defaultdict(list)
        for field, moves in enumerate(self.moves):
            for move in moves:
                sources[move.end].append(field)
        return sorted(set(map(self.find_end, range(self.goal))) - _search(self.goal, sources))

    def list_unvisited(self) -> list[int]:
        """Returns the fields that no pawn ever gets to."""
        stands = self._find_stands()
        landings = {move.landing for field in stands for move in self.moves[field]}
        return [field for field in range(self.goal) if field not in stands and field not in landings]

    def _find_stands(self) -> set[int]:
        return _search(0, {field: [move.end for move in moves] for field, moves in enumerate(self.moves)}) - {self.goal}

    def compute_expected_turns(self) -> Fraction:
        """Returns the mean number of turns that one player needs. The race must have no traps.

        Each field has an equation: its mean is `turns` plus the means of other fields, weighted by `chances`. The
        fields are substituted away from the last to the first, which keeps the equations short.
        """
        stands = sorted(self._find_stands())
        turns = {field: Fraction(sum(move.turns for move in self.moves[field]), len(PIPS)) for field in stands}
        ends = {field: Counter(move.end for move in self.moves[field] if move.end != self.goal) for field in stands}
        chances = {field: {end: Fraction(ways, len(PIPS)) for end, ways in ends[field].items()} for field in stands}
        for field in reversed(stands):
            own = chances.pop(field)
            leaving = 1 - own.pop(field, Fraction(0))
            turns[field] /= leaving
            for other, theirs in chances.items():
                if weight := theirs.pop(field, None):
                    turns[other] += weight * turns[field]
                    for end, chance in own.items():
                        theirs[end] = theirs.get(end, 0) + weight * chance / leaving
        return turns[0]


def _search(first: int, neighbours: Mapping[int, Iterable[int]]) -> set[int]:
    found, waiting = {first}, [first]
    while waiting:
        fresh = set(neighbours.get(waiting.pop(), ())) - found
        found |= fresh
        waiting += fresh
    return found
