"""Makes the pieces of a deck from its table."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from generator.core import limits
from generator.core.components import Design, Piece
from generator.core.messages import Message, shorten
from generator.core.problems import Place, make_error
from generator.drawing import framing
from generator.folder.settings import Deck, Key, Token
from generator.game.decks import columns, looks
from generator.game.decks.colouring import list_own_colours
from generator.game.decks.looks import BACK, FRONT, Look
from generator.game.decks.rows import make_card_ids, read_row_count, read_row_values
from generator.game.decks.sides import (
    Card,
    Numbering,
    Side,
    SideContext,
    is_replaced_by_answers,
    make_side,
    make_survey,
)
from generator.game.decks.table import DeckTable, read_deck_table
from generator.game.kind import Sources
from generator.tables.contents import read_colour
from generator.tables.reading import Row, report_faults

_ANSWER_BACK = "answer-back"
# A back that shows no more than these columns, or than so many fixed words, is only a pattern.
_PATTERN_COLUMNS, _MOST_PATTERN_WORDS = {"emblem", "colour", "color", "count"}, 10


class _CardSides:
    """A front with its back, and what they show together. All rows with these two looks share it."""

    def __init__(self, front: Side, back: Side | None, table: DeckTable) -> None:
        self.front, self.back, sides = front, back, [front, back] if back else [front]
        self.read = {column for side in sides for column in side.read}
        self.pictured = {column for side in sides for column in side.pictured}
        self.worded = {column for side in sides for column in side.printed} - self.pictured
        self.differs_by_copy = any(side.differs_by_copy for side in sides)
        pattern = _PATTERN_COLUMNS | {table.roles.get(role, "") for role in ("colour", "count")}
        behind = (back.read - front.read - pattern) | (back.printed - front.printed - {"emblem"}) if back else set()
        # The columns that only the back shows, and that make it more than a pattern.
        self.back_columns = [column for column in table.rows[0].cells if column in behind]

    def make_designs(self, values: Mapping[str, str], numbering: Numbering) -> tuple[Design, Design | None]:
        front = self.front.make_design(values, numbering)
        return front, self.back.make_design(values, numbering) if self.back else None


class DeckReader:
    """Raises GameError if the deck's table cannot be read. All other faults go into the findings."""

    def __init__(self, deck: Deck, key: Key, sources: Sources, common: Mapping[str, object]) -> None:
        self._deck, self._key, self._sources, self._findings = deck, key, sources, sources.findings
        self.table = table = read_deck_table(deck, key, sources, self._findings)
        self._rows = [row for row in table.rows if sources.choice.has_row(row, self._findings)]
        self._counts = {row.place: read_row_count(row, self._findings) for row in self._rows}
        printed = [row for row in self._rows if self._counts[row.place]]
        place = sources.settings_file.place(*key, FRONT)
        self.setting = SideContext(
            sources, common, deck.size, deck.shape, deck.bleed, place, table, printed, colours=list_own_colours(deck)
        )
        self._sides: dict[tuple[str, Look], Side] = {}
        # Each pair of a front's and a back's look, with the first row that has it.
        self._pairs = {self._find_looks(row): row for row in reversed(table.rows)}
        self._has_auto_front = any(front and front.kind == "auto" for front, _ in self._pairs)
        if self._has_auto_front:
            self.setting = self.setting._replace(survey=make_survey(self.setting))
        errors_before = self._findings.error_count
        for (front, back), row in self._pairs.items():
            for side, look in ((FRONT, front), (BACK, back)):
                self._add_side(side, look, row)
        self._answer_back = self._choose_answer_back()
        self._add_side(BACK, self._answer_back, table.rows[0])
        is_whole = all(
            (side, look) in self._sides
            for pair in self._pairs
            for side, look in zip((FRONT, BACK), pair, strict=True)
            if look
        )
        self.is_readable = is_whole and self._findings.error_count == errors_before

    @property
    def read_columns(self) -> set[str]:
        return set[str]().union(*(side.read | side.read_of_all for side in self._sides.values()))

    def get_usual_look(self, side: str) -> Look | None:
        """The look of the rows that name none of their own."""
        return (self._answer_back if side == BACK else None) or self.table.defaults[side]

    def list_cards(self, side: Side) -> list[Card]:
        """The first copy of each printed row, as this side would show it."""
        rows, cards = self.setting.rows, []
        for number, row in enumerate(rows, 1):
            numbering = self._number_row(row, number)
            design = side.make_design(self._read_values(row, side.printed - side.pictured), numbering)
            cards.append(Card(numbering.id, shorten(row.cells.get(_find_name_column(row), ""), 30), design))
        return cards

    def _number_row(self, row: Row, number: int) -> Numbering:
        return Numbering(self._identifiers[row.place], number, len(self.setting.rows), 1, self._counts[row.place])

    @cached_property
    def _identifiers(self) -> dict[Place, str]:
        rows = self.table.rows
        return dict(zip((row.place for row in rows), make_card_ids(self._deck.id, rows), strict=True))

    def has_content_backs(self, pieces: tuple[Piece, ...]) -> bool:
        default = self.table.defaults[BACK]
        backs = {self.table.find_look(BACK, row) for row in self.table.rows if row["count"] != "0"}
        # A row's own back tells it from the others, or is its second side.
        if backs - {default} or any(piece.back_columns for piece in pieces):
            return True
        if not default or (BACK, default) not in self._sides:
            return False
        # Nobody can tell here whether a picture is only a pattern, and leaving it out could lose half the game.
        is_picture = default.kind == "picture" or bool(default.layout and default.layout.picture)
        return is_picture or self._sides[BACK, default].fixed_words > _MOST_PATTERN_WORDS

    def make_pieces(self) -> tuple[Piece, ...]:
        table, findings = self.table, self._findings
        if not self.is_readable:
            return ()
        fronts = [side for (name, _), side in self._sides.items() if name == FRONT]
        if all(side.is_blank(row) and not side.read for side in fronts for row in table.rows[:1]):
            findings.error(table.place, columns.describe_mismatch(table))
            return ()
        self._report_columns(fronts)
        if self._rows and not self.setting.rows and not findings.error_count:
            findings.warning(self._rows[0].at("count"), Message("deck.unprinted"))
        if any(side.differs_by_copy for side in self._sides.values()) and sum(self._counts.values()) > limits.CARDS:
            raise make_error(
                table.place, Message("count.too_large", count=sum(self._counts.values()), limit=limits.CARDS)
            )
        sides = {pair: self._join_sides(*pair) for pair in self._pairs}
        return tuple(
            piece
            for number, row in enumerate(self.setting.rows, 1)
            if (own := sides[self._find_looks(row)])
            for piece in self._make_copies(row, own, self._number_row(row, number))
        )

    def _report_columns(self, fronts: list[Side]) -> None:
        table, read = self.table, self.read_columns
        used = {*read, *table.list_control_columns()}
        report_faults(self._rows, used, self._findings)
        in_front = set[str]().union(*(side.read | side.read_of_all for side in fronts))
        columns.report_columns(self._deck, table, read, read - in_front, self._sources)
        for row in self._rows if table.file else ():
            self._sources.note_row(row, used, is_printed=bool(self._counts[row.place]))

    def _find_looks(self, row: Row) -> tuple[Look | None, Look | None]:
        return self.table.find_look(FRONT, row), self.table.find_look(BACK, row)

    def _add_side(self, side: str, look: Look | None, row: Row) -> None:
        if look and (side, look) not in self._sides:
            is_of_row = look is not self.table.defaults[side] and side in self.table.side_columns
            place: Place = (
                row.at(self.table.side_columns[side])
                if is_of_row
                else self._sources.settings_file.place(*self._key, side)
            )
            with self._findings.at(place):
                self._sides[side, look] = make_side(look, side, self.setting._replace(place=place))

    def _choose_answer_back(self) -> Look | None:
        """A deck with answers that no side shows, and no back of its own, gets a back that prints them."""
        table, back = self.table, self.table.defaults[BACK]
        if not (column := table.roles.get("answer")) or not any(row.cells[column] for row in table.rows):
            return None
        # Behind a front by `auto`, the template answer-back gives way to a back that matches the front.
        gives_way = self._has_auto_front and back and back.kind == "svg" and is_replaced_by_answers(back.name)
        if self._is_shown(column) and not gives_way:
            return None
        if back and not is_replaced_by_answers(back.name):
            place = self._sources.settings_file.place(*self._key, BACK)
            self._findings.warning(place, Message("deck.answers_unprinted", back=back.name))
            return None
        # answer-back cannot show a picture, but a stored game's column "answer" has always gone there.
        if self._has_auto_front or (column != "answer" and make_survey(self.setting).answer_picture):
            return Look("auto", looks.AUTO)
        return looks.find_look(_ANSWER_BACK, self._sources)

    def _is_shown(self, column: str) -> bool:
        """A front that only asks whether the cell is filled does not show it."""
        return any(column in (side.printed if name == FRONT else side.read) for (name, _), side in self._sides.items())

    def _join_sides(self, front: Look | None, back: Look | None) -> _CardSides | None:
        """Returns None if a look is missing, which has its error already."""
        if self._answer_back and back is self.table.defaults[BACK]:
            back = self._answer_back
        if not front or (back and (BACK, back) not in self._sides):
            return None
        return _CardSides(self._sides[FRONT, front], self._sides[BACK, back] if back else None, self.table)

    def _make_copies(self, row: Row, sides: _CardSides, numbering: Numbering) -> Iterator[Piece]:
        """One piece that is printed several times, or one for each copy if the copies differ."""
        values, name_column = self._read_values(row, sides.worded), _find_name_column(row)
        name, is_name_printed = row.cells.get(name_column, ""), name_column in sides.read
        self._check_row(row, sides)
        self._sources.note_credit(row, name if is_name_printed else "")
        piece = Piece(
            numbering.id,
            row.place,
            *sides.make_designs(values, numbering),
            numbering.copies,
            shorten(name, 30),
            {column: cell for column, cell in values.items() if column in sides.read},
            back_columns=tuple(column for column in sides.back_columns if row.cells[column]),
            picture_columns=tuple(sides.pictured),
            is_name_printed=is_name_printed,
        )
        if not sides.differs_by_copy:
            yield piece
            return
        for copy in range(1, numbering.copies + 1):
            front, back = sides.make_designs(values, numbering._replace(copy=copy))
            yield replace(piece, id=piece.id if copy == 1 else f"{piece.id}_{copy}", count=1, front=front, back=back)

    def _read_values(self, row: Row, worded: set[str]) -> dict[str, str]:
        if (column := row.roles.get("image", "image")) != "image":
            # "image_focus" is that of the picture, whatever its column is called.
            ends = (end for end in (framing.FOCUS, framing.ZOOM) if row["image" + end] and not row[column + end])
            row = replace(row, cells=row.cells | {column + end: row["image" + end] for end in ends})
        return read_row_values(row, worded - {row.roles.get("count")}, self._sources)

    def _check_row(self, row: Row, sides: _CardSides) -> None:
        if sides.front.is_blank(row):
            # A plain token, or a design with content of its own, can be meant so.
            is_harmless = isinstance(self._deck, Token) or sides.front.has_fixed_content()
            report = self._findings.warning if is_harmless else self._findings.error
            report(row.place, Message("row.blank"))
        # A row that heads a section of a quiz looks like this too.
        elif self._answer_back and self._answer_back.kind == "auto" and sum(map(bool, row.cells.values())) == 1:
            self._findings.warning(row.at("answer"), Message("row.no_answer", text="".join(row.cells.values())))
        # A row's own back takes the place of the one with the answer.
        if self._answer_back and row["answer"] and row.roles["answer"] not in sides.read:
            column = self.table.side_columns.get(BACK, "")
            self._findings.warning(row.at(column), Message("row.answer_unprinted", text=row["answer"]))
        if any(look.is_layout for _, look in self._sides) and (cell := row["colour"]) and not read_colour(cell):
            self._findings.error(row.at("colour"), Message("layout.colour", text=cell))


def _find_name_column(row: Row) -> str:
    return next((row.roles.get(name, name) for name in ("title", "name", "text") if row[name]), "")
