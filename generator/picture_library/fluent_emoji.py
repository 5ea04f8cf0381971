"""Makes the library's file from two npm packages: the pictures of one, and the words of the other."""

import gzip
import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from generator.host.downloads import Pin, fetch_files
from generator.picture_library.pictures import Picture, read_word_file, split_names_and_keywords
from generator.picture_library.words import LANGUAGES

ART = Pin(
    "npm",
    "@iconify-json/fluent-emoji-flat",
    "1.2.6",
    "7d064769dee690815f823bc5bcc511d957198caf9f5edd8dd9c1aa48a6aeb175",
)
WORDS = Pin("npm", "emojibase-data", "17.0.0", "d01d0e2ca4e22cb402679532155342c71e2e871f25c32223c013b8b166ebdf5a")
_CREDIT = "Microsoft Fluent Emoji (MIT)"
_COPYRIGHT = "Copyright (c) Microsoft Corporation."
_NOT_FOR_CHILDREN = {"middle-finger", "love-hotel"}
# These would print as pixels, with a warning. benchmarks/picture_library.py finds them.
_UNPRINTABLE = {"teacher", "violin"}
# A sign's label seldom says what it shows: "Pause" is a button, and "Lilie" a coat of arms.
_SIGNS = "symbols"
# An empty search lists these topics first, and the faces and signs after them.
_FIRST_TOPICS = ("animals-nature", "food-drink", "activities", "travel-places", "objects")


def make_library_file() -> bytes:
    """Downloads what the cache lacks. `catalogue.open_library` reads the result."""
    art, words = fetch_files(ART), fetch_files(WORDS)
    rank = {topic: at for at, topic in enumerate(_FIRST_TOPICS)}
    pictures = sorted(_list_pictures(art, words), key=lambda picture: rank.get(picture.topic, len(rank)))
    return gzip.compress(json.dumps([asdict(picture) for picture in pictures], ensure_ascii=False).encode(), 6, mtime=0)


def collect_licences() -> dict[str, str]:
    """Gives each package's notice, by the package's name."""
    own = fetch_files(WORDS)["LICENSE"].decode()
    source = "Fluent Emoji, from https://github.com/microsoft/fluentui-emoji"
    origin = "Its names and keywords are from the Unicode CLDR, © Unicode, Inc.: https://www.unicode.org/license.txt"
    return {ART.name: f"{source}\n\n{_write_art_licence(own)}", WORDS.name: f"{own}\n{origin}"}


def _write_art_licence(mit_licence: str) -> str:
    """The pictures' package names the MIT licence without holding its text, so the terms are taken from the other."""
    return f"MIT License\n\n{_COPYRIGHT}\n\n{mit_licence[mit_licence.index('Permission') :]}"


def _list_pictures(art: Mapping[str, bytes], words: Mapping[str, bytes]) -> Iterator[Picture]:
    icons, more_words = json.loads(art["icons.json"]), read_word_file("emoji_words.toml")
    ids = {_parse_code(code): name for code, name in json.loads(art["chars.json"]).items()}
    topics = json.loads(words["meta/groups.json"])["groups"]
    licence = " ".join(_write_art_licence(words["LICENSE"].decode()).split())
    entries = {
        language: {entry["hexcode"]: entry for entry in json.loads(words[f"{language}/data.json"]) if "group" in entry}
        for language in LANGUAGES
    }
    for code, entry in entries["en"].items():
        if not (name := ids.get(_parse_code(code))) or name in _NOT_FOR_CHILDREN | _UNPRINTABLE:
            continue
        topic = topics[str(entry["group"])]
        labels = {language: entries[language][code]["label"] for language in LANGUAGES}
        names, keywords = split_names_and_keywords({own: more_words[own].get(name, "") for own in LANGUAGES})
        for language, label in labels.items():
            names[language] += [] if topic == _SIGNS else [label]
            keywords[language] += entries[language][code].get("tags", [])
        yield Picture(name, labels, names, keywords, topic, _write_svg(icons | icons["icons"][name], licence))


def _parse_code(code: str) -> tuple[int, ...]:
    """The packages differ in letter case, leading zeros, and the sign that asks for a coloured emoji."""
    return tuple(int(part, 16) for part in code.split("-") if part.lower() != "fe0f")


def _write_svg(icon: Mapping[str, Any], licence: str) -> str:
    """The credit and the licence are attributes, since publishing removes an SVG's comments and metadata."""
    width, height, rights = icon["width"], icon["height"], licence.replace('"', "&quot;")
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:dc="http://purl.org/dc/elements/1.1/"'
        f' dc:creator="{_CREDIT}" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}"\n'
        f' dc:rights="{rights}">\n{icon["body"]}\n</svg>\n'
    )
