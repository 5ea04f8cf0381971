"""Tally sheets and a table of events, which replace notes and event cards when there is no time to cut."""

from collections.abc import Callable

from generator.core.components import Component, Design, Origin, Piece
from generator.core.messages import Message
from generator.game.kind import Sources
from generator.game.pages import PAGE
from generator.kinds.lodging.printing.theme import Theme
from generator.kinds.lodging.rules.model import Event, LodgingGame

_PURSES_A_SHARED_SHEET = 6


def make_tally_sheets(game: LodgingGame, theme: Theme, sources: Sources) -> Component:
    """Makes the sheets on which players tally their resources."""
    settings, say, place = game.settings, sources.language.say, sources.settings_file.place("lodging", "purses")
    columns = [
        # The winning resource gets more lanes, because it changes with nearly every turn.
        {
            "icon": f"{{{resource.id}}}",
            "name": words["many"],
            "colour": resource.colour,
            "start": stock,
            "lanes": 3 if index == game.winning_resource else 1,
        }
        for index, (resource, words, stock) in enumerate(
            zip(settings.resource, theme.resources, game.start_stock, strict=True)
        )
    ]
    title, seats = say("component.purses"), range(1, settings.players + 1)
    values = {
        "heading": title,
        "columns": columns,
        "pictures": theme.pictures,
        "words": {key: say(f"lodging.{key}") for key in ("name", "purse_hint")},
    }
    step = 1 if settings.purses == "sheets" else _PURSES_A_SHARED_SHEET
    pieces = tuple(
        Piece(
            f"purse-{first + 1}",
            place,
            Design("lodging/purses.svg", values | {"seats": list(seats[first : first + step])}),
        )
        for first in range(0, len(seats), step)
    )
    return Component("purses", title, PAGE, pieces, place, "pages", "paper", settings.resource[0].id, is_one_sided=True)


def make_event_table(game: LodgingGame, card: Callable[[Event], Design], sources: Sources) -> Component:
    say, place = sources.language.say, sources.settings_file.place("lodging", "events")
    title = say("component.event_table")
    values = {
        "heading": title,
        "events": [card(event).values for event in game.drawn_events],
        "words": {key: say(f"lodging.{key}") for key in ("table_intro", "throw_again")},
    }
    origins = tuple(
        Origin(getattr(event, column), event.place.in_column(column), (Message("piece.of.cut", label=event.title),))
        for event in game.drawn_events
        for column in ("title", "text", "image")
    )
    pieces = (Piece("event-table", place, Design("lodging/event-table.svg", values), origins=origins),)
    return Component("events", title, PAGE, pieces if game.drawn_events else (), place, "pages", "paper", "event")
