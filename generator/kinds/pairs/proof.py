"""Proves that every card has exactly one partner."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Literal, NamedTuple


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
