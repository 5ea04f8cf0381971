"""Symbols fill their card and never touch. Plain geometry and another renderer are the oracles."""

import io
import itertools
import math

import pytest
import resvg_py
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from support import REPOSITORY, write

from generator.game.loading import load_game
from generator.kinds.match.packing import DIRECTIONS, GAP, Outline, arrange
from generator.kinds.match.reach import measure_drawing

RADIUS = 38


def make_outline(corners, least=0):
    return Outline(tuple(max(x * across + y * down for x, y in corners) for across, down in DIRECTIONS), least)


def make_box(aspect):
    height = math.pi / 2 / (1 + aspect)
    return [(x * aspect * height, y * height) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


def place(corners, placement):
    turn = placement.size * complex(math.cos(angle := math.radians(placement.angle)), math.sin(angle))
    return [complex(placement.x, placement.y) + complex(*corner) * turn for corner in corners]


def list_edges(polygon):
    return list(itertools.pairwise([*polygon, polygon[0]]))


def measure_distance(one, other):
    """Between two convex polygons: 0 unless one's edge has all of the other outside it."""
    pairs = (one, other), (other, one)
    if not any(all(((p - a) / (b - a)).imag < 0 for p in far) for near, far in pairs for a, b in list_edges(near)):
        return 0
    return min(
        abs(p - a - min(1, max(0, ((p - a) / (b - a)).real)) * (b - a))
        for near, far in pairs
        for a, b in list_edges(near)
        for p in far
    )


TRIANGLE = [(-1.4, -0.5), (1.1, -0.7), (0.2, 1.3)]


@settings(max_examples=40)
@given(st.lists(st.floats(0.15, 7).map(make_box) | st.just(TRIANGLE), min_size=3, max_size=10), st.integers(0, 90))
def test_symbols_keep_the_gap_and_stay_inside_the_card(shapes, seed):
    placements = arrange(tuple(map(make_outline, shapes)), RADIUS, seed)
    polygons = [place(*own) for own in zip(shapes, placements, strict=True)]
    assert max(abs(corner) for polygon in polygons for corner in polygon) <= RADIUS
    assert min(measure_distance(*pair) for pair in itertools.combinations(polygons, 2)) > GAP - 1e-6


@pytest.mark.parametrize("count", [4, 6, 10])
def test_symbols_differ_in_size_and_angle_and_cover_half_of_the_card(count):
    shapes = [make_box(1 + at % 3 / 2) for at in range(count)]
    cards = [arrange(tuple(map(make_outline, shapes)), RADIUS, seed) for seed in range(8)]
    areas = [
        4 * shape[2][0] * shape[2][1] * own.size**2 for card in cards for shape, own in zip(shapes, card, strict=True)
    ]
    assert sum(areas) / len(cards) > 0.5 * math.pi * RADIUS**2
    assert all(max(own.size for own in card) > 1.5 * min(own.size for own in card) for card in cards)
    assert len({own.angle for card in cards for own in card}) > 12


def test_a_symbol_gets_its_least_size_or_the_card_is_refused():
    square = make_box(1)
    assert arrange((*[make_outline(square)] * 5, make_outline(square, 14)), RADIUS, 0)[-1].size >= 14
    assert arrange((make_outline(square, 20),) * 6, RADIUS, 0) is None


DRAWINGS = {
    "spike": '<path d="M10 30 20 12 22 30" fill="none" stroke="red" stroke-width="2"/>',
    "square ends": '<path d="M10 10 30 28" stroke="red" stroke-width="6" stroke-linecap="square"/>',
    "skewed pen": '<circle r="4" stroke="red" stroke-width="3" transform="translate(20 20) skewX(40) scale(2 1)"/>',
    "beyond its frame": '<circle cx="35" cy="5" r="20"/>',
    "clipped": '<clipPath id="c"><circle cx="12" cy="12" r="8"/></clipPath><rect width="40" height="40" clip-path="url(#c)"/>',
    "blurred": '<filter id="f"><feGaussianBlur stdDeviation="2"/></filter><circle cx="20" cy="20" r="9" filter="url(#f)"/>',
}


def measure_slack(folder, svg):
    """For each direction, how much further the measured reach goes than the ink that resvg draws."""
    write(folder, {"game.toml": 'format = 1\ntitle = "T"', "own.svg": svg})
    reach = measure_drawing(load_game(folder).make_renderer().picture("own.svg"))
    ink = Image.open(io.BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=svg, width=200, dpi=96)))).getchannel("A")
    rows = ((y, ink.crop((0, y, 200, y + 1)).point(lambda alpha: alpha > 100).getbbox()) for y in range(200))
    points = [(x / 5, (y + 0.5) / 5) for y, box in rows if box for x in (box[0] + 0.5, box[2] - 0.5)]
    return [own - inked for own, inked in zip(reach, make_outline(points).reach, strict=True)]


@pytest.mark.parametrize("name", DRAWINGS)
def test_no_ink_lies_beyond_a_drawings_reach(folder, name):
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40">{DRAWINGS[name]}</svg>'
    assert min(measure_slack(folder, svg)) > -0.1


@pytest.mark.parametrize("name", ["axe", "guitar", "rope", "spoon"])
def test_the_reach_of_built_in_art_lies_close_to_its_ink(folder, name):
    slack = measure_slack(folder, (REPOSITORY / f"templates/art/gear/{name}.svg").read_text("utf-8"))
    assert -0.1 < min(slack) <= max(slack) < 1.5
