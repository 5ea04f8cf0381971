"""The pipe game as a kind of game. The code for play-tests and forms is imported only when it is used."""

import textwrap
from functools import partial

from generator.core.messages import Message, Text
from generator.core.problems import BadValueError, Place, make_error
from generator.core.steps import Steps
from generator.game.forms import Editable, SettingField
from generator.game.kind import (
    Contents,
    DesignableSide,
    GameKind,
    PlayTest,
    PlayTestSetup,
    ScreenRequest,
    SearchResult,
    Sources,
)
from generator.kinds.pipes.printing.contents import list_designable_sides, make_contents
from generator.kinds.pipes.printing.examples import make_solution_figure
from generator.kinds.pipes.rules.checking import WITNESS_FILE, CheckedPipes, check_pipes, encode_witness, search_witness
from generator.kinds.pipes.rules.settings import PipeSettings


class PipeKind(GameKind):
    Settings = PipeSettings

    def __init__(self, settings: PipeSettings, sources: Sources) -> None:
        self._settings, self._sources = settings, sources
        self._pipes: CheckedPipes | None = None

    @property
    def pipes(self) -> CheckedPipes:
        assert self._pipes
        return self._pipes

    def load(self) -> None:
        self._pipes = check_pipes(self._settings, self._sources)

    def make_contents(self) -> Contents:
        return make_contents(self.pipes, self._sources)

    def list_designable_sides(self) -> dict[str, dict[str, DesignableSide]]:
        return list_designable_sides(self.pipes.tiles)

    def check(self) -> Steps[bool]:
        if self.pipes.needs_search:
            self._pipes = yield from search_witness(self.pipes.tiles, self._sources.findings)
        return self.pipes.witness_is_new

    def summarise(self) -> dict[str, object]:
        return {"tiles": self.pipes.summarise()}

    def list_terminal_notes(self) -> list[Text]:
        if not (witness := self.pipes.witness):
            return []
        moves = " ".join(f"{move.tile}@{move.x},{move.y}/{move.turn}" for move in witness.moves)
        found = Message(
            "pipes.witness.found", rank=self._settings.rank[-1].name, tiles=len(witness.moves), score=witness.score
        )
        return [found, textwrap.fill(moves, 100, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False)]

    def list_files_to_keep(self) -> dict[str, bytes]:
        witness = self.pipes.witness
        return {WITNESS_FILE: encode_witness(witness)} if witness and self.pipes.witness_is_new else {}

    def play_test(self, setup: PlayTestSetup) -> Steps[PlayTest]:
        from generator.kinds.pipes.play_tests.play_testing import play_test

        test, witness = yield from play_test(self.pipes.tiles, self._sources, setup)
        if witness and not self.pipes.witness:
            self._pipes = CheckedPipes(self.pipes.tiles, "reached", witness, witness_is_new=True)
        return test

    def list_editables(self) -> dict[str, Editable]:
        from generator.kinds.pipes.forms.tile_form import TileForm

        return {"tiles": Editable(partial(TileForm, self._sources.folder, self.pipes.tiles))} if self._pipes else {}

    def list_settings(self) -> list[SettingField]:
        from generator.kinds.pipes.forms.tile_form import list_settings

        return list_settings(self._settings)

    def describe_search(self) -> SearchResult:
        if not (witness := self.pipes.witness):
            return SearchResult(False, Message(f"pipes.search.{self.pipes.top_rank.replace(' ', '_')}"))
        headline = Message("pipes.top_rank_reached", score=witness.score, rank=self._settings.rank[-1].name)
        return SearchResult(True, headline, make_solution_figure(witness))

    def answer_screen(self, request: ScreenRequest) -> dict[str, object]:
        from generator.kinds.pipes.play_tests.on_screen import answer_play_screen

        if self._settings.start not in self.pipes.tiles.tiles:
            raise BadValueError(Message("play.impossible"))
        return answer_play_screen(self._sources, self.pipes.tiles, request)

    def generate_files(self, seed: int) -> dict[str, bytes]:
        from generator.kinds.pipes.play_tests import generating

        model = self.pipes.tiles
        if not (fresh := generating.generate(model, seed)):
            raise make_error(Place(model.file), Message("pipes.generate.failed", seed=seed))
        text = generating.format_tiles_toml(fresh.tiles, self._sources.folder.file(model.file).read_text())
        return {model.file: text.encode(), WITNESS_FILE: encode_witness(fresh.witness)}


KIND = PipeKind
