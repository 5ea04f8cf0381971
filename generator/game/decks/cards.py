"""Makes the pieces of a deck from its table."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from generator.core import limits
from generator.core.components import Piece
from generator.core.messages import Message, shorten
from generator.core.problems import Place, make_error
from generator.drawing import framing
from generator.folder.settings import Deck, Key, Token
from generator.game.decks import columns, looks
from generator.game.decks.colouring import list_own_colours
from generator.game.decks.looks import BACK, FRONT, Look
from generator.game.decks.rows import make_card_ids, read_row_count, read_row_values
from generator.game.decks.sides import Card, Numbering, Setting, Side, is_replaced_by_answers, make_side, make_survey
from generator.game.decks.table import read_deck_table
from generator.game.kind import Sources
from generator.tables.contents import read_colour
from generator.tables.reading import Row, report_faults

_ANSWER_BACK = "answer-back"
# A back that shows no more than these columns, or than so many fixed words, is only a pattern.
_PATTERN_COLUMNS, _MOST_PATTERN_WORDS = {"emblem", "colour", "color", "count"}, 10


class DeckReader:
    """Raises GameError if the deck's table cannot be read. All other faults go into the findings."""

    def __init__(self, deck: Deck, key: Key, sources: Sources, common: Mapping[str, object]) -> None:
        self._deck, self._key, self._sources, self._findings = deck, key, sources, sources.findings
        self.table = table = read_deck_table(deck, key, sources, self._findings)
        self._rows = [row for row in table.rows if sources.choice.has_row(row, self._findings)]
        self._counts = {row.place: read_row_count(row, self._findings) for row in self._rows}
        printed = [row for row in self._rows if self._counts[row.place]]
        place = sources.settings_file.place(*key, FRONT)
        self.setting = Setting(
            sources, common, deck.size, deck.shape, deck.bleed, place, table, printed, colours=list_own_colours(deck)
        )
        self._sides: dict[tuple[str, Look], Side] = {}
        self._pairs = {self._find_looks(row): row for row in reversed(table.rows)}
        errors_before = self._findings.error_count
        for (front, back), row in self._pairs.items():
            for side, look in ((FRONT, front), (BACK, back)):
                self._add_side(side, look, row)
        self._answer_back = self._add_answer_back()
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
            cards.append(Card(numbering.id, shorten(row[_find_name_column(row)], 30), design))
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
        return tuple(
            piece
            for number, row in enumerate(self.setting.rows, 1)
            for piece in self._make_copies(row, self._number_row(row, number))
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

    def _add_answer_back(self) -> Look | None:
        """A deck with answers and no back of its own gets one that prints them."""
        table, column = self.table, self.table.roles.get("answer")
        is_auto = any(front and front.kind == "auto" for front, _ in self._pairs)
        back = table.defaults[BACK]
        # A front that only asks whether there is an answer does not show it.
        is_shown = any(
            column in (side.printed if name == FRONT else side.read) for (name, _), side in self._sides.items()
        )
        if not any(row["answer"] for row in table.rows) or (
            is_shown and not (is_auto and back and back.kind == "svg" and is_replaced_by_answers(back.name))
        ):
            return None
        if back and not is_replaced_by_answers(back.name):
            place = self._sources.settings_file.place(*self._key, BACK)
            self._findings.warning(place, Message("deck.answers_unprinted", back=back.name))
            return None
        # answer-back cannot show a picture, but a stored game's column "answer" has always gone there.
        is_designed = is_auto or (column != "answer" and bool(make_survey(self.setting).answer_picture))
        look = Look("auto", looks.AUTO) if is_designed else looks.find_look(_ANSWER_BACK, self._sources)
        self._add_side(BACK, look, table.rows[0])
        return look

    def _make_copies(self, row: Row, numbering: Numbering) -> Iterator[Piece]:
        """One piece that is printed several times, or one for each copy if the copies differ."""
        front_look, back_look = self._find_looks(row)
        if self._answer_back and back_look is self.table.defaults[BACK]:
            back_look = self._answer_back
        # A row whose own template is missing has its error already.
        if not front_look or (back_look and (BACK, back_look) not in self._sides):
            return
        front, back = self._sides[FRONT, front_look], self._sides[BACK, back_look] if back_look else None
        sides = [front, back] if back else [front]
        read, pictured = (
            set[str]().union(*own) for own in zip(*((side.read, side.pictured) for side in sides), strict=True)
        )
        values = self._read_values(row, set[str]().union(*(side.printed for side in sides)) - pictured)
        name_column = _find_name_column(row)
        self._check_row(row, front)
        self._sources.note_credit(row, row[name_column] if name_column in read else "")
        piece = Piece(
            numbering.id,
            row.place,
            front.make_design(values, numbering),
            back.make_design(values, numbering) if back else None,
            numbering.copies,
            shorten(row[name_column], 30),
            {column: cell for column, cell in values.items() if column in read},
            back_columns=tuple(column for column in self._list_back_columns(front, back) if row.cells[column]),
            picture_columns=tuple(pictured),
            is_name_printed=name_column in read,
        )
        if not any(side.differs_by_copy for side in sides):
            yield piece
            return
        for copy in range(1, numbering.copies + 1):
            own = numbering._replace(copy=copy)
            identifier = piece.id if copy == 1 else f"{piece.id}_{copy}"
            own_back = back.make_design(values, own) if back else None
            yield replace(piece, id=identifier, count=1, front=front.make_design(values, own), back=own_back)

    def _read_values(self, row: Row, worded: set[str]) -> dict[str, str]:
        if (column := row.roles.get("image", "image")) != "image":
            # "image_focus" is that of the picture, whatever its column is called.
            ends = (end for end in (framing.FOCUS, framing.ZOOM) if row["image" + end] and not row[column + end])
            row = replace(row, cells=row.cells | {column + end: row["image" + end] for end in ends})
        return read_row_values(row, worded - {row.roles.get("count")}, self._sources)

    def _list_back_columns(self, front: Side, back: Side | None) -> list[str]:
        if not back:
            return []
        pattern = _PATTERN_COLUMNS | {self.table.roles.get(role, "") for role in ("colour", "count")}
        own = (back.read - front.read - pattern) | (back.printed - front.printed - {"emblem"})
        return [column for column in self.table.rows[0].cells if column in own]

    def _check_row(self, row: Row, front: Side) -> None:
        if front.is_blank(row):
            # A plain token, or a design with content of its own, can be meant so.
            is_harmless = isinstance(self._deck, Token) or front.has_fixed_content()
            report = self._findings.warning if is_harmless else self._findings.error
            report(row.place, Message("row.blank"))
        # A row that heads a section of a quiz looks like this too.
        elif self._answer_back and self._answer_back.kind == "auto" and sum(map(bool, row.cells.values())) == 1:
            self._findings.warning(row.at("answer"), Message("row.no_answer", text="".join(row.cells.values())))
        if any(look.is_layout for _, look in self._sides) and (cell := row["colour"]) and not read_colour(cell):
            self._findings.error(row.at("colour"), Message("layout.colour", text=cell))


def _find_name_column(row: Row) -> str:
    return next((row.roles.get(name, name) for name in ("title", "name", "text") if row[name]), "")
