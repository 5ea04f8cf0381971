"""Play-tests a lodging game, and works out how many notes and markers it needs."""

import statistics
from dataclasses import asdict, replace
from functools import partial

from generator.core.components import Component
from generator.core.messages import Message, Text
from generator.core.problems import OptionError, Place
from generator.core.steps import Steps, collect
from generator.game.kind import PlayTest, PlayTestSetup, Sources
from generator.kinds.lodging.play_tests import advice, simulation, supplies
from generator.kinds.lodging.play_tests.report import make_report_pages
from generator.kinds.lodging.printing.markers import NOTE
from generator.kinds.lodging.rules.model import LodgingGame
from generator.kinds.lodging.rules.seating import scale_to_seats
from generator.printing.options import Options, resolve_profile
from generator.sheets import grid, marks

_GAMES, _QUICK_GAMES, _PLAYERS = 3000, 1000, 4


def play_test(lodging: LodgingGame, sources: Sources, wanted: PlayTestSetup) -> Steps[PlayTest]:
    most = lodging.settings.players
    # The printed notes and markers must be enough for the largest number of players.
    players = wanted.players or (most if wanted.is_for_counts else min(_PLAYERS, most))
    if not 2 <= players <= most:
        raise OptionError(Message("lodging.players", most=most))
    games = wanted.count_games(_GAMES, _QUICK_GAMES)
    setup = simulation.Setup(games, players, wanted.seed, wanted.rounds)
    batches = yield from collect(simulation.play_batches(lodging, setup), len(setup.batches))
    measures = simulation.measure(lodging, setup, [outcome for batch in batches for outcome in batch])
    recommended = supplies.recommend(lodging, measures.outcomes, _count_notes_per_sheet())
    notes = dict(zip((resource.id for resource in lodging.settings.resource), recommended.notes, strict=True))
    markers = dict(zip((tent.id for tent in lodging.settings.tent), recommended.markers, strict=True))
    own_set = replace(lodging, settings=scale_to_seats(lodging.settings, players))
    tips = list(advice.give_advice(lodging, measures, recommended, sources.settings_file))
    results = asdict(setup) | {
        "variant": "+".join(variant.id for variant in sources.choice.chosen) or "standard",
        "seat_wins": [share.value for share in measures.seat_wins],
        "hoarder_wins": measures.hoarder_wins.value,
        "kind_wins": {kind: share.value for kind, share in measures.kind_wins.items()},
        "builder_wins": measures.builder_wins.value,
        "games_with_tents": measures.games_with_tents,
        "early_out": measures.early_out,
        "payback": {lodging.ring[position].id: value for position, value in measures.lodging_payback.items()},
        "tent_payback": {lodging.settings.tent[tent].id: value for tent, value in measures.tent_payback.items()},
        "landings": {field.id: share for field, share in zip(lodging.ring, measures.landings, strict=True)},
        "bank_short": measures.bank_short,
        "bank_short_for_players": statistics.fmean(
            simulation.is_short(own_set, outcome) for outcome in measures.outcomes
        ),
        "neutral_events": measures.neutral_events,
        "recommended": {"notes": notes, "markers": markers, "note_sheets": recommended.note_sheets},
    }
    summary: list[Text] = [*advice.summarise(measures), ""]
    summary.append(Message("lodging.summary.recommended", players=setup.players, sheets=recommended.note_sheets))
    for name, counts in notes.items():
        parts = [Message("lodging.summary.notes", notes=count, value=value) for value, count in counts.items()]
        summary.append(Message("lodging.summary.supply", name=name, parts=parts))
    summary += [Message("lodging.summary.markers", name=name, markers=count) for name, count in markers.items()]
    # Counts from a smaller table, a shorter meeting or only a few games are still checked before each print.
    is_thorough = players == most and games >= _QUICK_GAMES and wanted.rounds >= PlayTestSetup.rounds
    fingerprint = supplies.fingerprint_with(lodging, recommended) if is_thorough else ""
    with_counts = partial(supplies.write_supplies, sources.settings_file.text, recommended, fingerprint)
    report = partial(make_report_pages, sources, lodging, measures)
    if tips:
        headline = Message("lodging.verdict.unbalanced", count=len(tips))
    else:
        headline = Message("lodging.verdict.ok", players=setup.players)
    return PlayTest("unbalanced" if tips else "ok", headline, tips, results, summary, report, with_counts)


def _count_notes_per_sheet() -> int:
    profile = resolve_profile(Options())
    assert profile.kind == "home"
    notes = Component("notes", "", NOTE, (), Place(""))
    return max(
        grid.count_per_sheet(notes, area) for area in marks.list_printable_areas(profile.paper_size, profile.margin)
    )
