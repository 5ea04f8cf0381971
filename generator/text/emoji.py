"""The emoji whose meaning is their colour. The emoji font has one colour, so these are drawn as shapes."""

import re
from typing import NamedTuple


class ColourSign(NamedTuple):
    shape: str
    colour: str


_RED, _ORANGE, _YELLOW, _GREEN, _BLUE = "#e0241b", "#ff8a00", "#ffdd1f", "#2fa83c", "#1f6fe0"
_PURPLE, _BROWN, _BLACK, _WHITE = "#9145c9", "#8a5428", "#000000", "#ffffff"
_SERIES = _RED, _ORANGE, _YELLOW, _GREEN, _BLUE, _PURPLE, _BROWN, _BLACK, _WHITE
_BY_SHAPE = {
    "circle": dict(zip("🔴🟠🟡🟢🔵🟣🟤⚫⚪", _SERIES, strict=True)),
    "square": dict(zip("🟥🟧🟨🟩🟦🟪🟫⬛⬜", _SERIES, strict=True)),
    "heart": dict(zip("❤🧡💛💚💙💜🤎🖤🤍", _SERIES, strict=True))
    | {"\U0001fa75": "#8fd8f7", "\U0001fa76": "#9a9a9a", "\U0001fa77": "#ff8fc0", "♥": _RED},
    "diamond": {"🔶": _ORANGE, "🔷": _BLUE},
    "small diamond": {"🔸": _ORANGE, "🔹": _BLUE},
    "narrow diamond": {"♦": _RED},
    "triangle up": {"🔺": _RED},
    "triangle down": {"🔻": _RED},
    "book": {"📕": _RED, "📙": _ORANGE, "📗": _GREEN, "📘": _BLUE},
    "apple": {"🍎": _RED, "🍏": _GREEN},
}
COLOUR_SIGNS = {sign: ColourSign(shape, colour) for shape, signs in _BY_SHAPE.items() for sign, colour in signs.items()}
SIGNS = "".join(COLOUR_SIGNS)
# U+FE0E asks for the text's colour and U+FE0F for the emoji, which the suits of cards are only when asked. A sign
# beside a joiner is a part of another emoji.
COLOURED = re.compile(f"(?<!\u200d)((?![♥♦](?!\ufe0f))[{SIGNS}])(?!\ufe0e|\ufe0f?\u200d)")
# A country's flag is two letters of a special alphabet, and a region's is a black flag with tags.
FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}|\U0001f3f4[\U000e0020-\U000e007f]+")
