"""Applies the chosen variants to a game, and finds what still speaks of something that they take away."""

import re
from collections.abc import Iterator
from dataclasses import replace

from generator.core.components import Component, Origin
from generator.core.messages import Message
from generator.core.problems import Findings, GameError, suggest_name
from generator.folder.settings import CommonSettings
from generator.folder.toml_files import TomlFile
from generator.game.kind import Sources
from generator.game.schema import read_settings
from generator.game.variants import Choice, list_named_things, merge_settings

_NOT_WORDED = ("image", "id", "effect", "colour", "price", "rent", "name")


def apply_variants(file: TomlFile, standard: CommonSettings, choice: Choice, findings: Findings) -> CommonSettings:
    """Gives the settings with the chosen variants applied. The others are checked too, so that mistakes show early."""
    ids = [variant.id for variant in choice.declared]
    for index, variant in enumerate(choice.declared):
        if variant.id in ids[:index]:
            findings.error(file.place("variant", index, "id"), Message("variant.twice", name=variant.id))
        for name in (name for name in variant.excludes if name not in ids):
            findings.error(
                file.place("variant", index, "excludes"),
                Message("variant.unknown", name=name, hint=suggest_name(name, ids)),
            )
        try:
            read_settings(replace(file, data=merge_settings(file.data, variant.set)))
        except GameError as error:
            findings.extend(
                replace(found, place=file.place("variant", index, "set", *found.place.setting))
                for found in error.findings
            )
            if variant in choice.chosen:
                raise GameError(findings) from error
    return read_settings(replace(file, data=choice.apply(file.data))) if choice.chosen else standard


def drop_omitted(components: list[Component], sources: Sources) -> list[Component]:
    return [component for component in components if component.id not in sources.choice.omitted]


def check_omitted(ids: list[str], sources: Sources) -> None:
    for index, variant in enumerate(sources.choice.declared):
        for name in (name for name in variant.without if name not in ids and variant in sources.choice.chosen):
            place = sources.settings_file.place("variant", index, "without")
            sources.findings.error(place, Message("variant.no_such_part", name=name, hint=suggest_name(name, ids)))


def warn_of_lacking(components: list[Component], sources: Sources, findings: Findings) -> None:
    if not sources.choice.chosen or not (lacking := list(_list_lacking_words(sources))):
        return
    # With an ending, as in "Zelten", but not as a part of another word.
    pattern = re.compile(rf"\b({'|'.join(map(re.escape, lacking))})(?:e?[ns]|e)?\b", re.IGNORECASE)
    for piece in (piece for component in components for piece in component.pieces):
        cells = (
            Origin(cell, piece.place.in_column(name))
            for name, cell in piece.cells.items()
            if name not in (*piece.picture_columns, *_NOT_WORDED)
        )
        for origin in (*cells, *piece.origins):
            if found := pattern.search(origin.value):
                findings.warning(origin.place, Message("variant.lacks", name=found[0]))


def _list_lacking_words(sources: Sources) -> Iterator[str]:
    choice, file = sources.choice, sources.settings_file
    kept = set(list_named_things(sources.read_chosen_settings()))
    gone = [name for name in list_named_things(file.data) if name not in kept]
    for name in (*gone, *(word for variant in choice.chosen for word in variant.lacks)):
        yield sources.language.translate(name, file.place("variant"))
