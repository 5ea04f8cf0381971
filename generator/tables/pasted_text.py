"""Splits pasted text into cells: rows from a spreadsheet, a Markdown table, or a list from a chat."""

import itertools
import re
from typing import NamedTuple

from generator.folder.values import MONTHS_AND_DAYS
from generator.tables.header import CODE_FENCE
from generator.tables.headings import name_by_position

# A spreadsheet quotes a cell that holds a line break, a tab or a quote. Any other quote is part of the text.
_CELL = re.compile(r'(?:"((?:[^"]|""){1,20000})"(?=[\t\n]|\Z)|([^\t\n]*))([\t\n]|\Z)')
# What a messenger puts before each message that is copied: "[12:03, 1.5.2027] Anna: " or "01.05.27, 12:03 - Anna: ".
_TIME, _DATE = r"\d\d?:\d\d(:\d\d)?(\s[AP]M)?", r"\d{1,4}[./]\d\d?[./]?\d{0,4}"
_SENDER = re.compile(rf"(\[({_TIME},? {_DATE}|{_DATE},? {_TIME})\]|{_DATE}, {_TIME} -) [^:]{{1,40}}: ")
_BULLET = re.compile(r"((?P<dash>[-–—])|\*|(?P<number>\d{1,4})[.)])\s+(\[[ xX]\]\s+)?|[•·▪◦●☐✅]\s*")
_MONTHS = {month for months, _ in MONTHS_AND_DAYS.values() for month in months.split()}
_RULE = re.compile(r"[|: ]*-[-|: ]*")
# One of the items in a single line. The comma of "3,5 Liter" is no separator, but those of "1,2,3" are.
_ITEM_IN_LINE = re.compile(r"(?:(?<!\d)(?<!\d,)\d++,\d++(?!,\d)|[^,;])+")
# What stands between the two halves of a line, as in "Hund = dog". Between numbers, a dash or a colon is part of a sum.
_JOINTS = tuple(
    map(re.compile, (" = ", r"(?<!\d) – | – (?!\d)", r"(?<!\d) - | - (?!\d)", " → ", " -> ", r"(?<!\d ): |: (?!\d)"))
)


class Pasted(NamedTuple):
    rows: list[list[str]]
    # This is None where only the cells can tell.
    has_headings: bool | None = None


def split_cells(text: str) -> list[list[str]]:
    """Reads rows as a spreadsheet puts them on the clipboard."""
    rows: list[list[str]] = [[]]
    for match in _CELL.finditer(text.replace("\r\n", "\n").removesuffix("\n")):
        quoted, plain, end = match.groups()
        is_escaped = quoted and re.search('[\t\n"]', quoted)
        rows[-1].append(quoted.replace('""', '"') if is_escaped else f'"{quoted}"' if quoted else plain)
        if not end:
            break
        rows += [[]] if end == "\n" else []
    return rows


def split_pasted_text(text: str) -> Pasted | None:
    """Returns None for text that is best read as a CSV file."""
    lines = [line for raw in text.splitlines() if (line := raw.strip()) and not CODE_FENCE.fullmatch(line)]
    lines = [line[sender.end() :] if (sender := _SENDER.match(line)) else line for line in lines]
    if 2 * len(bulleted := _find_bulleted(lines)) > len(lines):
        # A word processor puts a tab after each bullet. More tabs mean a table with a numbered column.
        items = [bulleted.get(index, line) for index, line in enumerate(lines)]
        if not any("\t" in item for item in items):
            return _split_items(items, has_title=0 not in bulleted and len(bulleted) == len(lines) - 1)
    if any("\t" in line for line in lines):
        return Pasted(split_cells(text))
    if table := _split_markdown_table(lines):
        return Pasted(table, has_headings=True)
    if len(lines) == 1 and not lines[0].endswith(("?", "!")):
        return Pasted([[item.strip()] for item in _ITEM_IN_LINE.findall(lines[0]) if item.strip()], has_headings=False)
    if not lines or 2 * sum(bool(re.search(r";|,[^\s\d]|\D,\d", line)) for line in lines) > len(lines):
        return None
    if '\n"' in f"\n{text}" and any("\n" in row[0] for row in split_cells(text)):
        return Pasted(split_cells(text))
    pasted = _split_items(lines, has_title=lines[0].endswith(":"))
    return pasted if pasted.has_headings or len(pasted.rows[0]) > 1 else pasted._replace(has_headings=None)


def _find_bulleted(lines: list[str]) -> dict[int, str]:
    """Returns what follows each bullet or running number, by the index of its line."""
    bullets = {index: bullet for index, line in enumerate(lines) if (bullet := _BULLET.match(line))}
    items = {index: lines[index][bullet.end() :] for index, bullet in bullets.items()}
    numbered = [(int(bullet["number"]), items[index]) for index, bullet in bullets.items() if bullet["number"]]
    has_count = _is_running_count(numbered)
    # Before amounts alone, a dash may be a minus, as in "- 2 Holz".
    has_minus = all(items[index][:1].isdigit() for index, bullet in bullets.items() if bullet["dash"])
    return {
        index: items[index]
        for index, bullet in bullets.items()
        if (has_count or not bullet["number"]) and not (has_minus and bullet["dash"])
    }


def _is_running_count(numbered: list[tuple[int, str]]) -> bool:
    """Whether the numbers only count the items. Those of "24. Dezember", "5. Klasse" and "1. Hilfe" belong to them."""
    has_step = any(one + 1 == other for (one, _), (other, _) in itertools.pairwise(numbered))
    dates = sum(item.partition(" ")[0].rstrip(":,") in _MONTHS for _, item in numbered)
    return has_step and 2 * dates <= len(numbered) and len({item for _, item in numbered}) > 1


def _split_markdown_table(lines: list[str]) -> list[list[str]]:
    """Returns no rows for any other text. Lines over the table are kept, as a title over a spreadsheet's is."""
    rule = next((at for at in range(1, len(lines)) if "|" in lines[at - 1] and _RULE.fullmatch(lines[at])), None)
    if rule is None:
        return []
    rows = [
        [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", re.sub(r"^\||(?<!\\)\|$", "", line))]
        for line in (*lines[:rule], *lines[rule + 1 :])
    ]
    rows[rule - 1] = _fill_headings(rows[rule - 1])
    return rows


def _split_items(lines: list[str], *, has_title: bool) -> Pasted:
    items = lines[has_title:]
    joint = next((joint for joint in _JOINTS if len(items) > 1 and all(map(joint.search, items))), None)
    rows = [joint.split(item, 1) if joint else [item] for item in items]
    if not has_title:
        return Pasted(rows, has_headings=False)
    return Pasted([_fill_headings([lines[0].removesuffix(":"), *[""] * bool(joint)]), *rows], has_headings=True)


def _fill_headings(headings: list[str]) -> list[str]:
    return [heading or name_by_position(number) for number, heading in enumerate(headings, 1)]
