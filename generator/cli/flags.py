"""The options that several commands share. Their names are those of `Options`."""

from collections.abc import Callable
from typing import Any

import click

from generator.core.messages import Message
from generator.core.papers import PAPERS
from generator.terminal import console
from generator.terminal.parameters import FILE, split_ids

_Command = Callable[..., None]


def _split_names(_context: object, _parameter: object, values: tuple[str, ...]) -> tuple[str, ...]:
    return split_ids(None, None, ",".join(values))


def _parse_offset(_context: object, _parameter: object, value: str | None) -> tuple[float, float] | None:
    if value is None:
        return None
    try:
        right, down = map(float, value.split(","))
    except ValueError:
        raise click.BadParameter(console.translate(Message("option.offset"))) from None
    return right, down


def _make_choice(*choices: str) -> Any:
    return click.Choice(choices, case_sensitive=False)


_FLAGS = {
    "profile": click.option(
        "--profile", default="home", metavar="home|shop|meinspiel|FILE", help="At home, or at a print shop."
    ),
    "paper": click.option("--paper", metavar="|".join([*PAPERS, "200x280"]), help="[default: a4]"),
    "margin": click.option(
        "--margin", type=float, metavar="MM", help="The unprinted edge of the paper.  [default: 10]"
    ),
    "sides": click.option(
        "--sides",
        type=_make_choice("auto", "single", "duplex", "manual", "fold"),
        help="auto: only backs with content, to fold.  [default: auto]",
    ),
    "flip": click.option(
        "--flip", type=_make_choice("long", "short"), help="The edge that the sheet turns over.  [default: long]"
    ),
    "back_offset": click.option(
        "--back-offset", callback=_parse_offset, metavar="X,Y", help="Moves backs right and down, in mm."
    ),
    "ink": click.option("--ink", type=_make_choice("colour", "saver"), help="saver: line art to colour in."),
    "language": click.option("--lang", "language", metavar="de|en|CODE", help="[default: the game's own]"),
    "only": click.option("--only", callback=split_ids, metavar="ID,…", help="Only these components or cards."),
    "variants": click.option(
        "--variant",
        "variants",
        multiple=True,
        callback=_split_names,
        metavar="NAME",
        help="Such as the Häuserspiel's younger or quick; may be repeated.",
    ),
    "players": click.option(
        "--players", type=click.IntRange(1), metavar="N", help="The number of players, or of bingo sheets."
    ),
    "sets": click.option(
        "--sets", type=click.IntRange(1), metavar="N", help="At home: so many sets, with one guide and rule sheet."
    ),
    "cut_guides": click.option(
        "--cut-guides", is_flag=True, default=None, help="Small crosses where pieces meet, for scissors."
    ),
    "gap": click.option(
        "--gap", type=float, metavar="MM", help="Space between pieces, filled with each one's own bleed."
    ),
    "box": click.option("--box", is_flag=True, help="Add the packaging."),
    "card_thickness": click.option("--card-thickness", type=float, metavar="MM", help="For --box.  [default: 0.3]"),
    "booklet": click.option("--booklet", is_flag=True, help="The rules as an A5 booklet."),
    "proof": click.option("--proof", is_flag=True, help="A small draft to mail round."),
    "changed_since": click.option(
        "--changed-since", type=FILE, metavar="FILE.pdf", help="Only the pieces that differ from that earlier print."
    ),
    "copies": click.option("--copies", type=click.IntRange(1), metavar="N", help="For a shop: the print run."),
    "crop_marks": click.option("--crop-marks/--no-crop-marks", default=None, help="For a shop."),
    "icc": click.option("--icc", metavar="FILE", help="For a shop: another CMYK profile."),
    "deck_size": click.option(
        "--deck-size", type=int, metavar="N", help="For a shop: pad decks with white cards to N."
    ),
}
force = click.option("--force", is_flag=True, help="Print in spite of errors.")


def add_flags(*names: str) -> Callable[[_Command], _Command]:
    """Returns a decorator that adds the named options to a command, or all of them if none is named."""

    def decorate(command: _Command) -> _Command:
        for name in reversed(names or tuple(_FLAGS)):
            command = _FLAGS[name](command)
        return command

    return decorate
