"""What a field shows, and how it shares out its room."""

from collections.abc import Callable

from generator.core.geometry import MM_PER_POINT, Rect
from generator.kinds.track.printing.curves import Spot
from generator.kinds.track.rules.reading import Track
from generator.templating.layouts.estimates import measure_ems, measure_height

_LEAST_PT = 8
# How much of a field's middle its words may take from a picture.
_WORDS_SHARE = 0.45
_ENDS = {"start": "camp/corner-start", "goal": "camp/corner-campfire"}
# For a field that has an effect and nothing else.
_SIGNS = {
    "ladder": "track/ladder", "slide": "track/slide", "move": "events/handcart", "back": "events/map",
    "skip": "events/snore", "again": "icons/die", "card": "events/surprise",
}  # fmt: skip

Values = dict[str, object]


def classify_field(track: Track, field: int) -> str:
    """Returns what happens on it, as the key of its colour and its phrase. It is "" if nothing does."""
    race, end = track.race, track.race.find_end(field)
    if field in (0, race.goal):
        return "goal" if field else "start"
    if not (effect := race.effects.get(field)):
        return ""
    if effect.verb == "goto" or effect.find_target(field) != end:
        return "ladder" if end > field else "slide"
    return effect.verb


def word_effect(track: Track, field: int, say: Callable[..., str]) -> str:
    if not (action := classify_field(track, field)):
        return say("track.action.card") if field in track.task_fields else ""
    effect, end = track.race.effects.get(field), track.race.find_end(field)
    return say(f"track.action.{action}", number=effect and effect.number, end=end, is_goal=end == track.race.goal)


def _choose_size(name: str, width: float, least: float, largest: float) -> float:
    """Returns the size in points at which no word needs a hyphen, unless that would be too small."""
    ems = max((measure_ems(word, is_bold=True) for word in name.split()), default=1)
    return max(_LEAST_PT + 1, least, min(largest, width / ems / MM_PER_POINT))


def describe_field(track: Track, field: int, spot: Spot, say: Callable[..., str]) -> Values:
    """Returns the values of the macro in track/fields.svg. With `has_card`, its words need a card of their own."""
    entry, action, side = track.entries.get(field), classify_field(track, field), spot.side
    values: Values = {**spot._asdict(), "number": field, "action": action, "has_card": False}
    if not entry and not action:
        return values
    title, text, effect = entry.title if entry else "", track.texts.get(field, ""), word_effect(track, field, say)
    usual = (_ENDS if title or text else _ENDS | _SIGNS).get(action, "")
    picture, is_drawing = (entry.picture, entry.is_drawing) if entry and entry.picture else (usual, True)
    if action in _ENDS and not title:
        title, effect = effect, ""
    head, foot = min(12, max(7.5, 0.2 * side)), min(9, max(6.5, 0.16 * side)) if effect else 0
    # Without a foot, the last line must stay above the round corners.
    margin = 0 if foot else 0.04 * side
    middle, width = side - head - foot - margin, side - 3.5
    fits_head = measure_height(title, side - head - 3, _LEAST_PT, is_bold=True) <= head - 0.5
    heading = title if fits_head and (picture or text) else ""
    name = "" if heading else title
    hint = say("track.read_card", number=field)
    room = middle * (_WORDS_SHARE if picture else 1) - 1

    def measure(own_name: str, own_text: str) -> float:
        name_height = measure_height(own_name, width, _LEAST_PT, is_bold=True) if own_name else 0
        return name_height + (measure_height(own_text, width, _LEAST_PT) if own_text else 0)

    if has_card := measure(name, text) > max(room, 7):
        name, text = (name, hint) if name and measure(name, hint) <= room else (hint, "")
    height = min(middle, measure(name, text) + 1.5) * bool(name or text) if picture else middle
    words = Rect(1.75, head + middle - height + 0.4, width, height - 0.8)
    name_share = measure(name, "") / (measure(name, text) or 1)
    return values | {
        "heading": heading, "name": name, "text": text, "effect": effect, "has_card": has_card, "head": head,
        "foot": foot, "picture": picture, "is_drawing": is_drawing,
        "picture_height": middle - height if height else middle + margin,
        "words": words._asdict(), "name_height": words.height * name_share,
        "name_pt": _choose_size(name, width, side * 0.28, side * (0.28 if picture or text else 0.6)),
    }  # fmt: skip
