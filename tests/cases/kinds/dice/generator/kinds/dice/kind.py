import random

from generator.core.components import Component, Design, Piece
from generator.core.geometry import Size
from generator.core.messages import Message
from generator.core.steps import collect
from generator.folder.schemas import Schema
from generator.game.forms import SettingField
from generator.game.kind import Contents, GameKind, PlayTest


class DiceSettings(Schema):
    """Makes it a dice game."""

    beat: tuple[int, ...]
    prize: str = "*"


class DiceKind(GameKind):
    Settings = DiceSettings

    def __init__(self, settings, sources):
        self.numbers, self.prize, self.sources = settings.beat, settings.prize, sources
        self.place = sources.settings_file.place("dice", "beat")

    def load(self):
        for number in self.numbers:
            if number >= 6:
                self.sources.findings.error(self.place, Message("dice.unbeatable", number=number))

    def make_contents(self):
        say = self.sources.language.say
        goals = {number: say("dice.beat", number=number, stars=len(self.prize)) for number in self.numbers}
        cards = tuple(
            Piece(f"beat-{number}", self.place, Design("dice/goal.svg", {"goal": goal}))
            for number, goal in goals.items()
        )
        return Contents([Component("goals", say("component.goals"), Size(63, 88), cards, self.place)])

    def play_test(self, setup):
        chance, games = random.Random(setup.seed), setup.count_games()
        rolls = (chance.randint(1, 6) > chance.choice(self.numbers) for _ in range(games))
        share = sum((yield from collect(rolls, games))) / games
        return PlayTest(
            "ok", Message("dice.fine"), [], {"won": share}, [f"{share:.0%}"], lambda: [{"intro": f"Won: {share:.0%}"}]
        )

    def list_settings(self):
        return [
            *(
                SettingField(("dice", "beat", index), "count", number, Message("dice.goal", number=index + 1))
                for index, number in enumerate(self.numbers)
            ),
            SettingField(("dice", "prize"), "stars", self.prize, Message("dice.prize"), shown_on="goals"),
            SettingField(("subtitle",), "without-a-control", "", Message("dice.motto")),
        ]

    def answer_screen(self, request):
        return {"pips": random.randint(1, 6)}


KIND = DiceKind
