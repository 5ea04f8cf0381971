"""The values of track/board.svg."""

import itertools
import math
from collections.abc import Iterator, Sequence

from generator.kinds.track.printing.curves import Curve, format_path, list_edges, resample
from generator.kinds.track.printing.fields import Values
from generator.kinds.track.printing.links import Link
from generator.kinds.track.printing.scenery import TRAIL_WIDTH, measure_river_distance, place_scenery
from generator.kinds.track.printing.trail import Trail


def describe_board(trail: Trail, links: tuple[Link, ...], fields: Sequence[Values], background: str) -> Values:
    scenery = () if background else place_scenery(trail, links)
    return {
        "background": background,
        "trail": format_path([*trail.curve[::3], trail.curve[-1]]),
        "trail_width": TRAIL_WIDTH,
        "arrows": list(_list_arrows(trail)),
        "bridges": [] if background else list(_list_bridges(trail.curve)),
        "scenery": [{"link": link, **box._asdict()} for link, box in scenery],
        "links": [describe_link(link) for link in sorted(links, key=lambda link: link.first < link.last)],
        "fields": fields,
    }


def describe_link(link: Link) -> Values:
    """Returns the values of the macro `link` in track/fields.svg. A ladder's rails take a fifth of its width each."""
    rail = link.width / 5
    span = link.width - rail - 1
    return {
        "is_ladder": link.first < link.last,
        "width": link.width,
        "rail": rail,
        "middle": format_path(link.curve),
        "rails": format_path(*list_edges(link.curve, span)),
        "rungs": format_path(*zip(*list_edges(resample(link.curve, max(4.5, 0.6 * link.width)), span), strict=True)),
        "arrows": [_describe_arrow(link.curve, at) for at in range(7, len(link.curve) - 5, 9)],
    }


def _describe_arrow(curve: Curve, at: int) -> Values:
    (x, y), ahead = curve[at], curve[at + 1]
    return {"x": round(x, 2), "y": round(y, 2), "angle": round(math.degrees(math.atan2(ahead[1] - y, ahead[0] - x)))}


def _list_arrows(trail: Trail) -> Iterator[Values]:
    """One halfway between each field and the next."""
    at = 0
    for field, following in itertools.pairwise(trail.spots):
        while field.measure_distance(trail.curve[at]) < following.measure_distance(trail.curve[at + 1]):
            at += 1
        yield _describe_arrow(trail.curve, at)


def _list_bridges(curve: Curve) -> Iterator[Values]:
    for is_over_water, points in itertools.groupby(curve, lambda point: measure_river_distance(point) < 7):
        if is_over_water and len(span := list(points)) > 8:
            left, right = list_edges(resample(span, 3.5), TRAIL_WIDTH + 3)
            yield {
                "deck": format_path([*left, *reversed(right)]) + "z",
                "planks": format_path(*zip(left, right, strict=True)),
                "rails": format_path(left, right),
            }
