"""The commands `new`, `studio`, `site`, `editions`, `translate` and `schema`."""

import json
import random
from pathlib import Path
from typing import Any

import click

from generator.cli import flags
from generator.core import builtin
from generator.core.messages import LANGUAGES, Message
from generator.core.problems import OptionError
from generator.terminal import console, parameters

_STARTERS = tuple(dict.fromkeys((*builtin.GAMES, *builtin.STARTERS)))
_PLAIN_STARTER = "blank"
_imprint_option = click.option(
    "--imprint", type=click.Path(path_type=Path), metavar="FILE", help="A text file for the foot of the page."
)


@click.command()
@click.argument("folder", type=click.Path(path_type=Path), metavar="DIR")
@click.option("--from", "starter", type=click.Choice(_STARTERS), help="The game to start from.")
@click.option(
    "--source", type=click.Path(exists=True, path_type=Path), metavar="TABLE|FOLDER", help="Your list, or your photos."
)
@parameters.sheet_option
@click.option("--generate", is_flag=True, help="With loeschteich: a fresh set of tiles, with its own witness.")
@click.option("--seed", type=int, metavar="N", help="With --generate: the same seed gives the same set.")
@click.option(
    "--lang", "language", type=click.Choice(sorted(LANGUAGES)), help="The language of its texts.  [default: de]"
)
@console.report_errors
def new(
    folder: Path,
    starter: str | None,
    source: Path | None,
    sheet: str,
    generate: bool,
    seed: int | None,
    language: str | None,
) -> None:
    """Make a game folder to edit.

    A bingo from your list: spielpresse new camp --from bingo --source words.xlsx
    """
    from generator.editing.starting import new_game, refuse_occupied

    if (seed is not None and not generate) or (generate and source):
        raise OptionError(Message("option.generate"))
    if source:
        _start_from_list(folder, starter or _PLAIN_STARTER, source, sheet, language)
        return
    if not starter or sheet:
        raise OptionError(Message("option.sheet") if sheet else Message("option.starter", names=_STARTERS))
    replaced = {}
    if generate:
        from generator.game.kind import GameKind, implements
        from generator.game.loading import load_game

        loaded = load_game(builtin.DATA / starter, with_rules=False).loaded_kinds
        if not (kinds := [kind for kind in loaded if implements(kind, GameKind.generate_files)]):
            raise OptionError(Message("option.generate"))
        refuse_occupied(folder)
        seed = random.randrange(10**6) if seed is None else seed
        console.tell(Message("terminal.generating", seed=seed))
        replaced = {name: content for kind in kinds for name, content in kind.generate_files(seed).items()}
    new_game(folder, builtin.DATA / starter, replaced, language)
    console.tell(Message("terminal.made", folder=folder))


def _start_from_list(folder: Path, starter: str, source: Path, sheet: str, language: str | None) -> None:
    from generator.editing import own_list, starting
    from generator.game.lists import ListSource
    from generator.game.loading import load_game

    starting.refuse_occupied(folder)
    game = own_list.load_list(ListSource(source, sheet), language)
    starting.write_game(folder, own_list.put_list_into(builtin.DATA / starter, game))
    # A kind reads the list in its own way, and has its own demands.
    if (made := load_game(folder, with_rules=False)).settings.lists:
        game = made
    console.tell_all(game.sources.readings.values())
    console.show_problems(game.findings)
    console.tell(Message("terminal.made", folder=folder))


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), required=False, metavar="[DIR]")
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="[default: any free one]")
@click.option("--no-browser", is_flag=True, help="Only show the address.")
@console.report_errors
def studio(folder: Path | None, port: int, no_browser: bool) -> None:
    """Edit and print games in the browser.

    DIR is a game folder, or a folder that holds games. Without it: "spielpresse" in your home folder.
    """
    import webbrowser

    from generator.studio.server import listen

    server, address = listen(folder or Path.home() / "spielpresse", port)
    console.tell(Message("terminal.studio", address=address))
    if not no_browser:
        webbrowser.open(address)
    server.run()


@click.command()
@click.argument("game")
@click.argument("table", type=click.Path(path_type=Path))
@parameters.output_option
@_imprint_option
@flags.add_flags("profile", "paper", "margin", "sides", "flip", "ink", "language")
@parameters.json_option
@console.report_errors
def editions(game: str, table: Path, output: Path, imprint: Path | None, as_json: bool, **choices: Any) -> None:
    """Write one PDF for each row of TABLE, and a page to download them from."""
    from generator.printing.options import Options
    from generator.publishing.editions import Publication

    publication = Publication(game, table, output, imprint, Options(**choices))
    page = console.run_with_progress(publication.write(), Message("terminal.printing"))
    console.show_problems(publication.findings)
    files = publication.pdfs
    console.tell(Message("terminal.editions", written=len(files), rows=publication.row_count))
    if page:
        console.tell(Message("terminal.wrote", path=page))
    if as_json:
        console.show_json(console.describe_problems(publication.findings) | {"files": files})
    if publication.findings.error_count:
        raise SystemExit(1)


@click.command()
@click.argument("games", nargs=-1, metavar="[FILE.toml | GAME...]")
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    default="output/site",
    show_default=True,
    metavar="DIR",
)
@_imprint_option
@flags.add_flags("language")
@console.report_errors
def site(games: tuple[str, ...], output: Path, imprint: Path | None, language: str | None) -> None:
    """Write a web site with ready PDFs and the studio, from a site file or of games. Without either: all built-in."""
    from generator.printing.options import Options
    from generator.publishing.site.making import make_site

    steps = make_site(games, output, imprint, Options(language=language).language)
    findings, published = console.run_with_progress(steps, Message("terminal.printing"))
    console.show_problems(findings)
    for game, files in published.items():
        console.tell(Message("terminal.published", name=game))
        for name, remark in files.items():
            console.tell(Message("terminal.published_file", name=name, remark=remark) if remark else f"  {name}")
    console.tell(Message("terminal.site", folder=output))


@click.command()
@click.argument("game")
@click.option("--lang", "language", required=True, metavar="de|en|CODE", help="The language to translate into.")
@console.report_errors
def translate(game: str, language: str) -> None:
    """Add a row to texts.csv for each text that is not translated yet."""
    from generator.publishing.translating import add_missing_rows

    path, count = add_missing_rows(game, language)
    console.tell(Message("terminal.rows_added", path=path, count=count))


@click.command()
@click.option("--layout", is_flag=True, help="That of a layout file instead.")
def schema(layout: bool) -> None:
    """Print the JSON Schema of game.toml."""
    from generator.game import registry
    from generator.game.schema import build_settings_model
    from generator.templating.layouts.schema import Layout

    model = Layout if layout else build_settings_model(*registry.list_kind_names())
    click.echo(json.dumps(model.model_json_schema(), indent=2))


COMMANDS = (new, studio, site, editions, translate, schema)
