"""Reads what the rows of lodgings and events have in common: a picture, and columns that the user added."""

from collections.abc import Sequence

from generator.game.decks.rows import add_framing, read_row_values
from generator.game.kind import Sources
from generator.game.variants import CONDITION
from generator.tables.header import PICTURE_COLUMNS
from generator.tables.reading import Row

EVENT_EXTRAS = ("id", "title", "effect", "image", "count", CONDITION)
OWN_COLUMNS = (*EVENT_EXTRAS, *PICTURE_COLUMNS, "name", "colour", "price", "rent", "text")


def read_image(row: Row, default: str, sources: Sources) -> str:
    with sources.findings.at(row.at("image")):
        return add_framing(sources.folder.picture(row["image"] or default).name, row, "image", sources.findings)
    return ""


def read_extra_columns(row: Row, templates: Sequence[str], sources: Sources) -> tuple[tuple[str, str], ...]:
    """Returns the cells of the columns that the user added, if one of the templates uses them."""
    others = {name: cell for name, cell in row.cells.items() if name not in OWN_COLUMNS}
    used, printed = (
        {name for template in templates if others for name in sources.templates.list_variables(template, printed=only)}
        for only in (False, True)
    )
    return tuple(item for item in read_row_values(Row(row.place, others), printed, sources).items() if item[0] in used)
