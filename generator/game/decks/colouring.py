"""A deck's own colours, which take the place of the game's on its cards."""

from generator.drawing import palette
from generator.folder.settings import Deck

# Enough for the dots on a back to show, and little enough for a token's rim to be the colour that was asked for.
_ACCENT_TINT = 0.18


def list_own_colours(deck: Deck) -> dict[str, str]:
    """The values of `press` that differ for this deck. Its colour also goes before those of categories."""
    colours = {"colour": deck.colour} if deck.colour else {}
    accent = deck.accent or (deck.colour and palette.lighten(deck.colour, _ACCENT_TINT))
    return colours | ({"accent": accent} if accent else {})
