"""The front of the cards: a built-in layout, whose caption grows with the words under the pictures."""

from collections.abc import Iterable

from generator.core import builtin
from generator.core.geometry import Rect
from generator.folder.files import File
from generator.folder.toml_files import TomlFile
from generator.game.list_cards import choose_title_size
from generator.templating.layouts import estimates
from generator.templating.layouts.schema import Box, Layout

COLOURS = ("#e2493b", "#2c8cc9", "#f2b021", "#55a84f", "#8d6fc2", "#f58a2e", "#3d5c99", "#de7794")
_LAYOUT = "pairs/card.toml"
_SMALLEST_PT, _HIGHEST_CAPTION = 8, 26
_WORD_PT = (15, 22)


def design_card(captions: Iterable[str], words: Iterable[str]) -> Layout:
    """`captions` stand under pictures, and `words` on cards of their own."""
    layout = TomlFile.read(File(_LAYOUT, builtin.TEMPLATES / _LAYOUT)).validate(Layout)
    caption = next(box for box in layout.box if box.name == "caption")
    room = caption.rect.grow(-caption.padding)
    heights = (estimates.measure_height(text, room.width, _SMALLEST_PT) for text in estimates.pick_longest(captions))
    more = round(max(0, min(max(heights, default=0), _HIGHEST_CAPTION) - room.height), 1)

    def make_room(box: Box) -> Box:
        x, y, width, height = box.place
        if box.name == "word":
            return box.model_copy(update={"size": choose_title_size(words, width - 2 * box.padding, *_WORD_PT)})
        if box.name.endswith("caption"):
            return box.model_copy(update={"place": Rect(x, y - more, width, height + more)})
        return box.model_copy(update={"place": Rect(x, y, width, height - more)}) if box.name == "picture" else box

    return layout.model_copy(update={"box": tuple(map(make_room, layout.box))})
