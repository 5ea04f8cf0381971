"""The settings of each deck that the studio offers: its name, size, shape and look, and which columns print."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import get_args

from generator.core.messages import Message, Text
from generator.core.outlines import Shape
from generator.core.problems import Findings, GameError
from generator.folder.settings import Deck, Key
from generator.folder.sizes import CARD_SIZES
from generator.game.decks.looks import AUTO, BACK, FRONT, list_built_in_layouts
from generator.game.decks.table import read_deck_table
from generator.game.forms import SettingField
from generator.game.loading import LoadedGame
from generator.tables.headings import make_label
from generator.templating.language import format_decimal

_PREVIEWS = 2
_BACK_ENDING = "-back"
_PRINTED, _NOTE = "printed", "note"


def list_deck_settings(game: LoadedGame) -> Iterator[SettingField]:
    for number, (key, deck) in enumerate(game.settings.decks.items(), 1):
        yield SettingField((*key, "title"), "line", deck.title, Message("setting_label.deck_title", number=number))
        size = next(
            (name for name, size in CARD_SIZES.items() if size == deck.size), format_decimal(deck.size, game.say)
        )
        yield SettingField((*key, "size"), "line", size, Message("setting_label.deck_size", number=number))
        shapes = [(shape, Message(f"setting_label.shape.{shape}")) for shape in get_args(Shape)]
        shown_on = deck.id if number <= _PREVIEWS else ""
        yield SettingField(
            (*key, "shape"),
            "choice",
            deck.shape,
            Message("setting_label.deck_shape", number=number),
            detail=shapes,
            shown_on=shown_on,
        )
        for side, name in ((FRONT, deck.template), (BACK, deck.back)):
            looks = _list_looks(side, name)
            label = Message("setting_label.deck_back" if side == BACK else "setting_label.deck_template", number=number)
            yield SettingField((*key, side), "choice", name, label, detail=looks)
        yield from _list_column_settings(game, deck, key, number)


def _list_looks(side: str, current: str) -> list[tuple[str, Text]]:
    layouts = [name for name in list_built_in_layouts() if name.endswith(_BACK_ENDING) == (side == BACK)]
    names = (
        ["", "plain-back", "answer-back", *layouts]
        if side == BACK
        else [AUTO, "text-card", "picture-card", "token", *layouts]
    )
    choices: dict[str, Text] = {name: Message(f"setting_label.look.{name or 'none'}") for name in names}
    return list(
        ({current: Message("setting_label.look.own")} | choices).items() if current not in choices else choices.items()
    )


def _list_column_settings(game: LoadedGame, deck: Deck, key: Key, number: int) -> Iterator[SettingField]:
    """A choice for each column without a role: is it for the cards, or only a note?"""
    # A table that cannot be read has no columns to offer.
    with suppress(GameError):
        table = read_deck_table(deck, key, game.sources, Findings())
        headings, read = table.rows[0].headings, set[str]().union(*(look.variables for look in table.looks))
        open_columns = {*table.list_other_columns(), *table.notes, table.roles.get("category")} - read - {"id"}
        notes = [headings[column] for column in table.notes]
        choices = [(value, Message(f"setting_label.column_use.{value}")) for value in (_PRINTED, _NOTE)]
        for column in (column for column in headings if column in open_columns):
            heading = headings[column]
            yield SettingField(
                (*key, "notes", column),
                "choice",
                _NOTE if column in table.notes else _PRINTED,
                Message("setting_label.deck_column", number=number, name=make_label(heading) or column[-1]),
                detail=choices,
                store=partial(_store_use, (*key, "notes"), notes, heading),
            )


def _store_use(
    key: tuple[str | int, ...], notes: list[str], heading: str, use: str
) -> dict[tuple[str | int, ...], object]:
    return {key: [other for other in notes if other != heading] + [heading] * (use == _NOTE)}
