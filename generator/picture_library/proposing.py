"""Proposes a picture for a card's title. A wrong one is worse than none, so only a picture's names count."""

from collections import Counter
from collections.abc import Sequence

from generator.picture_library.pictures import Picture
from generator.picture_library.words import LANGUAGES, drop_article, fold, list_plurals, load_grammar

_ANIMALS = "animals-nature"
_SHORTEST_MODIFIER = 3
# It takes at least this many titles, and this share of all, to tell a deck's topic or language.
_LEAST_TITLES, _LEAST_SHARE = 2, 1 / 3


def propose_pictures(pictures: Sequence[Picture], titles: Sequence[str], language: str) -> list[Picture | None]:
    """Takes all titles of a deck, since each tells what the others mean. `language` is the game's."""
    found = {own: _propose_in(pictures, titles, own) for own in LANGUAGES}
    counts = {own: sum(map(bool, proposals)) for own, proposals in found.items()}
    # One language holds for the whole deck, since a German "Hut" is no hut and "Gift" no gift.
    best = max(counts, key=counts.__getitem__)
    if _is_typical(counts[best], len(titles)) and counts[best] > 1.5 * counts.get(language, 0):
        return found[best]
    return found.get(language, [None] * len(titles))


def _is_typical(count: int, total: int) -> bool:
    return count >= max(_LEAST_TITLES, _LEAST_SHARE * total)


def _propose_in(pictures: Sequence[Picture], titles: Sequence[str], language: str) -> list[Picture | None]:
    index, ambiguous = _index_names(pictures, language), load_grammar(language).ambiguous
    doubtful = {form for word in ambiguous for form in (word, *list_plurals(word, language))}
    phrases = [drop_article(fold(title), language) for title in titles]
    candidates = [_look_up(phrase, index, language) for phrase in phrases]
    sure = [own for phrase, own in zip(phrases, candidates, strict=True) if own and phrase not in doubtful]
    topics = Counter(topic for own in sure for topic in {picture.topic for picture in own} if topic)

    def choose(phrase: str, own: list[Picture]) -> Picture | None:
        if phrase in doubtful:
            own = [picture for picture in own if _is_typical(topics[picture.topic], max(len(sure), len(titles) // 2))]
        return min(own, key=lambda picture: picture.is_small, default=None)

    return [choose(phrase, own) for phrase, own in zip(phrases, candidates, strict=True)]


def _index_names(pictures: Sequence[Picture], language: str) -> dict[str, list[Picture]]:
    """Gives the pictures for each name, without its spaces, so that "Hot Dog" and "Hotdog" are the same."""
    names: dict[str, list[Picture]] = {}
    plurals: dict[str, list[Picture]] = {}
    for picture in pictures:
        for name in map(fold, picture.names[language]):
            names.setdefault(name.replace(" ", ""), []).append(picture)
            for plural in list_plurals(name, language):
                plurals.setdefault(plural.replace(" ", ""), []).append(picture)
    return plurals | names


def _look_up(phrase: str, index: dict[str, list[Picture]], language: str) -> list[Picture]:
    grammar = load_grammar(language)
    if phrase in grammar.never:
        return []
    if exact := index.get(phrase.replace(" ", "")):
        return exact
    # A "Rotfuchs" is a fox, but a "Seepferd" is no horse, so only the listed parts of compounds count.
    for modifier in (modifier for modifier in grammar.modifiers if phrase.startswith(modifier)):
        rest = phrase.removeprefix(modifier)
        # German adjectives have endings, as in "der schlaue Fuchs".
        ending, space, noun = rest.partition(" ")
        named = index.get(noun if space and ending in ("", "e", "er", "es", "en") else rest, [])
        if any(picture.topic == _ANIMALS for picture in named):
            return named
    if len(phrase.split()) > 2:
        return []
    for head in grammar.heads:
        for form in (head, *list_plurals(head, language)):
            # English compounds are two words, and a "bowl" is no owl.
            start = phrase.removesuffix(form if language == "de" else f" {form}")
            if start != phrase and len(start) >= _SHORTEST_MODIFIER:
                return index.get(head, [])
    return []
