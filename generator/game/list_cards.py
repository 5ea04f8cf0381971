"""The base of the kinds whose cards are computed from a list, and whose backs must all be alike."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from statistics import median
from typing import ClassVar, NamedTuple

from generator.core.components import Component, Design, Piece
from generator.core.geometry import MM_PER_POINT, Size
from generator.core.messages import Message, Wording, choose_language, shorten
from generator.game.decks import looks
from generator.game.decks.colouring import list_own_colours
from generator.game.decks.looks import BACK, FRONT
from generator.game.decks.rows import make_card_ids
from generator.game.decks.sides import LayoutSide, Numbering, Side, SideContext, make_side
from generator.game.decks.table import DeckTable
from generator.game.list_cells import holds_pictures, is_camera_name, is_varied, list_cells
from generator.game.list_kind import Entry, ListKind
from generator.svg.pictures import FIGURE
from generator.tables import contents
from generator.tables.reading import Row
from generator.templating.layouts.estimates import measure_ems
from generator.templating.layouts.schema import Layout

_LONGEST_NAME = 30
_FIGURE_GAP = 4


class ListCard(NamedTuple):
    id: str
    name: str
    # Its cells as they are printed, the computed ones among them, with their headings and roles.
    row: Row
    # For each cell of `row` that comes from a column of another name, that column.
    origins: Mapping[str, str]
    copies: int = 1


@dataclass(frozen=True)
class _CardTable(DeckTable):
    unlisted: Collection[str]

    def list_other_columns(self) -> list[str]:
        return [column for column in super().list_other_columns() if column not in self.unlisted]


class ListCardKind(ListKind):
    """Its settings derive from CardListSettings. `load` fills `cards`, and `make_contents` calls `make_deck`."""

    # What its backs show if the template is plain-back.
    emblem: ClassVar[str] = ""

    cards: Sequence[ListCard] = ()
    # The cards' columns that a layout shows only if it names them, and never among "all other" figures.
    unlisted: Collection[str] = ()

    def design_front(self) -> Layout:
        """Returns the layout that `template = "auto"` stands for."""
        raise NotImplementedError

    def read_table(self) -> list[Row]:
        rows = super().read_table()
        # All cards share one look, so a column such as "Back" is content like any other.
        self.table = replace(self.table, side_columns={}, row_looks={})
        return rows

    def find_name_column(self, taken: str = "") -> str:
        """Like `find_title_column`, but short names under any heading go before a text that stands after them."""
        rows, usual = self._rows, self.find_title_column()
        if usual not in (taken or None, self.table.roles.get("text")):
            return usual
        for column in self.list_free_columns(rows, (taken, self.table.roles.get("answer", ""))):
            cells = list_cells(rows, column)
            is_short = contents.holds_mostly(cells, lambda cell: len(cell) <= _LONGEST_NAME and cell[0].isalpha())
            if column == usual or (is_short and is_varied(cells) and not holds_pictures(rows, column)):
                return column
        return "" if usual == taken else usual

    def drop_role(self, role: str) -> None:
        """Makes the role's column an ordinary one."""
        roles = {own: column for own, column in self.table.roles.items() if own != role}
        self.table = replace(self.table, rows=[replace(row, roles=roles) for row in self.table.rows])
        self._rows = [replace(row, roles=roles) for row in self._rows]

    def list_free_columns(self, rows: Sequence[Row], taken: Iterable[str]) -> list[str]:
        """Returns the filled columns that have no job, whatever their role."""
        busy = {*taken, *self.table.list_control_columns(), "id"}
        return [column for column in self.table.rows[0].cells if column not in busy and any(list_cells(rows, column))]

    def read_named_entries(self, title_column: str) -> list[Entry]:
        """Like `read_entries`, but a photo is not titled by what a camera has called it."""
        return [
            replace(entry, title="") if entry.picture and is_camera_name(entry.title) else entry
            for entry in self.read_entries(title_column=title_column)
        ]

    def write_heading(self, label: Message) -> str:
        """A computed column's heading is in the game's own language, so that a layout can name it in any print."""
        return Wording(choose_language([self.sources.folder.language]))(label)

    def make_ids(self, entries: Sequence[Entry]) -> list[str]:
        rows = self.table.rows
        ids = dict(zip((row.place for row in rows), make_card_ids(self.deck.id, rows), strict=True))
        return [ids[entry.row.place] for entry in entries]

    def describe_cards(self) -> SideContext:
        """Returns what a layout or template is filled with: the cards, in place of the list's rows."""
        rows, deck = [card.row for card in self.cards], self.deck
        own = {field.name: getattr(self.table, field.name) for field in fields(DeckTable)}
        table, sources = replace(_CardTable(**own, unlisted=self.unlisted), rows=rows), self.sources
        setting = SideContext(
            sources, sources.common, deck.size, deck.shape, deck.bleed, self.get_place(FRONT), table, rows
        )
        return setting._replace(colours=list_own_colours(deck))

    def make_front(self) -> Side:
        look, setting = self.table.defaults[FRONT], self.describe_cards()
        assert look
        if look.kind == "auto":
            return LayoutSide(self.design_front(), look, setting)
        return make_side(look, FRONT, setting)

    def make_deck(self, front: Side, title: str) -> Component:
        back, pieces = self._design_back(), []
        for number, card in enumerate(self.cards, 1):
            cells, origins = card.row.cells, card.origins
            for copy in range(1, (card.copies if front.differs_by_copy else 1) + 1):
                numbering = Numbering(card.id, number, len(self.cards), copy, card.copies)
                piece = Piece(
                    card.id if copy == 1 else f"{card.id}_{copy}",
                    card.row.place,
                    front.make_design(cells, numbering),
                    back,
                    1 if front.differs_by_copy else card.copies,
                    shorten(card.name, _LONGEST_NAME),
                    {origins.get(column, column): cell for column, cell in cells.items() if column in front.read},
                    picture_columns=tuple(origins.get(column, column) for column in sorted(front.pictured)),
                    is_name_printed=bool(card.row["title"]) and card.row.roles["title"] in front.printed,
                )
                pieces.append(piece)
        return Component(
            self.deck.id,
            title,
            self.deck.size,
            tuple(pieces),
            self.get_place("size"),
            shape=self.deck.shape,
        )

    def report_printed_columns(
        self, entries: Sequence[Entry], front: Side, *, needed: Iterable[str] = (), set_aside: Iterable[str] = ()
    ) -> None:
        """Warns of each column that `front` does not show, unless the game needs it or a setting sets it aside."""
        shown = front.read | front.read_of_all
        self._read = {*needed, *(card.origins.get(column, column) for card in self.cards for column in shown)}
        # A deck prints its answers on the backs, and these cards do not.
        self.drop_role("answer")
        table, aside = self.table, [own for own in set_aside if own and own not in self._read]
        rows = [
            replace(row, cells={own: row.cells[own] for own in row.cells if own not in aside}) for row in table.rows
        ]
        self.table = replace(table, rows=rows, notes=[*table.notes, *aside])
        self.report_columns(entries)
        self.table = table

    def make_figures(self, name: str, pieces: Sequence[Piece]) -> dict[str, Design]:
        """Returns the figure `name` for the rules, which shows these cards, and its parts."""
        size, more = self.deck.size, len(pieces) - 1
        step = size.width + _FIGURE_GAP
        parts = {f"{name}-{number}": replace(piece.front, size=size) for number, piece in enumerate(pieces, 1)}
        values = {"cards": [FIGURE + part for part in parts], "size": list(size), "step": step}
        whole = Size(size.width + more * step, size.height)
        return parts | {name: Design("card-figure.svg", values | {"shape": self.deck.shape}, size=whole)}

    def _design_back(self) -> Design | None:
        """All cards get this one design. A back that would differ from card to card is an error."""
        if not (look := self.table.defaults[BACK]):
            return None
        if look.kind == "auto":
            look = looks.find_look(type(self.settings).model_fields[BACK].default, self.sources)
        side = make_side(look, BACK, self.describe_cards()._replace(place=self.get_place(BACK)))
        values, total = {"emblem": self.emblem}, len(self.cards)
        design, other = (side.make_design(values, Numbering(str(at), at, total, at, at)) for at in (1, 2))
        if side.read - {"emblem"} or repr(design) != repr(other):
            self.findings.error(self.get_place(BACK), Message("list.telling_back"))
        return design


def choose_title_size(titles: Iterable[str], width: float, least: float, largest: float) -> float:
    """Returns the size in points at which half of the titles need no hyphen, so long words break in fewer places."""
    longest = [max(measure_ems(word, is_bold=True) for word in words) for words in map(str.split, titles) if words]
    return round(min(largest, max(least, width / max(1, median(longest or [1])) / MM_PER_POINT)), 1)
