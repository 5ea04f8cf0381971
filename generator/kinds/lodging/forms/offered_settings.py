"""The settings of a lodging game that the studio offers."""

from collections.abc import Iterator, Mapping
from functools import partial

from generator.core.messages import Message
from generator.core.problems import BadValueError
from generator.editing.deck_form import DeckForm
from generator.folder.game_folder import GameFolder
from generator.folder.values import make_slug
from generator.game.forms import FileChanges, SettingField, refuse_unknown
from generator.kinds.lodging.forms.row_forms import describe_amount
from generator.kinds.lodging.rules.effects import translate_verb
from generator.kinds.lodging.rules.model import CORNERS
from generator.kinds.lodging.rules.settings import LodgingSettings

# The variables by which the rules print a setting.
_TENT_FACTS = {"cost": ("cost", "cost_factor"), "rent": ("rent", "rent_factor"), "refund": ("refund", "refunds")}
_FIGURE_FACTS = {
    "swap": ("swap",),
    "rent_rise_factor": ("rent_rise_factor", "rent_rise.factor"),
    "rent_rise_turns": ("rent_rise.turns", "rent_rise_turns"),
    "owner_markers": (),
}


def list_settings(settings: LodgingSettings, folder: GameFolder) -> Iterator[SettingField]:
    yield SettingField(
        ("lodging", "players"),
        "count",
        settings.players,
        Message("lodging.setting.players"),
        fills=("player_range", "players", "most_children"),
    )
    for key in ("start_stock", "start_bonus", "energy_bonus"):
        text = getattr(settings, key)
        yield SettingField(
            ("lodging", key),
            "amount",
            text,
            Message(f"lodging.setting.amount.{key}"),
            detail=describe_amount(text, settings),
            fills=(key,),
        )
    yield from _list_rule_figures(settings)
    yield from _list_even_start(settings)
    for index, tent in enumerate(settings.tent):
        for key in ("cost", "rent", "refund", "markers"):
            label, heading = Message(f"lodging.setting.tent.{key}", name=tent.name), Message("lodging.setting.tents")
            yield SettingField(
                ("lodging", "tent", index, key),
                "count",
                getattr(tent, key),
                label,
                heading,
                shown_on="lodgings",
                fills=tuple(f"tents[{index}].{name}" for name in _TENT_FACTS.get(key, ())),
            )
    yield from list_corner_names(settings, folder)
    for index, group in enumerate(settings.colour):
        label, heading = Message("lodging.setting.colour", number=index + 1), Message("lodging.setting.colours")
        follow = partial(_follow_colour_rename, settings, folder, group.name)
        yield SettingField(("lodging", "colour", index, "name"), "line", group.name, label, heading, follow=follow)
    for index, resource in enumerate(settings.resource):
        for value, count in sorted(resource.notes.items()):
            label = Message("lodging.setting.note", name=resource.name, value=value)
            place = ("lodging", "resource", index, "notes", str(value))
            yield SettingField(place, "count", count, label, Message("lodging.setting.notes"))


def list_corner_names(settings: LodgingSettings, folder: GameFolder) -> Iterator[SettingField]:
    for number, key in enumerate(CORNERS, 1):
        label, heading = Message("lodging.setting.corner", number=number), Message("lodging.setting.corners")
        follow, name = partial(_follow_corner_rename, settings, folder, key), getattr(settings.corners, key)
        yield SettingField(
            ("lodging", "corners", key), "line", name, label, heading, follow=follow, fills=(f"corners.{key}",)
        )


def _list_rule_figures(settings: LodgingSettings) -> Iterator[SettingField]:
    for key, facts in _FIGURE_FACTS.items():
        yield SettingField(
            ("lodging", key), "count", getattr(settings, key), Message(f"lodging.setting.figure.{key}"), fills=facts
        )
    shares = sorted({step / 2 for step in range(11)} | {settings.colour_bonus})
    yield SettingField(
        ("lodging", "colour_bonus"),
        "choice",
        f"{settings.colour_bonus:g}",
        Message("lodging.setting.figure.colour_bonus"),
        detail=[(f"{share:g}", f"{share * 100:g} %") for share in shares],
        store=lambda share: {("lodging", "colour_bonus"): _choose(share, {f"{own:g}": own for own in shares})},
    )


def _list_even_start(settings: LodgingSettings) -> Iterator[SettingField]:
    even, key, heading = settings.even, ("lodging", "even"), Message("lodging.setting.even")
    bonus = even.seat_bonus if even else f"0 {settings.winning_resource}"
    # The table cannot be read without a bonus.
    required: dict[tuple[str | int, ...], object] = {} if even else {(*key, "seat_bonus"): bonus}
    choices = [("false", Message("lodging.setting.even.tip")), ("true", Message("lodging.setting.even.rule"))]
    yield SettingField(
        (*key, "is_on"),
        "choice",
        "true" if even and even.is_on else "false",
        Message("lodging.setting.even.is_on"),
        heading,
        choices,
        store=lambda value: {(*key, "is_on"): _choose(value, {"true": True, "false": False}), **required},
    )
    label = Message("lodging.setting.even.seat_bonus")
    yield SettingField(
        (*key, "seat_bonus"),
        "amount",
        bonus,
        label,
        heading,
        describe_amount(bonus, settings),
        fills=("even.seat_bonus", "even.rule.bonus", "even.tip.bonus"),
    )
    for players, count in even.early_purchases.items() if even else ():
        label = Message("lodging.setting.even.picks", players=players)
        yield SettingField(
            (*key, "early_purchases", str(players)),
            "count",
            count,
            label,
            heading,
            fills=("even.rule.picks", "even.tip.picks"),
        )


def _choose(value: str, choices: Mapping[str, object]) -> object:
    refuse_unknown([value], choices)
    return choices[value]


def _follow_corner_rename(settings: LodgingSettings, folder: GameFolder, key: str, _new: str) -> FileChanges:
    """Rewrites the events that go to this corner so that they use its id, which survives the renaming."""
    old = make_slug(f"goto {getattr(settings.corners, key)}")
    events = DeckForm(folder.read_table(settings.events, settings.events_sheet), ("text", "effect"))
    return events.rewrite_column(
        "effect", lambda effect: f"goto {key}" if make_slug(translate_verb(effect)) == old else effect
    )


def _follow_colour_rename(settings: LodgingSettings, folder: GameFolder, old: str, new: str) -> FileChanges:
    # Two groups of one name could not be told apart again.
    if make_slug(new) != make_slug(old) and make_slug(new) in (make_slug(group.name) for group in settings.colour):
        raise BadValueError(Message("lodging.setting.name_taken", name=new))
    lodgings = DeckForm(folder.read_table(settings.lodgings, settings.lodgings_sheet), ("name", "colour"))
    return lodgings.rewrite_column("colour", lambda name: new if make_slug(name) == make_slug(old) else name)
