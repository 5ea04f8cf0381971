"""The `spielpresse` command. Commands import their work when they run, so that each starts quickly."""

import atexit
import gc
import os

import click

from generator.cli import building, making, playing
from generator.cli.language import MultilingualGroup
from generator.core.messages import LANGUAGES
from generator.game import registry

_OBJECTS_BETWEEN_COLLECTIONS = 200_000


@click.group(cls=MultilingualGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="spielpresse")
@click.option(
    "--messages",
    type=click.Choice(LANGUAGES),
    expose_value=False,
    help="The language of messages.  [default: the system's]",
)
def main() -> None:
    """Print-and-play games from game folders.

    GAME is a game folder, or a ready game: loeschteich, haeuserspiel, pairs, quartet, bingo, match or track.
    """
    # Looking for pydantic's plugins reads the metadata of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    # A command keeps most of the objects that it makes, so garbage is collected seldom, and not at all at exit.
    # For 1,080 cards, that saves a seventh of the processor's time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


for _command in (*building.COMMANDS, *registry.load_commands(), *playing.COMMANDS, *making.COMMANDS):
    main.add_command(_command)
