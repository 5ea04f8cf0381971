"""The rules of a lodging game. Choices are left to each seat's strategy."""

import random
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from generator.kinds.lodging.rules.amounts import Amount, multiply_amount
from generator.kinds.lodging.rules.bank import BANK, Ledger
from generator.kinds.lodging.rules.effects import Effect
from generator.kinds.lodging.rules.model import DIE_SIDES, Corner, Lodging, LodgingGame
from generator.kinds.lodging.rules.settings import EvenStart

# A deck of nothing but "roll again" must not make a turn endless.
_MOST_ROLLS_A_TURN = 10


class Strategy(Protocol):
    def buys(self, match: "Match", seat: int, plot: "Plot") -> bool: ...
    def sits_out(self, match: "Match", seat: int) -> bool: ...
    def complete_colours(self, match: "Match", seat: int) -> None: ...
    def build(self, match: "Match", seat: int) -> None: ...


@dataclass
class Player:
    strategy: Strategy
    position: int = 0
    laps: int = 0
    rent_rise_turns: int = 0
    # Whether the markers were taken in this very turn, which is not one of the "next" turns.
    rent_rise_is_new: bool = False
    sitting_out: bool = False
    misses_turns: int = 0
    out_in_round: int | None = None


@dataclass
class Investment:
    """A purchase or a tent, and the rent that it brought, both in end-of-game worth."""

    position: int
    tent: int | None
    cost: float
    in_first_lap: bool
    earned: float = 0


@dataclass(eq=False)
class Plot:
    lodging: Lodging
    position: int
    owner: int | None = None
    # An index into the game's tents.
    tent: int | None = None
    purchase: Investment | None = None
    building: Investment | None = None


@dataclass
class Log:
    landings: list[int]
    peak_tents: list[int]
    investments: list[Investment] = field(default_factory=list)


class Match:
    def __init__(self, game: LodgingGame, strategies: Sequence[Strategy], chance: random.Random, rounds: int) -> None:
        self.game, self.rounds, self.round = game, rounds, 1
        self.players = [Player(strategy) for strategy in strategies]
        self.plots = {at: Plot(spot, at) for at, spot in enumerate(game.ring) if isinstance(spot, Lodging)}
        self.ledger = Ledger(len(strategies), game.settings.resource)
        self.log = Log([0] * len(game.ring), [0] * len(game.settings.tent))
        self.roll: Callable[[], int] = lambda: 1 + int(chance.random() * DIE_SIDES)
        cards = [event.effect for event in game.drawn_events]
        self._chance = chance
        self.deck = deque(chance.sample(cards, len(cards)))
        self._owned: list[list[Plot]] = [[] for _ in strategies]
        # The seats that are still in the game.
        self.seats = list(range(len(strategies)))
        for seat in self.seats:
            self.ledger.transfer_all(BANK, seat, game.start_stock)
        if (even := game.settings.even) and even.is_rule_for(len(self.seats)):
            self._apply_even_start(even)

    def _apply_even_start(self, even: EvenStart) -> None:
        purchases = even.early_purchases.get(len(self.seats), 0)
        for seat in () if purchases else self.seats:
            self.ledger.transfer_all(BANK, seat, [count * seat for count in self.game.seat_bonus])
        for seat in self.seats[::-1] * purchases:
            free = [plot for plot in self.plots.values() if plot.owner is None]
            if wanted := [plot for plot in free if self.players[seat].strategy.buys(self, seat, plot)]:
                plot = max(wanted, key=partial(self._rate_early_purchase, seat))
                self.buy(seat, plot, plot.lodging.hand_back)
        # Early purchases are at half price, so they say nothing about whether the full prices are right.
        self.log.investments.clear()

    def _rate_early_purchase(self, seat: int, plot: Plot) -> float:
        """Returns the two rents that a lodging can expect to earn, less the half price that it costs early."""
        rent = self.game.compute_rent(plot.lodging, self.count_owned_of_colour(seat, plot) + 1)
        return 2 * self.game.compute_worth(rent) - self.game.compute_worth(plot.lodging.hand_back)

    def list_owned(self, seat: int) -> list[Plot]:
        return self._owned[seat]

    def play(self) -> list[int]:
        """Plays until the meeting ends or only one solvent player is left. Returns the winners."""
        for self.round in range(1, self.rounds + 1):  # noqa: B020
            for seat, player in enumerate(self.players):
                if player.out_in_round is None and len(self.seats) > 1:
                    self.take_turn(seat)
        return self.finish()

    def finish(self) -> list[int]:
        goal, rate = self.game.winning_resource, self.game.settings.swap
        for seat in self.seats:
            for resource, count in enumerate(self.ledger.stocks[seat]):
                if resource != goal:
                    self.swap(seat, resource, goal, count // rate)
        best = max(self.ledger.stocks[seat][goal] for seat in self.seats)
        return [seat for seat in self.seats if self.ledger.stocks[seat][goal] == best]

    def take_turn(self, seat: int) -> None:
        player = self.players[seat]
        if player.misses_turns:
            player.misses_turns -= 1
        elif not player.sitting_out:
            for _ in range(_MOST_ROLLS_A_TURN):
                if not self._roll_and_move(seat):
                    break
        if player.out_in_round is None:
            if self.game.settings.completion_price:
                player.strategy.complete_colours(self, seat)
            player.strategy.build(self, seat)
        if player.rent_rise_turns and not player.rent_rise_is_new:
            player.rent_rise_turns -= 1
        player.rent_rise_is_new = False
        player.sitting_out &= player.rent_rise_turns > 0

    def count_owned_of_colour(self, seat: int, plot: Plot) -> int:
        return [other.lodging.colour for other in self._owned[seat]].count(plot.lodging.colour)

    def plan_swaps(self, seat: int, amount: Amount) -> list[tuple[int, int, int]] | None:
        """Returns the swaps (given, taken, how many) that let the seat pay, or None if no swaps are enough."""
        rate = self.game.settings.swap
        left = [have - due for have, due in zip(self.ledger.stocks[seat], amount, strict=True)]
        swaps: list[tuple[int, int, int]] = []
        for taken in range(len(left)):
            while left[taken] < 0:
                # The winning resource is given up last.
                givers = [given for given, spare in enumerate(left) if spare >= rate]
                if not givers:
                    return None
                given = max(givers, key=lambda resource: (resource != self.game.winning_resource, left[resource]))
                count = min(-left[taken], left[given] // rate)
                left[given] -= count * rate
                left[taken] += count
                swaps.append((given, taken, count))
        return swaps

    def swap(self, seat: int, given: int, taken: int, count: int) -> None:
        if count:
            self.ledger.transfer(seat, BANK, given, count * self.game.settings.swap)
            self.ledger.transfer(BANK, seat, taken, count)

    def buy(self, seat: int, plot: Plot, price: Amount | None = None) -> bool:
        price = price or plot.lodging.price
        if plot.owner is not None or not self._pay_if_able(seat, BANK, price):
            return False
        plot.owner, plot.purchase = seat, self._invest(seat, plot, None, price)
        self._owned[seat].append(plot)
        return True

    def may_complete(self, seat: int, plot: Plot) -> bool:
        """Whether the seat has more than half of the colour, and so may buy this lodging from wherever it stands."""
        return (
            bool(self.game.settings.completion_price)
            and plot.owner != seat
            and plot.tent is None
            and 2 * self.count_owned_of_colour(seat, plot) > self.game.count_same_colour(plot.lodging)
        )

    def compute_completion_price(self, plot: Plot) -> Amount:
        return multiply_amount(plot.lodging.price, 1 if plot.owner is None else self.game.settings.completion_price)

    def complete(self, seat: int, plot: Plot) -> bool:
        price = self.compute_completion_price(plot)
        seller = BANK if plot.owner is None else plot.owner
        if not self.may_complete(seat, plot) or not self._pay_if_able(seat, seller, price):
            return False
        if seller != BANK:
            self._owned[seller].remove(plot)
        if plot.purchase:
            plot.purchase.earned += self.game.compute_worth(price)
        # It is bought for the sake of its colour, so it says nothing about whether its own price is right.
        plot.owner, plot.purchase = seat, None
        self._owned[seat].append(plot)
        return True

    def may_build(self, seat: int, plot: Plot, tent: int) -> bool:
        if plot.owner != seat or (plot.tent is not None and plot.tent >= tent):
            return False
        needs_colour = self.game.settings.builds_on_whole_colour
        return not needs_colour or self.count_owned_of_colour(seat, plot) == self.game.count_same_colour(plot.lodging)

    def build(self, seat: int, plot: Plot, tent: int) -> bool:
        """A tent that replaces a smaller one costs its full price, less the smaller one's refund."""
        tents = self.game.settings.tent
        if not self.may_build(seat, plot, tent):
            return False
        cost = plot.lodging.compute_tent_cost(tents[tent])
        refund = plot.lodging.compute_tent_refund(tents[plot.tent]) if plot.tent is not None else (0,) * len(cost)
        balance = [due - back for due, back in zip(cost, refund, strict=True)]
        if not self._pay_if_able(seat, BANK, tuple(max(0, part) for part in balance)):
            return False
        self.ledger.transfer_all(BANK, seat, [max(0, -part) for part in balance])
        plot.tent, plot.building = tent, self._invest(seat, plot, tent, tuple(balance))
        standing = sum(other.tent == tent for other in self.plots.values())
        self.log.peak_tents[tent] = max(self.log.peak_tents[tent], standing)
        return True

    def charge(self, seat: int, payee: int, amount: Amount) -> Amount:
        """Makes the seat pay, and returns what it paid.

        The seat swaps, takes down tents and hands back lodgings until it can pay, or else pays what it has and drops
        out. In a game without dropping out, it only swaps, pays what it has and plays on.
        """
        while not self._pay_if_able(seat, payee, amount):
            if not (self._owned[seat] and self.game.settings.drops_out):
                rest = tuple(self.ledger.stocks[seat])
                self.ledger.transfer_all(seat, payee, rest)
                if self.game.settings.drops_out:
                    self.players[seat].out_in_round = self.round
                    self.seats.remove(seat)
                return rest
            # Bare lodgings go first, the poorest of them first: a tent is the greater loss.
            plot = min(
                self._owned[seat], key=lambda plot: (plot.tent is not None, self.game.compute_worth(plot.lodging.rent))
            )
            if plot.tent is not None:
                self.ledger.transfer_all(
                    BANK, seat, plot.lodging.compute_tent_refund(self.game.settings.tent[plot.tent])
                )
                plot.tent = plot.building = None
            else:
                self.ledger.transfer_all(BANK, seat, plot.lodging.hand_back)
                plot.owner = plot.purchase = None
                self._owned[seat].remove(plot)
        return amount

    def apply(self, seat: int, effect: Effect) -> bool:
        """Applies an event's effect, and returns whether the seat rolls again."""
        player = self.players[seat]
        counted = [plot for plot in self._owned[seat] if effect.per == "lodging" or plot.tent is not None]
        amount = tuple(count * (len(counted) if effect.per else 1) for count in effect.amount)
        others = [other for other in self.seats if other != seat]
        match effect.verb:
            case "gain" | "share":
                for payee in [seat, *others] if effect.verb == "share" else [seat]:
                    self.ledger.transfer_all(BANK, payee, amount)
            case "pay" | "give":
                for payee in others if effect.verb == "give" else [BANK]:
                    if player.out_in_round is None:
                        self.charge(seat, payee, amount)
            case "collect":
                for payer in others:
                    self.charge(payer, seat, amount)
            case "move" | "back":
                self._advance(seat, effect.steps if effect.verb == "move" else -effect.steps)
            case "goto":
                self._advance(seat, (effect.field - player.position) % len(self.game.ring))
            case "skip":
                player.misses_turns += 1
        return effect.verb == "again"

    def _roll_and_move(self, seat: int) -> bool:
        player, ring = self.players[seat], self.game.ring
        steps = self.roll()
        corners = sum((player.position + step) % len(ring) not in self.plots for step in range(1, steps))
        self._advance(seat, steps)
        again = False
        for _ in range(corners if self.deck else 0):
            if player.out_in_round is None and len(self.seats) > 1:
                # The dice may give one event twice in a row.
                self.deck.rotate(self._chance.randrange(len(self.deck)) if self.game.settings.pencil else -1)
                # A card without a machine-readable effect counts as neutral.
                again |= bool(self.deck[-1] and self.apply(seat, self.deck[-1]))
        return again and player.out_in_round is None and not player.sitting_out

    def _advance(self, seat: int, steps: int) -> None:
        if not steps:
            return
        player, game = self.players[seat], self.game
        laps, player.position = divmod(player.position + steps, len(game.ring))
        for _ in range(laps):
            player.laps += 1
            self.ledger.transfer_all(BANK, seat, game.start_bonus)
        self.log.landings[player.position] += 1
        spot = game.ring[player.position]
        if not isinstance(spot, Corner):
            self._visit(seat, self.plots[player.position])
        elif spot.id == "energy":
            self.ledger.transfer_all(BANK, seat, game.energy_bonus)
        elif spot.id == "rent_rise":
            player.rent_rise_turns, player.rent_rise_is_new = game.settings.rent_rise_turns, True
            player.sitting_out = player.strategy.sits_out(self, seat)

    def _visit(self, seat: int, plot: Plot) -> None:
        player, game = self.players[seat], self.game
        if plot.owner is None:
            if player.strategy.buys(self, seat, plot):
                self.buy(seat, plot)
        elif plot.owner != seat and not self.players[plot.owner].sitting_out:
            tent = game.settings.tent[plot.tent] if plot.tent is not None else None
            factor = game.settings.rent_rise_factor if player.rent_rise_turns else 1
            rent = game.compute_rent(plot.lodging, self.count_owned_of_colour(plot.owner, plot), tent)
            paid = game.compute_worth(self.charge(seat, plot.owner, tuple(count * factor for count in rent)))
            bare_share = paid / tent.rent if tent else paid
            for investment, share in ((plot.purchase, bare_share), (plot.building, paid - bare_share)):
                if investment:
                    investment.earned += share

    def _pay_if_able(self, seat: int, payee: int, amount: Amount) -> bool:
        if (swaps := self.plan_swaps(seat, amount)) is None:
            return False
        for swap in swaps:
            self.swap(seat, *swap)
        self.ledger.transfer_all(seat, payee, amount)
        return True

    def _invest(self, seat: int, plot: Plot, tent: int | None, cost: Amount) -> Investment:
        self.log.investments.append(
            Investment(plot.position, tent, self.game.compute_worth(cost), not self.players[seat].laps)
        )
        return self.log.investments[-1]
