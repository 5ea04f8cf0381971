"""Pawns to fold, for any kind of game that has a board."""

from collections.abc import Callable, Mapping

from generator.core.components import Component, Design, Piece
from generator.core.geometry import Size
from generator.core.outlines import Die
from generator.core.problems import Place

PAWN_PICTURES = {f"pawn_{number}": f"camp/pawn-{number}" for number in range(1, 7)}
_SIZE = Size(26, 104)
_DIE = Die(creases=tuple(((0, y), (_SIZE.width, y)) for y in (14, 52, 90)))


def describe_seat(seat: int) -> dict[str, int]:
    """Returns the number that a player's pieces show, and that of their picture. Seats count from 0."""
    return {"number": seat + 1, "picture": seat % len(PAWN_PICTURES) + 1}


def make_pawns(
    players: int, place: Place, say: Callable[..., str], pictures: Mapping[str, str] = PAWN_PICTURES
) -> Component:
    shared = {"pictures": pictures, "glue": say("sheet.glue")}
    pawns = tuple(
        Piece(f"pawn-{seat + 1}", place, Design("lodging/pawn.svg", {**describe_seat(seat), **shared}))
        for seat in range(players)
    )
    advice = say("lodging.pawn_advice")
    return Component("pawns", say("component.pawns"), _SIZE, pawns, place, icon="players", advice=advice, die=_DIE)
