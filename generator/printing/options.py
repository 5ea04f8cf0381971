"""The choices for one print, and how they override a profile."""

from dataclasses import dataclass, fields
from pathlib import Path

from pydantic import ValidationError

from generator.core.messages import Message
from generator.core.problems import BadValueError, OptionError
from generator.folder.profiles import Flip, Ink, Profile, Sides, read_profile
from generator.folder.schemas import explain
from generator.folder.settings import parse_language_code

_NOT_IN_PROFILES = (
    "profile",
    "language",
    "only",
    "force",
    "variants",
    "players",
    "box",
    "booklet",
    "proof",
    "changed_since",
    "copies",
    "sets",
)
MOST_SETS = 200


@dataclass(frozen=True, kw_only=True)
class Options:
    """The options of `spielpresse build`. What is left at None comes from the profile or the game."""

    profile: str = "home"
    language: str | None = None
    only: tuple[str, ...] = ()
    force: bool = False
    ink: Ink | None = None
    paper: str | None = None
    margin: float | None = None
    sides: Sides | None = None
    flip: Flip | None = None
    back_offset: tuple[float, float] | None = None
    crop_marks: bool | None = None
    icc: str | None = None
    deck_size: int | None = None
    cut_guides: bool | None = None
    variants: tuple[str, ...] = ()
    players: int | None = None
    gap: float | None = None
    box: bool = False
    card_thickness: float | None = None
    booklet: bool = False
    proof: bool = False
    changed_since: str | Path | None = None
    copies: int | None = None
    sets: int | None = None

    def __post_init__(self) -> None:
        if self.players is not None and self.players < 1:
            raise OptionError(Message("variant.no_players"))
        if self.copies is not None and self.copies < 1:
            raise OptionError(Message("option.copies"))
        if self.sets is not None and not (isinstance(self.sets, int) and 1 <= self.sets <= MOST_SETS):
            raise OptionError(Message("option.sets", most=MOST_SETS))
        if self.set_count > 1 and self.proof:
            raise OptionError(Message("option.sets_proof"))
        try:
            if self.language is not None:
                parse_language_code(self.language)
        except BadValueError as error:
            raise OptionError(error.message) from error

    @property
    def set_count(self) -> int:
        return self.sets or 1


def resolve_profile(options: Options) -> Profile:
    profile = read_profile(str(options.profile))
    names = (field.name for field in fields(options) if field.name not in _NOT_IN_PROFILES)
    overrides = {name: value for name in names if (value := getattr(options, name)) is not None}
    model = type(profile)
    for name in (*overrides, *(["copies"] if options.copies and profile.kind == "home" else [])):
        if name not in model.model_fields:
            raise OptionError(
                Message(
                    "option.not_for_profile", option=name.replace("_", "-"), kind=profile.kind, profile=options.profile
                )
            )
    if options.set_count > 1 and profile.kind == "shop":
        raise OptionError(Message("option.sets_shop", sets=options.sets))
    if options.crop_marks and profile.kind == "shop" and not profile.crop_marks and profile.card_size:
        raise OptionError(Message("option.no_crop_marks", profile=options.profile))
    try:
        return model.model_validate(dict(profile) | overrides)
    except ValidationError as error:
        raise OptionError(explain(error.errors()[0], model)) from error
