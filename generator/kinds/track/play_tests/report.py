"""The page of a track's play-test report."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from generator.core.geometry import Rect
from generator.core.messages import shorten
from generator.game.charts import Values, make_bar, make_bar_chart
from generator.kinds.track.play_tests import simulation
from generator.kinds.track.rules.reading import Track
from generator.templating.language import format_decimal
from generator.text.markup import escape_markup

_SPANS, _MOST_FIELDS, _LONGEST_NAME = 7, 12, 22


def make_report_pages(
    track: Track,
    outcomes: Sequence[simulation.Outcome],
    groups: Mapping[int, float],
    seat_wins: Sequence[float],
    say: Callable[..., str],
) -> list[Values]:
    def chart(box: Rect, key: str, bars: list[Values], line: float = 0) -> Values:
        return make_bar_chart(box, say(f"track.report.{key}"), say(f"track.report.{key}_note"), bars, line=line)

    sizes = [make_bar(say("track.report.group", players=size), own, f"{own:.0f}") for size, own in groups.items()]
    seats = [make_bar(say("track.report.seat", number=at), own, f"{own:.0%}") for at, own in enumerate(seat_wins, 1)]
    landings = sum((outcome.landings for outcome in outcomes), Counter[int]())
    fields = [
        make_bar(f"**{field}** {name}", mean, f"{format_decimal(mean, say, '.1f')}×")
        for field, count in landings.most_common(_MOST_FIELDS)
        for name, mean in [(escape_markup(shorten(track.entries[field].name, _LONGEST_NAME)), count / len(outcomes))]
    ]
    intro = say(
        "track.report.intro", games=len(outcomes), players=len(seat_wins), roll=simulation.ROLL_SECONDS,
        field=simulation.FIELD_SECONDS, task=simulation.TASK_SECONDS,
    )  # fmt: skip
    charts = [
        chart(Rect(3, 52, 88, 84), "groups", sizes),
        chart(Rect(99, 52, 88, 84), "spread", _make_spread_bars(outcomes, say)),
        chart(Rect(3, 142, 88, 128), "seats", seats, 1 / len(seats)),
        chart(Rect(99, 142, 88, 128), "effects", fields),
    ]
    return [{"intro": intro, "charts": charts}]


def _make_spread_bars(outcomes: Sequence[simulation.Outcome], say: Callable[..., str]) -> list[Values]:
    step = 5 * math.ceil(simulation.find_percentile(outcomes, 0.97) / 5 / _SPANS)
    counts = Counter(min(_SPANS - 1, int(outcome.minutes // step)) for outcome in outcomes)
    return [
        make_bar(say(key, first=span * step, last=(span + 1) * step), share, f"{share:.0%}")
        for span in range(min(counts), max(counts) + 1)
        for key, share in [
            (f"track.report.{'minutes' if span < _SPANS - 1 else 'longer'}", counts[span] / len(outcomes))
        ]
    ]
