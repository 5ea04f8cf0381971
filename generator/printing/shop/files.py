"""Files for a print shop: one for each component, with one face a page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generator.core.components import Component
from generator.core.file_names import make_safe_name
from generator.core.geometry import Rect, Size
from generator.core.messages import Message
from generator.core.problems import Findings
from generator.drawing.nodes import Face
from generator.folder.profiles import ShopProfile
from generator.game.loading import LoadedGame
from generator.printing.game_faces import GameFaces
from generator.printing.placing import clip_to_bleed, draw_lines, list_cuts, make_path, place_face
from generator.sheets import marks
from generator.sheets.packing import choose_page_size
from generator.writers.document import CREASE, CUT, Document, Page

_ROOM_FOR_MARKS = 6.0


class ShopFile(NamedTuple):
    name: str
    component: Component
    document: Document
    # A phrase under [order.sides].
    sides: str
    quantity: int
    size: Size


def select_taken(components: Sequence[Component], profile: ShopProfile, findings: Findings) -> list[Component]:
    """The components that the shop prints. Each of the others gets a warning."""
    for component in (component for component in components if not profile.takes(component)):
        findings.warning(
            component.place,
            Message("shop.no_packaging")
            if component.die.cuts
            else Message("shop.other_size", taken=profile.card_size, id=component.id, size=component.size),
        )
    return list(filter(profile.takes, components))


def make_shop_files(
    game: LoadedGame, components: Sequence[Component], profile: ShopProfile, faces: GameFaces, findings: Findings
) -> list[ShopFile]:
    files: list[ShopFile] = []
    for component in select_taken(components, profile, findings):
        if component.layout == "cut" and component.count > (profile.deck_size or component.count):
            findings.error(
                component.place,
                Message("shop.deck_too_large", id=component.id, count=component.count, limit=profile.deck_size),
            )
        else:
            files += _make_component_files(game, component, profile, faces)
    return files


def _make_component_files(
    game: LoadedGame, component: Component, profile: ShopProfile, faces: GameFaces
) -> Iterator[ShopFile]:
    missing = (profile.deck_size or 0) - component.count if component.layout == "cut" and not component.die.cuts else 0
    faces.add_bleed_to_photos(component)
    padding: list[Face | None] = [None] * missing
    fronts = [faces.render_face(component, piece) for piece in component.copies] + padding
    backs = [
        faces.render_face(component, piece, back=True) if piece.back else None for piece in component.copies
    ] + padding
    if profile.backs == "separate":
        parts = [("-fronts", "fronts", fronts), ("-backs", "backs", backs)]
    elif component.has_backs:
        parts = [("", "both", [face for pair in zip(fronts, backs, strict=True) for face in pair])]
    else:
        parts = [("", "booklet" if component.is_booklet else "one", fronts)]
    size = choose_page_size(component) if component.layout == "pages" else component.size
    for suffix, sides, shown in parts:
        pages = [_make_page(face, component, size, profile) for face in shown]
        title = f"{game.title}: {component.title}"
        document = Document(title, game.sources.language.code, pages, game.settings.look.group or game.title)
        yield ShopFile(
            f"{make_safe_name(component.id)}{suffix}.pdf",
            component,
            document,
            sides,
            1 if component.is_booklet else len(fronts),
            size,
        )


def _make_page(face: Face | None, component: Component, size: Size, profile: ShopProfile) -> Page:
    border = profile.bleed + (_ROOM_FOR_MARKS if profile.crop_marks else 0)
    trim = Rect(border, border, *size)
    media, bleed = trim.grow(border), trim.grow(profile.bleed)
    box = Rect.centre_on(component.size, media.size) if component.layout == "pages" else trim
    nodes = (place_face(face, box, window=bleed, outline=clip_to_bleed(component, profile.bleed)),) if face else ()
    die = () if component.is_rectangle else ((CUT, list_cuts(component)), (CREASE, component.die.creases))
    moved = tuple(
        (name, make_path(((x1 + border, y1 + border), (x2 + border, y2 + border)) for (x1, y1), (x2, y2) in own))
        for name, own in die
        if own
    )
    lines = draw_lines(marks.list_cut_marks([trim], bleed, media)) if profile.crop_marks else ()
    return Page(media.size, (*nodes, *lines), trim=trim, bleed=bleed, die_lines=moved)
