"""Reads a row's values, count and id, for decks and for the kinds of game that have tables."""

import re
from collections.abc import Collection
from functools import lru_cache

from generator.core import limits
from generator.core.messages import Message
from generator.core.problems import BadValueError, Findings, make_error
from generator.drawing import framing
from generator.folder.game_folder import PICTURE_SUFFIXES
from generator.folder.values import make_slug, parse_whole_number
from generator.game.kind import Sources
from generator.tables.reading import Row

_NEVER_TRANSLATED = ("id", "count", "image", "icon", "colour", "color")


def read_row_values(row: Row, printed: Collection[str], sources: Sources) -> dict[str, str]:
    """What a template sees of a row: texts translated, and pictures with their framing."""
    values = dict(row.cells)
    if sources.language.is_translation:
        values |= {name: _translate_cell(name, row, sources) for name in values if name in printed}
    return values | {
        name: add_framing(row.cells[name], row, name, sources.findings) for name in _list_framed_columns(tuple(values))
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
    cell = row.cells[column]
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
    identifiers = _read_ids(prefix, rows)
    for identifier, row in zip(identifiers, rows, strict=True):
        if (first := first_use.setdefault(identifier, row)) is not row:
            findings.error(row.place, Message("row.id_twice", id=identifier, line=first.place.line))
    return identifiers


def make_card_ids(prefix: str, rows: list[Row]) -> list[str]:
    """Like `assign_row_ids`, for a list whose "id" may repeat. The second card with the id 7 is 7-2."""
    wishes = _read_ids(prefix, rows)
    taken, uses, identifiers = set(wishes), dict.fromkeys(wishes, 0), []
    for wish in wishes:
        uses[wish] += 1
        while uses[wish] > 1 and f"{wish}-{uses[wish]}" in taken:
            uses[wish] += 1
        identifiers.append(f"{wish}-{uses[wish]}" if uses[wish] > 1 else wish)
    return identifiers


def _read_ids(prefix: str, rows: list[Row]) -> list[str]:
    return [make_slug(row["id"]) or f"{prefix}-{number}" for number, row in enumerate(rows, 1)]
