"""Writes a plain ODS workbook, in which each cell keeps its stored value and the text that it shows."""

import html
import itertools
import re
from collections.abc import Mapping, Sequence

from generator.core.cells import Cell, Exact
from generator.folder import zip_files
from generator.tables.workbooks.rich_text import Font, Run, Unformatted

_MEDIA_TYPE = "application/vnd.oasis.opendocument.spreadsheet"
_NAMESPACE = 'xmlns:{0}="urn:oasis:names:tc:opendocument:xmlns:{0}:1.0"'
_FO_NAMESPACE = 'xmlns:fo="urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0"'
# In the order of `Font`'s fields.
_FONT_PROPERTIES = (
    'fo:font-weight="bold"',
    'fo:font-style="italic"',
    'style:text-position="super 58%"',
    'style:text-position="sub 58%"',
    'style:text-line-through-style="solid"',
)
_MANIFEST = (
    f'<manifest:manifest {_NAMESPACE.format("manifest")} manifest:version="1.2">'
    f'<manifest:file-entry manifest:full-path="/" manifest:media-type="{_MEDIA_TYPE}"/>'
    '<manifest:file-entry manifest:full-path="content.xml" manifest:media-type="text/xml"/></manifest:manifest>'
)


def encode_ods(sheets: Mapping[str, Sequence[Sequence[str]]]) -> bytes:
    tables = "".join(
        f'<table:table table:name="{html.escape(name)}">{"".join(map(_write_row, rows))}</table:table>'
        for name, rows in sheets.items()
    )
    namespaces = " ".join((*map(_NAMESPACE.format, ("office", "table", "text", "style")), _FO_NAMESPACE))
    fonts = {font for rows in sheets.values() for cell in itertools.chain(*rows) for _, font in _get_runs(cell)}
    content = (
        f'<office:document-content {namespaces} office:version="1.2">'
        f"<office:automatic-styles>{''.join(map(_write_style, sorted(fonts)))}</office:automatic-styles>"
        f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>"
    )
    parts = {"mimetype": _MEDIA_TYPE, "META-INF/manifest.xml": _MANIFEST, "content.xml": content}
    return zip_files.pack((name, text.encode()) for name, text in parts.items())


def _write_row(cells: Sequence[str]) -> str:
    return f"<table:table-row>{''.join(map(_write_cell, cells))}</table:table-row>"


def _write_cell(cell: str) -> str:
    if not isinstance(cell, Cell) or _get_runs(cell):
        value = 'office:value-type="string"'
    elif isinstance(cell.original, Unformatted):
        value = f'office:value-type="string" office:string-value="{html.escape(cell.original)}"'
    elif isinstance(cell.original, Exact):
        value = f'office:value-type="float" office:value="{cell.original}"'
    elif cell.original in ("TRUE", "FALSE"):
        value = f'office:value-type="boolean" office:boolean-value="{cell.original.lower()}"'
    else:
        value = f'office:value-type="date" office:date-value="{html.escape(cell.original)}"'
    text = "".join(map(_write_run, _get_runs(cell))) or html.escape(cell)
    # A workbook can hold characters that XML cannot.
    text = re.sub("[\x00-\x08\x0e-\x1f\ufffe\uffff]", "", re.sub("[\x0b\x0c]", "\n", text))
    lines = "".join(f"<text:p>{line}</text:p>" for line in text.split("\n"))
    return f"<table:table-cell {value}>{lines}</table:table-cell>"


def _get_runs(cell: str) -> Sequence[Run]:
    return cell.original.runs if isinstance(cell, Cell) and isinstance(cell.original, Unformatted) else ()


def _write_run(run: Run) -> str:
    lines = html.escape(run[0].replace("\r\n", "\n")).split("\n")
    return "\n".join(f'<text:span text:style-name="{_name_style(run[1])}">{line}</text:span>' for line in lines)


def _write_style(font: Font) -> str:
    return (
        f'<style:style style:name="{_name_style(font)}" style:family="text">'
        f"<style:text-properties {' '.join(itertools.compress(_FONT_PROPERTIES, font))}/></style:style>"
    )


def _name_style(font: Font) -> str:
    return "-".join(("text", *itertools.compress(Font._fields, font)))
