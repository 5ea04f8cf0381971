"""The commands `build`, `check`, `calibrate` and `export`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from generator.cli import flags
from generator.core import builtin
from generator.core.messages import Message
from generator.core.problems import GameError, OptionError
from generator.terminal import console, parameters

if TYPE_CHECKING:
    from generator.game.loading import GameSource

_DISCARD_KEYS = ("component", "id", "name", "count")


def _find_game(game: str, sheet: str) -> "GameSource":
    from generator.game.lists import ListSource, is_list

    if is_list(game):
        return ListSource(Path(game), sheet)
    if sheet:
        raise OptionError(Message("option.sheet"))
    return game


@click.command()
@click.argument("games", nargs=-1, metavar="[GAME]...")
@parameters.sheet_option
@parameters.output_option
@flags.add_flags()
@flags.force
@parameters.json_option
@console.report_errors
def build(games: tuple[str, ...], sheet: str, output: Path, as_json: bool, **choices: Any) -> None:
    """Check, then write print-ready PDFs.

    GAME can also be a table or a folder of pictures, which gives cards. For a bingo or another game from it, see
    the command new. Without GAME: loeschteich and haeuserspiel.
    """
    from generator.printing import building
    from generator.printing.options import Options

    options = Options(**choices)
    loaded = [building.load_for(_find_game(game, sheet), options) for game in dict.fromkeys(games or builtin.GAMES)]
    if len({game.sources.folder.name.casefold() for game in loaded}) < len(loaded):
        raise OptionError(Message("option.same_name"))
    jobs = building.prepare(loaded, options)
    stopped = [job for job in jobs if building.is_stopped(job, options)]
    try:
        written = [] if stopped else building.write(jobs, output)
    finally:
        for job in jobs:
            console.tell_all(job.game.sources.readings.values())
            console.show_problems(job.findings, job.game.sources.folder.name if len(jobs) > 1 else "")
    discards = [] if stopped else [entry for job in jobs for entry in job.discards]
    for entry in discards:
        name = Message("piece_name", id=entry.piece, name=entry.name) if entry.name else entry.piece
        console.tell(Message("terminal.discard", copies=entry.copies, component=entry.component, piece=name))
    if options.changed_since and not (written or stopped or discards):
        console.tell(Message("terminal.unchanged"))
    pages = (len(document.pages) for job in jobs for document, _ in job.documents.values())
    for path, count in zip(written, pages, strict=False):
        console.tell(Message("terminal.wrote_pages", path=path, count=count))
    if as_json:
        result = console.describe_problems(finding for job in jobs for finding in job.findings) | {"files": written}
        if options.changed_since:
            result["discard"] = [dict(zip(_DISCARD_KEYS, entry, strict=False)) for entry in discards]
        console.show_json(result)
    if stopped:
        console.tell(Message("terminal.nothing_written"))
        if all(job.documents for job in stopped):
            console.tell(Message("terminal.force"))
        raise SystemExit(1)


@click.command()
@click.argument("game")
@parameters.sheet_option
@flags.add_flags()
@parameters.json_option
@console.report_errors
def check(game: str, sheet: str, as_json: bool, **choices: Any) -> None:
    """Report everything that build would object to, without writing."""
    from generator.printing import building
    from generator.printing.options import Options

    options = Options(**choices)
    (job,) = building.prepare([building.load_for(_find_game(game, sheet), options)], options)
    console.tell_all(job.game.sources.readings.values())
    console.show_problems(job.findings)
    kinds = job.game.loaded_kinds
    for note in (note for kind in kinds for note in (*kind.list_notes(), *kind.list_terminal_notes())):
        console.tell(note)
    if as_json:
        summaries = {key: value for kind in kinds for key, value in kind.summarise().items()}
        console.show_json(console.describe_problems(job.findings) | summaries)
    if job.findings.error_count:
        raise SystemExit(1)
    is_unfinished = any(finding.message.code == "text.sample" for finding in job.findings)
    console.tell(Message("terminal.unfinished" if is_unfinished else "terminal.ready", title=job.game.title))


@click.command()
@parameters.output_option
@flags.add_flags("profile", "paper", "back_offset", "language")
@console.report_errors
def calibrate(output: Path, **choices: Any) -> None:
    """Write a two-sided sheet that shows your printer's scale, flip edge and back offset."""
    from generator.printing.calibration import make_calibration_sheet
    from generator.printing.options import Options
    from generator.printing.output import write_file
    from generator.writers.pdf.writer import write_pdf

    write_file(path := output / "calibration.pdf", write_pdf(make_calibration_sheet(Options(**choices))))
    console.tell(Message("terminal.calibration", path=path))


@click.command()
@click.argument("game")
@parameters.sheet_option
@click.option(
    "--format", "file_format", type=click.Choice(["png", "svg", "tts"]), required=True, help="tts: Tabletop Simulator."
)
@parameters.output_option
@click.option(
    "--dpi", type=click.IntRange(10, 2400), default=300, show_default=True, help="For PNG, and photos in SVG."
)
@click.option(
    "--bleed",
    type=click.FloatRange(0, 5),
    default=0,
    is_flag=False,
    flag_value=3,
    metavar="[MM]",
    help="With bleed; 3 mm unless given.",
)
@click.option("--base-url", metavar="URL", help="For tts: where you will upload the pictures.")
@flags.add_flags("ink", "language", "only", "variants")
@flags.force
@console.report_errors
def export(
    game: str, sheet: str, file_format: Any, output: Path, dpi: int, bleed: float, base_url: str | None, **choices: Any
) -> None:
    """Write every face as PNG or SVG, or the game for Tabletop Simulator."""
    from generator.printing import building
    from generator.printing.options import Options
    from generator.publishing.exporting import prepare_export

    options = Options(**choices)
    prepared = prepare_export(building.load_for(_find_game(game, sheet), options), options, bleed)
    if prepared.findings.error_count and not options.force:
        raise GameError(prepared.findings)
    console.show_problems(prepared.findings)
    written = prepared.write(file_format, output, dpi, base_url)
    console.tell(Message("terminal.exported", count=len(written), folder=output / prepared.name_folder(file_format)))


COMMANDS = (build, check, calibrate, export)
