"""The studio's forms for lodgings and events."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict

from generator.core.file_names import find_unused_name
from generator.core.messages import Message, Text
from generator.core.problems import BadValueError
from generator.editing.deck_form import Cells, DeckForm
from generator.folder.files import File
from generator.folder.game_folder import GameFolder
from generator.folder.values import make_slug
from generator.game.forms import Field
from generator.kinds.lodging.forms.dependants import list_stranded_events
from generator.kinds.lodging.rules.amounts import parse_amount
from generator.kinds.lodging.rules.effects import parse_effect
from generator.kinds.lodging.rules.model import LodgingGame, map_field_positions
from generator.kinds.lodging.rules.reading import FEWEST_LODGINGS, MOST_LODGINGS
from generator.kinds.lodging.rules.rows import OWN_COLUMNS
from generator.kinds.lodging.rules.settings import LodgingSettings
from generator.tables.reading import Row

_MOST_BOARDS = 5


class LodgingForm(DeckForm):
    def __init__(self, file: File, settings: LodgingSettings, folder: GameFolder) -> None:
        super().__init__(file, ("name", "colour", "price", "rent", "image"))
        self._settings, self._folder = settings, folder

    def list_dependants(self, indices: Sequence[int]) -> list[Message]:
        return list_stranded_events(self._rows, indices, self._settings, self._folder)

    def list_fields(self, index: int) -> list[Field]:
        row, settings = self._rows[index], self._settings
        colour = next(
            (group.name for group in settings.colour if make_slug(group.name) == make_slug(row["colour"])), ""
        )
        fields = [
            Field("name", "line", row["name"]),
            Field("image", "picture", row["image"], "lodgings"),
            *self._list_framing_fields("image", row),
            Field("colour", "choice", colour, [group.name for group in settings.colour]),
        ]
        return (
            fields
            + [
                Field(column, "amount", row[column], describe_amount(row[column], settings))
                for column in ("price", "rent")
            ]
            + _list_extra_fields(row)
        )

    def _make_framing_cells(self, column: str, link: str) -> dict[str, str]:
        # A lodging's frame is wide, and would cut the top and bottom off a drawing that is no scene.
        is_cut = link.startswith(("pictures/emoji-", "events/", "camp/", "brigade/", "parts/", "icons/"))
        return super()._make_framing_cells(column, link) | ({f"{column}_zoom": "whole"} if is_cut else {})

    @property
    def roles(self) -> Mapping[str, str]:
        return {"title": "name", "image": "image", "colour": "colour"}

    def list_colours(self) -> list[tuple[str, Text]]:
        return [(group.name, group.name) for group in self._settings.colour]

    def _check_size(self, count: int) -> None:
        # Variants may each leave out some, so the table can be longer than a board.
        if count > _MOST_BOARDS * MOST_LODGINGS:
            raise BadValueError(Message("lodging.count", count=count, fewest=FEWEST_LODGINGS, most=MOST_LODGINGS))
        super()._check_size(count)

    def _make_new_cells(self, neighbour: Row, name: str) -> dict[str, str]:
        return {"name": name} | self._choose_terms("", neighbour, [row.cells for row in self._rows])

    def _complete_new_cells(self, values: Mapping[str, str], name: str, others: Sequence[Cells]) -> dict[str, str]:
        given = {column: cell for column, cell in values.items() if cell}
        cells = {"name": name} | self._choose_terms(given.get("colour", ""), self._rows[-1], others) | given
        return cells | self._make_distinct_cells(cells, others) | ({"id": given["id"]} if "id" in given else {})

    def _choose_terms(self, colour: str, neighbour: Row, others: Sequence[Cells]) -> dict[str, str]:
        """A price and a rent like those of its colour. Without a colour it gets the one that has the fewest."""
        sizes = Counter(make_slug(cells.get("colour", "")) for cells in others)
        colour = colour or min(reversed(self._settings.colour), key=lambda group: sizes[make_slug(group.name)]).name
        model = next((row for row in self._rows if make_slug(row["colour"]) == make_slug(colour)), neighbour)
        return {"colour": colour, "price": model["price"], "rent": model["rent"]}

    def _make_distinct_cells(self, cells: Cells, others: Sequence[Cells]) -> dict[str, str]:
        name = find_unused_name(cells.get("name", ""), {other.get("name", "") for other in others})
        # With an id, events still find the lodging after it is renamed.
        taken = {make_slug(other.get(column, "")) for other in others for column in ("id", "name")}
        return {"name": name, "id": find_unused_name(make_slug(name), taken, "-")}


class EventForm(DeckForm):
    def __init__(self, file: File, settings: LodgingSettings, game: LodgingGame | None) -> None:
        super().__init__(file, ("title", "text", "effect", "image"))
        self._settings, self._ring = settings, game.ring if game else ()

    def list_fields(self, index: int) -> list[Field]:
        row, effect = self._rows[index], None
        positions = map_field_positions(self._ring, [field.name for field in self._ring])
        with suppress(BadValueError):
            effect = asdict(parse_effect(row["effect"], self._settings.resource, positions))
        targets = [{"id": field.id, "name": field.name} for field in self._ring]
        detail = {"effect": effect, "resources": _describe_resources(self._settings), "targets": targets}
        title, text, image, count = (self._make_field(column, row) for column in ("title", "text", "image", "count"))
        return [
            title,
            text,
            Field("effect", "effect", row["effect"], detail),
            image,
            *self._list_framing_fields("image", row),
            *_list_extra_fields(row),
            count,
            *self.list_condition_fields(row["variant"]),
        ]

    def _make_new_cells(self, _neighbour: Row, name: str) -> dict[str, str]:
        return {"title": name, "text": "…", "count": "1"}

    def _complete_new_cells(self, values: Mapping[str, str], name: str, _others: Sequence[Cells]) -> dict[str, str]:
        if values.get("text") or values.get("effect"):
            return dict(values)
        return {**values, "title": values.get("title") or name, "text": "…"}

    def list_grid_fields(self, index: int) -> list[Field]:
        """An effect is chosen in the card's own form, since its cell is written for the program."""
        return [field for field in super().list_grid_fields(index) if field.kind != "effect"]


def _list_extra_fields(row: Row) -> list[Field]:
    return [Field(name, "text", cell) for name, cell in row.cells.items() if name not in OWN_COLUMNS]


def _describe_resources(settings: LodgingSettings) -> list[dict[str, str]]:
    return [{"id": resource.id, "name": resource.name} for resource in settings.resource]


def describe_amount(text: str, settings: LodgingSettings) -> dict[str, object]:
    amount = None
    with suppress(BadValueError):
        amount = parse_amount(text, settings.resource)
    return {"amount": amount, "resources": _describe_resources(settings)}
