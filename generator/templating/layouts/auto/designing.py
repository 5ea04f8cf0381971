"""Turns a plan into the boxes of a layout, for a deck's fronts and for its answers."""

from collections.abc import Iterator
from typing import Any

from generator.core.geometry import MM_PER_POINT, Rect
from generator.templating.layouts import estimates
from generator.templating.layouts.auto import planning
from generator.templating.layouts.auto.planning import BODY_PT, Plan, fit_words
from generator.templating.layouts.auto.stack import Frame, count_down
from generator.templating.layouts.auto.survey import Paragraphs, Survey
from generator.templating.layouts.scaling import round_number
from generator.templating.layouts.schema import LARGEST_PT
from generator.text.markup import escape_markup

# A layout as its file has it.
Data = dict[str, Any]
_PANEL = "panel"
# A text of more characters than this is set flush left.
_LONGEST_CENTRED = 170
_LONGEST_LARGE_ANSWER = 60


def design_front(survey: Survey, frame: Frame) -> Data:
    is_word = survey.titles and not (survey.aspect or survey.has_body or survey.number)
    if is_word and (frame.is_round or frame.is_small):
        return _design_word_token(survey, frame)
    plan = planning.plan_card(survey, frame)
    outline, cap = _describe_outline(frame), list(_design_cap(survey, frame, plan))
    boxes = [
        _make_box(_PANEL, "shape", frame.panel, **outline, fill="white"),
        *_design_feature(survey, frame, plan, has_cap=bool(cap)),
        *_design_band(survey, frame, plan),
        *_design_body(survey, plan),
        *_design_foot(survey, frame, plan),
        *cap,
        _make_box("frame", "shape", frame.panel, **outline, outline="ink"),
    ]
    return _make_layout(frame, boxes, fill="card" if frame.is_round else "cream")


def design_back(survey: Survey, frame: Frame) -> Data:
    inset = min(6 * frame.zoom, min(frame.size) / 9)
    panel = frame.shrink_outline(inset)
    room = _find_middle(frame, panel, 0.66) if frame.is_round else panel.grow(-2.6 * frame.zoom)
    boxes = [_make_box(_PANEL, "shape", panel, **_describe_outline(frame), fill="cream", outline="ink")]
    has_label = survey.answer_label and not frame.is_small
    if has_label:
        label, room = _split_top(room, 7 * frame.zoom)
        boxes.append(
            _make_heading(
                "label",
                label,
                words=escape_markup(survey.answer_label),
                size=max(BODY_PT, 10 * frame.zoom),
                colour="dark game",
                when="answer",
            )
        )
    if has_label and not frame.is_round:
        room, foot = _split_top(room, room.height - 9 * frame.zoom)
        boxes.append(_make_box("symbol", "symbol", _centre_square(foot, 8 * frame.zoom)))
    boxes.append(
        _make_heading("game", room, words="{{ press.title }}", size=max(BODY_PT, 15 * frame.zoom), when="not answer")
    )
    if survey.answer_picture:
        picture, room = _split_top(room, room.height * (0.55 if survey.explanation.names or survey.answer.names else 1))
        boxes.append(_make_box("picture", "picture", picture, column=survey.answer_picture, fit="whole"))
    boxes += _design_answer(survey, frame, room)
    return _make_layout(frame, boxes, fill="card", pattern="dots")


def _design_answer(survey: Survey, frame: Frame, room: Rect) -> Iterator[Data]:
    """The answer, large if it is short, above what explains it."""
    parts = [(name, own) for name, own in (("answer", survey.answer), ("explanation", survey.explanation)) if own.names]
    needs = [planning.measure_texts(own.longest, room.width, 12 * frame.zoom) + 8 * frame.zoom for _, own in parts]
    for (name, own), height in zip(parts, [room.height * need / sum(needs) for need in needs], strict=True):
        box, room = _split_top(room, height)
        if own.names == ("answer",) and len(own.longest[0]) < _LONGEST_LARGE_ANSWER:
            # A large word looks bad with a hyphen, so the type is no larger than keeps the longest one whole.
            whole = box.width / MM_PER_POINT / max(1, estimates.measure_ems(own.longest_word, is_bold=True))
            largest = min(24 * frame.zoom, max(whole, 14 * frame.zoom))
            points = fit_words(own.longest, box, largest, max(BODY_PT, 11 * frame.zoom))
            yield _make_heading(name, box, column="answer", size=points)
        else:
            sizes = count_down(max(BODY_PT, round((14 if name == "answer" else 11) * frame.zoom)), BODY_PT, 0.5)
            fitting = (size for size in sizes if planning.measure_texts(own.longest, box.width, size) <= box.height)
            valign = {"valign": "top"} if name == "explanation" else {}
            yield _make_box(name, "text", box, **_name_columns(own), size=next(fitting, BODY_PT), **valign)


def _design_word_token(survey: Survey, frame: Frame) -> Data:
    """One word on a piece that is round or small."""
    panel, zoom = frame.shrink_outline(max(frame.edge, min(frame.size) / 14)), frame.zoom
    has_ornament = survey.has_symbols or not frame.is_small
    room = _find_middle(frame, panel, 0.38 if has_ornament else 0.56 if frame.is_round else 0.8)
    points = _size_word(survey, room, max(BODY_PT, 12 * zoom))
    boxes = [
        _make_box(
            _PANEL,
            "shape",
            panel,
            **_describe_outline(frame),
            fill=_choose_ground(survey),
            pattern="rays",
            outline="ink",
        ),
        _make_heading("title", room, column="title", size=points),
    ]
    side = (room.y - panel.y) * 0.62
    above, below = (
        Rect(panel.centre[0] - side / 2, y, side, side) for y in (room.y - side * 1.15, room.bottom + side * 0.15)
    )
    boxes += [_make_box("symbol", "symbol", above)] if has_ornament else []
    if survey.category:
        size = planning.size_foot(frame)
        place = frame.find_span(room.bottom, room.bottom + size * MM_PER_POINT * 1.3)
        boxes.append(_make_box("category", "text", place, column=survey.category, size=size, bold=True))
    elif has_ornament:
        boxes.append(_make_box("second symbol", "symbol", below))
    return _make_layout(frame, boxes, fill="card")


def _design_feature(survey: Survey, frame: Frame, plan: Plan, *, has_cap: bool) -> Iterator[Data]:
    if not (box := plan.boxes.get("feature")):
        return
    is_beside = box.x == frame.panel.x and box.width < frame.panel.width
    field = box if is_beside else _widen(box, frame)
    if frame.is_round and list(plan.boxes) == ["feature"]:
        field = frame.panel
    yield _make_box("ground", "shape", field, inside=_PANEL, fill=_choose_ground(survey), pattern="rays", outline="ink")
    if plan.feature == "word":
        yield from _design_word(survey, frame, field)
        return
    side = min(field.height * (0.64 if frame.is_round else 0.72), field.width * 0.5)
    middle = _centre_square(field, side).move(0, field.height * 0.05 * (frame.is_round and field != frame.panel))
    if plan.feature == "picture":
        yield from [_make_box("stand-in", "symbol", middle, when="not image")] if survey.lacks_pictures else ()
        yield _make_box("picture", "picture", field, inside=_PANEL, column="image", outline="ink")
    elif survey.titles or (survey.has_symbols and not survey.is_question) or frame.is_round:
        yield _make_box("emblem", "symbol", middle)
    else:
        words, points = "?" if survey.is_question else "!", side / MM_PER_POINT * 0.78
        yield _make_heading(
            "emblem", middle, shape="circle", fill="card", outline="ink", words=words, size=points, colour="on card"
        )
    has_symbol_in_band = "band" in plan.boxes and planning.measure_symbol_room(survey, frame)
    if plan.feature == "picture" and survey.has_symbols and not (has_symbol_in_band or has_cap):
        side = max(4, 7 * frame.zoom)
        span = frame.find_span(top := min(field.bottom, frame.size.height * 0.7) - side - 0.8, top + side)
        yield _make_box("symbol", "symbol", Rect(span.x, top, side, side), when="image")


def _design_word(survey: Survey, frame: Frame, field: Rect) -> Iterator[Data]:
    zoom = frame.zoom
    has_room = field.height > 50 * zoom
    height = min(field.height * (0.46 if has_room else 0.66), 34 * zoom)
    plaque = Rect(field.x + 3 * zoom, field.centre[1] - height / 2, field.width - 6 * zoom, height)
    if has_room:
        side = min(13 * zoom, (field.bottom - plaque.bottom) * 0.66)
        below = Rect.between(field.x, plaque.bottom, field.right, field.bottom)
        yield _make_box("flags", "shape", field._replace(height=12 * zoom), inside=_PANEL, pattern="bunting")
        yield _make_box("emblem", "symbol", _centre_square(below, side))
    points = _size_word(survey, plaque.grow(-2 * zoom), 16 * zoom)
    yield _make_heading(
        "title", plaque, corners=4 * zoom, fill="white", outline="ink", padding=2 * zoom, column="title", size=points
    )


def _design_band(survey: Survey, frame: Frame, plan: Plan) -> Iterator[Data]:
    if not (box := plan.boxes.get("band")):
        return
    band = _widen(box, frame)
    if frame.is_round and list(plan.boxes)[-1] == "band":
        band = Rect.between(band.x, band.y, band.right, frame.panel.bottom)
    yield _make_box("band", "shape", band, inside=_PANEL, fill="card", outline="ink")
    box = _keep_safe(box, frame)
    if room := planning.measure_symbol_room(survey, frame):
        side = min(room - 1, box.height - 1.5)
        yield _make_box("symbol", "symbol", Rect(box.x - 0.4, box.centre[1] - side / 2, side, side))
        box = Rect.between(box.x + room, box.y, box.right, box.bottom)
    has_title = survey.titles and plan.feature != "word"
    content = (
        {"column": column} if (column := "title" if has_title else survey.category) else {"words": "{{ press.title }}"}
    )
    align = {"align": "left"} if room else {}
    yield _make_heading(column or "game", box, **content, size=plan.band_points, colour="on card", **align)


def _design_body(survey: Survey, plan: Plan) -> Iterator[Data]:
    if box := plan.boxes.get("text"):
        is_long = len(survey.text.longest[0]) > _LONGEST_CENTRED or len(survey.text.names) > 1
        style: Data = (
            {"align": "left", "valign": "top"}
            if is_long
            else {"bold": True}
            if not survey.titles and not survey.aspect
            else {}
        )
        yield _make_box("text", "text", box, **_name_columns(survey.text), size=plan.points, **style)
    if box := plan.boxes.get("figures"):
        labels = {} if survey.figure_labels == "headings" else {"labels": survey.figure_labels}
        yield _make_box("figures", "figures", box, columns=list(survey.figure_names), **labels, size=plan.points)
    if box := plan.boxes.get("pictures"):
        width = box.width / len(survey.small_pictures)
        for at, name in enumerate(survey.small_pictures):
            place = Rect(box.x + at * width, box.y, width, box.height)
            yield _make_box(f"picture {at + 2}", "picture", place, column=name, fit="whole", padding=0.6)


def _design_foot(survey: Survey, frame: Frame, plan: Plan) -> Iterator[Data]:
    if not (box := plan.boxes.get("foot")):
        return
    strip = Rect.between(frame.panel.x, box.y, frame.panel.right, frame.panel.bottom)
    yield _make_box("foot", "shape", strip, inside=_PANEL, fill="light card", outline="ink")
    box, size = _keep_safe(box, frame), planning.size_foot(frame)
    has_category = survey.category and survey.titles and plan.feature != "word"
    if survey.number:
        width = box.width * (0.28 if has_category else 1)
        align = {"align": "right"} if has_category else {}
        yield _make_box(
            "number",
            "text",
            Rect(box.right - width, box.y, width, box.height),
            column=survey.number,
            size=size,
            **align,
        )
        box = box._replace(width=box.width - width)
    if has_category:
        align = {"align": "left"} if survey.number else {}
        yield _make_box("category", "text", box, column=survey.category, size=size, bold=True, **align)


def _design_cap(survey: Survey, frame: Frame, plan: Plan) -> Iterator[Data]:
    """The bottom of a round piece is too narrow for words, and gets the symbol."""
    top = max(box.bottom for box in plan.boxes.values())
    cap = Rect.between(frame.panel.x, top + 1.2 * ("foot" not in plan.boxes), frame.panel.right, frame.panel.bottom)
    if frame.is_round and survey.has_body and cap.height > 5:
        if "foot" not in plan.boxes:
            yield _make_box("foot", "shape", cap, inside=_PANEL, fill="light card", outline="ink")
        side = min(cap.height * 0.6, 8 * frame.zoom)
        yield _make_box("symbol", "symbol", _centre_square(cap, side).move(0, -cap.height * 0.08))


def _size_word(survey: Survey, box: Rect, smallest: float) -> float:
    """Most words fit at this size, and the few longer ones are hyphenated or shrink."""
    largest = box.height / MM_PER_POINT * (0.7 if max(map(len, survey.titles)) < 4 else 0.36)
    return fit_words([survey.long_title], box, max(largest, smallest), smallest)


def _choose_ground(survey: Survey) -> str:
    return "light card" if survey.has_symbols else "sky"


def _find_middle(frame: Frame, panel: Rect, share: float) -> Rect:
    """A box for text around the middle of a panel, with this share of its height."""
    half, middle = panel.height * share / 2, frame.size.height / 2
    span = frame.find_span(middle - half, middle + half)
    inset = max(0, panel.y - frame.panel.y)
    return _keep_safe(Rect(span.x + inset, span.y, max(1, span.width - 2 * inset), span.height), frame)


def _keep_safe(box: Rect, frame: Frame) -> Rect:
    """On a small card, keeps a text as far from the top and the foot as from the sides."""
    safe = box.clip(Rect(0, 0, *frame.size).grow(-frame.margin + 0.2)) if planning.measure_overhang(frame) else box
    return safe if min(safe.size) > 0 else box


def _widen(box: Rect, frame: Frame) -> Rect:
    return Rect(frame.panel.x, box.y, frame.panel.width, box.height)


def _split_top(box: Rect, height: float) -> tuple[Rect, Rect]:
    return box._replace(height=height), Rect.between(box.x, box.y + height, box.right, box.bottom)


def _centre_square(box: Rect, side: float) -> Rect:
    return Rect(box.centre[0] - side / 2, box.centre[1] - side / 2, side, side)


def _describe_outline(frame: Frame) -> Data:
    return {"shape": frame.shape} if frame.is_round else {"corners": 3 * frame.zoom}


def _name_columns(paragraphs: Paragraphs) -> Data:
    names = paragraphs.names
    return {"column": names[0]} if len(names) == 1 else {"columns": list(names)}


def _make_heading(name: str, place: Rect, **settings: Any) -> Data:
    return _make_box(name, "text", place, **settings, font="heading")


def _make_box(name: str, kind: str, place: Rect, **settings: Any) -> Data:
    x, y, width, height = (round_number(length, 1) for length in place)
    rounded = {key: round_number(value, 1) if isinstance(value, float) else value for key, value in settings.items()}
    if "size" in rounded:
        rounded["size"] = min(LARGEST_PT, max(planning.SMALLEST_PT, rounded["size"]))
    return {"name": name, "type": kind, "place": [x, y, max(0.1, width), max(0.1, height)], **rounded}


def _make_layout(frame: Frame, boxes: list[Data], **ground: str) -> Data:
    return {
        "format": 1,
        "size": list(frame.size),
        **({"shape": frame.shape} if frame.is_round else {}),
        **ground,
        "box": boxes,
    }
