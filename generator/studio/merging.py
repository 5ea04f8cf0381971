"""Finds a record again after another program or tab has changed its file, and the edits that were overwritten."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from pydantic import BaseModel

from generator.editing.translation_form import TranslationForm
from generator.game.forms import Form
from generator.studio.history import History, Step
from generator.studio.record_changes import RecordChange

# The cells that tell one card from another.
_IDENTIFYING = ("id", "name", "title", "text")


class Seen(BaseModel):
    """A record as the page last saw it."""

    cells: dict[str, str]
    records: int


def find_record(form: Form, index: int, seen: Seen, field: str = "") -> int | None:
    """Its index now. None rather than a guess, since an edit must never go onto another card."""
    if len(form.lines) == seen.records == 1:
        return 0

    def list_differences(cells: Mapping[str, str]) -> set[str]:
        return {name for name in cells.keys() | seen.cells.keys() if cells.get(name, "") != seen.cells.get(name, "")}

    if index < len(form.lines) and not list_differences(form.cells(index)):
        return index
    rows = [form.cells(at) for at in range(len(form.lines))]
    if same := [at for at, cells in enumerate(rows) if not list_differences(cells)]:
        return min(same, key=lambda at: abs(at - index))
    # A translation is known by its original.
    for name in (name for own in _IDENTIFYING for name in (f"original {own}", own) if seen.cells.get(name)):
        alike = [at for at, cells in enumerate(rows) if cells.get(name) == seen.cells[name]]
        # If rows were deleted, the one that is left may be a namesake.
        if len(alike) == 1 and (name in ("id", "original id") or len(rows) >= seen.records):
            return alike[0]
    if len(rows) == seen.records > index and len(list_differences(rows[index]) | {field} - {""}) == 1:
        return index
    return None


def describe_step(action: str, part: str, form: Form, index: int) -> Step:
    """A step that is about to change or delete this record."""
    step = Step(action=action, part=part, index=index, card=form.name(index))
    step.before, step.records = form.cells(index), len(form.lines)
    if not isinstance(form, TranslationForm):
        step.twins = len(_list_rows_like(form, step.before)) - 1
    return step


def _is_like(cells: Mapping[str, str], other: Mapping[str, str]) -> bool:
    """By id if there is one. A title is not enough: a new card of the same title must not be offered for deletion."""
    if cells.get("id") and other.get("id"):
        return cells["id"] == other["id"]
    return all(cells.get(name, "") == other.get(name, "") for name in (cells.keys() | other.keys()) - {"id"})


def _list_rows_like(form: Form, cells: Mapping[str, str]) -> list[int]:
    return [index for index in range(len(form.lines)) if _is_like(form.cells(index), cells)]


def retrace_edit(form: Form, step: Step, side: int) -> RecordChange | None:
    """Sets one record's edited cells as they were before (0) or after (1) the step, unless one was changed again."""
    if not (step.action == "change" and step.before and step.after):
        return None
    wanted, present = (step.before, step.after) if side == 0 else (step.after, step.before)
    fields = step.fields or [step.field]
    index = find_record(form, step.index, Seen(cells=present, records=step.records), step.field)
    if index is None or any(form.cells(index).get(name, "") != present.get(name, "") for name in fields):
        return None
    step.index = index
    return RecordChange(step.part, form, index, {name: wanted.get(name, "") for name in fields})


@dataclass
class Vanished:
    """What the studio saved for one record, and the file no longer holds. Without an `index` the record is gone."""

    part: str
    card: str
    index: int | None
    values: dict[str, str]
    # What has vanished is a deletion: the record is back, or without an `index` the whole deck.
    is_deletion: bool = False


@dataclass
class _Trail:
    """What the steps did to one record, and its `index` now."""

    latest: Step
    index: int | None
    # What each edited field held before.
    earlier: dict[str, set[str]] = field(default_factory=dict)
    is_added: bool = False
    # Its cells, back to before the earliest step that has been followed. None where it did not exist.
    states: list[dict[str, str] | None] = field(default_factory=list)


def list_overwritten_edits(history: History, forms: Mapping[str, Form]) -> Iterator[Vanished]:
    """Edits that another program set back, as by saving an older copy. A cell with a new value does not count."""
    done = history.steps.done if history.was_interrupted() else []
    steps = [each for step in done for each in step.list_with_others()]
    # Of each deck, only the last coming or going counts.
    for part, step in {step.part: step for step in steps if step.action.endswith("_part")}.items():
        if step.action == "delete_part" and step.before and part in forms:
            yield Vanished(part, step.card, None, {}, is_deletion=True)
    for trail in _trace_records(steps, forms):
        step, form = trail.latest, forms[trail.latest.part]
        if step.action == "delete" and trail.index is not None:
            yield Vanished(step.part, form.name(trail.index), trail.index, {}, is_deletion=True)
        elif step.after and trail.index is None and trail.is_added:
            yield Vanished(
                step.part,
                next((step.after[name] for name in reversed(_IDENTIFYING[:3]) if step.after.get(name)), step.card),
                None,
                step.after,
            )
        elif step.after and trail.index is not None:
            now = form.cells(trail.index)
            values = {
                name: step.after.get(name, "") for name, olds in trail.earlier.items() if now.get(name, "") in olds
            }
            if values := {name: value for name, value in values.items() if value != now.get(name, "")}:
                yield Vanished(step.part, form.name(trail.index), trail.index, values)


def _trace_records(steps: Sequence[Step], forms: Mapping[str, Form]) -> list[_Trail]:
    """The steps of each record, followed backwards."""
    trails: list[_Trail] = []
    by_cells: dict[object, _Trail] = {}
    for step in reversed(steps):
        if not (form := forms.get(step.part)) or not (step.before or step.after) or step.action == "delete_part":
            continue
        ways = [Seen(cells=cells, records=step.records) for cells in (step.after, step.before) if cells and step.after]
        index = next((at for seen in ways if (at := find_record(form, step.index, seen, step.field)) is not None), None)
        trail = by_cells.pop((step.part, _drop_empty_cells(step.after or {})), None)
        index = _avoid_returned(form, step, index, trail, trails)
        trail = trail or next(
            (other for other in trails if (other.latest.part, other.index) == (step.part, index) and index is not None),
            None,
        )
        if not trail:
            trails.append(trail := _Trail(step, index))
        if trail.index is None:
            others = [other for other in trails if other is not trail and other.latest.part == step.part]
            trail.index = _find_returned(form, step, others) if trail.latest.action == "delete" else index
        trail.states += [step.after, step.before]
        trail.is_added |= not step.before
        if step.before:
            by_cells[step.part, _drop_empty_cells(step.before)] = trail
            for name, value in (step.after or {}).items():
                if value != step.before.get(name, ""):
                    trail.earlier.setdefault(name, set()).add(step.before.get(name, ""))
    return trails


def _drop_empty_cells(cells: Mapping[str, str]) -> frozenset[tuple[str, str]]:
    """A column that another row brought into the table changes nothing about this one."""
    return frozenset((name, cell) for name, cell in cells.items() if cell)


def _avoid_returned(
    form: Form, step: Step, index: int | None, own: _Trail | None, trails: Sequence[_Trail]
) -> int | None:
    """A deleted record that is back keeps its row from another record, which only once looked the same."""
    taken = {
        trail.index
        for trail in trails
        if trail is not own
        and (trail.latest.part, trail.latest.action) == (step.part, "delete")
        and (own or not _is_like(trail.states[-1] or {}, step.after or {}))
    }
    if index is None or index not in taken:
        return index
    return next((at for at in _list_rows_like(form, form.cells(index)) if at not in taken), None)


def _find_returned(form: Form, step: Step, later: Sequence[_Trail]) -> int | None:
    """The row of a deleted record, as it was before `step`. `later` are the records that were edited after that."""
    if not (cells := step.before) or step.twins is None:
        return None
    alike = [trail for trail in later if any(state and _is_like(state, cells) for state in trail.states)]
    free = [index for index in _list_rows_like(form, cells) if all(trail.index != index for trail in alike)]
    edited_twins = sum(bool((state := trail.states[-1]) and _is_like(state, cells)) for trail in alike)
    if len(free) <= max(step.twins - edited_twins, 0):
        return None
    found = min(free, key=lambda index: abs(index - step.index))
    # Another record was only guessed to be there, by its number.
    for trail in later:
        trail.index = None if trail.index == found else trail.index
    return found
