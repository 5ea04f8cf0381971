"""The pages of a lodging game's play-test report."""

from collections.abc import Callable, Iterable

from generator.core.geometry import Rect
from generator.game.charts import Values, make_bar, make_bar_chart
from generator.game.kind import Sources
from generator.kinds.lodging.play_tests.simulation import Measures, Share
from generator.kinds.lodging.play_tests.supplies import find_peak
from generator.kinds.lodging.printing import ring
from generator.kinds.lodging.rules.bank import measure_note_supply
from generator.kinds.lodging.rules.model import LodgingGame
from generator.templating.language import format_decimal

_ROUNDS_A_BAR = 5


def make_report_pages(sources: Sources, lodging: LodgingGame, measures: Measures) -> list[Values]:
    say, setup = sources.language.say, measures.setup
    fair = 1 / setup.players
    seats = [
        _make_share_bar(say("report.seat", number=seat), share) for seat, share in enumerate(measures.seat_wins, 1)
    ]
    kinds = [_make_share_bar(say(f"report.kind.{kind}"), share) for kind, share in measures.kind_wins.items()]
    duels = [
        _make_share_bar(say("report.kind.hoarder"), measures.hoarder_wins),
        _make_share_bar(say("report.kind.builder"), measures.builder_wins),
    ]
    outs = measures.first_out_by_round
    drop_outs = [
        make_bar(say("report.rounds", first=first + 1, last=min(len(outs), first + step)), share, f"{share:.0%}")
        for step in [max(_ROUNDS_A_BAR, -(-len(outs) // 8))]
        for first in range(0, len(outs), step)
        for share in [sum(outs[first : first + step])]
    ]
    tents = [sources.text(tent.name, "lodging", "tent", index) for index, tent in enumerate(lodging.settings.tent)]
    paybacks = [(lodging.ring[position].name, value) for position, value in measures.lodging_payback.items()]
    paybacks += [(tents[tent], value) for tent, value in measures.tent_payback.items()]

    def chart(box: Rect, key: str, bars: list[Values], **options: float) -> Values:
        return make_bar_chart(box, say(f"report.{key}.title"), say(f"report.{key}.note"), bars, **options)

    first: Values = {
        "intro": say(
            "report.lodging",
            games=setup.games,
            players=setup.players,
            rounds=setup.rounds,
            seed=setup.seed,
            neutral=measures.neutral_events,
        ),
        "heat": _make_heat_map(lodging, measures, say),
        "charts": [
            chart(Rect(3, 212, 88, 58), "seats", seats, line=fair),
            chart(Rect(99, 212, 88, 58), "kinds", kinds, line=fair),
        ],
    }
    second: Values = {
        "intro": "",
        "charts": [
            chart(
                Rect(3, 36, 88, 234),
                "payback",
                [make_bar(name, value, f"{format_decimal(value, say, '.1f')}×") for name, value in paybacks],
                line=1,
            ),
            chart(Rect(99, 36, 88, 42), "duels", duels, line=fair),
            chart(Rect(99, 84, 88, 60), "out", drop_outs),
            chart(Rect(99, 150, 88, 120), "bank", list(_make_bank_bars(sources, lodging, measures, tents)), line=1),
        ],
    }
    return [first, second]


def _make_heat_map(lodging: LodgingGame, measures: Measures, say: Callable[..., str]) -> Values:
    low, high = min(measures.landings), max(measures.landings)
    fields = [
        {"name": spot.field.name, "x": spot.x, "width": spot.width, "angle": spot.angle, "centre": spot.centre,
         "heat": (share - low) / ((high - low) or 1), "text": f"{format_decimal(share * 100, say, '.1f')}%"}
        for spot, share in zip(ring.place_fields(lodging.ring), measures.landings, strict=True)
    ]  # fmt: skip
    return {"fields": fields, "title": say("report.heat.title"), "note": say("report.heat.note")}


def _make_bank_bars(sources: Sources, lodging: LodgingGame, measures: Measures, tents: list[str]) -> Iterable[Values]:
    for index, resource in enumerate(lodging.settings.resource):
        for grade, (value, there) in enumerate(
            zip(sorted(resource.notes), measure_note_supply(resource.notes), strict=True)
        ):
            needed = find_peak(outcome.peak_demand[index][grade] for outcome in measures.outcomes)
            label = sources.language.say("report.notes", icon=f"{{{resource.id}}}", value=value)
            yield make_bar(label, needed / max(1, there), f"{needed}/{there}")
    for index, (name, tent) in enumerate(zip(tents, lodging.settings.tent, strict=True)):
        needed = find_peak(outcome.log.peak_tents[index] for outcome in measures.outcomes)
        yield make_bar(name, needed / max(1, tent.markers), f"{needed}/{tent.markers}")


def _make_share_bar(label: str, share: Share) -> Values:
    return make_bar(label, share.value, f"{share.value:.0%}") | {"low": share.low, "high": share.high}
