"""Showing and sharing one game, and what the page remembers about it."""

from contextlib import suppress
from dataclasses import asdict

from generator.core import builtin
from generator.core.components import Component
from generator.core.messages import Message
from generator.core.papers import PAPERS
from generator.core.problems import Finding, GameError, Place
from generator.editing import archives
from generator.editing.deck_form import DeckForm
from generator.editing.designs import list_designs
from generator.editing.rules_form import RulesForm
from generator.folder.files import File
from generator.folder.game_folder import GameFolder
from generator.game.forms import Form
from generator.game.kind import GameKind, implements
from generator.game.loading import LoadedGame
from generator.host.storage import write_all
from generator.printing import pictures
from generator.studio import records, wording
from generator.studio.history import HIDDEN
from generator.studio.library import Library
from generator.studio.merging import list_overwritten_edits
from generator.studio.routes.picture_library import list_cards_without_picture
from generator.studio.routing import Answer, RefusalError, Request, route
from generator.studio.shown_components import list_shown_components
from generator.studio.workspace import Workspace

_THUMBNAIL_PIXELS = 400


@route("GET", "games/{game}/archive")
def save_archive(workspace: Workspace, request: Request) -> Answer:
    content, workspace.left_out_of_zip = archives.pack_game(workspace.root)
    return Answer.download(f"{workspace.root.name}.zip", content)


@route("GET", "games/{game}/archive/problems")
def list_archive_problems(workspace: Workspace, request: Request) -> dict[str, object]:
    """Lists the files that were left out of the zip file that was saved last."""
    findings = (Finding("warning", Place(name), Message("zip.left_out")) for name in workspace.left_out_of_zip)
    return {"problems": records.describe_findings(findings, request.say, {})}


@route("GET", "games/{game}/status")
def get_status(workspace: Workspace, request: Request) -> dict[str, object]:
    return workspace.read_status()


@route("GET", "games/{game}")
def describe_gallery(workspace: Workspace, request: Request) -> dict[str, object]:
    state, game = workspace.read_status(), workspace.game(with_rules=True)
    forms = records.list_readable_forms(game)
    printed = (component.id for component in game.components)
    names = [name for name in dict.fromkeys((*forms, *printed)) if not name.startswith("-")]
    decks = {deck.id for deck in game.settings.decks.values()}
    designs = list_designs(game)
    lists = {deck.id: key[0] for key, deck in game.settings.decks_and_lists.items()}
    return {
        "status": state,
        "fingerprint": workspace.compute_fingerprint(),
        "title": game.title,
        "group": game.settings.look.group,
        "language": game.settings.language,
        "languages": sorted(game.languages),
        "kinds": [_describe_kind(name, kind) for name, kind in game.kinds.items()],
        "components": [
            _describe_component(workspace, game, name, forms.get(name), request.language)
            | {"removable": name in decks, "has_looks": name in designs, "list_kind": lists.get(name)}
            for name in names
        ],
        "variants": [
            variant.model_dump(include={"id", "title", "hint", "question"}) for variant in game.settings.variant
        ],
        "most_players": max((kind.get_most_players() or 0 for kind in game.kinds.values()), default=0),
        "players_hint": next(filter(None, (kind.describe_players() for kind in game.kinds.values())), ""),
        "has_figures": records.SETTINGS in forms and bool(forms[records.SETTINGS].list_fields(0)),
        "papers": list(PAPERS),
        "has_content_backs": any(component.has_content_backs for component in game.components),
        "vanished": [asdict(loss) for loss in list_overwritten_edits(workspace.history, forms)],
    }


@route("GET", "games/{name}/memory/{key:[a-z]+}")
def recall(library: Library, request: Request, name: str, key: str) -> dict[str, str]:
    file = _locate_memory(library, name, key)
    return {"value": file.read_text() if file.path.is_file() else "null"}


@route("POST", "games/{name}/memory/{key:[a-z]+}")
def remember(library: Library, request: Request, name: str, key: str) -> dict[str, str]:
    """Stores a value for the page, such as a running game or the choices for printing. Only the page reads it."""
    write_all([(_locate_memory(library, name, key).path, request.values["value"].encode())])
    return {}


def _locate_memory(library: Library, name: str, key: str) -> File:
    workspace = library.open_workspace(name)
    # The printer stays the same from game to game.
    return (
        GameFolder(library.root).locate_for_writing(f"{HIDDEN}/{key}.json")
        if key == "printer"
        else workspace.get_hidden_file(f"page-{key}.json")
    )


@route("GET", "games/{game}/faces/{part}/{index}")
def draw_face(workspace: Workspace, request: Request, part: str, index: int) -> Answer:
    game = workspace.game(with_rules=True)
    component = next((component for component in list_shown_components(game) if component.id == part), None)
    if not component or index >= len(component.pieces):
        raise RefusalError(404, Message("studio.card_gone"))
    piece = component.pieces[index]
    is_lasting = request.values.get("stamp") == workspace.compute_stamp(game, component, piece)
    return Answer.svg(workspace.render_preview(game, component, piece)[0], is_lasting=is_lasting)


@route("GET", "games/{game}/picture")
def draw_picture(workspace: Workspace, request: Request) -> Answer:
    return redraw_picture(workspace.game(), request.values["name"])


@route("GET", "games/{game}/icon")
def draw_icon(workspace: Workspace, request: Request) -> Answer:
    """The picture for a name that a text has in braces."""
    game = workspace.game()
    return redraw_picture(game, game.make_renderer().find_icon_file(request.values["name"]).name)


@route("GET", "art/{name:.+}")
def draw_built_in_picture(library: Library, request: Request, name: str) -> Answer:
    with library.blank.lock:
        return redraw_picture(library.blank.game(), name)._replace(is_lasting=True)


def redraw_picture(game: LoadedGame, name: str, width: int = _THUMBNAIL_PIXELS) -> Answer:
    media_type, content = pictures.redraw_for_screen(game, name, width)
    return Answer(content, media_type)


def _describe_kind(name: str, kind: GameKind) -> dict[str, object]:
    """Describes what the page loads and offers for a kind of game. static/kinds.js declares the result's type."""
    folder = builtin.find_kinds()[name] / builtin.KIND_PAGE
    return {
        "name": name,
        "has_script": (folder / "index.js").is_file(),
        "has_style": (folder / "style.css").is_file(),
        "can_play_test": implements(kind, GameKind.play_test),
        "can_search": implements(kind, GameKind.describe_search),
    }


def _describe_component(
    workspace: Workspace, game: LoadedGame, name: str, form: Form | None, language: str
) -> dict[str, object]:
    component = next((part for part in list_shown_components(game) if part.id == name), None)
    indices = {line: index for index, line in enumerate(form.lines)} if form else {}
    pieces: list[dict[str, object]] = []
    is_rules = isinstance(form, RulesForm)
    for index, piece in enumerate(component.pieces if component else ()):
        assert component
        if isinstance(form, RulesForm):
            record = next((at for at in indices.values() if form.shows(at, piece)), None)
        else:
            # Several pieces may come from one row, as the two cards of a pair do.
            record = indices.get(piece.place.line or 0)
        address = f"{name}/{index}?stamp={workspace.compute_stamp(game, component, piece)}"
        # A tile goes by the id that is printed on it.
        label = piece.name or (form.name(record) if form and record is not None and not is_rules else "")
        label = label or _name_by_position(component, index, language)
        pieces.append({"id": piece.id, "name": label, "count": piece.count, "record": record, "face": address})
    # Rows that print nothing, such as those with a count of 0, are listed too.
    if form and not (component and is_rules):
        unprinted = sorted({*indices.values()} - {piece["record"] for piece in pieces})
        pieces += [{"name": form.name(record), "count": 0, "record": record, "face": None} for record in unprinted]
    return {
        "id": name,
        "title": component.title if component else _find_title(game, name),
        "size": component.size if component else (1, 1),
        "records": len(form.lines) if form else 0,
        "names": form.titles(component.pieces if component else ()) if isinstance(form, RulesForm) else [],
        "takes_photos": bool(
            form and not form.is_spreadsheet and any(field.kind == "picture" for field in form.list_fields(0))
        ),
        "lacks_pictures": bool(list_cards_without_picture(form)),
        "is_close_up": bool(component) and component not in game.components,
        "is_table": isinstance(form, DeckForm),
        "is_spreadsheet": bool(form and form.is_spreadsheet),
        "pieces": pieces,
    }


def _name_by_position(component: Component, index: int, language: str) -> str:
    if len(component.pieces) == 1:
        return component.title
    pattern = wording.load_words(language)["page"] if component.layout == "pages" else "{number}"
    return f"{component.title} · {pattern.format(number=index + 1)}"


def _find_title(game: LoadedGame, name: str) -> str:
    """Returns the title of a component that is not printed."""
    for deck in game.settings.decks.values():
        if deck.id == name:
            return deck.title or name
    with suppress(GameError):
        return game.say(f"component.{name}")
    return name
