"""The columns of a quiz: its choices, and what would give its answer away."""

import re
from collections.abc import Collection, Mapping, Sequence

from generator.core.cells import get_original
from generator.tables import contents

_CHOICE = re.compile(r"(?:(?:antwort|answer|option|choice)_?)?([a-f]|_?[1-6])")
# All choices in one cell.
_CHOICES = re.compile(r"antworten|answers|option|choice|auswahl|möglichkeit")
_WRONG = re.compile(r"(falsche?|wrong|incorrect|distractor|distraktor)(_(antwort|answer|option))?_?\d?")
_ANSWER = re.compile(
    r"(l(ö|oe)sung|aufl(ö|oe)sung|richtig|korrekt|correct|solution).*|stimmt|(wahr|true)_((oder|or)_)?(falsch|false)"
    r"|.+_(hinten|rückseite|back)|(?!falsch|wrong|incorrect).+(antwort|answer)"
)
_EXPLANATION = re.compile(r"erkl[aä]|erl[aä]uter|begr[uü]nd|l[oö]sung|richtig|falsch|explan|solution|correct|wrong")
_NUMBERED_ANSWER = re.compile(r"(?:antwort|answer)(_?\d+)")


def is_choice(column: str, columns: Collection[str]) -> bool:
    """Whether it holds one of a question's choices, such as "B" or "Antwort 2"."""
    return bool(_CHOICE.fullmatch(column)) and not answers_own_question(column, columns)


def is_wrong_answer(column: str) -> bool:
    return bool(_WRONG.fullmatch(column))


def is_answer(column: str, columns: Collection[str]) -> bool:
    """Whether the heading is one of the many for an answer, such as "Lösungswort" or "Correct option"."""
    return bool(_ANSWER.fullmatch(column)) or answers_own_question(column, columns)


def offers_choices(column: str, columns: Collection[str]) -> bool:
    return is_choice(column, columns) or (bool(_CHOICES.search(column)) and not is_answer(column, columns))


def gives_answer_away(column: str, rows: Sequence[Mapping[str, str]], answer: str) -> bool:
    """By its heading, or because its cells mostly hold the answer, as a sentence beside a word to learn does."""
    if offers_choices(column, rows[0]):
        return False
    filled = [(row[answer].casefold(), row[column].casefold()) for row in rows if row[column] and row[answer]]
    holding = sum(len(word) > 2 and word in cell for word, cell in filled)
    return is_answer(column, rows[0]) or bool(_EXPLANATION.search(column)) or 2 * holding > len(filled)


def spell_out_answer(cells: Mapping[str, str], answer: str) -> Mapping[str, str]:
    """An answer that is only a choice's letter or number gets that choice's words: "B: Rhein"."""
    if len(key := get_original(cells.get(answer, "")).rstrip(").").lower()) != 1:
        return cells
    choices = {
        found[1][-1]: cell for name, cell in cells.items() if name != answer and (found := _CHOICE.fullmatch(name))
    }
    # Among the choices 2, 4 and 6, the answer 2 may be the number itself.
    if not choices.get(key) or key in map(contents.make_key, choices.values()):
        return cells
    return {**cells, answer: f"{key.upper()}: {choices[key]}"}


def answers_own_question(column: str, columns: Collection[str]) -> bool:
    """As "Antwort 2" does beside "Frage 2"."""
    found = _NUMBERED_ANSWER.fullmatch(column)
    return bool(found and any(word + found[1] in columns for word in ("frage", "question")))
