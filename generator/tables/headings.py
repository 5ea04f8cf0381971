"""What a heading says: the name of its column, and the role that the usual German and English words give it."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import get_args

from generator.folder.settings import Role
from generator.folder.values import make_slug

ROLES: tuple[Role, ...] = get_args(Role)

# For each role: words of both languages, German ones and English ones. Of several such columns the earliest word wins.
_WORDS: dict[Role, tuple[str, str, str]] = {
    "title": (
        "name",
        "titel überschrift kartenname kartentitel wort wörter begriff begriffe bezeichnung rolle vorderseite vokabel "
        "namen karte karten tier tiere ort orte",
        "title card_name card_title heading headline word words term role front names card cards item animal animals",
    ),
    "text": (
        "text",
        "frage fragen aufgabe aufgaben beschreibung kartentext regeltext inhalt anweisung rätsel wirkung effekt "
        "fähigkeit aktion ereignis regel",
        "question questions task tasks description desc card_text rules_text body content prompt riddle effect "
        "ability action event rules rule",
    ),
    "answer": (
        "",
        "antwort lösung richtige_antwort antworten lösungen richtig rückseite übersetzung",
        "answer solution correct_answer right_answer answers correct back translation",
    ),
    "image": (
        "illustration",
        "bild foto bilder fotos grafik abbildung bilddatei",
        "image picture photo img pic artwork",
    ),
    "count": (
        "",
        "anzahl stück stückzahl menge stk anz exemplare kopien",
        "count qty quantity copies card_count amount",
    ),
    "colour": ("", "farbe kartenfarbe", "colour color card_colour card_color"),
    "credit": ("copyright", "bildnachweis fotograf urheber", "credit credits photographer artist illustrator"),
    "category": (
        "team",
        "kategorie art typ gruppe thema partei fraktion sorte klasse seite",
        "category type card_type kind group topic faction suit class side",
    ),
}
# The ends of compound headings, such as "Tiername" or "Flavour Text".
_ENDINGS: dict[Role, tuple[str, ...]] = {
    "title": ("name", "titel", "title", "wort", "word", "begriff"),
    "text": ("text", "beschreibung", "description", "frage", "question", "aufgabe"),
    "category": ("kategorie", "category", "typ", "type", "gruppe", "group"),
}
# In a German game these stand for the column of the English name, if a template or a kind of game asks for it.
GERMAN_NAMES = {
    "anzahl": "count", "menge": "count", "stück": "count", "bild": "image", "foto": "image", "wirkung": "effect",
    "aktion": "effect", "effekt": "effect", "farbe": "colour", "preis": "price", "miete": "rent", "titel": "title",
    "überschrift": "title", "beschreibung": "text", "antwort": "answer", "lösung": "answer",
    "übersetzung": "translation", "gruppe": "group", "fokus": "image_focus", "bild_fokus": "image_focus",
    "bild_zoom": "image_zoom", "bildnachweis": "credit",
}  # fmt: skip
_LANGUAGES = {
    "deutsch", "englisch", "franzoesisch", "spanisch", "italienisch", "latein", "niederlaendisch", "tuerkisch",
    "polnisch", "russisch", "ukrainisch", "arabisch", "schwedisch", "daenisch", "japanisch", "chinesisch", "german",
    "english", "french", "spanish", "italian", "latin", "dutch", "japanese", "chinese", "de", "en", "fr",
}  # fmt: skip
_RANKED = {
    make_slug(word): (role, rank)
    for role, words in _WORDS.items()
    for rank, word in enumerate(dict.fromkeys([role, *" ".join(words).split()]))
}
_NAMELESS = re.compile(r"(column|spalte)[ _]?\d+", re.IGNORECASE)
_MOST_SIGNS = 4


@lru_cache(maxsize=2048)
def make_column_name(heading: str) -> str:
    """Turn a heading into a name that a template can use: "Card Title " becomes card_title, and "#" number_sign."""
    name = _join_words(heading) or _name_signs(heading)
    return f"_{name}" if name[:1].isdigit() else name


def make_column_names(headings: Iterable[str]) -> list[str]:
    """Name a table's columns. Headings that differ only in their signs, as "Wert +" and "Wert -" do, stay apart."""
    first_headings: dict[str, str] = {}
    names = []
    for heading in headings:
        name = make_column_name(heading)
        first = first_headings.setdefault(name, heading)
        if name and heading != first and (signs := _name_signs(heading)) != _name_signs(first):
            name = f"{name}_{signs or 'plain'}"
        names.append(name)
    return names


def name_by_position(number: int) -> str:
    """The name of a column in a table that has no headings."""
    return f"column_{number}"


def make_label(heading: str) -> str:
    """The words that stand for a column on a card or in a form. One that is only numbered has none."""
    return "" if _NAMELESS.fullmatch(heading) else " ".join(heading.replace("_", " ").split()).removesuffix(":")


def find_role(column: str) -> tuple[Role, int] | None:
    """The role that a heading usually stands for, and its rank among the words for that role."""
    return _RANKED.get(make_slug(column)) if len(column) < 40 else None


def find_role_by_ending(column: str) -> Role | None:
    return next((role for role, endings in _ENDINGS.items() if column.endswith(endings)), None)


def is_language(column: str) -> bool:
    """Whether it heads a column of a vocabulary list."""
    return make_slug(column) in _LANGUAGES


def guess_language(columns: Iterable[str]) -> str:
    """English if more headings are English than German, and else German."""
    slugs = set(map(make_slug, columns))
    german, english = (
        sum(make_slug(word) in slugs for words in _WORDS.values() for word in words[at].split()) for at in (1, 2)
    )
    return "en" if english > german else "de"


def _join_words(text: str) -> str:
    return re.sub(r"\W+", "_", unicodedata.normalize("NFC", text).lower()).strip("_")


def _name_signs(heading: str) -> str:
    signs = re.findall(r"[^\w\s\u200b-\u200d\ufe0f\ufeff]", unicodedata.normalize("NFC", heading[:200]))
    return _join_words(" ".join(unicodedata.name(sign, "") for sign in signs[:_MOST_SIGNS]))
