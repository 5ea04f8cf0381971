"""The studio's form for a tile, and the settings that it offers. The comments of tiles.toml stay as they are."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any, get_args

from generator.core.file_names import find_unused_name
from generator.core.messages import Message
from generator.core.problems import BadValueError
from generator.editing.settings_form import change_settings
from generator.folder.files import File
from generator.folder.game_folder import GameFolder
from generator.folder.toml_editing import edit_toml, make_multiline_string, make_table
from generator.game.forms import Field, FileChanges, Form, SettingField
from generator.kinds.pipes.forms import editing
from generator.kinds.pipes.rules.reading import TileSet
from generator.kinds.pipes.rules.settings import PipeSettings
from generator.kinds.pipes.rules.tiles import SIDES, Kind, Tile, TileCell
from generator.kinds.pipes.rules.validator import find_tile_faults

_CLICK = re.compile(rf"(\d),(\d),([{SIDES}]|{'|'.join(get_args(Kind))})")


class TileForm(Form):
    def __init__(self, folder: GameFolder, tiles: TileSet) -> None:
        self._folder, self._tiles = folder, tiles
        self.file, self.lines = folder.file(tiles.file), [entry.place.line or 0 for entry in tiles.written]

    def name(self, index: int) -> str:
        return self._tiles.written[index].tile.id

    def cells(self, index: int) -> dict[str, str]:
        return {"id": self.name(index), "cells": self._tiles.written[index].tile.text()}

    def list_fields(self, index: int) -> list[Field]:
        tile = self._tiles.written[index].tile
        is_start = tile.id == self._tiles.settings.start
        broken = {(x, y) for x, y, _ in find_tile_faults(tile, is_start=is_start)}
        cells = [
            {
                "x": x,
                "y": y,
                "kind": cell.kind,
                "sides": cell.sides,
                "fixed": editing.explain_fixed_sides(cell),
                "broken": (x, y) in broken,
            }
            for x, y, cell in tile.cells()
        ]
        kinds = [kind for kind in get_args(Kind) if is_start or kind != "pond"]
        detail = {"columns": tile.columns, "cells": cells, "kinds": kinds}
        return [Field("cells", "cells", tile.text(), detail, is_on_preview=True)]

    def change(self, index: int, values: Mapping[str, str]) -> FileChanges:
        """Changes a tile.

        The value is either the text of the whole tile, or a click: "x,y," followed by a side to toggle or a kind of
        cell to place.
        """
        tile, value = self._tiles.written[index].tile, values.get("cells", "")
        rows = [line.split() for line in value.splitlines()]
        if [len(row) for row in rows] == [tile.columns] * tile.rows and "," not in value:
            tile = Tile(tile.id, tuple(tuple(map(TileCell.parse, row)) for row in rows))
        elif (click := _CLICK.fullmatch(value)) and tile.at(x := int(click[1]), y := int(click[2])):
            what: Any = click[3]
            tile = editing.toggle_side(tile, x, y, what) if what in SIDES else editing.set_cell_kind(tile, x, y, what)
        else:
            raise BadValueError(Message("pipes.edit.no_click", value=values))
        return edit_toml(self.file, lambda document: document["tile"][index].update(cells=_format_cells(tile)))

    def add(self, index: int, *, name: str | None) -> FileChanges:
        tile = self._tiles.written[index].tile
        if name is not None:
            tile = Tile("", ((TileCell(),) * tile.columns,) * tile.rows)
        entry = make_table(
            {"id": find_unused_name(f"t{len(self.lines):02}", self._tiles.tiles, "-"), "cells": _format_cells(tile)}
        )
        return edit_toml(self.file, lambda document: document["tile"].insert(index + 1, entry)) | self._update_count(1)

    def remove(self, index: int) -> FileChanges:
        if self._tiles.written[index].tile.id == self._tiles.settings.start:
            raise BadValueError(Message("pipes.edit.start_tile"))
        return edit_toml(self.file, lambda document: document["tile"].pop(index)) | self._update_count(-1)

    def _update_count(self, more: int) -> dict[File, bytes]:
        return dict(change_settings(self._folder, {("pipes", "count"): len(self.lines) + more}))


def _format_cells(tile: Tile) -> Any:
    return make_multiline_string(f"{tile.text()}\n")


def list_settings(settings: PipeSettings) -> list[SettingField]:
    offered = [
        SettingField(
            ("pipes", "help_cards"), "count", settings.help_cards, Message("pipes.setting.help_cards"), shown_on="help"
        )
    ]
    ranked = partial(SettingField, heading=Message("pipes.setting.ranks"))
    for index, rank in enumerate(settings.rank):
        key, number = ("pipes", "rank", index), index + 1
        offered.append(ranked((*key, "name"), "line", rank.name, Message("pipes.setting.rank_name", number=number)))
        offered.append(ranked((*key, "cheer"), "line", rank.cheer, Message("pipes.setting.rank_cheer", number=number)))
        if index:
            offered.append(
                ranked((*key, "points"), "count", rank.points, Message("pipes.setting.rank_points", number=number))
            )
    return offered
