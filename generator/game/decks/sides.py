"""One side of a deck's pieces: which columns it shows, and its design for each row."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from generator.core.components import Design, Origin
from generator.core.geometry import Size
from generator.core.messages import Message
from generator.core.outlines import Shape
from generator.core.problems import BadValueError, GameError, Place
from generator.folder.toml_files import TomlFile
from generator.game.decks import pictures
from generator.game.decks.looks import BACK, Look, list_built_in_layouts
from generator.game.decks.rows import read_row_values
from generator.game.decks.table import DeckTable
from generator.game.kind import Sources
from generator.tables.reading import Row
from generator.templating.layouts.auto import designing
from generator.templating.layouts.auto.stack import Frame
from generator.templating.layouts.auto.survey import Survey, survey_deck
from generator.templating.layouts.colours import write_colour
from generator.templating.layouts.compiling import is_off_card
from generator.templating.layouts.filling import PRESS, DeckData, FilledLayout
from generator.templating.layouts.scaling import scale_layout
from generator.templating.layouts.schema import Layout
from generator.templating.variables import ANY_KEY, SHUFFLE

PICTURE_CARD = "picture-card"
# The variables that a built-in template reads but leaves out on a shape. Their columns are reported as not printed.
_UNSHOWN: dict[tuple[str, Shape], set[str]] = {("token", "rectangle"): {"text"}}


class Numbering(NamedTuple):
    """Which card of the deck it is, and which copy of that card."""

    id: str
    number: int
    total: int
    copy: int
    copies: int


class Card(NamedTuple):
    """One side of a piece."""

    piece_id: str
    name: str
    design: Design


class _Rows(tuple[dict[str, str], ...]):
    """`press.rows`. Designs are compared by their repr, which must not take longer for a longer table."""

    @cached_property
    def _digest(self) -> str:
        return hashlib.sha256(super().__repr__().encode()).hexdigest()

    def __repr__(self) -> str:
        return self._digest


class SideContext(NamedTuple):
    """What all sides of one deck or board share."""

    sources: Sources
    common: Mapping[str, object]
    size: Size
    shape: Shape
    bleed: float
    place: Place
    # This is None for a board without a table.
    table: DeckTable | None
    # The rows that are printed.
    rows: list[Row]
    # For pieces that a kind makes, and whose rows so come from no table.
    deck: DeckData | None = None
    # The values of `press` that the deck has its own of.
    colours: Mapping[str, str] = {}
    # What `make_survey` gives, if that is known already.
    survey: Survey | None = None


class Side(ABC):
    def __init__(self) -> None:
        # The columns that it reads of its own row, those that it prints, and those that hold pictures.
        self.read: set[str] = set()
        self.printed: set[str] = set()
        self.pictured: set[str] = set()
        # The columns that it reads of the other rows.
        self.read_of_all: set[str] = set()
        self.differs_by_copy = False
        # The words that it prints whatever the row holds.
        self.fixed_words = 0

    @abstractmethod
    def make_design(self, values: Mapping[str, str], numbering: Numbering) -> Design: ...

    def is_blank(self, row: Row) -> bool:
        return False

    def has_fixed_content(self) -> bool:
        return False


class PictureSide(Side):
    def __init__(self, look: Look, setting: SideContext) -> None:
        super().__init__()
        self._design = Design(PICTURE_CARD, {"image": look.name}, setting.bleed, setting.shape)

    def make_design(self, values: Mapping[str, str], numbering: Numbering) -> Design:
        return self._design


class SvgSide(Side):
    def __init__(self, look: Look, setting: SideContext) -> None:
        super().__init__()
        self._look, self._setting, templates = look, setting, setting.sources.templates
        cells, self._roles = (setting.table.rows[0].cells, setting.table.roles) if setting.table else ({}, {})
        for name in sorted(look.variables - cells.keys()):
            if name.lower() in cells:
                raise BadValueError(Message("template.upper_case", lower=name.lower(), written=name))
        is_built_in = setting.sources.folder.is_built_in_template(look.name)
        built_in_name = look.name.removesuffix(".svg") if is_built_in else ""
        unshown = _UNSHOWN.get((built_in_name, setting.shape), set())
        self.read, self.printed = (
            {self._roles.get(name, name) for name in names - unshown} & cells.keys()
            for names in (look.variables, templates.list_variables(look.name, printed=True))
        )
        self.pictured = self.read & {self._roles.get("image"), "image", "emblem"}
        self.fixed_words = templates.count_fixed_words(look.name)
        self._mentions = mentions = templates.list_mentions(look.name)
        self._numbers = [name for name in Numbering._fields[1:] if name in mentions]
        self.differs_by_copy = not mentions.isdisjoint(("copy", SHUFFLE))
        self._rows: dict[str, object] = {}
        if "rows" in mentions:
            named = {self._roles.get(name, name) for name in mentions}
            self.read_of_all = set(cells) if ANY_KEY in mentions else named & cells.keys()
            values = (read_row_values(row, self.read_of_all, setting.sources) for row in setting.rows)
            self._rows = {"rows": _Rows(map(self._add_roles, values))}
        # The built-in templates, but for picture-card, draw their own bleed.
        self._is_own = built_in_name in ("", PICTURE_CARD)

    def make_design(self, values: Mapping[str, str], numbering: Numbering) -> Design:
        press = {**self._setting.colours, **self._rows} | {name: getattr(numbering, name) for name in self._numbers}
        seed = f"{numbering.id} {numbering.copy}" if SHUFFLE in self._mentions else ""
        bleed = self._setting.bleed if self._is_own else 0
        return Design(self._look.name, self._add_roles(values), bleed, self._setting.shape, press=press, seed=seed)

    def is_blank(self, row: Row) -> bool:
        return bool(self._look.variables) and not self._rows and not any(row.cells[column] for column in self.read)

    def has_fixed_content(self) -> bool:
        return self._is_own and self._setting.sources.templates.has_fixed_content(self._look.name)

    def _add_roles(self, values: Mapping[str, str]) -> dict[str, str]:
        return dict(values) | {role: values[column] for role, column in self._roles.items() if column in values}


class LayoutSide(Side):
    def __init__(self, layout: Layout, look: Look, setting: SideContext) -> None:
        super().__init__()
        self._shape, sources, file = setting.shape, setting.sources, look.layout_file
        errors_before = sources.findings.error_count
        place = file.place if file else lambda *_: setting.place
        self.layout = scaled = scale_layout(layout, setting.size, setting.shape)
        self._filled = filled = FilledLayout(scaled, place, describe_deck(setting), sources.findings)
        if sources.findings.error_count > errors_before:
            raise GameError(())
        self.layers, self.shared, self.place = filled.compile(setting.bleed), filled.shared, place()
        if file and look.name not in list_built_in_layouts():
            _note_own_layout(scaled, file, sources)
        self._template = sources.templates.add_compiled(self.layers.join(), place(), filled.shared)
        self._common = {f"press.{name}": str(setting.common[name]) for name in PRESS if name in setting.common}
        self._colours = str(setting.common["colour"]), setting.colours.get("colour", "")
        self._press = setting.colours
        self.read = {name for name in filled.read if not name.startswith("press.")}
        self.pictured = self.read & filled.pictured.keys()
        self.printed = self.pictured | (self.read & filled.worded.keys())
        self.differs_by_copy = "press.copy" in filled.read
        self._numbers = [name for name in Numbering._fields[1:] if f"press.{name}" in filled.read]
        self.shows_numbers = not {"number", "copy", "copies"}.isdisjoint(self._numbers)
        boxes = layout.shown_boxes.values()
        self.fixed_words = sum(len(box.words.split()) for box in boxes)
        self._asks_for_cells = any(box.column or box.columns or box.type == "figures" for box in boxes)

    def make_design(self, values: Mapping[str, str], numbering: Numbering) -> Design:
        numbers = {f"press.{name}": str(getattr(numbering, name)) for name in self._numbers}
        cells = {**values, **self._common, **numbers}
        filled = self._filled.make_values(cells, *self._colours)
        return Design(self._template, filled, shape=self._shape, press=self._press)

    def is_blank(self, row: Row) -> bool:
        return bool(self._asks_for_cells or self.printed) and not any(row.cells[column] for column in self.printed)

    def has_fixed_content(self) -> bool:
        return bool(self.layout.picture) and "{{" not in self.layout.picture

    def count_letters(self, design: Design) -> int:
        return self._filled.count_letters(design.values)


def _note_own_layout(layout: Layout, file: TomlFile, sources: Sources) -> None:
    """Warns of boxes that print nothing, and lets a fault in fixed words or pictures lead to their line."""
    fixed = {("picture",): layout.picture} | {
        ("box", number, name): getattr(box, name)
        for number, box in layout.shown_boxes.items()
        for name in ("words", "picture")
    }
    sources.origins.extend(
        Origin(value, file.place(*key)) for key, value in fixed.items() if value and "{{" not in value
    )
    for number, box in layout.shown_boxes.items():
        subject = [box.name] if box.name else []
        if box.type in ("text", "figures") and (not box.opacity or write_colour(box.colour) == "none"):
            sources.findings.warning(file.place("box", number), Message("layout.invisible"), *subject)
        if is_off_card(box, layout):
            sources.findings.warning(file.place("box", number, "place"), Message("layout.off_card"), *subject)


def make_side(look: Look, side: str, setting: SideContext) -> Side:
    """Raises GameError or BadValueError if the look does not go with the table."""
    if look.kind == "auto":
        return LayoutSide(Layout.model_validate(design_layout(side, setting)), look, setting)
    if look.layout:
        return LayoutSide(look.layout, look, setting)
    return SvgSide(look, setting) if look.kind == "svg" else PictureSide(look, setting)


def design_layout(side: str, setting: SideContext) -> designing.Data:
    design = designing.design_back if side == BACK else designing.design_front
    return design(make_survey(setting), Frame(setting.size, setting.shape))


def make_survey(setting: SideContext) -> Survey:
    if setting.survey:
        return setting.survey
    back = setting.table and setting.table.defaults[BACK]
    # A layout that was made from the answers' back goes on showing what belongs to the answer.
    original = back.layout.original if back and back.layout else None
    has_own_back = bool(back and not is_replaced_by_answers(back.name if original is None else original))
    return survey_deck(
        describe_deck(setting),
        lambda link: pictures.measure_aspect(link, setting.sources.folder),
        has_own_back=has_own_back,
    )


def is_replaced_by_answers(back: str) -> bool:
    """Whether a deck with this back has none of its own, so that its table's answers are printed there."""
    return back.removesuffix(".svg") in ("", "plain-back", "answer-back", "auto")


def describe_deck(setting: SideContext) -> DeckData:
    sources, table = setting.sources, setting.table
    if setting.deck:
        return setting.deck
    # All variants of a deck get one look. A card that is never printed has no say in it.
    rows = ([row for row in table.rows if row["count"] != "0"] or table.rows) if table else [Row(setting.place, {})]
    others = table.list_other_columns() if table else []
    return DeckData(rows, others, sources.language.translate, lambda link: pictures.is_drawing(link, sources.folder))
