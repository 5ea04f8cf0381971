"""Places letters along a path, as on a badge."""

import bisect
import itertools
import math
from collections.abc import Iterator

from fontTools.misc.transform import Identity, Transform

from generator.core.paths import Outline, flatten
from generator.drawing.nodes import Run
from generator.text.fonts import Shaped


class TextPath:
    def __init__(self, outline: Outline) -> None:
        self._pieces = [(one, two) for part in flatten(outline) for one, two in itertools.pairwise(part) if one != two]
        self._ends = list(itertools.accumulate(math.dist(*piece) for piece in self._pieces))
        self.length = self._ends[-1] if self._ends else 0

    def make_matrix_at(self, centre: float) -> Transform:
        """Return the matrix that moves a letter from `centre` on the x axis to that distance along the path."""
        index = min(bisect.bisect_left(self._ends, centre), len(self._ends) - 1)
        (x1, y1), (x2, y2) = self._pieces[index]
        return Identity.translate(x2, y2).rotate(math.atan2(y2 - y1, x2 - x1)).translate(-self._ends[index], 0)


def split_letters(run: Run) -> Iterator[Run]:
    """Split a run into one run for each letter, together with the marks that sit on that letter."""
    glyphs, x = [glyph for word in run.words for glyph in word.glyphs], run.x
    starts = [at for at, glyph in enumerate(glyphs) if glyph.advance or not at]
    for start, end in itertools.pairwise([*starts, len(glyphs)]):
        letter = Shaped(glyphs[start:end])
        width = letter.width * run.size
        yield run._replace(text="".join(glyph.text for glyph in letter.glyphs), x=x, width=width, words=(letter,))
        x += width
