"""A pipe game's components: tiles and help cards, and what its rule sheet can say and show."""

from functools import partial

from generator.core.components import Component, Design, Piece
from generator.core.geometry import Size
from generator.game.kind import Contents, DesignableSide, Sources
from generator.kinds.pipes.printing.contest import make_certificate, make_contest_page
from generator.kinds.pipes.printing.examples import (
    list_solution_steps,
    make_example_figures,
    make_fittings_figure,
    make_solution_figure,
)
from generator.kinds.pipes.printing.scenery import describe_tile
from generator.kinds.pipes.rules.checking import CheckedPipes
from generator.kinds.pipes.rules.reading import TileSet
from generator.templating.layouts.stand_ins import EmblemBack

_HELP_CARD, _DROP = Size(58, 87), Size(20, 20)
# How far from the edge a set's mark lies on a tile that is one cell wide.
_INSET = 3.5
_EMBLEM = "brigade/emblem"


def list_designable_sides(tiles: TileSet) -> dict[str, dict[str, DesignableSide]]:
    """A tile's back has no cells, since it must not tell which tile it is."""
    back = DesignableSide(
        ("pipes", "tile_back"),
        tiles.settings.tile_back,
        EmblemBack(emblem=_EMBLEM),
        lambda: {entry.tile.id: {} for entry in tiles.written},
    )
    return {"tiles": {"back": back}}


def make_contents(pipes: CheckedPipes, sources: Sources) -> Contents:
    tiles, settings, say = pipes.tiles, pipes.tiles.settings, sources.language.say
    back = Design("plain-back", {"emblem": _EMBLEM})
    pieces = tuple(
        Piece(entry.tile.id, entry.place, Design("pipes/tile.svg", {"scene": describe_tile(entry.tile)}), back)
        for entry in tiles.written
    )
    ranks = describe_ranks(tiles, sources)
    place = sources.settings_file.place("pipes", "rank")
    # Most sets are printed on one side, so the front has the turn too.
    turn = {"heading": say("pipes.turn"), "text": say("pipes.turn_in_short")}
    help_card = Piece(
        "help",
        place,
        Design(
            "pipes/help.svg", {"ranks": ranks, "heading": say("pipes.ranks"), "hint": say("pipes.points"), "turn": turn}
        ),
        Design("pipes/help-back.svg", {"heading": say("pipes.turn"), "text": say("pipes.turn_text")}),
        settings.help_cards,
    )
    size = Size(settings.columns * settings.cell, settings.rows * settings.cell)
    components = [
        Component(
            "tiles",
            say("component.tiles"),
            size,
            pieces,
            sources.settings_file.place("pipes", "cell"),
            icon="pond",
            has_cut_lines=True,
            # No pipe crosses the corner of a cell.
            set_mark=(
                settings.cell if settings.columns > 1 else _INSET,
                settings.cell if settings.rows > 1 else _INSET,
            ),
        ),
        Component(
            "help",
            say("component.help"),
            _HELP_CARD,
            (help_card,),
            place,
            icon="helmet",
        ),
    ]
    if settings.markers:
        drop = Piece(
            "drop", sources.settings_file.place("pipes", "markers"), Design("pipes/drop.svg"), None, settings.markers
        )
        components.append(Component("drops", say("component.drops"), _DROP, (drop,), drop.place, icon="drop"))
    if settings.contest:
        components += [make_certificate(ranks, sources), make_contest_page(tiles, sources)]
    facts: dict[str, object] = {
        "tiles": len(pieces),
        "pile": len(pieces) - 1,
        "top_rank": ranks[-1]["name"],
        "solution": {"score": pipes.witness.score} if pipes.witness else None,
    }
    return Contents(components, facts, [partial(_make_figures, pipes, ranks, sources)])


def _make_figures(pipes: CheckedPipes, ranks: list[dict[str, str]], sources: Sources) -> dict[str, Design]:
    figures = {"ranks": Design("pipes/ranks.svg", {"ranks": ranks}), "fittings": make_fittings_figure(sources)}
    if pipes.tiles.settings.start in pipes.tiles.tiles:
        figures |= make_example_figures(pipes.tiles)
    if pipes.witness:
        figures["solution"] = make_solution_figure(pipes.witness)
        figures["steps"] = Design("pipes/steps.svg", {"steps": list_solution_steps(pipes.witness)})
    return figures


def describe_ranks(tiles: TileSet, sources: Sources) -> list[dict[str, str]]:
    ranks = tiles.settings.rank
    return [
        {
            "span": span,
            "name": sources.text(rank.name, "pipes", "rank", index),
            "cheer": sources.text(rank.cheer, "pipes", "rank", index, "cheer"),
            # There are five badges, however many ranks there are.
            "badge": f"brigade/rank-{1 + round(4 * index / max(1, len(ranks) - 1))}",
        }
        for index, (rank, span) in enumerate(zip(ranks, tiles.settings.format_rank_spans(), strict=True))
    ]
