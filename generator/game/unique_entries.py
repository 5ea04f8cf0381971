"""For the games in which each entry of a list is unique, and stands on many pieces among others."""

import hashlib
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

from generator.core.components import Origin
from generator.core.messages import Message, shorten
from generator.drawing.framing import Framing, split_link
from generator.folder.game_folder import GameFolder
from generator.game.kind import Sources
from generator.game.list_kind import Entry
from generator.text import markup


def check_distinct(entries: Sequence[Entry], sources: Sources) -> bool:
    """Returns whether each entry shows something of its own. One that does not is an error.

    It stays in the game, so that the studio's cards do not all change while a name that begins like another is typed.
    """
    distinct = 0
    words: dict[str, Entry] = {}
    pictures: dict[Hashable, Entry] = {}
    for entry, picture in zip(entries, _identify_pictures(entries, sources.folder), strict=True):
        row, word = entry.row, _identify_word(entry.title)
        if not (word or picture):
            # A picture that is missing has been reported already.
            if not row["image"]:
                sources.findings.error(row.at("title"), Message("list.shows_nothing"))
        elif word in words:
            sources.findings.error(row.at("title"), Message("list.same_word", name=entry.name))
        elif picture in pictures:
            message = Message("list.same_picture", name=entry.name, other=pictures[picture].name)
            sources.findings.error(row.at("image"), message)
        else:
            distinct += 1
            words |= {word: entry} if word else {}
            pictures |= {picture: entry} if picture else {}
    return distinct == len(entries)


def list_origins(entries: Iterable[Entry]) -> tuple[Origin, ...]:
    """Returns where the entries' words and pictures were written, so that a fault is reported once, at its row."""
    return tuple(
        Origin(value, entry.row.at(role), (Message("quoted", text=shorten(entry.name, 30)),))
        for entry in entries
        for role, value in (("title", entry.title), ("image", entry.picture))
        if value
    )


def _identify_word(title: str) -> str:
    """Emphasis, capitals, spaces and invisible characters make no other word. "Maße" and "Masse" stay two."""
    text = "".join(f"{{{span.text}}}" if span.is_icon else span.text for span in markup.parse(title))
    letters = unicodedata.normalize("NFC", text).lower()
    return "".join(
        letter
        for letter in letters
        if not (letter.isspace() or letter == "\ufe0f" or unicodedata.category(letter) == "Cf")
    )


def _identify_pictures(entries: Sequence[Entry], folder: GameFolder) -> list[Hashable]:
    """A copy under another name is the same picture, and another part of one photo is not.

    Only files of equal size are read, since the studio does this after each key.
    """
    links = [split_link(entry.picture) for entry in entries]
    files = {name: folder.picture(name) for name, _ in links if name}
    sizes = {
        name: len(file.read_bytes()) if file.embedded else file.path.stat().st_size for name, file in files.items()
    }
    counts = Counter(sizes.values())
    contents = {
        name: hashlib.sha256(file.read_bytes()).digest() if counts[sizes[name]] > 1 else sizes[name]
        for name, file in files.items()
    }
    return [(contents[name], framing or Framing()) if name else None for name, framing in links]
