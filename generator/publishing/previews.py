"""Pictures of a game for the web: its real board and cards, laid out as on a table."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fontTools.misc.transform import Identity, Transform

from generator.core.components import Component
from generator.core.geometry import Rect, Size
from generator.core.outlines import Shape, make_shape_polygon
from generator.core.paths import LineStyle, Outline, Paint, Path, Rectangle, make_polygon
from generator.core.problems import Findings
from generator.drawing import palette
from generator.drawing.nodes import Clip, Face, Group, Node, Shapes
from generator.game.loading import LoadedGame
from generator.game.rules.sheet import RULES
from generator.host import native_pixels
from generator.printing.game_faces import GameFaces
from generator.printing.options import Options, resolve_profile
from generator.writers.raster import rasterise_with_resvg

# In pixels, as are all lengths here. Messengers show a link's picture whole at this size.
SIZE = Size(1200, 630)
_MOST_CARDS, _CARDS_IN_LITTLE_ROOM = 4, 3
# A card is a little wider than the step to the next one, so that they overlap.
_STEP = 0.86
_FAN_DEGREES = 5
# All cards are shown equally tall, so a deck whose area differs by more than this factor would mislead.
_MOST_UNLIKE = 2


class Sample(NamedTuple):
    face: Face
    shape: Shape


class Samples(NamedTuple):
    board: Sample | None
    # The most typical one is last, and lies on top.
    cards: list[Sample]


def choose_samples(game: LoadedGame) -> Samples:
    """Chooses the board, and cards from all over the two largest decks. A game with neither shows its pages."""
    faces = GameFaces(game, resolve_profile(Options()), Findings())

    def draw(part: Component, index: int, *, back: bool = False) -> Sample:
        return Sample(faces.render_face(part, part.pieces[index], back=back), part.shape)

    board = next((draw(part, 0) for part in game.components if part.layout == "board"), None)
    decks = _rank_decks(game.components)
    if not decks and not board:
        decks = [part for part in game.components if part.id != RULES][:1] or [game.components[0]]
    if not decks:
        return Samples(board, [])
    main, *others = decks
    room = _CARDS_IN_LITTLE_ROOM if board or main.size.width >= main.size.height else _MOST_CARDS
    has_back = main.pieces[0].back and not others
    cards = [draw(main, 0, back=True)] if has_back else []
    cards += [draw(part, 0) for part in others[:1]]
    count = min(room - len(cards), len(main.pieces))
    cards += [draw(main, step * len(main.pieces) // count) for step in reversed(range(count))]
    return Samples(board, cards)


def draw_game(samples: Samples, colour: str, width: float = SIZE.width) -> bytes:
    """Gives a JPEG of the samples on a light tint of `colour`."""
    if not samples.board:
        nodes = [*_lay_fan(samples.cards, Rect(70, 80, 1060, 440))]
    elif not samples.cards:
        nodes = [_lay(samples.board, Rect(90, 50, 1020, 530), -2)]
    else:
        nodes = [_lay(samples.board, Rect(50, 45, 680, 540), -3), *_lay_fan(samples.cards, Rect(590, 170, 560, 370))]
    return _encode(nodes, palette.lighten(colour, 0.72), width)


def draw_collection(games: Sequence[Samples], colour: str) -> bytes:
    """Gives a JPEG with the most typical pieces of several games, on `colour`."""
    stacks = [[*reversed(own.cards), *filter(None, [own.board])] for own in games]
    in_turn = [stack[depth] for depth in range(_MOST_CARDS) for stack in stacks if depth < len(stack)]
    return _encode([*_lay_fan(in_turn[:_MOST_CARDS][::-1], Rect(80, 80, 1040, 440))], colour, SIZE.width)


def _rank_decks(components: Sequence[Component]) -> list[Component]:
    """Lists the deck whose distinct faces cover the most paper, and then those of a similar size."""
    decks = [part for part in components if part.layout == "cut"]
    decks.sort(key=lambda part: -len(part.pieces) * math.prod(part.size))
    return [
        part for part in decks if 1 / _MOST_UNLIKE <= math.prod(part.size) / math.prod(decks[0].size) <= _MOST_UNLIKE
    ]


def _lay_fan(cards: Sequence[Sample], room: Rect) -> Iterator[Node]:
    widths = [room.height * min(card.face.size.width / card.face.size.height, 1.5) for card in cards]
    whole = _STEP * sum(widths[:-1]) + widths[-1]
    scale = min(1, room.width / whole)
    left, height = room.centre[0] - whole * scale / 2, room.height * scale
    for index, (card, width) in enumerate(zip(cards, widths, strict=True)):
        offset = index - (len(cards) - 1) / 2
        top = room.centre[1] - height / 2 + offset**2 * width * scale * 0.04
        yield _lay(card, Rect(left, top, width * scale, height), offset * _FAN_DEGREES)
        left += _STEP * width * scale


def _lay(sample: Sample, room: Rect, degrees: float) -> Node:
    """Lays a piece in the middle of `room`, as large as fits, with an edge and a shadow."""
    size = sample.face.size
    scale = min(room.width / size.width, room.height / size.height)
    matrix: Transform = Identity.translate(*room.centre).rotate(math.radians(degrees)).scale(scale)
    outline: Outline = make_polygon(make_shape_polygon(sample.shape, size))
    if sample.shape == "rectangle":
        outline = Rectangle(Rect(0, 0, *size), 8 / scale, 8 / scale)
    ink = palette.get_ink_colour()
    shadow = Shapes((Path(outline, fill=Paint(ink, 0.25)),))
    paper = Shapes((Path(outline, fill=Paint(palette.WHITE)),))
    return Group(
        (
            Group((shadow,), Identity.translate(-5 / scale, 9 / scale)),
            Group((paper, sample.face.drawing), clip=Clip(outline)),
            Shapes((Path(outline, stroke=Paint(ink), line=LineStyle(2 / scale)),)),
        ),
        matrix.translate(-size.width / 2, -size.height / 2),
    )


def _encode(nodes: Sequence[Node], ground: str, width: float) -> bytes:
    box = Rect(0, 0, *SIZE)
    table = Shapes((Path(Rectangle(box), fill=Paint(ground)),))
    return native_pixels.jpeg(rasterise_with_resvg((table, *nodes), box, width / SIZE.width), quality=85)
