"""The form for a layout. Its one record has a cell for each setting, so that edits merge by box and setting.

A cell is named "SETTING" or "BOX/SETTING", and is empty for a default. Setting a new box's `type` adds that box on top,
and emptying it deletes the box. The cell `order` lists the boxes from the bottom up.
"""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

import tomlkit
from pydantic import BaseModel
from tomlkit.items import AoT, Comment, Null, Whitespace

from generator.core.file_names import find_unused_name
from generator.core.messages import Message
from generator.core.problems import BadValueError, Place
from generator.editing.designs import CardDesign
from generator.folder.files import File
from generator.game.forms import Field, FileChanges, Form, refuse_unknown
from generator.templating.layouts.schema import Box, Layout

ORDER = "order"
LAYOUT_SETTINGS = ("fill", "pattern", "picture")
BOX_SETTINGS = tuple(name for name in Box.model_fields if name != "name")


class LayoutForm(Form):
    def __init__(self, design: CardDesign, side: str, fallback: File) -> None:
        """`fallback` stands for the layout's file until the first change makes one."""
        self.design, self.side, self.is_back = design, design.sides[side], side == "back"
        self.file, self.lines = self.side.file or fallback, [1]

    @cached_property
    def text(self) -> str | None:
        """None if the side is drawn by a template of the user's own."""
        return self.side.read_layout()

    @cached_property
    def layout(self) -> Layout:
        return Layout.model_validate(tomllib.loads(self.text) if self.text else {"size": list(self.design.size)})

    @cached_property
    def keys(self) -> list[str]:
        """What the cells call each box: its name, or else its type and a number."""
        names = [box.name for box in self.layout.box]
        keys: list[str] = []
        for at, box in enumerate(self.layout.box):
            # Of two boxes with one name, `inside` means the later.
            is_usable = box.name and "\n" not in box.name and box.name not in names[at + 1 :]
            keys.append(box.name if is_usable else find_unused_name(box.type, {*names, *keys}))
        return keys

    def name(self, index: int) -> str:
        return self.design.title

    def locate(self, place: Place) -> None:
        """The designer finds its own faults, since it shows them on the boxes."""

    def cells(self, index: int) -> dict[str, str]:
        cells = {ORDER: "\n".join(self.keys), **_write_cells(self.layout, LAYOUT_SETTINGS)}
        for key, box in zip(self.keys, self.layout.box, strict=True):
            cells |= {f"{key}/{name}": cell for name, cell in _write_cells(box, BOX_SETTINGS).items()}
        return cells

    def list_fields(self, index: int) -> list[Field]:
        cells = self.cells(index)
        names = (ORDER, *LAYOUT_SETTINGS, *(f"{key}/{name}" for key in self.keys for name in BOX_SETTINGS))
        return [Field(name, "line", cells.get(name, "")) for name in names]

    def change(self, index: int, values: Mapping[str, str]) -> FileChanges:
        if self.text is None:
            raise BadValueError(Message("layout.own_template", name=self.side.name))
        document = tomlkit.parse(self.text)
        comments = dict(zip(self.keys, _take_comments(document), strict=True))
        boxes: dict[str, Any] = dict(zip(self.keys, document.get("box", []), strict=True))
        for key, settings in _group_by_box(values).items():
            if key:
                _change_box(boxes, key, settings)
            else:
                refuse_unknown(settings, LAYOUT_SETTINGS)
                _set_values(document, Layout, settings)
        if (order := _sort_keys(list(boxes), values.get(ORDER, "").split("\n"))) != self.keys:
            # A number would now mean another box.
            for key in (key for key in order if boxes[key].get("name") != key):
                boxes[key]["name"] = key
        _put_boxes(document, [(comments.get(key, "\n"), boxes[key]) for key in order])
        return self.side.save(tomlkit.dumps(document))


def list_defaults(model: type[BaseModel], names: Iterable[str]) -> dict[str, str]:
    fields = model.model_fields
    return {name: _write_cell(fields[name].default) for name in names if not fields[name].is_required()}


def _write_cells(values: BaseModel, names: Iterable[str]) -> dict[str, str]:
    fields, given = type(values).model_fields, values.model_fields_set
    changed = (name for name in names if name in given and getattr(values, name) != fields[name].default)
    # An empty cell means the default, which for some colours is not "none".
    return {name: _write_cell(getattr(values, name)) or "none" for name in changed}


def _write_cell(value: object) -> str:
    if isinstance(value, bool):
        return "true" * value
    if isinstance(value, int | float):
        return f"{round(value, 2) + 0:g}"
    if isinstance(value, tuple):
        return ("\n" if all(isinstance(part, str) for part in value) else " ").join(map(_write_cell, value))
    return str(value)


def _read_cell(cell: str, name: str, default: object) -> object:
    """What is not of the setting's type stays a text, for the layout's schema to refuse."""
    if name == "place":
        return [_read_number(part) for part in cell.split()]
    if isinstance(default, bool):
        return cell == "true" or cell
    if isinstance(default, tuple):
        return cell.split("\n") if "\n" in cell or name == "columns" else cell
    return _read_number(cell) if isinstance(default, int | float) else cell


def _read_number(text: str) -> object:
    try:
        number = float(text)
    except ValueError:
        return text
    return int(number) if number.is_integer() else number


def _group_by_box(values: Mapping[str, str]) -> dict[str, dict[str, str]]:
    """The settings of the layout itself are under ""."""
    groups: dict[str, dict[str, str]] = {}
    for cell, value in values.items():
        key, _, name = cell.rpartition("/")
        if cell != ORDER:
            groups.setdefault(key, {})[name] = value
    return groups


def _change_box(boxes: dict[str, Any], key: str, settings: Mapping[str, str]) -> None:
    refuse_unknown(settings, BOX_SETTINGS)
    if settings.get("type") == "":
        boxes.pop(key, None)
        for other in (other for other in boxes.values() if other.get("inside") == key):
            del other["inside"]
        return
    if key not in boxes:
        if "type" not in settings:
            raise BadValueError(Message("edit.box_gone"))
        boxes[key] = tomlkit.table().add("name", key)
    _set_values(boxes[key], Box, {name: settings[name] for name in BOX_SETTINGS if name in settings})


def _set_values(table: Any, model: type[BaseModel], settings: Mapping[str, str]) -> None:
    for name, cell in settings.items():
        default = model.model_fields[name].default
        if cell and (value := _read_cell(cell, name, default)) != default:
            table[name] = value
        else:
            table.pop(name, None)


def _sort_keys(keys: Sequence[str], wanted: Sequence[str]) -> list[str]:
    """Boxes that `wanted` does not know keep their places."""
    known = [key for key in dict.fromkeys(wanted) if key in keys]
    in_order = iter(known)
    return [next(in_order) if key in known else key for key in keys]


def _take_comments(document: tomlkit.TOMLDocument) -> list[str]:
    """Removes the lines above each box, which tomlkit takes for the end of whatever comes before, and returns them."""
    boxes: Any = document.get("box", [])
    comments = [""] * len(boxes)
    if not isinstance(boxes, AoT):
        return comments
    start = next(at for at, (key, _) in enumerate(document.body) if key == "box")
    before = [(document.body, start), *((box.value.body, len(box.value.body)) for box in boxes[:-1])]
    for number, (body, end) in enumerate(before):
        for at in reversed(range(end)):
            if not isinstance(item := body[at][1], Comment | Whitespace):
                break
            comments[number], body[at] = item.as_string() + comments[number], (None, Null())
            # At the top of the file, what stands before an empty line is about the whole layout.
            if isinstance(item, Whitespace) and not number:
                break
    return comments


def _put_boxes(document: tomlkit.TOMLDocument, boxes: Sequence[tuple[str, Any]]) -> None:
    """Each box comes with the lines above it."""
    if not boxes:
        document.pop("box", None)
    elif isinstance(present := document.get("box"), AoT):
        for comment, box in boxes:
            box.trivia.indent = comment + box.trivia.indent
        present.body[:] = [box for _, box in boxes]
    else:
        document["box"] = [box.unwrap() for _, box in boxes]
