"""`translate`: a row in texts.csv for each text that has none yet."""

from collections.abc import Iterator
from pathlib import Path

from generator.core.messages import Message
from generator.core.problems import Findings, GameError, OptionError
from generator.game.loading import open_game
from generator.host.storage import write_all
from generator.printing import building
from generator.printing.options import Options
from generator.tables.editing import EditableTable, encode_csv
from generator.tables.header import Expected
from generator.tables.reading import read_table
from generator.templating.language import COLUMNS


def add_missing_rows(game: str | Path, language: str) -> tuple[Path, int]:
    """Adds a row for each untranslated text, and gives the file and the number of rows added."""
    settings, sources = open_game(game, Options(language=language).language)
    if sources.folder.is_builtin or language == settings.language:
        raise OptionError(Message("option.translate", language=settings.language))
    file = sources.folder.locate_for_writing(f"translations/{language}/texts.csv")
    rows = read_table(file, Findings(), COLUMNS) if file.path.is_file() else []
    choices = [(), *((variant.id,) for variant in settings.variant)]
    texts = dict.fromkeys(
        text for variants in choices for text in _list_untranslated(game, Options(language=language, variants=variants))
    )
    known = {row["original"] for row in rows}
    if missing := [text for text in texts if text not in known]:
        content = (
            EditableTable(file, Expected(COLUMNS)).with_rows([{"original": text} for text in missing])
            if rows
            else encode_csv([COLUMNS, *((text, "") for text in missing)])
        )
        write_all([(file.path, content)])
    return file.path, len(missing)


def _list_untranslated(game: str | Path, options: Options) -> Iterator[str]:
    loaded = building.load_for(game, options)
    if loaded.findings.error_count and not options.variants:
        raise GameError(finding for finding in loaded.findings if finding.level == "error")
    (job,) = building.prepare([loaded], options, is_quick=True)
    yield from (
        str(finding.message.values["text"]) for finding in job.findings if finding.message.code == "text.untranslated"
    )
