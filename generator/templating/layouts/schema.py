"""A layout file: boxes of text, pictures, shapes and figures, each with its place in millimetres."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from generator.core import limits
from generator.core.geometry import Rect
from generator.core.messages import Message
from generator.core.outlines import Shape
from generator.core.problems import BadValueError
from generator.folder.schemas import Schema
from generator.folder.sizes import PieceSize
from generator.templating.layouts.colours import check_colour

FORMAT = 1
LINE_MM = 0.5
LARGEST_PT = 500
Pattern = Literal["", "dots", "rays", "bunting"]
Labels = Literal["headings", "none", "mixed"]
_EVERY_BOX = {
    *("name", "type", "place", "turn", "when", "inside", "locked", "hidden"),
    *("shape", "corners", "fill", "outline", "line", "pattern", "opacity"),
}
_LETTERING = {"colour", "size", "font"}
# For each type of box, the settings that it takes beside those of every box.
_SETTINGS = {
    "text": {"column", "columns", "words", "bold", "italic", "align", "valign", "padding", *_LETTERING},
    "picture": {"column", "picture", "fit", "padding"},
    "symbol": {"padding"},
    "figures": {"columns", "labels", "stripes", *_LETTERING},
    "shape": set(),
}
_CONTENTS = {"text": ("column", "columns", "words"), "picture": ("column", "picture")}


def list_box_settings(box_type: str) -> set[str]:
    return _EVERY_BOX | _SETTINGS[box_type]


def _check_place(place: tuple[float, float, float, float]) -> Rect:
    if min(place[2:]) <= 0 or max(map(abs, place)) > 2 * limits.SIDE_MM:
        raise BadValueError(Message("layout.place"))
    return Rect(*place)


Paint = Annotated[
    str,
    AfterValidator(check_colour),
    Field(description='A colour, "card", "game", "accent" or "{{ heading }}". "light", "dark" or "on" may lead.'),
]
Names = Annotated[
    tuple[str, ...],
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value, json_schema_input_type=str | list[str]),
    Field(max_length=limits.COLUMNS),
]


class Box(Schema):
    name: str = Field("", max_length=60)
    type: Literal["text", "picture", "symbol", "figures", "shape"]
    place: Annotated[tuple[float, float, float, float], AfterValidator(_check_place)] = Field(
        description="Left, top, width and height in mm."
    )
    turn: float = Field(0, ge=-360, le=360, description="Degrees clockwise, around its middle.")
    when: Names = Field((), description='It shows if all of these hold: "image", "not image", "Art = Wolf".')
    inside: str = Field("", description="The name of a box whose outline cuts this one off.")
    locked: bool = Field(False, description="The designer does not move it.")
    hidden: bool = Field(False, description="It is neither printed nor published.")
    shape: Shape = "rectangle"
    corners: float = Field(0, ge=0, le=limits.SIDE_MM, description="Their radius in mm.")
    fill: Paint = ""
    outline: Paint = ""
    line: float = Field(LINE_MM, ge=0, le=limits.SIDE_MM, description="The outline's width in mm.")
    pattern: Pattern = ""
    opacity: float = Field(1, ge=0, le=1, description="At 1 it covers what lies under it.")
    padding: float = Field(0, ge=0, le=limits.SIDE_MM)
    column: str = Field("", description="A heading or a role.")
    columns: Names = Field((), description="Several, one under the other. For figures, all others unless given.")
    words: str = Field("", max_length=limits.CELL_CHARACTERS, description="Fixed words. {{ heading }} takes a cell.")
    picture: str = Field("", max_length=300, description="The same on every card, or {{ press.logo }}.")
    fit: Literal["auto", "fill", "whole"] = Field("auto", description="auto: photos fill it, and drawings are whole.")
    size: float = Field(11, ge=1, le=LARGEST_PT, description="In points. A text shrinks until it fits.")
    colour: Paint = "ink"
    font: str = Field("", max_length=100, description='"heading", or a family in the game folder.')
    bold: bool = False
    italic: bool = False
    align: Literal["left", "centre", "right"] = "centre"
    valign: Literal["top", "middle", "bottom"] = "middle"
    labels: Labels = Field("headings", description="mixed: the values in an order of chance, as the choices A, B, C.")
    stripes: Paint = "light card"

    @property
    def rect(self) -> Rect:
        return Rect(*self.place)

    @model_validator(mode="after")
    def _refuse_unused_settings(self) -> Self:
        if unused := sorted(self.model_fields_set - list_box_settings(self.type)):
            raise BadValueError(Message("layout.not_for_type", name=unused[0], type=self.type))
        if (names := _CONTENTS.get(self.type)) and sum(bool(getattr(self, name)) for name in names) != 1:
            raise BadValueError(Message("layout.one_content", type=self.type, names=names))
        return self


class Category(Schema):
    name: str = Field(min_length=1, max_length=200, description="As the table has it.")
    colour: Paint = ""
    symbol: str = Field("", max_length=300, description="A picture, such as symbols/moon.")


class Layout(Schema):
    """The look of a deck's fronts or backs. Later boxes lie over earlier ones."""

    format: int = Field(FORMAT, ge=FORMAT, le=FORMAT, description="The version of this file's format.")
    size: PieceSize = Field(description="The size that the places are given for. They are scaled to any other.")
    shape: Shape = "rectangle"
    fill: Paint = "cream"
    pattern: Pattern = ""
    picture: str = Field("", max_length=300, description="It fills the card, behind all boxes. Or {{ heading }}.")
    original: str | None = Field(None, max_length=300, description="The look that the designer can go back to.")
    category: tuple[Category, ...] = Field((), max_length=limits.LAYOUT_BOXES)
    box: tuple[Box, ...] = Field((), max_length=limits.LAYOUT_BOXES)

    @property
    def shown_boxes(self) -> dict[int, Box]:
        """The boxes that are not hidden, by their number in the file."""
        return {number: box for number, box in enumerate(self.box) if not box.hidden}
