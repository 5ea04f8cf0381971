"""Finds the events that lead to a lodging, so that the studio can name them before the lodging is deleted."""

from collections.abc import Sequence

from generator.core.messages import Message
from generator.core.problems import BadValueError, Findings, GameError
from generator.folder.game_folder import GameFolder
from generator.kinds.lodging.rules.effects import find_position, translate_verb
from generator.kinds.lodging.rules.rows import EVENT_EXTRAS
from generator.kinds.lodging.rules.settings import LodgingSettings
from generator.tables.reading import Row, read_table
from generator.tables.workbooks.rich_text import remove_fonts


def list_stranded_events(
    lodgings: Sequence[Row], deleted: Sequence[int], settings: LodgingSettings, folder: GameFolder
) -> list[Message]:
    """It reads the tables and not the loaded game, which lacks the events of other variants and may have errors."""
    before = _map_positions(lodgings)
    after = _map_positions([row for index, row in enumerate(lodgings) if index not in deleted])
    stranded = []
    for event in _read_events(settings, folder):
        verb, _, target = translate_verb(remove_fonts(event["effect"])).partition(" ")
        position = find_position(target, before) if verb.lower() == "goto" and target else None
        if position is not None and find_position(target, after) is None:
            name = event["title"] or event["text"]
            stranded.append(Message("lodging.removal.event", event=name, place=lodgings[position]["name"]))
    return stranded


def _read_events(settings: LodgingSettings, folder: GameFolder) -> list[Row]:
    try:
        return read_table(
            folder.read_table(settings.events, settings.events_sheet), Findings(), ("text",), EVENT_EXTRAS
        )
    except (GameError, BadValueError):
        # The check reports that. It must not keep a lodging from being deleted.
        return []


def _map_positions(lodgings: Sequence[Row]) -> dict[str, int]:
    return {row[column]: index for column in ("id", "name") for index, row in enumerate(lodgings) if row[column]}
