"""The track as a kind of game. The code for play-tests and forms is imported only when it is used."""

from functools import cached_property

from generator.core.components import Component
from generator.core.messages import Message, Text
from generator.core.steps import Steps
from generator.game.forms import Editable, SettingField
from generator.game.kind import Contents, PlayTest, PlayTestSetup
from generator.game.list_kind import ListKind
from generator.kinds.track.printing.contents import make_close_ups, make_contents
from generator.kinds.track.rules.reading import Track, read_track
from generator.kinds.track.rules.settings import MOST_PLAYERS, TrackSettings


class TrackKind(ListKind):
    Settings = TrackSettings
    name = "track"

    settings: TrackSettings
    _track: Track | None = None

    @property
    def track(self) -> Track:
        assert self._track
        return self._track

    @property
    def _players(self) -> int:
        """A larger group plays in teams."""
        return min(MOST_PLAYERS, self.sources.choice.players or self.settings.players)

    def load(self) -> None:
        self._track = read_track(self)

    def get_most_players(self) -> int:
        return max(self._players, self.settings.players)

    def make_contents(self) -> Contents:
        return make_contents(self, self.track, self._players)

    def summarise(self) -> dict[str, object]:
        race, turns = self.track.race, self.track.expected_turns
        fields = [
            {"field": field, "title": entry.name, "effect": str(race.effects.get(field, ""))}
            for field, entry in self.track.entries.items()
        ]
        return {"track": {"expected_turns": turns and float(turns), "length": race.goal, "fields": fields}}

    def list_notes(self) -> list[Text]:
        turns = self.track.expected_turns
        return [Message("track.proven", value=float(turns))] if turns else []

    def play_test(self, setup: PlayTestSetup) -> Steps[PlayTest]:
        from generator.kinds.track.play_tests.play_testing import play_test

        return play_test(self, self.track, setup)

    def list_editables(self) -> dict[str, Editable]:
        from generator.kinds.track.forms import FieldForm

        return {self.settings.list_id: Editable(lambda: FieldForm(self, self._track), (self.name, "source"))}

    def list_close_ups(self) -> list[Component]:
        return [self._close_ups]

    @cached_property
    def _close_ups(self) -> Component:
        return make_close_ups(self, self.track)

    def list_settings(self) -> list[SettingField]:
        from generator.kinds.track.forms import list_settings

        return list_settings(self.settings)


KIND = TrackKind
