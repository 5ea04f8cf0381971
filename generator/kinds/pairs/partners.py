"""Finds the columns of a list that hold each entry's partner."""

from collections.abc import Sequence

from generator.game.list_cells import (
    holds_pictures,
    is_varied,
    list_cells,
)
from generator.tables import contents
from generator.tables.reading import Row
from generator.tables.roles import is_number_column

_HEADINGS = (
    "partner", "gegenstück", "gegenteil", "paar", "gehört_zu", "passt_zu", "dazu", "karte_2", "karte_b", "wort_2",
    "begriff_2", "name_2", "rechts", "pair", "match", "opposite", "goes_with", "belongs_to", "card_2", "card_b",
    "word_2", "title_2", "right",
)  # fmt: skip


def find_partner_words(rows: Sequence[Row], free: Sequence[str]) -> str:
    """The answer, a column of a usual heading, or else the only one whose words differ from row to row."""
    columns = [column for column in free if not holds_pictures(rows, column)]
    if named := next((column for column in (rows[0].roles.get("answer"), *_HEADINGS) if column in columns), ""):
        return named
    varied = [column for column in columns if not is_number_column(column) and is_varied(list_cells(rows, column))]
    # Beside other columns, a figure only describes its entry. Alone it can be a year or the result of a sum.
    is_figure = len(varied) == 1 and contents.holds_mostly(list_cells(rows, varied[0]), lambda cell: cell[0].isdigit())
    others = [column for column in columns if column not in varied and not is_number_column(column)]
    return varied[0] if len(varied) == 1 and not (is_figure and others) else ""


def find_partner_pictures(rows: Sequence[Row], free: Sequence[str]) -> str:
    # A column that repeats one picture is a deck's back or emblem.
    return next((own for own in free if holds_pictures(rows, own) and is_varied(list_cells(rows, own))), "")
