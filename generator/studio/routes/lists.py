"""Bringing a list into a deck, or making a game of one.

The page sends the list with each request, and with it what the user has chosen. So a preview leaves nothing behind.
"""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import Any, get_args

import tomlkit

from generator.core import builtin, limits
from generator.core.components import Component, Piece
from generator.core.messages import Message, shorten
from generator.core.problems import Findings
from generator.editing.deck_form import DeckForm
from generator.editing.incoming_list import IncomingList, SheetNeededError, read_incoming_list
from generator.editing.list_form import ListForm, open_list_form
from generator.editing.list_import import INTO, ListImport, Mode
from generator.editing.settings_form import change_settings
from generator.editing.starting import new_game, read_game, write_game
from generator.folder.game_folder import GAME_FILE, GameFolder
from generator.folder.sizes import CARD_SIZES
from generator.game import lists
from generator.game.decks.looks import AUTO
from generator.game.decks.sides import SideContext, make_survey
from generator.game.decks.table import read_deck_table
from generator.game.forms import FileChanges, Form
from generator.game.loading import LoadedGame, load_game, open_game
from generator.studio import records, wording
from generator.studio.decks import get_deck_title, is_sample, make_sample_table, open_deck
from generator.studio.history import Step
from generator.studio.library import Library
from generator.studio.record_changes import copy_with_changes, load_with_changes
from generator.studio.routes import list_games
from generator.studio.routes.start import mark_new_game
from generator.studio.routing import RefusalError, Request, route
from generator.studio.shown_components import list_shown_components
from generator.studio.workspace import Workspace
from generator.svg.serialise import encode_data_url
from generator.tables.headings import make_label
from generator.text.markup import escape_markup

_STARTER = builtin.DATA / "blank"
_PREVIEWS, _SAMPLE_CHARACTERS, _LONGEST_TITLE = 3, 60, 60
_Shown = tuple[Component, Piece]


@dataclass(frozen=True)
class _Plan:
    form: DeckForm
    incoming: IncomingList
    work: ListImport
    mode: Mode
    changes: FileChanges
    # The records that the list's rows will be.
    places: list[int]


@route("POST", "games/{game}/decks/{part}/list/preview")
def preview_import(workspace: Workspace, request: Request, part: str) -> dict[str, object]:
    game, form = open_deck(workspace, request, part)
    try:
        plan = _plan_import(request, form, game.sources.folder)
    except SheetNeededError as error:
        return {"sheets": error.names}
    with load_with_changes(workspace.root, plan.changes) as after:
        return _describe_plan(workspace, request, plan, after, part, {finding.message for finding in game.findings})


@route("POST", "games/{game}/decks/{part}/list")
def import_list(workspace: Workspace, request: Request, part: str) -> dict[str, object]:
    def plan() -> tuple[FileChanges, Step]:
        game, form = open_deck(workspace, request, part)
        with _refuse_unchosen_sheet():
            changes = _plan_import(request, form, game.sources.folder).changes
        return changes, Step(action="import", part=part, card=get_deck_title(game, part))

    workspace.history.save_planned(plan)
    return {"status": workspace.read_status()}


@route("POST", "lists/preview")
def preview_game(library: Library, request: Request) -> dict[str, object]:
    with _start_game(request) as form:
        try:
            plan = _plan_import(request, form, form.sources.folder)
        except SheetNeededError as error:
            return {"sheets": error.names}
        games = {"games": list_games.describe_list_games(request.language)}
        if not request.values.get("game"):
            with load_with_changes(form.sources.folder.root, plan.changes) as after:
                return games | _describe_plan(library.blank, request, plan, after, lists.DECK_ID, set())
        with TemporaryDirectory() as scratch:
            write_game(Path(scratch), _make_list_game(request, form, plan.changes))
            after = load_game(Path(scratch), with_rules=False)
            return games | _describe_plan(library.blank, request, plan, after, "", set())


@route("POST", "lists")
def make_game(library: Library, request: Request) -> dict[str, str]:
    """Without a file, the game has one sample card, which photos then replace."""
    with _start_game(request) as form, _refuse_unchosen_sheet():
        root = form.sources.folder.root
        changes = _plan_import(request, form, form.sources.folder).changes if request.file else {}
        if starter := request.values.get("game"):
            files = _make_list_game(request, form, changes)
            return list_games.save_game(library, starter, _choose_title(request), files)
        files = {file.path.relative_to(root).as_posix(): content for file, content in changes.items()}
        new_game(folder := library.find_free_folder(_choose_title(request).lower()), root, files)
    return mark_new_game(folder) | {"part": lists.DECK_ID}


def _make_list_game(request: Request, form: ListForm, changes: FileChanges) -> dict[str, bytes]:
    """The files of the game that the user has chosen instead of plain cards."""
    with copy_with_changes(form.sources.folder.root, changes) as copy:
        settings, _ = open_game(copy)
        return list_games.make_files(request.values["game"], copy, settings.decks[form.key], settings.title)


@contextmanager
def _refuse_unchosen_sheet() -> Iterator[None]:
    try:
        yield
    except SheetNeededError as error:
        raise RefusalError(400, Message("studio.bad_request")) from error


@contextmanager
def _start_game(request: Request) -> Iterator[ListForm]:
    """The deck of a temporary game. It has the blank starter's settings, and none of its sample texts."""
    settings: Any = tomlkit.parse(read_game(_STARTER, request.language)[GAME_FILE].decode())
    settings.pop("rules", None)
    settings["title"] = escape_markup(_choose_title(request))
    settings["deck"][0].update({"id": lists.DECK_ID, "template": AUTO})
    table = make_sample_table(wording.load_words(request.language)["new_card"])
    with TemporaryDirectory() as scratch:
        write_game(Path(scratch), {GAME_FILE: tomlkit.dumps(settings).encode(), settings["deck"][0]["source"]: table})
        yield open_list_form(*open_game(Path(scratch)), ("deck", 0))


def _choose_title(request: Request) -> str:
    named = request.values.get("title") or (PurePath(request.file.name).stem.replace("_", " ") if request.file else "")
    title = " ".join(named.split())[:_LONGEST_TITLE] or wording.load_words(request.language)["bring.untitled"]
    return title[0].upper() + title[1:]


def _plan_import(request: Request, form: DeckForm, folder: GameFolder) -> _Plan:
    values, (name, content) = request.values, request.upload
    if len(content) > limits.FILE_BYTES:
        raise RefusalError(413, Message("file.too_large", limit=limits.FILE_BYTES // 10**6))
    has_headings = request.parse("has_headings", bool) if "has_headings" in values else None
    incoming = read_incoming_list(name, content, folder.language, values.get("sheet", ""), has_headings)
    work = ListImport(form, incoming, folder, request.parse("uses", dict[str, str]) if "uses" in values else {})
    usual: Mode = "update" if work.matches else "add"
    mode = "replace" if is_sample(form) else next((own for own in get_args(Mode) if own == values.get("mode")), usual)
    changes, places = work.plan(mode, wording.load_words(request.language)["new_card"])
    if isinstance(form, ListForm) and is_sample(form):
        changes = {**changes, **_choose_size(form, changes)}
    return _Plan(form, incoming, work, mode, changes, places)


def _choose_size(form: ListForm, changes: FileChanges) -> FileChanges:
    """A new deck gets the size of card that suits its list, unless it has been given one."""
    folder = form.sources.folder
    with copy_with_changes(folder.root, changes) as copy:
        settings, sources = open_game(copy)
        if not (deck := settings.decks.get(form.key)) or deck.size != CARD_SIZES["poker"] or deck.template != AUTO:
            return {}
        table = read_deck_table(deck, form.key, sources, Findings())
        survey = make_survey(SideContext(sources, {}, deck.size, deck.shape, 0, table.place, table, table.rows))
        (content,) = change_settings(sources.folder, {(*form.key, "size"): lists.choose_size(survey)}).values()
    return {folder.file(GAME_FILE): content}


def _describe_plan(
    workspace: Workspace, request: Request, plan: _Plan, after: LoadedGame, part: str, known: set[Message]
) -> dict[str, object]:
    """Without a `part`, it shows the game's first pieces. `known` are faults that the game had before the list came."""
    work, rows, forms = plan.work, plan.incoming.rows, records.list_readable_forms(after)
    findings = Findings(finding for finding in after.findings if finding.message not in known)
    cards = []
    shown = _list_brought_pieces(after, part, forms[part], plan.places) if part in forms else _list_first_pieces(after)
    for component, piece in itertools.islice(shown, _PREVIEWS):
        faces = []
        for is_back in (False, True) if piece.back_columns else (False,):
            svg, found = workspace.render_preview(after, component, piece, back=is_back)
            faces.append(encode_data_url("image/svg+xml", svg.encode()))
            findings.extend(found)
        cards.append({"name": piece.name or component.title, "faces": faces})
    # Pictures that are still to come are named once, and not as a fault of each card.
    faults = [finding for finding in findings if finding.message.code != "missing.picture"]
    labels = {field.name: field.label for field in plan.form.list_fields(0)}
    return {
        "title": _choose_title(request),
        "count": work.count_cards(),
        "matched": len(work.matches),
        "existing": 0 if is_sample(plan.form) else len(plan.form.rows),
        "mode": plan.mode,
        "has_headings": plan.incoming.has_headings,
        "columns": [
            {
                "name": name,
                "label": make_label(rows[0].headings[name]) or Message("setting_label.column", number=number),
                "sample": _make_sample(plan.incoming, name),
                "use": work.uses[name],
            }
            for number, name in enumerate(rows[0].cells, 1)
            if name in work.uses
        ],
        "uses": [
            {"value": use, "field": (name := use.removeprefix(INTO) if INTO in use else ""), "label": labels.get(name)}
            for use in work.offered
        ],
        "cards": cards,
        "missing_pictures": len(work.list_missing_pictures()),
        "problems": [
            *records.describe_findings(plan.incoming.findings, request.say, {}),
            *(
                problem if problem["record"] else problem | {"file": ""}
                for problem in records.describe_findings(faults, request.say, forms)
            ),
        ],
    }


def _list_brought_pieces(game: LoadedGame, part: str, form: Form, places: list[int]) -> Iterator[_Shown]:
    for component in (component for component in list_shown_components(game) if component.id == part):
        pieces = {piece.place.line: piece for piece in reversed(component.pieces)}
        lines = (line for at in places for line in form.lines[at : at + 1])
        yield from ((component, piece) for piece in filter(None, map(pieces.get, lines)))


def _list_first_pieces(game: LoadedGame) -> Iterator[_Shown]:
    return ((component, piece) for component in game.components[:1] for piece in component.pieces)


def _make_sample(incoming: IncomingList, column: str) -> str:
    cells = (row.cells[column] for row in incoming.rows)
    shown = itertools.islice((cell for cell in cells if cell and cell not in incoming.pictures), _PREVIEWS)
    return shorten(" · ".join(shown), _SAMPLE_CHARACTERS)
