"""The commands `score` and `solve`."""

from pathlib import Path

import click

from generator.core.messages import Message
from generator.core.problems import OptionError, Place, make_error
from generator.terminal import console, parameters


@click.command()
@click.argument("game")
@click.argument("moves", type=parameters.FILE, metavar="MOVES.json")
@click.option(
    "--variant", type=click.Choice(["standard", "relaxed"]), default="standard", help="relaxed: pipes may be cut."
)
@parameters.json_option
@console.report_errors
def score(game: str, moves: Path, variant: str, as_json: bool) -> None:
    """Referee a list of moves in a pipe game, complete or not."""
    from generator.folder.files import File
    from generator.kinds.pipes.play_tests.playing import read_playable_tiles
    from generator.kinds.pipes.rules.referee import read_moves, replay

    tiles = read_playable_tiles(game)
    verdict = replay(tiles.start, tiles.tiles, read_moves(File(str(moves), moves)), relaxed=variant == "relaxed")
    if verdict.reason:
        number = len(verdict.table.moves)
        console.tell(Message("pipes.move.illegal", number=number, reason=verdict.reason))
        if as_json:
            console.show_json({"legal": False, "move": number, "reason": str(verdict.reason)})
        raise SystemExit(1)
    points = verdict.table.score
    rank = tiles.settings.rank_of(points).name
    console.show_result(
        as_json, {"legal": True, "score": points, "rank": rank}, [Message("pipes.legal", score=points, rank=rank)]
    )


@click.command()
@click.argument("game")
@click.option(
    "--order", callback=parameters.split_ids, metavar="ID,ID,…", help="The pile from the top. Without it: any order."
)
@click.option("--picture", type=parameters.FILE, metavar="FILE", help="Draw the layout as PNG, SVG or PDF.")
@click.option("--keep", is_flag=True, help="Store the layout in the game folder as its witness.")
@parameters.json_option
@console.report_errors
def solve(game: str, order: tuple[str, ...], picture: Path | None, keep: bool, as_json: bool) -> None:
    """Find a high-scoring layout for a pipe game."""
    from generator.folder.game_folder import GameFolder
    from generator.game.loading import load_game
    from generator.host.storage import write_all
    from generator.kinds.pipes.play_tests import playing
    from generator.kinds.pipes.printing.examples import make_solution_figure
    from generator.kinds.pipes.rules import checking
    from generator.printing import pictures
    from generator.printing.output import write_file

    if picture and picture.suffix.lower() not in pictures.SUFFIXES:
        raise OptionError(Message("pipes.picture.suffix", suffixes=list(pictures.SUFFIXES)))
    if keep and GameFolder.open(game).is_builtin:
        raise OptionError(Message("pipes.keep.built_in"))
    tiles = playing.read_playable_tiles(game)
    table = playing.solve(tiles, order)
    if keep:
        if not checking.is_witness(table, tiles):
            raise make_error(
                Place(tiles.file),
                Message("pipes.keep.no_witness", score=table.score, tiles=len(table.moves)),
            )
        write_all(
            [(GameFolder.open(game).locate_for_writing(checking.WITNESS_FILE).path, checking.encode_witness(table))]
        )
    if picture:
        design = make_solution_figure(table)
        write_file(picture, pictures.as_file(load_game(game, with_rules=False), design, picture.suffix.lower()))
        console.tell(Message("terminal.wrote", path=picture))
    lines = [Message("pipes.move", **move._asdict()) for move in table.moves]
    lines.append(Message("pipes.best", score=table.score, rank=tiles.settings.rank_of(table.score).name))
    console.show_result(as_json, checking.describe_layout(table), lines)


COMMANDS = (score, solve)
