"""Values for the charts of report.svg."""

from collections.abc import Sequence
from typing import Any

from generator.core.geometry import Rect

Values = dict[str, object]


def make_bar(label: str, value: float, text: str) -> Values:
    return {"label": label, "value": value, "text": text, "low": value, "high": value}


def make_bar_chart(
    box: Rect, title: str, note: str, bars: Sequence[Any], *, line: float = 0, maximum: float = 0
) -> Values:
    """`line` is the value to compare with, drawn dashed."""
    maximum = maximum or max([line * 1.1, *(bar["high"] for bar in bars)]) or 1
    return {**box._asdict(), "title": title, "note": note, "bars": bars, "line": line, "maximum": maximum}
