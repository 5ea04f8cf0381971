"""Proposes changes that bring a race closer to its playing time. Each has been tried out in simulated games."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from generator.core.messages import Message
from generator.core.problems import Place
from generator.core.steps import Steps, collect
from generator.game.kind import Tip
from generator.game.list_kind import ListKind
from generator.kinds.track.play_tests.simulation import TimedRace
from generator.kinds.track.rules.effects import Effect
from generator.kinds.track.rules.race import Overshoot
from generator.kinds.track.rules.reading import Track, spread_fields
from generator.kinds.track.rules.settings import LONGEST

_MOST_TIPS = 3
# Of each sort of effect, only this many are tried.
_MOST_TRIED = 4


class _Change(NamedTuple):
    # Those of one subject exclude each other.
    subject: str | int
    timed: TimedRace
    message: Message
    place: Place
    value: str


def give_advice(
    kind: ListKind, track: Track, timed: TimedRace, minutes: float, wish: int, seed: int
) -> Steps[list[Tip]]:
    """Returns the changes that get closest to the wished minutes, and last the advice to state the true ones."""
    shorten = minutes > wish
    changes = [*_change_settings(kind, track, timed, wish / minutes), *_change_effects(track, timed, shorten=shorten)]
    changes = [change for change in changes if not change.timed.race.list_traps()]
    trials = (change.timed.estimate_minutes(seed) for change in changes)
    results = yield from collect(trials, len(changes))
    tips: dict[str | int, Tip] = {}
    for change, result in sorted(zip(changes, results, strict=True), key=lambda pair: abs(pair[1] - wish)):
        if abs(result - wish) < 0.9 * abs(minutes - wish):
            message = Message("track.try", what=change.message, total=round(result))
            tips.setdefault(change.subject, Tip(message, change.place, ((change.place, change.value),)))
    place, stated = kind.sources.settings_file.place("about", "minutes"), max(5, 5 * round(minutes / 5))
    restate = Tip(Message("track.try.minutes", total=stated), place, ((place, str(stated)),))
    return [*list(tips.values())[:_MOST_TIPS], restate]


def propose_ladder(track: Track) -> list[Tip]:
    """Returns a tip for a race in which nothing ever moves a pawn but its die."""
    goal = track.race.goal
    fields = [field for field in track.entries if 0 < field < goal - 2]
    if track.race.effects or not fields:
        return []
    place, end = track.locate_effect(fields[0]), min(goal - 1, fields[0] + max(2, goal // 4))
    message = Message("track.try.ladder", name=track.entries[fields[0]].name, other=end)
    return [Tip(message, place, ((place, str(Effect("goto", end))),))]


def _change_settings(kind: ListKind, track: Track, timed: TimedRace, factor: float) -> Iterator[_Change]:
    race = track.race
    rule: Overshoot = "finish" if factor < 1 else "bounce"
    if rule != race.overshoot:
        changed = timed._replace(race=replace(race, overshoot=rule))
        yield _Change("overshoot", changed, Message(f"track.try.overshoot.{rule}"), kind.get_place("overshoot"), rule)
    named = track.entries.keys() - track.spread
    # Another length moves the entries that name no field, and the goal. Effects that depend on these would change.
    if race.goal in named or (track.spread and race.effects):
        return
    least = max(len(track.entries), *named, *map(race.find_end, race.effects), 9) + 1
    for goal in sorted({min(LONGEST, max(least, 5 * round(race.goal * factor**power / 5))) for power in (0.7, 1, 1.4)}):
        moved = dict(zip(track.spread, spread_fields(len(track.spread), goal, named), strict=True))
        special, tasks = ({moved.get(field, field) for field in own} for own in (track.entries, track.task_fields))
        changed = TimedRace(replace(race, goal=goal), special, tasks, timed.players)
        yield _Change("length", changed, Message("track.try.length", goal=goal), kind.get_place("length"), str(goal))


def _change_effects(track: Track, timed: TimedRace, *, shorten: bool) -> Iterator[_Change]:
    """Weakens the longest ways back, or else the longest ways forward, or turns them into a second roll."""
    race, sign = track.race, -1 if shorten else 1
    steps = {field: sign * (race.find_end(field) - field) for field in race.effects}
    for field in sorted((field for field in steps if steps[field] > 0), key=lambda field: -steps[field])[:_MOST_TRIED]:
        name, end = track.entries[field].name, field + sign * (steps[field] // 3)
        effect = Effect("goto", end) if abs(end - field) > 1 else Effect("again")
        changed = timed._replace(race=replace(race, effects={**race.effects, field: effect}))
        message = Message(f"track.try.effect.{effect.verb}", number=field, name=name, other=end)
        yield _Change(field, changed, message, track.locate_effect(field), str(effect))
