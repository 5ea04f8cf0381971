"""A rule section's text as paragraphs, sub-headings and tables, and the links in them."""

import itertools
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from generator.core.messages import Message
from generator.core.problems import BadValueError
from generator.text.lists import write_bullets
from generator.text.markup import escape_markup

LINK = re.compile(r"\[([^\[\]\n]+)\]\(((?:https?://|mailto:|www\.)(?:[^\s()]|\([^\s()]*\))+)\)|<(https?://[^\s<>]+)>")
_HEADING = re.compile(r"#{1,4} +\S.*")
_TABLE_RULE = re.compile(r"\|?( *:?-+:? *\|)+( *:?-+:? *)?")
_BAR = re.compile(r"(?<!\\)\|")


class Passage(NamedTuple):
    kind: Literal["text", "heading", "table"]
    text: str = ""
    # The first is the table's head.
    rows: tuple[tuple[str, ...], ...] = ()
    # Of each column: start, middle or end.
    anchors: tuple[str, ...] = ()


def split_passages(text: str) -> Iterator[Passage]:
    for paragraph in re.split(r"\n\s*\n", write_bullets(text)):
        lines = paragraph.split("\n")
        kinds = [
            "heading" if _HEADING.fullmatch(line.strip()) else "table" if _BAR.search(line) else "text"
            for line in lines
        ]
        waiting: list[str] = []
        for kind, pairs in itertools.groupby(zip(kinds, lines, strict=True), lambda pair: pair[0]):
            run = [line for _, line in pairs]
            # A bar in a sentence makes no table.
            is_table = (
                kind == "table"
                and len(run) > 1
                and (_TABLE_RULE.fullmatch(run[1].strip()) or all(line.strip().startswith("|") for line in run))
            )
            if kind != "heading" and not is_table:
                waiting += run
                continue
            yield from [Passage("text", "\n".join(waiting))] if waiting else []
            waiting = []
            if is_table:
                yield _parse_table(run)
            else:
                yield from (Passage("heading", line.strip().strip("#").strip()) for line in run)
        yield from [Passage("text", "\n".join(waiting))] if waiting else []


def _parse_table(lines: list[str]) -> Passage:
    written = (line.strip().removeprefix("|") for line in lines if not _TABLE_RULE.fullmatch(line.strip()))
    rows = [
        tuple(cell.strip().replace("\\|", "|") for cell in _BAR.split(re.sub(r"(?<!\\)\|$", "", line)))
        for line in written
    ]
    if not rows:
        return Passage("text", "\n".join(lines))
    for row in (row for row in rows if len(row) != len(rows[0])):
        raise BadValueError(Message("rules.table_row", text=" | ".join(row), columns=len(rows[0])))
    rules = re.findall(r":?-+:?", lines[1]) if _TABLE_RULE.fullmatch(lines[1].strip()) else []
    anchors = ["start" if rule[-1] != ":" else "middle" if rule[0] == ":" else "end" for rule in rules]
    return Passage("table", "", tuple(rows), (*anchors, *["start"] * len(rows[0]))[: len(rows[0])])


def spell_out_links(text: str) -> str:
    """Nobody can click on paper, so a link shows its address."""

    def spell_out(link: re.Match[str]) -> str:
        address = (link[2] or link[3]).removeprefix("mailto:")
        return f"{link[1]} ({escape_markup(address)})" if link[1] and link[1] not in address else escape_markup(address)

    return LINK.sub(spell_out, text)
