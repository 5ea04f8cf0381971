"""Parses an event's effect. Both the sentence on its card and the simulation use the result."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from generator.core.messages import Message
from generator.core.problems import BadValueError, suggest_name
from generator.folder.values import make_slug, parse_whole_number
from generator.kinds.lodging.rules.amounts import Amount, parse_amount
from generator.kinds.lodging.rules.settings import Resource
from generator.tables.workbooks.rich_text import remove_fonts

_EXAMPLES = {
    "gain": "gain 3 Holz", "pay": "pay 2 Stein", "collect": "collect 1 Holz", "give": "give 1 Holz",
    "share": "share 2 Holz", "move": "move 3", "back": "back 2", "goto": "goto Start", "skip": "skip", "again": "again",
}  # fmt: skip
_GO = "(gehe? |geht |ziehe |zieht )?"
_GERMAN = {
    "gain": "nimm|nehmt|erhalte|erhaltet|bekomme|bekommt", "pay": "zahle|zahlt|bezahle|bezahlt",
    "collect": "kassiere|kassiert|sammle|sammelt", "give": "gib|gebt|schenke|schenkt",
    "share": "teile|teilt|alle erhalten", "goto": f"{_GO}(zu[mr]?|nach)", "move": f"{_GO}vor", "back": f"{_GO}zurück",
    "skip": "aussetzen|setze aus|setzt aus", "again": "noch ?mal|noch einmal",
}  # fmt: skip
_PER = {"lodging": "lodging", "unterkunft": "lodging", "haus": "lodging", "tent": "tent", "zelt": "tent"}
_LONGEST_MOVE = 12


@dataclass(frozen=True)
class Effect:
    verb: str
    amount: Amount = ()
    # "lodging" or "tent": the amount counts once for each that the player owns.
    per: str = ""
    steps: int = 0
    # The position on the board that `goto` leads to.
    field: int = 0


def parse_effect(text: str, resources: Sequence[Resource], fields: Mapping[str, int]) -> Effect:
    """Parses an effect such as "gain 3 Holz". `fields` gives the position for each id and name that it may use."""
    verb, _, rest = translate_verb(remove_fonts(text)).partition(" ")
    verb = verb.lower()
    if verb not in _EXAMPLES:
        raise BadValueError(Message("lodging.effect.unknown", name=verb, hint=suggest_name(verb, _EXAMPLES)))
    if (verb in ("skip", "again")) == bool(rest):
        raise BadValueError(Message("lodging.effect.unreadable", text=text, example=_EXAMPLES[verb]))
    if verb in ("skip", "again"):
        return Effect(verb)
    if verb == "goto":
        if (position := find_position(rest, fields)) is None:
            raise BadValueError(Message("lodging.effect.no_field", name=rest, hint=suggest_name(rest, fields)))
        return Effect(verb, field=position)
    if verb in ("move", "back"):
        steps = parse_whole_number(rest, "steps") * (1 if verb == "move" else -1)
        if not 1 <= abs(steps) <= _LONGEST_MOVE:
            raise BadValueError(Message("lodging.effect.range", text=text, limit=_LONGEST_MOVE))
        return Effect("move" if steps > 0 else "back", steps=abs(steps))
    per = re.search(r" (?:per|pro|je) (\S+)$", rest, re.IGNORECASE)
    if per and (verb not in ("gain", "pay") or per[1].lower() not in _PER):
        raise BadValueError(Message("lodging.effect.per", text=text))
    return Effect(
        verb, parse_amount(rest[: per.start()] if per else rest, resources), _PER[per[1].lower()] if per else ""
    )


def translate_verb(text: str) -> str:
    """Translates an effect's German verb into English, and leaves the rest.

    "3 Felder vor" is first reordered to "vor 3".
    """
    text = re.sub(rf"(?i)^{_GO}(\d+)(?: Felder| Feld)? (vor|zurück)$", r"\3 \2", " ".join(text.split()))
    for verb, words in _GERMAN.items():
        if found := re.match(f"(?i)({words})(?= |$)", text):
            return verb + text[found.end() :]
    return text


def find_position(name: str, fields: Mapping[str, int]) -> int | None:
    """Returns the position of the field with exactly this name, or else of the last one with the same slug."""
    return fields.get(name, {make_slug(known): position for known, position in fields.items()}.get(make_slug(name)))
