"""Amounts of resources, such as "3 Holz + 2 Stein"."""

import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

from generator.core.messages import Message
from generator.core.problems import BadValueError, suggest_name
from generator.folder.values import make_slug, parse_whole_number
from generator.kinds.lodging.rules.settings import Resource
from generator.tables.workbooks.rich_text import remove_fonts

# How much of each resource, in the order that game.toml lists them.
Amount = tuple[int, ...]

LARGEST = 999
_PART = re.compile(r"([-−]?[0-9](?:[0-9.,]*[0-9])?)\s*(?:[x×]\s+)?\{?([^\W\d_][^\s+,;&{}]*(?: [^\W\d_]+)*)\}?")
_JOINT = re.compile(r"\s*(?:[+,;&]\s*)?")


def find_resource_index(name: str, resources: Sequence[Resource]) -> int:
    if "?" in name:
        raise BadValueError(Message("lodging.amount.lost_sign", name=name))
    # One resource may have taken the name that another had, and still has as its id.
    spellings = [(index, known) for index, own in enumerate(resources) for known in (own.name, own.plural)]
    spellings += [(index, known) for index, own in enumerate(resources) for known in (*own.formerly, own.id)]
    for index, known in spellings:
        if known and make_slug(name) == make_slug(known):
            return index
    for index, resource in enumerate(resources):
        if any(
            re.fullmatch(f"{re.escape(_find_stem(known))}(e|en|er|n|s|es)", _find_stem(name))
            for known in (resource.id, resource.name)
        ):
            return index
    hint = suggest_name(name, [resource.name for resource in resources])
    raise BadValueError(Message("lodging.resource.unknown", name=name, hint=hint))


def _find_stem(name: str) -> str:
    """Returns the name's slug without umlauts, because a plural may gain one, as in "Hölzer" from "Holz"."""
    return re.sub("(?<=[aou])e", "", make_slug(name))


def parse_amount(text: str, resources: Sequence[Resource]) -> Amount:
    example = " + ".join(f"{count} {resource.name}" for count, resource in zip((3, 2), resources, strict=False))
    rest = re.sub(r" (?:und|and) ", " + ", " ".join(remove_fonts(text).split()))
    amount = [0] * len(resources)
    position = 0
    while True:
        if not (part := _PART.match(rest, position)):
            raise BadValueError(Message("lodging.amount.unreadable", text=text, example=example))
        count, index = parse_whole_number(part[1], "amount"), find_resource_index(part[2], resources)
        if amount[index]:
            raise BadValueError(Message("lodging.amount.twice", text=text, name=resources[index].name))
        if not 0 <= count <= LARGEST:
            raise BadValueError(Message("lodging.amount.range", text=text, limit=LARGEST))
        amount[index] = count
        if part.end() == len(rest):
            return tuple(amount)
        joint = _JOINT.match(rest, part.end())
        position = joint.end() if joint else part.end()


@lru_cache(maxsize=4096)
def multiply_amount(amount: Amount, factor: int | Fraction) -> Amount:
    """Multiplies the count of each resource, and rounds it up."""
    return tuple(math.ceil(count * factor) for count in amount)


def format_with_icons(amount: Amount, resources: Sequence[Resource], joint: str = " ") -> str:
    """Formats an amount for a card, as each number with its icon."""
    parts = [f"{count}{{{resource.id}}}" for count, resource in zip(amount, resources, strict=True) if count]
    return joint.join(parts) or "0"


def format_plain_amount(amount: Amount, resources: Sequence[Resource]) -> str:
    """Formats an amount for a table or a setting. CO₂ is written CO2, which survives any way of saving a table."""
    counts = zip(amount, resources, strict=True)
    parts = [f"{min(count, LARGEST)} {unicodedata.normalize('NFKC', own.name)}" for count, own in counts if count]
    return " + ".join(parts) or f"0 {resources[0].name}"


def format_with_names(amount: Amount, names: Sequence[Mapping[str, str]], conjunction: str) -> str:
    """Formats an amount for a sentence, as each number with its icon and the resource's name."""
    parts = [
        f"{count}\u00a0{words['icon']}\u00a0{words['name' if count == 1 else 'many']}"
        for count, words in zip(amount, names, strict=True)
        if count
    ]
    return f" {conjunction} ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]])) or "0"
