"""Orders text that mixes left-to-right and right-to-left scripts, by Unicode Annex 9."""

import itertools
import unicodedata
from collections.abc import Sequence
from operator import itemgetter

_RTL = ("R", "AL")
_FIRST_RTL_CHARACTER = "\u0590"
# python-bidi drops some of these classes and does not know the others. So they are treated as marks, which take the
# direction of the letter before them.
_FORMATTING = ("BN", "LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI", "")


def has_rtl(text: str) -> bool:
    return max(text, default="") >= _FIRST_RTL_CHARACTER and any(
        unicodedata.bidirectional(sign) in _RTL for sign in text
    )


def starts_rtl(text: str) -> bool:
    return next((kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", *_RTL)), "L") in _RTL


def resolve_levels(paragraph: str) -> list[int]:
    """Return the embedding level of each character. Odd levels run from right to left."""
    from bidi import algorithm

    storage = algorithm.get_empty_storage()
    is_rtl = starts_rtl(paragraph)
    storage |= {"base_level": int(is_rtl), "base_dir": "R" if is_rtl else "L"}
    plain = "".join("\u0300" if unicodedata.bidirectional(sign) in _FORMATTING else sign for sign in paragraph)
    algorithm.get_embedding_levels(plain, storage)
    for step in (
        "explicit_embed_and_overrides",
        "resolve_weak_types",
        "resolve_neutral_types",
        "resolve_implicit_levels",
    ):
        getattr(algorithm, step)(storage, False)
    return [character["level"] for character in storage["chars"]]


def sort_visually(own: Sequence[int]) -> list[int]:
    """Return the indices of a line's parts from left to right, given their levels (rule L2)."""
    order = list(range(len(own)))
    for level in range(max(own), 0, -1):
        runs = itertools.groupby([(own[index] >= level, index) for index in order], itemgetter(0))
        order = [index for is_turned, run in runs for _, index in (list(run)[::-1] if is_turned else run)]
    return order
