"""Python's two ways to format text, `%` and `str.format`, done one field at a time so that the work can be limited."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from jinja2 import Environment
from jinja2.sandbox import SandboxedFormatter
from markupsafe import Markup, escape

from generator.core import decimals, limits
from generator.templating import placeholders

_PERCENT_FIELD = re.compile(
    r"%(?:\((?P<key>[^()]*+)\))?(?P<flags>[-+ #0]*+)(?P<size>(?:\*|[0-9]*+)(?:\.(?:\*|[0-9]*+))?)[hlL]?(?P<type>.?)",
    re.DOTALL,
)
_TEXT_TYPES, _NUMBER_TYPES = frozenset("sra"), frozenset("diouxXeEfFgG")

# It is called with the length of each finished field, and raises once the template has produced too much.
Charge = Callable[[int], None]


class TextAsNumberError(TypeError):
    """A template computes with a text as if it were a number."""


def format_with_percent(text: str, values: object, charge: Charge) -> str:
    """Return `text % values`, with the point of each number marked so that it can become the decimal sign."""
    placeholders.need_values(values)
    unused = iter(values if isinstance(values, tuple) else (values,))

    def fill_field(field: re.Match[str]) -> str:
        filled = "%" if field[0] == "%%" else _format_percent_field(field, values, unused)
        charge(len(filled))
        return escape(filled) if isinstance(text, Markup) else filled

    result = _PERCENT_FIELD.sub(fill_field, text)
    if not isinstance(values, Mapping) and list(unused):
        if "%" not in text:
            raise TextAsNumberError('"%" or "format" is used on a text that has no field such as %s')
        raise TypeError('"%" or "format" is given more values than its text has fields')
    return Markup(result) if isinstance(text, Markup) else result


def _format_percent_field(field: re.Match[str], values: object, unused: Iterator[object]) -> str:
    def take_value() -> Any:
        for value in unused:
            return value
        raise TypeError(f'"%" or "format" is given no value for {field[0]}')

    kind, key = field["type"], field["key"]
    if kind not in _TEXT_TYPES | _NUMBER_TYPES | {"c"}:
        raise ValueError(f'"%" and "format" know no field "{field[0]}"; a percent sign is written %%')
    # A star takes the width or the precision from the values.
    stars = [take_value() for _ in range(field["size"].count("*"))]
    _refuse_wide_field(" ".join(map(str, (field["size"], *stars))))
    if key is None:
        value = take_value()
    elif isinstance(values, Mapping) and key in values:
        value = values[key]
    else:
        raise TypeError(f'"%" or "format" is given no value for {field[0]}')
    placeholders.need_values(value)
    if kind in _NUMBER_TYPES and isinstance(value, str):
        raise TextAsNumberError(f"the field {field[0]} takes a number and is given a text")
    if kind == "s":
        value = decimals.mark_point(value)
    filled = f"%{field['flags']}{field['size']}{kind}" % (*stars, value)
    if kind in _NUMBER_TYPES:
        return decimals.mark_points_in(filled)
    return Markup(filled) if isinstance(value, Markup) else filled


class BoundedFormatter(SandboxedFormatter):
    """Does the work of `str.format`. With `escapes`, the values are escaped, as `Markup.format` does."""

    def __init__(self, environment: Environment, charge: Charge, *, escapes: bool) -> None:
        super().__init__(environment)
        self._charge, self._escapes = charge, escapes

    def format_field(self, value: Any, format_spec: str) -> str:
        _refuse_wide_field(format_spec)
        filled = format(value, format_spec)
        filled = decimals.mark_points_in(filled) if isinstance(value, float) else filled
        self._charge(len(filled))
        return str(escape(filled)) if self._escapes and not isinstance(value, Markup) else filled


def _refuse_wide_field(size: str) -> None:
    if any(float(digits) > limits.CELL_CHARACTERS for digits in re.findall(r"\d+", size)):
        raise ValueError(f'a field of "%" or "format" can be at most {limits.CELL_CHARACTERS} characters wide')
