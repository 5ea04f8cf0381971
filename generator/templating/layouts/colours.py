"""A layout's colours: fixed ones, and those that follow a column, the card or the game."""

import re
from contextlib import suppress

from generator.core.messages import Message
from generator.core.problems import BadValueError
from generator.drawing import palette
from generator.folder.values import Cmyk
from generator.tables.contents import read_colour

# The variable that holds the colour of a card's category.
CARD = "card"
_VARIABLES = {CARD: CARD, "game": "press.colour", "accent": "press.accent"}
_FILTERS = {"light": " | lighter(0.8)", "dark": " | darker(0.3)", "on": " | readable"}
_OF_COLUMN = re.compile(r"(?:(light|dark|on) +)?\{\{([^{}]{1,200})\}\}", re.IGNORECASE)


def find_followed_column(text: str) -> str:
    """The heading in a colour such as "light {{ Team }}", or "" for any other colour."""
    return found[2].strip() if (found := _OF_COLUMN.fullmatch(text.strip())) else ""


def name_colour_variable(heading: str) -> str:
    """The heading is written in digits, so that it cannot become template code."""
    return f"colour_{heading.encode().hex()}"


def check_colour(text: str) -> str:
    if text:
        write_colour(text)
    return text


def resolve_fixed_colour(text: str) -> str:
    """Convert a name of the palette, an everyday name or a CSS colour to #rrggbb."""
    if colour := palette.load_palette()["colour"].get(text.strip().lower()) or read_colour(text):
        return str(colour) if not isinstance(colour, Cmyk) else colour
    raise BadValueError(Message("layout.colour", text=text))


def write_colour(text: str) -> str:
    """Write a colour as the value of an SVG attribute, in a template."""
    if (name := text.strip().lower()) in ("", "none"):
        return "none"
    if name in _VARIABLES:
        return f"{{{{ {_VARIABLES[name]} }}}}"
    if (found := _OF_COLUMN.fullmatch(text.strip())) and (heading := found[2].strip()):
        return f"{{{{ {name_colour_variable(heading)}{_FILTERS.get((found[1] or '').lower(), '')} }}}}"
    change, _, base = name.partition(" ")
    if change in _FILTERS:
        with suppress(BadValueError):
            value = _VARIABLES.get(base) or f"'{resolve_fixed_colour(base)}'"
            return f"{{{{ {value}{_FILTERS[change]} }}}}"
    colour = resolve_fixed_colour(text)
    return colour.format_inks() if isinstance(colour, Cmyk) else colour
