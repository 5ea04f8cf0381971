"""Reads from a template's syntax tree which of its names can stand for a column."""

from collections.abc import Iterator
from typing import Any

from jinja2 import nodes

# Among a template's mentions, this says that it looks up keys which are not written in it.
ANY_KEY = "*"
SHUFFLE = "|shuffle"


def find_own_variables(tree: nodes.Template) -> set[str]:
    """Find the names that the template sets before it ever reads them, and that so are no columns.

    Jinja itself counts a name as coming from outside if it is set inside an `if`.
    """
    is_set_first: dict[str, bool] = {}
    for name, is_set in _list_uses(tree):
        is_set_first.setdefault(name, is_set)
    # After {% if … %}{% set title = … %}{% endif %}, a `title` may still be the column.
    return {name for name, is_set in is_set_first.items() if is_set} - set(_find_unset_reads(tree.body, set()))


def _list_uses(node: Any) -> Iterator[tuple[str, bool]]:
    """Yield each name in the order of evaluation, and whether it is being set."""
    if isinstance(node, nodes.Name):
        yield node.name, node.ctx != "load"
    elif isinstance(node, nodes.FromImport):
        yield from ((name if isinstance(name, str) else name[1], True) for name in node.names)
    elif isinstance(node, nodes.Macro | nodes.Import):
        yield node.name if isinstance(node, nodes.Macro) else node.target, True
    children = [node.node, node.target] if isinstance(node, nodes.Assign) else node.iter_child_nodes()
    for child in children:
        yield from _list_uses(child)


def _find_unset_reads(body: list[Any], known: set[str]) -> Iterator[str]:
    """Yield the names that are read where not every way through the template has set them. `known` grows."""
    for statement in body:
        if isinstance(statement, nodes.If):
            branches = [statement, *statement.elif_]
            yield from _find_unset_reads([branch.test for branch in branches], known)
            outcomes = [set(known) for _ in range(len(branches) + 1)]
            for block, own in zip([*(branch.body for branch in branches), statement.else_], outcomes, strict=True):
                yield from _find_unset_reads(block, own)
            known |= set.intersection(*outcomes)
        elif isinstance(statement, nodes.CallBlock):
            yield from _find_unset_reads([statement.call, *statement.body], set(known))
        else:
            for name, is_set in _list_uses(statement):
                if is_set:
                    known.add(name)
                elif name not in known:
                    yield name


def find_mentions(tree: nodes.Template) -> Iterator[str]:
    """Yield the attributes and texts in a template, by which it may read `press.number` or a row's column."""
    for node in tree.find_all((nodes.Getattr, nodes.Getitem, nodes.Const, nodes.Filter)):
        match node:
            case nodes.Getattr(attr="items" | "values") | nodes.Filter(name="items" | "dictsort"):
                yield ANY_KEY
            case nodes.Getattr():
                yield node.attr
            case nodes.Getitem(arg=nodes.Name() | nodes.Concat() | nodes.Add() | nodes.Filter() | nodes.Mod()):
                yield ANY_KEY
            case nodes.Const(value=str(text)) if len(text) < 100:
                yield text
            case nodes.Filter(name="shuffle"):
                yield SHUFFLE
