"""What the designer asks beside reading and changing its layout, which is a record like any other."""

from collections.abc import Iterator

from generator.core.messages import Message
from generator.core.problems import BadValueError, Finding, Place
from generator.editing import row_actions
from generator.editing.box_findings import find_box_findings, find_longest_card
from generator.editing.deck_form import PlannedRow
from generator.editing.layout_form import LayoutForm
from generator.editing.list_form import ListForm
from generator.game.forms import FileChanges
from generator.game.loading import LoadedGame
from generator.studio import designing, records
from generator.studio.decks import clean_values, load_same_game
from generator.studio.history import Step, retry_if_overtaken
from generator.studio.record_changes import add_changes
from generator.studio.routes.grids import make_column
from generator.studio.routing import Request, route
from generator.studio.wording import describe_problem
from generator.studio.workspace import Workspace

_SIDE = "games/{game}/designer/{part}"


@route("GET", _SIDE + "/check")
def check_design(workspace: Workspace, request: Request, part: str) -> dict[str, object]:
    """The boxes that fail on any card. Cards are given by their positions."""

    def check(_: object) -> dict[str, object]:
        form = records.require_form(game := workspace.game(), part, LayoutForm)
        positions = {card.piece_id: at for at, card in enumerate(designing.list_cards(game, form))}
        problems = [
            describe_problem(Finding(found.level, Place(""), _reword(found.message)), request.say, is_in_form=True)
            | {
                "box": "" if found.box is None else form.keys[found.box],
                "cards": [positions[card.piece_id] for card in found.cards if card.piece_id in positions],
            }
            for found in find_box_findings(game, form.side, form.text)
        ]
        problems += [
            describe_problem(finding, request.say, is_in_form=True) | {"box": "", "cards": []}
            for finding in _find_omissions(game, form)
        ]
        longest = find_longest_card(form.side, form.text)
        return {"problems": problems, "longest": longest and positions.get(longest.piece_id)}

    return retry_if_overtaken(workspace.root, check)


def _reword(message: Message) -> Message:
    """Elsewhere a text can only be shortened. Here its box can grow."""
    return Message("edit.box_too_small", text=message.values["text"]) if message.code == "text.overflow" else message


def _find_omissions(game: LoadedGame, form: LayoutForm) -> Iterator[Finding]:
    """What the table holds and neither side prints."""
    table, columns = designing.find_table(game, form), []
    for finding in game.findings:
        place, message = finding.place, finding.message
        if message.code == "deck.answers_unprinted" and place.setting[:-1] == form.design.key:
            yield finding
        elif (
            message.code == "column.unprinted"
            and table
            and (place.file, place.sheet) == (table.file.name, table.file.sheet)
        ):
            columns.append(Message("quoted", text=message.values["column"]))
    if columns:
        yield Finding("warning", Place(""), Message("edit.columns_not_shown", names=columns))


@route("POST", _SIDE + "/restore")
def restore_design(workspace: Workspace, request: Request, part: str) -> dict[str, object]:
    def plan() -> tuple[FileChanges, Step]:
        form = records.require_form(load_same_game(workspace, request), part, LayoutForm)
        return form.side.restore(), Step(action="design_restore", part=part, card=form.name(0))

    workspace.history.save_planned(plan)
    return {"status": workspace.read_status()}


@route("POST", _SIDE + "/columns")
def add_column(workspace: Workspace, request: Request, part: str) -> dict[str, object]:
    """Gives the table a column with one filled `cell`, and lets a text box show it, as one step to undo."""
    values, row = clean_values(request.values), request.parse("record", int)

    def get_table(game: LoadedGame) -> ListForm:
        table = designing.find_table(game, records.require_form(game, part, LayoutForm))
        if not isinstance(table, ListForm) or table.is_spreadsheet:
            raise BadValueError(Message("edit.cannot_add"))
        return table

    def plan() -> tuple[FileChanges, Step]:
        form = records.require_form(game := load_same_game(workspace, request), part, LayoutForm)
        column = make_column(get_table(game), request.values["heading"])

        def change_table(changed: LoadedGame) -> FileChanges:
            table, cells = get_table(changed), {column.name: values.get("cell", "")}
            entries = [PlannedRow(row, cells) if own.source == row else own for own in row_actions.keep_rows(table)]
            return table.rewrite(entries, [column])

        settings = {"column": column.heading, "columns": "", "words": ""}
        changes = form.change(0, {f"{request.values['box']}/{name}": value for name, value in settings.items()})
        step = Step(action="grid_add_column", part=part, card=form.name(0))
        return add_changes(workspace.root, changes, [change_table]), step

    workspace.history.save_planned(plan)
    return {"status": workspace.read_status()}
