"""Plays races with a seeded die, and times them."""

import random
import statistics
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from generator.kinds.track.rules.race import Race

# Estimates for children at a table: a roll with its move, and what a special field or a task adds.
ROLL_SECONDS, FIELD_SECONDS, TASK_SECONDS = 15, 10, 45
# A game that lasts longer is broken off.
LONGEST_MINUTES = 240
# An estimate rests on this many games, or on fewer if together they would last longer than these minutes.
_ESTIMATE_GAMES, _ESTIMATE_MINUTES = 400, 12_000


class Outcome(NamedTuple):
    minutes: float
    rounds: int
    # The winner's seat, from 0, or None if the game was broken off.
    winner: int | None
    # How often a roll ended on each special field.
    landings: Counter[int]


class TimedRace(NamedTuple):
    """A race and what takes time in it."""

    race: Race
    special_fields: Collection[int]
    task_fields: Collection[int]
    players: int

    def play(self, chance: random.Random) -> Outcome:
        fields, waits = [0] * self.players, [0] * self.players
        seconds, turn, landings = 0, 0, Counter[int]()
        while seconds < LONGEST_MINUTES * 60:
            seat = turn % self.players
            if waits[seat]:
                waits[seat] -= 1
                turn += 1
                continue
            move = self.race.moves[fields[seat]][int(chance.random() * 6)]
            seconds += ROLL_SECONDS
            if move.landing is not None and move.landing in self.special_fields:
                landings[move.landing] += 1
                seconds += FIELD_SECONDS + TASK_SECONDS * (move.landing in self.task_fields)
            if move.end == self.race.goal:
                return Outcome(seconds / 60, turn // self.players + 1, seat, landings)
            fields[seat], waits[seat] = move.end, max(0, move.turns - 1)
            turn += move.turns > 0
        return Outcome(LONGEST_MINUTES, turn // self.players + 1, None, landings)

    def play_many(self, games: int, seed: int | str) -> list[Outcome]:
        chance = random.Random(seed)
        return [self.play(chance) for _ in range(games)]

    def estimate_minutes(self, seed: int) -> float:
        chance, games, total = random.Random(seed), 0, 0.0
        while games < _ESTIMATE_GAMES and total < _ESTIMATE_MINUTES:
            games, total = games + 1, total + self.play(chance).minutes
        return total / games


def average_minutes(outcomes: Sequence[Outcome]) -> float:
    return statistics.fmean(outcome.minutes for outcome in outcomes)


def find_percentile(outcomes: Sequence[Outcome], share: float) -> float:
    """Returns the minutes within which this share of the games ends."""
    return sorted(outcome.minutes for outcome in outcomes)[int(share * len(outcomes))]
