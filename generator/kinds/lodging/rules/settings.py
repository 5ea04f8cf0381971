"""The [lodging] table of game.toml."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from generator.core.messages import Message
from generator.core.problems import BadValueError, suggest_name
from generator.drawing.palette import resolve_colour
from generator.folder.schemas import Schema
from generator.folder.settings import Identifier, Name
from generator.game.pawns import PAWN_PICTURES

PaletteColour = Annotated[str, AfterValidator(resolve_colour)]
Count = Annotated[int, Field(ge=0, le=1000)]
Article = Literal["der", "die", "das"]

USUAL_TERM_ARTICLES = {"lodging": "die", "tent": "das"}
USUAL_PICTURES = {
    "centre": "camp/centre", "start": "camp/corner-start", "energy": "camp/corner-energy",
    "rest": "camp/corner-campfire", "rent_rise": "camp/corner-rent", "lodging_back": "camp/emblem-lodging",
    "event_back": "camp/emblem-event", **PAWN_PICTURES,
}  # fmt: skip


def _check_picture_name(name: str) -> str:
    if name not in USUAL_PICTURES:
        raise BadValueError(Message("lodging.picture.unknown", name=name, hint=suggest_name(name, USUAL_PICTURES)))
    return name


class Noun(Schema):
    id: Identifier = Field(description="Never printed. Texts show its icon as {id}.")
    name: Name
    plural: str = Field("", max_length=200, description="If it differs from the name.")
    article: Article = Field("die", description="For German sentences.")
    icon: str = Field("", description="A small picture; without one, the icon that its id names.")
    formerly: tuple[Name, ...] = Field((), description="Earlier names. Amounts and events that use them follow.")


class Term(Schema):
    name: str = Field("", max_length=200)
    plural: str = Field("", max_length=200)
    article: Literal[Article, ""] = ""


class LodgingTerm(Term):
    icon: str = Field("", description="A small picture, which texts show as {lodging}.")
    image: str = Field("", description="The picture of a lodging that has none.")


class Terms(Schema):
    """The game's own words for a lodging, and for any tent."""

    lodging: LodgingTerm = Field(default_factory=lambda: LodgingTerm.model_validate({}))
    tent: Term = Field(default_factory=lambda: Term.model_validate({}))


class Picture(Schema):
    image: str = ""
    focus: str = Field("", description='The point to keep in sight, such as "top" or "30 60".')
    zoom: str = Field("", description='Such as "150%", or "whole".')


class Resource(Noun):
    meaning: str = Field("", max_length=300, description="A sentence for the rules, if this resource wins the game.")
    colour: PaletteColour
    image: str = Field("", description="The picture on its notes; without one, the icon.")
    notes: dict[Annotated[int, Field(ge=1, le=1000)], Count] = Field(
        min_length=1, max_length=8, description="How many notes of each value are printed."
    )


class ColourGroup(Schema):
    name: Name
    colour: PaletteColour
    symbol: str = Field(description="An icon, so that the group can be told without colour.")


class Tent(Noun):
    colour: PaletteColour | None = Field(None, description="The ground of its markers.")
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
    always_for: tuple[int, ...] = Field((), description="The numbers of players for whom it is the rule all the same.")
    early_purchases: dict[int, Count] = Field(
        {}, description="By players, in place of the bonus: lodgings that each may buy first, at half price."
    )

    def is_rule_for(self, seats: int) -> bool:
        return self.is_on or seats in self.always_for


class LodgingSettings(Schema):
    """Makes it a lodging game, like the Häuserspiel."""

    lodgings: str = "lodgings.csv"
    events: str = "events.csv"
    lodgings_sheet: str = Field("", description="Which sheet, if that is a workbook with several.")
    events_sheet: str = ""
    event_template: str = Field("", description="A layout for the event cards, in place of their own look.")
    event_back: str = Field("", description="A layout or a picture for their backs.")
    lodging_back: str = Field("", description="The same for the lodgings' cards.")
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
    completion_price: int = Field(
        0, ge=0, le=20, description="Whoever has most of a colour may buy the rest; an owner gets this many prices."
    )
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
    owner_markers: int = Field(
        0, ge=0, le=40, description="For each player. With them, the board shows rents, and all markers are small."
    )
    top_up: bool = Field(True, description="Prints more notes and markers if simulated games run out of them.")
    counted_for: str = Field("", description="Written by --write-counts. While it fits, printing needs no simulation.")
    even: EvenStart | None = None
    corners: Corners
    terms: Terms = Field(default_factory=lambda: Terms.model_validate({}))
    pictures: dict[Annotated[str, AfterValidator(_check_picture_name)], Picture] = Field(
        {}, description=f"In place of the camp's: {', '.join(list(USUAL_PICTURES)[:8])} and so on."
    )
    resource: tuple[Resource, ...] = Field(min_length=1, max_length=6)
    colour: tuple[ColourGroup, ...] = Field(min_length=1, max_length=20)
    tent: tuple[Tent, ...] = Field((), max_length=2)
