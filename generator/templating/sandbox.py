"""Runs Jinja safely on files from strangers: without Python objects or unknown names, and with limited work."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from typing import Any, NoReturn

from jinja2 import StrictUndefined, Template, TemplateError, TemplateSyntaxError, UndefinedError, nodes
from jinja2.exceptions import SecurityError
from jinja2.filters import do_round, make_attrgetter
from jinja2.runtime import Context, Undefined
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup, soft_str

from generator.core import cells, decimals, limits
from generator.core.messages import Message
from generator.core.problems import BadValueError, Place, make_error, suggest_name
from generator.templating import formatting, placeholders, template_logic
from generator.templating.compiled import compile_cached
from generator.templating.placeholders import Placeholder
from generator.templating.template_logic import wrap_in_filter

# `random` would make two prints differ. The others pad to any width, and so could fill the memory in one call.
_REFUSED_FILTERS = ("center", "indent", "wordwrap", "batch", "slice", "random", "pprint", "tojson")
# These are all of Jinja's global functions but `range`. A column or a macro may still have one of these names.
_REFUSED_FUNCTIONS = ("dict", "lipsum", "cycler", "joiner", "namespace")
_MOST_ROUNDED_DIGITS = 100
_TEXT_METHODS = {"lower", "upper", "split", "strip", "startswith", "endswith", "title"}
_BUFFERS = (nodes.Macro, nodes.CallBlock, nodes.AssignBlock, nodes.FilterBlock, nodes.Block)


class _LimitError(SecurityError):
    def __init__(self, limit: Message) -> None:
        super().__init__(str(limit))
        self.limit = limit


class Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"*", "**", "+", "%"})

    def __init__(self, *, has_cells: bool = False, **options: Any) -> None:
        """Set `has_cells` if any value may be a `Cell`. Templates are then rewritten for that, and run slower."""
        self._has_cells = has_cells
        options.setdefault("finalize", decimals.mark_point)
        super().__init__(undefined=StrictUndefined, optimized=False, **options)
        self.globals = {"range": self.globals["range"]}
        self.filters |= {name: partial(_refuse_filter, name) for name in _REFUSED_FILTERS}
        self.filters |= template_logic.FILTERS
        # These replace Jinja's own filters.
        self.filters |= {
            "format": self._format,
            "join": self._join,
            "replace": self._replace,
            "round": _round,
            "string": lambda value: soft_str(decimals.mark_point(value)),
            "int": partial(_convert_to_number, int),
            "float": partial(_convert_to_number, float),
        }
        # `_insert_guards` puts these into every template.
        self.filters |= {
            "counted": self._count_steps,
            "weighed": self._count_characters,
            "known": self._require_value,
            "mark_point": decimals.mark_point,
        }
        self.tests["string"] = lambda value: isinstance(value, str | Placeholder)
        self._has_placeholders = False
        self._steps = self._characters = 0
        # Phrases are filled for every card, and each new Template would stay in memory until a garbage collection.
        self._compile_sentence = cache(self.from_string)

    def fill(self, template: Template, values: Mapping[str, object], place: Place) -> str:
        """Fill a template, and report a fault at its line in the template.

        A BadValueError passes through, since it is a fault of the row.
        """
        self._steps = self._characters = 0
        self._has_placeholders = any(isinstance(value, Placeholder) for value in values.values())
        parts: list[str] = []
        try:
            for part in template.generate(values):
                self._spend_characters(len(part))
                parts.append(part)
        except TemplateSyntaxError as error:
            raise make_syntax_error(error, place) from error
        except UndefinedError as error:
            name = str(error).split("'")[-2] if "'" in str(error) else str(error)
            raise make_error(
                _find_error_place(error, place),
                Message("template.undefined", name=name, hint=suggest_name(name, values)),
            ) from error
        except (TemplateError, ArithmeticError, TypeError, LookupError, RecursionError, ValueError) as error:
            if isinstance(error, BadValueError):
                raise
            reason = error.limit if isinstance(error, _LimitError) else str(error)
            is_about_text = (
                isinstance(error, formatting.TextAsNumberError) or "'str'" in str(error) or "numbers" in str(error)
            )
            remedy = Message("hint.cell_is_text") if is_about_text else Message("hint.correct_expression")
            raise make_error(
                _find_error_place(error, place), Message("template.fails", reason=reason, hint=remedy)
            ) from error
        return "".join(parts)

    def compile(self, source: Any, name: Any = None, filename: Any = None, *args: Any, **kwargs: Any) -> Any:
        make = partial(super().compile, source, name, filename, *args, **kwargs)
        return compile_cached(source, (name, filename, bool(self.autoescape), self._has_cells), make)

    def getattr(self, obj: Any, attribute: str) -> Any:
        """A key goes before a method, so that `press.copy` or a row's `values` is never that of Python's dict."""
        if type(obj) is dict and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        return (not isinstance(obj, str) or attr in _TEXT_METHODS) and super().is_safe_attribute(obj, attr, value)

    def unsafe_undefined(self, obj: Any, attribute: str) -> Undefined:
        if isinstance(obj, str) and not attribute.startswith("_"):
            return self.undefined(_describe_refusal("text method", attribute), exc=SecurityError)
        return super().unsafe_undefined(obj, attribute)

    def wrap_str_format(self, value: Any) -> Callable[..., str] | None:
        """Jinja allows `str.format` without asking `is_safe_attribute`, and sets no limit on a field's width."""
        if super().wrap_str_format(value) is None:
            return None
        text, takes_mapping = value.__self__, value.__name__ == "format_map"
        formatter = formatting.BoundedFormatter(self, self._count_field, escapes=isinstance(text, Markup))

        def format_text(*values: Any, **named: Any) -> str:
            result = formatter.vformat(text, (), *values) if takes_mapping else formatter.vformat(text, values, named)
            return Markup(result) if isinstance(text, Markup) else result

        return format_text

    def _load_template(self, *args: Any, **kwargs: Any) -> Template:
        if self.loader is None:
            raise SecurityError('the tags "include", "extends", "import" and "from" work only in an SVG template')
        return super()._load_template(*args, **kwargs)

    def call(__self, __context: Context, __obj: Any, *args: Any, **kwargs: Any) -> Any:  # noqa: N805
        __self._count_step()
        # A template that splits a number at its point must find one.
        if (
            isinstance(text := getattr(__obj, "__self__", None), str)
            and __obj.__name__ == "split"
            and args[:1] == (".",)
        ):
            return decimals.set_point(text).split(*args, **kwargs)
        return super().call(__context, __obj, *args, **kwargs)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "%" and isinstance(left, str | Placeholder):
            return formatting.format_with_percent(_as_format_text(left), right, self._count_field)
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
        """Parse a template and add counters to its loops and joins, which can grow before there is any output."""
        tree = super()._parse(source, name, filename)
        _refuse_functions(tree, name, filename)
        if self._has_cells:
            template_logic.LogicMarker(tree)
        _insert_guards(tree, is_buffered=False)
        return tree

    def _require_value(self, value: Any) -> Any:
        """Raise `ValueNeeded` if output that the template goes on to compute with holds a placeholder.

        None stands for a whole block, whose output cannot be checked beforehand.
        """
        if value is None and self._has_placeholders:
            raise placeholders.ValueNeeded
        placeholders.need_values(value)
        return value

    def _count_characters(self, value: Any) -> Any:
        if isinstance(value, str):
            self._spend_characters(len(value))
        elif isinstance(value, list | tuple | dict):
            for item in self._count_steps(value.items() if isinstance(value, dict) else value):
                self._count_characters(item)
        return value

    def _join(self, items: Any, d: object = "", attribute: str | int | None = None) -> str:
        """This is Jinja's `join` with its work counted. `d` is Jinja's name for the separator."""
        if attribute is not None:
            items = map(make_attrgetter(self, attribute), items)
        parts = [str(decimals.mark_point(item)) for item in self._count_steps(items)]
        self._spend_characters(sum(map(len, parts)) + len(parts) * len(str(d)))
        return str(d).join(parts)

    def _replace(self, value: object, old: object, new: object, count: int | None = None) -> str:
        """This is Jinja's `replace` with its work counted."""
        sought = decimals.set_point(str(old))
        # A template that replaces a number's point must find one. Otherwise the point stays marked.
        text = decimals.set_point(str(value)) if "." in sought else str(decimals.mark_point(value))
        if isinstance(count, str):
            raise formatting.TextAsNumberError('"replace" takes a number as its count and is given a text')
        most = -1 if count is None else count
        if sought:
            parts = text.split(sought, most)
        else:
            # An empty text is found before every character, and at the end.
            parts = ["", *text, ""] if most < 0 or most > len(text) else ["", *text[: most - 1], text[most - 1 :]]
        return self._join(parts, decimals.mark_point(new)) if most else text

    def _format(self, text: object, /, *values: object, **named: object) -> str:
        if values and named:
            raise TypeError('"format" takes its values either in order or by name, but not both')
        return formatting.format_with_percent(_as_format_text(text), named or values, self._count_field)

    def _count_field(self, characters: int) -> None:
        self._count_step()
        self._spend_characters(characters)

    def _spend_characters(self, characters: int) -> None:
        self._characters += characters
        if self._characters > limits.FILE_BYTES:
            raise _LimitError(Message("template.limit.text"))

    def _count_steps(self, items: Any) -> Iterator[Any]:
        for item in items:
            self._count_step()
            yield item

    def _count_step(self) -> None:
        self._steps += 1
        if self._steps > limits.TEMPLATE_STEPS:
            raise _LimitError(Message("template.limit.steps", limit=limits.TEMPLATE_STEPS))

    def fill_text(self, text: str, values: Mapping[str, object], place: Place, decimal_sign: str) -> str:
        """Fill a sentence from a TOML file. Its faults are reported at `place`."""
        if "{{" not in text and "{%" not in text:
            return str(text)
        try:
            return decimals.set_point(self.fill(self._compile_sentence(text), values, place), decimal_sign)
        except TemplateSyntaxError as error:
            raise make_syntax_error(error, place) from error


def _describe_refusal(kind: str, name: str) -> str:
    return f'the {kind} "{name}" is not available in spielpresse'


def _refuse_filter(name: str, /, *_values: object, **_named: object) -> NoReturn:
    raise SecurityError(_describe_refusal("filter", name))


def _refuse_functions(tree: nodes.Template, name: str | None, filename: str | None) -> None:
    """Refuse a call of one of Jinja's global functions, which would otherwise be reported as a missing column."""
    for call in tree.find_all(nodes.Call):
        function = call.node.name if isinstance(call.node, nodes.Name) else ""
        if function in _REFUSED_FUNCTIONS and function not in _list_defined_names(tree):
            raise TemplateSyntaxError(_describe_refusal("function", function), call.lineno, name, filename)


def _list_defined_names(tree: nodes.Template) -> Iterator[str]:
    yield from (macro.name for macro in tree.find_all(nodes.Macro))
    yield from (name.name for name in tree.find_all(nodes.Name) if name.ctx != "load")
    for statement in tree.find_all(nodes.FromImport):
        yield from (name if isinstance(name, str) else name[1] for name in statement.names)


def _as_format_text(value: object) -> str:
    return value if isinstance(value, Markup) else str(value)


def _round(value: float, precision: int = 0, method: Any = "common") -> float:
    """Jinja's own `round` computes ten to the power of the precision, however long that takes."""
    if abs(precision) > _MOST_ROUNDED_DIGITS:
        raise _LimitError(Message("template.limit.numbers", operator="round"))
    return do_round(value, precision, method)


def _convert_to_number(kind: Any, value: Any, default: Any = None, base: int = 10) -> Any:
    """Convert a value for the filters `int` and `float`.

    Jinja's own would give 0 for whatever they cannot read, and `int` would silently cut off a cell's decimals.
    """
    if not isinstance(value, str) or base != 10:
        return kind(value) if base == 10 else int(value, base)
    try:
        number = cells.parse_number(value) if value.strip() else default or 0
    except BadValueError:
        if default is None:
            raise
        return default
    if value.strip() and kind(number) != number:
        raise BadValueError(Message("template.not_whole", text=str(value)), value)
    return kind(number)


def _insert_guards(node: Any, *, is_buffered: bool) -> None:
    """Add the filters that count a template's work, mark decimal points and catch placeholders.

    `is_buffered` says that this node's output is collected in a string, where `fill` cannot count it piece by piece.
    """
    for child in node.iter_child_nodes():
        _insert_guards(child, is_buffered=is_buffered or isinstance(node, _BUFFERS))
    if isinstance(node, nodes.AssignBlock | nodes.FilterBlock):
        node.body.insert(
            0, nodes.ExprStmt(wrap_in_filter(nodes.Const(None, lineno=node.lineno), "known"), lineno=node.lineno)
        )
    elif not isinstance(node, nodes.Output | nodes.CallBlock):
        for name, value in node.iter_fields():
            setattr(node, name, [*map(_guard_call, value)] if isinstance(value, list) else _guard_call(value))
    if isinstance(node, nodes.Concat):
        node.nodes = [wrap_in_filter(part, "mark_point") for part in node.nodes]
    if isinstance(node, nodes.For):
        node.iter = wrap_in_filter(node.iter, "counted")
    elif isinstance(node, nodes.Concat) or (is_buffered and isinstance(node, nodes.Output)):
        node.nodes = [wrap_in_filter(part, "weighed") for part in node.nodes]
    elif isinstance(node, nodes.List | nodes.Tuple) and getattr(node, "ctx", "load") == "load":
        node.items = [wrap_in_filter(item, "weighed") for item in node.items]
    elif isinstance(node, nodes.Pair):
        node.value = wrap_in_filter(node.value, "weighed")


def _guard_call(node: Any) -> Any:
    return wrap_in_filter(node, "known") if isinstance(node, nodes.Call) else node


def make_syntax_error(error: TemplateSyntaxError, place: Place) -> Exception:
    line = error.lineno + (place.line or 1) - 1
    message = Message("template.syntax", reason=(error.message or "").rstrip("."))
    return make_error(Place(error.filename or place.file, line), message)


def _find_error_place(error: BaseException, place: Place) -> Place:
    """Find the template's file and line in the traceback, where Jinja has put them."""
    trace = error.__traceback__
    while trace and not place.line:
        if "__jinja_exception__" in trace.tb_frame.f_globals and not _has_template_below(trace.tb_next):
            return Place(trace.tb_frame.f_code.co_filename, trace.tb_lineno)
        trace = trace.tb_next
    return place


def _has_template_below(trace: Any) -> bool:
    return bool(trace) and ("__jinja_exception__" in trace.tb_frame.f_globals or _has_template_below(trace.tb_next))
