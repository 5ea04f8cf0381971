"""Numbers that a template computes. In a text they take the language's decimal sign; in an attribute, a point.

Where a number ends up is known only once the template is filled, so until then its point is a marker.
"""

import re

# A noncharacter, which Unicode sets aside for such use.
_MARKER = "\ufdd4"
_BETWEEN_TAGS = re.compile(rf"(<style\b.*?</style>)|>[^<{_MARKER}]*+{_MARKER}[^<]*", re.DOTALL)


def mark_point(value: object) -> object:
    """Turn a float into text with the marker in place of its point. Any other value is returned as it is."""
    return f"{round(value, 4):.10g}".replace(".", _MARKER) if isinstance(value, float) else value


def mark_points_in(number: str) -> str:
    """Put the marker in place of the point of a number that is already formatted."""
    return number.replace(".", _MARKER)


def set_point(text: str, sign: str = ".") -> str:
    return text.replace(_MARKER, sign)


def set_points_in_svg(svg: str, sign: str) -> str:
    return set_point(svg if sign == "." else _BETWEEN_TAGS.sub(lambda part: part[1] or set_point(part[0], sign), svg))
