"""Proves that, played as trumps, no card wins everything or nothing."""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple


class Trump(NamedTuple):
    """One figure of all cards. A card without a value loses to any card that has one."""

    values: Sequence[Fraction | None]
    low_wins: bool


class Standing(NamedTuple):
    """For each figure, how many other cards a card beats, and how many beat it."""

    wins: tuple[int, ...]
    losses: tuple[int, ...]

    @property
    def is_unbeatable(self) -> bool:
        return not any(self.losses) and any(self.wins)

    @property
    def is_hopeless(self) -> bool:
        return not any(self.wins)


def rank_cards(trumps: Sequence[Trump]) -> list[Standing]:
    return _combine([_count_duels(trump) for trump in trumps])


def find_figure_to_turn(trumps: Sequence[Trump]) -> int | None:
    """Returns the index of a figure whose other direction would leave no card unbeatable or hopeless."""
    duels = [_count_duels(trump) for trump in trumps]
    # The figures that matter most tend to come first, and should stay as they are.
    for index in reversed(range(len(trumps))):
        turned = _count_duels(trumps[index]._replace(low_wins=not trumps[index].low_wins))
        standings = _combine([*duels[:index], turned, *duels[index + 1 :]])
        if not any(own.is_unbeatable or own.is_hopeless for own in standings):
            return index
    return None


def _count_duels(trump: Trump) -> list[tuple[int, int]]:
    """Returns each card's wins and losses in this figure."""
    order = sorted({value for value in trump.values if value is not None}, reverse=trump.low_wins)
    rank_of: dict[Fraction | None, int] = {value: rank for rank, value in enumerate(order, 1)}
    ranks = [rank_of.get(value, 0) for value in trump.values]
    ordered = sorted(ranks)
    return [(bisect_left(ordered, rank), len(ranks) - bisect_left(ordered, rank + 1)) for rank in ranks]


def _combine(duels: Sequence[Sequence[tuple[int, int]]]) -> list[Standing]:
    return [Standing(*zip(*card, strict=True)) for card in zip(*duels, strict=True)]
