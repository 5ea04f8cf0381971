"""A picture of the library, and the list of our own drawings."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any


@dataclass(frozen=True, eq=False)
class Picture:
    # For one of our own drawings, this is what a card's cell holds, such as "events/axe".
    id: str
    # These three are by language. The label is what the picture is called on screen.
    labels: Mapping[str, str]
    # A card of such a title is proposed this picture.
    names: Mapping[str, Sequence[str]]
    # Only a search finds it by these.
    keywords: Mapping[str, Sequence[str]]
    # Unicode's group, such as "animals-nature". Our own drawings have none.
    topic: str = ""
    # Its SVG file. Our own drawings are built in, and need none.
    svg: str = ""
    # Drawn for a few millimetres, so that it looks coarse when it fills a card.
    is_small: bool = False


def read_word_file(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(name).read_text("utf-8"))


def split_list(text: str) -> list[str]:
    return [entry.strip() for entry in text.split(",") if entry.strip()]


def split_names_and_keywords(words: Mapping[str, str]) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """Reads "name, name; keyword, keyword" for each language."""
    names = {language: split_list(text.partition(";")[0]) for language, text in words.items()}
    return names, {language: split_list(text.partition(";")[2]) for language, text in words.items()}


@cache
def list_own_drawings() -> tuple[Picture, ...]:
    return tuple(
        _make_own_drawing(name, words, is_small=size == "small")
        for size, drawings in read_word_file("drawings.toml").items()
        for name, words in drawings.items()
    )


def _make_own_drawing(name: str, words: Mapping[str, str], *, is_small: bool) -> Picture:
    names, keywords = split_names_and_keywords(words)
    return Picture(name, {language: own[0] for language, own in names.items()}, names, keywords, is_small=is_small)
