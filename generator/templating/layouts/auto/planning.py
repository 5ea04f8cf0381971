"""Chooses a deck's type sizes and the room for each section, so that its fullest card fits."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from generator.core.geometry import MM_PER_POINT, Rect
from generator.templating.layouts import estimates
from generator.templating.layouts.auto.stack import Frame, Section, count_down, stack_sections
from generator.templating.layouts.auto.survey import Survey
from generator.templating.layouts.figures import Figures, Grid, plan_grid, plan_lowest_grid

BODY_PT, SMALLEST_PT = 8, 6
# What stands in the card's largest field.
Feature = Literal["picture", "word", "emblem"]


class Plan(NamedTuple):
    feature: Feature
    # The boxes of "band", "feature", "text", "figures", "pictures" and "foot", as far as the card has them.
    boxes: dict[str, Rect]
    points: float
    band_points: float
    fits: bool = True


def measure_texts(texts: Sequence[str], width: float, points: float, *, is_bold: bool = False) -> float:
    return max((estimates.measure_height(text, width, points, is_bold=is_bold) for text in texts), default=0)


def fit_words(texts: Sequence[str], box: Rect, largest: float, smallest: float) -> float:
    """The type size for a deck's large words. The very longest may shrink a little, so that it spoils no other card."""
    widest = max(estimates.measure_ems(word, is_bold=True) for text in texts for word in text.split() or [""])
    for points in count_down(largest, min(smallest, largest), 1):
        shrunk = points * 0.88
        if (
            widest * shrunk * MM_PER_POINT <= box.width
            and measure_texts(texts, box.width, shrunk, is_bold=True) <= box.height
        ):
            break
    return round(points * 2) / 2


def plan_card(survey: Survey, frame: Frame) -> Plan:
    if survey.titles and not (survey.aspect or survey.text.names or frame.is_round or frame.is_small):
        plan = _Planner(survey, frame, "word").find_plan()
        if plan.fits and plan.points >= BODY_PT:
            return plan
    return _Planner(survey, frame, "picture" if survey.aspect else "emblem").find_plan()


class _Planner:
    def __init__(self, survey: Survey, frame: Frame, feature: Feature) -> None:
        self._survey, self._frame, self._feature, self._zoom = survey, frame, feature, frame.zoom
        self._panel = frame.panel
        self._has_title_band = bool(survey.titles) and feature != "word"
        is_wide = not frame.is_round and frame.size.width > 1.15 * frame.size.height
        self._is_beside = is_wide and feature == "picture" and survey.has_body

    def find_plan(self) -> Plan:
        """The largest type that leaves the feature its due, and then the largest feature that goes with it."""
        survey, zoom = self._survey, self._zoom
        is_alone = not survey.titles and not survey.aspect and not survey.figure_names
        largest = round(2 * max(BODY_PT, (15 if is_alone else 11 if survey.aspect else 12) * zoom)) / 2
        for points in count_down(largest, SMALLEST_PT, 0.5 * max(1, round(zoom))):
            for size in self._list_feature_sizes(points):
                if boxes := self._stack(points, size):
                    return Plan(self._feature, boxes, points, self._size_band(points))
        return Plan(self._feature, self._divide_evenly(), SMALLEST_PT, self._size_band(SMALLEST_PT), fits=False)

    def _list_feature_sizes(self, points: float) -> Iterator[float]:
        survey, (width, height) = self._survey, self._panel.size
        is_roomy = points > max(BODY_PT, 9.5 * self._zoom)
        if self._is_beside:
            return count_down(width * 0.5, width * (0.42 if is_roomy else 0.34 if points >= BODY_PT else 0.25), 2)
        if self._feature == "word":
            least, most = 0.42, 1.0
        elif self._feature == "picture":
            natural = width / survey.aspect / height
            most = min(0.6, max(0.42, natural * 1.15)) if survey.has_body else 1
            least = min(0.42, max(0.3, natural)) if is_roomy else 0.28 if points >= BODY_PT else 0.18
        else:
            least, most = 0.24 if points > max(BODY_PT, 11 * self._zoom) else 0.16, 0.46
        if self._feature != "emblem" or (least > 0.2 and not self._frame.is_round):
            return count_down(height * most, height * least, max(0.5, height / 80))
        # An emblem gives way to the text. In a round piece it still fills the top, which is too narrow for words.
        return iter([*count_down(height * most, height * least, height / 80), *([] if self._frame.is_round else [0])])

    def _size_band(self, points: float) -> float:
        if not self._has_title_band:
            return max(BODY_PT, round(10.5 * self._zoom))
        largest = max(BODY_PT + 1, min(15 * self._zoom, points * 1.7))
        room = self._frame.find_span(self._frame.size.height * 0.4, self._frame.size.height * 0.7)
        width = room.width - measure_symbol_room(self._survey, self._frame)
        lines = Rect(0, 0, width, 2.5 * largest * MM_PER_POINT)
        return fit_words(self._survey.titles, lines, largest, max(BODY_PT, 10 * self._zoom))

    def _list_sections(self, points: float, feature_size: float) -> list[Section]:
        survey, frame, zoom = self._survey, self._frame, self._zoom
        air = (0.8 if frame.is_small or points < BODY_PT else 1.8) * zoom
        feature = [_make_fixed("feature", feature_size)] if feature_size and not self._is_beside else []
        body = [_make_fixed("above", air)] if survey.has_body else []
        if survey.text.names:
            is_bold = not survey.titles and not survey.aspect
            body.append(
                Section("text", lambda width: measure_texts(survey.text.longest, width, points, is_bold=is_bold) + air)
            )
        if survey.figure_names:
            has_room = points > max(BODY_PT, 9 * zoom) and not frame.is_round
            plan: Callable[[Figures, float, float], Grid] = plan_grid if has_room else plan_lowest_grid
            body.append(Section("figures", lambda width: plan(survey.figures, width, points).height))
        if survey.small_pictures:
            body.append(Section("pictures", lambda _: self._panel.height * (0.17 if points >= BODY_PT else 0.12)))
        body += [_make_fixed("below", air)] if survey.has_body and not frame.is_round else []
        band = self._make_band(points)
        is_caption = frame.is_round or (self._feature == "picture" and not survey.has_body)
        return [*(feature + band if is_caption else band + feature), *body, *self._make_foot()]

    def _make_band(self, points: float) -> list[Section]:
        survey, frame, size = self._survey, self._frame, self._size_band(points)
        is_plain = self._feature == "picture" or frame.is_round or frame.is_small
        if not self._has_title_band and not survey.category and is_plain:
            return []
        words = survey.titles if self._has_title_band else survey.category_names or ("M",)
        air = 1.2 if frame.is_small else (3.4 if self._has_title_band and frame.is_round else 4.6) * self._zoom
        air += measure_overhang(frame)
        symbol = measure_symbol_room(survey, frame)
        widest = max(estimates.measure_ems(word, is_bold=True) for text in words for word in text.split())

        def measure(width: float) -> float:
            return measure_texts(words, width - symbol, size * 0.88, is_bold=True) + air

        least = min(widest * size * 0.88 * MM_PER_POINT, frame.size.width * 0.62) if frame.is_round else 1
        return [Section("band", measure, least)]

    def _make_foot(self) -> list[Section]:
        names = self._survey.category_names if self._has_title_band else ()
        if not names and not self._survey.number:
            return []
        points = size_foot(self._frame)
        ems = max(map(estimates.measure_ems, names), default=0) + 2.5 * bool(self._survey.number)
        height = points * MM_PER_POINT * 1.3 + (0.4 if self._frame.is_small else 1.6) + measure_overhang(self._frame)
        return [Section("foot", lambda _: height, ems * points * MM_PER_POINT * 0.85 if self._frame.is_round else 1)]

    def _stack(self, points: float, feature_size: float) -> dict[str, Rect] | None:
        frame, sections = self._frame, self._list_sections(points, feature_size)
        if not self._is_beside:
            boxes = stack_sections(frame, sections)
            return boxes and (boxes if frame.is_round else self._spread(boxes))
        whole = stack_sections(frame, [own for own in sections if own.name in ("band", "foot")]) or {}
        sections = [_make_fixed(own.name, whole[own.name].height) if own.name in whole else own for own in sections]
        if not (boxes := stack_sections(frame, sections, feature_size)):
            return None
        boxes = self._spread(boxes)
        beside = Rect(self._panel.x, boxes["above"].y, feature_size, boxes["below"].bottom - boxes["above"].y)
        return (
            boxes | {name: frame.find_span(boxes[name].y, boxes[name].bottom) for name in whole} | {"feature": beside}
        )

    def _spread(self, boxes: dict[str, Rect]) -> dict[str, Rect]:
        """Shares the height that is left among the sections that can use it."""
        growing: list[str] = [name for name in ("text", "figures", "pictures") if name in boxes] or [
            "feature" if "feature" in boxes else "band"
        ]
        spare = (self._panel.bottom - max(box.bottom for box in boxes.values())) / len(growing)
        spread, top = {}, self._panel.y
        for name, box in boxes.items():
            spread[name] = Rect(box.x, top, box.width, box.height + spare * (name in growing))
            top = spread[name].bottom
        return spread

    def _divide_evenly(self) -> dict[str, Rect]:
        """For a deck with too much on a card. The texts that then do not fit are reported as on any other."""
        frame, height = self._frame, self._panel.height
        sections = self._list_sections(SMALLEST_PT, height * 0.18 * (self._feature != "emblem" or frame.is_round))
        width = frame.find_span(height * 0.35, height * 0.75).width
        wishes = {own.name: min(own.measure(width), height * 0.6) for own in sections}
        share, top, boxes = height * (0.8 if frame.is_round else 1) / sum(wishes.values()), self._panel.y, {}
        for name, wish in wishes.items():
            box = frame.find_span(top, top := top + wish * share)
            boxes[name] = box._replace(width=max(box.width, 1))
        if self._is_beside:
            self._is_beside = False
            return self._divide_evenly()
        return boxes


def measure_symbol_room(survey: Survey, frame: Frame) -> float:
    """The width that a category's symbol takes from the band."""
    return 7.5 * frame.zoom if survey.has_symbols and not frame.is_round and not frame.is_small else 0


def measure_overhang(frame: Frame) -> float:
    """How far the panel of a small card reaches past the room for text, at its top and at its foot."""
    return max(0, frame.margin - frame.edge - 0.6) if frame.is_small and not frame.is_round else 0


def size_foot(frame: Frame) -> float:
    return SMALLEST_PT + 0.5 if frame.is_small else max(BODY_PT, round(8 * frame.zoom))


def _make_fixed(name: str, height: float) -> Section:
    return Section(name, lambda _: height, 0)
