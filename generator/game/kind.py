"""The interface of a kind of game: what it is given, and what it returns."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, Protocol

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

if TYPE_CHECKING:
    from generator.templating.layouts.stand_ins import EmblemBack


@dataclass(frozen=True)
class Sources:
    folder: GameFolder
    settings_file: TomlFile
    language: Language
    templates: Templates
    findings: Findings
    choice: Choice = field(default_factory=Choice)
    # Where texts and pictures were written that can also appear on pieces other than their own.
    origins: list[Origin] = field(default_factory=list)
    # For each maker of pictures, the names of the pieces that show them.
    credits: dict[str, dict[str, None]] = field(default_factory=dict)
    # Each row with the columns that the game reads of it, and whether it is printed.
    rows: list[tuple[Row, Collection[str], bool]] = field(default_factory=list)
    # For each deck, by its id: how its columns were read.
    readings: dict[str, Message] = field(default_factory=dict)
    # What templates see as `press`. It is filled after the kinds are loaded, and before they make their contents.
    common: dict[str, object] = field(default_factory=dict)

    def read_chosen_settings(self) -> dict[str, Any]:
        """Returns the data of game.toml with the chosen variants applied."""
        return self.choice.apply(self.settings_file.data)

    def note_row(self, row: Row, columns: Collection[str], *, is_printed: bool = True) -> None:
        """Records that the game reads these columns of the row. Publishing leaves out all other rows and columns."""
        self.rows.append((row, columns, is_printed))

    def note_credit(self, row: Row, name: str) -> None:
        if maker := " ".join(row["credit"].split()):
            self.origins.append(Origin(maker, row.at("credit")))
            self.credits.setdefault(maker, {})[shorten(name, 30)] = None

    def text(self, value: str, *key: str | int) -> str:
        """Returns a text from game.toml in the language being printed, and records where it came from."""
        return self.note_origin(self.language.translate(value, self.settings_file.place(*key)), *key)

    def note_origin(self, value: str, *key: str | int) -> str:
        """Records that `value` comes from the setting `key`, and returns it."""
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

    def make_figures(self) -> dict[str, Design]:
        return {name: design for make in self.figure_makers for name, design in make().items()}


@dataclass(frozen=True)
class PlayTestSetup:
    """The options of a play-test. The kind chooses any that are None."""

    # Read it with `count_games`.
    wanted_games: int | None = None
    players: int | None = None
    seed: int = 1
    rounds: int = 25
    # Whether to play only a few games, for a first impression within half a minute.
    is_quick: bool = False
    # Whether the test is run to find out how many pieces to print.
    is_for_counts: bool = False

    def count_games(self, usual: int = 1000, quick: int = 200) -> int:
        """Returns the number of games that the user asked for, or else the kind's number for a usual or quick test."""
        return self.wanted_games or (quick if self.is_quick else usual)


class Tip(NamedTuple):
    """A piece of advice, where to act on it, and the values that it proposes for cells or settings there."""

    message: Message
    place: Place | None = None
    proposal: tuple[tuple[Place, str], ...] = ()


class PlayTest(NamedTuple):
    verdict: Literal["ok", "too easy", "too hard", "unbalanced"]
    # The verdict in one sentence.
    headline: Message
    advice: list[Tip]
    # The results that --json prints.
    results: dict[str, Any]
    summary: list[Text]
    # The values of report.svg for each page.
    report: Callable[[], list[dict[str, object]]]
    # Returns the text of game.toml with the recommended numbers of pieces.
    with_counts: Callable[[], str] | None = None


class SearchResult(NamedTuple):
    is_good: bool
    # The result in one sentence.
    headline: Message
    figure: Design | None = None


class ScreenRequest(NamedTuple):
    """A question from a kind's own screen in the studio."""

    action: str
    values: Mapping[str, str]
    # Draws with the game's templates, fonts and colours.
    draw: Callable[[Design], Face]


class DesignableSide(NamedTuple):
    """The fronts or backs of one of a kind's components, which a layout may replace."""

    # The setting that names the layout, and its value. That is "" for the kind's own look.
    key: tuple[str, ...]
    look: str
    # What the designer starts from: a built-in template with a layout of its name beside it, or the usual back.
    start: "str | EmblemBack"
    # Returns the cells that a layout can show, by the piece's id.
    list_cells: Callable[[], Mapping[str, Mapping[str, str]]]
    # What the studio calls those columns, and which of them hold pictures.
    labels: Mapping[str, Text] = {}
    pictures: tuple[str, ...] = ()
    # The columns without which the game cannot be played.
    needed: tuple[str, ...] = ()


class GameKind(Protocol):
    """The part of a game that one table of game.toml describes. A kind derives from this, for the defaults."""

    # The schema of that table; its docstring goes into the JSON Schema.
    Settings: ClassVar[type[Schema]]
    # The names of the settings that point to a table of cards, which an edition may replace.
    tables: ClassVar[tuple[str, ...]] = ()

    def __init__(self, settings: Any, sources: Sources) -> None: ...

    def load(self) -> None:
        """Reads the game's files, and never searches. Adds to `sources.findings`, or raises if it cannot go on."""

    def make_contents(self) -> Contents: ...

    def check(self) -> Steps[bool]:
        """Runs the checks that take long. Returns whether they changed the contents."""
        yield from ()
        return False

    def summarise(self) -> dict[str, object]:
        """Returns the entries that this kind adds to the output of `check --json`."""
        return {}

    def get_most_players(self) -> int | None:
        """Returns the most players, if what the kind prints depends on `sources.choice.players`, and else None."""
        return None

    def describe_players(self) -> Message | None:
        """Returns the hint beside the studio's question for the players. Without one, it says that more form teams."""
        return None

    def list_notes(self) -> list[Text]:
        """Returns what the check has worked out. The command `check` and the studio show it after the problems."""
        return []

    def list_terminal_notes(self) -> list[Text]:
        """Like `list_notes`, for lines that only the command shows."""
        return []

    def list_files_to_keep(self) -> dict[str, bytes]:
        """Returns the results of `check` or of a play-test that are to be stored in the game's folder, by file name."""
        return {}

    def play_test(self, setup: PlayTestSetup) -> Steps[PlayTest] | None:
        """Plays simulated games. A kind that implements this gets `simulate` and the studio's play-test."""
        return None

    def list_editables(self) -> dict[str, Editable]:
        """Returns the studio's forms by component id.

        It is called even if `load` failed, so that the game can be repaired.
        """
        return {}

    def list_designable_sides(self) -> dict[str, dict[str, DesignableSide]]:
        """Returns what layouts may replace, by the component's id and then by "front" or "back".

        `make_contents` always gives the kind's own look. The backs of the components listed here must differ.
        """
        return {}

    def list_close_ups(self) -> list[Component]:
        """Returns components that only the studio shows, for records that print on a shared piece, such as a board."""
        return []

    def list_settings(self) -> list[SettingField]:
        """Returns the settings that can be edited in the studio."""
        return []

    def describe_search(self) -> SearchResult:
        """Describes what `check` found.

        A kind that implements this gets a button for it in the studio, beside the play-test.
        """
        raise NotImplementedError

    def answer_screen(self, request: ScreenRequest) -> dict[str, object]:
        """Answers `askKind` in one of its own screens. The answer goes there as JSON."""
        raise BadValueError(Message("studio.not_found"))

    def generate_files(self, seed: int) -> dict[str, bytes]:
        """Returns new contents for some of the starter's files, by file name. `new --generate` calls this."""
        raise NotImplementedError


def implements(kind: GameKind, method: Callable[..., object]) -> bool:
    """Whether the kind overrides an optional method, such as `GameKind.play_test`."""
    return getattr(type(kind), method.__name__) is not method
