"""A front or back of a kind's own component that a layout may replace, such as that of the event cards."""

from functools import cached_property

from generator.core.components import Component
from generator.core.messages import Message
from generator.editing.design_side import DesignColumn, DesignSide, Source, find_layout_beside
from generator.game.decks.kind_sides import KindSideReader
from generator.game.decks.looks import Look
from generator.game.decks.sides import Card, LayoutSide, SideContext
from generator.game.kind import DesignableSide
from generator.game.loading import LoadedGame
from generator.templating.layouts import stand_ins
from generator.templating.layouts.writing import scale_text, write_layout


class KindSide(DesignSide):
    def __init__(self, game: LoadedGame, component: Component, side: str, offer: DesignableSide) -> None:
        super().__init__(game, component.id, side, offer.key, offer.look, component.size, component.shape)
        self._component, self._offer = component, offer

    @property
    def columns(self) -> list[DesignColumn]:
        first, offer = self._setting.rows[0], self._offer
        return [
            DesignColumn(name, name, first.roles.get(name, ""), name in offer.pictures, offer.labels.get(name, name))
            for name in first.cells
        ]

    @property
    def can_restore(self) -> bool:
        return bool(self.name)

    def read_layout(self) -> str | None:
        if self.name:
            return super().read_layout()
        if isinstance(start := self._offer.start, str):
            return scale_text(find_layout_beside(start).read_text(), self.size, self.shape)
        return write_layout(stand_ins.imitate_back(start, self._describe_inputs()))

    @cached_property
    def _reader(self) -> KindSideReader:
        return KindSideReader(self._component, self._side, self._offer, self.sources, self._game.common)

    def _classify(self, name: str) -> Source:
        return super()._classify(name) if name else "original"

    @property
    def _setting(self) -> SideContext:
        return self._reader.setting

    def _list_cards(self, side: LayoutSide) -> list[Card]:
        return self._reader.list_cards(side)

    def _list_objections(self, look: Look, side: LayoutSide) -> list[Message]:
        return self._reader.list_missing_columns(look, side)

    def _find_look_to_restore(self) -> str | None:
        return None
