"""The simulated players. All but the hoarder are "ordinary"."""

from dataclasses import dataclass, replace

from generator.kinds.lodging.play_tests.engine import Match, Plot
from generator.kinds.lodging.rules.amounts import Amount

# A free lodging is given this cost, so that a hoarder declines even that.
_NEXT_TO_NOTHING = 1e-9


@dataclass(frozen=True)
class Strategy:
    """Decides when a simulated player buys, builds and sits out.

    The player buys if the expected rent is more than `margin` times the cost, and the share `reserve` of the starting
    stock's worth is left afterwards.
    """

    margin: float
    reserve: float
    swaps_to_buy: bool = True
    # A tent earns less than a lodging for the same outlay, so it needs a margin of its own.
    tent_margin: float | None = None
    fears_rent_rise: bool = False

    def buys(self, match: Match, seat: int, plot: Plot) -> bool:
        rent = match.game.compute_rent(plot.lodging, match.count_owned_of_colour(seat, plot) + 1)
        return self._is_worth_paying(match, seat, plot.lodging.price, match.game.compute_worth(rent), self.margin)

    def sits_out(self, match: Match, seat: int) -> bool:
        return self.fears_rent_rise or not match.list_owned(seat)

    def complete_colours(self, match: Match, seat: int) -> None:
        """Counts the lodging's rent, and what it adds to the rents of the others of its colour."""
        game = match.game
        colours = [plot.lodging.colour for plot in match.list_owned(seat)]
        for plot in match.plots.values():
            if (owned := colours.count(plot.lodging.colour)) > 1 and match.may_complete(seat, plot):
                before, after = (
                    count * game.compute_worth(game.compute_rent(plot.lodging, count)) for count in (owned, owned + 1)
                )
                price = match.compute_completion_price(plot)
                if self._is_worth_paying(match, seat, price, after - before, self.margin):
                    match.complete(seat, plot)

    def build(self, match: Match, seat: int) -> None:
        game, tents = match.game, match.game.settings.tent
        if not self.tent_margin:
            return
        best_yield = max(((tent.rent - 1) / tent.cost for tent in tents), default=0)
        worth_a_rent = _estimate_rent_income(match)
        for plot in match.list_owned(seat):
            bare = game.compute_worth(game.compute_rent(plot.lodging, match.count_owned_of_colour(seat, plot)))
            if worth_a_rent * bare * best_yield <= self.tent_margin * game.compute_worth(plot.lodging.price):
                continue
            for index in reversed(range(len(tents))):
                extra = bare * (tents[index].rent - (1 if plot.tent is None else tents[plot.tent].rent))
                if match.may_build(seat, plot, index) and self._is_worth_paying(
                    match, seat, plot.lodging.compute_tent_cost(tents[index]), extra, self.tent_margin
                ):
                    match.build(seat, plot, index)

    def _is_worth_paying(self, match: Match, seat: int, price: Amount, rent: float, margin: float) -> bool:
        game = match.game
        gain = _estimate_rent_income(match) * rent
        cost = game.compute_worth(price) or _NEXT_TO_NOTHING
        if (
            gain <= margin * cost
            or (swaps := match.plan_swaps(seat, price)) is None
            or (swaps and not self.swaps_to_buy)
        ):
            return False
        cost += sum(
            count * (game.settings.swap * game.unit_worth[given] - game.unit_worth[taken])
            for given, taken, count in swaps
        )
        left = game.compute_worth(match.ledger.stocks[seat]) - cost
        return gain > margin * cost and left >= self.reserve * game.compute_worth(game.start_stock)


def _estimate_rent_income(match: Match) -> float:
    """Estimates what one unit of rent is worth over the rest of the meeting."""
    rivals = len(match.seats) - 1
    visits = (match.rounds - match.round + 0.5) * rivals / len(match.game.ring)
    # Rent also sets a rival back, which counts for more the fewer rivals there are.
    return visits * (1 + 1 / max(1, rivals))


_BUILDER = Strategy(margin=1.2, reserve=0.45, tent_margin=2)
STRATEGIES = {
    "hoarder": Strategy(margin=float("inf"), reserve=0),
    "cautious": Strategy(margin=1.5, reserve=0.6, swaps_to_buy=False, fears_rent_rise=True),
    "eager": Strategy(margin=0.3, reserve=0.1),
    "builder": _BUILDER,
    # This plays like the builder but never builds, to measure what tents alone are worth.
    "no_tents": replace(_BUILDER, tent_margin=None),
}
ORDINARY = ("cautious", "eager", "builder")
