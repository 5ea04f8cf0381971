"""Starting, opening, showing and sharing games."""

import io
from contextlib import suppress
from pathlib import PurePath
from typing import Any

from generator import builtin
from generator.faces import serialise
from generator.faces.photos import Photo
from generator.games.game import LoadedGame, open_game
from generator.jobs import archives
from generator.jobs.starting import new_game
from generator.messages import Message
from generator.problems import BadValueError, GameError, suggestion
from generator.project.forms import Form
from generator.studio import records, wording
from generator.studio.library import Library
from generator.studio.routing import Answer, RefusalError, Request, route
from generator.studio.workspace import SCREEN_DENSITY, Workspace

_THUMBNAIL_PIXELS = 400


@route("GET", "start")
def start(library: Library, request: Request) -> dict[str, Any]:
    games = []
    for name in library.names():
        entry = {"name": name, "title": name, "group": "", "cover": ""}
        with suppress(GameError):
            settings, _ = open_game(library.root / name)
            entry |= {"title": settings.title, "group": settings.look.group, "cover": settings.look.cover}
        games.append(entry)
    words = wording.words(request.language)
    return {
        "language": request.language,
        "words": words,
        "games": games,
        "first": library.first,
        "folder": str(library.root),
    }


@route("POST", "games")
def create(library: Library, request: Request) -> dict[str, str]:
    offered = wording.words(request.language)["starter"]
    if (starter := request.values["starter"]) not in offered:
        raise BadValueError(Message("game.unknown", hint=suggestion(starter, offered)))
    folder = library.free_folder(offered[starter]["folder"])
    new_game(folder, starter, {}, request.language)
    return {"name": folder.name}


@route("POST", "archives")
def open_archive(library: Library, request: Request) -> dict[str, str]:
    name = request.upload.name or "game.zip"
    folder = library.free_folder(PurePath(name).stem)
    archives.unpack(io.BytesIO(request.upload.content), name, folder)
    return {"name": folder.name}


@route("GET", "games/{game}/archive")
def save_archive(workspace: Workspace, request: Request) -> Answer:
    return Answer.download(f"{workspace.root.name}.zip", archives.packed(workspace.root))


@route("GET", "games/{game}/status")
def status(workspace: Workspace, request: Request) -> dict[str, object]:
    return workspace.status()


@route("GET", "games/{game}")
def gallery(workspace: Workspace, request: Request) -> dict[str, object]:
    state, game = workspace.status(), workspace.game(with_rules=True)
    forms = records.readable_forms(game)
    printed = (component.id for component in game.components)
    names = [name for name in dict.fromkeys((*forms, *printed)) if name != records.LOOK]
    return {
        "status": state,
        "title": game.title,
        "group": game.settings.look.group,
        "language": game.settings.language,
        "languages": sorted({game.settings.language, *(path.name for path in workspace.root.glob("translations/*/"))}),
        "kind": next(iter(game.kinds), "cards"),
        "components": [_component(workspace, game, name, forms.get(name)) for name in names],
    }


@route("GET", "games/{game}/faces/{part}/{index}")
def face(workspace: Workspace, request: Request, part: str, index: int) -> Answer:
    game = workspace.game(with_rules=True)
    component = next((component for component in game.components if component.id == part), None)
    if not component or index >= len(component.pieces):
        raise RefusalError(404, Message("studio.card_gone"))
    piece = component.pieces[index]
    is_lasting = request.values.get("stamp") == workspace.stamp(game, component, piece)
    return Answer.svg(workspace.preview(game, component, piece)[0], is_lasting=is_lasting)


@route("GET", "games/{game}/picture")
def picture(workspace: Workspace, request: Request) -> Answer:
    return _picture(workspace.game(), request.values["name"])


@route("GET", "art/{name:.+}")
def built_in_picture(library: Library, request: Request, name: str) -> Answer:
    with library.blank.lock:
        return _picture(library.blank.game(), name)._replace(is_lasting=True)


@route("GET", "art")
def built_in_pictures(library: Library, request: Request) -> dict[str, list[str]]:
    art = builtin.TEMPLATES / "art"
    return {
        kind: [f"{kind}/{path.stem}" for path in sorted((art / kind).glob("*.svg"))] for kind in ("lodgings", "events")
    }


def _picture(game: LoadedGame, name: str) -> Answer:
    """Redrawn by the pipeline: a user's file itself is never served."""
    drawn = game.renderer().picture(name)
    if isinstance(drawn, Photo):
        media_type, content = drawn.encoded(_THUMBNAIL_PIXELS)
        return Answer(content, media_type)
    density = min(SCREEN_DENSITY, _THUMBNAIL_PIXELS / drawn.box.width)
    return Answer.svg(serialise.svg_document((drawn,), drawn.box, density))


def _component(workspace: Workspace, game: LoadedGame, name: str, form: Form | None) -> dict[str, object]:
    component = next((part for part in game.components if part.id == name), None)
    indices = {line: index for index, line in enumerate(form.lines)} if form else {}
    pieces: list[dict[str, object]] = []
    for index, piece in enumerate(component.pieces if component else ()):
        assert component
        record = indices.pop(piece.place.line or 0, None)
        address = f"{name}/{index}?stamp={workspace.stamp(game, component, piece)}"
        pieces.append({"name": piece.name or piece.id, "count": piece.count, "record": record, "face": address})
    # Rows that print nothing, such as those with a count of 0.
    pieces += [{"name": f"#{record + 1}", "count": 0, "record": record, "face": None} for record in indices.values()]
    return {
        "id": name,
        "title": component.title if component else name,
        "size": component.size if component else (1, 1),
        "records": len(form.lines) if form else 0,
        "pieces": pieces,
    }
