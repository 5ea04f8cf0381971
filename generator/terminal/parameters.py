"""Options and types of values that any command may use."""

from pathlib import Path

import click

FILE = click.Path(dir_okay=False, path_type=Path)

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object.")
output_option = click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    default="output",
    show_default=True,
    metavar="DIR",
)


def split_ids(_context: object, _parameter: object, value: str | None) -> tuple[str, ...]:
    """A click callback for a list with commas."""
    return tuple(filter(None, map(str.strip, (value or "").split(","))))


sheet_option = click.option("--sheet", default="", metavar="NAME", help="Which sheet, if the table is a workbook.")
