"""The lodging game as a kind of game. The code for play-tests and forms is imported only when it is used."""

from dataclasses import replace

from generator.core.problems import Findings
from generator.core.steps import Steps
from generator.game.forms import Editable, SettingField
from generator.game.kind import Contents, DesignableSide, GameKind, PlayTest, PlayTestSetup, Sources
from generator.kinds.lodging.printing.contents import list_designable_sides, make_contents
from generator.kinds.lodging.rules.leftovers import merge_unknown_resources
from generator.kinds.lodging.rules.model import LodgingGame
from generator.kinds.lodging.rules.reading import read_lodging_game
from generator.kinds.lodging.rules.seating import count_seats, scale_to_seats
from generator.kinds.lodging.rules.settings import LodgingSettings


class LodgingKind(GameKind):
    Settings = LodgingSettings
    tables = ("lodgings", "events")

    def __init__(self, settings: LodgingSettings, sources: Sources) -> None:
        self._settings, self._sources = settings, sources
        self._game: LodgingGame | None = None
        self._is_checked = self._has_grown = False

    @property
    def game(self) -> LodgingGame:
        assert self._game
        return self._game

    def load(self) -> None:
        settings, players = self._settings, self._sources.choice.players
        if players:
            settings = scale_to_seats(settings, count_seats(players, settings.players))
        found = Findings()
        try:
            self._game = read_lodging_game(settings, replace(self._sources, findings=found))
        finally:
            self._sources.findings.extend(merge_unknown_resources(found))

    def get_most_players(self) -> int:
        return self._settings.players

    def make_contents(self) -> Contents:
        return make_contents(self.game, self._sources)

    def list_designable_sides(self) -> dict[str, dict[str, DesignableSide]]:
        return list_designable_sides(self.game, self._sources)

    def check(self) -> Steps[bool]:
        """Tops up the notes and markers, unless they were counted for exactly this game."""
        before, settings = self.game, self.game.settings
        has_supplies = settings.purses == "notes" or (settings.tent and not settings.pencil)
        is_needed = settings.top_up and has_supplies and settings.counted_for != before.compute_fingerprint()
        if is_needed and not self._is_checked and not self._sources.findings.error_count:
            from generator.kinds.lodging.play_tests.topping_up import top_up

            self._game = yield from top_up(before)
            self._is_checked, self._has_grown = True, self._game is not before
        return self._has_grown

    def play_test(self, setup: PlayTestSetup) -> Steps[PlayTest]:
        from generator.kinds.lodging.play_tests.play_testing import play_test

        # The test is of the set that would be printed.
        yield from self.check()
        return (yield from play_test(self.game, self._sources, setup))

    def list_editables(self) -> dict[str, Editable]:
        from generator.kinds.lodging.forms.row_forms import EventForm, LodgingForm
        from generator.kinds.lodging.forms.theme_form import ThemeForm

        folder, settings = self._sources.folder, self._settings
        return {
            "-theme": Editable(lambda: ThemeForm(settings, self._sources)),
            "lodgings": Editable(
                lambda: LodgingForm(folder.read_table(settings.lodgings, settings.lodgings_sheet), settings, folder),
                ("lodging", "lodgings"),
            ),
            "events": Editable(
                lambda: EventForm(folder.read_table(settings.events, settings.events_sheet), settings, self._game),
                ("lodging", "events"),
            ),
        }

    def list_settings(self) -> list[SettingField]:
        from generator.kinds.lodging.forms.offered_settings import list_settings

        return list(list_settings(self._settings, self._sources.folder))


KIND = LodgingKind
