"""What can be wrong with a game, and where."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from generator.core.messages import ENGLISH, Message, Text, Wording

Level = Literal["error", "warning"]
_MOST_CHOICES = 12


@dataclass(frozen=True, slots=True)
class Place:
    """Where something was written: a file of the game, a line or spreadsheet row, and a column or TOML key."""

    file: str
    line: int | None = None
    column: str = ""
    setting: tuple[str | int, ...] = ()
    sheet: str = ""

    def in_column(self, column: str) -> "Place":
        return Place(self.file, self.line, column, self.setting, self.sheet)

    @property
    def label(self) -> Text:
        return Message("place", file=self.file, line=self.line) if self.line else self.file


@dataclass(frozen=True, slots=True)
class Problem:
    """A finding in words. An error stops the print; a warning does not. `code` stays the same in later releases."""

    level: Level
    file: str
    line: int | None
    message: str
    drawing: str = ""
    column: str = ""
    code: str = ""

    def __str__(self) -> str:
        return f"{Place(self.file, self.line).label}: {self.message}"


@dataclass(frozen=True, slots=True)
class Finding:
    """An error or warning that is not yet put into words.

    `place` is where the faulty value was written, and `subject` says what it belongs to, such as a card.
    """

    level: Level
    place: Place
    message: Message
    subject: tuple[Text, ...] = field(default=(), compare=False)
    drawing: Text = ""

    def describe(self, say: Wording = ENGLISH) -> Problem:
        sheet = [Message("place.sheet", name=self.place.sheet)] if self.place.sheet else []
        place, text = self.place, ": ".join(map(say, (*sheet, *self.subject, self.message)))
        return Problem(self.level, place.file, place.line, text, say(self.drawing), place.column, self.message.code)


class GameError(Exception):
    """The work cannot go on. `problems` holds everything found so far."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self.findings = list(findings)
        super().__init__(self.findings)

    @property
    def problems(self) -> tuple[Problem, ...]:
        return tuple(finding.describe() for finding in self.findings)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class BadValueError(ValueError):
    """An error in a value, raised by code that does not know where the value was written.

    `Findings.at` adds the place. `value` helps to find the right one among a card's cells.
    """

    def __init__(self, message: Message, value: str = "") -> None:
        super().__init__(message, value)
        self.message, self.value = message, value

    def __str__(self) -> str:
        return str(self.message)


class OptionError(ValueError):
    """An option is unknown, out of range, or does not go with the profile."""


def make_error(place: Place, message: Message) -> GameError:
    return GameError([Finding("error", place, message)])


class Findings:
    """Collects findings, each once, so that a user sees all of them in one run."""

    def __init__(self, found: Iterable[Finding] = ()) -> None:
        self._found: dict[Finding, None] = {}
        self.error_count = 0
        self.extend(found)

    def __iter__(self) -> Iterator[Finding]:
        return iter(self._found)

    def extend(self, found: Iterable[Finding]) -> None:
        for finding in found:
            if finding not in self._found:
                self._found[finding] = None
                self.error_count += finding.level == "error"

    def error(self, place: Place, message: Message, *subject: Text, drawing: Text = "") -> None:
        self.extend([Finding("error", place, message, subject, drawing)])

    def warning(self, place: Place, message: Message, *subject: Text, drawing: Text = "") -> None:
        self.extend([Finding("warning", place, message, subject, drawing)])

    @contextmanager
    def at(self, place: Place, *subject: Text) -> Iterator[None]:
        """Record what goes wrong in the block, and carry on after it."""
        try:
            yield
        except BadValueError as error:
            self.error(place, error.message, *subject)
        except GameError as error:
            self.extend(error.findings)

    def raise_errors(self) -> None:
        if self.error_count:
            raise GameError(self)


def suggest_name(value: str, known: Iterable[str]) -> Message:
    """Suggest a remedy for an unknown name: the nearest known name, or else a list of the choices."""
    by_folded = {name.casefold(): name for name in known}
    if near := difflib.get_close_matches(value.casefold()[:100], by_folded, n=1):
        return Message("hint.nearest", name=by_folded[near[0]])
    names = list(by_folded.values())
    if len(names) > _MOST_CHOICES:
        return Message("hint.some_choices", names=names[:_MOST_CHOICES])
    return Message("hint.choices", names=names) if names else Message("hint.no_choice")
