"""Making another game of a deck's list, such as a bingo of a quiz's words."""

from pathlib import Path

from generator.core import builtin
from generator.core.messages import Message
from generator.editing.own_list import load_deck_as_list, put_list_into
from generator.editing.starting import write_game
from generator.folder.settings import Deck
from generator.game.loading import open_game
from generator.studio.decks import load_same_game
from generator.studio.library import Library
from generator.studio.routes.start import describe_starter, mark_new_game
from generator.studio.routing import RefusalError, Request, route

_LONGEST_TITLE = 60


@route("GET", "list-games")
def offer_games(library: Library, request: Request) -> dict[str, object]:
    return {"games": describe_list_games(request.language)}


@route("POST", "games/{name}/decks/{part}/other-game")
def make_other_game(library: Library, request: Request, name: str, part: str) -> dict[str, str]:
    """The result is a new game, so the deck stays as it is."""
    with (workspace := library.open_workspace(name)).lock:
        game = load_same_game(workspace, request)
        if not (deck := next((own for own in game.settings.decks_and_lists.values() if own.id == part), None)):
            raise RefusalError(404, Message("studio.not_found"))
        starter = request.values["game"]
        title = f"{game.settings.title[:_LONGEST_TITLE]} – {_find_offer(starter, game.settings.language)['title']}"
        files = make_files(starter, workspace.root, deck, title)
    return save_game(library, starter, title, files)


def describe_list_games(language: str) -> list[dict[str, str]]:
    starters = (describe_starter(name, builtin.DATA / name, language) for name in builtin.STARTERS)
    return [
        {"name": words["name"], "title": words["list_title"], "text": words["list_text"]}
        for words in starters
        if "list_title" in words
    ]


def make_files(starter: str, root: Path, deck: Deck, title: str) -> dict[str, bytes]:
    """The files of a game that is made of a starter, and of a deck of the game at `root`."""
    _find_offer(starter, "")
    return put_list_into(builtin.DATA / starter, load_deck_as_list(root, deck), title)


def save_game(library: Library, starter: str, title: str, files: dict[str, bytes]) -> dict[str, str]:
    """Also names the list's part, for photos that are still to come."""
    write_game(folder := library.find_free_folder(title.lower()), files)
    (table,) = open_game(folder)[0].lists.values()
    return mark_new_game(folder, starter) | {"part": table.list_id}


def _find_offer(starter: str, language: str) -> dict[str, str]:
    if not (offer := next((own for own in describe_list_games(language) if own["name"] == starter), None)):
        raise RefusalError(400, Message("studio.bad_request"))
    return offer
