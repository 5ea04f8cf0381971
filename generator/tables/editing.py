"""Changes rows of a table, and keeps all else that its owner put there: titles, notes, unknown columns."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from generator.folder.files import File
from generator.tables.grids import NO_SEPARATOR, convert_cell_to_text, list_readings
from generator.tables.header import Expected, find_header

# A German Excel splits a CSV file at this sign when the file is opened by a double click.
_USUAL_SEPARATOR = ";"
_LOOKS_LIKE_A_FORMULA = re.compile(r"\s*(?:[=@]|[-+](?!\d+$))")


class EditableTable:
    """A table whose rows are identified by the line that `read_table` gives them.

    Each change returns the content of the new file, as CSV.
    """

    def __init__(self, file: File, expected: Expected) -> None:
        header = find_header(file, expected)
        chosen = (header.reading.sheet, header.reading.separator)
        ways = list_readings(file)
        raw = dict(next(way.rows for way in ways if (way.sheet, way.separator) == chosen))
        if not header.line:
            # A new column needs a heading, so a list without any gets numbered ones in place of its title.
            first, _ = next(header.below)
            raw = {0: [*header.columns], **{line: cells for line, cells in raw.items() if line >= first}}
        self._indices = {line: index for index, line in enumerate(raw)}
        self._header, self._columns = self._indices[header.line], header.columns
        # A "sep=" line is dropped, because it makes Excel misread umlauts.
        keeps_separator = len(ways) > 1 and chosen[1] not in ("", NO_SEPARATOR)
        self._separator = chosen[1] if keeps_separator else _USUAL_SEPARATOR
        self.rows = [[convert_cell_to_text(cell)[0] for cell in cells] for cells in raw.values()]

    def change(self, line: int, values: Mapping[str, str]) -> bytes:
        return self.change_rows({line: values})

    def change_rows(self, values_by_line: Mapping[int, Mapping[str, str]]) -> bytes:
        rows, columns = [list(cells) for cells in self.rows], list(self._columns)
        for line, values in values_by_line.items():
            self._set_cells(rows, self._indices[line], values, columns)
        return self.encode(rows)

    def with_column(self, column: str, changed: Callable[[str], str]) -> bytes:
        return self.with_columns({column: changed})

    def with_columns(self, changes: Mapping[str, Callable[[str], str]]) -> bytes:
        rows = [list(cells) for cells in self.rows]
        for at, column in enumerate(self._columns):
            for cells in rows[self._header + 1 :] if column in changes else ():
                cells[at : at + 1] = map(changes[column], cells[at : at + 1])
        return self.encode(rows)

    def with_copy(self, line: int, values: Mapping[str, str]) -> bytes:
        """Insert a copy of the row just below it, with `values` changed in the copy."""
        rows, index = [list(cells) for cells in self.rows], self._indices[line]
        rows.insert(index + 1, list(rows[index]))
        self._set_cells(rows, index + 1, values, list(self._columns))
        return self.encode(rows)

    def with_rows(self, added: Iterable[Mapping[str, str]]) -> bytes:
        return self.encode([*self.rows, *([values.get(column, "") for column in self._columns] for values in added)])

    def with_cards(
        self, lines: Sequence[int], cards: Sequence[tuple[int | None, Mapping[str, str]]], added: Mapping[str, str]
    ) -> bytes:
        """Put `cards` in the places of the rows at `lines`, and any further ones below the last of those.

        Each card is the line of the row that it starts from, if any, and the cells to change. `added` gives the
        headings of new columns.
        """
        rows = [list(cells) for cells in self.rows]
        filled = (column for _, values in cards for column, cell in values.items() if cell)
        new = {column: added.get(column, column) for column in (*added, *filled) if column not in self._columns}
        # They go behind the last heading, and so push aside the notes in the margin.
        at = max(number for number, column in enumerate(self._columns, 1) if column)
        for index, cells in enumerate(rows):
            if new and index >= self._header and any(cells):
                cells += [""] * (at - len(cells))
                cells[at:at] = new.values() if index == self._header else [""] * len(new)
        positions = {column: position for position, column in enumerate([*self._columns[:at], *new])}
        made = []
        for line, values in cards:
            cells = [] if line is None else list(rows[self._indices[line]])
            cells += [""] * (at + len(new) - len(cells))
            for column in values.keys() & positions.keys():
                cells[positions[column]] = values[column]
            made.append(cells)
        places = [self._indices[line] for line in lines]
        filling = {place: made[number : number + 1] for number, place in enumerate(places)}
        filling[places[-1]] = made[len(places) - 1 :]
        return self.encode(cells for index, own in enumerate(rows) for cells in filling.get(index, [own]))

    def without(self, line: int) -> bytes:
        return self.encode([cells for index, cells in enumerate(self.rows) if index != self._indices[line]])

    def encode(self, rows: Iterable[Sequence[str]]) -> bytes:
        return encode_csv(rows, self._separator)

    def _set_cells(self, rows: list[list[str]], index: int, values: Mapping[str, str], columns: list[str]) -> None:
        """A column that the table lacks is added to its header and to `columns`."""
        header, cells = rows[self._header], rows[index]
        for column, value in values.items():
            if column not in columns:
                if not value:
                    continue
                columns.append(column)
                header.append(column)
            cells += [""] * (len(columns) - len(cells))
            cells[columns.index(column)] = value


def encode_csv(rows: Iterable[Sequence[str]], separator: str = _USUAL_SEPARATOR) -> bytes:
    """Encode rows as CSV in UTF-8, with the byte order mark that Excel needs.

    A cell that looks like a formula gets a tab in front, which keeps it from running and is not printed.
    """
    return "".join(separator.join(map(_quote_cell, row)) + "\r\n" for row in rows).encode("utf-8-sig")


def _quote_cell(cell: str) -> str:
    if _LOOKS_LIKE_A_FORMULA.match(cell):
        cell = f"\t{cell.lstrip()}"
    # The csv module quotes for one separator only, but LibreOffice offers to split at all three at once.
    return '"{}"'.format(cell.replace('"', '""')) if re.search(r'[,;\t"\r\n]', cell) else cell
