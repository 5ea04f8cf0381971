"""Fits what is read, and not played with, to the paper: pages are set anew, shrunk, or spread over several sheets."""

from collections.abc import Iterable
from dataclasses import replace
from typing import cast

from generator.core.components import Component
from generator.core.geometry import TOLERANCE
from generator.core.messages import Message
from generator.core.outlines import Die
from generator.core.problems import Finding, Findings
from generator.faces import preflight
from generator.folder.profiles import HomeProfile
from generator.game.loading import LoadedGame, make_booklet
from generator.game.pages import BOOKLET, PAGE
from generator.game.rules.sheet import RULES
from generator.printing.game_faces import GameFaces
from generator.sheets.imposition import Side, fits_paper, measure_page_scale

# A page that would shrink further is not pleasant to read.
_LEAST_SCALE = 0.8


def is_small_paper(profile: HomeProfile) -> bool:
    return measure_page_scale(PAGE, profile) < _LEAST_SCALE


def is_rule_sheet(component: Component) -> bool:
    """A game with no rules has its imprint there."""
    return component.layout == "pages" and component.id.partition("-")[0] == RULES


def fit_rules(game: LoadedGame, profile: HomeProfile) -> LoadedGame:
    """On small paper, the rules are set like a booklet's pages, and each of those takes a whole side."""
    if game.is_booklet:
        if measure_page_scale(BOOKLET.size, profile, on_half=True) >= _LEAST_SCALE:
            return game
        return replace(game, components=tuple(_unfold_booklet(part, game) for part in game.components))
    if not is_small_paper(profile) or not any(is_rule_sheet(part) and part.size == PAGE for part in game.components):
        return game
    booklet = make_booklet(game)
    parts = (_keep_rules_only(part, has_cover=bool(game.settings.rules)) for part in booklet.components)
    return replace(booklet, is_booklet=False, components=tuple(parts))


def _unfold_booklet(part: Component, game: LoadedGame) -> Component:
    return replace(part, is_booklet=False, advice=game.say("booklet.staple")) if part.is_booklet else part


def _keep_rules_only(part: Component, *, has_cover: bool) -> Component:
    """Drops a booklet's back cover, and the pages that only fill its last sheet."""
    if not part.is_booklet:
        return part
    cover, *inner, _ = part.pieces
    written = tuple(page for page in inner if page.front.values["blocks"])
    return replace(part, is_booklet=False, pieces=(cover, *written) if has_cover else written)


def fit_component(part: Component, profile: HomeProfile, faces: GameFaces) -> Component:
    if part.may_shrink and not fits_paper(part, profile):
        return replace(part, layout="pages", is_one_sided=True)
    if (
        part.layout != "pages"
        or is_rule_sheet(part)
        or (scale := measure_page_scale(part.size, profile)) >= _LEAST_SCALE
    ):
        return part
    # A page that cannot be set anew, such as a table, keeps its size and is glued together like a board.
    return replace(part, layout="board") if _find_small_text(part, scale, profile, faces) else part


def warn_of_small_text(sides: Iterable[Side], profile: HomeProfile, faces: GameFaces, findings: Findings) -> None:
    """Preflight has seen each page at its full size. This reports those that shrinking makes too small to read."""
    scales = {
        slot.component: max(slot.box.size) / max(slot.component.size)
        for side in sides
        for slot in side.sheet.slots
        if slot.component.layout == "pages"
    }
    for part, scale in scales.items():
        if points := _find_small_text(part, scale, profile, faces):
            values = {"title": part.title, "paper": profile.paper_title, "least": profile.preflight.min_text_pt}
            message = Message("paper.small_text", points=min(points), **values)
            findings.extend([Finding(profile.preflight.level, part.place, message)])


def _find_small_text(pages: Component, scale: float, profile: HomeProfile, faces: GameFaces) -> list[float]:
    """Gives the printed size, in points, of each text that is too small at this scale."""
    if scale > 1 - TOLERANCE:
        return []
    least = profile.preflight.min_text_pt / scale
    rules = profile.preflight.model_copy(update={"min_text_pt": least, "min_reversed_text_pt": least})
    drawn = [faces.render(pages, page, back=is_back) for page in pages.pieces for is_back in {False, bool(page.back)}]
    return [
        cast(float, fault.message.values["points"]) * scale
        for face in drawn
        for _, fault in preflight.find_text_faults(face, "rectangle", Die(), rules, None)
        if fault.message.code == "text.too_small"
    ]
