"""Adds notes and markers to a game that was edited, until simulated games no longer run out of them."""

import math
from dataclasses import replace

from generator.core.steps import Steps, collect
from generator.kinds.lodging.play_tests import simulation
from generator.kinds.lodging.rules.model import LodgingGame
from generator.kinds.lodging.rules.settings import Resource

# With the other line-ups, these are 300 games. One that runs short is no reason for another sheet of paper.
_GAMES, _TOLERATED = 120, 1
_SEED = 7001
# The peaks of so few games miss the rare ones, so a set that has to grow gets this much more than they needed.
_RESERVE = 1.2
_BATCH = 10


def top_up(game: LodgingGame) -> Steps[LodgingGame]:
    """Returns the game with enough notes and markers for its most players, or the game itself if it has enough."""
    settings = game.settings
    setup = simulation.Setup(_GAMES, settings.players, _SEED)
    parts = [
        (name, numbers[at : at + _BATCH]) for name, numbers in setup.batches for at in range(0, len(numbers), _BATCH)
    ]
    batches = yield from collect((simulation.play_batch(game, setup, part) for part in parts), len(parts))
    outcomes = [outcome for batch in batches for outcome in batch]
    if sum(simulation.is_short(game, outcome) for outcome in outcomes) <= _TOLERATED:
        return game
    resources = tuple(
        _add_notes(resource, [max(grade) for grade in zip(*(own.peak_demand[index] for own in outcomes), strict=True)])
        for index, resource in enumerate(settings.resource)
    )
    peaks = [max(tent) for tent in zip(*(outcome.log.peak_tents for outcome in outcomes), strict=True)]
    tents = tuple(
        tent.model_copy(update={"markers": min(len(game.lodgings), math.ceil(peak * _RESERVE))})
        if peak > tent.markers
        else tent
        for tent, peak in zip(settings.tent, peaks, strict=True)
    )
    return replace(game, settings=settings.model_copy(update={"resource": resources, "tent": tents}))


def _add_notes(resource: Resource, peaks: list[int]) -> Resource:
    notes, covered = {}, 0
    for (value, count), peak in zip(sorted(resource.notes.items()), peaks, strict=True):
        notes[value] = max(count, math.ceil((peak * _RESERVE - covered) / value))
        covered += notes[value] * value
    return resource.model_copy(update={"notes": notes})
