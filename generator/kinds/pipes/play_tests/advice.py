"""Judges whether a set of tiles is as hard as the shipped one, and advises what to change if it is not."""

import statistics
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from generator.core.messages import Message
from generator.folder.toml_files import TomlFile
from generator.game.kind import Tip
from generator.kinds.pipes.rules.reading import TileSet

# How often each player reaches the top rank with the shipped tiles; docs/balance.md has the method.
SHIPPED = {"hasty": 0.01, "careful": 0.14}
_HASTY_MOST, _CAREFUL_MOST, _CAREFUL_LEAST = 0.25, 0.6, 0.03
# With fewer games, careful play may miss the top rank by chance. Its median must then be far off too.
_ENOUGH_GAMES, _FAR_OFF = 30, 0.8

Verdict = Literal["ok", "too easy", "too hard"]


def judge(results: Mapping[str, Any], top_points: int) -> tuple[Verdict, Message]:
    hasty, careful = (results["players"][player] for player in SHIPPED)
    is_certain = results["games"] >= _ENOUGH_GAMES or careful["median"] < _FAR_OFF * top_points
    verdict: Verdict = "ok"
    if hasty["top_rank"] > _HASTY_MOST or careful["top_rank"] > _CAREFUL_MOST:
        verdict = "too easy"
    elif careful["top_rank"] < _CAREFUL_LEAST and is_certain:
        verdict = "too hard"
    return verdict, Message(
        f"pipes.verdict.{verdict.replace(' ', '_')}",
        hasty=hasty["top_rank"],
        careful=careful["top_rank"],
        shipped_hasty=SHIPPED["hasty"],
        shipped_careful=SHIPPED["careful"],
    )


def give_advice(
    verdict: Verdict, tiles: TileSet, file: TomlFile, results: Mapping[str, Any], careful: Sequence[int]
) -> Iterator[Tip]:
    """Yields tips for a set that is too easy or too hard. `careful` holds the careful player's scores."""
    if verdict == "ok":
        return
    ranks, top = tiles.settings.rank, tiles.settings.top_points
    # Find the score that careful play reaches about as often as it reaches the top rank with the shipped tiles.
    goal = min(
        range(max(careful) + 1),
        key=lambda points: abs(statistics.fmean(score >= points for score in careful) - SHIPPED["careful"]),
    )
    if top and goal != top and goal >= len(ranks) - 1:
        points = [0]
        for above, rank in zip(range(len(ranks) - 2, -1, -1), ranks[1:], strict=True):
            points.append(min(goal - above, max(points[-1] + 1, round(rank.points * goal / top))))
        proposal = tuple(
            (file.place("pipes", "rank", index, "points"), str(value)) for index, value in enumerate(points) if index
        )
        yield Tip(
            Message("pipes.advice.ranks", rank=ranks[-1].name, goal=goal, top=top, points=points),
            proposal[-1][0],
            proposal,
        )
    uses, places = results["tiles"], {entry.tile.id: entry.place for entry in tiles.written}
    if verdict == "too hard":
        name = min(uses, key=lambda name: uses[name]["useful"])
        yield Tip(Message("pipes.advice.weakest", tile=name, share=uses[name]["useful"]), places[name])
    else:
        name = max(uses, key=lambda name: uses[name]["points"])
        yield Tip(Message("pipes.advice.strongest", tile=name, points=uses[name]["points"]), places[name])
