"""Plays seeded games with four line-ups of strategies, and measures the results."""

import math
import random
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from generator.host.parallel import map_in_processes
from generator.kinds.lodging.play_tests.engine import Log, Match
from generator.kinds.lodging.play_tests.strategies import ORDINARY, STRATEGIES
from generator.kinds.lodging.rules.bank import measure_note_supply
from generator.kinds.lodging.rules.model import LodgingGame

LINE_UPS = ("equal", "hoarder", "mixed", "tents")
EARLY_ROUND = 12
_BATCH = 100
_Z_95 = 1.96


@dataclass(frozen=True)
class Setup:
    games: int
    players: int
    seed: int
    rounds: int = 25

    @property
    def batches(self) -> list[tuple[str, range]]:
        """The games to play, in batches, each as a line-up and its game numbers.

        The "equal" line-up compares seats, which differ by only a few percentage points, so it needs the most games.
        The other line-ups get half as many.
        """
        counts = dict.fromkeys(LINE_UPS, (self.games + 1) // 2) | {"equal": self.games}
        return [
            (name, range(first, min(first + _BATCH, count)))
            for name, count in counts.items()
            for first in range(0, count, _BATCH)
        ]


@dataclass(frozen=True)
class Outcome:
    line_up: str
    kinds: tuple[str, ...]
    winners: list[int]
    first_out: int | None
    peak_demand: list[list[int]]
    log: Log


@dataclass(frozen=True)
class Share:
    """A share of games, with its 95% Wilson confidence interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, hits: float, trials: int) -> "Share":
        if not trials:
            return cls(0, 0, 1)
        value, spread = hits / trials, _Z_95**2 / trials
        half = math.sqrt(max(0, spread * value * (1 - value) + spread**2 / 4))
        return cls(
            value,
            max(0, (value + spread / 2 - half) / (1 + spread)),
            min(1, (value + spread / 2 + half) / (1 + spread)),
        )


@dataclass(frozen=True)
class Measures:
    setup: Setup
    seat_wins: list[Share]
    hoarder_wins: Share
    # For each strategy, the chance that a player who uses it wins in the "mixed" line-up.
    kind_wins: dict[str, Share]
    builder_wins: Share
    games_with_tents: float
    first_out_by_round: list[float]
    # Rent earned over price paid, for lodgings bought in the first lap (by position) and for tents.
    lodging_payback: dict[int, float]
    tent_payback: dict[int, float]
    landings: list[float]
    bank_short: float
    neutral_events: int
    outcomes: Sequence[Outcome]

    @property
    def early_out(self) -> float:
        return sum(self.first_out_by_round[: EARLY_ROUND - 1])


def assign_strategies(name: str, players: int, number: int) -> tuple[str, ...]:
    """Returns each seat's strategy. They rotate from game to game, so that none profits from going first."""
    turn, seat = divmod(number, players)
    ordinary = [ORDINARY[(turn + index) % len(ORDINARY)] for index in range(players)]
    everyone = ("hoarder", *ORDINARY)
    kinds = {
        "equal": [ORDINARY[number % len(ORDINARY)]] * players,
        "hoarder": ["hoarder", *ordinary[1:]],
        "mixed": random.Random(turn).sample(everyone * math.ceil(players / len(everyone)), players),
        "tents": ["builder", *["no_tents"] * (players - 1)],
    }[name]
    return (*kinds[seat:], *kinds[:seat])


def play_batches(game: LodgingGame, setup: Setup) -> Iterator[list[Outcome]]:
    return map_in_processes(partial(play_batch, game, setup), setup.batches)


def play_batch(game: LodgingGame, setup: Setup, batch: tuple[str, range]) -> list[Outcome]:
    name, numbers = batch
    outcomes = []
    for number in numbers:
        kinds = assign_strategies(name, setup.players, number)
        chance = random.Random(f"{setup.seed}/{name}/{number}")
        match = Match(game, [STRATEGIES[kind] for kind in kinds], chance, setup.rounds)
        winners = match.play()
        first_out = min(filter(None, (player.out_in_round for player in match.players)), default=None)
        outcomes.append(Outcome(name, kinds, winners, first_out, match.ledger.peak_demand, match.log))
    return outcomes


def measure(game: LodgingGame, setup: Setup, outcomes: Sequence[Outcome]) -> Measures:
    """Computes the measures. Wins and games with tents come from one line-up each, the rest from all games."""
    equal, hoarder, mixed, tents = ([outcome for outcome in outcomes if outcome.line_up == name] for name in LINE_UPS)
    first_outs = Counter(outcome.first_out for outcome in outcomes)
    landings = [sum(counts) for counts in zip(*(outcome.log.landings for outcome in outcomes), strict=True)]
    return Measures(
        setup=setup,
        seat_wins=[
            Share.of(sum(_compute_share_of_win(outcome, seat) for outcome in equal), len(equal))
            for seat in range(setup.players)
        ],
        hoarder_wins=_measure_wins_by_strategy("hoarder", hoarder),
        kind_wins={kind: _measure_wins_by_strategy(kind, mixed) for kind in ("hoarder", *ORDINARY)},
        builder_wins=_measure_wins_by_strategy("builder", tents),
        games_with_tents=statistics.fmean(any(outcome.log.peak_tents) for outcome in mixed),
        first_out_by_round=[first_outs[number] / len(outcomes) for number in range(1, setup.rounds + 1)],
        lodging_payback=_measure_payback(outcomes, of_tents=False),
        tent_payback=_measure_payback(outcomes, of_tents=True),
        landings=[count / sum(landings) for count in landings],
        bank_short=statistics.fmean(is_short(game, outcome) for outcome in outcomes),
        neutral_events=sum(event.count for event in game.events if not event.effect),
        outcomes=outcomes,
    )


def is_short(game: LodgingGame, outcome: Outcome) -> bool:
    """Whether the printed notes or tent markers would have run out."""
    notes = zip(outcome.peak_demand, game.settings.resource, strict=True)
    settings = game.settings
    lacks_notes = any(
        needed > there
        for demand, resource in notes
        for needed, there in zip(demand, measure_note_supply(resource.notes), strict=True)
    )
    lacks_markers = any(peak > tent.markers for peak, tent in zip(outcome.log.peak_tents, settings.tent, strict=True))
    return (lacks_notes and settings.purses == "notes") or (lacks_markers and not settings.pencil)


def _compute_share_of_win(outcome: Outcome, seat: int) -> float:
    return (seat in outcome.winners) / len(outcome.winners)


def _measure_wins_by_strategy(kind: str, outcomes: Sequence[Outcome]) -> Share:
    wins = [
        _compute_share_of_win(outcome, seat)
        for outcome in outcomes
        for seat, other in enumerate(outcome.kinds)
        if other == kind
    ]
    return Share.of(sum(wins), len(wins))


def _measure_payback(outcomes: Sequence[Outcome], *, of_tents: bool) -> dict[int, float]:
    earned: defaultdict[int, float] = defaultdict(float)
    spent: defaultdict[int, float] = defaultdict(float)
    for investment in (investment for outcome in outcomes for investment in outcome.log.investments):
        if (investment.tent is not None) if of_tents else (investment.tent is None and investment.in_first_lap):
            key = investment.position if investment.tent is None else investment.tent
            earned[key] += investment.earned
            spent[key] += investment.cost
    return {key: earned[key] / spent[key] for key in sorted(spent) if spent[key] > 0}
