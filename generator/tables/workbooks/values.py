"""Makes the cell for a truth value, a number or a date: its shown text, together with the stored value."""

import datetime

from generator.core.cells import Exact, make_cell
from generator.tables import number_formats
from generator.tables.number_formats import UnfollowedError

EPOCH = datetime.datetime(1899, 12, 30)
_TRUTH = {"de": ("FALSCH", "WAHR")}


def make_truth_cell(value: bool, language: str) -> str:
    return make_cell(_TRUTH.get(language, ("FALSE", "TRUE"))[value], str(value).upper())


def make_number_cell(value: float, code: str, language: str, epoch: datetime.datetime = EPOCH) -> str:
    """Raises UnfollowedError if the number format cannot be followed."""
    try:
        text = number_formats.format_value(value, code, language, epoch)
        if not number_formats.is_date_format(code):
            return make_cell(text, make_exact(value))
        moment = epoch + datetime.timedelta(seconds=round(value * 86400))
    except (ArithmeticError, ValueError) as error:
        raise UnfollowedError from error
    stored = moment.time() if value < 1 else moment if moment.time() != datetime.time() else moment.date()
    return make_cell(text, stored.isoformat())


def make_exact(value: float) -> Exact:
    return Exact(f"{value:.15g}")
