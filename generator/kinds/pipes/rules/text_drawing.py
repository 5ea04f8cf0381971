"""A tile drawn as text for a message. ASCII only, so that every console shows it."""

from generator.core.messages import Message, Text
from generator.kinds.pipes.rules.tiles import Tile

_CENTRES = {"meadow": ".", "house": "house", "tree": "tree", "pipe": "+", "bridge": "|", "crew": "crew", "pond": "pond"}
_WIDTH = 9


def draw_tile(tile: Tile, marked: tuple[int, int] | None = None) -> Text:
    border = "#" * (_WIDTH * tile.columns + 2)
    lines = [border]
    for y, row in enumerate(tile.grid):
        above, middle, below = "", "", ""
        for x, cell in enumerate(row):
            centre = f"[{_CENTRES[cell.kind]}]" if (x, y) == marked else _CENTRES[cell.kind]
            left = (_WIDTH - len(centre)) // 2
            above += ("|" if "N" in cell.sides else "").center(_WIDTH)
            west, east = ("-" if side in cell.sides else " " for side in "WE")
            middle += west * left + centre + east * (_WIDTH - left - len(centre))
            below += ("|" if "S" in cell.sides else "").center(_WIDTH)
        lines += [f"#{above}#", f"#{middle}#", f"#{below}#"]
    return _add_pointer([*lines, border], marked and 3 * marked[1] + 2)


def draw_words(rows: list[list[str]], marked: tuple[int, int] | None = None) -> Text:
    """Shows the words of a tile that cannot be read, as they were typed."""
    lines = [
        "".join((f"[{word}]" if (x, y) == marked else word).ljust(_WIDTH) + " " for x, word in enumerate(row)).rstrip()
        for y, row in enumerate(rows)
    ]
    return _add_pointer(lines, marked and marked[1])


def _add_pointer(lines: list[str], at: int | None) -> Text:
    if at is None:
        return "\n".join(lines)
    return Message("pipes.drawing", above="\n".join(lines[: at + 1]), below="\n".join(["", *lines[at + 1 :]]))
