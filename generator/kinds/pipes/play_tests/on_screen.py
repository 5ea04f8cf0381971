"""A pipe game in the studio's play screen: the pile, the tile in hand, and the table."""

import json
import random
from collections.abc import Callable
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from generator.core.components import Design
from generator.core.geometry import MM_PER_INCH, Rect, Size
from generator.core.messages import Message
from generator.core.problems import BadValueError
from generator.drawing.nodes import Face
from generator.game.kind import ScreenRequest, Sources
from generator.kinds.pipes.printing.contents import describe_ranks
from generator.kinds.pipes.printing.pipework import CELL
from generator.kinds.pipes.printing.scenery import describe_panel, make_figure
from generator.kinds.pipes.rules.reading import TileSet
from generator.kinds.pipes.rules.referee import parse_moves, replay
from generator.kinds.pipes.rules.table import Table
from generator.kinds.pipes.rules.tiles import Move
from generator.printing import pictures
from generator.svg import serialise

_OUTLINE = 1.0


class RunningGame(BaseModel):
    """The page stores this in the game's folder and sends it back, so its keys must stay as they are."""

    # The ids of the pile's tiles from the top, including those that have been drawn.
    pile: list[str]
    # One entry for each tile drawn: its move, or None if it was set aside.
    turns: list[dict[str, Any] | None]
    is_relaxed: bool = Field(alias="isRelaxed")

    @property
    def drawn(self) -> str | None:
        """The id of the tile in hand, or None once the game is over."""
        return self.pile[len(self.turns)] if len(self.turns) < len(self.pile) else None


def answer_play_screen(sources: Sources, tiles: TileSet, request: ScreenRequest) -> dict[str, object]:
    """The action "begin" shuffles. "show", "lay", "set_aside" and "take_back" go on from the `state` that is sent."""
    if request.action == "begin":
        pile = random.sample([tile.id for tile in tiles.pile], len(tiles.pile))
        game = RunningGame(pile=pile, turns=[], isRelaxed=request.values.get("relaxed") == "true")
    else:
        game = _read_state(request.values["state"], tiles)
        _take_turn(game, tiles, request)
    table = _lay_table(game, tiles)
    rank = tiles.settings.rank_of(table.score)
    shown = describe_ranks(tiles, sources)[tiles.settings.rank.index(rank)]
    return _draw_table(table, tiles, request.draw) | {
        "state": game.model_dump(by_alias=True),
        "is_relaxed": game.is_relaxed,
        "has_begun": bool(game.turns),
        "drawn": game.drawn,
        "left": len(game.pile) - len(game.turns),
        "tile": (tiles.settings.columns, tiles.settings.rows),
        "places": [move._asdict() for move in _list_moves(game, tiles, table)],
        "score": table.score,
        "rank": rank.name,
        "badge": shown["badge"],
        "cheer": shown["cheer"],
    }


def _read_state(text: str, tiles: TileSet) -> RunningGame:
    try:
        game = RunningGame.model_validate_json(text)
    except ValidationError as error:
        raise BadValueError(Message("studio.bad_request")) from error
    if sorted(game.pile) != sorted(tile.id for tile in tiles.pile) or len(game.turns) > len(game.pile):
        raise BadValueError(Message("pipes.play.other_tiles"))
    return game


def _take_turn(game: RunningGame, tiles: TileSet, request: ScreenRequest) -> None:
    if request.action == "take_back":
        del game.turns[-1:]
    elif request.action == "lay":
        moves = parse_moves(f"[{request.values['move']}]", "move")
        if [move.tile for move in moves] != [game.drawn]:
            raise BadValueError(Message("pipes.play.not_drawn"))
        game.turns.append(moves[0]._asdict())
    elif request.action == "set_aside":
        if game.drawn is None:
            raise BadValueError(Message("pipes.play.not_drawn"))
        if _list_moves(game, tiles, _lay_table(game, tiles)):
            raise BadValueError(Message("pipes.play.fits"))
        game.turns.append(None)
    elif request.action != "show":
        raise BadValueError(Message("studio.bad_request"))


def _lay_table(game: RunningGame, tiles: TileSet) -> Table:
    moves = parse_moves(json.dumps([turn for turn in game.turns if turn]), "moves")
    verdict = replay(tiles.start, tiles.tiles, moves, relaxed=game.is_relaxed)
    if verdict.reason:
        raise BadValueError(verdict.reason)
    return verdict.table


def _list_moves(game: RunningGame, tiles: TileSet, table: Table) -> list[Move]:
    """Returns every legal move for the tile in hand."""
    if game.drawn is None:
        return []
    places = table.list_places(tiles.tiles[game.drawn], relaxed=game.is_relaxed)
    return [Move(game.drawn, *table.coordinates(position), stamp.turn) for stamp, position in places]


def _draw_table(table: Table, tiles: TileSet, draw: Callable[[Design], Face]) -> dict[str, object]:
    """Returns a picture of the table, and the box that the picture covers, measured in cells."""
    panel: dict[str, Any] = describe_panel(table, shows_water=True)
    face = draw(make_figure([panel]))
    laid = Rect.centre_on(Size(panel["columns"] * CELL, panel["rows"] * CELL), face.size)
    # The picture is slightly larger than the tiles, so that their outer outlines are not cut off.
    picture = serialise.write_svg(face.drawing.nodes, laid.grow(_OUTLINE), pictures.DPI / MM_PER_INCH)
    return {
        "picture": serialise.encode_data_url("image/svg+xml", picture.encode()),
        "box": Rect(*(panel[key] for key in ("left", "top", "columns", "rows"))).grow(_OUTLINE / CELL),
    }
