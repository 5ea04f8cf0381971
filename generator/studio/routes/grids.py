"""A deck as a grid, and changes to several of its cards at once. Each change is one step to undo."""

from collections.abc import Callable
from contextlib import suppress

from pydantic import BaseModel, NonNegativeInt

from generator.core import limits
from generator.core.messages import Message
from generator.core.problems import BadValueError
from generator.editing import row_actions
from generator.editing.deck_form import Column, DeckForm, PlannedRow
from generator.game.forms import Field, FileChanges, refuse_unknown
from generator.game.loading import LoadedGame
from generator.studio import records, wording
from generator.studio.decks import clean_values, get_deck_title, open_deck
from generator.studio.history import Step, retry_if_overtaken
from generator.studio.merging import Seen, find_record
from generator.studio.routing import RefusalError, Request, route
from generator.studio.workspace import Workspace
from generator.tables.contents import read_colour
from generator.tables.headings import find_role, make_column_name
from generator.tables.pasted_text import split_cells
from generator.templating.templates import COMMON

_GRID = "games/{game}/decks/{part}/grid"
_LONGEST_HEADING = 40


class _Chosen(BaseModel):
    index: NonNegativeInt
    seen: Seen


@route("GET", _GRID)
def describe_grid(workspace: Workspace, request: Request, part: str) -> dict[str, object]:
    def describe(_: object) -> dict[str, object]:
        status, (game, form) = workspace.read_status(), open_deck(workspace, request, part)
        fields = [form.list_grid_fields(index) for index in range(len(form.rows))]
        rows = [
            {
                "name": form.name(index),
                "seen": form.describe_as_seen(index),
                "values": {field.name: field.value for field in own},
                "pictures": {field.name: field.value for field in own if _can_be_shown(field, game)},
            }
            for index, own in enumerate(fields)
        ]
        choices = {
            column.name: list(
                {_get_value(one): one for own in fields for one in _list_choices(own[at].detail)}.values()
            )
            for at, column in enumerate(fields[0])
            if column.kind == "choice"
        }
        problems = [finding for finding in game.findings if form.locate(finding.place)]
        return {
            "status": status,
            "columns": [
                {"name": field.name, "kind": field.kind, "label": field.label, "choices": choices.get(field.name, [])}
                for field in fields[0]
            ],
            "rows": rows,
            "takes_columns": form.takes_columns,
            "colours": [(cell, label, read_colour(cell)) for cell, label in form.list_colours()],
            "problems": records.describe_findings(problems, request.say, {part: form}),
        }

    return retry_if_overtaken(workspace.root, describe)


@route("POST", _GRID + "/{action:delete|copy|recolour|move|sort|paste|add_row|add_column}")
def change_grid(workspace: Workspace, request: Request, part: str, action: str) -> dict[str, object]:
    """`chosen` names cards as the page last saw them."""

    def plan() -> tuple[FileChanges, Step]:
        game, form = open_deck(workspace, request, part)
        changes = _ACTIONS[action](form, request)
        return changes, Step(action=f"grid_{action}", part=part, card=get_deck_title(game, part))

    workspace.history.save_planned(plan)
    return {"status": workspace.read_status()}


def _can_be_shown(field: Field, game: LoadedGame) -> bool:
    with suppress(BadValueError):
        return field.kind == "picture" and bool(field.value and game.sources.folder.picture(field.value))
    return False


def _list_choices(detail: object) -> list[object]:
    return detail if isinstance(detail, list) else []


def _get_value(choice: object) -> object:
    return choice[0] if isinstance(choice, tuple) else choice


def _find_chosen(form: DeckForm, request: Request) -> set[int]:
    chosen = request.parse("chosen", list[_Chosen])
    found = {index for own in chosen if (index := find_record(form, own.index, own.seen)) is not None}
    if not chosen or len(found) < len(chosen):
        raise RefusalError(409, Message("studio.card_changed"))
    return found


def _delete(form: DeckForm, request: Request) -> FileChanges:
    return form.rewrite(row_actions.delete_rows(form, _find_chosen(form, request)))


def _copy(form: DeckForm, request: Request) -> FileChanges:
    return form.rewrite(row_actions.copy_rows(form, _find_chosen(form, request)))


def _add_row(form: DeckForm, request: Request) -> FileChanges:
    return form.rewrite([*row_actions.keep_rows(form), PlannedRow(None)], new_name=_name_new_card(request))


def _name_new_card(request: Request) -> str:
    return wording.load_words(request.language)["new_card"]


def _recolour(form: DeckForm, request: Request) -> FileChanges:
    refuse_unknown([colour := request.values["colour"]], dict(form.list_colours()))
    return form.recolour(_find_chosen(form, request), colour)


def _move(form: DeckForm, request: Request) -> FileChanges:
    return form.rewrite(
        row_actions.move_rows(form, _find_chosen(form, request), max(0, request.parse("position", int)))
    )


def _sort(form: DeckForm, request: Request) -> FileChanges:
    column = request.values["column"]
    refuse_unknown([column], [field.name for field in form.list_grid_fields(0)])
    return form.rewrite(row_actions.sort_rows(form, column, is_descending=request.parse("descending", bool)))


def _paste(form: DeckForm, request: Request) -> FileChanges:
    columns = request.parse("columns", list[str])
    refuse_unknown(columns, [field.name for field in form.list_grid_fields(0)])
    text = request.upload.content.decode(errors="replace")
    if text.count("\n") > limits.CARDS:
        raise BadValueError(Message("table.too_long", limit=limits.CARDS))
    rows = split_cells(text)
    clean_values({str(at): cell for at, cell in enumerate(cell for cells in rows for cell in cells)})
    return form.rewrite(
        row_actions.paste_rows(form, min(_find_chosen(form, request)), columns, rows), new_name=_name_new_card(request)
    )


def _add_column(form: DeckForm, request: Request) -> FileChanges:
    if not form.takes_columns:
        raise BadValueError(Message("edit.cannot_add"))
    return form.rewrite(row_actions.keep_rows(form), [make_column(form, clean_values(request.values)["heading"])])


def make_column(form: DeckForm, typed: str) -> Column:
    """A new column for the table. It has a role if its heading names one that is still free."""
    heading, headings = " ".join(typed.split()), form.rows[0].headings
    name = make_column_name(heading)
    if not name or name == COMMON or len(heading) > _LONGEST_HEADING:
        raise BadValueError(Message("list.bad_heading", limit=_LONGEST_HEADING))
    if name in {*headings, *map(make_column_name, headings.values())}:
        raise BadValueError(Message("list.heading_taken", name=heading))
    role = found[0] if (found := find_role(name)) and form.roles.get(found[0]) not in headings else ""
    return Column(name, heading, role)


_ACTIONS: dict[str, Callable[[DeckForm, Request], FileChanges]] = {
    "delete": _delete,
    "copy": _copy,
    "recolour": _recolour,
    "move": _move,
    "sort": _sort,
    "paste": _paste,
    "add_row": _add_row,
    "add_column": _add_column,
}
