"""Finds the lists among the lines of a text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

BULLET = "•"
_ITEM = re.compile(r"\s*(?P<marker>(?P<sign>[-–*•+])|\(?(?P<count>[0-9]{1,2}|[A-Za-z](?=\)))[.)])[ \t]+(?P<start>\S)")


class Item(NamedTuple):
    """A line of a list. The items of one list have the same `kind`, and `marker` is what prints before the text."""

    kind: str
    marker: str


def find_items(lines: Sequence[str]) -> dict[int, Item]:
    """Return the list items among the lines, by their index.

    Only a bullet makes a list alone. A dash or a star needs a second one, and a number or letter needs its neighbour in
    the count, so that "- 2 Holz" and "3. Mai" are no lists.
    """
    kinds: dict[str, dict[int, re.Match[str]]] = {}
    for index, line in enumerate(lines):
        if match := _ITEM.match(line):
            kind = match["sign"] or re.sub("[a-z]", "a", re.sub("[A-Z]", "A", re.sub(r"\d+", "1", match["marker"])))
            kinds.setdefault(kind, {})[index] = match
    items: dict[int, Item] = {}
    for kind, matches in kinds.items():
        if kind.strip("(.)").isalnum():
            items |= {index: Item(kind, matches[index]["marker"]) for index in _find_counted(matches)}
        elif kind == BULLET or (len(matches) > 1 and kind != "+"):
            # Before amounts, or beside a plus, the sign may be a minus. It then stays, since a bullet would hide that.
            is_arithmetic = "+" in kinds or all(match["start"].isdigit() for match in matches.values())
            items |= dict.fromkeys(matches, Item(kind, kind if is_arithmetic else BULLET))
    if "+" in kinds and (minus := next((item.kind for item in items.values() if item.kind in "-–"), "")):
        items |= dict.fromkeys(kinds["+"], Item(minus, "+"))
    return dict(sorted(items.items()))


def _find_counted(matches: dict[int, re.Match[str]]) -> set[int]:
    indices = list(matches)
    values = [int(count) if (count := match["count"]).isdigit() else ord(count) for match in matches.values()]
    steps = (at for at in range(1, len(values)) if values[at] == values[at - 1] + 1)
    return {index for at in steps for index in indices[at - 1 : at + 1]}


def write_bullets(text: str) -> str:
    """Replace the dashes and stars of a text's lists by bullets, so that an item is still one when it is alone."""
    lines = text.split("\n")
    for index, item in find_items(lines).items():
        if item.marker == BULLET:
            lines[index] = lines[index].replace(item.kind, BULLET, 1)
    return "\n".join(lines)
