"""Mends the template code in an SVG that a drawing program has saved."""

import html
import re
from functools import lru_cache
from urllib.parse import unquote

_EXPRESSION = re.compile(r"\{\{.*?\}\}|\{%.*?%\}", re.DOTALL)
_SPAN_TAG = re.compile(r"</?tspan\b[^>]*>")


@lru_cache(maxsize=64)
def repair_expressions(source: str) -> str:
    """Undo what a drawing program does to {{ … }}: it escapes signs, and splits it where a line of text wraps."""
    source = re.sub(r"%7B%7B.*?%7D%7D", lambda match: unquote(match[0]), source)

    def whole(match: re.Match[str]) -> str:
        return html.unescape(_SPAN_TAG.sub("", match[0])) + "".join(_SPAN_TAG.findall(match[0]))

    return _EXPRESSION.sub(whole, source)
