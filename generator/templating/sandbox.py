"""Jinja for files from strangers: no Python objects, no unknown names, and bounded work."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from jinja2 import StrictUndefined, Template, TemplateError, TemplateSyntaxError, UndefinedError, nodes
from jinja2.exceptions import SecurityError
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from generator.core import cells, decimals, limits
from generator.core.messages import Message
from generator.core.problems import BadValueError, Place, failure, suggestion
from generator.templating import placeholders, template_logic
from generator.templating.compiled import compile_cached
from generator.templating.placeholders import Placeholder

# Filters that pad to any width could fill the memory in one call.
_UNBOUNDED_FILTERS = ("center", "indent", "wordwrap", "batch", "slice", "format", "random", "pprint", "tojson")
_TEXT_METHODS = {"lower", "upper", "split", "strip", "startswith", "endswith", "title"}
_BUFFERS = (nodes.Macro, nodes.CallBlock, nodes.AssignBlock, nodes.FilterBlock, nodes.Block)


class _LimitError(SecurityError):
    def __init__(self, limit: Message) -> None:
        super().__init__(str(limit))
        self.limit = limit


class Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"*", "**", "+", "%"})

    def __init__(self, *, has_cells: bool = False, **options: Any) -> None:
        """`has_cells`: values may be printed otherwise than they are stored, which takes longer."""
        self._has_cells = has_cells
        options.setdefault("finalize", decimals.mark_point)
        super().__init__(undefined=StrictUndefined, optimized=False, **options)
        self.globals = {"range": self.globals["range"]}
        for name in _UNBOUNDED_FILTERS:
            del self.filters[name]
        self.filters |= {
            "counted": self._count_steps,
            "weighed": self._count_characters,
            "mark_point": decimals.mark_point,
        }
        self.filters |= {"join": self._join, "replace": self._replace, "known": self._require_value}
        self.filters |= {"int": partial(_as_number, int), "float": partial(_as_number, float), **template_logic.FILTERS}
        self.tests["string"] = lambda value: isinstance(value, str | Placeholder)
        self._has_placeholders = False
        self._steps = self._characters = 0
        # A phrase is said for every card, and each Template made for it stays until the next garbage collection.
        self._sentences: dict[str, Template] = {}

    def fill(self, template: Template, values: Mapping[str, object], place: Place) -> str:
        """A fault is reported at its line in the template. A BadValueError passes through, as it is the row's."""
        self._steps = self._characters = 0
        self._has_placeholders = any(isinstance(value, Placeholder) for value in values.values())
        parts: list[str] = []
        try:
            for part in template.generate(values):
                self._spend(len(part))
                parts.append(part)
        except TemplateSyntaxError as error:
            raise syntax_failure(error, place) from error
        except UndefinedError as error:
            name = str(error).split("'")[-2] if "'" in str(error) else str(error)
            raise failure(
                _line_of(error, place), Message("template.undefined", name=name, hint=suggestion(name, values))
            ) from error
        except (TemplateError, ArithmeticError, TypeError, LookupError, RecursionError, ValueError) as error:
            if isinstance(error, BadValueError):
                raise
            reason = error.limit if isinstance(error, _LimitError) else str(error)
            is_about_text = "'str'" in str(error) or "numbers" in str(error)
            remedy = Message("hint.cell_is_text") if is_about_text else Message("hint.correct_expression")
            raise failure(_line_of(error, place), Message("template.fails", reason=reason, hint=remedy)) from error
        return "".join(parts)

    def compile(self, source: Any, name: Any = None, filename: Any = None, *args: Any, **kwargs: Any) -> Any:
        make = partial(super().compile, source, name, filename, *args, **kwargs)
        return compile_cached(source, (name, filename, bool(self.autoescape), self._has_cells), make)

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        return (not isinstance(obj, str) or attr in _TEXT_METHODS) and super().is_safe_attribute(obj, attr, value)

    def call(__self, __context: Context, __obj: Any, *args: Any, **kwargs: Any) -> Any:  # noqa: N805
        __self._step()
        return super().call(__context, __obj, *args, **kwargs)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if isinstance(left, int | float) and isinstance(right, int | float):
            too_large = max(abs(left), abs(right)) > 1e15 or (operator == "**" and abs(right) > 10)
        elif (
            operator == "*"
            and {isinstance(left, str), isinstance(right, str)} == {True, False}
            and int in (type(left), type(right))
        ):
            text, times = (left, right) if isinstance(left, str) else (right, left)
            too_large = len(text) * times > limits.CELL_CHARACTERS
        else:
            too_large = operator != "+" or len(left) + len(right) > limits.TEMPLATE_STEPS
        if too_large:
            raise _LimitError(Message("template.limit.numbers", operator=operator))
        return super().call_binop(context, operator, left, right)

    def _parse(self, source: str, name: str | None, filename: str | None) -> nodes.Template:
        """Count every loop's turns and all that is joined: both can grow without bound before there is any output."""
        tree = super()._parse(source, name, filename)
        if self._has_cells:
            template_logic.LogicMarker(tree)
        _meter(tree, is_buffered=False)
        return tree

    def _require_value(self, value: Any) -> Any:
        """For output that the template goes on to compute with. None stands for a whole block of it."""
        if value is None and self._has_placeholders:
            raise placeholders.ValueNeeded
        placeholders.need_values(value)
        return value

    def _count_characters(self, value: Any) -> Any:
        if isinstance(value, str):
            self._spend(len(value))
        elif isinstance(value, list | tuple | dict):
            for item in self._count_steps(value.items() if isinstance(value, dict) else value):
                self._count_characters(item)
        return value

    def _join(self, items: Any, separator: object = "") -> str:
        parts = [str(decimals.mark_point(item)) for item in self._count_steps(items)]
        self._spend(sum(map(len, parts)) + len(parts) * len(str(separator)))
        return str(separator).join(parts)

    def _replace(self, text: object, old: object, new: object) -> str:
        # A template that replaces a number's point must find one.
        return self._join(decimals.set_point(str(text)).split(str(old)), new)

    def _spend(self, characters: int) -> None:
        self._characters += characters
        if self._characters > limits.FILE_BYTES:
            raise _LimitError(Message("template.limit.text"))

    def _count_steps(self, items: Any) -> Iterator[Any]:
        for item in items:
            self._step()
            yield item

    def _step(self) -> None:
        self._steps += 1
        if self._steps > limits.TEMPLATE_STEPS:
            raise _LimitError(Message("template.limit.steps", limit=limits.TEMPLATE_STEPS))

    def fill_text(self, text: str, values: Mapping[str, object], place: Place, decimal_sign: str) -> str:
        """For a sentence in a TOML file, which stands at `place`."""
        if "{{" not in text and "{%" not in text:
            return str(text)
        try:
            if text not in self._sentences:
                self._sentences[text] = self.from_string(text)
            return decimals.set_point(self.fill(self._sentences[text], values, place), decimal_sign)
        except TemplateSyntaxError as error:
            raise syntax_failure(error, place) from error


def _as_number(kind: Any, value: Any, default: Any = None, base: int = 10) -> Any:
    """Jinja's own filters give 0 for whatever they cannot read, and `int` would cut a cell's decimals off."""
    if not isinstance(value, str) or base != 10:
        return kind(value) if base == 10 else int(value, base)
    try:
        number = cells.number(value) if value.strip() else default or 0
    except BadValueError:
        if default is None:
            raise
        return default
    if value.strip() and kind(number) != number:
        raise BadValueError(Message("template.not_whole", text=str(value)), value)
    return kind(number)


def _meter(node: Any, *, is_buffered: bool) -> None:
    """`is_buffered`: the output here is collected in a string, and not handed to `fill` piece by piece."""
    for child in node.iter_child_nodes():
        _meter(child, is_buffered=is_buffered or isinstance(node, _BUFFERS))
    if isinstance(node, nodes.AssignBlock | nodes.FilterBlock):
        node.body.insert(
            0, nodes.ExprStmt(_wrap_in_filter(nodes.Const(None, lineno=node.lineno), "known"), lineno=node.lineno)
        )
    elif not isinstance(node, nodes.Output | nodes.CallBlock):
        for name, value in node.iter_fields():
            setattr(node, name, [*map(_guard_call, value)] if isinstance(value, list) else _guard_call(value))
    if isinstance(node, nodes.Concat):
        node.nodes = [_wrap_in_filter(part, "mark_point") for part in node.nodes]
    if isinstance(node, nodes.For):
        node.iter = _wrap_in_filter(node.iter, "counted")
    elif isinstance(node, nodes.Concat) or (is_buffered and isinstance(node, nodes.Output)):
        node.nodes = [_wrap_in_filter(part, "weighed") for part in node.nodes]
    elif isinstance(node, nodes.List | nodes.Tuple) and getattr(node, "ctx", "load") == "load":
        node.items = [_wrap_in_filter(item, "weighed") for item in node.items]
    elif isinstance(node, nodes.Pair):
        node.value = _wrap_in_filter(node.value, "weighed")


def _guard_call(node: Any) -> Any:
    return _wrap_in_filter(node, "known") if isinstance(node, nodes.Call) else node


def _wrap_in_filter(expression: nodes.Node, name: str) -> nodes.Filter:
    return nodes.Filter(expression, name, [], [], None, None, lineno=expression.lineno)


def syntax_failure(error: TemplateSyntaxError, place: Place) -> Exception:
    line = error.lineno + (place.line or 1) - 1
    message = Message("template.syntax", reason=(error.message or "").rstrip("."))
    return failure(Place(error.filename or place.file, line), message)


def _line_of(error: BaseException, place: Place) -> Place:
    """Jinja rewrites tracebacks so that they hold the template's own file and line."""
    trace = error.__traceback__
    while trace and not place.line:
        if "__jinja_exception__" in trace.tb_frame.f_globals and not _has_template_below(trace.tb_next):
            return Place(trace.tb_frame.f_code.co_filename, trace.tb_lineno)
        trace = trace.tb_next
    return place


def _has_template_below(trace: Any) -> bool:
    return bool(trace) and ("__jinja_exception__" in trace.tb_frame.f_globals or _has_template_below(trace.tb_next))
