"""Tells which rows of a list are cards that a deck already has."""

from collections import Counter, defaultdict, deque
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher

from generator.editing.deck_form import Cells

# How alike a row must be to the card in its place, to count as that card with a slip mended.
_LEAST_LIKENESS, _COMPARED_CHARACTERS = 0.8, 300


def match_cards(old: Sequence[Cells], new: Sequence[Cells], roles: Mapping[str, str]) -> dict[int, int]:
    """For each row of `new` that has one, the index of its card in `old`. No card gets two rows."""
    title, text, answer, image = (roles.get(role, "") for role in ("title", "text", "answer", "image"))
    words = [column for column in (title, text, answer) if any(cells.get(column) for cells in new)]
    found: dict[int, int] = {}

    def pair(columns: Sequence[str], *, must_be_unique: bool) -> None:
        old_keys, new_keys = ([_make_key(cells, columns) for cells in rows] for rows in (old, new))
        repeated = {key for keys in (old_keys, new_keys) for key, count in Counter(keys).items() if count > 1}
        free, taken = defaultdict[str, deque[int]](deque), set(found.values())
        for index, key in enumerate(old_keys):
            if key and index not in taken and not (must_be_unique and key in repeated):
                free[key].append(index)
        for at, key in enumerate(new_keys):
            if at not in found and free[key]:
                found[at] = free[key].popleft()

    # Any other list is numbered from 1 too.
    if not any(cells.get("id", "").isdigit() for cells in new):
        pair(["id"], must_be_unique=True)
    pair(words or [image], must_be_unique=False)
    pair([title], must_be_unique=True)
    pair([text], must_be_unique=True)
    if 2 * len(found) >= min(len(old), len(new)):
        _pair_neighbours(old, new, words, found)
    return found


def _pair_neighbours(old: Sequence[Cells], new: Sequence[Cells], columns: Sequence[str], found: dict[int, int]) -> None:
    """In what is mostly the same table, a row that stands where a similar card stood is that card."""
    taken, index = set(found.values()), -1
    for at, cells in enumerate(new):
        if at not in found and index + 1 < len(old) and index + 1 not in taken:
            texts = (_make_key(own, columns)[:_COMPARED_CHARACTERS] for own in (cells, old[index + 1]))
            if columns and SequenceMatcher(None, next(texts), next(texts), autojunk=False).ratio() >= _LEAST_LIKENESS:
                found[at] = index + 1
                taken.add(index + 1)
        index = found.get(at, index)


def _make_key(cells: Cells, columns: Sequence[str]) -> str:
    return "\n".join(" ".join(cells.get(column, "").casefold().split()) for column in columns).rstrip()
