"""A table of which one column is printed keeps its cards in a public copy, and its heading only if that is needed."""

import pytest
from layout_support import box, draw, with_layout

from generator.game.loading import load_game
from generator.publishing.site.public_copy import load_copy, make_public_copy

PLACE = (4, 4, 55, 30)
BY_ROLE = box("text", PLACE, column="title")
AS_TITLE = 'columns = { title = "Mein Wesen" }\n'


def publish(folder, layout, heading, settings):
    """Gives the copy's table, once it has been seen to print as the original does."""
    root = with_layout(folder, layout, f"{heading};Heimat\nFuchs;Wald\nHase;Feld\n", settings=settings)
    copy = make_public_copy(game := load_game(root))
    published = load_copy(game, copy, folder.parent / "site")
    assert (list(published.findings), draw(published.source)) == ([], draw(root))
    return copy["cards.csv"].content.decode("utf-8-sig").splitlines()


@pytest.mark.parametrize(
    "layout",
    [
        box("text", PLACE, column="mein-wesen"),
        box("text", PLACE, column="Mein \\u0057esen"),
        box("text", PLACE, column="title", when="nicht  Mein Wesen = Hase"),
        box("text", PLACE, column="title", fill="light {{ MEIN WESEN }}"),
    ],
    ids=["other signs", "escape", "condition", "colour"],
)
def test_a_heading_stays_however_the_layout_spells_it(folder, layout):
    assert publish(folder, layout, "Mein Wesen", AS_TITLE) == ["Mein Wesen;count", "Fuchs;", "Hase;"]


def test_a_heading_without_a_role_does_not_become_a_card(folder):
    layout, settings = box("text", PLACE, column="wesen"), 'columns = { title = "Heimat" }\n'
    assert publish(folder, layout, "wesen", settings) == ["wesen;count", "Fuchs;", "Hase;"]


def test_a_heading_that_only_a_hidden_box_names_is_not_published(folder):
    layout = BY_ROLE + box("text", PLACE, column="Mein Wesen", hidden=True)
    assert publish(folder, layout, "Mein Wesen", AS_TITLE) == ["title", "Fuchs", "Hase"]


def test_a_heading_that_is_its_role_needs_no_second_column(folder):
    assert publish(folder, BY_ROLE, "title", "") == ["title", "Fuchs", "Hase"]
