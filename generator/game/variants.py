"""Variants: named changes to a game's settings, and the rows, parts and rules that come or go with them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from generator.core.messages import Message
from generator.core.problems import BadValueError, Findings, OptionError, suggest_name
from generator.folder.settings import Variant
from generator.tables.reading import Row
from generator.tables.workbooks.rich_text import remove_fonts

# The column of a table, and the setting of a deck, board or rule section, that holds a condition.
CONDITION = "variant"
# Asks for no variant, unless the game declares one of this name. A reprint otherwise has those of the earlier print.
STANDARD = "standard"
_TERM = re.compile(r"(?:(not|nicht)\s+)?(.+)", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True)
class Choice:
    """What is to be printed. Without `players`, for the most that the game takes."""

    declared: tuple[Variant, ...] = ()
    chosen: tuple[Variant, ...] = ()
    players: int | None = None

    @classmethod
    def of(cls, declared: tuple[Variant, ...], names: Sequence[str], players: int | None) -> "Choice":
        """Chooses the named variants. They apply in the order of game.toml, and not in that of `names`."""
        ids = [variant.id for variant in declared]
        for name in names:
            if name.casefold() not in (*map(str.casefold, ids), STANDARD):
                raise OptionError(Message("variant.unknown", name=name, hint=suggest_name(name, ids)))
        chosen = tuple(variant for variant in declared if variant.id.casefold() in map(str.casefold, names))
        for one, other in ((one, other) for one in chosen for other in chosen if other.id in one.excludes):
            raise OptionError(Message("variant.excluded", one=one.id, other=other.id))
        return cls(declared, chosen, players)

    @property
    def omitted(self) -> set[str]:
        """The ids of the components that the chosen variants go without."""
        return {name for variant in self.chosen for name in variant.without}

    def holds(self, condition: str) -> bool:
        """The condition "younger, older" holds with either of these variants, and "not quick" without that one."""
        is_chosen = {variant.id.casefold(): variant in self.chosen for variant in self.declared}
        wanted: list[bool] = []
        unwanted: list[bool] = []
        for is_negated, name in parse_condition(condition):
            if name.casefold() not in is_chosen:
                raise BadValueError(Message("variant.unknown", name=name, hint=suggest_name(name, is_chosen)))
            (unwanted if is_negated else wanted).append(is_chosen[name.casefold()])
        return (any(wanted) or not wanted) and not any(unwanted)

    def has_row(self, row: Row, findings: Findings) -> bool:
        """Whether the row's column "variant" lets it be printed. A game without variants may use that column freely."""
        if self.declared:
            with findings.at(row.at(CONDITION)):
                return self.holds(remove_fonts(row[CONDITION]))
        return True

    def apply(self, data: Mapping[str, Any]) -> dict[str, Any]:
        changed = dict(data)
        for variant in self.chosen:
            changed = merge_settings(changed, variant.set)
        return changed


def parse_condition(condition: str) -> Iterator[tuple[bool, str]]:
    for part in re.split("[,;+]", condition):
        if term := _TERM.fullmatch(part.strip()):
            yield bool(term[1]), term[2]


def merge_settings(data: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Tables are merged, and lists replaced."""
    return dict(data) | {
        key: merge_settings(data[key], value) if isinstance(value, dict) and isinstance(data.get(key), dict) else value
        for key, value in changes.items()
    }


def list_named_things(data: object) -> Iterator[str]:
    """The names of the things that settings list, such as tents."""
    if isinstance(data, dict):
        if isinstance(data.get("name"), str):
            yield data["name"]
        yield from (name for value in data.values() for name in list_named_things(value))
    elif isinstance(data, list):
        yield from (name for value in data for name in list_named_things(value))
