"""Works out how many notes and markers to print, from the most that simulated games needed at once."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice

import tomlkit

from generator.kinds.lodging.play_tests.simulation import Outcome
from generator.kinds.lodging.rules.model import LodgingGame

# Each of a dozen supplies may run out this rarely, which keeps all of them together under 1% of games.
_SHORT_ONCE_IN = 2000


@dataclass(frozen=True)
class Supplies:
    # For each resource: how many notes of each value.
    notes: list[dict[int, int]]
    markers: list[int]
    note_sheets: int


def find_peak(values: Iterable[int]) -> int:
    ordered = sorted(values, reverse=True)
    return ordered[len(ordered) // _SHORT_ONCE_IN]


def recommend(game: LodgingGame, outcomes: Sequence[Outcome], notes_a_sheet: int) -> Supplies:
    """Recommends the fewest notes and markers that cover the peak demand.

    Spare room on the last sheet is filled with small notes, so that players need change less often.
    """
    notes = []
    for index, resource in enumerate(game.settings.resource):
        counts: dict[int, int] = {}
        covered = 0
        for grade, value in enumerate(sorted(resource.notes)):
            needed = find_peak(outcome.peak_demand[index][grade] for outcome in outcomes)
            counts[value] = max(0, math.ceil((needed - covered) / value))
            covered += counts[value] * value
        notes.append(counts)
    total = sum(sum(counts.values()) for counts in notes)
    sheets = math.ceil(total / notes_a_sheet)
    small = [(counts, value) for counts in notes for value in list(counts)[:2]]
    for counts, value in islice(cycle(small), sheets * notes_a_sheet - total):
        counts[value] += 1
    markers = [
        find_peak(outcome.log.peak_tents[index] for outcome in outcomes) for index in range(len(game.settings.tent))
    ]
    # Simulated builders go straight for the largest tent. People may well start small.
    return Supplies(notes, [max(markers[index:]) for index in range(len(markers))], sheets)


def fingerprint_with(game: LodgingGame, supplies: Supplies) -> str:
    """Returns the fingerprint that the game has once these counts are written."""
    settings = game.settings
    resources = zip(settings.resource, supplies.notes, strict=True)
    tents = zip(settings.tent, supplies.markers, strict=True)
    counted = {
        "resource": tuple(resource.model_copy(update={"notes": notes}) for resource, notes in resources),
        "tent": tuple(tent.model_copy(update={"markers": markers}) for tent, markers in tents),
    }
    return replace(game, settings=settings.model_copy(update=counted)).compute_fingerprint()


def write_supplies(game_toml: str, supplies: Supplies, fingerprint: str) -> str:
    """Returns the text of game.toml with these counts, and keeps its comments."""
    document = tomlkit.parse(game_toml)
    lodging = dict(document)["lodging"]
    for resource, counts in zip(lodging["resource"], supplies.notes, strict=True):
        for value in list(resource["notes"]):
            resource["notes"][value] = counts[int(value)]
    for tent, markers in zip(lodging.get("tent", ()), supplies.markers, strict=True):
        tent["markers"] = markers
    if fingerprint:
        lodging["counted_for"] = fingerprint
    return tomlkit.dumps(document)
