"""Takes a rule's text apart into the words that an edition prints, its figures, and the code in between."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from generator.core.problems import Place
from generator.templating.sandbox import Sandbox

_INSIDE = r"""(?:"[^"]*"|'[^']*'|[^"'])*?"""
_CODE = re.compile(rf"\{{\{{{_INSIDE}\}}\}}|\{{%[-+]?\s*(?P<tag>\w*){_INSIDE}%\}}|\{{#.*?#\}}", re.DOTALL)
# What these enclose may be printed several times or changed, and so can only be shown as a whole.
_OPAQUE = ("for", "macro", "call", "filter", "with", "raw", "block", "autoescape")
_FACT = re.compile(r"\{\{-?\s*([\w.\[\]]+)")
_MARKED = re.compile("\x01(\\d+)\x02(.*?)\x03", re.DOTALL)


@dataclass(frozen=True)
class Part:
    """Joined in order, the `source` of a text's parts is the text."""

    source: str
    kind: Literal["words", "figure", "hidden"]
    # The numbers of the conditions that it belongs to, the outermost first.
    conditions: tuple[int, ...] = ()
    # What a figure prints.
    shown: str = ""

    @property
    def fact(self) -> str:
        """The variable that a figure starts with, such as "corners.rest"."""
        return found[1] if self.kind == "figure" and (found := _FACT.match(self.source)) else ""


def split_wording(text: str, facts: Mapping[str, object], decimal_sign: str) -> list[Part]:
    """What these facts do not print is hidden. It raises if the text's code has a fault."""
    parts = list(_split_source(text))
    marked = "".join(
        part.source if part.kind == "hidden" else f"\x01{index}\x02{part.source}\x03"
        for index, part in enumerate(parts)
    )
    filled = Sandbox().fill_text(marked, facts, Place(""), decimal_sign)
    printed = {int(index): words for index, words in _MARKED.findall(filled)}
    return [
        replace(part, shown=printed[index]) if printed.get(index) else replace(part, kind="hidden")
        for index, part in enumerate(parts)
    ]


def _split_source(text: str) -> Iterator[Part]:
    conditions: tuple[int, ...] = ()
    position, depth = 0, 0
    for code in _CODE.finditer(text):
        tag = code["tag"] or ""
        if not depth and position < code.start():
            yield Part(text[position : code.start()], "words", conditions)
            position = code.start()
        was_opaque = bool(depth)
        if tag in _OPAQUE or (tag == "set" and "=" not in code[0]):
            depth += 1
        elif depth and tag.startswith("end") and tag != "endif":
            depth -= 1
        if depth:
            continue
        conditions += (code.start(),) if tag == "if" else ()
        yield Part(text[position : code.end()], "figure" if was_opaque or code[0][1] == "{" else "hidden", conditions)
        conditions = conditions[:-1] if tag == "endif" else conditions
        position = code.end()
    if position < len(text):
        yield Part(text[position:], "words", conditions)
