"""Finds the card for each of many photos, by the name of its file."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import PureWindowsPath
from typing import Literal, NamedTuple

from generator.core.messages import Message
from generator.core.problems import BadValueError
from generator.editing.archives import is_upload
from generator.editing.deck_form import DeckForm, PlannedRow
from generator.folder.game_folder import PICTURE_SUFFIXES
from generator.folder.values import make_slug
from generator.tables.picture_folders import make_picture_title
from generator.tables.roles import is_number_column

# As in "03 Fuchs" or "Fuchs (1)".
_NUMBERING = re.compile(r"^\d+-(?=\D)|(?<=\D)-\d+$")


class UploadedPhoto(NamedTuple):
    # The name of the user's file, and that of its copy in the game.
    original: str
    stored: str


class Placement(NamedTuple):
    original: str
    # "known" means that a card shows this very photo already.
    outcome: Literal["matched", "replaced", "added", "known"]


def match_photos(
    form: DeckForm, photos: Sequence[UploadedPhoto], *, keeps_cards: bool
) -> tuple[list[PlannedRow], list[Placement]]:
    """Gives the deck's rows with the photos, and what became of each. One that finds no card gets a new one."""
    if not (columns := form.picture_columns):
        raise BadValueError(Message("list.no_pictures"))
    image = form.roles["image"] if form.roles.get("image") in columns else columns[0]
    rows = form.rows if keeps_cards else []
    places = _index_cells(form, columns, image) if keeps_cards else {}
    shown = {row[column] for row in rows for column in columns}
    changes: list[dict[str, str]] = [{} for _ in rows]
    placed: dict[int, Placement] = {}
    # Exact names go first, so that "Fuchs 2" does not take the card from "Fuchs".
    for is_exact in (True, False):
        for at, photo in enumerate(photos):
            if at in placed:
                continue
            name = _make_key(photo.original)
            found = places.get(name if is_exact else _NUMBERING.sub("", name), [])
            if photo.stored in shown and not any(rows[index][column] != photo.stored for index, column in found):
                placed[at] = Placement(photo.original, "known")
                continue
            # A name that only resembles the card's is too little to take a photo away.
            found = [(index, column) for index, column in found if is_exact or not is_upload(rows[index][column])]
            if found := [(index, column) for index, column in found if column not in changes[index]]:
                for index, column in found:
                    changes[index][column] = photo.stored
                had_one = any(is_upload(rows[index][column]) for index, column in found)
                placed[at] = Placement(photo.original, "replaced" if had_one else "matched")
    entries = [PlannedRow(index, values) for index, values in enumerate(changes)]
    used = {*shown, *(photos[at].stored for at in placed)}
    for at, photo in enumerate(photos):
        if at not in placed:
            title = make_picture_title(PureWindowsPath(photo.original).stem)
            placed[at] = Placement(photo.original, "known" if photo.stored in used else "added")
            if photo.stored not in used:
                used.add(photo.stored)
                named = {form.roles["title"]: title} if "title" in form.roles else {}
                entries.append(PlannedRow(None, named | {image: photo.stored}))
    return entries, [placed[at] for at in range(len(photos))]


def _index_cells(form: DeckForm, pictures: Sequence[str], image: str) -> dict[str, list[tuple[int, str]]]:
    """For each name that a photo may have, the records and columns that it goes to."""
    rows = list(enumerate(form.rows))
    named = [form.roles.get(role, "") for role in ("title", "text", "answer")]
    numbers = [column for column in form.rows[0].cells if is_number_column(column)]
    ways = [
        [(_make_key(row[own]), index, own) for index, row in rows for own in pictures if _names_file(row[own])],
        *([(_drop_zeros(make_slug(row[own])), index, image) for index, row in rows] for own in (*named, *numbers)),
        [(str(index + 1), index, image) for index, row in rows if not numbers and not is_upload(row[image])],
    ]
    found: dict[str, list[tuple[int, str]]] = {}
    for way in reversed(ways):
        places = defaultdict(list)
        for name, index, column in way:
            if name:
                places[name].append((index, column))
        found |= places
    return found


def _make_key(file_name: str) -> str:
    path = PureWindowsPath(file_name)
    return _drop_zeros(make_slug(path.stem if path.suffix.lower() in PICTURE_SUFFIXES else path.name))


def _drop_zeros(name: str) -> str:
    return name.lstrip("0") or name if name.isdigit() else name


def _names_file(cell: str) -> bool:
    """Whether a list has named a file here, as opposed to an upload or one of our drawings."""
    return bool(cell) and not is_upload(cell) and (cell.lower().endswith(PICTURE_SUFFIXES) or "/" not in cell)
