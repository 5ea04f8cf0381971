"""The [lodging] table of game.toml."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from generator.drawing.palette import resolve_colour
from generator.folder.schemas import Schema
from generator.folder.settings import Identifier, Name

PaletteColour = Annotated[str, AfterValidator(resolve_colour)]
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


class EvenStart(Schema):
    is_on: bool = Field(False, description="If not, the rules only offer it.")
    seat_bonus: str = Field(description="Each seat starts with this much more than the one before.")
    early_purchases: dict[int, Count] = Field(
        {}, description="By players, in place of the bonus: lodgings that each may buy first, at half price."
    )


class LodgingSettings(Schema):
    """Makes it a lodging game, like the Häuserspiel."""

    lodgings: str = "lodgings.csv"
    events: str = "events.csv"
    lodgings_sheet: str = Field("", description="Which sheet, if that is a workbook with several.")
    events_sheet: str = ""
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
    builds_on_whole_colour: bool = Field(False, description="Tents need every lodging of the colour.")
    drops_out: bool = Field(True, description="If not, whoever cannot pay gives what they have and plays on.")
    rent_line: bool = Field(
        False, description="Cards show their rents in one large line. It needs a game without tents."
    )
    purses: Literal["notes", "sheets", "one sheet"] = Field(
        "notes", description="Or tallies, on paper for each or all."
    )
    pencil: bool = Field(
        False, description="No cards or markers: rents, owners and tents are on the board, events in a table."
    )
    summary_cards: int = Field(0, ge=0, le=30, description="Cards that sum up a turn.")
    even: EvenStart | None = None
    corners: Corners
    resource: tuple[Resource, ...] = Field(min_length=1, max_length=6)
    colour: tuple[ColourGroup, ...] = Field(min_length=1, max_length=20)
    tent: tuple[Tent, ...] = Field((), max_length=2)
