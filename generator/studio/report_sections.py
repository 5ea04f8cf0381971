"""A play-test's report as text and bars, which the page lays out for its own width. The PDF has the same values."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from generator.text import markup

_Section = dict[str, object]


def describe_report(pages: Iterable[Mapping[str, Any]]) -> list[_Section]:
    """`pages` are the values of report.svg."""
    return [section for page in pages for section in _describe_page(page)]


def _describe_page(page: Mapping[str, Any]) -> Iterator[_Section]:
    if page.get("intro"):
        yield {"kind": "text", "text": _split(page["intro"])}
    for chart in page.get("charts", ()):
        yield _describe_chart(chart)
    if heat := page.get("heat"):
        fields = [
            {"label": _split(field["name"]), "text": field["text"], "share": field["heat"]} for field in heat["fields"]
        ]
        yield {"kind": "heat", "title": _split(heat["title"]), "note": _split(heat["note"]), "items": fields}
    if tiles := page.get("tiles"):
        items = [{"id": tile["id"], "label": _split(tile["text"]), "share": tile["useful"]} for tile in tiles]
        yield {"kind": "tiles", "items": items}


def _describe_chart(chart: Mapping[str, Any]) -> _Section:
    """All lengths are shares of the chart's width."""
    most = chart["maximum"]
    bars = [
        {
            "label": _split(bar["label"]),
            "text": bar["text"],
            "share": bar["value"] / most,
            "low": bar["low"] / most,
            "high": bar["high"] / most,
        }
        for bar in chart["bars"]
    ]
    title, note = _split(chart["title"]), _split(chart["note"])
    return {"kind": "bars", "title": title, "note": note, "line": chart["line"] / most, "items": bars}


def _split(text: str) -> list[dict[str, object]]:
    return [
        {"text": span.text.replace(markup.LINE_BREAK, "\n"), "is_bold": span.bold, "is_icon": span.is_icon}
        for span in markup.parse(text)
    ]
