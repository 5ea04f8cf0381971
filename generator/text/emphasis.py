"""Decides which stars and underscores mark emphasis. Those of a sum, a footnote or a gap print as they are typed."""

import re
from typing import NamedTuple

STYLES = {"*": ("italic",), "**": ("bold",), "***": ("bold", "italic"), "_": ("italic",)}
_WORDY = re.compile(r"[^\s*_.·-]")
# Stars between two factors, as in (2+3)*(4+1), (a+b)*c and x**2.
_OPERATOR = re.compile(r"(?<=[^\W_]|[)\]}%°€$!])\*+[-−]?[\d(\[√]|(?<=[)\]])\*+[^\W_]|(?<=\})\*+\{")
_INSIDE_WORD = re.compile(r"(?<=[A-Za-zÀ-ž])\*+[A-Za-zÀ-ž]")
_FIGURES = re.compile(r"[\d\s()+−:/.,-]+")
_CLOSERS, _OPENERS = ")],;", "(["


class Pair(NamedTuple):
    """Where a mark stands before and after the words that it emphasises."""

    mark: str
    opening: int
    closing: int


def pair_marks(text: str, marks: list[re.Match[str]]) -> list[Pair]:
    """Pair the runs of stars and underscores in a text.

    A single sign counts only at the edge of a word, so that "Spieler*innen" keeps its star.
    """
    pairs = []
    waiting: dict[str, int] = {}
    # Where the last two runs of underscores start.
    underscores = -1, -1
    for token in marks:
        mark, (start, end) = token[0], token.span()
        underscores = (underscores[1], start) if "_" in mark else underscores
        before, after = text[start - 1 : start] or " ", text[end : end + 1] or " "
        is_single = len(mark) == 1
        if mark not in STYLES or (is_single and _OPERATOR.match(text, start)):
            continue
        if mark in waiting and not (before.isspace() or before in _OPENERS or (is_single and after.isalnum())):
            pair = Pair(mark, waiting.pop(mark), start)
            if _is_emphasis(text, pair, has_gap=underscores[0] > pair.opening):
                pairs.append(pair)
        elif not (after.isspace() or (after in _CLOSERS and not before.isspace()) or (is_single and before.isalnum())):
            waiting[mark] = start
    return pairs


def _is_emphasis(text: str, pair: Pair, *, has_gap: bool) -> bool:
    mark, opening, closing = pair
    words = text[opening + len(mark) : closing]
    # Signs alone, as in the Morse code _._, are no emphasis.
    if not _WORDY.search(words):
        return False
    if mark == "_":
        # A further gap between them, as in "_pf_l und Banan_", shows that these two are gaps too.
        return not has_gap
    if _OPERATOR.match(text, opening) and _OPERATOR.match(text, closing):
        return False
    # Stars inside two different words stand for letters or powers, as in "Sch**ße und A**ch" and "a**b + c**d".
    if " " in words and _INSIDE_WORD.match(text, opening) and _INSIDE_WORD.match(text, closing):
        return False
    # A sum with uneven spaces, as in "3 *(4+1)* 2".
    left, right = text[max(0, opening - 2) : opening].strip(), text[closing + 1 : closing + 3].strip()
    return not (mark == "*" and left[-1:].isdigit() and right[:1].isdigit() and _FIGURES.fullmatch(words))


def find_possible_gaps(text: str, marks: list[re.Match[str]]) -> str:
    """Return the first words in italics whose underscores could as well stand for missing letters, if there are any.

    One word within a sentence, as in "Lauf _schnell_ weg", is taken for italics unless the text has other gaps.
    """
    pairs = [pair for pair in pair_marks(text, marks) if pair.mark == "_"]
    has_other_gaps = sum("_" in mark[0] for mark in marks) > 2 * len(pairs)
    for _, opening, closing in pairs:
        words = text[opening + 1 : closing]
        # What follows a missing first letter is in lower case, unless all is in capitals.
        could_be_gaps = words[0].isalpha() and words[-1].isalpha() and (words[0].islower() or words.isupper())
        is_in_sentence = words.isalpha() and len(text.strip()) > len(words) + 3
        if could_be_gaps and (has_other_gaps or not is_in_sentence):
            return words
    return ""
