"""For the games in which each entry of a list is unique, and stands on many pieces among others."""

from collections.abc import Hashable, Iterable, Sequence

from generator.core.components import Origin
from generator.core.messages import Message, shorten
from generator.game.decks.pictures import make_picture_keys
from generator.game.kind import Sources
from generator.game.list_cells import make_text_key
from generator.game.list_kind import Entry


def check_distinct(entries: Sequence[Entry], sources: Sources) -> bool:
    """Returns whether each entry shows something of its own. One that does not is an error.

    It stays in the game, so that the studio's cards do not all change while a name that begins like another is typed.
    """
    distinct = 0
    words: dict[str, Entry] = {}
    pictures: dict[Hashable, Entry] = {}
    keys = make_picture_keys((entry.picture for entry in entries), sources.folder)
    for entry in entries:
        row, word, picture = entry.row, make_text_key(entry.title), keys[entry.picture]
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
