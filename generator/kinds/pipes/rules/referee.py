"""Replays moves and names the first that breaks a rule."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from pydantic import StrictInt, ValidationError

from generator.core.messages import Message
from generator.core.problems import Findings, Place, make_error, suggest_name
from generator.folder.files import File
from generator.folder.schemas import Schema, explain
from generator.kinds.pipes.rules.table import Table, make_stamps
from generator.kinds.pipes.rules.tiles import Move, Tile

_EXAMPLE = Message("pipes.moves.example")


@dataclass(frozen=True)
class Verdict:
    """`table` is the position after the legal moves. If there is a `reason`, the next move is the illegal one."""

    table: Table
    reason: Message | None = None


class _WrittenMove(Schema):
    tile: str
    x: StrictInt
    y: StrictInt
    turn: StrictInt = 0


def replay(start: Tile, tiles: Mapping[str, Tile], moves: Iterable[Move], *, relaxed: bool = False) -> Verdict:
    table = Table.begin(start)
    for move in moves:
        if move.tile not in tiles:
            return Verdict(
                table, Message("pipes.move.unknown_tile", tile=move.tile, hint=suggest_name(move.tile, tiles))
            )
        if move.tile == start.id or any(move.tile == earlier.tile for earlier in table.moves):
            return Verdict(table, Message("pipes.move.laid_before", tile=move.tile))
        stamp, position = make_stamps(tiles[move.tile], table.stride)[move.turn % 4], table.position(move.x, move.y)
        if position is None or not table.find_touching_positions(stamp) >> position & 1:
            return Verdict(table, Message("pipes.move.apart", tile=move.tile))
        if table.find_covering_positions(stamp, table.protected) >> position & 1:
            return Verdict(table, Message("pipes.move.covers_start", tile=move.tile))
        for offset, positions in () if relaxed else table.find_cutting_positions(stamp):
            if positions >> position & 1:
                x, y = table.coordinates(position + offset)
                reason = Message("pipes.move.cuts", tile=move.tile, x=x, y=y)
                return Verdict(table, reason)
        table = table.lay(stamp, position)
    return Verdict(table)


def read_moves(file: File) -> list[Move]:
    return parse_moves(file.read_text(), file.name)


def parse_moves(text: str, file: str) -> list[Move]:
    """Parses a JSON list of moves, or an object with such a list under "moves", as `solve --json` prints."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        message = Message("pipes.moves.no_json", reason=getattr(error, "msg", error), example=_EXAMPLE)
        raise make_error(Place(file, getattr(error, "lineno", None)), message) from error
    entries = data.get("moves") if isinstance(data, dict) else data
    if not isinstance(entries, list):
        raise make_error(Place(file, 1), Message("pipes.moves.no_list", example=_EXAMPLE))
    moves, findings = [], Findings()
    for index, entry in enumerate(entries):
        try:
            moves.append(Move(**_WrittenMove.model_validate(entry).model_dump()))
        except ValidationError as invalid:
            first = invalid.errors()[0]
            fault = (
                Message("pipes.moves.missing", name=first["loc"][0])
                if first["type"] == "missing"
                else explain(first, _WrittenMove)
            )
            fault = fault if first["loc"] else Message("pipes.moves.no_move")
            findings.error(Place(file), Message("pipes.moves.invalid", number=index, fault=fault, example=_EXAMPLE))
    findings.raise_errors()
    return moves
