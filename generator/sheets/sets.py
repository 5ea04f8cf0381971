"""`--sets`: the same pieces several times, on sheets that keep the sets apart."""

import bisect
from collections.abc import Callable

from generator.core.components import Component
from generator.sheets.layout import Sheet


def lay_out_sets(run: list[Component], sets: int, lay_out: Callable[[list[Component]], list[Sheet]]) -> list[Sheet]:
    """Give each set its own sheets. Only whole sets share a sheet, one after the other, if several fit on it."""
    counts = range(2, sets + 1) if len(lay_out(run)) == 1 else range(0)
    together = 1 + bisect.bisect_left(counts, True, key=lambda count: len(lay_out(run * count)) > 1)
    batches = [range(first, min(first + together, sets + 1)) for first in range(1, sets + 1, together)]
    sheets = {count: lay_out(run * count) for count in set(map(len, batches))}
    return [sheet._replace(sets=batch) for batch in batches for sheet in sheets[len(batch)]]
