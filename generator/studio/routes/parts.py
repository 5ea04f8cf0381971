"""Changes to a game as a whole: decks and rules that come and go, undo, and edits that have vanished."""

from contextlib import suppress
from functools import partial
from typing import Any

import tomlkit

from generator.core.file_names import find_unused_name
from generator.core.messages import Message
from generator.core.problems import BadValueError, GameError
from generator.editing.settings_form import change_settings, edit_settings
from generator.folder.toml_editing import make_table
from generator.game.decks.looks import AUTO
from generator.game.forms import FileChanges, Form
from generator.game.loading import LoadedGame
from generator.game.rules.sheet import RULES
from generator.studio import records, wording
from generator.studio.decks import make_sample_table
from generator.studio.history import Step, retry_if_overtaken
from generator.studio.merging import Seen, Vanished, describe_step, find_record, list_overwritten_edits, retrace_edit
from generator.studio.record_changes import combine_changes
from generator.studio.routes.editing import save_record
from generator.studio.routing import RefusalError, Request, route
from generator.studio.workspace import Workspace


@route("POST", "games/{game}/{direction:undo|redo}")
def undo_or_redo(workspace: Workspace, request: Request, direction: str) -> dict[str, object]:
    """An edit is also taken back in a file whose other cells have changed since."""

    def retrace_by_cell(step: Step, side: int) -> FileChanges | None:
        with suppress(GameError, BadValueError):
            game, changes = workspace.game(), []
            for each in step.list_with_others():
                if not (form := records.find_form(game, each.part)) or not (change := retrace_edit(form, each, side)):
                    return None
                changes.append(change)
            # Backwards for an undo, since a translation is found by the original that an earlier change has set.
            return combine_changes(workspace.root, changes if side else changes[::-1])
        return None

    step = (workspace.history.undo if direction == "undo" else workspace.history.redo)(retrace_by_cell)
    return {
        "status": workspace.read_status(),
        "step": step and step.model_dump(include={"action", "part", "index", "card", "field"}),
    }


@route("POST", "games/{game}/vanished/{action:restore|dismiss}")
def resolve_losses(workspace: Workspace, request: Request, action: str) -> dict[str, object]:
    if action == "restore":
        losses = retry_if_overtaken(workspace.root, lambda _: _read_losses(workspace))
        losses.reverse()
        # Deletions come last, since a table cannot lose its only row.
        for loss, seen in sorted(losses, key=lambda pair: pair[0].is_deletion):
            _restore(workspace, loss, seen)
    workspace.history.forget_losses()
    return {"status": workspace.read_status()}


def _read_losses(workspace: Workspace) -> list[tuple[Vanished, Seen | None]]:
    """Each with its record as it is now, since mending one loss moves the rows of the others."""
    forms = records.list_readable_forms(workspace.game())
    return [
        (loss, None if loss.index is None else Seen.model_validate(forms[loss.part].describe_as_seen(loss.index)))
        for loss in list_overwritten_edits(workspace.history, forms)
    ]


def _restore(workspace: Workspace, loss: Vanished, seen: Seen | None) -> None:
    def read_form() -> Form:
        if not (form := records.find_form(workspace.game(), loss.part)):
            raise RefusalError(404, Message("studio.card_gone"))
        return form

    def plan_addition() -> tuple[FileChanges, Step]:
        count = len((form := read_form()).lines)
        return form.add(count - 1, name=loss.card), Step(action="restore", part=loss.part, index=count, card=loss.card)

    def plan_change(index: int, seen: Seen) -> tuple[FileChanges, Step]:
        if (found := find_record(form := read_form(), index, seen)) is None:
            raise RefusalError(409, Message("studio.card_changed"))
        if loss.is_deletion:
            return form.remove(found), describe_step("delete", loss.part, form, found)
        values = {field.name: loss.values[field.name] for field in form.list_fields(found) if field.name in loss.values}
        return form.change(found, values), describe_step("restore", loss.part, form, found)

    if seen and loss.index is not None:
        save_record(workspace, partial(plan_change, loss.index, seen))
    elif loss.is_deletion:
        workspace.history.save_planned(lambda: _plan_deck_removal(workspace.game(), loss.part))
    else:
        added = save_record(workspace, plan_addition)
        save_record(workspace, partial(plan_change, added.index, Seen(cells=added.after or {}, records=added.records)))


@route("POST", "games/{game}/decks")
def add_deck(workspace: Workspace, request: Request) -> dict[str, object]:
    step = workspace.history.save_planned(lambda: _plan_deck(workspace.game(), wording.load_words(request.language)))
    return {"part": step.part, "status": workspace.read_status()}


def _plan_deck(game: LoadedGame, words: dict[str, Any]) -> tuple[FileChanges, Step]:
    folder = game.sources.folder
    taken = {
        *(name.casefold() for name in records.list_editables(game)),
        *(path.stem.casefold() for path in folder.root.iterdir()),
    }
    name = find_unused_name("deck", taken, "-")
    title = find_unused_name(words["new_deck"], {component.title for component in game.components})
    deck = {
        "id": name,
        "title": title,
        "source": f"{name}.csv",
        "size": "poker",
        "template": AUTO,
        "back": "plain-back",
    }
    changes = {
        folder.locate_for_writing(deck["source"]): make_sample_table(words["new_card"]),
        **edit_settings(folder, lambda document: _append(document, "deck", deck)),
    }
    return changes, Step(action="add_part", part=name, card=title)


@route("DELETE", "games/{game}/decks/{part}")
def remove_deck(workspace: Workspace, request: Request, part: str) -> dict[str, object]:
    """Its table stays in the folder."""
    workspace.history.save_planned(lambda: _plan_deck_removal(workspace.game(), part))
    return {"status": workspace.read_status()}


def _plan_deck_removal(game: LoadedGame, part: str) -> tuple[FileChanges, Step]:
    match editable.setting if (editable := records.list_editables(game).get(part)) else ():
        case ("deck" | "token" as key, int(index), _):
            changes = edit_settings(game.sources.folder, lambda document: document[key].pop(index))
            title = getattr(game.settings, key)[index].title or part
            return changes, Step(action="delete_part", part=part, card=title, before={"id": part})
    raise RefusalError(404, Message("studio.not_found"))


@route("POST", "games/{game}/rules")
def add_rules(workspace: Workspace, request: Request) -> dict[str, object]:
    title = wording.load_words(request.language)["new_section"]

    def plan() -> tuple[FileChanges, Step]:
        game, step = workspace.game(), Step(action="add_part", part=RULES, card=title)
        if game.settings.rules:
            return {}, step
        folder = game.sources.folder
        name = find_unused_name("rules", {path.stem.casefold() for path in folder.root.iterdir()}, "-") + ".toml"
        text = tomlkit.dumps({"section": [{"title": title, "text": "…"}]})
        return {folder.locate_for_writing(name): text.encode(), **change_settings(folder, {("rules",): name})}, step

    workspace.history.save_planned(plan)
    return {"part": RULES, "status": workspace.read_status()}


def _append(document: Any, key: str, values: dict[str, str]) -> None:
    if not document.get(key):
        document[key] = tomlkit.aot()
    document[key].append(make_table(values))
