"""Nobody can fold paper here, so each net is folded in three dimensions."""

import itertools
import math

import pikepdf
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import MM, QUIZ, all_text, build, complaints, messages, needs_checkers, page_texts, quiz, run

from generator.core.components import Component, Design, Piece
from generator.core.geometry import Size
from generator.core.problems import Place
from generator.game.loading import load_game
from generator.sheets.packing import BOARD_MM, plan_packages


def cross(a, b):
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def dot(a, b):
    return sum(x * y for x, y in zip(a, b, strict=True))


def minus(a, b):
    return tuple(round(x - y, 4) + 0 for x, y in zip(a, b, strict=True))


def folded(net, panel, point):
    """Where a point of a panel ends up. The print faces -z, and each crease turns a right angle away from it."""
    point = (*point, 0)[:3]
    if not panel.parent:
        return minus(point, (0, 0, 0))
    start, end = ((*at, 0) for at in panel.crease)
    along = tuple(part / math.dist(start, end) for part in minus(end, start))
    outwards = cross(along, (0, 0, 1))
    sign = math.copysign(1, dot(outwards, minus((*panel.box.centre, 0), start)))
    outwards, offset = tuple(sign * part for part in outwards), minus(point, start)
    run_, out, up = dot(offset, along), dot(offset, outwards), offset[2]
    turned = (*(start[axis] + run_ * along[axis] - up * outwards[axis] for axis in (0, 1)), out)
    return folded(net, next(other for other in net.panels if other.name == panel.parent), turned)


def directions(net, panel):
    """Where its print faces, and where the top of its art points."""
    x, y = panel.box.centre
    right, down = [(0, -1), (1, 0), (0, 1), (-1, 0)][panel.turn]
    middle = folded(net, panel, (x, y))
    return minus(folded(net, panel, (x, y, -1)), middle), minus(folded(net, panel, (x + right, y + down)), middle)


def verify(package):
    net, (width, height, depth) = package.net, package.net.room
    left, top = net.panels[0].box[:2]
    corners = {panel: {minus(folded(net, panel, at), (left, top, 0)) for at in panel.corners} for panel in net.panels}
    cuboid = set(itertools.product((0, width), (0, height), (0, depth)))
    walls = [panel for panel in net.panels if corners[panel] <= cuboid]
    # Edges meet: the walls are the faces of one cuboid, each once.
    assert (
        len({frozenset(corners[panel]) for panel in walls})
        == len(walls)
        == (5 if package.kind in ("lid", "base") else 6)
    )
    for panel in net.panels:
        facing, up = directions(net, panel)
        centre = minus(folded(net, panel, panel.box.centre), (left + width / 2, top + height / 2, depth / 2))
        assert dot(facing, centre) > 0, f"{panel.name} faces inwards"
        # A flap lies flat against a wall, and does not stick out.
        assert any(directions(net, wall)[0] == facing for wall in walls)
        assert all(
            -1e-3 <= at <= most + 1e-3 for point in corners[panel] for at, most in zip(point, net.room, strict=True)
        )
        if panel.role in ("front", "back"):
            assert up == (0, -1, 0), f"{panel.name} is not upright"
        elif panel.role == "edge":
            # A base lies on its printed middle. A tuck box's top is read from the front; all else lies face up.
            is_away = package.kind == "base" or (package.kind == "box" and panel.name == "top")
            assert up == (0, 0, 1 if is_away else -1), panel.name
    for one, other in itertools.combinations(net.panels, 2):
        assert (
            min(
                min(one.box.right, other.box.right) - max(one.box.x, other.box.x),
                min(one.box.bottom, other.box.bottom) - max(one.box.y, other.box.y),
            )
            < 1e-6
        )
    assert len(net.die.cuts) == 4 * len(net.panels) - 2 * len(net.die.creases)
    for size, at in package.stowed:
        for axis in (0, 1) if package.kind == "lid" else (0, 1, 2):
            assert at[axis] >= 0.5 and at[axis] + size[axis] <= net.room[axis] - 0.5
    for one, other in itertools.combinations(package.stowed, 2):
        assert any(
            min(one.at[axis] + one.size[axis], other.at[axis] + other.size[axis]) - max(one.at[axis], other.at[axis])
            < 1e-6
            for axis in range(3)
        )


@pytest.mark.parametrize("name", ["loeschteich", "haeuserspiel"])
@pytest.mark.parametrize("is_for_shop", [False, True])
def test_the_built_in_games_packaging_folds_and_holds_its_contents(name, is_for_shop):
    found = plan_packages(load_game(name).components, 0.3, is_for_shop=is_for_shop)
    assert {"box", "envelope"} <= {package.kind for package in found}
    for package in found:
        verify(package)
    if (name, is_for_shop) == ("haeuserspiel", True):
        assert (185, 185, 4 * BOARD_MM) in [thing.size for thing in found[1].stowed]


@given(
    st.lists(
        st.tuples(st.integers(8, 140), st.integers(8, 140), st.integers(1, 300), st.sampled_from(["card", "paper"])),
        min_size=1,
        max_size=3,
    ),
    st.sampled_from([0.15, 0.3, 1]),
)
def test_packaging_for_any_pieces_folds_and_holds_them(decks, thickness):
    def component(number, width, height, count, stock, layout="cut"):
        return Component(
            f"d{number}",
            "",
            Size(width, height),
            (Piece("p", Place(""), Design(""), count=count),),
            Place(""),
            layout,
            stock,
        )

    parts = [component(number, *deck) for number, deck in enumerate(decks)]
    for package in plan_packages([*parts, component(9, 500, 280, 1, "card", "board")], thickness, is_for_shop=True):
        verify(package)
        if package.kind in ("box", "envelope"):
            needed = sum(
                math.prod(part.size) * part.count * (thickness if part.stock == "card" else 0.1)
                for part in package.components
            )
            assert sum(math.prod(thing.size) for thing in package.stowed) >= needed - 1e-6


def test_loeschteichs_box_fits_one_sheet_and_says_what_it_holds(tmp_path):
    assert run("build", "loeschteich", "--box", "--only", "box-tiles", "-o", tmp_path).exit_code == 0
    (text,) = page_texts(tmp_path / "loeschteich-only-box-tiles.pdf")
    assert all(word in text for word in ("Löschteich", "24 Rohrplättchen", "3 Hilfskarten", "ab 7", "20 Min."))


def test_a_box_grows_with_the_card_and_is_refused_if_the_paper_is_too_small(folder):
    game = quiz(folder, "title,count\nA,100\n")
    assert "Lagerquiz" in all_text(build(game, "--box", "--only", "box-cards,cover"))
    assert "when flat, and does not fit A4" in messages(game, "--box", "--card-thickness", 0.5)
    assert not messages(game, "--box", "--card-thickness", 0.5, "--paper", "a3")


@pytest.mark.parametrize("size", ["[40, 40]", '"tarot"', "[120, 45]", "[12, 12]"])
def test_any_box_has_room_for_a_long_imprint_and_many_credits(folder, size):
    imprint = (
        f'[imprint]\npublisher = "Landesverband"\naddress = "{"Lange Straße 1, " * 12}"\nlicence = "{"frei " * 30}"\n'
    )
    rows = "".join(f"A,Fotografin Nummer {number}\n" for number in range(30))
    game = quiz(
        folder,
        f"title,credit\n{rows}",
        '<rect width="9" height="9"/><desc>{{ title }}</desc>',
        QUIZ.replace('"poker"', size) + imprint,
    )
    assert not messages(game, "--box", "--booklet", "--profile", "shop") and not messages(
        game, "--box", "--paper", "a3"
    )


@needs_checkers
def test_a_shop_gets_bleed_and_overprinting_spot_colours(folder):
    build(quiz(folder, "title,count\nA,30\n"), "--box", "--profile", "shop")
    with pikepdf.open(pdf := folder.parent / "out/game-shop/box-cards.pdf") as document:
        (page,) = document.pages
        assert {str(space[1]) for space in page.Resources.ColorSpace.values()} == {"/CutContour", "/Crease"}
        assert float(page.TrimBox[0] - page.BleedBox[0]) / MM == pytest.approx(3, abs=0.01)
        states = [
            page.Resources.ExtGState[operands[0]]
            for operands, operator in pikepdf.parse_content_stream(page)
            if str(operator) == "gs"
        ]
        assert [bool(state.OP) for state in states] == [True, True]
    assert not complaints(pdf)
