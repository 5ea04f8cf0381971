"""Designs the front of a quartet's cards: a layout whose parts get room by what the list holds."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from generator.core.geometry import Rect, Size
from generator.game.list_cards import choose_title_size
from generator.tables.reading import Row
from generator.templating.layouts import estimates, figures
from generator.templating.layouts.filling import join_paragraphs, label_figures, label_paragraphs
from generator.templating.layouts.schema import Layout

SIZE = Size(59, 91)
# The computed columns.
CODE, SET = "card_code", "card_set"
SISTERS = ("sister_1", "sister_2", "sister_3")
PICTURE_ENDING = "_picture"

_Box = dict[str, Any]
_PANEL = Rect(3, 3, 53, 85)
_INSET, _PLATE = 1.8, 6.0
_SMALL_PT, _LIST_PT = 8, 9
_LEAST_FEATURE, _LONGEST_ON_TILE = 18, 16


class Content(NamedTuple):
    """The cards, and which of their columns go where."""

    rows: Sequence[Row]
    listed: Sequence[str]
    texts: Sequence[str]
    # A second picture, shown small.
    inset: str
    has_set_names: bool
    are_drawings: bool


def design_card(content: Content) -> Layout:
    rows = content.rows
    has_pictures = any(row["image"] for row in rows)
    width = _PANEL.width - 2 * _INSET
    band = 10.0
    if has_pictures:
        band = min(16, max(band, _measure_longest((row["title"] for row in rows), width - 11, 9, is_bold=True) + 1))
    listed, text = _measure_list(content, width), _measure_texts(content, width)
    # The sisters are shown by their pictures where there is room for that, or where names are lacking.
    longest = max(len(row["title"]) for row in rows)
    is_bare, is_named = listed + text < 10, all(row["title"] for row in rows)
    has_tiles = has_pictures and (not is_named or (is_bare and longest <= _LONGEST_ON_TILE))
    caption = 4.4 if not longest else 7.4 if longest <= _LONGEST_ON_TILE else 10.4
    line = _measure_longest((row[column] for row in rows for column in SISTERS), width - 9, 7)
    foot = 1.6 + len(SISTERS) * (6.6 if line > 4 else 5.5 if is_bare else 3.9)
    if has_tiles:
        foot = (16.2 if is_bare else 13.8) + caption
    gap = _PLATE / 2 + 0.8 if content.has_set_names and has_pictures else 1.2
    room = _PANEL.height - band - foot - (gap + 1 if listed + text else 0)
    squeeze = min(1, (room - _LEAST_FEATURE) / (listed + text or 1))
    listed, text = listed * squeeze, text * squeeze
    feature = Rect(_PANEL.x, _PANEL.y + band, _PANEL.width, room - listed - text)
    if not listed + text and gap > 1.2:
        feature = feature._replace(height=feature.height - gap + 1)
        foot += gap - 1
    left, top = _PANEL.x + _INSET, feature.bottom + gap
    sisters = Rect(_PANEL.x, _PANEL.bottom - foot, _PANEL.width, foot)
    boxes = [
        _make_box("panel", "shape", _PANEL, corners=3, fill="white"),
        *_design_feature(content, feature, has_pictures=has_pictures),
        *_design_band(content, _PANEL._replace(height=band), has_pictures=has_pictures),
    ]
    if listed:
        place = Rect(left, top, width, listed)
        boxes.append(_make_box("figures", "figures", place, columns=list(content.listed), size=_LIST_PT))
    if text:
        place = Rect(left, top + listed, width, text)
        boxes.append(_make_box("text", "text", place, columns=list(content.texts), size=_SMALL_PT))
    boxes.append(_make_box("foot", "shape", sisters, inside="panel", fill="light card", outline="ink"))
    if not listed + text and gap > 1.2:
        sisters = Rect.between(sisters.x, sisters.y + gap - 1, sisters.right, sisters.bottom)
    boxes += _design_sister_tiles(sisters, caption) if has_tiles else _design_sister_rows(sisters)
    if content.has_set_names and has_pictures:
        boxes += _design_plate(feature)
    boxes.append(_make_box("frame", "shape", _PANEL, corners=3, outline="ink"))
    return Layout.model_validate({"size": list(SIZE), "box": boxes})


def _measure_list(content: Content, width: float) -> float:
    if not content.listed:
        return 0
    wanted = figures.Figures.of(content.rows, label_figures(content.rows[0], content.listed, "headings"))
    return min(figures.plan_grid(wanted, width, points).height * _LIST_PT / points for points in (_LIST_PT, _SMALL_PT))


def _measure_texts(content: Content, width: float) -> float:
    labels = label_paragraphs(content.rows[0], content.texts)
    return _measure_longest((join_paragraphs(row.cells, labels) for row in content.rows), width, _SMALL_PT)


def _measure_longest(texts: Iterator[str], width: float, points: float, *, is_bold: bool = False) -> float:
    longest = filter(None, estimates.pick_longest(texts))
    return max((estimates.measure_height(text, width, points, is_bold=is_bold) for text in longest), default=0)


def _design_band(content: Content, band: Rect, *, has_pictures: bool) -> Iterator[_Box]:
    middle = band.centre[1]
    yield _make_box("band", "shape", band, inside="panel", fill="card", outline="ink")
    code = Rect(band.x + 1.5, middle - 3.6, 9.6, 7.2)
    yield _make_heading("code", code, column=CODE, size=12, fill="white", outline="ink", corners=2, padding=0.5)
    place = Rect.between(code.right + 1.4, band.y + 0.5, band.right - 1.4, band.bottom - 0.5)
    style = {"size": 13, "colour": "on card", "align": "left"}
    fallback = {"column": SET} if content.has_set_names and not has_pictures else {"words": "{{ press.title }}"}
    if has_pictures:
        yield _make_heading("title", place, column="title", **style)
    if not has_pictures or not all(row["title"] for row in content.rows):
        yield _make_heading("heading", place, **fallback, **style, when=["not title"] * has_pictures)


def _design_feature(content: Content, feature: Rect, *, has_pictures: bool) -> Iterator[_Box]:
    x, y, width, height = feature
    if not has_pictures:
        yield _make_box("ground", "shape", feature, inside="panel", fill="light card", pattern="rays", outline="ink")
        plate = feature.grow(-2.5)
        if height > 40:
            yield _make_box("flags", "shape", feature._replace(height=12), inside="panel", pattern="bunting")
            yield _make_box("symbol", "symbol", Rect(x + width / 2 - 6, feature.bottom - 14, 12, 12))
            plate = Rect.between(plate.x, y + 13, plate.right, feature.bottom - 16)
        elif height > 28:
            yield _make_box("symbol", "symbol", Rect(x + width / 2 - 4.5, y + 1.5, 9, 9))
            plate = Rect.between(plate.x, y + 12, plate.right, plate.bottom)
        size = choose_title_size((row["title"] for row in content.rows), plate.width - 2.8, 14, 19)
        yield _make_heading(
            "title", plate, column="title", size=size, fill="white", outline="ink", corners=3, padding=1.4
        )
        return
    yield _make_box("sky", "shape", feature, inside="panel", fill="sky")
    yield _make_box("land", "picture", feature, inside="panel", picture="quartet/meadow", fit="fill")
    side = min(height * 0.6, 24)
    stand_in = Rect(feature.centre[0] - side / 2, feature.centre[1] - side / 2, side, side)
    yield _make_box("stand-in", "symbol", stand_in, when="not image")
    # A drawing stands on the plate with the set's name, which would otherwise hide its feet.
    place = (
        feature._replace(height=height - _PLATE / 2 + 0.6)
        if content.has_set_names and content.are_drawings
        else feature
    )
    yield _make_box("picture", "picture", place, inside="panel", column="image")
    yield _make_box("picture frame", "shape", feature, inside="panel", outline="ink")
    if content.inset:
        place = Rect(feature.right - 13.5, y + 1.5, 12, 12)
        style = {"corners": 2, "fill": "white", "outline": "ink"}
        yield _make_box("second picture", "picture", place, column=content.inset, when=content.inset, **style)


def _design_plate(feature: Rect) -> Iterator[_Box]:
    plate = Rect(feature.x + 6, feature.bottom - _PLATE / 2, feature.width - 12, _PLATE)
    yield _make_box("plate", "shape", plate, corners=3, fill="white", outline="ink")
    yield _make_box("symbol", "symbol", Rect(plate.x + 1.4, plate.y + 0.7, 4.6, 4.6))
    name = Rect.between(plate.x + 6.4, plate.y + 0.2, plate.right - 2.4, plate.bottom - 0.2)
    yield _make_heading("set", name, column=SET, size=9)


def _design_sister_rows(foot: Rect) -> Iterator[_Box]:
    height, left = (foot.height - 1.6) / len(SISTERS), foot.x + _INSET
    yield _make_box("set symbol", "symbol", Rect(left, foot.centre[1] - 4, 8, 8))
    for number, column in enumerate(SISTERS):
        top = foot.y + 0.8 + number * height
        place = Rect.between(left + 9.4, top, foot.right - 1.2, top + height)
        yield _make_box(column, "text", place, column=column, align="left", size=10 if 5 < height < 6 else _SMALL_PT)


def _design_sister_tiles(foot: Rect, caption: float) -> Iterator[_Box]:
    width = (foot.width - 1.6) / len(SISTERS)
    for number, column in enumerate(SISTERS):
        cell = Rect(foot.x + 0.8 + number * width, foot.y + 1.6, width, foot.height - 2.2)
        picture = column + PICTURE_ENDING
        tile = Rect(cell.x + 0.8, cell.y, width - 1.6, cell.height - caption - 0.2)
        yield _make_box(
            picture, "picture", tile, column=picture, when=picture, corners=1.5, fill="white", outline="ink"
        )
        place = Rect(cell.x + 0.2, cell.bottom - caption, width - 0.4, caption)
        yield _make_box(column, "text", place, column=column, valign="top", size=10 if caption < 5 else _SMALL_PT)


def _make_heading(name: str, place: Rect, **settings: object) -> _Box:
    return _make_box(name, "text", place, font="heading", **settings)


def _make_box(name: str, kind: str, place: Rect, **settings: object) -> _Box:
    return {"name": name, "type": kind, "place": [round(value, 2) for value in place], **settings}
