"""The strip along the edge of every sheet: what is on it, and a line to measure."""

import textwrap
from functools import lru_cache

from generator.core.geometry import Rect, Size
from generator.drawing.nodes import Node
from generator.game.loading import LoadedGame
from generator.printing.game_faces import GameFaces
from generator.printing.placing import place_face
from generator.sheets import marks
from generator.sheets.imposition import Side
from generator.text.markup import escape_markup

_TITLE_CHARACTERS, _FEWEST_CHARACTERS = 32, 10
# The measuring line and its caption take this many mm of the label, and a character about this many of the rest.
_MEASURE_MM, _CHARACTER_MM = 77, 1.08


def draw_label(game: LoadedGame, faces: GameFaces, side: Side, sheet_count: int, paper: Size) -> Node:
    size = marks.measure_label(paper)
    text = _write_label(game, side, sheet_count, int((size.width - _MEASURE_MM) / _CHARACTER_MM))
    face = faces.render_unchecked("sheet/label.svg", size, label=text, check=game.say("sheet.measure"))
    if side.sheet.label_at_side or marks.is_too_narrow_for_label(paper):
        return place_face(face, Rect(marks.LABEL_FROM, (paper.height - size.width) / 2, *size.rotate()), 3)
    return place_face(face, Rect((paper.width - size.width) / 2, paper.height - marks.LABEL_TO, *size))


def _write_label(game: LoadedGame, side: Side, sheet_count: int, characters: int) -> str:
    """The titles of the game and of the contents share the characters that the numbers leave."""
    say, sheet = game.say, side.sheet
    number = say("sheet.back" if side.is_back else "sheet.number", number=side.number, count=sheet_count)
    notes = [
        *([say("sheet.sets", first=sheet.sets[0], last=sheet.sets[-1])] if sheet.sets else []),
        *([say("sheet.part", number=sheet.part[0])] if sheet.part and sheet.part[1:] != (1, 1) else []),
        *([say("sheet.fold")] if sheet.fold else []),
    ]
    contents = ", ".join(component.title for component in sheet.components) or say("sheet.blank")
    room = min(_TITLE_CHARACTERS, (characters - len(" · ".join(["", number, "", *notes]))) // 2)
    title, contents = (_shorten(text, room) if room >= _FEWEST_CHARACTERS else "" for text in (game.title, contents))
    return " · ".join(filter(None, [title, number, contents, *notes]))


@lru_cache(maxsize=64)
def _shorten(text: str, characters: int) -> str:
    words = textwrap.shorten(text, characters, placeholder=" …")
    # A long first word is cut, or nothing would be left.
    return escape_markup(f"{text[: characters - 1]}…" if words == "…" else words)
