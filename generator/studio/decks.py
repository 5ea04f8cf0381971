"""What the routes share that change a deck's table."""

from collections.abc import Mapping

from generator.core import limits
from generator.core.messages import LANGUAGES, Message
from generator.core.problems import BadValueError
from generator.editing.deck_form import DeckForm
from generator.game.loading import LoadedGame
from generator.studio import records, wording
from generator.studio.routing import RefusalError, Request
from generator.studio.workspace import Workspace, read_identity
from generator.tables.editing import encode_csv

_SAMPLE_CELLS = {"text": "…", "image": "", "count": "1"}


def load_same_game(workspace: Workspace, request: Request) -> LoadedGame:
    """Refuses an edit that was made for an earlier game of the same name."""
    if request.values.get("identity", own := read_identity(workspace.root)) != own:
        raise RefusalError(404, Message("studio.game_gone"))
    return workspace.game()


def open_deck(workspace: Workspace, request: Request, part: str) -> tuple[LoadedGame, DeckForm]:
    game = load_same_game(workspace, request)
    return game, records.require_form(game, part, DeckForm)


def get_deck_title(game: LoadedGame, part: str) -> str:
    return next((component.title for component in game.components if component.id == part), "")


def clean_values(values: Mapping[str, str]) -> dict[str, str]:
    values = {name: value.replace("\r\n", "\n") for name, value in values.items()}
    if not values or "" in values:
        raise RefusalError(400, Message("studio.bad_request"))
    if any(len(value) > limits.CELL_CHARACTERS for value in values.values()):
        raise BadValueError(Message("cell.too_long", limit=limits.CELL_CHARACTERS))
    if any("\0" in value for value in values.values()):
        raise BadValueError(Message("text.control_character", number=0))
    return values


def make_sample_table(name: str) -> bytes:
    """The table of a new deck. It has one card, since a table cannot be empty."""
    return encode_csv([["title", *_SAMPLE_CELLS], [name, *_SAMPLE_CELLS.values()]])


def is_sample(form: DeckForm) -> bool:
    """Whether the deck has only the card that it started with, which the first list or photos then replace."""
    samples = [{"title": wording.load_words(language)["new_card"], **_SAMPLE_CELLS} for language in LANGUAGES]
    return len(form.rows) == 1 and form.rows[0].cells in samples
