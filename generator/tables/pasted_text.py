"""Splits pasted text into cells: rows from a spreadsheet, a Markdown table, or a list from a chat."""

import re
from typing import NamedTuple

# A spreadsheet quotes a cell that holds a line break, a tab or a quote. Any other quote is part of the text.
_CELL = re.compile(r'(?:"((?:[^"]|""){1,20000})"(?=[\t\n]|\Z)|([^\t\n]*))([\t\n]|\Z)')
# What a messenger puts before each message that is copied: "[12:03, 1.5.2027] Anna: " or "01.05.27, 12:03 - Anna: ".
_SENDER = re.compile(r"(\[[\d:., /]{8,24}([AP]M[\d., /]{0,14})?\]|[\d./]{6,10}, [\d:]{4,8}( [AP]M)? -) [^:]{1,40}: ")
_BULLET = re.compile(r"([-*–—]|\d{1,4}[.)])\s+(\[[ xX]\]\s+)?|[•·▪◦●☐✅]\s*")
_RULE = re.compile(r"[|: ]*-[-|: ]*")
# What stands between the two halves of a line, as in "Hund = dog".
_JOINTS = (" = ", " – ", " - ", " → ", " -> ", ": ")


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
    lines = [line for raw in text.splitlines() if (line := raw.strip()) and not line.startswith("```")]
    lines = [line[sender.end() :] if (sender := _SENDER.match(line)) else line for line in lines]
    bullets = sum(bool(_BULLET.match(line)) for line in lines)
    if 2 * bullets > len(lines):
        # A word processor puts a tab after each bullet. More tabs mean a table with a numbered column.
        items = [line[bullet.end() :] if (bullet := _BULLET.match(line)) else line for line in lines]
        if not any("\t" in item for item in items):
            return _split_items(items, has_title=not _BULLET.match(lines[0]) and bullets == len(lines) - 1)
    if any("\t" in line for line in lines):
        return Pasted(split_cells(text))
    if len(lines) > 1 and "|" in lines[0] and _RULE.fullmatch(lines[1]):
        cells = (line.removeprefix("|").removesuffix("|").split("|") for line in (lines[0], *lines[2:]))
        return Pasted([[cell.strip() for cell in row] for row in cells], has_headings=True)
    if len(lines) == 1 and not lines[0].endswith(("?", "!")):
        return Pasted([[item.strip()] for item in re.split(r"[,;]", lines[0]) if item.strip()], has_headings=False)
    if not lines or 2 * sum(bool(re.search(r";|,[^\s\d]|\D,\d", line)) for line in lines) > len(lines):
        return None
    if '\n"' in f"\n{text}" and any("\n" in row[0] for row in split_cells(text)):
        return Pasted(split_cells(text))
    pasted = _split_items(lines, has_title=lines[0].endswith(":"))
    return pasted if pasted.has_headings or len(pasted.rows[0]) > 1 else pasted._replace(has_headings=None)


def _split_items(lines: list[str], *, has_title: bool) -> Pasted:
    items = lines[has_title:]
    joint = next((joint for joint in _JOINTS if len(items) > 1 and all(joint in item for item in items)), None)
    rows = [item.split(joint, 1) if joint else [item] for item in items]
    if not has_title:
        return Pasted(rows, has_headings=False)
    return Pasted([[lines[0].removesuffix(":"), *["column_2"] * bool(joint)], *rows], has_headings=True)
