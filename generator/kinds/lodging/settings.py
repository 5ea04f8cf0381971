"""The [lodging] table of game.toml."""

from typing import Annotated

from pydantic import AfterValidator, Field

from generator.faces.palette import named_colour
from generator.project.settings import Identifier, Name
from generator.project.toml_files import Schema

PaletteColour = Annotated[str, AfterValidator(named_colour)]
Count = Annotated[int, Field(ge=0, le=1000)]


class Resource(Schema):
    id: Identifier = Field(description="Also the name of its icon.")
    name: Name
    colour: PaletteColour
    image: str = Field("", description="The picture on its notes; without one, the icon.")
    notes: dict[Annotated[int, Field(ge=1, le=1000)], Count] = Field(
        min_length=1, max_length=8, description="How many notes of each value are printed."
    )


class ColourGroup(Schema):
    name: Name
    colour: PaletteColour
    symbol: str = Field(description="An icon, so that the group can be told without colour.")


class Tent(Schema):
    id: Identifier = Field(description="Also the name of its icon.")
    name: Name
    cost: int = Field(ge=1, le=20, description="Times the lodging's price.")
    rent: int = Field(ge=1, le=20, description="Times the rent.")
    refund: int = Field(ge=0, le=20, description="Single rents paid back when it is taken down or replaced.")
    markers: Count
    image: str = ""


class Corners(Schema):
    start: Name
    energy: Name
    rest: Name
    rent_rise: Name


class LodgingSettings(Schema):
    """Makes it a lodging game, like the Häuserspiel."""

    lodgings: str = "lodgings.csv"
    events: str = "events.csv"
    board: tuple[str, ...] | None = Field(None, description="The lodgings' order on the board; else the table's order.")
    players: int = Field(6, ge=2, le=12, description="The most players; one pawn is printed for each.")
    start_stock: str
    winning_resource: str
    swap: int = Field(2, ge=1, le=10, description="The bank takes this many of one resource for one of another.")
    start_bonus: str
    energy_bonus: str
    rent_rise_factor: int = Field(2, ge=1, le=10)
    rent_rise_turns: int = Field(2, ge=1, le=10)
    colour_bonus: float = Field(
        0.5, ge=0, le=5, description="Each further lodging of a colour adds this share of the rent, rounded up."
    )
    corners: Corners
    resource: tuple[Resource, ...] = Field(min_length=1, max_length=6)
    colour: tuple[ColourGroup, ...] = Field(min_length=1, max_length=20)
    tent: tuple[Tent, ...] = Field((), max_length=2)
