"""Rewrites a template so that its conditions, look-ups and attributes use a cell's stored value.

Only what is printed uses the translated or formatted text.
"""

import copy
from collections.abc import Callable
from typing import Any

from jinja2 import nodes

from generator.core import cells
from generator.templating import placeholders

ORIGINAL, PAIRED = "original", "paired"


def _get_original(value: Any) -> Any:
    if isinstance(value, placeholders.Placeholder) and placeholders.is_of_cell(value):
        placeholders.need_values(value)
    if isinstance(value, list | tuple):
        return type(value)(map(_get_original, value)) if type(value) in (list, tuple) else value
    return cells.get_original(value)


def _pair_values(printed: Any, stored: Any) -> Any:
    return cells.make_cell(printed, stored) if type(printed) is str and isinstance(stored, str) else printed


FILTERS: dict[str, Callable[..., Any]] = {ORIGINAL: _get_original, PAIRED: _pair_values}


class LogicMarker:
    """Rewrites a template's syntax tree in place. Afterwards `printed` holds the variables that may be printed."""

    def __init__(self, tree: nodes.Template) -> None:
        self.printed: set[str] = set()
        self._in_tag = False
        self._rewrite_node(tree)

    def _rewrite_node(self, node: Any) -> Any:
        match node:
            case nodes.TemplateData(data=text) if "<" in text or ">" in text:
                self._in_tag = text.rfind("<") > text.rfind(">")
            case nodes.Name(ctx="load"):
                self.printed.add(node.name)
            case nodes.Compare() | nodes.Test() | nodes.Filter(name="int" | "float"):
                return _use_originals(node)
        for name, value in node.iter_fields():
            if isinstance(value, list):
                value[:] = [
                    self._rewrite_child(node, name, item) if isinstance(item, nodes.Node) else item for item in value
                ]
            elif isinstance(value, nodes.Node):
                setattr(node, name, self._rewrite_child(node, name, value))
        return node

    def _rewrite_child(self, parent: Any, field: str, child: Any) -> Any:
        if field == "test":
            # Whether a cell is empty does not depend on its language.
            return child if isinstance(child, nodes.Name) else _use_originals(child)
        is_attribute = isinstance(parent, nodes.Output) and self._in_tag and not isinstance(child, nodes.TemplateData)
        if is_attribute or (isinstance(parent, nodes.Getitem) and field == "arg"):
            return _use_originals(child)
        is_passed_on = (type(parent), field) in ((nodes.Assign, "node"), (nodes.Call, "args"), (nodes.Keyword, "value"))
        is_passed_on |= isinstance(parent, nodes.Tuple | nodes.List)
        is_text = isinstance(child, nodes.Concat | nodes.Add | nodes.Mod | nodes.Filter)
        if is_passed_on and is_text and not child.find(nodes.Call):
            # It is not known yet whether this value will be printed or used as logic, so both forms are computed.
            stored = _use_originals(copy.deepcopy(child, {id(child.environment): child.environment}))
            return wrap_in_filter(self._rewrite_node(child), PAIRED, stored)
        return self._rewrite_node(child)


def _use_originals(node: Any) -> Any:
    if isinstance(node, nodes.Name):
        return wrap_in_filter(node, ORIGINAL) if node.ctx == "load" else node
    for name, value in node.iter_fields():
        if isinstance(value, list):
            value[:] = [_use_originals(item) if isinstance(item, nodes.Node) else item for item in value]
        elif isinstance(value, nodes.Node):
            setattr(node, name, _use_originals(value))
    return wrap_in_filter(node, ORIGINAL) if isinstance(node, nodes.Getattr | nodes.Getitem) else node


def wrap_in_filter(expression: Any, name: str, *arguments: Any) -> nodes.Filter:
    return nodes.Filter(expression, name, list(arguments), [], None, None, lineno=expression.lineno)
