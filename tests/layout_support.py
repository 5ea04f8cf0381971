"""Games with a layout of their own, and their faces as pixels."""

from PIL import Image
from support import QUIZ, quiz

from generator.core.geometry import Rect
from generator.editing.designs import list_designs
from generator.game.loading import load_game
from generator.svg import serialise

ANIMALS = "Name;Art\nFuchs;Jäger\nHase;Beute\n"
DENSITY = 2


def box(kind, place, **settings):
    values = {"type": kind, "place": list(place), **settings}
    return "\n[[box]]\n" + "".join(f"{name} = {_write(value)}\n" for name, value in values.items())


def _write(value):
    return str(value).lower() if isinstance(value, bool) else f'"""{value}"""' if isinstance(value, str) else value


def with_layout(folder, layout, cards=ANIMALS, files=None, settings=""):
    own = {"look.toml": f"size = [63, 88]\n{layout}", **(files or {})}
    return quiz(folder, cards, settings=QUIZ.replace("text-card", "look.toml") + settings, files=own)


def open_side(root, part="cards", side="front"):
    return list_designs(load_game(root, with_rules=False))[part].sides[side]


def apply(changes):
    for file, content in changes.items():
        file.path.write_bytes(content)


def draw(root, part="cards", side="front", *, bleed=0, most=3):
    """The first pieces of a component, at two pixels a millimetre."""
    game = load_game(root, with_rules=False)
    (component,) = (own for own in game.components if own.id == part)
    images = []
    for piece in component.pieces[:most]:
        face = game.make_renderer().render_face(getattr(piece, side), component.size)
        assert not face.drawing.faults
        raster = serialise.rasterise(face.drawing.nodes, Rect(0, 0, *face.size).grow(bleed), DENSITY)
        images.append(Image.frombytes("RGBA", raster[:2], raster.data).convert("RGB"))
    return images
