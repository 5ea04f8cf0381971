"""Puts the layouts that game.toml names in place of a kind's own fronts and backs."""

from collections.abc import Mapping
from dataclasses import replace

from generator.core.components import Component, Design
from generator.core.messages import Message
from generator.core.problems import BadValueError
from generator.game.decks import looks, pictures
from generator.game.decks.looks import BACK, FRONT, Look
from generator.game.decks.sides import Card, Numbering, Side, SideContext, make_side
from generator.game.kind import DesignableSide, GameKind, Sources
from generator.tables.reading import Row
from generator.templating.layouts.filling import DeckData


class KindSideReader:
    """The pieces of a kind's component as rows that a layout can show. `side` is "front" or "back"."""

    def __init__(
        self, component: Component, side: str, offer: DesignableSide, sources: Sources, common: Mapping[str, object]
    ) -> None:
        self._component, self._side, self._offer, cells = component, side, offer, offer.list_cells()
        names = dict.fromkeys(name for own in cells.values() for name in own)
        roles: dict[str, str] = {role: role for role in ("title", "text", "image") if role in names}
        # A layout prints headings as labels, so the kind's own cells, whose names are English, get none.
        headings = {name: name for name in names if name not in offer.labels}
        rows = [Row(piece.place, dict(cells[piece.id]), headings=headings, roles=roles) for piece in component.pieces]
        others = [name for name in names if name not in (*roles, "id")]
        deck = DeckData(
            rows, others, sources.language.translate, lambda link: pictures.is_drawing(link, sources.folder)
        )
        place = sources.settings_file.place(*offer.key)
        self.setting = SideContext(sources, common, component.size, component.shape, 0, place, None, rows, deck)

    def make_side(self, look: Look) -> Side:
        return make_side(look, BACK if self._side == "back" else FRONT, self.setting)

    def list_missing_columns(self, look: Look, side: Side) -> list[Message]:
        """Says which of the columns that the game needs are not printed."""
        missing = (name for name in self._offer.needed if name not in side.printed | look.variables)
        return [Message("layout.needed", name=name, label=self._offer.labels.get(name, name)) for name in missing]

    def list_cards(self, side: Side) -> list[Card]:
        pieces, cards = self._component.pieces, []
        # Equal designs are one object, so that they are drawn and stored once.
        known: dict[str, Design] = {}
        for number, (piece, row) in enumerate(zip(pieces, self.setting.rows, strict=True), 1):
            design = side.make_design(row.cells, Numbering(piece.id, number, len(pieces), 1, piece.count))
            cards.append(Card(piece.id, piece.name, known.setdefault(repr(design), design)))
        return cards


def apply_layouts(
    kind: GameKind, components: list[Component], sources: Sources, common: Mapping[str, object]
) -> list[Component]:
    """A side whose layout has a fault keeps the kind's look, so that the studio can still show it."""
    offers, by_id = kind.list_designable_sides(), {component.id: component for component in components}
    for name, side, offer in ((name, *entry) for name, sides in offers.items() for entry in sides.items()):
        if offer.look and name in by_id and by_id[name].pieces:
            with sources.findings.at(sources.settings_file.place(*offer.key)):
                by_id[name] = _replace_side(by_id[name], side, offer, sources, common)
    backs: dict[str, Component] = {}
    for name, sides in offers.items():
        if "back" not in sides or not sides["back"].look or not (own := by_id.get(name)) or not own.pieces:
            continue
        if (other := backs.setdefault(_describe_back(own), own)) is not own:
            place = sources.settings_file.place(*sides["back"].key)
            sources.findings.warning(place, Message("layout.same_backs", one=other.title, other=own.title))
    return [by_id[component.id] for component in components]


def _describe_back(component: Component) -> str:
    """A compiled layout's name is its file's, a "#" and a digest of what it draws."""
    back = component.pieces[0].back
    return repr(back and (back.template.rpartition("#")[2], back.values))


def _replace_side(
    component: Component, side: str, offer: DesignableSide, sources: Sources, common: Mapping[str, object]
) -> Component:
    reader, look = KindSideReader(component, side, offer, sources, common), looks.find_look(offer.look, sources)
    made = reader.make_side(look)
    if made.differs_by_copy:
        raise BadValueError(Message("layout.no_copies"))
    for message in reader.list_missing_columns(look, made):
        sources.findings.error(reader.setting.place, message)
    pairs = zip(component.pieces, reader.list_cards(made), strict=True)
    pieces = (
        replace(piece, back=card.design) if side == "back" else replace(piece, front=card.design)
        for piece, card in pairs
    )
    return replace(component, pieces=tuple(pieces))
