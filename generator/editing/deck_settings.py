"""Turns a choice under "Gestalten" into settings of game.toml: looks, colour, size, shape, name and columns."""

from contextlib import suppress
from functools import cached_property, reduce
from operator import getitem
from typing import Any, NamedTuple, get_args

from pydantic.fields import FieldInfo

from generator.core.geometry import Size
from generator.core.messages import Message, Text, shorten
from generator.core.outlines import Shape
from generator.core.problems import BadValueError, Findings, GameError
from generator.editing.designs import CardDesign
from generator.folder.settings import Deck, Key
from generator.folder.sizes import CARD_SIZES, HEXAGON_RATIO, is_one_measure, parse_size
from generator.folder.values import parse_hex_colour
from generator.game.decks.looks import AUTO
from generator.game.decks.table import DeckTable, read_deck_table
from generator.game.loading import LoadedGame
from generator.tables.headings import make_label

# Values by their keys in game.toml. None removes a setting.
Settings = dict[Key, object]
EARLIER = "earlier_looks"
# Each with a lighter tone as its second colour, which is that of a token's rim and of the dots on a back.
COLOURS = {
    "red": ("#b5332e", "#e2493b"),
    "orange": ("#d96a1e", "#f58a2e"),
    "yellow": ("#f2b021", "#ffd23f"),
    "green": ("#3a8545", "#55a84f"),
    "turquoise": ("#1d8583", "#3cbcb4"),
    "blue": ("#2470ad", "#4db3e6"),
    "purple": ("#69509e", "#8d6fc2"),
    "pink": ("#de7794", "#f5a3b5"),
    "brown": ("#8f5b30", "#c48a4f"),
    "grey": ("#555054", "#96938e"),
}
# The built-in layouts that are drawn for one shape, and give way when the deck gets another.
SHAPED_LAYOUTS = {"circle": "round-token", "hexagon": "hexagon"}
OWN_SOURCES = ("own layout", "own template", "picture")
_LONGEST_EXAMPLE = 60


class ColumnUse(NamedTuple):
    heading: str
    label: Text
    example: str
    is_note: bool
    # Whether it may become a note. The cards are built around the other columns.
    can_change: bool


def label_column(heading: str, column: str) -> Text:
    if heading in ("title", "text", "image", "answer"):
        return Message(f"setting_label.role.{heading}")
    if heading in ("category", "colour"):
        return Message(f"looks.role.{heading}")
    return make_label(heading) or Message("setting_label.column", number=column.rpartition("_")[2])


class DeckSettings:
    def __init__(self, game: LoadedGame, design: CardDesign) -> None:
        self.game, self.design = game, design
        # What a kind offers beside its decks has only looks to choose.
        self.deck: Deck | None = game.decks.get(design.key) if design.is_deck else None

    def has_setting(self, name: str) -> bool:
        """A kind's table of cards may lack some of a deck's settings."""
        return bool(self.deck) and name in self._fields

    @property
    def is_computed(self) -> bool:
        """Whether a kind makes its cards from the list, as for a game of pairs."""
        return self.design.key in self.game.settings.lists

    def get_default(self, name: str) -> Any:
        return self._fields[name].default

    @property
    def _fields(self) -> dict[str, FieldInfo]:
        return (type(self.game.settings.lists[self.design.key]) if self.is_computed else Deck).model_fields

    @cached_property
    def table(self) -> DeckTable | None:
        # The game's own findings say why a table cannot be read.
        with suppress(GameError):
            if self.deck:
                return read_deck_table(self.deck, self.design.key, self.game.sources, Findings())
        return None

    def list_filled_roles(self) -> set[str]:
        """As a layout would find them. Raises GameError if the table cannot be read."""
        columns, rows = self.design.columns, self.table.rows if self.table else []
        # A kind may add columns that its table lacks.
        return {own.role for own in columns if not rows or any(row.cells.get(own.name, True) for row in rows)}

    def list_earlier_looks(self, side: str) -> list[str]:
        sides: Any = self.game.settings.earlier_looks.get(self.design.id, {})
        return list(sides.get(side, ()))

    def list_columns(self, unprinted: set[str]) -> list[ColumnUse]:
        if not (table := self.table) or not self.deck or not table.file:
            return []
        read = set[str]().union(*(look.variables for look in table.looks))
        # A kind may form its sets by the category.
        category = None if self.is_computed else table.roles.get("category")
        free = {*table.list_other_columns(), category, *unprinted} - read
        named = {table.roles.get(role) for role in self.deck.columns if role != "category"}
        uses, hidden = [], {*table.list_control_columns(), "id"}
        for column, heading in table.rows[0].headings.items():
            example = next(filter(None, (row.cells.get(column) for row in table.rows)), "")
            if (is_note := column in table.notes) or (example and column not in hidden):
                is_picture = column == table.roles.get("image")
                shown = "" if is_picture else shorten(" ".join(example.replace("*", "").split()), _LONGEST_EXAMPLE)
                can_change = is_note or column in free - named
                uses.append(ColumnUse(heading, label_column(heading, column), shown, is_note, can_change))
        return uses

    def plan(self, what: str, value: str) -> Settings:
        """The settings that a choice changes. Raises BadValueError if the deck has no such choice."""
        key, side = self.design.key, what.removeprefix("forget_")
        if what in self.design.sides:
            wanted = self._plan_look(what, value)
        elif side in self.design.sides:
            wanted = self._plan_earlier(side, [name for name in self.list_earlier_looks(side) if name != value])
        elif what == "colour" and self.has_setting(what):
            colour, accent = COLOURS.get(value) or (parse_hex_colour(value) if value else None, None)
            wanted = {(*key, "colour"): colour, (*key, "accent"): accent}
        elif what == "size" and self.has_setting(what):
            wanted = self._plan_outline(parse_size(value), self.design.shape)
        elif what == "shape" and self.has_setting(what) and value in get_args(Shape):
            wanted = self._plan_shape(value)
        elif what == "title" and self.has_setting(what):
            wanted = {(*key, "title"): " ".join(value.split()) or None}
        elif what in ("note", "print") and self.deck:
            wanted = self._plan_note(self.deck, value, is_note=what == "note")
        else:
            raise BadValueError(Message("studio.bad_request"))
        return {own: new for own, new in wanted.items() if new != self._read(own)}

    def find_outline(self, settings: Settings) -> tuple[Size, str]:
        """The size and shape that the cards have with these settings."""
        shape = str(settings.get((*self.design.key, "shape"), self.design.shape))
        if (written := settings.get((*self.design.key, "size"))) is None:
            return self.design.size if shape == self.design.shape else _fit_size(self.design.size, shape), shape
        return _fit_size(parse_size(written), shape) if is_one_measure(written) else parse_size(written), shape

    def _read(self, key: Key) -> object:
        with suppress(KeyError):
            data: Any = self.game.sources.settings_file.data
            return reduce(getitem, key, data)
        return None

    def _plan_look(self, side: str, name: str) -> Settings:
        own = self.design.sides[side]
        if name == own.name:
            return {}
        # Whatever the user has made stays on offer.
        kept = [own.name] if own.source in OWN_SOURCES or "{{" in own.name else []
        earlier = [other for other in dict.fromkeys([*kept, *self.list_earlier_looks(side)]) if other != name]
        is_default = name == self.get_default(str(own.key[-1])) if self.is_computed else not (name or self.deck)
        return {own.key: None if is_default else name, **self._plan_earlier(side, earlier)}

    def _plan_earlier(self, side: str, names: list[str]) -> Settings:
        if names == self.list_earlier_looks(side):
            return {}
        if names:
            return {(EARLIER, self.design.id, side): names}
        decks = self.game.settings.earlier_looks
        # No empty table is left behind.
        if len(decks[self.design.id]) > 1:
            return {(EARLIER, self.design.id, side): None}
        return {(EARLIER, self.design.id) if len(decks) > 1 else (EARLIER,): None}

    def _plan_shape(self, shape: str) -> Settings:
        if shape == self.design.shape:
            return {}
        width = min(self.design.size)
        # A poker card that was made round by mistake gets its height back.
        usual = next((size for size in sorted(CARD_SIZES.values()) if size.width == width), Size(width, width))
        settings = self._plan_outline(usual if shape == "rectangle" else Size(width, width), shape)
        front = self.design.sides["front"]
        if front.source == "built-in layout" and front.name in SHAPED_LAYOUTS.values():
            settings[front.key] = SHAPED_LAYOUTS.get(shape, AUTO)
        return settings

    def _plan_outline(self, size: Size, shape: str) -> Settings:
        size, now = _fit_size(size, shape), self.design.size
        is_lying = shape == self.design.shape == "hexagon" and now.width > now.height
        if ((size := size.rotate() if is_lying else size), shape) == (now, self.design.shape):
            return {}
        written: object = next((name for name, usual in CARD_SIZES.items() if usual == size), list(size))
        # Only a deck's hexagon that stands on a corner can be written as one measure.
        if shape == "circle" or (shape == "hexagon" and not is_lying and not self.is_computed):
            written = min(size)
        settings: Settings = {(*self.design.key, "size"): written}
        # A size such as "⌀ 3 cm" may have been all that made the pieces round.
        if shape != "rectangle" or shape != self.design.shape:
            settings[*self.design.key, "shape"] = shape
        return settings

    def _plan_note(self, deck: Deck, heading: str, *, is_note: bool) -> Settings:
        if not self.table or heading not in (headings := self.table.rows[0].headings).values():
            raise BadValueError(Message("studio.card_changed"))
        notes = [headings[column] for column in self.table.notes]
        if (heading in notes) == is_note:
            return {}
        wanted = [*notes, heading] if is_note else [other for other in notes if other != heading]
        settings: Settings = {(*self.design.key, "notes"): wanted or None}
        roles = (role for role in deck.columns if is_note and headings[self.table.roles[role]] == heading)
        return settings | {(*self.design.key, "columns", role): None for role in roles}


def _fit_size(size: Size, shape: str) -> Size:
    """A circle and a hexagon are regular, and measured from side to side."""
    if shape == "rectangle":
        return size
    return Size(min(size), round(min(size) * HEXAGON_RATIO, 2) if shape == "hexagon" else min(size))
