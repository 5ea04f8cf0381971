"""Finds text that cannot be read: on a ground of nearly its own lightness, or under something that is drawn later."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from generator.core.geometry import Point
from generator.core.messages import Message
from generator.drawing import palette
from generator.drawing.nodes import Fault, Node, Run
from generator.faces.layers import Frame, Layer, Lettering, Tone, blend, find_joint_tone, list_layers

# As WCAG measures contrast. White on the palette's orange has 2.5 and can be read; on its yellow it has 1.4.
_LEAST_CONTRAST = 2
# A line is reported if this share of it is faint, since a photo has a few spots of any lightness.
_MOST_FAINT = 0.4
_MOST_PROBES = 16
_PAPER = Tone((255, 255, 255), 1)
_Layers = tuple[Layer, ...]
_Verdict = Literal["clear", "faint", "covered"]


class _Line(NamedTuple):
    """The middle of a line's small letters, and their ink."""

    start: Point
    end: Point
    letters: int
    ink: Tone
    frame: Frame


def find_hidden_text(nodes: tuple[Node, ...]) -> Iterator[tuple[Run, Fault]]:
    """Yields each line that cannot be read. Words inside a picture are not judged."""
    layers: list[Layer] = []
    texts: list[tuple[Lettering, int]] = []
    for part in list_layers(nodes):
        if isinstance(part, Layer):
            layers.append(part)
        else:
            texts.append((part, len(layers)))
    stacks = {depth: (tuple(layers[:depth]), tuple(layers[depth:])) for depth in {depth for _, depth in texts}}
    for (run, frame), depth in (entry for entry in texts if entry[0].run.text.strip()):
        verdict = _judge_run(run, frame, *stacks[depth])
        if verdict == "covered":
            yield run, Fault(Message("text.covered", text=run.text), run.text)
        elif verdict == "faint":
            yield run, Fault(Message("text.faint", text=run.text), run.text)


def _judge_run(run: Run, frame: Frame, under: _Layers, over: _Layers) -> _Verdict:
    y, inset = run.y - run.size * run.font.cap_height * 0.4, min(run.size / 4, run.width / 2)
    left, right, opacity = run.x + inset, run.x + run.width - inset, run.opacity * frame.opacity
    # The ends are rounded outwards, so that the lines of many cards ask the same question.
    step = run.size / 2
    if ground := _find_even_ground(frame, left // step * step, (right // step + 1) * step, y, under, over):
        return _judge_ink(run.colour, opacity, ground)
    start, end = frame.matrix.transformPoints(((left, y), (right, y)))
    letters = max(1, min(_MOST_PROBES, round(2 * run.width / run.size)))
    line = _Line(start, end, letters, Tone(palette.split_channels(run.colour), opacity), frame)
    return _judge_line(line, _select_near(under, start, end), _select_near(over, start, end))


@lru_cache(maxsize=4096)
def _find_even_ground(frame: Frame, left: float, right: float, y: float, under: _Layers, over: _Layers) -> Tone | None:
    """The one colour that the whole line lies on, if there is one and nothing covers or clips the line."""
    start, end = frame.matrix.transformPoints(((left, y), (right, y)))
    near = _select_near(under, start, end)
    if frame.clips or not near or not near[-1].is_even or _select_near(over, start, end):
        return None
    tone = near[-1].find_tone(start)
    return tone if tone and tone.opacity >= 1 and near[-1].find_tone(end) else None


@lru_cache(maxsize=256)
def _judge_ink(colour: str, opacity: float, ground: Tone) -> _Verdict:
    return "faint" if _is_faint(blend(Tone(palette.split_channels(colour), opacity), ground), ground) else "clear"


def _select_near(layers: _Layers, start: Point, end: Point) -> _Layers:
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(start, end, strict=True))
    return tuple(
        layer
        for layer in layers
        if (own := layer.bounds).y <= bottom
        and own.y + own.height >= top
        and own.x <= right
        and own.x + own.width >= left
    )


@lru_cache(maxsize=8192)
def _judge_line(line: _Line, under: _Layers, over: _Layers) -> _Verdict:
    """This is cached, since the designer asks again after each change, which leaves most lines as they were."""
    (x1, y1), (x2, y2) = line.start, line.end
    shares = (step / max(1, line.letters - 1) for step in range(line.letters))
    verdicts = [_judge_point(line, under, over, (x1 + (x2 - x1) * share, y1 + (y2 - y1) * share)) for share in shares]
    if "covered" in verdicts:
        return "covered"
    return "faint" if verdicts.count("faint") > _MOST_FAINT * len(verdicts) else "clear"


def _judge_point(line: _Line, under: _Layers, over: _Layers, point: Point) -> _Verdict:
    if not line.frame.shows(point):
        return "covered"
    ground = blend(find_joint_tone(under, point), _PAPER)
    if _is_faint(ink := blend(line.ink, ground), ground):
        return "faint"
    veil = find_joint_tone(over, point)
    return "covered" if veil.opacity and _is_faint(blend(veil, ink), blend(veil, ground)) else "clear"


@lru_cache(maxsize=1024)
def _is_faint(ink: Tone, ground: Tone) -> bool:
    """An unknown tone is not a number, so it compares as neither."""
    first, second = (palette.weigh_channels(*tone.channels) + 0.05 for tone in (ink, ground))
    return 1 / _LEAST_CONTRAST < first / second < _LEAST_CONTRAST
