"""The table [track] of game.toml."""

from typing import ClassVar, Literal

from pydantic import Field

from generator.folder.settings import ListSettings
from generator.kinds.track.rules.race import Overshoot

# On a longer track, a field would be smaller than a pawn.
LONGEST = 120
MOST_PLAYERS = 12
FIELD_HEADINGS = ("field", "feld", "feldnummer")
EFFECT_HEADINGS = ("effect", "wirkung", "effekt", "aktion")

PathShape = Literal["winding", "spiral", "rows"]


class TrackSettings(ListSettings):
    """Makes it a race along a track. Its table lists only the special fields."""

    list_id: ClassVar[str] = "fields"
    offered: ClassVar[tuple[str, ...]] = ("title", "text", "image")
    own_columns: ClassVar[tuple[str, ...]] = (*FIELD_HEADINGS, *EFFECT_HEADINGS)

    length: int = Field(40, ge=2, le=LONGEST, description="The number of the goal. Pawns begin on field 0.")
    overshoot: Overshoot = Field("finish", description="What a roll does that would lead past the goal.")
    path: PathShape = "winding"
    background: str = Field("", description="A picture to take the place of the drawn landscape.")
    players: int = Field(6, ge=2, le=MOST_PLAYERS, description="How many pawns are printed.")
