"""Play-tests a track: how long a group needs, and what would change that."""

import statistics
from functools import partial

from generator.core.messages import Message, Text
from generator.core.steps import Steps, collect
from generator.game.kind import PlayTest, PlayTestSetup
from generator.game.list_kind import ListKind
from generator.kinds.track.play_tests import advice
from generator.kinds.track.play_tests.report import make_report_pages
from generator.kinds.track.play_tests.simulation import LONGEST_MINUTES, TimedRace, average_minutes, find_percentile
from generator.kinds.track.rules.reading import Track

_BATCH = 100
_USUAL_MINUTES = 20
# A game may take this much more or less than it says.
_LEEWAY = 1.5


def play_test(kind: ListKind, track: Track, setup: PlayTestSetup) -> Steps[PlayTest]:
    players, games = setup.players or kind.settings.players, setup.count_games(2000, 1000)
    timed = TimedRace(track.race, track.entries.keys(), track.task_fields, players)
    starts = range(0, games, _BATCH)
    played = (timed.play_many(min(_BATCH, games - first), f"{setup.seed} {first}") for first in starts)
    outcomes = [outcome for batch in (yield from collect(played, len(starts))) for outcome in batch]
    minutes, short, long = average_minutes(outcomes), find_percentile(outcomes, 0.1), find_percentile(outcomes, 0.9)
    sizes = sorted({2, 3, 4, 6, 8} - {players})
    estimates = (timed._replace(players=size).estimate_minutes(setup.seed) for size in sizes)
    others = yield from collect(estimates, len(sizes))
    groups = dict(sorted([*zip(sizes, others, strict=True), (players, minutes)]))
    wish = int(kind.sources.read_chosen_settings().get("about", {}).get("minutes") or _USUAL_MINUTES)
    is_long, is_short = minutes > wish * _LEEWAY, minutes < wish / _LEEWAY
    tips = (yield from advice.give_advice(kind, track, timed, minutes, wish, setup.seed)) if is_long or is_short else []
    broken_off = statistics.fmean(outcome.winner is None for outcome in outcomes)
    code = "endless" if broken_off > 0.1 else "long" if is_long else "short" if is_short else "ok"
    headline = Message(
        f"track.verdict.{code}", players=players, total=round(minutes), usual=wish, limit=LONGEST_MINUTES // 60
    )
    turns, rounds = float(track.expected_turns or 0), statistics.fmean(outcome.rounds for outcome in outcomes)
    seat_wins = [statistics.fmean(outcome.winner == seat for outcome in outcomes) for seat in range(players)]
    results = {
        "games": games, "players": players, "seed": setup.seed, "expected_turns": turns, "rounds": rounds,
        "minutes": minutes, "minutes_range": [short, long], "minutes_by_players": groups, "seat_wins": seat_wins,
        "broken_off": broken_off,
    }  # fmt: skip
    summary: list[Text] = [
        Message("track.summary.minutes", least=round(short), most=round(long), rounds=rounds),
        Message("track.summary.seats", share=seat_wins[0], other=seat_wins[-1]),
        *kind.list_notes(),
    ]
    report = partial(make_report_pages, track, outcomes, groups, seat_wins, kind.sources.language.say)
    tips += advice.propose_ladder(track)
    return PlayTest(
        "too hard" if is_long else "too easy" if is_short else "ok", headline, tips, results, summary, report
    )
