"""Writes card sheets and a saved object for Tabletop Simulator, following its published format."""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import quote

from generator.core.geometry import MM_PER_INCH, Size
from generator.drawing.nodes import Face
from generator.host import native_pixels
from generator.writers.raster import rasterise_face

_COLUMNS, _ROWS, _LARGEST_PIXELS = 10, 7, 4096
_SHARPEST_DPI = 300
# At scale 1 a card is as tall as a poker card, which is about three units of the table.
_STANDARD_HEIGHT_MM, _UNITS_PER_MM = 88, 0.035


@dataclass(frozen=True)
class Card:
    name: str
    front: Face
    back: Face | None
    count: int


@dataclass(frozen=True)
class Pile:
    file_name: str
    title: str
    size: Size
    cards: Sequence[Card]


def make_tabletop_files(name: str, title: str, piles: Sequence[Pile], base_url: str) -> Iterator[tuple[str, bytes]]:
    objects = []
    key, left = 0, 0.0
    for pile in piles:
        sheets: dict[str, object] = {}
        cards = []
        width = pile.size.width * _UNITS_PER_MM
        transform = _make_transform(left + width / 2, pile.size)
        left += width + 1
        for first in range(0, len(pile.cards), _COLUMNS * _ROWS):
            key += 1
            batch = pile.cards[first : first + _COLUMNS * _ROWS]
            stem = f"{pile.file_name}-{first // (_COLUMNS * _ROWS) + 1}"
            columns, rows = _choose_grid(len(batch), is_deck=sum(card.count for card in pile.cards) > 1)
            unique_backs = len({card.back for card in batch}) > 1
            yield f"{stem}-faces.png", _draw_sheet([card.front for card in batch], pile.size, columns, rows)
            backs = [card.back for card in batch]
            yield (
                f"{stem}-back.png",
                _draw_sheet(backs, pile.size, columns, rows)
                if unique_backs
                else _draw_sheet(backs[:1], pile.size, 1, 1),
            )
            entry = sheets[str(key)] = {
                "FaceURL": f"{base_url}/{quote(stem)}-faces.png", "BackURL": f"{base_url}/{quote(stem)}-back.png",
                "NumWidth": columns, "NumHeight": rows, "BackIsHidden": True, "UniqueBack": unique_backs,
            }  # fmt: skip
            cards += [
                {
                    "Name": "Card",
                    "Nickname": card.name,
                    "CardID": 100 * key + slot,
                    "Transform": transform,
                    "CustomDeck": {str(key): entry},
                }
                for slot, card in enumerate(batch)
                for _ in range(card.count)
            ]
        deck = {
            "Name": "DeckCustom", "Nickname": pile.title, "Transform": transform,
            "DeckIDs": [card["CardID"] for card in cards], "CustomDeck": sheets, "ContainedObjects": cards,
        }  # fmt: skip
        # A deck needs two cards, so a board or a single page lies there as a card.
        objects.append(deck if len(cards) > 1 else cards[0] | {"Nickname": pile.title})
    yield (
        f"{name}.json",
        json.dumps({"SaveName": title, "ObjectStates": objects}, indent=1, ensure_ascii=False).encode(),
    )


def _choose_grid(count: int, *, is_deck: bool) -> tuple[int, int]:
    """Choose the columns and rows of a sheet.

    It is as square as the limits allow, which gives each card the most pixels. A deck's sheet is at least 2 × 2.
    """
    least = 2 if is_deck else 1
    columns = min(_COLUMNS, max(least, math.ceil(math.sqrt(count * _COLUMNS / _ROWS)) if is_deck else 1))
    return columns, max(least, math.ceil(count / columns))


def _draw_sheet(faces: Sequence[Face | None], size: Size, columns: int, rows: int) -> bytes:
    density = min(
        _SHARPEST_DPI / MM_PER_INCH, _LARGEST_PIXELS // columns / size.width, _LARGEST_PIXELS // rows / size.height
    )
    width, height = round(size.width * density), round(size.height * density)
    cards = (
        (rasterise_face(face, density), slot % columns * width, slot // columns * height)
        for slot, face in enumerate(faces)
        if face
    )
    return native_pixels.png(native_pixels.collage(columns * width, rows * height, cards))


def _make_transform(x: float, size: Size) -> dict[str, float]:
    scale = round(size.height / _STANDARD_HEIGHT_MM, 3)
    return {
        "posX": round(x, 2),
        "posY": 1,
        "posZ": 0,
        "rotX": 0,
        "rotY": 180,
        "rotZ": 0,
        "scaleX": scale,
        "scaleY": 1,
        "scaleZ": scale,
    }
