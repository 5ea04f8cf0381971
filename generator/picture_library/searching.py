"""Finds all pictures that may suit what someone has typed, the likeliest first."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from generator.picture_library.pictures import Picture
from generator.picture_library.words import LANGUAGES, drop_article, fold, list_plurals, load_grammar

# Shorter words turn up inside others by chance, as "Eis" does in "Ameise".
_SHORTEST_PART = 4
_MOST_WORDS = 6
_UMLAUT_E = re.compile(r"(?<=[aou])e")


class _Match(IntEnum):
    NAME = 0
    WORD = 1
    # One word is the beginning or the end of the other.
    PART = 2
    NONE = 3


class _Words(NamedTuple):
    """Of a picture in one language, with their plurals."""

    names: frozenset[str]
    single: frozenset[str]
    # The single words between spaces, to look for a part of any of them at once.
    joined: str


def search_pictures(pictures: Sequence[Picture], query: str, language: str) -> list[Picture]:
    """Searches in all languages. Of equal matches, those in `language` come first, and then our own drawings."""
    if not fold(query):
        return []
    ranks: dict[Picture, tuple[int, int, bool, bool]] = {}
    for own in LANGUAGES:
        phrase = drop_article(fold(query), own)
        typed = [word for word in phrase.split() if word not in load_grammar(own).articles][:_MOST_WORDS] or [phrase]
        # English writes its compounds as several words.
        parts = [_list_compound_parts(word) if own == "de" else set() for word in typed]
        for picture in pictures:
            words = _collect_words(picture, own)
            matches = [_match_word(word, part, words) for word, part in zip(typed, parts, strict=True)]
            if phrase in words.names:
                matches = [_Match.NAME]
            if found := [match for match in matches if match != _Match.NONE]:
                missing = len(matches) - len(found)
                is_unnamed = words.names.isdisjoint({*typed, *(part for each in parts for part in each)})
                rank = (missing, max(found), own != language, is_unnamed)
                ranks[picture] = min(rank, ranks.get(picture, rank))
    # What has only some of the words is shown only if nothing has them all.
    whole = [picture for picture in pictures if picture in ranks and not ranks[picture][0]]
    return sorted(whole or [picture for picture in pictures if picture in ranks], key=ranks.__getitem__)


def _match_word(word: str, parts: set[str], words: _Words) -> _Match:
    if word in words.single:
        return _Match.WORD
    is_inside = f" {word}" in words.joined or (len(word) >= _SHORTEST_PART and f"{word} " in words.joined)
    return _Match.PART if is_inside or not words.names.isdisjoint(parts) else _Match.NONE


def _list_compound_parts(word: str) -> set[str]:
    """The beginnings and ends of a word, so that "Rotfuchs" and "Fuchsbau" both find the fox."""
    cuts = range(_SHORTEST_PART - 1, min(len(word), 30) - 2)
    return {word[cut:] for cut in cuts} | {word[:cut] for cut in cuts if cut >= _SHORTEST_PART}


@cache
def _collect_words(picture: Picture, language: str) -> _Words:
    def list_forms(words: Iterable[str]) -> frozenset[str]:
        forms = "|".join(form for word in words for form in (word, *list_plurals(word, language)))
        # "Lowe" finds "Löwe" too, for keyboards without umlauts.
        plain = _UMLAUT_E.sub("", forms) if language == "de" else forms
        return frozenset(f"{forms}|{plain}".split("|"))

    names = {fold(name) for name in (picture.labels[language], *picture.names[language])}
    single = set(fold(" ".join((*names, *picture.keywords[language]))).split())
    return _Words(list_forms(names), list_forms(single), f" {' '.join(single)} ")
