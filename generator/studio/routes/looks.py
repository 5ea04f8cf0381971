"""Choosing a deck's look from pictures."""

import copy
import hashlib
import json
import tomllib
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import tomlkit

from generator.core.file_names import find_unused_file_name
from generator.core.messages import Message
from generator.core.problems import BadValueError, Findings, GameError
from generator.editing.archives import list_game_files
from generator.editing.deck_settings import EARLIER, OWN_SOURCES, DeckSettings, Settings
from generator.editing.design_side import DesignSide
from generator.editing.designs import CardDesign, list_designs
from generator.editing.layout_copies import ColumnBinder, PackedLayout, pack_layout, unpack_files
from generator.editing.look_options import list_options
from generator.editing.look_trials import LookTrial
from generator.editing.settings_form import change_settings, set_values
from generator.folder.game_folder import GAME_FILE
from generator.game.forms import FileChanges
from generator.game.loading import LoadedGame
from generator.studio import records
from generator.studio.decks import load_same_game
from generator.studio.history import Step
from generator.studio.library import Library
from generator.studio.routing import RefusalError, Request, route
from generator.studio.workspace import Workspace
from generator.svg.serialise import encode_data_url

_TOO_FULL = ("text.overflow", "text.no_room", "text.too_small")
# Undo names a step by these.
_ACTIONS = {"note": "columns", "print": "columns", "forget_front": "forget", "forget_back": "forget"}


@route("GET", "games/{game}/looks")
def list_layouts(workspace: Workspace, request: Request) -> dict[str, object]:
    """The fronts and backs that can be copied to another deck."""
    game = workspace.game()
    stamp, printed = _make_stamper(game)({}), {component.id for component in game.components}
    sources = [
        {"part": part, "title": design.title, "side": name, "size": design.size, "shape": design.shape, "stamp": stamp}
        for part, design in list_designs(game).items()
        for name, side in design.sides.items()
        if part in printed and side.source not in ("own template", "none") and "{{" not in side.name
    ]
    return {"sources": sources}


@route("GET", "games/{game}/looks/{part}")
def describe_looks(workspace: Workspace, request: Request, part: str) -> dict[str, object]:
    status, game = workspace.read_status(), workspace.game()
    settings, make_stamp = DeckSettings(game, design := _find_design(game, part)), _make_stamper(game)
    options = []
    for option in list_options(settings):
        changes = {} if option.is_chosen else settings.plan(option.what, option.value)
        size, shape = settings.find_outline(changes)
        options.append(option._asdict() | {"size": size, "shape": shape, "stamp": make_stamp(changes)})
    trial = LookTrial(game, design, {})
    return {
        "status": status,
        "title": design.title,
        "has_name": settings.has_setting("title"),
        "size": design.size,
        "shape": design.shape,
        "colour": (settings.deck and settings.deck.colour) or game.settings.look.colour,
        "stamp": make_stamp({}),
        "cards": len(trial.component.pieces) if trial.component else 0,
        "sides": {name: _describe_side(settings, name) for name in design.sides},
        "options": options,
        "columns": [use._asdict() for use in settings.list_columns(set(trial.find_unprinted_columns()))],
    }


@route("GET", "games/{game}/looks/{part}/sample")
def draw_sample(workspace: Workspace, request: Request, part: str) -> dict[str, object]:
    """One of the deck's cards as it is, or as it would be after a choice."""
    game, values = workspace.game(), request.values
    design = _find_design(game, part)
    changes = DeckSettings(game, design).plan(values["what"], values["value"]) if "what" in values else {}
    trial, faces, faults = LookTrial(game, design, changes), {}, Findings()
    if component := trial.component:
        if values.get("card") == "longest":
            piece = trial.find_longest_card()
        else:
            piece = trial.choose_card(request.parse("card", int) if values.get("card") else 0)
        for side in (side for side in ("front", "back") if side in values["sides"].split(",")):
            if side == "front" or piece.back:
                svg, findings = workspace.render_preview(trial.game, component, piece, back=side == "back")
                faces[side] = encode_data_url("image/svg+xml", svg.encode())
                faults.extend(findings)
    misfits = [fault for fault in faults if fault.message.code == "template.other_shape"]
    return {
        "stamp": _make_stamper(game)(changes),
        "faces": faces,
        "unprinted": list(trial.find_unprinted_columns().values()),
        "is_too_full": any(fault.message.code in _TOO_FULL for fault in faults),
        "is_other_shape": bool(misfits),
        "warnings": records.describe_findings([*trial.list_warnings(), *misfits], request.say, {}),
        "problems": records.describe_findings(trial.list_errors(), request.say, {}),
    }


@route("POST", "games/{game}/looks/{part}")
def choose(workspace: Workspace, request: Request, part: str) -> dict[str, object]:
    """A choice that the deck has already changes nothing, and is no step to undo."""
    what, value = request.values["what"], request.values["value"]

    def plan() -> tuple[FileChanges, Step]:
        game = load_same_game(workspace, request)
        design = _find_design(game, part)
        step = Step(action=f"choose_{_ACTIONS.get(what, what)}", part=part, card=design.title)
        if not (changes := DeckSettings(game, design).plan(what, value)):
            return {}, step
        files = change_settings(game.sources.folder, changes)
        # A deck that has an error already must not be kept from the choices that may mend it step by step.
        if not LookTrial(game, design, {}).list_errors() and (errors := LookTrial(game, design, changes).list_errors()):
            raise GameError(errors)
        return files, step

    workspace.history.save_planned(plan)
    return {"status": workspace.read_status()}


@route("POST", "games/{name}/looks/{part}/copy")
def copy_layout(library: Library, request: Request, name: str, part: str) -> dict[str, object]:
    """Gives one side of a deck the look of another deck, as a layout file of its own."""
    side, source = request.values["side"], library.open_workspace(request.values["game"])
    with source.lock:
        packed = pack_layout(game := source.game(), _find_design(game, request.values["part"]), side)
    workspace, binders = library.open_workspace(name), []

    def plan() -> tuple[FileChanges, Step]:
        design = _find_design(game := load_same_game(workspace, request), part)
        if side not in design.sides:
            raise RefusalError(404, Message("studio.not_found"))
        binders.append(binder := ColumnBinder(packed.columns, design.sides[side].columns))
        changes = _plan_copy(DeckSettings(game, design), side, packed, binder)
        return changes, Step(action=f"choose_{side}", part=part, card=design.title)

    with workspace.lock:
        workspace.history.save_planned(plan)
        replaced, left_out = list(binders[-1].replaced.items()), list(binders[-1].left_out)
        return {"status": workspace.read_status(), "replaced": replaced, "left_out": left_out}


def _plan_copy(settings: DeckSettings, side: str, packed: PackedLayout, binder: ColumnBinder) -> FileChanges:
    game, own, folder = settings.game, settings.design.sides[side], settings.game.sources.folder
    document: Any = tomlkit.parse(packed.text)
    binder.bind(document)
    files = unpack_files(packed, document, game)
    original = _find_original(settings, own)
    document["original"] = own.name if original is None else original
    content = tomlkit.dumps(document).encode()
    # Copied a second time, it finds the file of the first.
    offered = (
        folder.find_file(name) for name in (own.name, *settings.list_earlier_looks(side)) if name.endswith(".toml")
    )
    if not (file := next((file for file in offered if file and file.read_bytes() == content), None)):
        taken = {path.stem.casefold() for path in folder.root.iterdir()}
        file = folder.locate_for_writing(find_unused_file_name(f"{settings.design.id}-{side}", taken) + ".toml")
    changes = settings.plan(side, file.name)
    # Without any of the deck's columns, all fronts would be alike.
    if not (trial := own.start_trial(content.decode())).side.printed and side == "front":
        raise BadValueError(Message("looks.copy_unfit"))
    if errors := [finding for finding in trial.findings if finding.level == "error"]:
        raise BadValueError(errors[0].message)
    return {**files, file: content, **(change_settings(folder, changes) if changes else {})}


def _find_design(game: LoadedGame, part: str) -> CardDesign:
    if not (design := list_designs(game).get(part)):
        raise RefusalError(404, Message("studio.not_found"))
    return design


def _describe_side(settings: DeckSettings, name: str) -> dict[str, object]:
    side = settings.design.sides[name]
    is_by_row = "{{" in side.name or bool(settings.table and side.key[-1] in settings.table.side_columns)
    return {
        "source": side.source,
        "can_design": side.source != "own template" and not is_by_row,
        "is_by_row": is_by_row,
        "is_designed": side.source == "own layout" and not is_by_row,
        "has_template": any(own.lower().endswith(".svg") for own in settings.list_earlier_looks(name))
        or (side.source == "own template" and not is_by_row),
        "original": _find_original(settings, side),
    }


def _find_original(settings: DeckSettings, side: DesignSide) -> str | None:
    """The look that the side had before it was designed, or None if it has that now."""
    if not settings.deck:
        return "" if side.name else None
    with suppress(GameError, tomllib.TOMLDecodeError):
        if side.source in OWN_SOURCES and side.file:
            original = tomllib.loads(side.file.read_text()).get("original")
            return original if isinstance(original, str) else None
    return None


def _make_stamper(game: LoadedGame) -> Callable[[Settings], str]:
    """A stamp is a hash of the game with some settings changed. The page keeps a picture until its stamp changes."""
    states = []
    for file in list_game_files(game.sources.folder.root):
        # Another program may be replacing it just now.
        with suppress(OSError):
            if file.name != GAME_FILE and not file.name.endswith(".json"):
                states.append((file.name, (status := file.path.stat()).st_mtime_ns, status.st_size))
    files = hashlib.sha256(repr(states).encode()).hexdigest()

    def make_stamp(changes: Settings) -> str:
        set_values(data := copy.deepcopy(game.sources.settings_file.data), changes)
        data.pop(EARLIER, None)
        return hashlib.sha256(json.dumps([files, data], sort_keys=True, default=str).encode()).hexdigest()[:16]

    return make_stamp
