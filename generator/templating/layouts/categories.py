"""A colour and a symbol for each category of a deck."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from generator.folder.values import make_slug
from generator.tables.contents import make_key, read_colour
from generator.tables.reading import Row
from generator.tables.roles import MOST_CATEGORIES
from generator.templating.layouts.colours import resolve_fixed_colour
from generator.templating.layouts.schema import Category

# Neighbours in this order differ in lightness too, for those who confuse red and green.
_COLOURS = (
    "#b5332e",
    "#4db3e6",
    "#3a8545",
    "#ffd23f",
    "#69509e",
    "#f58a2e",
    "#3d5c99",
    "#f5a3b5",
    "#8f5b30",
    "#b5d97a",
    "#555054",
    "#c4c1b8",
)
_SYMBOLS = ("moon", "sun", "leaf", "star", "diamond", "triangle", "drop", "heart", "square", "flower", "bolt", "cross")
# A category of one of these names gets the symbol that it speaks of.
_SYMBOL_WORDS = {
    "moon": "mond nacht night wolf woelfe wolves werwolf werwoelfe werewolf werewolves",
    "sun": "sonne tag day dorf village dorfbewohner villager villagers",
    "leaf": "blatt pik spades wald natur nature pflanze pflanzen plant plants",
    "star": "stern joker",
    "diamond": "karo diamonds",
    "triangle": "berg berge zelt lager",
    "drop": "wasser water",
    "heart": "herz hearts",
    "flower": "blume blumen",
    "bolt": "blitz energie energy",
    "cross": "kreuz clubs erste-hilfe first-aid",
}
_NAMED_SYMBOLS = {word: symbol for symbol, words in _SYMBOL_WORDS.items() for word in (symbol, *words.split())}
# And the colour that goes with it.
_SYMBOL_COLOURS = {"moon": "#69509e", "sun": "#ffd23f", "leaf": "#3a8545", "drop": "#4db3e6", "heart": "#b5332e"}
PLAIN_SYMBOL = "symbols/star"


class CardStyle(NamedTuple):
    # This is "" for the game's own colour.
    colour: str
    symbol: str


def find_grouping_role(rows: Sequence[Row]) -> str:
    """The role whose column sorts the cards into categories, or "".

    Without a column for it, a few cards that each come several times are their own categories, as roles to play are.
    """
    if role := next((role for role in ("category", "colour") if any(row[role] for row in rows)), ""):
        return role
    has_copies = any(row["count"] not in ("", "0", "1") for row in rows)
    return "title" if has_copies and 1 < len(rows) <= MOST_CATEGORIES and all(row["title"] for row in rows) else ""


def choose_styles(names: Sequence[str], listed: Sequence[Category]) -> dict[str, CardStyle]:
    """Gives each category, by its key, what the layout lists for it, or else a colour and a symbol that are free."""
    keys = list(dict.fromkeys(filter(None, map(make_key, names))))
    colours = {key: colour for key in keys if (colour := read_colour(key))}
    colours |= {make_key(own.name): resolve_fixed_colour(own.colour) for own in listed if own.colour}
    symbols: dict[str, str] = {make_key(own.name): own.symbol for own in listed if own.symbol}
    for key in keys:
        if (symbol := _NAMED_SYMBOLS.get(make_slug(key))) and f"symbols/{symbol}" not in symbols.values():
            symbols.setdefault(key, f"symbols/{symbol}")
            if symbol in _SYMBOL_COLOURS and _SYMBOL_COLOURS[symbol] not in colours.values():
                colours.setdefault(key, _SYMBOL_COLOURS[symbol])
    links = [f"symbols/{symbol}" for symbol in _SYMBOLS]
    free_colours = itertools.chain([own for own in _COLOURS if own not in colours.values()], itertools.cycle(_COLOURS))
    # The second round starts one symbol later, so that no pair of colour and symbol comes twice.
    free_symbols = itertools.chain([own for own in links if own not in symbols.values()], itertools.cycle(links[1:]))
    return {
        key: CardStyle(colours.get(key) or next(free_colours), symbols.get(key) or next(free_symbols)) for key in keys
    }
