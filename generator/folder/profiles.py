"""Print profiles: what a printer at home can do, or what a shop asks for."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError, ValidationInfo, field_validator

from generator.core import builtin, limits
from generator.core.components import Component
from generator.core.geometry import Size
from generator.core.messages import Message
from generator.core.papers import PAPERS, SMALLEST_PAPER, measure_paper, name_paper
from generator.core.problems import BadValueError, Place, make_error, suggest_name
from generator.folder.files import File
from generator.folder.schemas import Schema
from generator.folder.sizes import PieceSize
from generator.folder.toml_files import TomlFile

_PROFILES = builtin.DATA / "profiles"
# The margins must leave at least this many mm across the paper.
_LEAST_ROOM = 60


def parse_paper(value: object) -> str:
    """Read a paper's name, or a size such as "200x280", "20 x 28 cm" or [200, 280]."""
    if isinstance(value, str) and (name := re.sub(r"^(din|us)\W*", "", value.strip().lower())) in PAPERS:
        return name
    if not isinstance(value, str) or re.search(r"\d.*[x×].*\d", value[:100], re.IGNORECASE):
        with suppress(ValidationError):
            size = measure_paper(name := name_paper(TypeAdapter(PieceSize).validate_python(value)))
            if size.width >= SMALLEST_PAPER.width and size.height >= SMALLEST_PAPER.height:
                return name
    raise BadValueError(
        Message("paper.unknown", value=str(value), names=list(PAPERS), least=SMALLEST_PAPER, most=limits.SIDE_MM)
    )


Paper = Annotated[str, BeforeValidator(parse_paper)]
Sides = Literal["auto", "single", "duplex", "manual", "fold"]
Flip = Literal["long", "short"]
Ink = Literal["colour", "saver"]
_Offset = Annotated[float, Field(ge=-10, le=10)]


class Preflight(Schema):
    safe_margin: float = Field(ge=0, le=20, description="Text stays this far inside the trim, in mm.")
    min_text_pt: float = Field(ge=0)
    min_reversed_text_pt: float = Field(ge=0, description="For light text on a dark ground.")
    min_line_pt: float = Field(ge=0)
    min_dpi: float = Field(ge=0)
    level: Literal["error", "warning"] = Field(description="Whether a finding stops the print.")


class _Profile(Schema):
    bleed: float = Field(ge=0, le=5)
    ink: Ink
    dpi: int = Field(ge=72, le=1200, description="Photos are reduced to this, and effects flattened at it.")
    card_thickness: float = Field(ge=0.05, le=3, description="In mm. Boxes are measured by it.")
    preflight: Preflight

    @property
    def widest_bleed(self) -> float:
        return self.bleed


class HomeProfile(_Profile):
    kind: Literal["home"]
    paper: Paper
    margin: float = Field(ge=3, le=50, description="Faces stay this far from the paper's edge, in mm.")
    sides: Sides
    flip: Flip
    back_offset: tuple[_Offset, _Offset] = Field(description="Right and down in mm, as the back is read.")
    gap: float = Field(ge=0, le=20, description="Between pieces, filled with the bleed of each. In mm.")
    cut_guides: bool = Field(description="Small crosses where pieces meet, which vanish in the cut.")

    @field_validator("margin")
    @classmethod
    def _check_room(cls, margin: float, others: ValidationInfo) -> float:
        if "paper" in others.data and margin > (most := (measure_paper(others.data["paper"]).width - _LEAST_ROOM) / 2):
            raise BadValueError(Message("paper.no_room", margin=margin, most=int(most)))
        return margin

    @property
    def paper_size(self) -> Size:
        return measure_paper(self.paper)

    @property
    def paper_title(self) -> str | Size:
        return self.paper.title() if self.paper in PAPERS else self.paper_size

    @property
    def widest_bleed(self) -> float:
        return max(self.bleed, self.gap / 2)


class ShopProfile(_Profile):
    kind: Literal["shop"]
    icc: str = Field(description="A CMYK output profile, relative to this file.")
    max_ink: int = Field(ge=200, le=400, description="The most that C, M, Y and K may add up to, in percent.")
    crop_marks: bool
    text_as_outlines: bool
    backs: Literal["interleaved", "separate"]
    card_size: PieceSize | None = Field(None, description="The one size that the shop takes, if it has one.")
    deck_size: int | None = Field(None, ge=1, le=1000, description="Decks are padded with white cards to this size.")

    def takes(self, component: Component) -> bool:
        is_card = component.layout == "cut" and component.is_rectangle
        return not self.card_size or (is_card and component.size == self.card_size)


Profile = HomeProfile | ShopProfile


def _read_profile_file(name: str) -> TomlFile:
    """Read a built-in profile by its name, or a user's profile by its path.

    A user's file gives only what differs from "home" or, with kind = "shop", from "shop".
    """
    shipped = {path.stem: path for path in sorted(_PROFILES.glob("*.toml"))}
    path = shipped.get(name, Path(name))
    if not path.is_file():
        raise make_error(Place(name), Message("profile.unknown", hint=suggest_name(name, shipped)))
    own = TomlFile.read(File(name, path))
    kind = "shop" if own.data.get("kind") == "shop" else "home"
    base = TomlFile.read(File(kind, shipped[kind]))
    for file, folder in ((base, _PROFILES), (own, path.parent)):
        if isinstance(file.data.get("icc"), str):
            file.data["icc"] = str(folder / file.data["icc"])
    merged = base.data | own.data
    if isinstance(merged["preflight"], dict):
        merged["preflight"] = base.data["preflight"] | merged["preflight"]
    return TomlFile(name, own.text, merged)


def read_profile(name: str) -> Profile:
    file = _read_profile_file(name)
    return file.validate(ShopProfile) if file.data["kind"] == "shop" else file.validate(HomeProfile)
