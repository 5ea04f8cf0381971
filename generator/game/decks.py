"""The components that any game can declare: decks and tokens from tables, and boards from an SVG."""

import re
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache

from generator.core import limits
from generator.core.components import Component, Design, Piece
from generator.core.messages import Message, shorten
from generator.core.outlines import Shape
from generator.core.problems import BadValueError, Findings, make_error
from generator.drawing import framing
from generator.folder.game_folder import PICTURE_SUFFIXES
from generator.folder.settings import CommonSettings, Deck
from generator.folder.values import make_slug, parse_whole_number
from generator.game.kind import Contents, Sources
from generator.tables.reading import Row, read_table
from generator.templating.templates import COMMON

ANSWER, ANSWER_BACK = "answer", "answer-back"
# A back that shows no more than these columns, or than so many fixed words, is only a pattern.
_PATTERN_COLUMNS, _MOST_PATTERN_WORDS = {"emblem", "colour", "color", "count"}, 10
_NEVER_TRANSLATED = ("id", "count", "image", "icon", "colour", "color")


def read_declared_contents(settings: CommonSettings, sources: Sources) -> Contents:
    contents = Contents()
    file = sources.settings_file
    for index, board in enumerate(settings.board):
        if not _is_printed(board.variant, sources, ("board", index)):
            continue
        place = file.place("board", index, "template")
        title = sources.text(board.title, "board", index, "title") or sources.language.say("component.board")
        piece = Piece(board.id, place, _make_design(board.template, {}, board.bleed, sources))
        contents.components.append(Component(board.id, title, board.size, (piece,), place, "board", icon="die"))
    for key, deck in settings.decks.items():
        if _is_printed(deck.variant, sources, key) and (pieces := _read_pieces(deck, sources, key)):
            title = sources.text(deck.title, *key, "title") or sources.language.say(f"component.{key[0]}", id=deck.id)
            has_content = any(piece.back_columns for piece in pieces) or (
                bool(deck.back) and sources.templates.count_fixed_words(deck.back) > _MOST_PATTERN_WORDS
            )
            component = Component(deck.id, title, deck.size, pieces, file.place(*key, "size"), stock=deck.stock)
            contents.components.append(replace(component, shape=deck.shape, has_content_backs=has_content))
    return contents


def takes_answer_back(deck: Deck) -> bool:
    """Whether the deck has no back of its own, so that its table's answers are printed there."""
    return deck.back.removesuffix(".svg") in ("", "plain-back", ANSWER_BACK)


def _is_printed(condition: str, sources: Sources, key: tuple[str, int]) -> bool:
    with sources.findings.at(sources.settings_file.place(*key, "variant")):
        return sources.choice.holds(condition)
    return True


def _read_pieces(deck: Deck, sources: Sources, key: tuple[str, int]) -> tuple[Piece, ...]:
    findings, file = sources.findings, sources.settings_file
    sides = {"template": deck.template} | ({"back": deck.back} if deck.back else {})
    read: dict[str, set[str]] = {}
    for side, template in sides.items():
        with findings.at(file.place(*key, side)):
            read[side] = sources.templates.list_variables(template)
    rows: list[Row] = []
    with findings.at(file.place(*key, "source")):
        table = sources.folder.read_table(deck.source, deck.sheet)
        rows = read_table(table, findings, optional={"id", "count", ANSWER}.union(*read.values()))
    if not rows or read.keys() != sides.keys():
        return ()
    expected = set[str]().union(*read.values())
    on_front = sources.templates.list_variables(deck.template, printed=True)
    if ANSWER not in on_front | read.get("back", set()) and any(row[ANSWER] for row in rows):
        if takes_answer_back(deck):
            deck = deck.model_copy(update={"back": ANSWER_BACK})
            read["back"] = sources.templates.list_variables(ANSWER_BACK)
        else:
            findings.warning(file.place(*key, "back"), Message("deck.answers_unprinted", back=deck.back))
    variables = set[str]().union(*read.values())
    on_back = sources.templates.list_variables(deck.back, printed=True) if deck.back else set()
    printed = on_front | on_back
    # A front that only asks whether there is an answer does not show it.
    only_on_back = sorted((variables - read["template"] - _PATTERN_COLUMNS) | (on_back - on_front - {"emblem"}))
    if COMMON in rows[0].cells:
        findings.error(table.place(), Message("column.reserved", column=COMMON))
    for name in sorted(variables - rows[0].cells.keys()):
        if name.lower() in rows[0].cells:
            message = Message("template.upper_case", lower=name.lower(), written=name)
            findings.error(file.place(*key, "template"), message)
            return ()
    if expected and not expected & rows[0].cells.keys():
        found = list(rows[0].cells)[:12]
        findings.error(
            table.place(1),
            Message("template.prints_nothing", found=found, names=sorted(expected)),
        )
        return ()
    pieces, errors_before = [], findings.error_count
    for identifier, row in zip(assign_row_ids(deck.id, rows, findings), rows, strict=True):
        if not sources.choice.has_row(row, findings):
            continue
        sources.note_row(row, variables, is_printed=bool(count := read_row_count(row, findings)))
        if count:
            values = read_row_values(row, printed, sources)
            back = _make_design(deck.back, values, deck.bleed, sources, deck.shape) if deck.back else None
            name_column = next((column for column in ("title", "name", "text") if row[column]), "")
            if variables and not any(row[name] for name in variables):
                findings.warning(row.place, Message("row.blank"))
            sources.note_credit(row, row[name_column] if name_column in variables else "")
            pieces.append(
                Piece(
                    identifier,
                    row.place,
                    _make_design(deck.template, values, deck.bleed, sources, deck.shape),
                    back,
                    count,
                    shorten(row[name_column], 30),
                    {column: cell for column, cell in values.items() if column in variables},
                    back_columns=tuple(column for column in only_on_back if row[column]),
                    is_name_printed=name_column in variables,
                )
            )
    if (
        not pieces
        and findings.error_count == errors_before
        and any(sources.choice.has_row(row, findings) for row in rows)
    ):
        findings.warning(rows[0].at("count"), Message("deck.unprinted"))
    return tuple(pieces)


def _make_design(
    template: str, values: dict[str, str], bleed: float, sources: Sources, shape: Shape = "rectangle"
) -> Design:
    """`bleed` applies to the user's own art. The built-in templates, but for picture-card, draw their own bleed."""
    is_own = bleed and (
        template.removesuffix(".svg") == "picture-card" or not sources.folder.is_built_in_template(template)
    )
    return Design(template, values, bleed if is_own else 0, shape)


def read_row_values(row: Row, printed: Collection[str], sources: Sources) -> dict[str, str]:
    """What a template sees of a row: texts translated, and pictures with their framing."""
    values = {
        name: _translate_cell(name, row, sources) if name in printed else cell for name, cell in row.cells.items()
    }
    return values | {
        name: add_framing(row[name], row, name, sources.findings) for name in _list_framed_columns(tuple(values))
    }


@lru_cache(maxsize=64)
def _list_framed_columns(columns: tuple[str, ...]) -> list[str]:
    return [name for name in columns if name + framing.FOCUS in columns or name + framing.ZOOM in columns]


def add_framing(link: str, row: Row, column: str, findings: Findings) -> str:
    focus, zoom = row[column + framing.FOCUS], row[column + framing.ZOOM]
    if not link or not (focus or zoom):
        return link
    chosen = framing.Framing()
    with findings.at(row.at(column + framing.FOCUS)):
        chosen = framing.Framing(*framing.parse_focus(focus))
    with findings.at(row.at(column + framing.ZOOM)):
        chosen = chosen._replace(zoom=framing.parse_zoom(zoom))
    return framing.add_to_link(link, chosen)


def _translate_cell(column: str, row: Row, sources: Sources) -> str:
    cell = row[column]
    if (
        column in _NEVER_TRANSLATED
        or cell.lower().endswith(PICTURE_SUFFIXES)
        or re.fullmatch("#[0-9a-fA-F]{3,6}", cell)
    ):
        return cell
    return sources.language.translate(cell, row.place, column)


def read_row_count(row: Row, findings: Findings) -> int:
    if not row["count"]:
        return 1
    with findings.at(row.at("count")):
        count = parse_whole_number(row["count"], "count")
        if count < 0:
            raise BadValueError(Message("count.negative", count=count))
        if count > limits.CARDS:
            raise make_error(row.at("count"), Message("count.too_large", count=count, limit=limits.CARDS))
        return count
    return 0


def assign_row_ids(prefix: str, rows: list[Row], findings: Findings) -> list[str]:
    """Gives each row the id by which `--only` reprints it: its `id` column, or else its number."""
    first_use: dict[str, Row] = {}
    identifiers = [make_slug(row["id"]) or f"{prefix}-{number}" for number, row in enumerate(rows, 1)]
    for identifier, row in zip(identifiers, rows, strict=True):
        if (first := first_use.setdefault(identifier, row)) is not row:
            findings.error(row.place, Message("row.id_twice", id=identifier, line=first.place.line))
    return identifiers
