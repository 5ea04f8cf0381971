"""What the measures mean, in plain words, and what to change."""

from collections.abc import Iterator
from fractions import Fraction

from generator.kinds.lodging.amounts import Amount, times
from generator.kinds.lodging.model import Lodging, LodgingGame
from generator.kinds.lodging.simulation import EARLY_ROUND, Measures
from generator.messages import Message

# The targets for four players, as multiples of a fair share of 25%.
_SEAT_LOW, _SEAT_HIGH, _HOARDER_MOST, _KIND_MOST = 0.76, 1.24, 0.6, 1.8
_EARLY_OUT_MOST, _BANK_SHORT_MOST = 0.05, 0.01
# An advised rent aims a little above breaking even.
_ADVISED_PAYBACK = 1.15


def summary(measures: Measures) -> Iterator[Message]:
    setup = measures.setup
    yield (Message("lodging.summary.games", games=setup.games, players=setup.players, rounds=setup.rounds))
    yield Message("lodging.summary.seats", shares=[share.value for share in measures.seat_wins])
    yield Message("lodging.summary.hoarder", share=measures.hoarder_wins.value)
    yield Message(
        "lodging.summary.mixed",
        shares=[Message("share", name=_named(kind), share=share.value) for kind, share in measures.kind_wins.items()],
    )
    yield (
        Message(
            "lodging.summary.tents",
            games=measures.games_with_tents,
            share=measures.builder_wins.value,
            fair=1 / setup.players,
        )
    )
    yield Message("lodging.summary.early_out", round=EARLY_ROUND, share=measures.early_out)
    if paybacks := measures.lodging_payback.values():
        yield Message("lodging.summary.payback", least=min(paybacks), most=max(paybacks))
    yield Message("lodging.summary.bank", share=measures.bank_short)
    yield Message("lodging.summary.neutral", count=measures.neutral_events)


def advice(game: LodgingGame, measures: Measures) -> Iterator[Message]:
    """A share counts as off target only if its whole confidence interval is."""
    fair = 1 / measures.setup.players
    for seat, share in enumerate(measures.seat_wins, 1):
        if share.low > fair * _SEAT_HIGH or share.high < fair * _SEAT_LOW:
            yield Message("lodging.advice.seat", seat=seat, share=share.value)
    if measures.hoarder_wins.low > fair * _HOARDER_MOST:
        yield Message("lodging.advice.hoarder")
    for kind, share in measures.kind_wins.items():
        if share.low > fair * _KIND_MOST and kind != "hoarder":
            if kind == "builder":
                yield Message("lodging.advice.builder", share=share.value)
            else:
                yield Message("lodging.advice.style", style=_named(kind), share=share.value)
    if (
        game.settings.tent
        and measures.setup.variant == "standard"
        and (measures.games_with_tents < 0.5 or measures.builder_wins.high < fair)
    ):
        yield Message("lodging.advice.tents")
    if measures.early_out > _EARLY_OUT_MOST:
        yield Message("lodging.advice.early_out")
    for position, lodging in enumerate(game.ring):
        if isinstance(lodging, Lodging) and any(lodging.price):
            payback = measures.lodging_payback.get(position)
            if payback is None:
                yield Message("lodging.advice.never_bought", name=lodging.name)
            elif payback < 1:
                rent = (
                    times(lodging.rent, Fraction(_ADVISED_PAYBACK / payback))
                    if payback
                    else times(lodging.price, Fraction(2, 3))
                )
                yield Message(
                    "lodging.advice.poor", name=lodging.name, percent=int(payback * 100), rent=_plain(rent, game)
                )
    if measures.bank_short > _BANK_SHORT_MOST:
        yield Message("lodging.advice.bank")


def _named(kind: str) -> Message:
    return Message(f"lodging.style.{kind}")


def _plain(amount: Amount, game: LodgingGame) -> str:
    return " + ".join(
        f"{count} {resource.name}" for count, resource in zip(amount, game.settings.resource, strict=True) if count
    )
