"""Brings words into one spelling, and knows their plurals in German and English."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache

from generator.picture_library.pictures import read_word_file, split_list

LANGUAGES = ("de", "en")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_ICON_OR_APOSTROPHE = re.compile(r"\{[^{}]*\}|['’\u00ad]")
# The vowel that takes the umlaut in "Füchse", "Mäuse" and "Äpfel".
_STEM_VOWEL = re.compile(r"(?<![aeiou])(a(?=u)|[aou])(?=u?[^aeiou]+(?:e[lnr])?$)")


@dataclass(frozen=True)
class Grammar:
    """languages.toml explains each list."""

    articles: frozenset[str]
    modifiers: frozenset[str]
    heads: frozenset[str]
    ambiguous: frozenset[str]
    never: frozenset[str]
    plurals: dict[str, str]


@cache
def load_grammar(language: str) -> Grammar:
    table = read_word_file("languages.toml")[language]
    plurals = {fold(singular): fold(plural) for singular, plural in table.pop("plurals").items()}
    return Grammar(**{key: frozenset(map(fold, split_list(text))) for key, text in table.items()}, plurals=plurals)


def fold(text: str) -> str:
    """Spells "**Bären**-Höhle!" as "baeren hoehle"."""
    text = unicodedata.normalize("NFC", _ICON_OR_APOSTROPHE.sub("", text)).casefold().translate(_UMLAUTS)
    if not text.isascii():
        text = "".join(sign for sign in unicodedata.normalize("NFKD", text) if not unicodedata.combining(sign))
    return " ".join(re.findall(r"[^\W_]+", text))


def drop_article(folded: str, language: str) -> str:
    """Without the article or number that it starts with, unless that is all of it."""
    first, _, rest = folded.partition(" ")
    return rest if rest and (first in load_grammar(language).articles or re.fullmatch(r"\d+x?", first)) else folded


def list_plurals(folded: str, language: str) -> list[str]:
    """The forms that the plural may have. Most are no words, and so meet no title."""
    for singular, plural in load_grammar(language).plurals.items():
        if folded.endswith(singular):
            return [folded.removesuffix(singular) + plural]
    return _list_german_plurals(folded) if language == "de" else _list_english_plurals(folded)


def _list_german_plurals(word: str) -> list[str]:
    """The ending -er is left to the list of plurals, since a "Fischer" is no "Fisch"."""
    with_umlaut = _STEM_VOWEL.sub(r"\1e", word)
    if word.endswith("e"):
        return [word + "n"]
    if word.endswith(("el", "er", "en")):
        return [word + "n", word + "s", with_umlaut]
    if word.endswith("in"):
        return [word + "e", word + "nen", word + "s"]
    return [word + "e", word + "en", word + "s", with_umlaut + "e"]


def _list_english_plurals(word: str) -> list[str]:
    if re.search(r"[^aeiou]y$", word):
        return [word[:-1] + "ies"]
    return [word + "s", *([word + "es"] if word.endswith(("s", "x", "ch", "sh", "o")) else [])]
