"""The printed parts of a contest between several tables: the piles that all play, a score sheet and a certificate."""

import random

from generator.core.components import Component, Design, Piece
from generator.core.geometry import Size
from generator.game.kind import Sources
from generator.game.pages import PAGE
from generator.kinds.pipes.rules.reading import TileSet

_PILES = "ABC"
_CERTIFICATE = Size(180, 130)


def make_contest_page(tiles: TileSet, sources: Sources) -> Component:
    say, place = sources.language.say, sources.settings_file.place("pipes", "contest")
    ids = [tile.id for tile in tiles.pile]
    # Seeded, so that tables with different prints of one game have the same piles.
    piles = [{"name": say("pipes.pile", letter=letter), "ids": _shuffle(ids, letter)} for letter in _PILES]
    words = {key: say(f"pipes.{key}") for key in ("contest_text", "team", "total")}
    title = say("component.contest")
    piece = Piece("contest", place, Design("pipes/contest.svg", {"heading": title, "piles": piles, "words": words}))
    return Component("contest", title, PAGE, (piece,), place, "pages", "paper", "players")


def make_certificate(ranks: list[dict[str, str]], sources: Sources) -> Component:
    say, place = sources.language.say, sources.settings_file.place("pipes", "contest")
    blanks = [say(f"pipes.blanks.{key}") for key in ("points", "date", "signature")]
    title = say("component.certificate")
    design = Design(
        "pipes/certificate.svg", {"heading": title, "text": say("pipes.awarded"), "ranks": ranks, "blanks": blanks}
    )
    pieces = (Piece("certificate", place, design),)
    return Component("certificate", title, _CERTIFICATE, pieces, place, icon="crown", may_shrink=True)


def _shuffle(ids: list[str], seed: str) -> list[str]:
    """Shuffles with `random()` alone, which unlike `shuffle()` gives the same result in every version of Python."""
    chance = random.Random(seed)
    return sorted(ids, key=lambda _: chance.random())
