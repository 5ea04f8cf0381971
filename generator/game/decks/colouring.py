"""A deck's own colours, which take the place of the game's on its cards."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from generator.core.components import Design, Piece
from generator.drawing import palette
from generator.folder.settings import Deck

# Enough for the dots on a back to show, and little enough for a token's rim to be the colour that was asked for.
_ACCENT_TINT = 0.18


def list_own_colours(deck: Deck) -> dict[str, str]:
    """The values of `press` that differ for this deck. `deck_colour` also goes before the colours of categories."""
    colours = {"colour": deck.colour, "deck_colour": deck.colour} if deck.colour else {}
    accent = deck.accent or (deck.colour and palette.lighten(deck.colour, _ACCENT_TINT))
    return colours | ({"accent": accent} if accent else {})


def apply_colours(pieces: Iterable[Piece], colours: Mapping[str, str]) -> tuple[Piece, ...]:
    if not colours:
        return tuple(pieces)
    # Pieces that share a design go on sharing it, so that it is drawn once.
    coloured: dict[Design, Design] = {}

    def colour(design: Design) -> Design:
        return coloured.setdefault(design, replace(design, press={**design.press, **colours}))

    return tuple(replace(piece, front=colour(piece.front), back=piece.back and colour(piece.back)) for piece in pieces)
