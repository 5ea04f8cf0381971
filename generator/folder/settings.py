"""The part of game.toml that every game has."""

import datetime
import re
from contextlib import suppress
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from generator.core import limits
from generator.core.components import Stock
from generator.core.geometry import Size
from generator.core.messages import Message
from generator.core.outlines import Shape
from generator.core.problems import BadValueError
from generator.folder.schemas import Schema
from generator.folder.sizes import CARD_SIZES, HEXAGON_RATIO, PieceSize, is_diameter, is_one_measure, parse_size
from generator.folder.values import parse_date, parse_hex_colour

FORMAT = 1
# What a column can be on a card. tables/headings.py has the usual words for each.
Role = Literal["title", "text", "answer", "image", "count", "colour", "credit", "category"]
# Where game.toml describes a deck or a list, such as ("deck", 0) or ("bingo",).
Key = tuple[str | int, ...]
LANGUAGE_CODE = re.compile(r"[a-z]{2,3}(-[A-Z]{2})?")


def _convert_to_text(value: object) -> object:
    """Turn a number or date back into text: TOML reads version = 2 as a number, and 2027-05-01 as a date."""
    return str(value) if type(value) in (int, float, datetime.date) else value


def _check_date(value: str) -> str:
    if value:
        parse_date(value)
    return value


def _check_identifier(value: str) -> str:
    if not re.fullmatch(r"\w[\w-]{0,59}", value):
        raise BadValueError(Message("id.invalid", value=value))
    return value


def parse_language_code(value: str) -> str:
    if not LANGUAGE_CODE.fullmatch(value):
        raise BadValueError(Message("language.invalid", value=value))
    return value


Identifier = Annotated[str, AfterValidator(_check_identifier)]
Colour = Annotated[str, AfterValidator(parse_hex_colour)]
Condition = Annotated[str, Field(description='When it is printed: "younger", "younger, older" or "not quick".')]
Bleed = Annotated[
    float, Field(ge=0, le=20, description="How many mm of your own art lie beyond the cut, on each side.")
]
Name = Annotated[str, Field(min_length=1, max_length=200)]
OwnColour = Annotated[Colour, Field(description="In place of the game's colour, and of those of the categories.")]
OwnAccent = Annotated[Colour, Field(description="In place of the game's second colour. By default a tint of `colour`.")]
RoleColumns = Annotated[
    dict[Role, str], Field(description='The heading of the column for a role: { title = "Card Name" }.')
]


class Look(Schema):
    group: str = Field("", max_length=200, description="The group's name, printed on covers, backs and the board.")
    logo: str = Field("", description="A picture in the game folder.")
    cover: str = Field("", description="The picture above the guide and the rules, 190 × 60 mm.")
    cover_focus: str = Field("", description='The point of the cover to keep in sight, such as "top" or "30 60".')
    cover_zoom: str = Field("", description='Such as "150%".')
    colour: Colour = Field(
        "#3a8545", description='Headings and backs. "cmyk(100, 0, 80, 20)" reaches a shop unchanged.'
    )
    accent: Colour = Field("#f58a2e", description="The second colour.")
    font: str = Field("", description="A font file in the game folder, or the name of a family there or in fonts/.")
    heading_font: str = ""
    bold_font: str = Field("", description="Only if it is not of the same family.")
    italic_font: str = ""


class About(Schema):
    """Facts about the game for the rules and the web page. A number that is left at 0 is not shown."""

    age: int = Field(0, ge=0, le=99, description="The youngest players' age.")
    least_players: int = Field(0, ge=0, le=999)
    most_players: int = Field(0, ge=0, le=999, description="A lodging game knows this by itself.")
    minutes: int = Field(0, ge=0, le=999, description="About how long a game takes.")
    needs: str = Field("", max_length=200, description="What is not printed, such as a die. Page 1 lists it.")


class Imprint(Schema):
    """The publisher's details, which are printed with the rules and on the box."""

    publisher: str = Field("", max_length=200)
    address: str = Field("", max_length=400)
    url: str = Field("", max_length=200)
    licence: str = Field("", max_length=300)
    version: Annotated[str, BeforeValidator(_convert_to_text, json_schema_input_type=str | float)] = Field(
        "", max_length=40
    )
    date: Annotated[
        str, BeforeValidator(_convert_to_text, json_schema_input_type=str | int), AfterValidator(_check_date)
    ] = Field("", description="A day, month or year. It is the PDF's date too.")
    logo: str = Field("", description="The publisher's, which stays beside a group's.")
    contact: str = Field("", max_length=200, description="For the order sheet only: whom the shop can ask.")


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


class TableSource(Schema):
    source: str = Field(description="A CSV, XLSX or ODS table with one row a card, or a folder of pictures.")
    sheet: str = Field("", description="Which sheet, if the source is a workbook with several.")
    notes: tuple[str, ...] = Field(
        (), max_length=limits.COLUMNS, description="The headings of columns that are neither printed nor published."
    )


class TableUser(TableSource):
    """What decks, tokens and boards have in common."""

    id: Identifier
    title: str = Field("", description="Its name on the guide and the sheets.")
    size: PieceSize = Field(
        CARD_SIZES["poker"], description='A name such as poker or A6, [width, height] in mm, or one measure: "3 cm".'
    )
    template: str = Field(
        "text-card", description='"auto", a built-in name, an SVG file, a layout, a picture, or "{{ heading }}".'
    )
    back: str = Field("", description="Like the template.")
    bleed: Bleed = 0
    variant: Condition = ""


class Deck(TableUser):
    columns: RoleColumns = Field({})
    shape: Shape = Field("rectangle", description="The size is its bounding box.")
    stock: Stock = "card"
    colour: OwnColour = ""
    accent: OwnAccent = ""

    @model_validator(mode="before")
    @classmethod
    def _apply_one_measure(cls, data: Any) -> Any:
        """A diameter makes a circle, and a hexagon's one measure is that from side to side."""
        if isinstance(data, dict) and is_one_measure(size := data.get("size")):
            data = {"shape": "circle"} | data if is_diameter(size) else data
            if data.get("shape") == "hexagon":
                # The size's own check reports it.
                with suppress(BadValueError):
                    width = parse_size(size).width
                    return data | {"size": (width, round(width * HEXAGON_RATIO, 2))}
        return data


class Token(Deck):
    size: PieceSize = Size(25, 25)
    template: str = "token"


class Board(TableUser):
    id: Identifier = "board"
    source: str = Field("", description="A table, which the template sees as press.rows.")
    template: str = Field(description="An SVG file, which may use the variables of a template; a layout; or a picture.")
    size: PieceSize
    count: int = Field(1, ge=0, le=limits.BOARD_COPIES)


class ListDeck(Deck):
    """A kind's list, as the code for decks sees it."""

    own_columns: tuple[str, ...] = ()


class ListSettings(TableSource):
    """The settings of a kind of game that is made from a list. A kind derives its own from this."""

    # The name of the list's form in the studio, and the id of the component that has a piece for each entry.
    list_id: ClassVar[str] = "cards"
    # The roles and columns that the studio asks for, even if the table lacks them.
    offered: ClassVar[tuple[str, ...]] = ("title", "image")
    # The columns that the kind reads by name, such as "effect". They never get a role.
    own_columns: ClassVar[tuple[str, ...]] = ()
    # The settings that are dropped from a starter when it gets another list.
    about_sample: ClassVar[tuple[str, ...]] = ()

    columns: RoleColumns = Field({})

    def describe_as_deck(self) -> Deck:
        """The list is read and edited as a deck's table is."""
        shared = {name: value for name, value in self if name in Deck.model_fields}
        return ListDeck.model_construct(
            None, id=self.list_id, own_columns=self.own_columns, **{"template": "auto"} | shared
        )


class CardListSettings(ListSettings):
    """For a kind whose cards can be designed as a deck's are. It may give these other defaults."""

    size: PieceSize = CARD_SIZES["poker"]
    shape: Shape = "rectangle"
    template: str = Field("auto", description="As for a deck.")
    back: str = Field("", description="Like the template.")
    bleed: Bleed = 0
    colour: OwnColour = ""
    accent: OwnAccent = ""


class CommonSettings(Schema):
    format: int = Field(ge=FORMAT, le=FORMAT, description="The version of this file's format.")
    title: Name
    subtitle: str = Field("", max_length=300)
    language: Annotated[str, AfterValidator(parse_language_code)] = Field(
        "de", description="The language of the texts."
    )
    rules: str = Field("", description="The TOML file with the rule sheet's sections.")
    look: Look = Field(default_factory=lambda: Look.model_validate({}))
    about: About = Field(default_factory=lambda: About.model_validate({}))
    imprint: Imprint = Field(default_factory=lambda: Imprint.model_validate({}))
    deck: tuple[Deck, ...] = ()
    token: tuple[Token, ...] = ()
    board: tuple[Board, ...] = ()
    variant: tuple[Variant, ...] = Field((), max_length=20)
    earlier_looks: dict[str, dict[Literal["front", "back"], tuple[str, ...]]] = Field(
        {}, description="By deck: your own templates, layouts and pictures that the studio still offers for it."
    )

    @property
    def decks(self) -> dict[Key, Deck]:
        """All decks and tokens, each under its key in game.toml, such as ("deck", 0)."""
        return {(key, index): deck for key in ("deck", "token") for index, deck in enumerate(getattr(self, key))}

    @property
    def lists(self) -> dict[Key, ListSettings]:
        """The tables of the kinds that are made from a list, each under its key, such as ("bingo",)."""
        return {(name,): table for name, table in self if isinstance(table, ListSettings)}

    @property
    def decks_and_lists(self) -> dict[Key, Deck]:
        return {key: table.describe_as_deck() for key, table in self.lists.items()} | self.decks
