"""Reads and checks the events of a lodging game."""

from collections.abc import Iterator

from generator.core.messages import Message
from generator.core.problems import Place
from generator.game.decks.rows import assign_row_ids, read_row_count
from generator.game.kind import Sources
from generator.kinds.lodging.rules.effects import parse_effect
from generator.kinds.lodging.rules.model import Event
from generator.kinds.lodging.rules.rows import EVENT_EXTRAS, read_extra_columns, read_image
from generator.kinds.lodging.rules.settings import LodgingSettings
from generator.kinds.lodging.rules.words import replace_words
from generator.tables.header import PICTURE_COLUMNS
from generator.tables.reading import Row


def read_events(
    rows: list[Row], fields: dict[str, int], settings: LodgingSettings, sources: Sources
) -> Iterator[Event]:
    findings = sources.findings
    nouns = () if sources.language.is_translation else (*settings.resource, *settings.tent)
    renamed = {old: noun.name for noun in nouns for old in noun.formerly}
    if (
        rows
        and "effect" not in rows[0].cells
        and (unused := sorted(rows[0].cells.keys() - {"text", *EVENT_EXTRAS, *PICTURE_COLUMNS}))
    ):
        message = Message("lodging.events.no_effects", column=unused[0])
        findings.warning(Place(rows[0].place.file), message)
    for identifier, row in zip(assign_row_ids("event", rows, findings), rows, strict=True):
        if not sources.choice.has_row(row, findings):
            continue
        effect = None
        with findings.at(row.at("effect")):
            effect = parse_effect(row["effect"], settings.resource, fields) if row["effect"] else None
        if effect and effect.per == "tent" and not settings.tent:
            # It is an error only with a variant, so that a game whose tents were simply deleted still prints.
            report = findings.error if sources.choice.chosen else findings.warning
            report(row.at("effect"), Message("lodging.event.no_tents"))
        if not row["text"] and not row["effect"]:
            findings.error(row.at("text"), Message("lodging.event.empty"))
        count = read_row_count(row, findings)
        extras = read_extra_columns(row, ("lodging/event.svg",), sources) if count else ()
        sources.note_row(row, {"title", "text", "effect", "image", *dict(extras)}, is_printed=bool(count))
        title, text, image = row["title"], row["text"], ""
        if count:
            title, text = (sources.language.translate(row[column], row.place, column) for column in ("title", "text"))
            title, text = (replace_words(words, renamed) for words in (title, text))
            image = read_image(row, "events/surprise", sources)
            sources.note_credit(row, title)
        yield Event(identifier, title, text, effect, image, count, row.place, extras)
