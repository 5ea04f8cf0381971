"""What "Gestalten" offers for a deck, each in a leader's words."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple, get_args

from generator.core.messages import Message, Text
from generator.core.outlines import Shape
from generator.core.problems import BadValueError, GameError
from generator.editing.deck_settings import COLOURS, OWN_SOURCES, SHAPED_LAYOUTS, DeckSettings
from generator.folder.sizes import parse_size
from generator.game.decks.looks import AUTO, find_look
from generator.game.decks.sides import is_replaced_by_answers
from generator.templating.layouts.categories import find_grouping_role

_FRONTS = ("picture-text", "photo", "figures", "question", "word", "role")
# The role without which a look would be an empty frame. "" stands for a column without a role.
_NEEDS = {
    "photo": "image",
    "picture-card": "image",
    "word": "title",
    "question": "text",
    "picture-text": "text",
    "role": "text",
    "figures": "",
}
_PATTERN_BACKS = ("title-back", "pattern-back")
_RECTANGLES = {
    "token": "25 x 25",
    "tile": "45 x 45",
    "mini": "mini",
    "skat": "skat",
    "poker": "poker",
    "square": "square",
    "a7": "a7",
    "tarot": "tarot",
    "a6": "a6",
}
_MEASURES = {"small": 20, "token": 25, "large": 30, "tile": 45, "badge": 60, "mat": 90}
# A piece of no more than this is a token, for which the looks of tokens come first.
_TOKEN_MM = 40


class Option(NamedTuple):
    what: str
    value: str
    label: Text
    is_chosen: bool
    hint: Text = ""
    # One of the game's own files that the deck no longer uses.
    is_earlier: bool = False


def list_options(settings: DeckSettings) -> Iterator[Option]:
    for side in settings.design.sides:
        yield from _list_looks(settings, side)
    if settings.has_setting("colour"):
        yield from _list_colours(settings)
    if settings.has_setting("size"):
        yield from _list_sizes(settings)
    if settings.has_setting("shape"):
        for shape in get_args(Shape):
            yield Option("shape", shape, Message(f"setting_label.shape.{shape}"), shape == settings.design.shape)


def _list_looks(settings: DeckSettings, side: str) -> Iterator[Option]:
    own = settings.design.sides[side]
    names = _list_fronts(settings) if side == "front" else _list_backs(settings)
    current = own.name.removesuffix(".svg") if own.source == "built-in template" else own.name
    if "answer-back" in names and own.source not in OWN_SOURCES and is_replaced_by_answers(current):
        current = "answer-back"
    if current == "text-card" and settings.design.shape != "rectangle":
        current = "token"
    is_own = own.source in OWN_SOURCES
    # In the order of their names, so that no picture moves when it is chosen. "a.toml" comes before "a-2.toml".
    used = {*settings.list_earlier_looks(side), *([own.name] if is_own else [])}
    files = sorted(used, key=lambda name: name.rsplit(".", 1))
    labels = {name: label for name in files if (label := _label_file(settings, name, is_used=name == own.name))}
    for at, (name, label) in enumerate(labels.items()):
        number = list(labels.values())[: at + 1].count(label)
        numbered = Message("looks.numbered", label=label, number=number) if number > 1 else label
        yield Option(side, name, numbered, name == own.name, is_earlier=name != own.name)
    if not is_own and current not in names:
        # It would not be offered for this deck, but game.toml names it.
        yield Option(side, own.name, Message("looks.own.present"), True)
    for name in (name for name in names if name not in labels):
        # A kind's own template lies in a folder of the kind's name.
        is_original = "/" in name or not (name or settings.deck)
        label = Message(f"setting_label.look.{'original' if is_original else name or 'none'}")
        yield Option(side, name, label, not is_own and name == current)


def _label_file(settings: DeckSettings, name: str, *, is_used: bool) -> Message | None:
    """None for an earlier file that is gone or broken."""
    if "{{" in name:
        return Message("looks.own.by_row")
    with suppress(BadValueError, GameError):
        kind = find_look(name, settings.game.sources).kind
        return Message(f"looks.own.{kind}")
    return Message("looks.own.layout") if is_used else None


def _list_fronts(settings: DeckSettings) -> list[str]:
    # No built-in layout has a place for what a kind's own cards must show.
    if not settings.deck:
        return [""]
    design, filled = settings.design, {*_NEEDS.values()}
    with suppress(GameError):
        filled = settings.list_filled_roles()
    if settings.is_computed:
        # A list of all other columns would show those that the kind computes, and a pair's other half.
        filled.discard("")
    for_tokens = [*filter(None, [SHAPED_LAYOUTS.get(design.shape)])]
    # On a rectangle, token has no place for a text.
    for_tokens += ["token"] if design.shape != "rectangle" or "text" not in filled else []
    # On any other shape, text-card is the same as token.
    for_cards = [*_FRONTS, *(["text-card"] if design.shape == "rectangle" else [])]
    is_token = design.shape != "rectangle" or max(design.size) <= _TOKEN_MM
    names = [AUTO, *(for_tokens + for_cards if is_token else for_cards + for_tokens), "picture-card"]
    return [name for name in names if name not in _NEEDS or _NEEDS[name] in filled]


def _list_backs(settings: DeckSettings) -> list[str]:
    if not settings.deck:
        return ["", *_PATTERN_BACKS]
    if settings.is_computed:
        return list(dict.fromkeys([settings.get_default("back"), "plain-back", *_PATTERN_BACKS, ""]))
    # A deck with answers prints them on a plain back, and on none.
    if settings.table and any(row["answer"] for row in settings.table.rows):
        return ["answer-back", "solution-back", *_PATTERN_BACKS]
    return ["plain-back", *_PATTERN_BACKS, ""]


def _list_colours(settings: DeckSettings) -> Iterator[Option]:
    current = settings.deck.colour if settings.deck else ""
    table = settings.table
    has_categories = table and any(look.is_layout for look in table.looks) and find_grouping_role(table.rows)
    usual = Message("looks.colour.by_category") if has_categories else Message("setting_label.card_colour.none")
    yield Option("colour", "", usual, not current)
    for name, (colour, _) in COLOURS.items():
        yield Option("colour", name, Message(f"setting_label.card_colour.{name}"), colour == current)
    if current and all(colour != current for colour, _ in COLOURS.values()):
        yield Option("colour", current, Message("setting_label.card_colour.own"), True)


def _list_sizes(settings: DeckSettings) -> Iterator[Option]:
    now, options = settings.design.size, []
    if settings.design.shape == "rectangle":
        sizes = {name: parse_size(written) for name, written in _RECTANGLES.items()}
        if (usual := settings.get_default("size")) not in sizes.values():
            sizes = {"usual": usual} | sizes
        for name, upright in sizes.items():
            size = upright.rotate() if now.width > now.height else upright
            value, label = f"{size.width:g} x {size.height:g}", Message(f"looks.size.{name}")
            options.append(Option("size", value, label, size == now, size.as_message()))
        own, hint = f"{now.width:g} x {now.height:g}", now.as_message()
    else:
        for name, measure in _MEASURES.items():
            hint = Message("looks.measure", width=measure)
            options.append(Option("size", str(measure), Message(f"looks.size.{name}"), measure == min(now), hint))
        own, hint = f"{min(now):g}", Message("looks.measure", width=min(now))
    yield from options
    if not any(option.is_chosen for option in options):
        yield Option("size", own, Message("looks.size.own"), True, hint)
