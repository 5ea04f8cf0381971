"""Layouts that look like the built-in SVG templates, for the designer to start from.

The measures are those of the templates, which stay as they are for the games that use them.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from generator.core.geometry import Rect, Size
from generator.core.outlines import Shape
from generator.templating.layouts.scaling import round_number, round_place

# A layout, or one of its boxes, as its file has it.
Data = dict[str, Any]
TEMPLATES = ("text-card", "token", "picture-card", "plain-back", "answer-back")
_PANEL = "panel"


class EmblemBack(NamedTuple):
    """A back with an emblem, or the group's logo, above a label. Each value is written as in a layout."""

    colour: str = "game"
    emblem: str = "camp/emblem-event"
    label: str = "{{ press.title }}"


class TemplateInputs(NamedTuple):
    """What a template's look depends on."""

    size: Size
    shape: Shape
    # The roles and columns that any card fills, and those that all cards fill.
    used: Collection[str] = ()
    always: Collection[str] = ()
    # As a template sees them in `press`.
    logos: Sequence[Mapping[str, Any]] = ()
    common: Mapping[str, object] = {}

    @property
    def card(self) -> Rect:
        return Rect(0, 0, *self.size)

    @property
    def is_round(self) -> bool:
        return self.shape != "rectangle"


def imitate_template(name: str, inputs: TemplateInputs, emblem: str) -> Data:
    """`name` is one of TEMPLATES. A plain back shows `emblem`, unless every row has its own."""
    if name == "picture-card":
        return make_picture_layout("{{ image }}", inputs)
    if name == "text-card" and not inputs.is_round:
        return _make_layout(inputs, _list_card_boxes(inputs), fill="cream")
    if name in ("text-card", "token"):
        boxes = _list_round_token_boxes(inputs) if inputs.is_round else _list_token_boxes(inputs)
        return _make_layout(inputs, boxes, fill="accent")
    if name == "answer-back" and "answer" in inputs.used:
        return _make_layout(inputs, _list_answer_boxes(inputs), fill="game", pattern="dots")
    return imitate_back(EmblemBack(emblem="{{ emblem }}" if "emblem" in inputs.always else emblem), inputs)


def make_picture_layout(picture: str, inputs: TemplateInputs) -> Data:
    return _make_layout(inputs, iter(()), fill="white", picture=picture)


def imitate_back(back: EmblemBack, inputs: TemplateInputs) -> Data:
    has_room = inputs.size.width >= 40 and inputs.size.height >= 55 and not inputs.is_round
    boxes = _list_back_boxes(back, inputs) if has_room else iter(())
    return _make_layout(inputs, boxes, fill=back.colour, pattern="dots")


def _list_card_boxes(inputs: TemplateInputs) -> Iterator[Data]:
    (width, height), used = inputs.size, inputs.used
    zoom, edge = min(1.6, max(0.75, min(width / 63, height / 88))), 3 if min(inputs.size) > 30 else 1
    panel = inputs.card.grow(-edge)
    band = min(14 * zoom, height * 0.3) if "title" in used else 0
    frame = (panel.height - band) * (0.48 if "text" in used else 1) if "image" in used else 0
    sky = Rect(edge, edge + band, panel.width, frame)
    # A card without a picture has that room for its text.
    has_gaps = bool(frame) and "image" not in inputs.always
    with_picture: Data = {"when": "image"} if has_gaps else {}

    def place_text(top: float) -> Rect:
        return Rect.between(edge + 2.5, top + 1.5, panel.right - 2.5, panel.bottom - 1.5)

    yield _make_box(_PANEL, "shape", panel, corners=3, fill="white")
    if frame:
        style: Data = {"inside": _PANEL, "fill": "sky", "outline": "ink", "padding": 1.2, **with_picture}
        yield _make_box("picture", "picture", sky, column="image", fit="whole", **style)
    if band:
        titled: Data = {} if "title" in inputs.always else {"when": "title"}
        yield _make_box(
            "band", "shape", panel._replace(height=band), inside=_PANEL, fill="game", outline="ink", **titled
        )
    yield _make_box("frame", "shape", panel, corners=3, outline="ink")
    if band:
        place = Rect(edge + 2, edge + 1, panel.width - 4, band - 1.6)
        yield _make_heading("title", place, 14 * zoom, column="title", colour="on game")
    if "text" in used:
        size = (10.5 if frame else 12) * zoom
        yield _make_box("text", "text", place_text(sky.bottom), column="text", size=size, **with_picture)
    if "text" in used and has_gaps:
        yield _make_box("text alone", "text", place_text(sky.y), column="text", size=12 * zoom, when="not image")


def _list_token_boxes(inputs: TemplateInputs) -> Iterator[Data]:
    room = inputs.card.grow(-3)
    yield _make_box(_PANEL, "shape", inputs.card.grow(-1.6), corners=3.5, fill="cream", outline="ink")
    caption = 5 if "title" in inputs.used else 0
    above, below = room._replace(height=room.height - caption), Rect(room.x, room.bottom - 5, room.width, 5)
    yield from _list_token_contents(inputs, above, below, room, {"column": "title", "font": "heading"})


def _list_round_token_boxes(inputs: TemplateInputs) -> Iterator[Data]:
    (width, height), has_text = inputs.size, "text" in inputs.used
    yield _make_box(_PANEL, "shape", inputs.card.grow(-1.6), shape=inputs.shape, fill="cream", outline="ink")
    middle = Rect.centre_on(Size((width - 6) * 0.8, (height - 6) * 0.56), inputs.size)
    if has_text:
        words = Rect.centre_on(Size(middle.width * 0.85, middle.height), inputs.size).move(0, (height - 6) * 0.08)
        style: Data = (
            {"words": "**{{ title }}**\n{{ text }}"} if "title" in inputs.always else {"columns": ["title", "text"]}
        )
        style["size"] = 11
    else:
        words = Rect.centre_on(Size(middle.width, (height - 6) * 0.26), inputs.size).move(0, (height - 6) * 0.15)
        style = {"column": "title", "font": "heading"}
    picture = Rect.between(width * 0.28, height * 0.08 + 1.6, width * 0.72, words.y)
    if not has_text and "title" not in inputs.used:
        picture = Rect(width * 0.2, height * 0.2, width * 0.6, height * 0.6)
    yield from _list_token_contents(inputs, picture, words, middle, style)


def _list_token_contents(
    inputs: TemplateInputs, picture: Rect, caption: Rect, alone: Rect, style: Data
) -> Iterator[Data]:
    """`caption` is the place of the words under a picture, and `alone` their place without one."""
    has_pictures, has_words = "image" in inputs.used, "title" in inputs.used or "column" not in style
    has_gaps = has_pictures and "image" not in inputs.always
    if has_pictures:
        yield _make_box("picture", "picture", picture, column="image", fit="whole")
    if has_words and has_pictures:
        yield _make_box("title", "text", caption, **{"size": 9} | style | ({"when": "image"} if has_gaps else {}))
    if has_words and "image" not in inputs.always:
        name = "word" if has_gaps else "title"
        yield _make_box(name, "text", alone, **{"size": 14} | style | ({"when": "not image"} if has_gaps else {}))


def _list_answer_boxes(inputs: TemplateInputs) -> Iterator[Data]:
    (width, height), edge = inputs.size, min(6, min(inputs.size) / 8)
    outline: Data = {"shape": inputs.shape} if inputs.is_round else {"corners": 4}
    room = (
        Rect(width * 0.22, height * 0.3, width * 0.56, height * 0.4)
        if inputs.is_round
        else inputs.card.grow(-edge * 1.5)
    )
    yield _make_box(_PANEL, "shape", inputs.card.grow(-edge), **outline, fill="cream", outline="ink")
    yield _make_box("answer", "text", room, column="answer", size=14, bold=True)
    if "answer" not in inputs.always:
        yield _make_heading("game", room, 15, words="{{ press.title }}", when="not answer")


def _list_back_boxes(back: EmblemBack, inputs: TemplateInputs) -> Iterator[Data]:
    (width, height), has_group = inputs.size, bool(inputs.common.get("group"))
    side = min(width - 17, height * 0.46)
    top = (height - side - 17) / 2 - 3 * has_group
    square, foot = Rect((width - side) / 2, top, side, side), top + side
    yield from _list_emblem_boxes(back, inputs, square)
    if back.colour != "accent":
        place = Rect(5, foot + 2, width - 10, 23.5 if has_group else 17)
        yield _make_box("rim", "shape", place, corners=6, fill="accent", outline="ink")
    place = Rect(7, foot + 4, width - 14, 19.5 if has_group else 13)
    yield _make_box(_PANEL, "shape", place, corners=4, fill="cream", outline="ink")
    yield _make_heading("title", Rect(9, foot + 4.7, width - 18, 11.6), 15, words=back.label)
    if has_group:
        yield _make_box("group", "text", Rect(9, foot + 15, width - 18, 7.8), words="{{ press.group }}", size=8.5)


def _list_emblem_boxes(back: EmblemBack, inputs: TemplateInputs, square: Rect) -> Iterator[Data]:
    logos, (_, top, side, _), width = inputs.logos, square, inputs.size.width
    if len(logos) > 1:
        yield _make_logo("logo", logos[0], Rect(4, top, width - 8, side * 0.62))
        yield _make_logo("publisher_logo", logos[1], Rect(10, top + side * 0.67, width - 20, side * 0.33))
        return
    logo: Mapping[str, Any] = logos[0] if inputs.common.get("logo") else {"aspect": 1, "ground": "white"}
    if 0.8 < logo["aspect"] < 1.25:
        style: Data = {"shape": "circle", "fill": logo["ground"], "outline": "ink", "padding": side * 0.15}
        yield _make_box("logo", "picture", square, picture="{{ press.logo }}", fit="whole", when="press.logo", **style)
    else:
        yield _make_logo("logo", logo, Rect(4, top, width - 8, side))
    yield _make_box("emblem", "picture", square, picture=back.emblem, fit="whole", when="not press.logo")


def _make_logo(name: str, logo: Mapping[str, Any], room: Rect) -> Data:
    edge = min(room.size) * 0.09
    height = min(room.height - 2 * edge, (room.width - 2 * edge) / logo["aspect"])
    place = Rect.centre_on(Size(height * max(logo["aspect"], 0.6), height), room.size).move(room.x, room.y).grow(edge)
    style: Data = {"corners": 2 * edge, "fill": logo["ground"], "outline": "ink", "padding": edge}
    return _make_box(
        name, "picture", place, picture=f"{{{{ press.{name} }}}}", fit="whole", when=f"press.{name}", **style
    )


def _make_heading(name: str, place: Rect, size: float, **settings: Any) -> Data:
    return _make_box(name, "text", place, **settings, size=size, font="heading")


def _make_box(name: str, kind: str, place: Rect, **settings: Any) -> Data:
    rounded = {key: round_number(value) if isinstance(value, float) else value for key, value in settings.items()}
    return {"name": name, "type": kind, "place": round_place(place), **rounded}


def _make_layout(inputs: TemplateInputs, boxes: Iterator[Data], **ground: str) -> Data:
    shape = {"shape": inputs.shape} if inputs.is_round else {}
    return {"format": 1, "size": list(inputs.size), **shape, **ground} | ({"box": own} if (own := list(boxes)) else {})
