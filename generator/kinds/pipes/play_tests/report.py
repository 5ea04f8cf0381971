"""The pages of a pipe game's play-test report."""

from collections.abc import Mapping
from typing import Any

from generator.core.geometry import Rect
from generator.game.charts import Values, make_bar, make_bar_chart
from generator.game.kind import Sources
from generator.kinds.pipes.printing.contents import describe_ranks
from generator.kinds.pipes.printing.scenery import describe_tile
from generator.kinds.pipes.rules.reading import TileSet
from generator.templating.language import format_decimal

_TILES_A_PAGE = 24


def make_report_pages(sources: Sources, tiles: TileSet, summary: Mapping[str, Any], seed: int) -> list[Values]:
    say = sources.language.say
    labels = [f"{rank['name']} ({rank['span']})" for rank in describe_ranks(tiles, sources)]
    charts = [
        make_bar_chart(
            Rect(3, 55 + 72 * index, 184, 66),
            say(f"report.player.{player}"),
            say(
                "report.scores",
                median=format_decimal(result["median"], say),
                lowest=result["lowest"],
                highest=result["highest"],
            ),
            [make_bar(label, share, f"{share:.0%}") for label, share in zip(labels, result["ranks"], strict=True)],
            maximum=1,
        )
        for index, (player, result) in enumerate(summary["players"].items())
    ]
    cards = [
        {
            "id": tile.id,
            "scene": describe_tile(tile),
            "useful": use["useful"],
            "text": say(
                "report.tile",
                id=tile.id,
                useful=f"{use['useful']:.0%}",
                points=format_decimal(use["points"], say, ".1f"),
                places=f"{use['places']:.0f}",
            ),
        }
        for tile in tiles.pile
        if (use := summary["tiles"][tile.id])
    ]
    pages: list[Values] = [{"intro": say("report.pipes", games=summary["games"], seed=seed), "charts": charts}]
    pages += [
        {"intro": say("report.tiles"), "tiles": cards[first : first + _TILES_A_PAGE]}
        for first in range(0, len(cards), _TILES_A_PAGE)
    ]
    return pages
