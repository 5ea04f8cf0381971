"""Play-tests a set of tiles on shuffled piles."""

from functools import partial
from typing import Any

from generator.core.messages import Message, Text
from generator.core.problems import OptionError
from generator.core.steps import Steps, collect
from generator.game.kind import PlayTest, PlayTestSetup, Sources
from generator.kinds.pipes.play_tests import advice, simulation
from generator.kinds.pipes.play_tests.report import make_report_pages
from generator.kinds.pipes.rules.checking import is_witness
from generator.kinds.pipes.rules.reading import TileSet
from generator.kinds.pipes.rules.referee import replay
from generator.kinds.pipes.rules.table import Table

_SHUFFLES, _QUICK_SHUFFLES = 200, 40
_LEAST_USEFUL_TILES = 3


def play_test(tiles: TileSet, sources: Sources, setup: PlayTestSetup) -> Steps[tuple[PlayTest, Table | None]]:
    """Returns the play-test, and a game that laid every tile and reached the top rank, if there was one."""
    if setup.is_for_counts:
        raise OptionError(Message("option.write_counts"))
    games = setup.count_games(_SHUFFLES, _QUICK_SHUFFLES)
    shuffles = yield from collect(simulation.play_shuffles(tiles, games, setup.seed), games)
    results: dict[str, Any] = simulation.summarise(tiles, shuffles) | {"seed": setup.seed}
    summary: list[Text] = [Message("pipes.summary.games", games=games)]
    summary += [
        Message(
            "pipes.summary.player", player=Message(f"pipes.player.{player}"), median=result["median"],
            lowest=result["lowest"], highest=result["highest"],
            points=tiles.settings.top_points, share=result["top_rank"],
        )
        for player, result in results["players"].items()
    ]  # fmt: skip
    weakest = sorted(results["tiles"].items(), key=lambda item: item[1]["useful"])[:_LEAST_USEFUL_TILES]
    shares = [Message("share", name=name, share=use["useful"]) for name, use in weakest]
    summary.append(Message("pipes.summary.weakest", shares=shares))
    verdict, headline = advice.judge(results, tiles.settings.top_points)
    tips = advice.give_advice(
        verdict, tiles, sources.settings_file, results, [shuffle.scores["careful"] for shuffle in shuffles]
    )
    test = PlayTest(
        verdict, headline, list(tips), results, summary, partial(make_report_pages, sources, tiles, results, setup.seed)
    )
    tables = (replay(tiles.start, tiles.tiles, shuffle.best_moves).table for shuffle in shuffles)
    return test, next((table for table in tables if is_witness(table, tiles)), None)
