"""What a PDF remembers of its pieces, so that a later print can tell which have changed. Any program may resave it."""

import re
import zlib
from contextlib import suppress
from typing import NamedTuple

from pydantic import ConfigDict, Field, ValidationError

from generator.core import limits
from generator.folder.profiles import Flip, Ink, Paper, Sides
from generator.folder.schemas import Schema

KEY = "SpielpresseManifest"
# Version 1 kept no choices, did not name its game, and left any text that equals a piece's id out of its fingerprint.
VERSION = 2
_STREAM = re.compile(rb"/Type\s*/" + KEY.encode() + rb"[^s]{0,200}stream\r?\n")


class PrintedPiece(NamedTuple):
    component: str
    piece: str
    name: str
    copies: int
    front: str
    # Empty for a back that is only a pattern and was not printed.
    back: str


class PrintChoices(Schema):
    """What a print was made with, under the names of `Options`."""

    language: str
    ink: Ink
    variants: tuple[str, ...] = ()
    players: int | None = None
    card_thickness: float | None = None
    # Those of a printer at home.
    sides: Sides | None = None
    paper: Paper | None = None
    margin: float | None = None
    flip: Flip | None = None
    back_offset: tuple[float, float] | None = None
    gap: float | None = None
    cut_guides: bool | None = None
    # The entries count the pieces of one set.
    sets: int | None = None


class Manifest(Schema):
    model_config = ConfigDict(extra="ignore")

    version: int = Field(default=VERSION, le=VERSION)
    entries: list[PrintedPiece]
    # Whether nothing was left out, as by --only.
    is_whole: bool = True
    # In a shop's files: the names of all that were written together. Version 1 gives each with a digest.
    files: list[str] | dict[str, str] | None = None
    has_box: bool = False
    has_booklet: bool = False
    # The name of the game's folder, and its title.
    game: tuple[str, str] | None = None
    choices: PrintChoices | None = None
    # The ids of the components whose backs differ from card to card, as answers do.
    with_answers: tuple[str, ...] = ()

    def deflate(self) -> bytes:
        # Without "sets", a print of one set can be read by releases that do not know that key.
        unset = None if self.choices and self.choices.sets else {"choices": {"sets"}}
        return zlib.compress(self.model_dump_json(exclude=unset).encode())

    def alone(self) -> bytes:
        """The manifest without a PDF around it, in a form that `read_manifest` reads."""
        return b"/Type /%s stream\n%s" % (KEY.encode(), self.deflate())


def read_manifest(pdf: bytes) -> Manifest | None:
    if found := _STREAM.search(pdf):
        with suppress(zlib.error, ValidationError):
            rest = pdf[found.end() :]
            return Manifest.model_validate_json(
                rest.partition(b"endstream")[0]
                if rest[:1] == b"{"
                else zlib.decompressobj().decompress(rest, limits.FILE_BYTES)
            )
    return None
