"""Files for a print shop: one for each component, one face a page, and an order sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from generator.components import Component
from generator.faces.nodes import Face
from generator.games.game import LoadedGame
from generator.games.rule_layout import PAGE
from generator.geometry import Rect, Size
from generator.jobs.game_faces import GameFaces
from generator.jobs.placing import put, ruled
from generator.messages import Message
from generator.problems import Findings
from generator.project.profiles import ShopProfile
from generator.sheets import marks
from generator.sheets.layout import PAPERS
from generator.writers.document import Document, Page
from generator.writers.file_names import safe_name

ORDER_SHEET = "order-sheet.pdf"
_ROOM_FOR_MARKS = 6.0
_ROWS_A_PAGE = 20


@dataclass(frozen=True)
class ShopFile:
    name: str
    component: Component
    document: Document
    # A phrase under [order.sides].
    sides: str
    quantity: int


def shop_files(
    game: LoadedGame, components: Sequence[Component], profile: ShopProfile, faces: GameFaces, findings: Findings
) -> list[ShopFile]:
    files: list[ShopFile] = []
    for component in components:
        if not takes(profile, component):
            findings.warning(
                component.place,
                Message("shop.other_size", taken=profile.card_size, id=component.id, size=component.size),
            )
        elif component.layout == "cut" and component.count > (profile.deck_size or component.count):
            findings.error(
                component.place,
                Message("shop.deck_too_large", id=component.id, count=component.count, limit=profile.deck_size),
            )
        else:
            files += _files(game, component, profile, faces)
    return files


def takes(profile: ShopProfile, component: Component) -> bool:
    return not profile.card_size or (component.layout == "cut" and component.size == profile.card_size)


def order_sheet(
    game: LoadedGame,
    files: Sequence[ShopFile],
    left_out: Sequence[Component],
    profile: ShopProfile,
    condition: str,
    faces: GameFaces,
) -> Document:
    say, paper = game.say, PAPERS["a4"]
    rows = [
        [file.name, file.component.title, str(file.component.size), file.quantity, len(file.document.pages),
         say(f"order.sides.{file.sides}"), say(f"stock.{file.component.stock}")]
        for file in files
    ]  # fmt: skip
    notes = [say("order.data", bleed=f"{profile.bleed:g}", condition=condition, ink=profile.max_ink)]
    notes += [say("order.padded", size=profile.deck_size)] if profile.deck_size else []
    notes += [say("order.left_out", titles=", ".join(part.title for part in left_out))] if left_out else []
    columns = [say(f"order.column.{key}") for key in ("file", "content", "size", "quantity", "pages", "sides", "stock")]
    box = Rect.centred(PAGE, paper)
    drawn = (
        faces.unchecked(
            "order-sheet.svg",
            PAGE,
            heading=say("order.title"),
            columns=columns,
            rows=rows[first : first + _ROWS_A_PAGE],
            notes="\n\n".join(notes),
        )
        for first in range(0, max(1, len(rows)), _ROWS_A_PAGE)
    )
    pages = [Page(paper, (put(face, box),)) for face in drawn]
    return Document(f"{game.title}: {say('order.title')}", game.sources.language.code, pages, game.settings.look.group)


def _files(game: LoadedGame, component: Component, profile: ShopProfile, faces: GameFaces) -> Iterator[ShopFile]:
    missing = (profile.deck_size or 0) - component.count if component.layout == "cut" else 0
    padding: list[Face | None] = [None] * missing
    fronts = [faces.face(component, piece) for piece in component.copies] + padding
    backs = [faces.face(component, piece, back=True) if piece.back else None for piece in component.copies] + padding
    if profile.backs == "separate":
        parts = [("-fronts", "fronts", fronts), ("-backs", "backs", backs)]
    elif component.has_backs:
        parts = [("", "both", [face for pair in zip(fronts, backs, strict=True) for face in pair])]
    else:
        parts = [("", "one", fronts)]
    for suffix, sides, shown in parts:
        pages = [_page(face, component.size, profile) for face in shown]
        title = f"{game.title}: {component.title}"
        document = Document(title, game.sources.language.code, pages, game.settings.look.group or game.title)
        yield ShopFile(f"{safe_name(component.id)}{suffix}.pdf", component, document, sides, len(fronts))


def _page(face: Face | None, size: Size, profile: ShopProfile) -> Page:
    border = profile.bleed + (_ROOM_FOR_MARKS if profile.crop_marks else 0)
    trim = Rect(border, border, *size)
    media, bleed = trim.grown(border), trim.grown(profile.bleed)
    nodes = (put(face, trim, window=bleed),) if face else ()
    lines = ruled(marks.cut_marks([trim], bleed, media)) if profile.crop_marks else ()
    return Page(media.size, (*nodes, *lines), trim=trim, bleed=bleed)
