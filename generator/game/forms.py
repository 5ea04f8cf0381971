"""The forms of the studio. A form edits records, such as a card's row or a tile, and each record has fields."""

import bisect
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from generator.core.components import Piece
from generator.core.messages import Message, Text
from generator.core.problems import BadValueError, Place, suggest_name
from generator.folder.files import File
from generator.folder.settings import Variant

FileChanges = Mapping[File, bytes]
# The name of the page's control for a field. A kind of game can bring controls of its own. Every game has "line",
# "text", "count", "choice", "picture", "focus", "zoom", "credit", "colour" and "font".
FieldKind = str


@dataclass(frozen=True)
class Field:
    name: str
    kind: FieldKind
    value: str
    # What its control needs, such as the choices.
    detail: object = None
    # If this is empty, the page uses its own label for the field's name.
    label: Text = ""
    heading: Text = ""
    hint: Text = ""
    # It is edited by clicks on the record's preview, and not in an input beside it.
    is_on_preview: bool = False

    @property
    def is_typed(self) -> bool:
        """Whether its edits come key by key, so that a run of them is undone as one step."""
        return not self.is_on_preview and self.kind not in ("choice", "picture", "font")


class SettingField(NamedTuple):
    """A value in game.toml that a form offers."""

    key: tuple[str | int, ...]
    kind: FieldKind
    value: object
    label: Text = ""
    heading: Text = ""
    detail: object = None
    # The id of a component that previews it.
    shown_on: str = ""
    # Given the new value, this returns the other changes that it requires, such as to the rows that use a name.
    follow: Callable[[str], FileChanges] | None = None
    # For a value that is not stored as it is: given the new value, this returns the settings to write, by key.
    store: Callable[[str], dict[tuple[str | int, ...], object]] | None = None
    # The rules' variables that print it. The first is offered for a house rule.
    fills: tuple[str, ...] = ()


class Form(ABC):
    file: File
    # The line at which each record starts.
    lines: list[int]
    is_spreadsheet = False
    # The game's variants, so that a record can be limited to some of them.
    variants: Sequence[Variant] = ()

    @abstractmethod
    def list_fields(self, index: int) -> list[Field]: ...

    @abstractmethod
    def change(self, index: int, values: Mapping[str, str]) -> FileChanges: ...

    @abstractmethod
    def name(self, index: int) -> str:
        """Returns the name by which messages refer to the record."""

    def list_condition_fields(self, value: str) -> list[Field]:
        """Returns the field that chooses in which variants a record is printed, if the game has variants."""
        choices: dict[str, Text] = {value: value, "": Message("variant.condition.always")}
        for variant in self.variants:
            choices[variant.id] = Message("variant.condition.only", title=variant.title)
            choices[f"not {variant.id}"] = Message("variant.condition.except", title=variant.title)
        return [Field("variant", "choice", value, list(choices.items()))] if self.variants else []

    def cells(self, index: int) -> dict[str, str]:
        """Returns the values by which the record is recognised after another program has changed the file."""
        return {field.name: field.value for field in self.list_fields(index)}

    def describe_as_seen(self, index: int) -> dict[str, object]:
        """Returns the record's state as the page sees it, which the page sends back with an edit."""
        return {"cells": self.cells(index), "records": len(self.lines)}

    def locate(self, place: Place) -> tuple[int, str] | None:
        """Returns the record's index and the field's name at this place, or None if the place is not in this form."""
        if (place.file, place.sheet) != (self.file.name, self.file.sheet) or (place.line or 0) < self.lines[0]:
            return None
        return bisect.bisect_right(self.lines, place.line or 0) - 1, place.column

    def shows(self, index: int, piece: Piece) -> bool:
        return piece.place.line == self.lines[index]

    def add(self, index: int, *, name: str | None) -> FileChanges:
        """Adds a record just after this one: a new one called `name`, or a copy if `name` is None."""
        raise BadValueError(Message("edit.cannot_add"))

    def list_dependants(self, indices: Sequence[int]) -> list[Message]:
        """Says what else in the game would stop working if these records were deleted."""
        return []

    def remove(self, index: int) -> FileChanges:
        raise BadValueError(Message("edit.cannot_delete"))


class Editable(NamedTuple):
    """Something that the studio can edit. `form` makes its form on demand, and raises if the file cannot be read."""

    form: Callable[[], Form]
    # The key of game.toml that names its table.
    setting: tuple[str | int, ...] = ()


def refuse_unknown(names: Iterable[str], fields: Collection[str]) -> None:
    for name in names:
        if name not in fields:
            raise BadValueError(Message("edit.unknown_field", name=name, hint=suggest_name(name, fields)))
