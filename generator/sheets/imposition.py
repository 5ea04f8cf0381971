"""Places all of a game's components on sheets of paper, in the order in which they are printed."""

import itertools
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from generator.core.components import Component
from generator.core.geometry import Rect, Size
from generator.core.messages import Message
from generator.core.problems import Findings
from generator.folder.profiles import HomeProfile
from generator.sheets import backs, booklet, grid, marks, tiling
from generator.sheets.layout import Sheet, Slot
from generator.sheets.sets import lay_out_sets


class Side(NamedTuple):
    """A page of the PDF: the front or back of the sheet with this number."""

    sheet: Sheet
    number: int
    is_back: bool = False


def impose(
    components: Sequence[Component], profile: HomeProfile, sets: int = 1, shared: Collection[str] = ()
) -> list[Side]:
    """Lay out so many `sets` of the components. Those whose ids are `shared` are printed once for all sets."""
    paper = profile.paper_size
    _refuse_oversize(components, profile)
    if profile.sides == "duplex":
        components = [
            _pair_pages(part) if part.layout == "pages" and not (part.is_one_sided or part.is_booklet) else part
            for part in components
        ]
    fronts: list[Sheet] = []
    # Components with and without backs get separate sheets. A folded sheet has another layout, and a sheet that goes
    # through the printer twice should carry only pieces that need it.
    for (layout, _), run in itertools.groupby(components, lambda part: (part.layout, _prints_backs(part, profile))):
        if sets == 1:
            fronts += _lay_out_fronts(layout, list(run), paper, profile)
            continue
        # The sheets of one stock stay together, so that the printer is reloaded no more often than for one set.
        lay_out = partial(_lay_out_fronts, layout, paper=paper, profile=profile)
        for (is_shared, _), group in itertools.groupby(run, lambda part: (part.id in shared, part.stock)):
            own = list(group)
            fronts += lay_out(own) if is_shared else lay_out_sets(own, sets, lay_out)
    if profile.cut_guides:
        fronts = [_add_cut_guides(sheet) for sheet in fronts]
    sides = [Side(sheet, number) for number, sheet in enumerate(fronts, 1)]
    if profile.sides not in ("duplex", "manual"):
        return sides
    reverses = [
        Side(
            backs.make_reverse_side(side.sheet, paper, "x" if profile.flip == "long" else "y", profile.back_offset),
            side.number,
            True,
        )
        for side in sides
    ]
    if profile.sides == "manual":
        # Sheets with backs come last among the fronts, so that they are one stack to reload.
        ordered = sorted(zip(sides, reverses, strict=True), key=lambda pair: bool(pair[1].sheet.slots))
        return [Side(front.sheet, number) for number, (front, _) in enumerate(ordered, 1)] + [
            Side(back.sheet, number, True) for number, (_, back) in enumerate(ordered, 1) if back.sheet.slots
        ]
    # Every sheet gets a second page, blank if need be, or all later backs would slip.
    return [side for pair in zip(sides, reverses, strict=True) for side in pair]


def _add_cut_guides(sheet: Sheet) -> Sheet:
    trims = [
        slot.box
        for slot in sheet.slots
        if slot.component.layout == "cut" and slot.component.is_rectangle and not slot.is_back
    ]
    return sheet._replace(marks=(*sheet.marks, *marks.make_corner_guides(trims)))


def _pair_pages(pages: Component) -> Component:
    pairs = itertools.zip_longest(pages.pieces[::2], pages.pieces[1::2])
    return replace(pages, pieces=tuple(replace(odd, back=even.front if even else None) for odd, even in pairs))


def _prints_backs(component: Component, profile: HomeProfile) -> bool:
    if profile.sides == "auto":
        return component.has_content_backs
    return component.has_backs and profile.sides != "single"


def is_folded(component: Component, profile: HomeProfile) -> bool:
    return profile.sides in ("auto", "fold") and _prints_backs(component, profile)


def fits_paper(component: Component, profile: HomeProfile) -> bool:
    if component.layout == "board":
        return not is_folded(component, profile)
    return component.layout == "pages" or any(
        grid.count_per_sheet(component, area) for area in _list_usable_areas(component, profile)
    )


def measure_page_scale(size: Size, profile: HomeProfile, *, on_half: bool = False) -> float:
    """Return the share of its size at which a page is printed on a sheet, or turned on one half of it."""
    paper = profile.paper_size
    area = marks.list_printable_areas(paper, profile.margin)[0]
    room = Size(paper.height / 2 - 2 * area.y, area.width) if on_half else area.size
    return min(1, room.width / min(size), room.height / max(size))


def _list_usable_areas(component: Component, profile: HomeProfile) -> list[Rect]:
    areas = marks.list_printable_areas(paper := profile.paper_size, profile.margin)
    if is_folded(component, profile):
        return [half for area in areas for half in backs.split_area_for_folding(paper, area, profile.bleed).values()]
    return list(areas)


def _lay_out_fronts(layout: str, run: list[Component], paper: Size, profile: HomeProfile) -> list[Sheet]:
    areas = marks.list_printable_areas(paper, profile.margin)
    if layout == "pages":
        return [sheet for component in run for sheet in _lay_out_pages(component, paper, areas[0], profile)]
    if layout == "board":
        tilings = ([tiling.tile_board(board, paper, area, profile.bleed) for area in areas] for board in run)
        return [sheet for options in tilings for sheet in min(options, key=len)]
    if is_folded(run[0], profile):
        options = [
            backs.pack_for_folding(run, paper, area, profile.bleed, profile.gap, axis)
            for area in areas
            for axis, half in backs.split_area_for_folding(paper, area, profile.bleed).items()
            if all(grid.count_per_sheet(component, half) for component in run)
        ]
    else:
        roomy = [area for area in areas if all(grid.count_per_sheet(component, area) for component in run)]
        options = [grid.pack(run, paper, area, profile.bleed, profile.gap) for area in roomy]
    if not options:
        return [sheet for component in run for sheet in _lay_out_fronts(layout, [component], paper, profile)]
    return min(options, key=lambda sheets: (len(sheets), -len(sheets[0].slots)))


def _lay_out_pages(component: Component, paper: Size, area: Rect, profile: HomeProfile) -> list[Sheet]:
    # Single pages of a booklet, as in a reprint, are laid out as ordinary pages.
    if component.is_booklet and not len(component.pieces) % 4:
        return booklet.impose_booklet(component, paper, area, has_backs=profile.sides in ("duplex", "manual"))
    return [_lay_out_page(component, index, paper, area) for index in range(len(component.pieces))]


def _lay_out_page(component: Component, index: int, paper: Size, area: Rect) -> Sheet:
    """Centre a page on a sheet. A page is not cut to size, so unlike a card it may shrink to fit."""
    turn = int(component.size.width > component.size.height)
    box = Rect.shrink_to_fit(component.size.rotate() if turn else component.size, area.size, paper)
    return Sheet((Slot(component, component.pieces[index], box, box.grow(1), turn),))


def _refuse_oversize(components: Sequence[Component], profile: HomeProfile) -> None:
    findings = Findings()
    for component in (component for component in components if not fits_paper(component, profile)):
        values: dict[str, object] = {"id": component.id, "title": component.title, "size": component.size}
        values |= {"paper": profile.paper_title, "margin": profile.margin}
        folds, room = is_folded(component, profile), _list_usable_areas(component, profile)[0].size
        message = Message("paper.too_small_to_fold" if folds else "paper.too_small", **values, room=room)
        findings.error(component.place, Message("paper.too_small_for_box", **values) if component.die.cuts else message)
    findings.raise_errors()
