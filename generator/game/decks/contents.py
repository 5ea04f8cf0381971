"""Turns each [[deck]], [[token]] and [[board]] of game.toml into a component."""

from collections.abc import Mapping

from generator.core.components import Component, Piece
from generator.core.messages import Message
from generator.folder.settings import Board, CommonSettings, Deck, Key
from generator.folder.sizes import HEXAGON_RATIO
from generator.game.decks import columns, looks
from generator.game.decks.cards import DeckReader
from generator.game.decks.looks import BACK, FRONT
from generator.game.decks.sides import Numbering, SideContext, make_side
from generator.game.decks.table import read_deck_table
from generator.game.kind import Contents, Sources
from generator.tables.reading import report_faults

# Sizes are written in whole millimetres, so a hexagon counts as regular if it is off by no more than this share.
_HEXAGON_TOLERANCE = 0.025


def read_declared_contents(settings: CommonSettings, sources: Sources, common: Mapping[str, object]) -> Contents:
    """`common` is what templates see as `press`."""
    contents, file = Contents(), sources.settings_file
    for key, part in [
        *((("board", index), board) for index, board in enumerate(settings.board)),
        *settings.decks.items(),
    ]:
        is_printed = True
        with sources.findings.at(file.place(*key, "variant")):
            is_printed = sources.choice.holds(part.variant)
        with sources.findings.at(file.place(*key, FRONT)):
            if is_printed and isinstance(part, Board):
                contents.components += _read_board(part, key, sources, common)
            elif is_printed and isinstance(part, Deck):
                contents.components += _read_deck(part, key, sources, common)
    return contents


def _read_deck(deck: Deck, key: Key, sources: Sources, common: Mapping[str, object]) -> list[Component]:
    place, (short, long) = sources.settings_file.place(*key, "size"), sorted(deck.size)
    if deck.shape == "hexagon" and abs(long / short / HEXAGON_RATIO - 1) > _HEXAGON_TOLERANCE:
        sources.findings.warning(place, Message("size.stretched_hexagon", size=deck.size.as_message(), measure=short))
    reader = DeckReader(deck, key, sources, common)
    if not (pieces := reader.make_pieces()):
        return []
    title = sources.text(deck.title, *key, "title") or sources.language.say(f"component.{key[0]}", id=deck.id)
    has_content = reader.has_content_backs(pieces)
    return [
        Component(
            deck.id, title, deck.size, pieces, place, stock=deck.stock, shape=deck.shape, has_content_backs=has_content
        )
    ]


def _read_board(board: Board, key: Key, sources: Sources, common: Mapping[str, object]) -> list[Component]:
    file, findings = sources.settings_file, sources.findings
    place = file.place(*key, FRONT)
    table = read_deck_table(board, key, sources, findings) if board.source else None
    rows = [row for row in table.rows if sources.choice.has_row(row, findings)] if table else []
    setting = SideContext(sources, common, board.size, "rectangle", board.bleed, place, table, rows)
    front, back = make_side(looks.find_look(board.template, sources), FRONT, setting), None
    with findings.at(file.place(*key, BACK)):
        back = make_side(looks.find_look(board.back, sources), BACK, setting) if board.back else None
    if table:
        read = front.read_of_all | (back.read_of_all if back else set())
        report_faults(rows, read, findings)
        columns.report_columns(board, table, read, read - front.read_of_all, sources)
        for row in rows if table.file else ():
            sources.note_row(row, read)
            sources.note_credit(row, "")
    differs = front.differs_by_copy or bool(back and back.differs_by_copy)
    pieces = tuple(
        Piece(
            board.id if copy == 1 else f"{board.id}_{copy}",
            place,
            front.make_design({}, numbering := Numbering(board.id, 1, 1, copy, board.count)),
            back.make_design({}, numbering) if back else None,
            1 if differs else board.count,
        )
        for copy in range(1, (board.count if differs else 1) + 1)
    )
    title = sources.text(board.title, *key, "title") or sources.language.say("component.board")
    return [Component(board.id, title, board.size, pieces, place, "board", icon="die", has_content_backs=bool(back))]
