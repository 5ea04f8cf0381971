"""Proves that every card has exactly one partner."""

import hashlib
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from generator.core.problems import BadValueError, GameError
from generator.drawing import framing
from generator.folder.files import File
from generator.folder.game_folder import GameFolder


class Shown(NamedTuple):
    """What a card shows, as keys that are equal for what looks alike. Each is "" if the card has none."""

    pair: int
    words: str
    picture: Hashable


class Clash(NamedTuple):
    """A card that could be taken for an earlier card of another pair. Both are given by their index."""

    card: int
    earlier: int
    # With "caption", they have the same words but their pictures still tell them apart.
    reason: Literal["picture", "words", "caption"]


def find_clashes(cards: Sequence[Shown]) -> Iterator[Clash]:
    """Yields at most one clash for each card, the gravest."""
    # For each thing shown, the first two cards with it: one of them is of another pair than any later card.
    first: dict[tuple[Hashable, ...], list[int]] = {}

    def find_earlier(card: Shown, *key: Hashable) -> int | None:
        return next((at for at in first.get(key, ()) if cards[at].pair != card.pair), None)

    for index, card in enumerate(cards):
        if (earlier := find_earlier(card, "picture", card.picture)) is not None:
            yield Clash(index, earlier, "picture")
        elif (earlier := find_earlier(card, "bare" if card.picture else "words", card.words)) is not None:
            yield Clash(index, earlier, "words")
        elif (earlier := find_earlier(card, "words", card.words)) is not None:
            yield Clash(index, earlier, "caption")
        for key in (("picture", card.picture), ("words", card.words), ("bare", "" if card.picture else card.words)):
            if key[1] and len(seen := first.setdefault(key, [])) < 2:
                seen.append(index)


def make_picture_keys(links: Iterable[str], folder: GameFolder) -> dict[str, Hashable]:
    """Gives equal keys to links that show the same part of the same picture, whatever its file is called."""
    files: dict[str, File] = {}
    for link in filter(None, links):
        # A missing picture has its error already.
        with suppress(BadValueError):
            files[link] = folder.picture(framing.split_link(link)[0])
    sizes = {file.name: _measure_file(file) for file in files.values()}
    uses, keys = Counter(sizes.values()), {}
    for link, file in files.items():
        content = file.name
        # Photos are large, and the studio checks at every keystroke. Only files of one size can be equal.
        if uses[sizes[file.name]] > 1:
            with suppress(GameError, BadValueError):
                content = hashlib.sha256(file.read_bytes()).hexdigest()
        keys[link] = content, framing.split_link(link)[1] or framing.Framing()
    return {"": "", **keys}


def _measure_file(file: File) -> int:
    with suppress(OSError):
        return file.path.stat().st_size
    return 0
