"""What a table holds, as far as its design depends on it."""

import re
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from generator.tables import contents, questions
from generator.tables.headings import find_role, make_label
from generator.tables.reading import Row
from generator.tables.roles import is_number_column
from generator.templating.layouts import categories
from generator.templating.layouts.estimates import pick_longest
from generator.templating.layouts.figures import Figures
from generator.templating.layouts.filling import DeckData, join_paragraphs, label_figures, label_paragraphs
from generator.templating.layouts.schema import Labels

# A column is a paragraph and no figure if its longest cell, or its usual one, has more characters than this.
_LONGEST_FIGURE, _USUAL_FIGURE = 32, 22
_MEASURED_PICTURES = 7


class Paragraphs(NamedTuple):
    # As a layout names them: by role, or else by heading.
    names: tuple[str, ...] = ()
    longest: tuple[str, ...] = ()
    longest_word: str = ""


@dataclass(frozen=True)
class Survey:
    # The longest titles, and one that is longer than most.
    titles: tuple[str, ...]
    long_title: str
    text: Paragraphs
    figure_names: tuple[str, ...]
    figure_labels: Labels
    figures: Figures
    # The usual width of its pictures over their height, or 0 if it has none.
    aspect: float
    has_drawings: bool
    lacks_pictures: bool
    small_pictures: tuple[str, ...]
    # The role whose words name a card's category, or "".
    category: str
    category_names: tuple[str, ...]
    has_symbols: bool
    number: str
    is_question: bool
    answer: Paragraphs
    # The other columns that belong on the back.
    explanation: Paragraphs
    # As a layout names its column, or "".
    answer_picture: str
    answer_label: str

    @property
    def has_body(self) -> bool:
        return bool(self.text.names or self.figure_names or self.small_pictures)

    @property
    def has_back(self) -> bool:
        return bool(self.answer.names or self.answer_picture)


def survey_deck(deck: DeckData, measure_aspect: Callable[[str], float], *, has_own_back: bool) -> Survey:
    """With `has_own_back`, no column but the answer is kept for the back."""
    rows, first = deck.rows, deck.rows[0]

    def list_cells(column: str) -> list[str]:
        return [cell for row in rows if (cell := row.cells.get(column))]

    def list_role_cells(role: str) -> list[str]:
        return [cell for row in rows if (cell := row[role])]

    others = [column for column in deck.others if list_cells(column)]
    number = next((own for own in others if is_number_column(own) and max(map(len, list_cells(own))) < 9), "")
    pictures = [column for column in others if contents.holds_mostly(list_cells(column), contents.is_picture)]
    others = [column for column in others if column not in (number, *pictures)]
    long = [column for column in others if _holds_paragraphs(column, list_cells(column), first)]
    answer_column = first.roles.get("answer", "")
    answers, titles, texts = list_cells(answer_column), list_role_cells("title"), list_role_cells("text")
    has_answers, has_answer_pictures = bool(answers), contents.holds_mostly(answers, contents.is_picture)
    is_quiz = has_answers and not has_own_back
    wrong = [own for own in others if is_quiz and not has_answer_pictures and questions.is_wrong_answer(own)]
    behind = [own for own in others if is_quiz and own not in wrong and _belongs_to_answer(own, rows, own in long)]
    short = [column for column in others if column not in (*long, *behind)]
    labels: Labels = "none" if _is_series(short, first) else "headings"
    if wrong:
        long, short, labels = [own for own in (*long, *short) if own not in wrong], [answer_column, *wrong], "mixed"
    shown_behind = [own for own in pictures if is_quiz and not has_answer_pictures and questions.is_answer(own, ())][:1]
    more_answers = [own for own in behind if questions.answers_own_question(own, first.cells)]
    grouping, links = categories.find_grouping_role(rows), list(dict.fromkeys(list_role_cells("image")))
    # A colour's name is worth printing, and its code is not.
    is_named = grouping == "category" or (
        grouping == "colour" and contents.holds_mostly(list_role_cells("colour"), str.isalpha)
    )
    aspects = [aspect for link in links[:: len(links) // _MEASURED_PICTURES + 1] if (aspect := measure_aspect(link))]
    return Survey(
        titles=_pick_titles(titles),
        long_title=sorted(titles, key=_measure_longest_word)[len(titles) * 3 // 4] if titles else "",
        text=_collect_paragraphs(rows, [own for own in long if own not in behind], "text" if texts else ""),
        figure_names=_name_columns(first, short),
        figure_labels=labels,
        figures=Figures.of(rows, label_figures(first, short, labels)),
        aspect=statistics.median_low(aspects or [1]) if links else 0,
        has_drawings=any(map(deck.is_drawing, links[:_MEASURED_PICTURES])),
        lacks_pictures=not all(row["image"] for row in rows),
        small_pictures=_name_columns(first, [own for own in pictures if own not in shown_behind]),
        category=grouping if is_named else "",
        category_names=pick_longest(list_role_cells(grouping)) if is_named else (),
        has_symbols=bool(grouping),
        number=number and _name_columns(first, [number])[0],
        is_question=has_answers or contents.holds_mostly(texts, lambda cell: cell.endswith("?")),
        answer=_collect_paragraphs(rows, more_answers, "answer" if has_answers and not has_answer_pictures else ""),
        explanation=_collect_paragraphs(rows, [own for own in behind if own not in more_answers]),
        answer_picture="answer" if has_answer_pictures else "".join(_name_columns(first, shown_behind)),
        answer_label="" if more_answers else _label_answer(answer_column, first.headings.get(answer_column, "")),
    )


def _holds_paragraphs(column: str, cells: list[str], row: Row) -> bool:
    usual = statistics.median(map(len, cells))
    is_long = max(map(len, cells)) > _LONGEST_FIGURE or usual > _USUAL_FIGURE
    is_prose = is_long or contents.holds_mostly(cells, lambda cell: " " in cell and cell.endswith(("?", ".", "!")))
    return (is_prose and not questions.is_choice(column, row.cells)) or any("\n" in cell for cell in cells)


def _belongs_to_answer(column: str, rows: Sequence[Row], is_long: bool) -> bool:
    first = rows[0]
    order, answer = list(first.cells), first.roles["answer"]
    if questions.offers_choices(column, order):
        return False
    is_question = contents.holds_mostly((row.cells[column] for row in rows), lambda cell: cell.endswith("?"))
    follows_answer = order.index(column) > order.index(answer) and "text" in first.roles and not is_question
    is_answer_too = (find_role(column) or [""])[0] == "answer"
    is_spoiler = questions.gives_answer_away(column, [row.cells for row in rows], answer)
    return is_spoiler or is_answer_too or (is_long and follows_answer)


def _is_series(columns: Sequence[str], row: Row) -> bool:
    """Whether the headings only count through, as "Tabu 1" to "Tabu 5" do. A question's choices keep theirs."""
    stems = {found and found[1] for found in (re.fullmatch(r"(\D{3,}?)_?\d+", column) for column in columns)}
    is_words = not any(
        contents.is_number(row.cells[column]) or questions.is_choice(column, row.cells) for column in columns
    )
    return len(columns) > 2 and len(stems) == 1 and None not in stems and is_words


def _pick_titles(titles: list[str]) -> tuple[str, ...]:
    """The longest titles, and the one with the longest word."""
    with_longest_word = max(titles, key=_measure_longest_word, default="")
    return tuple(filter(None, dict.fromkeys((*pick_longest(titles), with_longest_word))))


def _measure_longest_word(text: str) -> int:
    return max(map(len, text.split()))


def _collect_paragraphs(rows: Sequence[Row], columns: list[str], role: str = "") -> Paragraphs:
    """The column of `role`, if one is given, goes before the other columns."""
    first, names = rows[0], _name_columns(rows[0], columns)
    if role:
        column = first.roles.get(role, role)
        columns, names = [column, *columns], (*(_name_columns(first, [role]) if column == role else [role]), *names)
    labels, answer = label_paragraphs(first, columns), columns[0] if role == "answer" else ""
    texts = [join_paragraphs(questions.spell_out_answer(row.cells, answer), labels) for row in rows] if names else []
    return Paragraphs(names, pick_longest(texts), max(" ".join(texts).split(), key=len, default=""))


def _name_columns(row: Row, columns: Sequence[str]) -> tuple[str, ...]:
    """A layout reads best with the headings as they are written, unless one would be taken for something else."""
    names = {column: row.headings.get(column, column) for column in columns}
    names |= {column: column for column, heading in names.items() if "." in heading[:6]}
    # In lower case, such a heading would stand for the column that has the role of this name.
    return tuple(name if row.roles.get(name, column) == column else name.upper() for column, name in names.items())


def _label_answer(column: str, heading: str) -> str:
    is_of_program = column in ("back", "rückseite") or heading == "answer"
    return "" if is_of_program else make_label(heading)
