"""The components that every kind of game is turned into. The later stages know nothing else about a game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from generator.core.geometry import Size
from generator.core.messages import Message, Text
from generator.core.outlines import Die, Shape
from generator.core.problems import Place

Stock = Literal["card", "paper"]


@dataclass(frozen=True, eq=False)
class Design:
    """A template and the plain values (text, numbers, lists, dicts) that fill it."""

    template: str
    values: Mapping[str, object] = field(default_factory=dict)
    # How much of the template's viewBox lies beyond the cut.
    bleed: float = 0
    shape: Shape = "rectangle"
    # A design that is shown as a figure takes its size from its viewBox, unless this is set.
    size: Size | None = None
    # What its template sees in `press` beside the game's values, such as the card's number.
    press: Mapping[str, object] = field(default_factory=dict)
    # The seed of the filter `shuffle`.
    seed: str = ""


class Origin(NamedTuple):
    """Where a text or the name of a picture was written, so that a fault in a face can be traced to it."""

    value: str
    place: Place
    subject: tuple[Text, ...] = ()


@dataclass(frozen=True, eq=False)
class Piece:
    """A card, tile, note, board or page, printed `count` times."""

    id: str
    place: Place
    front: Design
    back: Design | None = None
    count: int = 1
    name: str = ""
    # The cells of its row that it shows, as they are printed.
    cells: Mapping[str, str] = field(default_factory=dict)
    # The texts that it shows from outside its row, such as the sections on a page of rules.
    origins: tuple[Origin, ...] = ()
    # The columns among `cells` that are filled and that only its back shows, such as an answer.
    back_columns: tuple[str, ...] = ()
    # The columns among `cells` that hold pictures.
    picture_columns: tuple[str, ...] = ()
    # A name from a column that is not printed must not get into a PDF.
    is_name_printed: bool = True
    # Whether its id is its row's number, which changes when rows move.
    has_running_id: bool = False

    def subject(self, layout: str = "cut") -> Message:
        """Return the words by which a message names the piece."""
        label = Message("piece_name", id=self.id, name=self.name) if self.name else self.id
        return Message(f"piece.of.{layout}", label=label)


@dataclass(frozen=True, eq=False)
class Component:
    """Pieces of one size. `cut` pieces share sheets, a `board` is tiled, `pages` are read and not cut."""

    id: str
    title: str
    size: Size
    pieces: tuple[Piece, ...]
    place: Place
    layout: Literal["cut", "board", "pages"] = "cut"
    stock: Stock = "card"
    icon: str = "event"
    # A sentence for the guide, such as how to fold the pawns.
    advice: str = ""
    # Whether its pages are handed out one by one, and so must never share a sheet.
    is_one_sided: bool = False
    # Whether its pages, a multiple of four, are folded into each other.
    is_booklet: bool = False
    # The outline of each piece, of which `size` is the bounding box.
    shape: Shape = "rectangle"
    # The cuts of packaging, which take the place of `shape`, and any creases.
    die: Die = field(default_factory=Die)
    # The key of a phrase under [order.stock] that tells a shop what to print it on. If it is empty, `stock` decides.
    material: str = ""
    # Whether its backs say something that the game needs, and are not only a pattern.
    has_content_backs: bool = False
    # Whether its size does not matter, so that on small paper it is printed like a page.
    may_shrink: bool = False
    # All that it says, if that is one line. A guide prints this line, and so saves a sheet.
    only_line: str = ""
    # Whether a home print draws its cuts in full, because its art runs on from piece to piece.
    has_cut_lines: bool = False
    # Where each piece shows the number of its set, in a print of several sets.
    set_mark: tuple[float, float] | None = None

    @property
    def is_rectangle(self) -> bool:
        return self.shape == "rectangle" and not self.die.cuts

    @property
    def copies(self) -> list[Piece]:
        return [piece for piece in self.pieces for _ in range(piece.count)]

    @property
    def count(self) -> int:
        return sum(piece.count for piece in self.pieces)

    @property
    def has_answers(self) -> bool:
        return any(piece.back_columns for piece in self.pieces)

    @property
    def has_backs(self) -> bool:
        return any(piece.back for piece in self.pieces)
