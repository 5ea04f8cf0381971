"""The print checks of a layout, box by box and over all cards, for the designer to show while it is used.

Each box is drawn alone, so after a change only that box is typeset again; the others come from the render cache.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from generator.core.geometry import Size
from generator.core.messages import Message
from generator.core.outlines import Die, Shape
from generator.core.problems import Finding, GameError, Level
from generator.drawing.nodes import Drawing, Face, Run, cache_per_drawing, walk_nodes
from generator.editing.design_side import DesignSide, LayoutTrial
from generator.faces import legibility, preflight
from generator.folder.profiles import Preflight, read_profile
from generator.game.decks.sides import Card
from generator.game.loading import LoadedGame

_Verdict = tuple[Level, Message]


class BoxFinding(NamedTuple):
    # Its number in the layout's file. None stands for the layout itself, and its whole-card picture.
    box: int | None
    level: Level
    # As it is for the first of the cards.
    message: Message
    # It is empty if the fault is the layout's, whatever the card.
    cards: tuple[Card, ...] = ()


def find_box_findings(
    game: LoadedGame, side: DesignSide, text: str | None = None, profile: str = "home"
) -> list[BoxFinding]:
    """One finding for each box and kind of fault. `text` is a layout to try in place of the side's own."""
    try:
        if not (trial := _start_trial(side, text)):
            return []
    except GameError as error:
        return list(map(_locate, error.findings))
    faces, rules = _render_boxes(game, side, trial), _read_rules(profile)
    found: dict[tuple[int | None, str], tuple[_Verdict, dict[str, Card]]] = {}
    for at, card in enumerate(trial.cards):
        own = {box: of_box[at] for box, of_box in faces.items()}
        verdicts = [(box, verdict) for box, face in own.items() for verdict in _check_box(face, side.shape, rules)]
        for box, verdict in (*verdicts, *_check_legibility(own)):
            found.setdefault((box, verdict[1].code), (verdict, {}))[1][card.piece_id] = card
    of_cards = (BoxFinding(box, *verdict, tuple(cards.values())) for (box, _), (verdict, cards) in found.items())
    return [*map(_locate, trial.findings), *of_cards]


def find_longest_card(side: DesignSide, text: str | None = None) -> Card | None:
    """The card on which the layout's boxes show the most text."""
    try:
        trial = _start_trial(side, text)
    except GameError:
        return None
    return max(trial.cards, key=lambda card: trial.side.count_letters(card.design), default=None) if trial else None


def _start_trial(side: DesignSide, text: str | None) -> LayoutTrial | None:
    text = side.read_layout() if text is None else text
    return None if text is None else side.start_trial(text)


@cache
def _read_rules(profile: str) -> Preflight:
    return read_profile(profile).preflight


def _locate(finding: Finding) -> BoxFinding:
    match finding.place.setting:
        case ("box", int(number), *_):
            return BoxFinding(number, finding.level, finding.message)
    return BoxFinding(None, finding.level, finding.message)


def _render_boxes(game: LoadedGame, side: DesignSide, trial: LayoutTrial) -> dict[int | None, list[Face]]:
    """For the ground and then each box: what it draws on each card."""
    renderer = replace(game.make_renderer(), cache=replace(game.cache, faces=game.cache.box_faces))
    layers, faces = trial.side.layers, {}
    for box in (None, *layers.boxes):
        source = layers.isolate(box)
        template = game.sources.templates.add_compiled(source, trial.side.place, trial.side.shared)
        words, known = set(re.findall(r"\w+", source)), {}
        faces[box] = own = list[Face]()
        for card in trial.cards:
            values = {name: value for name, value in card.design.values.items() if name in words}
            if (key := tuple(values.values())) not in known:
                known[key] = renderer.render_face(replace(card.design, template=template, values=values), side.size)
            own.append(known[key])
    return faces


def _check_box(face: Face, shape: Shape, rules: Preflight) -> list[_Verdict]:
    known = _get_verdicts(face.drawing)
    if (key := (face.size, shape, rules)) not in known:
        known[key] = list(_find_faults(face, shape, rules))
    return known[key]


@cache_per_drawing
def _get_verdicts(_drawing: Drawing) -> dict[tuple[Size, Shape, Preflight], list[_Verdict]]:
    return {}


def _find_faults(face: Face, shape: Shape, rules: Preflight) -> Iterator[_Verdict]:
    yield from ((finding.level, finding.message) for finding in face.drawing.findings)
    yield from (("error", fault.message) for fault in face.drawing.faults)
    # A text that does not fit its box would also be reported for where it ends up.
    if not face.drawing.faults:
        yield from ((level, own.message) for level, own in preflight.find_text_faults(face, shape, Die(), rules, None))
        yield from ((rules.level, fault.message) for fault in preflight.find_art_faults(face, rules, None))


def _check_legibility(faces: dict[int | None, Face]) -> Iterator[tuple[int | None, _Verdict]]:
    nodes = tuple(node for face in faces.values() for node in face.drawing.nodes)
    for run, fault in legibility.find_hidden_text(nodes):
        box = next((box for box, face in faces.items() if _holds_run(face, run)), None)
        if not faces[box].drawing.faults:
            yield box, ("warning", fault.message)


def _holds_run(face: Face, run: Run) -> bool:
    return any(node is run for node, _ in walk_nodes(face.drawing.nodes))
