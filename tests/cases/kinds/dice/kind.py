import random

from generator.core.components import Component, Design, Piece
from generator.core.geometry import Size
from generator.core.messages import Message
from generator.core.steps import collect
from generator.folder.schemas import Schema
from generator.game.kind import Contents, GameKind, PlayTest


class DiceSettings(Schema):
    """Makes it a dice game."""

    beat: tuple[int, ...]


class DiceKind(GameKind):
    Settings = DiceSettings

    def __init__(self, settings, sources):
        self.numbers, self.sources, self.place = settings.beat, sources, sources.settings_file.place("dice", "beat")

    def load(self):
        for number in self.numbers:
            if number >= 6:
                self.sources.findings.error(self.place, Message("dice.unbeatable", number=number))

    def contents(self):
        cards = tuple(Piece(f"beat-{n}", self.place, Design("text-card", {"title": f"Beat {n}"})) for n in self.numbers)
        return Contents([Component("goals", "Goals", Size(63, 88), cards, self.place)])

    def play_test(self, setup):
        chance = random.Random(setup.seed)
        rolls = (chance.randint(1, 6) > chance.choice(self.numbers) for _ in range(setup.games))
        share = sum((yield from collect(rolls, setup.games))) / setup.games
        return PlayTest(
            "ok", Message("dice.fine"), [], {"won": share}, [f"{share:.0%}"], lambda: [{"intro": f"Won: {share:.0%}"}]
        )


KIND = DiceKind
