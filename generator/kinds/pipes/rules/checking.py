"""Checks a pipe game, and shows with a witness that its top rank can be reached."""

import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from generator.core.messages import Message
from generator.core.problems import Findings, GameError, Place
from generator.core.steps import Steps
from generator.folder.game_folder import GameFolder
from generator.game.kind import Sources
from generator.kinds.pipes.rules import players
from generator.kinds.pipes.rules.reading import TileSet, read_tiles
from generator.kinds.pipes.rules.referee import read_moves, replay
from generator.kinds.pipes.rules.settings import PipeSettings
from generator.kinds.pipes.rules.table import Table
from generator.kinds.pipes.rules.validator import prove_impossible, validate

WITNESS_FILE = "witness.json"


@dataclass(frozen=True)
class CheckedPipes:
    tiles: TileSet
    # "not checked": the tiles have errors that come first, or the search has not run.
    top_rank: Literal["reached", "impossible", "not found", "not checked"]
    # A legal game that lays every tile and reaches the top rank.
    witness: Table | None = None
    witness_is_new: bool = False
    needs_search: bool = False

    def summarise(self) -> dict[str, object]:
        return {
            "start": self.tiles.settings.start,
            "cells": {
                name: [[str(cell) for cell in row] for row in tile.grid] for name, tile in self.tiles.tiles.items()
            },
            "top_rank": self.top_rank,
            "witness": describe_layout(self.witness) if self.witness else None,
        }


def check_pipes(settings: PipeSettings, sources: Sources) -> CheckedPipes:
    """Runs all checks that need no search."""
    errors_before = sources.findings.error_count
    tiles = read_tiles(settings, sources)
    validate(tiles, sources.settings_file.place("pipes", "count"), sources.findings)
    if sources.findings.error_count > errors_before:
        is_proven = all(entry.is_whole for entry in tiles.written) and prove_impossible(tiles)
        return CheckedPipes(tiles, "impossible" if is_proven else "not checked")
    if stored := _read_witness(tiles, sources.folder):
        return CheckedPipes(tiles, "reached", stored)
    return CheckedPipes(tiles, "not checked", needs_search=True)


def search_witness(tiles: TileSet, findings: Findings) -> Steps[CheckedPipes]:
    best = yield from players.try_orders(tiles.start, tiles.pile, tiles.settings.top_points)
    if is_witness(best, tiles):
        return CheckedPipes(tiles, "reached", best, witness_is_new=True)
    _report_not_found(best, tiles, findings)
    return CheckedPipes(tiles, "not found")


def is_witness(table: Table, tiles: TileSet) -> bool:
    return table.score >= tiles.settings.top_points and len(table.moves) == len(tiles.pile)


def describe_layout(table: Table) -> dict[str, object]:
    return {"score": table.score, "moves": [move._asdict() for move in table.moves]}


def encode_witness(table: Table) -> bytes:
    moves = ",\n".join(f"  {json.dumps(move._asdict())}" for move in table.moves)
    return f'{{"score": {table.score}, "moves": [\n{moves}\n]}}\n'.encode()


def _read_witness(tiles: TileSet, folder: GameFolder) -> Table | None:
    # The file only spares a search, so a damaged one is ignored.
    with suppress(GameError):
        if file := folder.find_file(WITNESS_FILE):
            verdict = replay(tiles.start, tiles.tiles, read_moves(file))
            if not verdict.reason and is_witness(verdict.table, tiles):
                return verdict.table
    return None


def _report_not_found(best: Table, tiles: TileSet, findings: Findings) -> None:
    needed, everything = tiles.settings.top_points, tiles.tiles.values()
    fires = sum(tile.count("house", "tree") for tile in everything)
    crews = sum(tile.count("crew") for tile in everything)
    watered = (best.planes.crew & best.wet_down).bit_count()
    advice = []
    if unplaced := sorted({tile.id for tile in tiles.pile} - {move.tile for move in best.moves}):
        advice.append(Message("pipes.help.unplaced", tiles=unplaced))
    if watered < crews * 0.75:
        advice.append(Message("pipes.help.branches", watered=watered, crews=crews))
    # In good games a firefighter puts out about this many objects, and one object in five keeps burning.
    if crews * 2.5 < needed:
        advice.append(Message("pipes.help.crews", crews=crews))
    if fires * 0.8 < needed or not advice:
        advice.append(Message("pipes.help.fires", fires=fires))
    findings.warning(
        Place(tiles.file, 1),
        Message(
            "pipes.witness.not_found", rank=tiles.settings.rank[-1].name, needed=needed, score=best.score, help=advice
        ),
    )
