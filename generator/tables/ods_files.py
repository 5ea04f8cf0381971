"""Writes a plain ODS workbook, in which each cell keeps its stored value and the text that it shows."""

import html
from collections.abc import Mapping, Sequence

from generator.core.cells import Cell, Exact
from generator.folder import zip_files

_MEDIA_TYPE = "application/vnd.oasis.opendocument.spreadsheet"
_NAMESPACE = 'xmlns:{0}="urn:oasis:names:tc:opendocument:xmlns:{0}:1.0"'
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
    namespaces = " ".join(map(_NAMESPACE.format, ("office", "table", "text")))
    content = (
        f'<office:document-content {namespaces} office:version="1.2">'
        f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>"
    )
    parts = {"mimetype": _MEDIA_TYPE, "META-INF/manifest.xml": _MANIFEST, "content.xml": content}
    return zip_files.pack((name, text.encode()) for name, text in parts.items())


def _write_row(cells: Sequence[str]) -> str:
    return f"<table:table-row>{''.join(map(_write_cell, cells))}</table:table-row>"


def _write_cell(cell: str) -> str:
    if not isinstance(cell, Cell):
        value = 'office:value-type="string"'
    elif isinstance(cell.original, Exact):
        value = f'office:value-type="float" office:value="{cell.original}"'
    elif cell.original in ("TRUE", "FALSE"):
        value = f'office:value-type="boolean" office:boolean-value="{cell.original.lower()}"'
    else:
        value = f'office:value-type="date" office:date-value="{html.escape(cell.original)}"'
    lines = "".join(f"<text:p>{html.escape(line)}</text:p>" for line in cell.split("\n"))
    return f"<table:table-cell {value}>{lines}</table:table-cell>"
