"""Decides what each column of a list is: its title, its text, its picture, and so on."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence

from generator.core.cells import get_original
from generator.folder.settings import Role
from generator.tables import contents
from generator.tables.headings import find_role, find_role_by_ending, is_language, make_label
from generator.tables.reading import Row

# Each has a colour and a symbol of its own.
MOST_CATEGORIES = 12
_LONGEST_TITLE, _LONGEST_CATEGORY = 40, 30
_NUMBER_HEADINGS = ("id", "nr", "no", "nummer", "number", "number_sign", "lfd_nr", "kartennummer", "card_number")
# One of the choices of a quiz question.
CHOICE = re.compile(r"((antwort|answer|option)_?)?([a-f]|_?[1-6])")


def is_number_column(column: str) -> bool:
    """Whether the heading is that of a running number, such as "#" or "Nr."."""
    return column in _NUMBER_HEADINGS


def assign_roles(
    rows: Sequence[Row],
    wanted: Collection[str],
    chosen: Mapping[str, str],
    taken: Collection[str],
    shown: Collection[str],
    *,
    guesses: bool,
) -> dict[str, str]:
    """Finds a column for as many of the wanted roles as it can, by their headings and then by their cells.

    `chosen` holds roles that are settled, and `taken` the columns that have another job. Those in `shown` are printed
    anyway, and get a role only by their heading. With `guesses`, a list of any headings gets a title or a text.
    """
    free = {
        column: [row.cells[column] for row in rows]
        for column in rows[0].cells
        if column not in taken and column not in chosen.values() and not column.endswith(("_focus", "_zoom"))
    }
    roles = dict(chosen)

    def give(role: Role, candidates: Sequence[str]) -> None:
        if role in wanted and role not in roles and (column := next((own for own in candidates if own in free), "")):
            roles[role] = column
            del free[column]

    def list_columns(holds: Callable[[list[str]], bool]) -> list[str]:
        return [column for column, cells in free.items() if holds(cells)]

    pictures = list_columns(lambda cells: contents.holds_mostly(cells, contents.is_picture))
    by_word = sorted((found[1], found[0], column) for column in free if (found := find_role(column)))
    # A column that is filled goes before an empty one of the same role.
    by_word.sort(key=lambda entry: not any(free[entry[2]]))
    for _, role, column in by_word:
        if _suits(role, free[column]) and (role in ("image", "answer") or column not in pictures):
            give(role, [column])
    for column in shown:
        free.pop(column, None)
    give("image", pictures)
    if "image" not in roles and "credit" not in chosen and roles.get("credit", "credit") != "credit":
        # Without pictures, an "Artist" is something to print.
        column = roles.pop("credit")
        free[column] = [row.cells[column] for row in rows]
    if guesses:
        words = [column for column in list_columns(_holds_words) if column not in pictures]
        _guess_roles({column: free[column] for column in words}, list(free), roles, give)
        if not shown and not {"title", "text", "image"} & roles.keys():
            # A list of numbers, or one whose only heading was taken for another role.
            give("title", sorted(list_columns(any), key=is_number_column))
            if "title" not in roles and (other := next(filter(roles.get, ("category", "colour", "answer")), "")):
                roles["title"] = roles.pop(other)
    return roles


def _guess_roles(
    words: Mapping[str, list[str]], free: list[str], roles: dict[str, str], give: Callable[[Role, Sequence[str]], None]
) -> None:
    """`words` holds the columns of words that have no role yet."""
    names = [column for column in words if not is_number_column(column) and not CHOICE.fullmatch(column)]
    for column in names:
        if (role := find_role_by_ending(column)) and _suits(role, words[column]):
            give(role, [column])
    names = [column for column in names if column not in roles.values()]
    groups = [column for column in names if _is_grouping(words[column])]
    first = next((column for column in names if column not in groups), "")
    if first and "text" not in roles and "title" not in roles:
        is_short = contents.holds_mostly(
            words[first], lambda cell: len(cell) <= _LONGEST_TITLE and cell[-1] not in "?.!"
        )
        give("title" if is_short else "text", [first])
    elif (
        first and first == next(iter(free)) and "answer" not in roles and max(map(len, words[first])) <= _LONGEST_TITLE
    ):
        give("title", [first])
    if first in roles.values() and len(names) > 1:
        is_question = contents.holds_mostly(words[first], lambda cell: cell.endswith("?"))
        if is_language(first):
            give("answer", [column for column in names if is_language(column)])
        elif is_question and not make_label(first):
            give("answer", free[-1:])
    give("category", groups)


def _suits(role: Role, cells: list[str]) -> bool:
    """Whether the cells can be meant so: "Menge" may hold "200 g", and "Farbe" "Herz"."""
    if not any(cells):
        return True
    match role:
        case "count":
            return contents.holds_mostly(cells, lambda cell: re.fullmatch(r"\d+([.,]0+)?", get_original(cell)))
        case "colour":
            return contents.holds_mostly(cells, contents.read_colour)
        case "category":
            return _holds_words(cells) and _has_few_values(cells)
    return True


def _holds_words(cells: list[str]) -> bool:
    return (
        any(cells)
        and not contents.holds_mostly(cells, lambda cell: cell[0].isdigit() and len(cell) < 12)
        and not (contents.holds_mostly(cells, contents.is_number))
    )


def _has_few_values(cells: list[str]) -> bool:
    return (
        len({contents.make_key(cell) for cell in cells if cell}) <= MOST_CATEGORIES
        and max(map(len, cells)) <= _LONGEST_CATEGORY
    )


def _is_grouping(cells: list[str]) -> bool:
    """Whether a few words repeat down the column, as "Wolf" and "Dorf" would. "Ja" and "Nein" name no group."""
    values = {contents.make_key(cell) for cell in cells if cell}
    is_tick = not values.isdisjoint(("ja", "nein", "yes", "no", "x", "true", "false", "wahr", "falsch"))
    return all(cells) and not is_tick and 1 < len(values) <= len(cells) / 2 and _has_few_values(cells)
