"""Explains the results of a simulation in plain words, and advises what to change."""

import statistics
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction

from generator.core.messages import Message
from generator.folder.toml_files import TomlFile
from generator.game.kind import Tip
from generator.kinds.lodging.play_tests.remedies import Remedies
from generator.kinds.lodging.play_tests.simulation import EARLY_ROUND, Measures
from generator.kinds.lodging.play_tests.supplies import Supplies
from generator.kinds.lodging.rules.amounts import Amount, format_plain_amount, multiply_amount
from generator.kinds.lodging.rules.model import Lodging, LodgingGame

# The targets for four players, as multiples of a fair share of 25%.
_SEAT_LOW, _SEAT_HIGH, _HOARDER_MOST, _KIND_MOST = 0.76, 1.24, 0.6, 1.8
_EARLY_OUT_MOST, _BANK_SHORT_MOST = 0.05, 0.01
# An advised rent aims a little above breaking even.
_ADVISED_PAYBACK = 1.15
# The best of the shipped lodgings pays back twice as much as the median one.
_BARGAIN = 3


def summarise(measures: Measures) -> Iterator[Message]:
    setup = measures.setup
    yield Message("lodging.summary.games", games=setup.games, players=setup.players, rounds=setup.rounds)
    yield Message("lodging.summary.seats", shares=[share.value for share in measures.seat_wins])
    yield Message("lodging.summary.hoarder", share=measures.hoarder_wins.value)
    yield Message(
        "lodging.summary.mixed",
        shares=[
            Message("share", name=_name_strategy(kind), share=share.value) for kind, share in measures.kind_wins.items()
        ],
    )
    yield Message(
        "lodging.summary.tents",
        games=measures.games_with_tents,
        share=measures.builder_wins.value,
        fair=1 / setup.players,
    )
    yield Message("lodging.summary.early_out", round=EARLY_ROUND, share=measures.early_out)
    if paybacks := measures.lodging_payback.values():
        yield Message("lodging.summary.payback", least=min(paybacks), most=max(paybacks))
    yield Message("lodging.summary.bank", share=measures.bank_short)
    yield Message("lodging.summary.neutral", count=measures.neutral_events)


def give_advice(game: LodgingGame, measures: Measures, recommended: Supplies, file: TomlFile) -> Iterator[Tip]:
    """Yields tips on single lodgings first, because one wrong price also distorts the shares of wins.

    A share of wins gets a tip only if its whole confidence interval misses the target.
    """
    for position, lodging in enumerate(game.ring):
        if isinstance(lodging, Lodging) and (
            tip := _advise_on_lodging(game, lodging, position, measures.lodging_payback)
        ):
            yield tip
    fair, remedies = 1 / measures.setup.players, Remedies(game, measures.setup.players, file)
    shares = measures.seat_wins
    if unfair := [share for share in shares if share.low > fair * _SEAT_HIGH or share.high < fair * _SEAT_LOW]:
        worst = max(unfair, key=lambda share: abs(share.value - fair))
        finding = Message("lodging.advice.seat", seat=shares.index(worst) + 1, share=worst.value)
        yield remedies.even_seats(finding, favours_first=shares[0].value > shares[-1].value)
    if measures.hoarder_wins.low > fair * _HOARDER_MOST:
        yield remedies.change_colour_bonus(Message("lodging.advice.hoarder"), 1)
    for kind, share in measures.kind_wins.items():
        if share.low > fair * _KIND_MOST and kind == "builder" and game.settings.tent:
            yield remedies.raise_tents(Message("lodging.advice.builder", share=share.value), "cost")
        elif share.low > fair * _KIND_MOST and kind != "hoarder":
            finding = Message("lodging.advice.style", style=_name_strategy(kind), share=share.value)
            yield remedies.change_colour_bonus(finding, 1 if kind == "cautious" else -1)
    are_shunned = measures.games_with_tents < 0.5 or measures.builder_wins.high < fair
    if game.settings.tent and are_shunned and not game.settings.builds_on_whole_colour:
        yield remedies.raise_tents(Message("lodging.advice.tents"), "rent")
    if measures.early_out > _EARLY_OUT_MOST:
        yield remedies.raise_start_stock(Message("lodging.advice.early_out"))
    if measures.bank_short > _BANK_SHORT_MOST:
        yield remedies.print_more(Message("lodging.advice.bank"), recommended)


def _advise_on_lodging(game: LodgingGame, lodging: Lodging, position: int, paybacks: Mapping[int, float]) -> Tip | None:
    def tip(column: str, amount: Amount, message: Callable[[str], Message]) -> Tip:
        place, text = lodging.place.in_column(column), format_plain_amount(amount, game.settings.resource)
        return Tip(message(text), place, ((place, text),))

    name, payback, usual = lodging.name, paybacks.get(position), statistics.median(paybacks.values() or [0])
    fair_price = _find_fair_price(game, lodging)
    if not any(lodging.price):
        return tip("price", fair_price, lambda price: Message("lodging.advice.free", name=name, price=price))
    if payback is None and game.compute_worth(fair_price) < game.compute_worth(lodging.price):
        return tip("price", fair_price, lambda price: Message("lodging.advice.too_dear", name=name, price=price))
    if payback is None:
        higher = multiply_amount(lodging.rent if any(lodging.rent) else lodging.price, Fraction(3, 2))
        return tip("rent", higher, lambda rent: Message("lodging.advice.never_bought", name=name, rent=rent))
    if payback < 1:
        higher = (
            multiply_amount(lodging.rent, Fraction(_ADVISED_PAYBACK / payback))
            if payback
            else multiply_amount(lodging.price, Fraction(2, 3))
        )
        percent = int(payback * 100)
        return tip("rent", higher, lambda rent: Message("lodging.advice.poor", name=name, percent=percent, rent=rent))
    if usual and payback > _BARGAIN * max(1, usual):
        higher = multiply_amount(lodging.price, Fraction(payback / usual))
        return tip(
            "price",
            higher,
            lambda price: Message("lodging.advice.bargain", name=name, payback=payback, usual=usual, price=price),
        )
    return None


def _find_fair_price(game: LodgingGame, lodging: Lodging) -> Amount:
    """Returns a price with the same ratio to the rent as the median lodging has.

    It is in the resources of this lodging's price, or else of another's, preferably one of the same colour.
    """
    priced = [other for other in game.lodgings if any(other.price) and any(other.rent)]
    if not priced:
        return multiply_amount(game.start_stock, Fraction(1, 5))
    rents = statistics.median(game.compute_worth(other.price) / game.compute_worth(other.rent) for other in priced)
    model = min(priced, key=lambda other: (other is not lodging, other.colour != lodging.colour))
    factor = max(1, rents * game.compute_worth(lodging.rent)) / game.compute_worth(model.price)
    return multiply_amount(model.price, Fraction(factor).limit_denominator(1000))


def _name_strategy(kind: str) -> Message:
    return Message(f"lodging.style.{kind}")
