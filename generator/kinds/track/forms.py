"""The studio's form for a special field, and the track's settings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import get_args

from generator.core.messages import Message
from generator.core.problems import Findings
from generator.editing.list_form import EntryForm
from generator.game.decks.table import read_deck_table
from generator.game.forms import Field, SettingField
from generator.game.list_kind import ListKind
from generator.kinds.track.rules.race import Overshoot
from generator.kinds.track.rules.reading import Track, find_effect_column
from generator.kinds.track.rules.settings import FIELD_HEADINGS, PathShape, TrackSettings


class FieldForm(EntryForm):
    def __init__(self, kind: ListKind, track: Track | None) -> None:
        table = read_deck_table(kind.deck, kind.key, kind.sources, Findings())
        super().__init__(table, kind.sources, kind.key, kind.settings)
        self._column = next((name for name in FIELD_HEADINGS if name in table.rows[0].cells), FIELD_HEADINGS[0])
        self._track, self._goal = track, track.race.goal if track else kind.settings.length
        self._fields = {entry.row.place.line: field for field, entry in track.entries.items()} if track else {}

    def list_fields(self, index: int) -> list[Field]:
        row = self._rows[index]
        column = find_effect_column(row)
        field = self._fields.get(row.place.line)
        effect = self._track.race.effects.get(field) if self._track and field else None
        detail = {"effect": str(effect or ""), "target": min(self._goal, (field or 0) + 10)}
        hint = Message("track.label.field.hint", most=self._goal - 1)
        usual = [own for own in super().list_fields(index) if own.name not in (self._column, column)]
        at = sum(own.kind in ("line", "text") for own in usual[:2])
        return [
            *usual[:at],
            Field(self._column, "line", row[self._column], label=Message("track.label.field"), hint=hint),
            Field(column, "track effect", row[column], detail, Message("track.label.effect")),
            *usual[at:],
        ]

    def list_grid_fields(self, index: int) -> list[Field]:
        """In the table view an effect is typed, as in "3 vor"."""
        fields = super().list_grid_fields(index)
        return [replace(own, kind="line", detail=None) if own.kind == "track effect" else own for own in fields]

    def _make_distinct_cells(self, cells: Mapping[str, str], others: Sequence[Mapping[str, str]]) -> dict[str, str]:
        """Among rows that all name their field, a new one takes the next free field."""
        taken = {other.get(self._column, "") for other in others}
        before = int(cell) if (cell := cells.get(self._column, "")).isdecimal() and len(cell) < 4 else 0
        if "" in taken or (cell and cell not in taken):
            return {self._column: ""} if cell in taken and cell else {}
        free = (str(field) for field in (*range(before + 1, self._goal), *range(1, before)) if str(field) not in taken)
        return {self._column: next(free, "")}


def list_settings(settings: TrackSettings) -> list[SettingField]:
    def offer(name: str, kind: str, choices: tuple[str, ...] = ()) -> SettingField:
        labels = [(choice, Message(f"track.choice.{choice}")) for choice in choices]
        label, heading = Message(f"track.label.{name}"), Message("track.label.heading")
        return SettingField(("track", name), kind, getattr(settings, name), label, heading, labels or None, "board")

    return [
        offer("length", "count")._replace(fills=("goal",)),
        offer("path", "choice", get_args(PathShape)),
        offer("overshoot", "choice", get_args(Overshoot)),
        offer("players", "count")._replace(fills=("players",)),
        offer("background", "track background"),
    ]
