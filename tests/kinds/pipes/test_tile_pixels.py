"""Pipes must meet a printed tile's edge exactly where the data says, or tiles that may be joined would not look it."""

import tomllib

import pikepdf
import pytest
from support import REPOSITORY, placed_faces, render, run

DENSITY = 10
TILES = tomllib.loads((REPOSITORY / "data/loeschteich/tiles.toml").read_text("utf-8"))["tile"]


def open_sides(word):
    return "" if word in (".", "house", "tree") else word.split(":")[-1]


def water_runs(pixels, is_water):
    """The middles of the stretches of water along an edge, in mm."""
    wet = [index for index, pixel in enumerate(pixels) if is_water(pixel)]
    starts = [index for index in wet if index - 1 not in wet]
    ends = [index for index in wet if index + 1 not in wet]
    return [
        (start + end + 1) / 2 / DENSITY for start, end in zip(starts, ends, strict=True) if end - start > 3 * DENSITY
    ]


@pytest.mark.parametrize(
    ("ink", "is_water"),
    [("colour", lambda pixel: pixel[2] > 200 and pixel[2] > pixel[0]), ("saver", lambda pixel: 210 < pixel[0] < 230)],
)
def test_pipes_meet_the_edges_where_the_data_says(tmp_path, ink, is_water):
    assert run("build", "loeschteich", "--only", "tiles", "--ink", ink, "-o", tmp_path).exit_code == 0
    pdf = tmp_path / "loeschteich-only-tiles.pdf"
    with pikepdf.open(pdf) as document:
        faces = [(number, face) for number, page in enumerate(document.pages) for face in placed_faces(page)]
    sheets = {number: render(pdf, number, DENSITY) for number in {number for number, _ in faces}}
    assert len(faces) == len(TILES) == 24
    for tile, (number, face) in zip(TILES, faces, strict=True):
        rows = [line.split() for line in tile["cells"].strip().splitlines()]
        left, top, width, height = (round(value * DENSITY) for value in (face.x, face.y, face.width, face.height))
        inset = 5
        edges = {
            "N": (rows[0], [(left + x, top + inset) for x in range(width)]),
            "S": (rows[-1], [(left + x, top + height - inset) for x in range(width)]),
            "W": ([row[0] for row in rows], [(left + inset, top + y) for y in range(height)]),
            "E": ([row[-1] for row in rows], [(left + width - inset, top + y) for y in range(height)]),
        }
        for side, (cells, points) in edges.items():
            expected = [29 * index + 14.5 for index, word in enumerate(cells) if side in open_sides(word)]
            found = water_runs([sheets[number].getpixel(point) for point in points], is_water)
            assert found == pytest.approx(expected, abs=0.2), (tile["id"], side)
