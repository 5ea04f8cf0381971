"""What a kind of game is given, and what it hands back."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, NamedTuple, Protocol

from generator.core.components import Component, Design, Origin
from generator.core.messages import Message, Text, shorten
from generator.core.problems import BadValueError, Findings, Place
from generator.core.steps import Steps
from generator.drawing.nodes import Face
from generator.folder.game_folder import GameFolder
from generator.folder.schemas import Schema
from generator.folder.toml_files import TomlFile
from generator.game.forms import Editable, SettingField
from generator.game.variants import Choice
from generator.tables.reading import Row
from generator.templating.language import Language
from generator.templating.templates import Templates


@dataclass(frozen=True)
class Sources:
    folder: GameFolder
    settings_file: TomlFile
    language: Language
    templates: Templates
    findings: Findings
    choice: Choice = field(default_factory=Choice)
    # Of the texts and pictures that other pieces than their own can show.
    origins: list[Origin] = field(default_factory=list)
    # By maker: the pieces that show their pictures.
    credits: dict[str, dict[str, None]] = field(default_factory=dict)
    # Each row with the columns that the game reads of it, and whether it is printed.
    rows: list[tuple[Row, Collection[str], bool]] = field(default_factory=list)

    def note_row(self, row: Row, columns: Collection[str], *, is_printed: bool = True) -> None:
        """For publishing, which leaves out every row and column that is not noted here."""
        self.rows.append((row, columns, is_printed))

    def note_credit(self, row: Row, name: str) -> None:
        if maker := " ".join(row["credit"].split()):
            self.origins.append(Origin(maker, row.at("credit")))
            self.credits.setdefault(maker, {})[shorten(name, 30)] = None

    def text(self, value: str, *key: str | int) -> str:
        """A text from game.toml, in the language being printed."""
        return self.note_origin(self.language.translate(value, self.settings_file.place(*key)), *key)

    def note_origin(self, value: str, *key: str | int) -> str:
        """`value`, remembered as that of this setting."""
        if value:
            name = ".".join(part for part in key if isinstance(part, str))
            self.origins.append(Origin(value, self.settings_file.place(*key), (name,)))
        return value


@dataclass
class Contents:
    components: list[Component] = field(default_factory=list)
    # The variables and pictures that the rule sheet can use.
    facts: dict[str, object] = field(default_factory=dict)
    # Called only once a figure is shown: a pipe game searches for its examples, which is most of its loading time.
    figure_makers: list[Callable[[], dict[str, Design]]] = field(default_factory=list)

    def add(self, other: "Contents") -> None:
        self.components += other.components
        self.facts |= other.facts
        self.figure_makers += other.figure_makers

    def figures(self) -> dict[str, Design]:
        return {name: design for make in self.figure_makers for name, design in make().items()}


@dataclass(frozen=True)
class PlayTestSetup:
    """What is left at None is the kind's choice."""

    # Read it with `count_games`.
    wanted_games: int | None = None
    players: int | None = None
    seed: int = 1
    rounds: int = 25
    # Few games, for a first impression within half a minute.
    is_quick: bool = False
    # The result is to give the numbers of pieces to print.
    is_for_counts: bool = False

    def count_games(self, usual: int = 1000, quick: int = 200) -> int:
        """How many to play: the user's wish, or else the kind's number for a usual or a quick test."""
        return self.wanted_games or (quick if self.is_quick else usual)


class Tip(NamedTuple):
    """A piece of advice, where to act on it, and the values that it proposes for cells or settings there."""

    message: Message
    place: Place | None = None
    proposal: tuple[tuple[Place, str], ...] = ()


@dataclass(frozen=True)
class PlayTest:
    verdict: Literal["ok", "too easy", "too hard", "unbalanced"]
    # The verdict in one sentence.
    headline: Message
    advice: list[Tip]
    # For --json.
    results: dict[str, Any]
    summary: list[Text]
    # The values of report.svg for each page.
    report: Callable[[], list[dict[str, object]]]
    # game.toml with the recommended numbers of pieces.
    with_counts: Callable[[], str] | None = None


class SearchResult(NamedTuple):
    is_good: bool
    # One sentence.
    headline: Message
    figure: Design | None = None


class ScreenRequest(NamedTuple):
    """A question from a kind's own screen in the studio."""

    action: str
    values: Mapping[str, str]
    # Draws with the game's templates, fonts and colours.
    draw: Callable[[Design], Face]


class GameKind(Protocol):
    """The part of a game that one table of game.toml describes. A kind derives from this, for the defaults."""

    # The schema of that table; its docstring goes into the JSON Schema.
    Settings: ClassVar[type[Schema]]
    # Those of its settings that name a table of cards, which an edition may replace.
    tables: ClassVar[tuple[str, ...]] = ()

    def __init__(self, settings: Any, sources: Sources) -> None: ...

    def load(self) -> None:
        """Reads the game's files, and never searches. Adds to `sources.findings`, or raises if it cannot go on."""

    def contents(self) -> Contents: ...

    def check(self) -> Steps[bool]:
        """Checks that take long. Returns whether the contents have changed."""
        yield from ()
        return False

    def summary(self) -> dict[str, object]:
        """What `check --json` adds."""
        return {}

    def most_players(self) -> int | None:
        """If what it prints follows `sources.choice.players`."""
        return None

    def notes(self) -> list[Text]:
        """What `check` tells."""
        return []

    def files_to_keep(self) -> dict[str, bytes]:
        """Results of `check` or of a play-test, to store in the game's folder."""
        return {}

    def play_test(self, setup: PlayTestSetup) -> Steps[PlayTest] | None:
        """A kind that has this works with `simulate`, and gets the studio's play-test."""
        return None

    def editables(self) -> dict[str, Editable]:
        """The studio's forms, by component id. It is asked even if `load` failed, so that the game can be mended."""
        return {}

    def settings(self) -> list[SettingField]:
        """Those of its settings that the studio offers."""
        return []

    def describe_search(self) -> SearchResult:
        """What `check` has found. A kind that has this gets a button for it in the studio, beside the play-test."""
        raise NotImplementedError

    def answer_screen(self, request: ScreenRequest) -> dict[str, object]:
        """Answers `askKind` in one of its own screens. The answer goes there as JSON."""
        raise BadValueError(Message("studio.not_found"))

    def generate_files(self, seed: int) -> dict[str, bytes]:
        """For `new --generate`: fresh contents for some of the starter's files, by name."""
        raise NotImplementedError


def implements(kind: GameKind, method: Callable[..., object]) -> bool:
    """Whether it has its own version of an optional method, such as `GameKind.play_test`."""
    return getattr(type(kind), method.__name__) is not method
