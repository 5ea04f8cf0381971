"""Fills SVG templates. A value is always text: it can add no markup and no template code."""

import hashlib
import html
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from jinja2 import BaseLoader, Environment, Template, TemplateSyntaxError, meta, nodes, pass_context
from markupsafe import Markup

from generator.core import builtin, decimals
from generator.core.cells import Cell
from generator.core.messages import Message
from generator.core.problems import BadValueError, Place
from generator.drawing import palette
from generator.folder.game_folder import GameFolder
from generator.templating import placeholders
from generator.templating.compiled import BuiltIn, compile_cached
from generator.templating.language import Language
from generator.templating.placeholders import Placeholder
from generator.templating.repairs import repair_expressions
from generator.templating.sandbox import Sandbox, make_syntax_error
from generator.templating.template_logic import LogicMarker
from generator.templating.variables import find_mentions, find_own_variables
from generator.text import markup

# The one variable that every template gets beside its row.
COMMON = "press"

_LETTERING = re.compile(r"<(text|flowRoot)\b(?:(?!<\1\b).)*?</\1>", re.DOTALL)
# This matches Jinja code, an XML tag, or the words between them. Only the words are captured.
_FIXED = re.compile(
    r"\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}|<(?:\{\{.*?\}\}|\{%.*?%\}|[^>])*+>|((?:[^<{]|\{(?![{%#]))+)", re.DOTALL
)
_LINKS: Any = (nodes.Extends, nodes.Include, nodes.Import, nodes.FromImport)
_MACROS = "parts.svg"
_LINE_END = re.compile("[\n\r\x0b\x0c\u2029]")
_FORBIDDEN_IN_XML = re.compile("[\x00-\x08\x0e-\x1f\ufdd0\ufdd1\ufffe\uffff\ud800-\udfff]")


class Templates(BaseLoader):
    def __init__(self, folder: GameFolder, language: Language) -> None:
        self._folder, self._language = folder, language
        # What the filter `shuffle` is seeded with in the template that is being filled.
        self._seed = ""
        self._sandboxes = {has_cells: _make_sandbox(self, has_cells=has_cells) for has_cells in (False, True)}
        for sandbox in self._sandboxes.values():
            sandbox.filters["translate"] = pass_context(
                lambda context, text: language.translate(str(text), Place(context.name or ""))
            )
            sandbox.filters["shuffle"] = lambda items: _shuffle(items, self._seed)
        # For each template, these are the variables that it computes with, and that so cannot be placeholders.
        self._computed: defaultdict[str, set[str]] = defaultdict(set)
        self._compiled: dict[str, tuple[str, Place]] = {}

    def insert_placeholders(self, name: str, values: Mapping[str, object]) -> dict[str, object]:
        computed = self._computed[name]
        return {
            key: Placeholder(key, is_of_cell=type(value) is Cell)
            if type(value) in (str, Cell) and value and key not in computed
            else value
            for key, value in values.items()
        }

    def add_computed_variables(self, name: str, variables: Iterable[str]) -> bool:
        """Record that the template needs the real values of these variables. Return whether any is newly added."""
        fresh = set(variables) - self._computed[name]
        self._computed[name] |= fresh
        return bool(fresh)

    def fill(self, name: str, values: Mapping[str, object], seed: str = "") -> tuple[bytes, Place]:
        place = self._compiled[name][1] if name in self._compiled else self._folder.find_template(name).place()
        self._seed = seed
        has_cells = any(map(_is_cell, values.values()))
        filled = self._sandboxes[has_cells].fill(self._load_template(name, has_cells=has_cells), values, place)
        # The text is decoded already, so an encoding that the file declares no longer holds.
        svg = re.sub(r"^\s*<\?xml[^>]*\?>", "", filled)
        return decimals.set_points_in_svg(svg, self._language.decimal_sign).encode(), place

    def list_variables(self, name: str, seen: frozenset[str] = frozenset(), *, printed: bool = False) -> set[str]:
        """Return the columns that a template uses, including those of the templates that it extends or includes.

        With `printed`, leave out the columns that only its conditions and attributes use.
        """
        self._load_template(name)
        source = self.get_source(self._sandboxes[False], name)[0]
        used, others = compile_cached(source, ("names",), lambda: _find_used_names(source))
        found = set(
            used & compile_cached(source, ("printed",), lambda: _find_printed_variables(source)) if printed else used
        )
        for other in others - seen - {name}:
            found |= self.list_variables(other, seen | {name}, printed=printed)
        return found - {COMMON}

    def list_mentions(self, name: str, seen: frozenset[str] = frozenset()) -> set[str]:
        """Return what a template and its macros look up in other values; see `find_mentions`."""
        source = self.get_source(self._sandboxes[False], name)[0]
        # The built-in macros read nothing that differs from card to card.
        if name == _MACROS and isinstance(source, BuiltIn):
            return set()
        found, others = compile_cached(source, ("mentions",), lambda: _find_mentions(source))
        return set(found).union(*(self.list_mentions(other, seen | {name}) for other in others - seen - {name}))

    def add_compiled(self, source: str, place: Place, shared: Iterable[str]) -> str:
        """Take a template that was compiled from the layout at `place`, and return its name.

        The `shared` variables are never placeholders.
        """
        name = f"{place.file}#{hashlib.sha256(source.encode()).hexdigest()[:12]}"
        self._compiled[name] = source, place
        self._computed[name].update(shared)
        return name

    def find_layout_file(self, name: str) -> str:
        """Return the name of the file that a template was compiled from, or "" for an SVG template."""
        return self._compiled[name][1].file if name in self._compiled else ""

    def has_fixed_content(self, name: str) -> bool:
        """Whether the template shows words or a picture of its own, whatever the row holds."""
        source = self._folder.find_template(name).read_text()
        return bool(self.count_fixed_words(name) or re.search(r"<image\b[^>]*href=.(?!\{|%7B)|\{\{ *press\.", source))

    def count_fixed_words(self, name: str) -> int:
        """Count the words that are written in the template itself, and do not come from a value."""
        texts = (text[0] for text in _LETTERING.finditer(self._folder.find_template(name).read_text()))
        return sum(len(words.split()) for text in texts for words in _FIXED.findall(text))

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        if template in self._compiled:
            return self._compiled[template][0], self._compiled[template][1].file, lambda: True
        file = self._folder.find_template(template)
        text = BuiltIn(file.read_text()) if file.path.is_relative_to(builtin.TEMPLATES) else file.read_text()
        source = compile_cached(text, ("repaired",), lambda: repair_expressions(text))
        if isinstance(text, BuiltIn):
            return BuiltIn(source), file.name, lambda: True
        if file.name == _MACROS:
            source += _find_missing_macros(source)
        if not self._language.is_translation:
            return source, file.name, lambda: True

        def translate(text: str, at: int) -> str:
            return self._language.translate(text, file.place(source.count("\n", 0, at) + 1))

        return _translate_fixed_words(source, translate), file.name, lambda: True

    def _load_template(self, name: str, *, has_cells: bool = False) -> Template:
        try:
            return self._sandboxes[has_cells].get_template(name)
        except TemplateSyntaxError as error:
            raise make_syntax_error(error, Place(name)) from error


def _find_missing_macros(source: str) -> str:
    """Return the built-in macros that a folder's own parts.svg lacks.

    That copy may be older than the built-in templates that call them.
    """
    own = set(re.findall(r"macro\s+(\w+)", source))
    built_in = (builtin.TEMPLATES / _MACROS).read_text(encoding="utf-8")
    return "".join(
        macro[0] for macro in re.finditer(r"(?s)\{% macro (\w+).*?endmacro %\}", built_in) if macro[1] not in own
    )


def _is_cell(value: object) -> bool:
    return isinstance(value, Cell) or (isinstance(value, Placeholder) and placeholders.is_of_cell(value))


def _translate_fixed_words(source: str, translate: Callable[[str, int], str]) -> str:
    """Translate the words that are written in the template's texts, and leave tags and expressions as they are."""

    def part(match: re.Match[str], start: int) -> str:
        text = " ".join(html.unescape(match[1] or "").split())
        if not text or (translation := translate(text, start + match.start())) == text:
            return match[0]
        before, _, after = match[0].partition(match[0].strip())
        # A translation is text, and never template code.
        return before + html.escape(clean_for_xml(str(translation))).replace("{", "&#123;") + after

    return _LETTERING.sub(lambda whole: _FIXED.sub(lambda match: part(match, whole.start()), whole[0]), source)


def _make_sandbox(loader: BaseLoader | None = None, *, has_cells: bool = False) -> Sandbox:
    sandbox = Sandbox(
        has_cells=has_cells, loader=loader, autoescape=True, finalize=_convert_for_output, auto_reload=False
    )
    sandbox.filters |= {
        "readable": _make_colour_filter(palette.choose_text_colour),
        "lighter": _make_colour_filter(palette.lighten),
        "darker": _make_colour_filter(palette.darken),
        "translate": str,
        "shuffle": list,
    }
    return sandbox


def _shuffle(items: Iterable[object], seed: str) -> list[object]:
    """Lists of one length get the same order on a card and on its back, in every print and with every Python."""
    ranked = ((hashlib.sha256(f"{seed} {at}".encode()).digest(), item) for at, item in enumerate(items))
    return [item for _, item in sorted(ranked, key=lambda pair: pair[0])]


def _make_colour_filter(change: Callable[..., str]) -> Callable[..., str]:
    """Wrap a colour function as a filter that also takes a colour built from computed numbers."""
    return lambda colour, *values, **named: change(decimals.set_point(colour), *values, **named)


def _find_used_names(source: str) -> tuple[frozenset[str], frozenset[str]]:
    """Return the variables that a template needs, and the names of the templates that share them."""
    tree = _make_sandbox().parse(source)
    # A macro that is imported without context sees no column.
    links = [link for link in tree.find_all(_LINKS) if isinstance(link, nodes.Extends) or link.with_context]
    used = meta.find_undeclared_variables(tree) - find_own_variables(tree)
    return frozenset(used), frozenset(filter(None, meta.find_referenced_templates(nodes.Template(links))))


def _find_mentions(source: str) -> tuple[frozenset[str], frozenset[str]]:
    tree = _make_sandbox().parse(source)
    return frozenset(find_mentions(tree)), frozenset(filter(None, meta.find_referenced_templates(tree)))


def _find_printed_variables(source: str) -> frozenset[str]:
    return frozenset(LogicMarker(Environment().parse(source)).printed)


def _convert_for_output(value: object) -> object:
    if isinstance(value, Placeholder):
        return placeholders.make_marker(value)
    if not isinstance(value, str) or isinstance(value, Markup):
        return decimals.mark_point(value)
    return clean_for_xml(value)


def clean_for_xml(value: str) -> str:
    if control := _FORBIDDEN_IN_XML.search(value):
        raise BadValueError(Message("text.control_character", number=ord(control[0])), value)
    return _LINE_END.sub(markup.LINE_BREAK, value)
