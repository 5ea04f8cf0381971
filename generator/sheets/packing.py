"""Works out the size of a game's packaging from its pieces, their count and the paper's thickness."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from generator.core.components import Component
from generator.core.geometry import Size, count_fitting
from generator.core.papers import PAPERS
from generator.sheets import nets
from generator.sheets.nets import Net, Volume

PAPER_MM = 0.1
# A shop mounts a board on greyboard, and makes lid and base of thick card.
BOARD_MM, TRAY_MM = 2.0, 0.5
# The spare room around the contents in each direction, in mm.
_CLEARANCE = 1.5
_TRAY_CLEARANCE, _LEAST_TRAY_DEPTH, _LEAST_DEPTH = 3.0, 25.0, 5.0
# A piece under the first size, in mm, does not count as a card. One over the second gets no package of its own.
_SMALLEST_CARD, _LARGEST_CARD = 40, 150
# A deck with fewer cards than this shares the box of another deck of its size.
_FEWEST_CARDS_FOR_OWN_BOX = 9
_LEAST_ENVELOPE, _THICKEST_PILE, _LARGEST_ENVELOPE = Size(70, 50), 5.0, Size(120, 85)
_LARGEST_FOLDED = 300


class Stowed(NamedTuple):
    """A pile or a package, and where its first corner lies in the room that holds it."""

    size: Volume
    at: tuple[float, float, float]


@dataclass(frozen=True)
class Package:
    kind: Literal["box", "envelope", "lid", "base"]
    net: Net
    components: tuple[Component, ...]
    stowed: tuple[Stowed, ...]


def plan_packages(components: Sequence[Component], card_mm: float, *, is_for_shop: bool) -> list[Package]:
    """Plan boxes for the decks and envelopes for the small pieces.

    At home, everything else goes into a bought C4 envelope. From a shop, a game with a board also gets a lid and a base
    that hold everything. Without a board, the rules go into the first box.
    """
    # A piece with creases is not flat once it is glued, so it is not packed with these.
    flat = [
        part for part in components if part.layout == "cut" and not part.die.creases and max(part.size) <= _LARGEST_CARD
    ]
    decks = [part for part in flat if part.stock == "card" and min(part.size) >= _SMALLEST_CARD]
    has_tray = is_for_shop and any(part.layout == "board" for part in components)
    reading = [part for part in components if part.layout == "pages" and is_for_shop and not has_tray]
    found = [_plan_box(group, [] if index else reading, card_mm) for index, group in enumerate(_group_by_box(decks))]
    found += [_plan_envelope(part, card_mm) for part in flat if part not in decks]
    if not has_tray:
        return found
    loose = [_measure_loose_component(part, card_mm) for part in components if part not in flat]
    return [
        *_plan_lid_and_base(tuple(components), [*loose, *(package.net.room.grow(2 * card_mm) for package in found)]),
        *found,
    ]


def fold_board(size: Size) -> tuple[Size, int]:
    """Return the size of the folded board, and its number of layers."""
    parts = [2 ** max(0, math.ceil(math.log2(side / _LARGEST_FOLDED))) for side in size]
    return Size(size.width / parts[0], size.height / parts[1]), parts[0] * parts[1]


def choose_page_size(pages: Component) -> Size:
    """Return the size at which a shop prints these pages."""
    a4 = PAPERS["a4"]
    return Size(148, a4.width) if pages.is_booklet else a4


def _get_thickness(component: Component, card_mm: float) -> float:
    return card_mm if component.stock == "card" else PAPER_MM


def _group_by_box(decks: Sequence[Component]) -> list[list[Component]]:
    groups: list[list[Component]] = []
    for deck in decks:
        if deck.count < _FEWEST_CARDS_FOR_OWN_BOX and (
            alike := [group for group in groups if group[0].size == deck.size]
        ):
            alike[-1].append(deck)
        else:
            groups.append([deck])
    return groups


def _fold_pages(pages: Component, within: Size) -> Volume:
    size, layers = choose_page_size(pages), math.ceil(pages.count / 2) if pages.is_booklet else pages.count
    while min(size) > min(within) or max(size) > max(within):
        size, layers = Size(min(size), max(size) / 2), 2 * layers
    # Folded paper does not lie flat, so it is given half as much room again.
    return Volume(min(size), max(size), 1.5 * layers * PAPER_MM)


def _plan_box(decks: Sequence[Component], reading: Sequence[Component], card_mm: float) -> Package:
    width, height = sorted(decks[0].size)
    piles = [Volume(width, height, deck.count * card_mm) for deck in decks]
    piles += [_fold_pages(pages, Size(width, height)) for pages in reading]
    depths = [0.0]
    for pile in piles:
        depths.append(depths[-1] + pile.depth)
    # Flaps and the seam lie inside too.
    room = Volume(width, height, max(_LEAST_DEPTH, depths[-1])).grow(_CLEARANCE + 2 * card_mm)
    edge = _CLEARANCE / 2 + card_mm
    stowed = tuple(Stowed(pile, (edge, edge, edge + depth)) for pile, depth in zip(piles, depths, strict=False))
    return Package("box", nets.make_tuck_box(room), (*decks, *reading), stowed)


def _plan_envelope(component: Component, card_mm: float) -> Package:
    piece, each = Size(max(component.size), min(component.size)), _get_thickness(component, card_mm)
    columns, rows = (max(1, count_fitting(room, side)) for room, side in zip(_LEAST_ENVELOPE, piece, strict=True))
    while component.count * each / (columns * rows) > _THICKEST_PILE:
        can_widen, can_heighten = (
            count < count_fitting(room, side)
            for count, room, side in zip((columns, rows), _LARGEST_ENVELOPE, piece, strict=True)
        )
        if not (can_widen or can_heighten):
            break
        is_wider = can_widen and (not can_heighten or columns * piece.width < 1.5 * rows * piece.height)
        columns, rows = columns + is_wider, rows + (not is_wider)
    pile = Volume(*piece, math.ceil(component.count / (columns * rows)) * each)
    inside = Volume(
        max(_LEAST_ENVELOPE.width, columns * piece.width), max(_LEAST_ENVELOPE.height, rows * piece.height), pile.depth
    )
    edge = _CLEARANCE / 2 + card_mm
    stowed = tuple(
        Stowed(pile, (edge + x * piece.width, edge + y * piece.height, edge))
        for x in range(columns)
        for y in range(rows)
    )
    return Package("envelope", nets.make_envelope(inside.grow(2 * edge)), (component,), stowed)


def _measure_loose_component(component: Component, card_mm: float) -> Volume:
    if component.layout == "board":
        size, layers = fold_board(component.size)
        return Volume(*size, layers * BOARD_MM)
    if component.layout == "pages":
        return _fold_pages(component, Size(149, 210))
    return Volume(*component.size, component.count * _get_thickness(component, card_mm))


def _plan_lid_and_base(components: tuple[Component, ...], things: list[Volume]) -> Iterator[Package]:
    things = sorted(
        (Volume(min(thing[:2]), max(thing[:2]), thing.depth) for thing in things),
        key=lambda thing: -thing.width * thing.height,
    )
    floor = Size(max(thing.width for thing in things), max(thing.height for thing in things))
    stowed = tuple(_stack_layers(things, floor))
    depth = max(_LEAST_TRAY_DEPTH, *(thing.at[2] + thing.size.depth + _TRAY_CLEARANCE / 2 for thing in stowed))
    base = Volume(floor.width + _TRAY_CLEARANCE, floor.height + _TRAY_CLEARANCE, math.ceil(depth))
    lid = base.grow(4 * TRAY_MM + 1)._replace(depth=base.depth)
    yield Package(
        "lid", nets.make_tray(lid, is_lid=True), components, (Stowed(base, (2 * TRAY_MM + 0.5, 2 * TRAY_MM + 0.5, 0)),)
    )
    yield Package("base", nets.make_tray(base, is_lid=False), components, stowed)


def _stack_layers(things: Sequence[Volume], floor: Size) -> Iterator[Stowed]:
    """Place the things in rows, and start a new layer when the floor is full."""
    x = y = z = row_end = layer_end = 0.0
    for thing in things:
        if x + thing.width > floor.width:
            x, y = 0, row_end
        if y + thing.height > floor.height:
            x, y, z, row_end = 0, 0, layer_end, 0
        yield Stowed(thing, (x + _TRAY_CLEARANCE / 2, y + _TRAY_CLEARANCE / 2, z + _TRAY_CLEARANCE / 2))
        x, row_end, layer_end = x + thing.width, max(row_end, y + thing.height), max(layer_end, z + thing.depth)
