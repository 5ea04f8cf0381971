"""The part of game.toml that every game has."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from generator.components import Stock
from generator.geometry import Size
from generator.messages import Message
from generator.problems import BadValueError, suggestion
from generator.project import limits
from generator.project.toml_files import Schema
from generator.project.values import hex_colour

FORMAT = 1
CARD_SIZES = {"skat": Size(59, 91), "poker": Size(63, 88), "mini": Size(44, 68)}
_SMALLEST_SIDE_MM = 5


def _size(value: object) -> Size:
    if isinstance(value, str):
        if value.strip().lower() not in CARD_SIZES:
            raise BadValueError(Message("size.unknown", value=value, hint=suggestion(value, CARD_SIZES)))
        return CARD_SIZES[value.strip().lower()]
    match value:
        case [int() | float() as width, int() | float() as height]:
            if all(_SMALLEST_SIDE_MM <= side <= limits.SIDE_MM for side in (width, height)):
                return Size(width, height)
    raise BadValueError(Message("size.invalid", value=value, least=_SMALLEST_SIDE_MM, most=limits.SIDE_MM))


def _identifier(value: str) -> str:
    if not re.fullmatch(r"\w[\w-]{0,59}", value):
        raise BadValueError(Message("id.invalid", value=value))
    return value


def language_code(value: str) -> str:
    if not re.fullmatch(r"[a-z]{2,3}(-[A-Z]{2})?", value):
        raise BadValueError(Message("language.invalid", value=value))
    return value


PieceSize = Annotated[Size, BeforeValidator(_size, json_schema_input_type=str | tuple[float, float])]
Identifier = Annotated[str, AfterValidator(_identifier)]
Colour = Annotated[str, AfterValidator(hex_colour)]
Condition = Annotated[str, Field(description='When it is printed: "younger", "younger, older" or "not quick".')]
Bleed = Annotated[
    float, Field(ge=0, le=20, description="How many mm of your own art lie beyond the cut, on each side.")
]
Name = Annotated[str, Field(min_length=1, max_length=200)]


class Look(Schema):
    group: str = Field("", max_length=200, description="The group's name, printed on covers, backs and the board.")
    logo: str = Field("", description="A picture in the game folder.")
    cover: str = Field("", description="The picture above the guide and the rules, 190 × 60 mm.")
    colour: Colour = Field("#3a8545", description="Headings and backs.")
    accent: Colour = Field("#f58a2e", description="The second colour.")
    font: str = Field("", description="A font file in the game folder, or the name of a family there or in fonts/.")
    heading_font: str = ""
    bold_font: str = Field("", description="Only if it is not of the same family.")
    italic_font: str = ""


class About(Schema):
    """For the rules and the web page. What is left at 0 is not shown."""

    age: int = Field(0, ge=0, le=99, description="The youngest players' age.")
    least_players: int = Field(0, ge=0, le=999)
    most_players: int = Field(0, ge=0, le=999, description="A lodging game knows this by itself.")
    minutes: int = Field(0, ge=0, le=999, description="About how long a game takes.")
    needs: str = Field("", max_length=200, description="What is not printed, such as a die. Page 1 lists it.")


class Variant(Schema):
    id: Identifier
    title: Name
    hint: str = Field("", max_length=200)
    question: str = Field(
        "", max_length=200, description="The studio offers variants with one question as its answers."
    )
    excludes: tuple[str, ...] = Field((), description="Variants that do not go with it.")
    without: tuple[str, ...] = Field((), description="Components that it does not print.")
    lacks: tuple[Name, ...] = Field((), description="Words that no card or rule should use in it.")
    set: dict[str, Any] = Field({}, description="The settings that differ, as game.toml has them.")


class Deck(Schema):
    id: Identifier
    title: str = Field("", description="Its name on the guide and the sheets.")
    source: str = Field(description="A CSV, XLSX or ODS table with one row a card.")
    sheet: str = Field("", description="Which sheet, if the source is a workbook with several.")
    size: PieceSize = Field(CARD_SIZES["poker"], description="skat, poker, mini or [width, height] in mm.")
    template: str = "text-card"
    back: str = ""
    stock: Stock = "card"
    bleed: Bleed = 0
    variant: Condition = ""


class Token(Deck):
    size: PieceSize = Size(25, 25)
    template: str = "token"


class Board(Schema):
    id: Identifier = "board"
    title: str = ""
    template: str = Field(description="An SVG file, which may use the variables of a template.")
    size: PieceSize
    bleed: Bleed = 0
    variant: Condition = ""


class CommonSettings(Schema):
    format: int = Field(ge=FORMAT, le=FORMAT, description="The version of this file's format.")
    title: Name
    subtitle: str = Field("", max_length=300)
    language: Annotated[str, AfterValidator(language_code)] = Field("de", description="The language of the texts.")
    rules: str = Field("", description="The TOML file with the rule sheet's sections.")
    look: Look = Field(default_factory=lambda: Look.model_validate({}))
    about: About = Field(default_factory=lambda: About.model_validate({}))
    deck: tuple[Deck, ...] = ()
    token: tuple[Token, ...] = ()
    board: tuple[Board, ...] = ()
    variant: tuple[Variant, ...] = Field((), max_length=20)
