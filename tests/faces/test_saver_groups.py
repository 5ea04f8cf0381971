"""In the ink saver, a colour that a game chooses leaves no trace, even if the art's flames share it."""

import pytest
from PIL import ImageChops
from support import build, copy_of, edit, page_texts, render


def saver_pages(game, *options):
    pdf = build(game, "--ink", "saver", *options)
    return [render(pdf, page, 2) for page in range(len(page_texts(pdf)))]


def changed_pages(before, after):
    pairs = enumerate(zip(before, after, strict=True), 1)
    return [number for number, (one, other) in pairs if ImageChops.difference(one, other).getbbox()]


@pytest.mark.parametrize(
    "options",
    [
        ("--only", "lodgings"),
        *(pytest.param(own, marks=pytest.mark.slow) for own in ((), ("--variant", "younger"), ("--variant", "quick"))),
    ],
    ids=str,
)
def test_the_orange_group_prints_like_a_group_of_any_other_colour(tmp_path, options):
    game = copy_of("haeuserspiel", tmp_path)
    before = saver_pages(game, *options)
    edit(game / "game.toml", 'colour = "orange"', 'colour = "#12a594"')
    assert changed_pages(before, saver_pages(game, *options)) == []


@pytest.mark.parametrize(
    ("starter", "part", "colour"),
    [
        ("haeuserspiel", "board", "#3a8545"),
        ("haeuserspiel", "events", "#3d5c99"),
        ("loeschteich", "certificate", "#b5332e"),
    ],
)
def test_an_orange_game_prints_like_any_other(tmp_path, starter, part, colour):
    game = copy_of(starter, tmp_path)
    before = saver_pages(game, "--only", part)
    edit(game / "game.toml", colour, "#f58a2e")
    assert changed_pages(before, saver_pages(game, "--only", part)) == []
