"""Reads the figures of a list as players would: "1.200 kg", "ca. 3,5 m", "20–30 cm", "2 Mio."."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

_NUMBER = r"\d{1,3}(?:['’ \u00a0\u202f]\d{3}){1,6}(?:[.,]\d{1,12})?|\d{1,18}(?:[.,:]\d{1,12}){0,6}"
_QUANTITY = re.compile(
    r"(?P<before>(?:(?:ca|etwa|rund|um|bis|zu|über|max|about|approx|up|to|over|c)\.?\s*|[~≈<>≤≥€$£]\s*){0,3})"
    rf"(?:(?P<first>[-−–+]?(?:{_NUMBER}))\s*(?:[-–]|bis|to)\s*)?(?P<number>[-−–+]?(?:{_NUMBER}))(?:,[-–])?"
    r"\s*(?P<unit>(?:[^\d\s:+–-][^\d]{0,24}(?:(?<=m)[23])?)?)",
    re.IGNORECASE,
)
_GROUPED = {sign: re.compile(rf"[1-9]\d{{0,2}}(\{sign}\d{{3}})+") for sign in ".,"}
_OTHER_SIGN = {".": ",", ",": "."}
_HEADING_UNIT = re.compile(r"(?P<label>.+?)\s*[(\[](?:in )?(?P<unit>[^()\[\]]{1,14})[)\]]")
_HEADING_IN = re.compile(r"(?P<label>.+?),? in (?P<unit>\S{1,14})")
# For each kind of measure: its units by their size.
_MEASURES = {
    "mass": {"mg": "1/1000", "g gramm gram grams": "1", "kg kilo kilogramm": "1e3", "t tonnen tonne tonnes": "1e6"},
    "length": {
        "mm millimeter": "1", "cm zentimeter": "10", "dm": "100", "m meter metern metre metres meters": "1e3",
        "km kilometer kilometern": "1e6",
    },
    "area": {"m² m2 qm": "1", "ha hektar": "1e4", "km² km2 qkm": "1e6"},
    "volume": {"ml": "1", "cl": "10", "l liter litern litre litres": "1e3", "m³ m3": "1e6"},
    "speed": {"km/h kmh": "1", "m/s": "3.6", "mph": "1.609344"},
    "time": {
        "s sek sec": "1", "Sekunden sekunde second seconds": "1", "min": "60", "Minuten minute minutes": "60",
        "h std": "3600", "Stunden stunde hour hours": "3600", "Tage tag tagen day days": "86400",
        "Wochen woche week weeks": "604800", "Monate monat monaten month months": "2629800",
        "Jahre jahr jahren j year years": "31557600",
    },
    "money": {"€ euro eur": "100", "ct cent": "1"},
}  # fmt: skip
_UNITS = {
    name.casefold(): (measure, Fraction(size))
    for measure, units in _MEASURES.items()
    for names, size in units.items()
    for name in names.split()
}
_MULTIPLES = {
    **dict.fromkeys(("tsd", "tausend", "thousand"), 10**3),
    **dict.fromkeys(("mio", "mill", "million", "millionen"), 10**6),
    **dict.fromkeys(("mrd", "milliarde", "milliarden", "bn"), 10**9),
}
_BEFORE_CHRIST = ("vchr", "bc", "bce")
_ANNO_DOMINI = ("nchr", "ad", "ce")
# "in Jahren" is printed as "12 Jahre".
_DATIVES = {"jahren", "monaten", "tagen", "metern", "kilometern", "zentimetern", "litern", "punkten"}
# Units that are words are compared by this many first letters, so that a singular equals its plural.
_STEM = 2


class Quantity(NamedTuple):
    """A cell that holds a number, taken apart. Of a range, `number` is the end."""

    # The cell up to its unit.
    text: str
    number: str
    unit: str


class Amount(NamedTuple):
    """Amounts of one `measure` can be compared by `size` times the `factor` of their unit."""

    measure: str
    size: Fraction
    factor: Fraction = Fraction(1)


def split_heading(heading: str) -> tuple[str, str]:
    """Returns the label and the unit of "Gewicht (kg)", "Höhe in m" or "Tempo km/h"."""
    label, _, last = heading.rpartition(" ")
    found = _HEADING_UNIT.fullmatch(heading)
    if not found and (found := _HEADING_IN.fullmatch(heading)):
        # "Einwohner in Bayern" has none.
        unit = _fold(found["unit"])
        is_unit = any(unit in known for known in (_UNITS, _MULTIPLES, _DATIVES)) or len(unit) <= 3
        found = found if is_unit else None
    if found:
        unit = found["unit"]
        return found["label"], unit[:-1] if unit.casefold() in _DATIVES else unit
    return (label.rstrip(" ,/"), last) if label and last in (*_UNITS, "%", "°C") else (heading, "")


def parse_quantity(cell: str) -> Quantity | None:
    if len(cell) > 60 or not (found := _QUANTITY.fullmatch(cell := cell.strip())):
        return None
    quantity = Quantity(cell[: found.start("unit")], found["number"], found["unit"])
    return quantity if _read_number(quantity.number, ",") is not None else None


def find_decimal_sign(numbers: Iterable[str], usual: str) -> str:
    """The sign that the numbers of a column show to be the decimal one, and `usual` if they show none or both."""
    signs = {sign for number in numbers if not is_ambiguous(number) for sign in _list_decimal_signs(_strip(number))}
    return signs.pop() if len(signs) == 1 else usual


def is_ambiguous(number: str) -> bool:
    """Whether it is like 1.200, which is a thousand times more in German than in English."""
    return bool(re.fullmatch(r"[-−–+]?[1-9]\d{0,2}[.,]\d{3}", number))


def may_mean_thousands(numbers: Iterable[str], decimal_sign: str) -> list[str]:
    """Returns the numbers like 1,250 that count as decimals, if all others are whole and some are in the hundreds."""
    written = list(numbers)
    doubtful = [number for number in written if is_ambiguous(number) and decimal_sign in number]
    others = [_strip(number) for number in written if not is_ambiguous(number)]
    return doubtful if all(map(str.isdigit, others)) and any(len(own) >= 3 for own in others) else []


def measure_amount(quantity: Quantity, column_unit: str, decimal_sign: str) -> Amount:
    size, words = _read_number(quantity.number, decimal_sign) or Fraction(), (quantity.unit or column_unit).split()
    if words and _fold(words[0]) in _MULTIPLES:
        size *= _MULTIPLES[_fold(words.pop(0))]
        words = words or [word for word in column_unit.split() if _fold(word) not in _MULTIPLES]
    if (unit := _fold("".join(words))) in (*_BEFORE_CHRIST, *_ANNO_DOMINI):
        return Amount("", -size if unit in _BEFORE_CHRIST else size)
    known = _UNITS.get(unit) or _UNITS.get(_fold(words[0]) if words else "")
    return Amount(known[0], size, known[1]) if known else Amount(_name_measure(unit), size)


def is_symbol(unit: str) -> bool:
    """Whether the unit is written alike in all languages."""
    return (
        not any(map(str.isalpha, unit)) or unit == "°C" or (unit in _UNITS and (len(unit) <= 2 or not unit.isalpha()))
    )


def swap_signs(text: str) -> str:
    """Writes 1.200,5 as 1,200.5, and the other way round."""
    return re.sub(r"(?<=\d)[.,](?=\d)", lambda sign: _OTHER_SIGN[sign[0]], text)


def _name_measure(unit: str) -> str:
    """Singular and plural, as "Ei" and "Eier", count the same thing. Symbols such as kW and kWh must be equal."""
    return unit.translate(str.maketrans("äöü", "aou"))[:_STEM] if len(unit) > 3 or unit == "ei" else unit


def _fold(unit: str) -> str:
    return unit.casefold().replace(".", "")


def _strip(number: str) -> str:
    return re.sub(r"[^\d.,:]", "", number)


def _list_decimal_signs(digits: str) -> list[str]:
    """The signs that can be the decimal one in these digits. Digits alone say nothing."""
    return [sign for sign in ".," if not digits.isdigit() and _read_digits(digits, sign) is not None]


def _read_number(number: str, decimal_sign: str) -> Fraction | None:
    digits = _strip(number)
    if ":" in digits:
        # A time such as 1:30 counts in its first unit.
        parts = digits.split(":")
        is_time = all(map(str.isdigit, parts))
        return sum((Fraction(int(part), 60**at) for at, part in enumerate(parts)), Fraction()) if is_time else None
    sizes = (_read_digits(digits, sign) for sign in (decimal_sign, _OTHER_SIGN[decimal_sign]))
    size = next((size for size in sizes if size is not None), None)
    return -size if size and number[0] in "-−–" else size


def _read_digits(digits: str, decimal_sign: str) -> Fraction | None:
    whole, _, decimals = digits.partition(decimal_sign)
    if _GROUPED[_OTHER_SIGN[decimal_sign]].fullmatch(whole):
        whole = whole.replace(_OTHER_SIGN[decimal_sign], "")
    return Fraction(int(whole + decimals), 10 ** len(decimals)) if (whole + decimals).isdigit() else None
