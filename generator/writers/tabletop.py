"""Writes pictures and a saved object for Tabletop Simulator, following its published format."""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal
from urllib.parse import quote

from fontTools.misc.transform import Identity

from generator.core.geometry import MM_PER_INCH, Rect, Size
from generator.core.outlines import Shape
from generator.drawing.nodes import Drawing, Face, Group
from generator.host import native_pixels
from generator.writers.raster import rasterise_face

_COLUMNS, _ROWS, _LARGEST_PIXELS = 10, 7, 4096
_SHARPEST_DPI = 300
# At scale 1 a card is as tall as a poker card, which is about three units of the table. A tile is about two.
_STANDARD_HEIGHT_MM, _UNITS_PER_MM, _TILE_UNITS = 88, 0.035, 2
_TILE_TYPES = {"rectangle": 0, "hexagon": 1, "circle": 2}
_CARD_TYPES = {"rectangle": 0, "hexagon": 3, "circle": 4}
_TILE_THICKNESS = 0.1
# In the table's units.
_ROW_LENGTH, _GAP = 40, 1

Role = Literal["deck", "pages", "board", "tokens"]
_Object = dict[str, Any]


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
    shape: Shape = "rectangle"
    role: Role = "deck"


def make_tabletop_files(name: str, title: str, piles: Sequence[Pile], base_url: str) -> Iterator[tuple[str, bytes]]:
    table = _Table(base_url)
    for pile in piles:
        yield from table.add_tiles(pile) if pile.role in ("board", "tokens") else table.add_cards(pile)
    saved = {"SaveName": title, "ObjectStates": table.objects}
    yield f"{name}.json", json.dumps(saved, indent=1, ensure_ascii=False).encode()


class _Table:
    """Lays the objects out in rows. Each method that adds some yields the pictures that they need."""

    def __init__(self, base_url: str) -> None:
        self.objects: list[_Object] = []
        self._base_url, self._sheet_count = base_url, 0
        self._left = self._top = self._bottom = 0.0

    def add_cards(self, pile: Pile) -> Iterator[tuple[str, bytes]]:
        """Cards that are alike on both sides, as money is, get a stack for each kind. Any others form one deck."""
        kinds: list[list[_Object]] = []
        for first in range(0, len(pile.cards), _COLUMNS * _ROWS):
            self._sheet_count += 1
            batch, key = pile.cards[first : first + _COLUMNS * _ROWS], self._sheet_count
            stem = f"{pile.file_name}-{first // (_COLUMNS * _ROWS) + 1}"
            columns, rows = _choose_grid(len(batch), is_deck=sum(card.count for card in pile.cards) > 1)
            backs = [card.back for card in batch]
            unique_backs = len(set(backs)) > 1
            yield f"{stem}-faces.png", _draw_sheet([card.front for card in batch], pile.size, columns, rows)
            grid = (columns, rows) if unique_backs else (1, 1)
            yield f"{stem}-back.png", _draw_sheet(backs if unique_backs else backs[:1], pile.size, *grid)
            sheet = {
                "FaceURL": self._link(f"{stem}-faces.png"), "BackURL": self._link(f"{stem}-back.png"),
                "NumWidth": columns, "NumHeight": rows, "BackIsHidden": True, "UniqueBack": unique_backs,
                "Type": _CARD_TYPES[pile.shape],
            }  # fmt: skip
            kinds += [
                [{"Name": "Card", "Nickname": card.name, "CardID": 100 * key + slot, "CustomDeck": {str(key): sheet}}]
                * card.count
                for slot, card in enumerate(batch)
            ]
        if all(card.back is card.front for card in pile.cards) and any(card.count > 1 for card in pile.cards):
            for card, copies in zip(pile.cards, kinds, strict=True):
                self._add_stack(replace(pile, title=f"{pile.title}: {card.name}"), copies, is_face_down=False)
        else:
            self._add_stack(pile, [card for copies in kinds for card in copies], is_face_down=pile.role == "deck")

    def _add_stack(self, pile: Pile, cards: list[_Object], *, is_face_down: bool) -> None:
        transform = self._place(pile.size, scale := pile.size.height / _STANDARD_HEIGHT_MM, scale)
        # A deck needs two cards, so a single one lies there alone, face up.
        if len(cards) == 1:
            self.objects.append(cards[0] | {"Nickname": pile.title, "Transform": transform})
            return
        transform |= {"rotZ": 180 if is_face_down else 0}
        self.objects.append({
            "Name": "DeckCustom", "Nickname": pile.title, "Transform": transform,
            "DeckIDs": [card["CardID"] for card in cards],
            "CustomDeck": {key: sheet for card in cards for key, sheet in card["CustomDeck"].items()},
            "ContainedObjects": [card | {"Transform": transform} for card in cards],
        })  # fmt: skip

    def add_tiles(self, pile: Pile) -> Iterator[tuple[str, bytes]]:
        """The copies of a token lie on each other. Unlike a custom board, a tile has a back and no wooden frame."""
        names: dict[Face, str] = {}
        for card in pile.cards:
            for face in (face for face in (card.front, card.back) if face and face not in names):
                names[face] = f"{pile.file_name}-{len(names) + 1}-tile.png"
                yield names[face], _draw_sheet([square := _make_square(face, pile.shape)], square.size, 1, 1)
            image = {
                "ImageURL": self._link(names[card.front]),
                "ImageSecondaryURL": self._link(names[card.back or card.front]),
                "CustomTile": {
                    "Type": _TILE_TYPES[pile.shape], "Thickness": _TILE_THICKNESS,
                    "Stackable": pile.role == "tokens", "Stretch": True,
                },
            }  # fmt: skip
            name = pile.title if len(pile.cards) == 1 else f"{pile.title}: {card.name}"
            sides = (max(pile.size),) * 2 if pile.shape == "hexagon" else pile.size
            transform = self._place(Size(*sides), *(side * _UNITS_PER_MM / _TILE_UNITS for side in sides))
            self.objects += [
                {
                    "Name": "Custom_Tile",
                    "Nickname": name,
                    "Transform": transform | {"posY": round(1 + 2 * _TILE_THICKNESS * layer, 2)},
                    "ColorDiffuse": {"r": 1, "g": 1, "b": 1},
                    "CustomImage": image,
                }
                for layer in range(card.count)
            ]

    def _link(self, file_name: str) -> str:
        return f"{self._base_url}/{quote(file_name)}"

    def _place(self, size: Size, scale_x: float, scale_z: float) -> dict[str, float]:
        """Takes the next free place on the table."""
        width, depth = (length * _UNITS_PER_MM for length in size)
        if self._left and self._left + width > _ROW_LENGTH:
            self._left, self._top = 0, self._bottom + _GAP
        x, z = self._left + width / 2 - _ROW_LENGTH / 2, _ROW_LENGTH / 4 - self._top - depth / 2
        self._left, self._bottom = self._left + width + _GAP, max(self._bottom, self._top + depth)
        return {
            "posX": round(x, 2), "posY": 1, "posZ": round(z, 2), "rotX": 0, "rotY": 180, "rotZ": 0,
            "scaleX": round(scale_x, 3), "scaleY": 1, "scaleZ": round(scale_z, 3),
        }  # fmt: skip


def _make_square(face: Face, shape: Shape) -> Face:
    """A tile's picture is square and its scale gives it its shape, so that nothing depends on the setting "Stretch".

    A hexagon is centred instead, and lies on a side.
    """
    (width, height), side = face.size, max(face.size)
    matrix = Identity.scale(side / width, side / height)
    if shape == "hexagon":
        matrix = Identity.translate(side / 2, side / 2).rotate(math.pi / 2 if height > width else 0)
        matrix = matrix.translate(-width / 2, -height / 2)
    return Face(Drawing((Group((face.drawing,), matrix),), Rect(0, 0, side, side)), Size(side, side))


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
    return native_pixels.png(native_pixels.make_collage(columns * width, rows * height, cards))
