"""What goes to the shop beside the files: how many of what, on which stock, and whom to ask."""

from collections.abc import Iterator, Sequence

from generator.core.components import Component
from generator.core.papers import PAPERS
from generator.folder.profiles import ShopProfile
from generator.game.imprint import write_edition
from generator.game.loading import LoadedGame
from generator.game.pages import PAGE
from generator.printing.game_faces import GameFaces
from generator.printing.placing import centre_on_page
from generator.printing.shop.files import ShopFile
from generator.sheets import packing
from generator.templating.language import format_decimal
from generator.text.markup import escape_markup
from generator.writers.document import CREASE, CUT, Document

_ROWS_A_PAGE = 15
_COLUMNS = ("file", "content", "size", "quantity", "pages", "sides", "stock")


def make_order_sheet(
    game: LoadedGame,
    files: Sequence[ShopFile],
    left_out: Sequence[Component],
    profile: ShopProfile,
    copies: int,
    condition: str,
    faces: GameFaces,
) -> Document:
    say, paper, imprint = game.say, PAPERS["a4"], game.settings.imprint
    rows = [
        [escape_markup(file.name), file.component.title, format_decimal(file.size, say), file.quantity,
         len(file.document.pages), say(f"order.sides.{file.sides}"), _describe_stock(game, file.component, profile)]
        for file in files
    ]  # fmt: skip
    details = [
        {"total": file.quantity * copies, "finish": " · ".join(_describe_finishing(game, file.component))}
        for file in files
    ]
    pieces = sum(file.quantity for file in files if file.sides != "backs")
    contact = ", ".join(
        filter(None, (imprint.publisher, *imprint.address.splitlines(), imprint.contact or imprint.url))
    )
    notes = [say("order.contact", contact=escape_markup(contact) or "\\_" * 60)]
    notes += [say("order.data", bleed=format_decimal(profile.bleed, say), condition=condition, ink=profile.max_ink)]
    notes += (
        [say("order.spots", cut=CUT, crease=CREASE)] if any(not file.component.is_rectangle for file in files) else []
    )
    notes += [say("order.padded", size=profile.deck_size)] if profile.deck_size else []
    notes += [say("order.left_out", titles=", ".join(part.title for part in left_out))] if left_out else []
    values = {
        "heading": " · ".join(
            filter(None, (say("order.title"), escape_markup(write_edition(imprint.version, "", say))))
        ),
        "columns": [say(f"order.column.{key}") for key in _COLUMNS],
        "total": say("order.column.total"),
        "run": say("order.run", copies=copies, pieces=pieces, total=pieces * copies),
        "notes": "\n\n".join(notes),
    }
    parts = (slice(first, first + _ROWS_A_PAGE) for first in range(0, len(rows), _ROWS_A_PAGE))
    drawn = (
        faces.render_unchecked("order-sheet.svg", PAGE, rows=rows[part], details=details[part], **values)
        for part in parts
    )
    pages = [centre_on_page(face, paper) for face in drawn]
    return Document(f"{game.title}: {say('order.title')}", game.sources.language.code, pages, game.settings.look.group)


def _describe_stock(game: LoadedGame, component: Component, profile: ShopProfile) -> str:
    material = component.material or ("board" if component.layout == "board" else component.stock)
    thickness = {"board": packing.BOARD_MM, "tray": packing.TRAY_MM}.get(material, profile.card_thickness)
    return game.say(f"order.stock.{material}", mm=format_decimal(thickness, game.say))


def _describe_finishing(game: LoadedGame, component: Component) -> Iterator[str]:
    say, (folded, layers) = game.say, packing.fold_board(component.size)
    if not component.is_rectangle:
        yield say("order.finish.die")
    if component.die.cuts:
        yield say("order.finish.creases", count=len(component.die.creases))
    elif component.die.creases:
        places = " / ".join(format_decimal(y, say) for (_, y), _ in component.die.creases)
        yield say("order.finish.creases_at", places=places)
    if component.layout == "board" and layers > 1:
        yield say("order.finish.folded", size=format_decimal(folded, say))
    if component.is_booklet:
        yield say("order.finish.booklet")
