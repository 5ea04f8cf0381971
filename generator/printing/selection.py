"""`--only`: whole components, or single pieces to replace lost ones."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from generator.core.components import Component, Piece
from generator.core.file_names import make_safe_name
from generator.core.messages import Message
from generator.core.problems import OptionError, suggest_name
from generator.game.loading import GUIDE, LoadedGame

_LONGEST_NAME = 40


def select_components(game: LoadedGame, only: Sequence[str]) -> list[Component]:
    wanted = {name.casefold() for name in only}
    chosen = []
    for component in game.components:
        if not wanted or component.id.casefold() in wanted:
            chosen.append(component)
        elif pieces := [
            replace(piece, count=1) for piece in component.pieces if wanted & _list_names(component, piece)
        ]:
            chosen.append(replace(component, pieces=tuple(pieces)))
    return chosen


def name_selection(only: Sequence[str]) -> str:
    """The part of a file's name that tells what --only chose. A long one is cut short and gets a digest."""
    ids = "-".join(sorted({name.casefold() for name in only}))
    digest = f"-{hashlib.sha256(ids.encode()).hexdigest()[:6]}" if len(ids) > _LONGEST_NAME else ""
    return f"only-{make_safe_name(ids[:_LONGEST_NAME])}{digest}"


def wants_guide(only: Sequence[str]) -> bool:
    return not only or GUIDE in map(str.casefold, only)


def refuse_unknown(games: Sequence[LoadedGame], only: Sequence[str]) -> None:
    known = dict.fromkeys(name for game in games for name in _list_ids(game)) if only else {}
    for name in only:
        if name.casefold() not in known:
            raise OptionError(Message("option.only_unknown", name=name, hint=suggest_name(name, known)))


def _list_ids(game: LoadedGame) -> Iterator[str]:
    yield GUIDE
    yield from (component.id.casefold() for component in game.components)
    for component in game.components:
        yield from (name for piece in component.pieces for name in sorted(_list_names(component, piece)))


def _list_names(component: Component, piece: Piece) -> set[str]:
    return {piece.id.casefold(), f"{component.id}/{piece.id}".casefold()}
