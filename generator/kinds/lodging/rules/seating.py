"""Adapts the printed set to fewer players, or to teams."""

import math

from generator.core.messages import Message
from generator.core.problems import OptionError
from generator.kinds.lodging.rules.settings import LodgingSettings

LARGEST_TEAM = 3


def count_seats(players: int, most: int) -> int:
    """Returns how many seats are needed. If there are more players than `most`, they play in teams of two or three."""
    if not 2 <= players <= most * LARGEST_TEAM:
        raise OptionError(Message("lodging.players", most=most * LARGEST_TEAM))
    return players if players <= most else min(most, max(2, players // 2))


def scale_to_seats(settings: LodgingSettings, seats: int) -> LodgingSettings:
    """Scales the numbers of notes and markers to the seats.

    The bank needs notes to make change, so it counts as one more player.
    """

    def share(count: int) -> int:
        return math.ceil(count * (seats + 1) / (settings.players + 1))

    resources = tuple(
        resource.model_copy(update={"notes": {value: share(count) for value, count in resource.notes.items()}})
        for resource in settings.resource
    )
    tents = tuple(tent.model_copy(update={"markers": share(tent.markers)}) for tent in settings.tent)
    # Fewer players own more lodgings each.
    owned = math.ceil(settings.owner_markers * (settings.players + 2) / (seats + 2))
    return settings.model_copy(update={"players": seats, "resource": resources, "tent": tents, "owner_markers": owned})
