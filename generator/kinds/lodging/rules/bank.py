"""Tracks each player's resources, and how many notes of each value are needed to hold them."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate

from generator.kinds.lodging.rules.settings import Resource

# The bank's seat in a transfer.
BANK = -1


@lru_cache(maxsize=65536)
def measure_note_demand(amount: int, values: tuple[int, ...]) -> tuple[int, ...]:
    """Splits `amount` into the fewest notes, and sums those of the smallest value, the two smallest, and so on.

    Small notes can stand in for large ones but not the reverse, so these sums are what the printed notes must cover.
    """
    parts = []
    for value in reversed(values[1:]):
        parts.append(amount - amount % value)
        amount %= value
    return tuple(accumulate([amount, *reversed(parts)]))


def measure_note_supply(notes: Mapping[int, int]) -> tuple[int, ...]:
    return tuple(accumulate(value * count for value, count in sorted(notes.items())))


class Ledger:
    """Every player's stock. Nothing changes hands except through `transfer`."""

    def __init__(self, players: int, resources: Sequence[Resource]) -> None:
        self.stocks = [[0] * len(resources) for _ in range(players)]
        # What the bank has taken in, less what it has paid out.
        self.bank = [0] * len(resources)
        self._values = [tuple(sorted(resource.notes)) for resource in resources]
        self.peak_demand = [[0] * len(values) for values in self._values]

    def transfer(self, payer: int, payee: int, resource: int, count: int) -> None:
        (self.bank if payer == BANK else self.stocks[payer])[resource] -= count
        # The payment counts as a separate pile while it changes hands, because the payer needs exact change for it.
        values = self._values[resource]
        piles = [measure_note_demand(stock[resource], values) for stock in self.stocks]
        peaks = self.peak_demand[resource]
        for grade, demand in enumerate(map(sum, zip(measure_note_demand(count, values), *piles, strict=True))):
            if demand > peaks[grade]:
                peaks[grade] = demand
        (self.bank if payee == BANK else self.stocks[payee])[resource] += count

    def transfer_all(self, payer: int, payee: int, amount: Sequence[int]) -> None:
        for resource, count in enumerate(amount):
            if count:
                self.transfer(payer, payee, resource, count)
