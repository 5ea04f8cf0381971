"""Puts the list's entries on their fields, reads their effects, and checks the race that results."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from generator.core.cells import get_original
from generator.core.messages import Message
from generator.core.problems import BadValueError, Place, make_error
from generator.folder.values import make_slug, parse_whole_number
from generator.game.kind import Sources
from generator.game.list_kind import Entry, ListKind
from generator.kinds.track.rules.effects import Effect, parse_effect
from generator.kinds.track.rules.race import Race
from generator.kinds.track.rules.settings import EFFECT_HEADINGS, FIELD_HEADINGS, LONGEST
from generator.tables.reading import Row
from generator.tables.workbooks.rich_text import remove_fonts

# At four rolls a minute, one player alone would need well over an hour.
_ENDLESS_TURNS = 300


@dataclass(frozen=True)
class Track:
    race: Race
    # By field, in the order of the track.
    entries: Mapping[int, Entry]
    texts: Mapping[int, str]
    # The fields of the entries that name none.
    spread: tuple[int, ...]
    # The fields on which a player draws a task card.
    task_fields: frozenset[int]
    # For one player. It is None if a pawn can get stuck.
    expected_turns: Fraction | None

    def locate_effect(self, field: int) -> Place:
        return _locate_effect(self.entries[field].row)


def read_track(kind: ListKind) -> Track:
    rows = kind.read_table()
    if len(rows) > 2 * LONGEST:
        raise make_error(kind.table.place, Message("track.too_many", count=len(rows), most=LONGEST - 1))
    goal, entries = _place_entries(kind, kind.read_entries())
    text_column = kind.find_text_column()
    texts = {field: kind.read_text(entry.row, text_column) for field, entry in entries.items()}
    race = Race(goal, kind.settings.overshoot, _read_effects(kind, entries, goal))
    kind.report_columns(entries.values(), (kind.find_column(EFFECT_HEADINGS), text_column))
    task_fields = frozenset(field for field, effect in race.effects.items() if effect.verb == "card")
    if not _has_task_cards(kind.sources):
        for field in sorted(task_fields)[:1]:
            kind.findings.warning(_locate_effect(entries[field].row), Message("track.no_tasks"))
    elif not task_fields:
        task_fields = frozenset(entries.keys() - race.effects.keys() - {0, goal})
    spread = tuple(field for field, entry in entries.items() if not entry.row[kind.find_column(FIELD_HEADINGS)])
    return Track(race, entries, texts, spread, task_fields, _check_race(kind, race, entries))


def _has_task_cards(sources: Sources) -> bool:
    """Whether any deck is printed with the chosen variants."""
    decks = sources.read_chosen_settings().get("deck", ())
    # A condition that names no variant is reported at its deck.
    with suppress(BadValueError):
        return any(
            deck.get("id") not in sources.choice.omitted and sources.choice.holds(deck.get("variant", ""))
            for deck in decks
        )
    return True


def find_effect_column(row: Row) -> str:
    """The table need not have it yet."""
    return next((column for column in EFFECT_HEADINGS if column in row.cells), EFFECT_HEADINGS[0])


def _locate_effect(row: Row) -> Place:
    return row.at(find_effect_column(row))


def spread_fields(count: int, goal: int, taken: Collection[int]) -> list[int]:
    """Returns `count` of the free fields, evenly apart."""
    free = [field for field in range(1, goal) if field not in taken]
    return [free[(2 * at + 1) * len(free) // (2 * count)] for at in range(count)]


def _place_entries(kind: ListKind, entries: Sequence[Entry]) -> tuple[int, dict[int, Entry]]:
    """Returns the goal, and the entries by field. Those that name no field are spread over the free ones."""
    column, length = kind.find_column(FIELD_HEADINGS), kind.settings.length
    cells = [(entry, kind.read_cell(entry.row, column)) for entry in entries]
    loose = [entry for entry, cell in cells if not cell]
    inner = [entry for entry, cell in cells if make_slug(cell) not in ("0", "start", "ziel", "goal", str(length))]
    goal = max(length, len(inner) + 1) if loose else length
    if goal > LONGEST:
        raise make_error(kind.table.place, Message("track.too_many", count=len(inner), most=LONGEST - 1))
    if goal > length:
        kind.findings.warning(kind.get_place("length"), Message("track.lengthened", total=len(inner), goal=goal))
    placed: dict[int, Entry] = {}
    for entry, cell in ((entry, cell) for entry, cell in cells if cell):
        with kind.findings.at(entry.row.at(column)):
            field = {"start": 0, "ziel": length, "goal": length}.get(make_slug(cell))
            field = parse_whole_number(cell, "field") if field is None else field
            if not 0 <= field <= length:
                raise BadValueError(Message("track.field.beyond", number=field, goal=length))
            if (other := placed.setdefault(goal if field == length else field, entry)) is not entry:
                raise BadValueError(Message("track.field.taken", number=field, name=other.name))
    placed |= zip(spread_fields(len(loose), goal, placed), loose, strict=True)
    return goal, dict(sorted(placed.items()))


def _read_effects(kind: ListKind, entries: Mapping[int, Entry], goal: int) -> dict[int, Effect]:
    slugs = [(make_slug(get_original(entry.title)), field) for field, entry in entries.items()]
    # A title that two fields share names neither.
    titles = {slug: field for slug, field in slugs if slug and sum(slug == other for other, _ in slugs) == 1}
    effects = {}
    for field, entry in entries.items():
        text, place = remove_fonts(kind.read_cell(entry.row, find_effect_column(entry.row))), _locate_effect(entry.row)
        with kind.findings.at(place):
            if not (effect := parse_effect(text, field, goal, titles)):
                continue
            if field in (0, goal):
                raise BadValueError(Message("track.effect.at_end"))
            if not 0 <= (target := effect.find_target(field)) <= goal:
                message = Message("track.effect.before_start" if target < 0 else "track.effect.past_goal", number=field)
                kind.findings.warning(place, message)
            effects[field] = effect
    return effects


def _check_race(kind: ListKind, race: Race, entries: Mapping[int, Entry]) -> Fraction | None:
    """Returns the mean number of turns, if the goal can be reached from every field."""
    if traps := race.list_traps():
        # No pawn gets past the last trap, so the effects just after it are at fault.
        barrier = [field for field in race.effects if 0 < field - traps[-1] <= 6]
        message = Message("track.trap", number=traps[-1], names=barrier)
        kind.findings.error(_locate_effect(entries[barrier[0]].row), message)
        return None
    for field in (field for field in race.list_unvisited() if field in entries):
        kind.findings.warning(entries[field].row.place, Message("track.unvisited", number=field))
    if (turns := race.compute_expected_turns()) > _ENDLESS_TURNS:
        kind.findings.warning(kind.table.place, Message("track.endless", value=_ENDLESS_TURNS))
    return turns
