"""Rates the places for a tile by the points that they bring now and the chances that they leave for later tiles."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from generator.kinds.pipes.rules.table import Stamp, Table, add_neighbours, flood
from generator.kinds.pipes.rules.tiles import Tile


class Weights(NamedTuple):
    """What each chance is worth, in points."""

    wet_crew: float = 0
    open_end: float = 0
    fire_left: float = 0
    fire_near_end: float = 0
    room_at_crew: float = 0
    # A firefighter can later be laid over a wet pipe, so fires beside one are not lost.
    fire_near_pipe: float = 0
    # This is for an open end that leads into three by three empty cells, where any tile has room.
    clear_end: float = 0


# What a person sees at a glance: the points that a tile brings, and whether the water can go on.
_AT_A_GLANCE = Weights(open_end=0.3)
# The solver's styles. The second is for a pile whose firefighters come late, so that fires must be laid ready.
BALANCED = Weights(1.2, 0.9, 0.1, 0.2, 0.1)
FIRES_FIRST = Weights(0.8, 0.2, 0.1, 0.2, 0.05, fire_near_pipe=0.08, clear_end=0.15)
# The first open end is worth most: without one, the water can go no further.
_END_WORTH = (0, 2, 3, 3.6, 4)
_USEFUL_ENDS = len(_END_WORTH) - 1
# With fewer tiles, firefighters or fires than this to come, not every chance can be used.
_ENOUGH_TILES, _ENOUGH_CREWS, _ENOUGH_FIRES = 6, 2, 8


def choose_blind_weights(tiles_left: int) -> Weights:
    """Returns the weights for a player who knows only how many tiles are left."""
    return Weights(*(weight * min(1, tiles_left / _ENOUGH_TILES) for weight in _AT_A_GLANCE))


def choose_informed_weights(style: Weights, rest: Sequence[Tile]) -> Weights:
    """Open ends and unreached fires count only while firefighters are to come, and room only while fires are."""
    crews = min(1, sum(tile.count("crew") for tile in rest) / _ENOUGH_CREWS)
    fires = min(1, sum(tile.count("house", "tree") for tile in rest) / _ENOUGH_FIRES)
    shares = (fires, crews, crews, crews, fires, crews, crews)
    return Weights(*(weight * share for weight, share in zip(style, shares, strict=True)))


def appraise(table: Table, places: Iterable[tuple[Stamp, int]], weights: Weights) -> Iterator[tuple[float, Stamp, int]]:
    """Yields each place with its value.

    This is the inner loop of every search, so it works on bare integers and builds no tables.
    """
    stride = table.stride
    laid, north, east, south, west, bridge, crew, fire, pond = table.planes
    wet_down, wet_across = table.wet_down, table.wet_across
    wet = wet_down | wet_across
    outlets = _find_outlets(wet_down & north, wet_across & east, wet_down & south, wet_across & west, stride)
    per_crew, per_end, per_fire, per_near_fire, per_room, per_pipe_fire, per_clear_end = weights
    for stamp, at in places:
        own = stamp.planes
        area = own.laid << at
        kept = ~area
        new_outlets, new_wet = outlets, wet_down
        if area & (wet | outlets):
            new_north, new_south = north & kept | own.north << at, south & kept | own.south << at
            new_east, new_west = east & kept | own.east << at, west & kept | own.west << at
            # Water stays where it is unless a wet pipe is covered.
            down, across = (pond, pond) if area & wet else (wet_down, wet_across)
            new_wet, across = flood(
                down,
                across,
                new_south & new_north >> stride,
                new_east & new_west >> 1,
                bridge & kept | own.bridge << at,
                stride,
            )
            new_outlets = _find_outlets(
                new_wet & new_north, across & new_east, new_wet & new_south, across & new_west, stride
            )
        bare = ~(laid | area)
        crews = (crew & kept | own.crew << at) & new_wet
        fires = fire & kept | own.fire << at
        reach = crews | crews << 1 | crews >> 1
        reach |= reach << stride | reach >> stride
        put_out = reach & fires
        burning = fires ^ put_out
        ends = new_outlets & bare
        near = ends | ends << 1 | ends >> 1
        near |= near << stride | near >> stride
        value = (
            put_out.bit_count()
            + per_crew * crews.bit_count()
            + per_end * _END_WORTH[min(ends.bit_count(), _USEFUL_ENDS)]
            + per_fire * burning.bit_count()
            + per_near_fire * (near & burning).bit_count()
            + per_room * (reach & bare).bit_count()
        )
        if per_pipe_fire:
            value += per_pipe_fire * (add_neighbours(new_wet & ~table.protected, stride) & burning).bit_count()
        if per_clear_end:
            clearings = add_neighbours(~add_neighbours(~bare, stride), stride)
            value += per_clear_end * _END_WORTH[min((ends & clearings).bit_count(), _USEFUL_ENDS)]
        yield value, stamp, at


def _find_outlets(north: int, east: int, south: int, west: int, stride: int) -> int:
    """Returns the cells that these open sides point at."""
    return north >> stride | east << 1 | south << stride | west >> 1
