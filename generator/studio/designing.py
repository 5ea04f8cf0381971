"""What the designer shows of one side: a card with its bleed, the outlines, and what its settings can be."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from generator.core.components import Component, Piece
from generator.core.geometry import Rect
from generator.core.outlines import make_shape_polygon
from generator.core.problems import BadValueError, Findings, GameError
from generator.drawing import palette
from generator.drawing.nodes import Group
from generator.editing.layout_form import BOX_SETTINGS, LAYOUT_SETTINGS, LayoutForm, list_defaults
from generator.editing.list_form import ListForm
from generator.folder.profiles import Profile
from generator.game.decks.sides import Card
from generator.game.forms import Form
from generator.game.loading import LoadedGame
from generator.printing.game_faces import GameFaces
from generator.printing.options import Options, resolve_profile
from generator.printing.pictures import SCREEN_DENSITY
from generator.printing.placing import clip_to_bleed
from generator.studio import records
from generator.svg import serialise
from generator.templating.layouts.colours import CARD, resolve_fixed_colour
from generator.templating.layouts.compiling import name_variable
from generator.templating.layouts.schema import Box, Layout

# What print shops ask for, outside and inside the cut.
_BLEED_MM = _SAFE_MM = 3
# A column with more different cells is not one to choose cards by.
_MOST_VALUES = 30


def describe_design(game: LoadedGame, form: LayoutForm, position: int) -> dict[str, object]:
    """A record's previews and `design`. `position` says which card to draw."""
    design, table, cards = form.design, find_table(game, form), list_cards(game, form)
    position = min(position, max(len(cards) - 1, 0))
    values = cards[position].design.values if cards else {}
    pieces, columns = _index_pieces(game, design.id), _describe_columns(form, table) if form.text else []

    def find_row(card: Card) -> int | None:
        found = table.locate(pieces[card.piece_id].place) if table and card.piece_id in pieces else None
        return found[0] if found else None

    def list_blank(kind: str) -> list[str]:
        return [key for number, key in enumerate(form.keys) if values.get(name_variable(kind, number)) == ""]

    return {
        "fields": [],
        "previews": [_draw_card(game, form, cards[position])] if cards else [],
        "problems": [],
        "design": {
            "title": design.title,
            "sides": list(design.sides),
            "size": design.size,
            "outlines": {
                name: make_shape_polygon(design.shape, design.size, grown)
                for name, grown in (("bleed", _BLEED_MM), ("trim", 0), ("safe", -min(_SAFE_MM, min(design.size) / 4)))
            },
            "is_editable": form.text is not None,
            "is_printed": form.side.source not in ("built-in template", "original", "none"),
            "has_original": form.side.can_restore,
            "takes_columns": bool(columns) and isinstance(table, ListForm) and not table.is_spreadsheet,
            "columns": columns,
            "fonts": game.fonts.names,
            "colours": _resolve_colours(game, str(values.get(CARD) or game.common["colour"])),
            "defaults": {"layout": list_defaults(Layout, LAYOUT_SETTINGS), "box": list_defaults(Box, BOX_SETTINGS)},
            "cards": [{"name": card.name, "record": find_row(card)} for card in cards],
            "card": position,
            "absent": list_blank("shown"),
            "empty": list_blank("value"),
        },
    }


def list_cards(game: LoadedGame, form: LayoutForm) -> Sequence[Card]:
    """As the layout draws them, even while a template that looks like it is still the one to be printed."""
    is_broken = any(found.level == "error" and found.place.file == form.file.name for found in game.findings)
    pieces = _index_pieces(game, form.design.id).values()
    if form.side.file and pieces and not is_broken:
        designs = ((piece, piece.back if form.is_back else piece.front) for piece in pieces)
        return [Card(piece.id, piece.name, design) for piece, design in designs if design]
    # The check says what is wrong with a layout that draws no card.
    with suppress(GameError):
        return form.side.try_layout(form.text) if form.text else []
    return []


def find_table(game: LoadedGame, form: LayoutForm) -> Form | None:
    """The form for the cards themselves."""
    with suppress(GameError, BadValueError):
        return records.find_form(game, form.design.id)
    return None


def _index_pieces(game: LoadedGame, part: str) -> dict[str, Piece]:
    return {piece.id: piece for component in game.components if component.id == part for piece in component.pieces}


def _draw_card(game: LoadedGame, form: LayoutForm, card: Card) -> str:
    design, place = form.design, game.sources.settings_file.place(*form.side.key)
    piece = Piece(card.piece_id, place, card.design)
    component = Component(design.id, design.title, design.size, (piece,), place, shape=design.shape)
    nodes = GameFaces(game, _load_profile(), Findings()).render_face(component, piece).drawing.nodes
    if clip := clip_to_bleed(component, _BLEED_MM):
        nodes = (Group(nodes, clip=clip),)
    corners = make_shape_polygon(design.shape, design.size, _BLEED_MM)
    xs, ys = zip(*corners, strict=True)
    svg = serialise.write_svg(nodes, Rect.between(min(xs), min(ys), max(xs), max(ys)), SCREEN_DENSITY)
    return serialise.encode_data_url("image/svg+xml", svg.encode())


@cache
def _load_profile() -> Profile:
    return resolve_profile(Options()).model_copy(update={"bleed": _BLEED_MM})


def _describe_columns(form: LayoutForm, table: Form | None) -> list[dict[str, object]]:
    rows = [table.cells(index) for index in range(len(table.lines))] if table else []
    described: list[dict[str, object]] = []
    with suppress(GameError):
        for column in form.side.columns:
            cells = [cell for cell in dict.fromkeys(row.get(column.name, "") for row in rows) if cell]
            is_choice = len(cells) <= _MOST_VALUES and not column.holds_pictures
            described.append(
                {
                    "name": column.heading,
                    "label": column.label,
                    "role": column.role,
                    "holds_pictures": column.holds_pictures,
                    "is_in_table": bool(rows) and column.name in rows[0],
                    "values": [cell for cell in cells if is_choice and "\n" not in cell],
                }
            )
    return described


def _resolve_colours(game: LoadedGame, card: str) -> dict[str, str]:
    own = {CARD: card, "game": str(game.common["colour"]), "accent": str(game.common["accent"])}
    colours = {name: resolve_fixed_colour(name) for name in palette.load_palette()["colour"]} | own
    changed = {
        f"{change} {name}": make(colour)
        for name, colour in colours.items()
        for change, make in (("light", palette.lighten), ("dark", _darken), ("on", palette.choose_text_colour))
    }
    return colours | changed


def _darken(colour: str) -> str:
    return palette.darken(colour, 0.3)
