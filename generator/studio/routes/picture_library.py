"""Choosing pictures from the library: for one card by a search, or for a whole deck by its titles."""

from collections.abc import Iterable
from pathlib import PurePath

from pydantic import BaseModel, NonNegativeInt

from generator.core.messages import Message
from generator.editing.archives import name_upload
from generator.editing.deck_form import DeckForm
from generator.folder.game_folder import GameFolder
from generator.game.forms import FileChanges, Form
from generator.host import packs
from generator.host.storage import write_all
from generator.picture_library import catalogue
from generator.picture_library.pictures import Picture
from generator.picture_library.proposing import propose_pictures
from generator.picture_library.searching import search_pictures
from generator.studio import records
from generator.studio.history import Step
from generator.studio.library import Library
from generator.studio.merging import Seen, find_record
from generator.studio.routing import RefusalError, Request, route
from generator.studio.workspace import Workspace
from generator.svg.serialise import encode_data_url

_PAGE = 60
_LONGEST_QUERY = 100
# static/picture-library/service.js knows a library picture's file by this.
_FILE_PREFIX = "emoji-"


class _Accepted(BaseModel):
    """A picture's id for a card, which is named as the page saw it."""

    index: NonNegativeInt
    seen: Seen
    title: str
    picture: str


@route("GET", "picture-library")
def describe_library(library: Library, request: Request) -> dict[str, object]:
    return {"is_open": catalogue.is_open()}


@route("POST", "picture-library")
def open_library(library: Library, request: Request) -> dict[str, object]:
    """In a browser the page fetches the library's file, so that a network which never answers holds up no edit."""
    if packs.IS_BROWSER:
        catalogue.open_library(request.upload.content)
    else:
        catalogue.download_library()
    return {}


@route("GET", "picture-library/pictures/{index}")
def search(library: Library, request: Request, index: int) -> dict[str, object]:
    """Gives a page of results, from the one at `index`. Without `words`, those in the folder `first` lead the list."""
    is_open, pictures, values = catalogue.is_open(), list(catalogue.list_pictures()), request.values
    if words := values["words"][:_LONGEST_QUERY].strip():
        pictures = search_pictures(pictures, words, request.language)
    else:
        pictures.sort(key=lambda picture: not picture.id.startswith(f"{values['first']}/"))
        pictures.sort(key=lambda picture: not _is_named_by(picture, values["chosen"]))
    shown = [
        _describe_picture(picture, request) | {"is_chosen": _is_named_by(picture, values["chosen"])}
        for picture in pictures[index : index + _PAGE]
    ]
    return {"pictures": shown, "total": len(pictures), "is_open": is_open}


@route("POST", "games/{game}/library-pictures")
def copy_picture(workspace: Workspace, request: Request) -> dict[str, object]:
    """Answers as an upload does, with the name to write into a cell."""
    picture = _find_picture(request.values["picture"])
    _copy_into_game(workspace, [picture])
    return {"name": _make_cell(picture), "status": workspace.read_status()}


@route("GET", "games/{game}/proposals/{part}")
def propose(workspace: Workspace, request: Request, part: str) -> dict[str, object]:
    """Lists the cards without a picture, each with a proposal if there is a safe one."""
    is_open, form = catalogue.is_open(), records.require_form(workspace.game(), part, DeckForm)
    titles = [form.name(index) for index in range(len(form.lines))]
    language = workspace.game().settings.language.partition("-")[0]
    proposals = propose_pictures(catalogue.list_pictures(), titles, language)
    cards = [
        {
            "index": index,
            "seen": form.describe_as_seen(index),
            "title": titles[index],
            "picture": (picture := proposals[index]) and _describe_picture(picture, request),
        }
        for index in list_cards_without_picture(form)
    ]
    return {"cards": cards, "is_open": is_open}


@route("POST", "games/{game}/proposals/{part}")
def accept(workspace: Workspace, request: Request, part: str) -> dict[str, object]:
    """Saves all as one step. A card that has got another title or a picture meanwhile is left as it is, and named."""
    wanted = [(card, _find_picture(card.picture)) for card in request.parse("cards", list[_Accepted])]
    skipped: list[str] = []

    def plan() -> tuple[FileChanges, Step]:
        form = records.require_form(workspace.game(), part, DeckForm)
        lacking = set(list_cards_without_picture(form))
        chosen: dict[int, Picture] = {}
        skipped.clear()
        for card, picture in wanted:
            index = find_record(form, card.index, card.seen)
            if index is not None and index in lacking and index not in chosen and form.name(index) == card.title:
                chosen[index] = picture
            else:
                skipped.append(card.title)
        _copy_into_game(workspace, chosen.values())
        cells = {index: _make_cell(picture) for index, picture in chosen.items()}
        return form.add_pictures(cells) if cells else {}, Step(action="find_pictures", part=part)

    workspace.history.save_planned(plan)
    return {"count": len(wanted) - len(skipped), "skipped": skipped, "status": workspace.read_status()}


def list_cards_without_picture(form: Form | None) -> list[int]:
    """Empty if the cards show no pictures, or if their table cannot be changed."""
    if not isinstance(form, DeckForm) or form.is_spreadsheet or not (column := form.find_picture_column()):
        return []
    return [index for index in range(len(form.lines)) if not form.cells(index).get(column)]


def _find_picture(wanted: str) -> Picture:
    if not (picture := next((picture for picture in catalogue.list_pictures() if picture.id == wanted), None)):
        raise RefusalError(409, Message("picture_library.unreachable"))
    return picture


def _describe_picture(picture: Picture, request: Request) -> dict[str, object]:
    return {
        "id": picture.id,
        "label": picture.labels.get(request.language, picture.labels["en"]),
        "cell": _make_cell(picture),
        # The page asks the service to draw our own drawings, since they link to others.
        "address": picture.svg and encode_data_url("image/svg+xml", picture.svg.encode()),
    }


def _make_cell(picture: Picture) -> str:
    return name_upload(PurePath(f"{_FILE_PREFIX}{picture.id}.svg"), picture.svg.encode()) if picture.svg else picture.id


def _is_named_by(picture: Picture, cell: str) -> bool:
    if picture.svg:
        return cell.startswith(f"pictures/{_FILE_PREFIX}{picture.id[:10]}") and cell == _make_cell(picture)
    return cell.removeprefix("art/").removesuffix(".svg") == picture.id


def _copy_into_game(workspace: Workspace, pictures: Iterable[Picture]) -> None:
    """Like an upload, a copy is no step to undo. A file that is there stays, since someone may have edited it."""
    folder = GameFolder(workspace.root)
    files = {folder.locate_for_writing(_make_cell(picture)).path: picture.svg for picture in pictures if picture.svg}
    write_all((path, svg.encode()) for path, svg in files.items() if not path.exists())
