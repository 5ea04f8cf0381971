"""The public functions. Import them from `generator`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from generator.core.messages import Message
from generator.core.problems import Findings, GameError, OptionError, Problem
from generator.game.lists import ListSource, is_list
from generator.game.loading import LoadedGame
from generator.printing import building
from generator.printing.options import Options
from generator.printing.print_job import PrintJob


@dataclass(frozen=True)
class Part:
    """A component of a game, such as a deck or the board. `size` is width and height in millimetres."""

    id: str
    title: str
    size: tuple[float, float]
    count: int
    piece_ids: tuple[str, ...]


@dataclass(frozen=True)
class Game:
    """A game as `load` found it. `problems` are those of its data; `check` adds the rest."""

    name: str
    title: str
    language: str
    parts: tuple[Part, ...]
    problems: tuple[Problem, ...]
    _loaded: LoadedGame = field(repr=False, compare=False)


@dataclass(frozen=True)
class Report:
    problems: tuple[Problem, ...]
    files: tuple[Path, ...] = ()

    @property
    def ok(self) -> bool:
        return all(problem.level != "error" for problem in self.problems)


def load(
    game: str | Path, *, language: str | None = None, variants: Sequence[str] = (), players: int | None = None
) -> Game:
    """Read a built-in game, a game folder, a table or a folder of pictures.

    Raises GameError only if a game.toml cannot be read.
    """
    source = ListSource(Path(game)) if is_list(game) else game
    loaded = building.load_for(source, Options(language=language, variants=tuple(variants), players=players))
    parts = tuple(
        Part(part.id, part.title, part.size, part.count, tuple(piece.id for piece in part.pieces))
        for part in loaded.components
    )
    sources = loaded.sources
    return Game(
        sources.folder.name, loaded.title, sources.language.code, parts, _describe_findings(loaded.findings), loaded
    )


def check(game: Game | str | Path, options: Options | None = None) -> Report:
    """Report everything that `build` would object to, without writing."""
    try:
        return Report(_describe_findings(_prepare_job(game, options or Options()).findings))
    except GameError as error:
        return Report(error.problems)


def build(game: Game | str | Path, output: str | Path = "output", options: Options | None = None) -> Report:
    """Check, then write the PDFs into `output`. Raises GameError, and writes nothing, if the game has errors."""
    options = options or Options()
    job = _prepare_job(game, options)
    if building.is_stopped(job, options):
        raise GameError(job.findings)
    files = tuple(building.write([job], Path(output)))
    return Report(_describe_findings(job.findings), files)


def _prepare_job(game: Game | str | Path, options: Options) -> PrintJob:
    if not isinstance(game, Game):
        game = load(game, language=options.language, variants=options.variants, players=options.players)
    elif options.language not in (None, game.language):
        raise OptionError(Message("option.language_loaded", language=game.language))
    elif options.variants or options.players:
        choice = game._loaded.sources.choice
        variants = options.variants or [variant.id for variant in choice.chosen]
        game = load(
            source.path if isinstance(source := game._loaded.source, ListSource) else source,
            language=game.language,
            variants=variants,
            players=options.players or choice.players,
        )
    return building.prepare([game._loaded], options)[0]


def _describe_findings(findings: Findings) -> tuple[Problem, ...]:
    return tuple(finding.describe() for finding in findings)
