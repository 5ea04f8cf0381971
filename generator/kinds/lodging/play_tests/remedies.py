"""Tips for a whole game. Each method adds to a finding the settings that would help, with their new values."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from generator.core.messages import Message
from generator.folder.toml_files import TomlFile
from generator.game.kind import Tip
from generator.kinds.lodging.play_tests.supplies import Supplies
from generator.kinds.lodging.rules.amounts import Amount, format_plain_amount, multiply_amount
from generator.kinds.lodging.rules.model import LodgingGame

_BONUS_STEP, _MOST_BONUS, _MOST_FACTOR = 0.5, 5, 20


@dataclass(frozen=True)
class Remedies:
    game: LodgingGame
    players: int
    file: TomlFile

    def even_seats(self, finding: Message, *, favours_first: bool) -> Tip:
        """Turns the even start on, or else makes it give the later seats more or less."""
        even, winning = self.game.settings.even, self.game.winning_resource
        if even and not even.is_rule_for(self.players):
            return self._propose(finding, Message("lodging.try.even"), {("even", "is_on"): "true"})
        step = 1 if favours_first else -1
        if even and (count := even.early_purchases.get(self.players)):
            values = {("even", "early_purchases", str(self.players)): count + step}
            return self._propose(finding, Message("lodging.try.picks", picks=count + step), values)
        bonus = list(self.game.seat_bonus or [0] * len(self.game.start_stock))
        bonus[winning] = max(0, bonus[winning] + step * max(2, bonus[winning] // 2))
        text = self._format(tuple(bonus))
        remedy = Message("lodging.try.seat_bonus", amount=text)
        return self._propose(finding, remedy, {("even", "is_on"): "true", ("even", "seat_bonus"): text})

    def change_colour_bonus(self, finding: Message, steps: int) -> Tip:
        bonus = self.game.settings.colour_bonus + steps * _BONUS_STEP
        if not 0 <= bonus <= _MOST_BONUS:
            return self.raise_start_stock(finding)
        return self._propose(
            finding, Message("lodging.try.colour_bonus", share=bonus), {("colour_bonus",): f"{bonus:g}"}
        )

    def raise_tents(self, finding: Message, key: str) -> Tip:
        tents = self.game.settings.tent
        factors = [min(_MOST_FACTOR, getattr(tent, key) + 1) for tent in tents]
        parts = [
            Message("lodging.try.part", name=tent.name, value=factor)
            for tent, factor in zip(tents, factors, strict=True)
        ]
        values = {("tent", index, key): factor for index, factor in enumerate(factors)}
        return self._propose(finding, Message(f"lodging.try.tents.{key}", parts=parts), values)

    def raise_start_stock(self, finding: Message) -> Tip:
        text = self._format(multiply_amount(self.game.start_stock, Fraction(3, 2)))
        return self._propose(finding, Message("lodging.try.start_stock", amount=text), {("start_stock",): text})

    def print_more(self, finding: Message, recommended: Supplies) -> Tip:
        settings = self.game.settings
        values: dict[tuple[str | int, ...], int] = {}
        parts = []
        for index, (resource, notes) in enumerate(zip(settings.resource, recommended.notes, strict=True)):
            for value, count in notes.items():
                if count > resource.notes[value]:
                    values["resource", index, "notes", str(value)] = count
                    parts.append(Message("lodging.try.notes", notes=count, value=value, name=resource.name))
        for index, (tent, count) in enumerate(zip(settings.tent, recommended.markers, strict=True)):
            if count > tent.markers:
                values["tent", index, "markers"] = count
                parts.append(Message("lodging.try.markers", markers=count, name=tent.name))
        return self._propose(finding, Message("lodging.try.supplies", parts=parts), values)

    def _propose(self, finding: Message, remedy: Message, values: Mapping[Any, object]) -> Tip:
        proposal = tuple((self.file.place("lodging", *key), str(value)) for key, value in values.items())
        return Tip(Message("lodging.try", finding=finding, remedy=remedy), proposal[0][0], proposal)

    def _format(self, amount: Amount) -> str:
        return format_plain_amount(amount, self.game.settings.resource)
