"""The [pipes] table of game.toml, and tiles.toml."""

from itertools import pairwise

from pydantic import Field, field_validator

from generator.core.messages import Message
from generator.core.problems import BadValueError
from generator.folder.schemas import Schema
from generator.folder.settings import Identifier, Name

MAX_TILES = 100


class Rank(Schema):
    points: int = Field(ge=0, description="The least score that earns it.")
    name: Name
    cheer: str = Field("", max_length=200, description="A cheerful line for those who earn it.")


class PipeSettings(Schema):
    """Makes it a pipe game, like Löschteich."""

    tiles: str = "tiles.toml"
    tile_back: str = Field("", description="A layout or a picture for the tiles' backs.")
    count: int = Field(ge=2, le=MAX_TILES, description="How many tiles there should be, with the start tile.")
    start: Identifier = "start"
    columns: int = Field(2, ge=1, le=6)
    rows: int = Field(3, ge=1, le=6)
    cell: float = Field(29, ge=15, le=60, description="The side of a cell in mm.")
    help_cards: int = Field(3, ge=0, le=30)
    markers: int = Field(0, ge=0, le=200, description="For counting what is put out.")
    contest: bool = Field(False, description="A page for several tables that play the same piles, and a certificate.")
    rank: tuple[Rank, ...] = Field(min_length=1, max_length=7)

    @field_validator("rank")
    @classmethod
    def _check_ascending(cls, ranks: tuple[Rank, ...]) -> tuple[Rank, ...]:
        if ranks[0].points or any(lower.points >= higher.points for lower, higher in pairwise(ranks)):
            raise BadValueError(Message("pipes.ranks.order"))
        return ranks

    @property
    def top_points(self) -> int:
        return self.rank[-1].points

    def rank_of(self, score: int) -> Rank:
        return next(rank for rank in reversed(self.rank) if score >= rank.points)

    def format_rank_spans(self) -> list[str]:
        """Returns each rank's range of points as text, such as "0", "1–10" and "21+"."""
        ends = [(rank.points, higher.points - 1) for rank, higher in pairwise(self.rank)]
        return [*(f"{low}–{high}" if high > low else str(low) for low, high in ends), f"{self.top_points}+"]


class TileEntry(Schema):
    id: Identifier
    cells: str = Field(max_length=2000)


class TilesFile(Schema):
    tile: tuple[TileEntry, ...] = Field(min_length=1, max_length=MAX_TILES)
