"""Parses a field's effect, in German or English. Both the words on the board and the proofs use the result."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from generator.core.messages import Message
from generator.core.problems import BadValueError
from generator.folder.values import make_slug

MOST_SKIPS = 3
_LONGEST = 200
# Each word stands for a letter, and `_FORMS` are patterns of these letters. N is a number. Words of "" mean nothing.
_WORDS = {
    "F": "vor vorwaerts weiter vorruecken vorgehen vorziehen weitergehen forward forwards ahead advance on plus",
    "B": "zurueck rueckwaerts zurueckgehen zurueckziehen back backward backwards return minus",
    "U": "leiter hoch hinauf rauf klettere kletter klettert ladder up climb",
    "D": "rutsche rutsch rutscht runter hinunter hinab schlange slide down snake chute",
    "T": "zu zum zur nach auf bis ins an to goto",
    "M": "move",
    "S": "aussetzen aus pause pausieren skip miss lose",
    "A": "nochmal nochmals erneut again another extra",
    "C": "karte aufgabe aufgabenkarte ereigniskarte card task",
    "P": "feld felder schritt schritte field fields space spaces square squares step steps",
    "R": "runde runden mal zug turn turns round rounds",
    "W": "wuerfle wuerfel wuerfelt wuerfeln roll throw",
    "": "gehe geh geht gehen ziehe zieh zieht ziehen ruecke rueck rueckt laufe lauf lauft springe spring springt setze"
    " setz setzt nimm nehmt du ihr darfst duerft musst muesst bitte ab um den das die der nr"
    " go jump draw take you the",
}
_LETTERS = {word: letter for letter, words in _WORDS.items() for word in words.split()}
_NUMBER_WORDS = (
    "ein eine einen eins one a once", "zwei two twice", "drei three", "vier four", "fuenf five", "sechs six",
    "sieben seven", "acht eight", "neun nine", "zehn ten", "elf eleven", "zwoelf twelve",
)  # fmt: skip
_NUMBERS = {word: number for number, words in enumerate(_NUMBER_WORDS, 1) for word in words.split()}
_SPELLINGS = (
    (r"-+>|=>|→", " to "), (r"\+\s*(?=\d)", " plus "), (r"[-−–]\s*(?=\d)", " minus "), (r"(?<=\d)\s*[x×]", " mal "),
    (r"noch\s+(ein\s*)?mal", "nochmal"), (r"\b(ein|zwei|drei)mal\b", r"\1 mal"),
)  # fmt: skip
_FORMS = {
    "move": "M?(FNP?|NP?F)|MNP?", "back": "M?(BNP?|NP?B)", "skip": "S(N?R|N)?|NR?S", "again": "W?A[WR]?",
    "card": "N?C+", "goto": "M?[FBUD]*T+P?N[FBUD]?",
}  # fmt: skip
_NOTHING = ("", "nichts", "keine", "keiner", "none", "nothing")

Verb = Literal["goto", "move", "back", "skip", "again", "card"]


class Effect(NamedTuple):
    verb: Verb
    # The field for `goto`, the steps for `move` and `back`, and the turns for `skip`.
    number: int = 1

    def __str__(self) -> str:
        is_bare = self.verb in ("skip", "again", "card") and self.number == 1
        return self.verb if is_bare else f"{self.verb} {self.number}"

    def find_target(self, field: int) -> int:
        """Returns where it sends a pawn from `field`, which may be off the track."""
        return {"goto": self.number, "move": field + self.number, "back": field - self.number}.get(self.verb, field)


def parse_effect(text: str, field: int, goal: int, titles: Mapping[str, int]) -> Effect | None:
    """Parses the effect of `field`, such as "3 Felder vor". `titles` gives the field for the slug of each title."""
    unreadable = BadValueError(Message("track.effect.unreadable", text=text))
    if len(text) > _LONGEST or re.search(r"\d[.,]\d", text):
        raise unreadable
    if text.strip(" -–—.").casefold() in _NOTHING:
        return None
    names = {"start": 0, "anfang": 0, "ziel": goal, "goal": goal, "finish": goal, **titles}
    letters, numbers = _read_words(text, names)
    verbs: tuple[Verb, ...] = ("goto", "move", "back", "skip", "again", "card")
    if not (verb := next((verb for verb in verbs if re.fullmatch(_FORMS[verb], letters)), None)):
        raise unreadable
    effect, most = Effect(verb, *numbers), {"skip": MOST_SKIPS, "card": 1}.get(verb, goal)
    if verb == "goto":
        _check_target(text, letters, effect.number - field, is_on_track=effect.number <= goal, goal=goal)
    elif not 1 <= effect.number <= most:
        raise BadValueError(Message("track.effect.range", text=text, most=most))
    return effect


def _read_words(text: str, names: Mapping[str, int]) -> tuple[str, list[int]]:
    """Returns a letter for each word that means something, with "?" for an unknown one, and the numbers among them."""
    spelt = text.casefold()
    for pattern, replacement in _SPELLINGS:
        spelt = re.sub(pattern, replacement, spelt)
    words = re.findall(r"[0-9]+|[^-0-9]+", make_slug(spelt))
    letters, numbers = "", list[int]()
    for at, word in enumerate(words):
        if letters.endswith(("T", "TP")) and not word.isdigit() and (name := "-".join(words[at:])) in names:
            return letters + "N", [*numbers, names[name]]
        if letters.endswith("T") and word in names and _LETTERS.get("-".join(words[at + 1 :])) in ("F", "B"):
            letters, numbers = letters + "N", [*numbers, names[word]]
        elif word in _LETTERS:
            letters += _LETTERS[word]
        elif word in _NUMBERS or re.fullmatch("[0-9]+", word):
            letters, numbers = letters + "N", [*numbers, _NUMBERS.get(word) or int(word)]
        else:
            letters += "?"
    return letters, numbers


def _check_target(text: str, letters: str, steps: int, *, is_on_track: bool, goal: int) -> None:
    if not is_on_track:
        raise BadValueError(Message("track.effect.beyond", text=text, goal=goal))
    if not steps:
        raise BadValueError(Message("track.effect.same_field", text=text))
    if set(letters) & set("BD" if steps > 0 else "FU"):
        raise BadValueError(Message("track.effect.direction", text=text))
