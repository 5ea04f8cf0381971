"""Tells how a deck's columns were read, and names each filled one that is not printed."""

from collections.abc import Collection

from generator.core.messages import Message, Text, shorten
from generator.folder.settings import Deck, TableUser
from generator.game.decks.table import DeckTable
from generator.game.kind import Sources
from generator.tables.headings import make_label
from generator.tables.reading import guess_column

_MOST_NAMED = 12


def report_columns(
    deck: TableUser, table: DeckTable, read: Collection[str], behind: Collection[str], sources: Sources
) -> None:
    """`behind` holds those of the columns in `read` that only the backs show."""
    first, unused = table.rows[0], note_reading(deck, table, read, behind, sources)
    absent = [
        name for look in table.looks for name in sorted(look.variables) if name not in (*first.cells, *table.roles)
    ]
    # Unprinted answers have a message of their own.
    for column in (column for column in unused if column != table.roles.get("answer")):
        heading, place = first.headings[column], table.place.in_column(column)
        if meant := guess_column(column, [*absent, *(["count"] if "count" not in table.roles else [])]):
            sources.findings.warning(place, Message("column.misspelt", column=heading, meant=meant))
        else:
            message = Message(
                "column.unprinted" if isinstance(deck, Deck) else "column.unprinted_on_board", column=heading
            )
            sources.findings.warning(place, message)


def note_reading(
    deck: TableUser, table: DeckTable, read: Collection[str], behind: Collection[str], sources: Sources
) -> list[str]:
    """Puts into words how the columns were read, and returns the filled ones that are not used."""
    controls = table.list_control_columns()
    filled = [column for column in table.rows[0].cells if any(row.cells[column] for row in table.rows)]
    unused = [column for column in filled if column not in (*read, *controls, "id")]
    if table.file:
        sources.readings[deck.id] = _describe_reading(table, filled, unused, read, behind)
    else:
        sources.readings[deck.id] = Message("reading.pictures", file=table.place.file, count=len(table.rows))
    return unused


def describe_mismatch(table: DeckTable) -> Message:
    first, wanted = table.rows[0], sorted(set[str]().union(*(look.variables for look in table.looks)))
    found = [first.headings[column] for column in first.cells][:_MOST_NAMED]
    return Message("template.prints_nothing", found=found, names=wanted or ["title", "text", "image"])


def _describe_reading(
    table: DeckTable, filled: list[str], unused: list[str], read: Collection[str], behind: Collection[str]
) -> Message:
    jobs = {column: role for role, column in table.roles.items()} | {
        own: side for side, own in table.side_columns.items()
    }
    groups: dict[str, list[Text]] = {}
    for column in (*filled, *table.notes):
        if column in table.notes or column in unused:
            job = "notes" if column in table.notes else "unused"
        else:
            job = jobs.get(column) or ("behind" if column in behind else "printed" if column in read else "control")
        heading = table.rows[0].headings[column]
        name = (
            Message("quoted", text=shorten(heading, 30))
            if make_label(heading)
            else Message("reading.column", number=column.rpartition("_")[2])
        )
        groups.setdefault(job, []).append(name)
    parts = [Message("reading.part", names=names, job=Message(f"reading.as.{job}")) for job, names in groups.items()]
    if table.line > 1:
        return Message("reading.below_title", file=table.place.file, line=table.line, parts=parts)
    return Message("reading.table" if table.line else "reading.no_headings", file=table.place.file, parts=parts)
