"""The command `simulate`."""

from pathlib import Path

import click

from generator.cli import flags
from generator.core.messages import Message
from generator.core.problems import OptionError
from generator.terminal import console, parameters


@click.command()
@click.argument("game")
@click.option(
    "--games",
    type=click.IntRange(1, 100_000),
    metavar="N",
    help="[default: 200 piles, 2000 races, or 3000 games]",
)
@click.option("--players", type=click.IntRange(1, 12), metavar="N", help="[default: 4, or a dice race's pawns]")
@click.option("--seed", type=int, default=1, show_default=True, metavar="N")
@click.option("--rounds", type=click.IntRange(1, 200), default=25, show_default=True, help="How long a meeting is.")
@click.option("--report", type=parameters.FILE, metavar="FILE", help="Write a PDF with charts.")
@click.option("--write-counts", is_flag=True, help="Put the recommended notes and markers into game.toml.")
@flags.add_flags("variants", "language")
@parameters.json_option
@console.report_errors
def simulate(
    game: str, games: int | None, players: int | None, seed: int, rounds: int, variants: tuple[str, ...],
    report: Path | None, write_counts: bool, language: str | None, as_json: bool,
) -> None:  # fmt: skip
    """Play many games with simulated players, and say what that shows."""
    from generator.folder.game_folder import GAME_FILE
    from generator.game.kind import PlayTestSetup
    from generator.game.loading import keep_results, load_game
    from generator.host.storage import write_all
    from generator.printing import play_testing
    from generator.printing.options import Options

    loaded = load_game(game, Options(language=language).language, with_rules=False, variants=variants)
    if write_counts and loaded.sources.choice.chosen:
        raise OptionError(Message("option.write_counts_variant"))
    if write_counts and loaded.sources.folder.is_builtin:
        raise OptionError(Message("option.write_counts"))
    setup = PlayTestSetup(games, players, seed, rounds, is_for_counts=write_counts)
    test = console.run_with_progress(play_testing.play_test(loaded, setup), Message("terminal.playing"))
    if report:
        from generator.printing.output import write_file
        from generator.writers.pdf.writer import write_pdf

        write_file(report, write_pdf(play_testing.report(loaded, test)))
        console.tell(Message("terminal.wrote", path=report))
    if write_counts and test.with_counts:
        write_all([(loaded.sources.folder.root / GAME_FILE, test.with_counts().encode())])
        console.tell(Message("terminal.wrote_counts"))
    keep_results(loaded)
    advice = [tip.message for tip in test.advice]
    results = test.results | {"verdict": test.verdict, "advice": list(map(str, advice))}
    console.show_result(as_json, results, [test.headline, *advice, "", *test.summary])


COMMANDS = (simulate,)
