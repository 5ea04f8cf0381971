"""Fills SVG templates. A value is always text: it can add no markup and no template code."""

import html
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from urllib.parse import unquote

from jinja2 import BaseLoader, Environment, Template, TemplateSyntaxError, meta
from markupsafe import Markup

from generator.faces import markup, palette
from generator.messages import Message
from generator.problems import BadValueError, Place
from generator.project import placeholders
from generator.project.folder import GameFolder
from generator.project.placeholders import Placeholder
from generator.project.sandbox import Sandbox, syntax_failure

# The one variable that every template gets beside its row.
COMMON = "press"

_EXPRESSION = re.compile(r"\{\{.*?\}\}|\{%.*?%\}", re.DOTALL)
_SPAN_TAG = re.compile(r"</?tspan\b[^>]*>")
_FORBIDDEN_IN_XML = re.compile("[\x00-\x08\x0e-\x1f\ufdd0\ufdd1\ufffe\uffff\ud800-\udfff]")


class Templates(BaseLoader):
    def __init__(self, folder: GameFolder) -> None:
        self._folder = folder
        self._sandbox = _sandbox(self)
        # By template: the variables that it computes with, and for which no placeholder will do.
        self._computed: defaultdict[str, set[str]] = defaultdict(set)

    def with_placeholders(self, name: str, values: Mapping[str, object]) -> dict[str, object]:
        computed = self._computed[name]
        return {
            key: Placeholder(key) if type(value) is str and value and key not in computed else value
            for key, value in values.items()
        }

    def note_computed(self, name: str, variables: Iterable[str]) -> bool:
        """Whether any of them is news."""
        fresh = set(variables) - self._computed[name]
        self._computed[name] |= fresh
        return bool(fresh)

    def fill(self, name: str, values: Mapping[str, object]) -> tuple[bytes, Place]:
        place = self._folder.template(name).place()
        # The text is decoded already, so an encoding that the file declares no longer holds.
        svg = re.sub(r"^\s*<\?xml[^>]*\?>", "", self._sandbox.fill(self._template(name), values, place))
        return svg.encode(), place

    def variables(self, name: str, seen: frozenset[str] = frozenset()) -> set[str]:
        """The columns that a template, with those that it extends or includes, can print."""
        self._template(name)
        own, others = _names_in(self.get_source(self._sandbox, name)[0])
        found = set(own)
        for other in others - seen - {name}:
            found |= self.variables(other, seen | {name})
        return found - {COMMON}

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        file = self._folder.template(template)
        return _mended(file.read_text()), file.name, lambda: True

    def _template(self, name: str) -> Template:
        try:
            return self._sandbox.get_template(name)
        except TemplateSyntaxError as error:
            raise syntax_failure(error, Place(name)) from error


def _sandbox(loader: BaseLoader | None = None) -> Sandbox:
    sandbox = Sandbox(loader=loader, autoescape=True, finalize=_as_text, auto_reload=False)
    sandbox.filters |= {"readable": palette.readable_on, "lighter": palette.lighter, "darker": palette.darker}
    return sandbox


@lru_cache(maxsize=64)
def _names_in(source: str) -> tuple[frozenset[str], frozenset[str]]:
    """The variables that a template needs, and the templates that it draws on."""
    tree = _sandbox().parse(source)
    others = frozenset(filter(None, meta.find_referenced_templates(tree)))
    return frozenset(meta.find_undeclared_variables(tree)), others


@lru_cache(maxsize=64)
def _mended(source: str) -> str:
    """Undo what a drawing program does to {{ … }}: it escapes signs, and splits it where a line of text wraps."""
    source = re.sub(r"%7B%7B.*?%7D%7D", lambda match: unquote(match[0]), source)

    def whole(match: re.Match[str]) -> str:
        return html.unescape(_SPAN_TAG.sub("", match[0])) + "".join(_SPAN_TAG.findall(match[0]))

    return _EXPRESSION.sub(whole, source)


def _as_text(value: object) -> object:
    if isinstance(value, Placeholder):
        return placeholders.marker(value)
    if isinstance(value, float):
        return f"{round(value, 4):.10g}"
    if not isinstance(value, str) or isinstance(value, Markup):
        return value
    return as_text(value)


def as_text(value: str) -> str:
    if control := _FORBIDDEN_IN_XML.search(value):
        raise BadValueError(Message("text.control_character", number=ord(control[0])), value)
    return re.sub("[\n\r\x0b\x0c\u2029]", markup.LINE_BREAK, value)
