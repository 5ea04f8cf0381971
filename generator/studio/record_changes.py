"""Works out what to write for changes to several records, without touching the game's folder."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from generator.core.messages import Message
from generator.core.problems import GameError
from generator.editing.archives import list_game_files
from generator.editing.translation_form import TranslationForm
from generator.folder.game_folder import GAME_FILE, GameFolder
from generator.game.forms import FileChanges, Form
from generator.game.loading import LoadedGame, load_game
from generator.host.pixels import PHOTO_SUFFIXES
from generator.host.storage import write_all
from generator.studio import records
from generator.studio.routing import RefusalError


class RecordChange(NamedTuple):
    part: str
    form: Form
    # The record's number in `form`.
    record: int
    values: Mapping[str, str]


def combine_changes(root: Path, changes: Iterable[RecordChange]) -> FileChanges:
    """The files with all of the changes in them.

    A form rewrites a whole file from what is on disk. So each change after the first is made in a copy of the folder
    that holds the ones before it.
    """
    first, *others = (piece for change in changes for piece in _split_translations(change))
    return add_changes(root, first.form.change(first.record, first.values), [partial(_apply, own) for own in others])


def _apply(change: RecordChange, game: LoadedGame) -> FileChanges:
    form = records.find_form(game, change.part)
    if not form or len(form.lines) != len(change.form.lines):
        raise RefusalError(409, Message("studio.card_changed"))
    return form.change(change.record, change.values)


def add_changes(root: Path, files: FileChanges, others: Sequence[Callable[[LoadedGame], FileChanges]]) -> FileChanges:
    """Each of `others` is given the game with all changes before its own."""
    if not others:
        return files
    written = {file.path.relative_to(root): content for file, content in files.items()}
    with copy_with_changes(root, files) as copy:
        for change in others:
            files = change(load_game(copy, with_rules=False))
            write_all((file.path, content) for file, content in files.items())
            written |= {file.path.relative_to(copy): content for file, content in files.items()}
    return {GameFolder(root).locate_for_writing(path.as_posix()): content for path, content in written.items()}


def _split_translations(change: RecordChange) -> list[RecordChange]:
    """Each translated text is a row of its own, and its form changes one row at a time."""
    if not isinstance(change.form, TranslationForm):
        return [change]
    return [change._replace(values={name: value}) for name, value in change.values.items()]


@contextmanager
def load_with_changes(root: Path, changes: FileChanges) -> Iterator[LoadedGame]:
    """The game as it would be. Its cards can be drawn, since it reads the photos from the real folder."""

    def use_real_photos(_settings: object, folder: GameFolder) -> None:
        folder.add_outside_file(GAME_FILE, GameFolder(root))

    with copy_with_changes(root, changes) as copy:
        yield load_game(copy, edit=use_real_photos, with_rules=False)


@contextmanager
def copy_with_changes(root: Path, changes: FileChanges) -> Iterator[Path]:
    """A temporary copy of the game for forms to read. It lacks the photos, which no form opens."""
    contents = {file.path.relative_to(root): content for file, content in changes.items()}
    for file in list_game_files(root):
        if file.path.suffix.lower() not in PHOTO_SUFFIXES and Path(file.name) not in contents:
            with suppress(GameError):
                contents[Path(file.name)] = file.read_bytes()
    with TemporaryDirectory() as folder:
        copy = Path(folder).resolve()
        write_all((copy / path, content) for path, content in contents.items())
        yield copy
