"""Reads a column of figures: what each card prints, and the value that it plays with."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from generator.core.messages import Message
from generator.core.problems import Place
from generator.game.kind import Sources
from generator.game.list_cells import (
    list_cells,
    remove_markup,
)
from generator.game.list_kind import Entry
from generator.kinds.quartet import quantities
from generator.kinds.quartet.quantities import Amount, Quantity
from generator.kinds.quartet.trumps import Trump
from generator.tables import contents
from generator.tables.headings import make_label
from generator.tables.reading import Row
from generator.tables.roles import is_number_column
from generator.templating.language import Language

Winner = Literal["high", "low", "none"]
ARROWS: dict[Winner, str] = {"high": "▲", "low": "▼"}
_MARKS: dict[str, Winner] = {"▲": "high", "↑": "high", "▼": "low", "↓": "low"}
# Under these headings the older, the cheaper or the better placed wins, unless the game says otherwise.
_LOW_HEADINGS = (
    "baujahr", "erbaut", "gründung", "gegründet", "gründungsjahr", "platz", "rang", "verbrauch", "built", "founded",
    "rank", "consumption",
)  # fmt: skip
_NO_FIGURES = ("plz", "postleitzahl", "telefon", "code", "postcode", "zip", "phone", "field", "feld")
_NO_VALUE = "–"


@dataclass(frozen=True)
class Figure:
    column: str
    # Its heading without the unit, in the game's own language.
    label: str
    winner: Winner
    # The keys of the names by which a setting can call it.
    keys: Sequence[str]
    # For each entry.
    texts: Sequence[str]
    values: Sequence[Fraction | None]

    @property
    def trump(self) -> Trump:
        return Trump(self.values, self.winner == "low")

    def is_called(self, name: str) -> bool:
        return contents.make_key(name) in self.keys


def holds_figures(rows: Sequence[Row], column: str) -> bool:
    return contents.holds_mostly(list_cells(rows, column), _parse_cell)


def read_figure(entries: Sequence[Entry], column: str, chosen: Mapping[str, Winner], sources: Sources) -> Figure:
    """`chosen` holds the game's settings, by a label's key."""
    heading = make_label(entries[0].row.headings[column])
    marked = next((winner for mark, winner in _MARKS.items() if mark in heading), None)
    heading = " ".join(heading.translate(dict.fromkeys(map(ord, _MARKS))).split())
    label, unit = quantities.split_heading(heading)
    keys = [contents.make_key(name) for name in (label, heading, column, entries[0].row.headings[column])]
    winner = next(filter(None, map(chosen.get, keys)), None) or marked or _guess_winner(label, column)
    parsed = [_parse_cell(entry.row.cells[column]) for entry in entries]
    usual = _find_usual_sign(sources)
    sign = quantities.find_decimal_sign((own.number for own in parsed if own), usual)
    amounts = [own and quantities.measure_amount(own, unit, sign) for own in parsed]
    values = _keep_comparable(amounts)
    # A translation writes numbers its own way. So does a card whose list was typed with the other sign, since 1.200
    # would be misread at the table.
    swaps = (sign if winner in ARROWS else usual) != sources.language.decimal_sign
    doubtful = set(quantities.may_mean_thousands((own.number for own in parsed if own), sign))
    texts = []
    for entry, quantity, value in zip(entries, parsed, values, strict=True):
        cell, place, language = entry.row.cells[column], entry.row.at(column), sources.language
        if quantity:
            text = _write_quantity(quantity, unit, language, place, swaps_signs=swaps)
            if sign != usual and winner in ARROWS and quantities.is_ambiguous(quantity.number):
                sources.findings.warning(place, Message("quartet.ambiguous", text=cell, other=text))
            elif winner in ARROWS and quantity.number in doubtful:
                sources.findings.warning(place, Message("quartet.thousands", text=cell))
        else:
            text = cell and language.translate(cell, place, column)
        texts.append(f"{ARROWS[winner]} {text or _NO_VALUE}" if winner in ARROWS else text)
        if value is None and winner in ARROWS and cell not in ("-", _NO_VALUE):
            code = "other_unit" if quantity else "no_number" if cell else "no_value"
            sources.findings.warning(place, Message(f"quartet.figure.{code}", name=entry.name, text=cell))
    return Figure(column, label, winner, keys, texts, values)


def _write_quantity(
    quantity: Quantity, column_unit: str, language: Language, place: Place, *, swaps_signs: bool
) -> str:
    number, unit = quantities.swap_signs(quantity.text) if swaps_signs else quantity.text, quantity.unit or column_unit
    unit = unit if quantities.is_symbol(unit) else language.translate(unit, place, place.column)
    return number + unit if quantity.unit else f"{number} {unit}".strip()


def _parse_cell(cell: str) -> Quantity | None:
    return quantities.parse_quantity(remove_markup(cell))


def _guess_winner(label: str, column: str) -> Winner:
    if is_number_column(column) or label.casefold() in _NO_FIGURES:
        return "none"
    return "low" if label.casefold() in _LOW_HEADINGS else "high"


def _find_usual_sign(sources: Sources) -> str:
    """The decimal sign of the language that the list is written in."""
    code = sources.folder.language
    own = (
        Language(code, code, sources.folder, sources.findings) if sources.language.is_translation else sources.language
    )
    return "," if own.decimal_sign == "," else "."


def _keep_comparable(amounts: Sequence[Amount | None]) -> list[Fraction | None]:
    """Keeps the amounts in the column's most frequent measure. A bare number takes the unit of the others."""
    measures = Counter(amount.measure for amount in amounts if amount and amount.measure)
    main = max(measures, key=measures.__getitem__, default="")
    factors = {amount.factor for amount in amounts if amount and amount.measure == main}

    def convert(amount: Amount | None) -> Fraction | None:
        if amount and amount.measure == main:
            return amount.size * amount.factor
        # Among grams and kilograms, nobody knows what a bare 5 is. Zero is the same in any unit.
        is_clear = amount and not amount.measure and (len(factors) == 1 or not amount.size)
        return amount.size * min(factors) if amount and is_clear else None

    return list(map(convert, amounts))
