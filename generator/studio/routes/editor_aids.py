"""What the editor asks beside a record: the icons that a text can show, and what a deletion would break."""

from generator.core.messages import Message
from generator.studio import records
from generator.studio.routing import RefusalError, Request, route
from generator.studio.workspace import Workspace


@route("GET", "games/{game}/icons")
def list_icons(workspace: Workspace, request: Request) -> dict[str, object]:
    icons = workspace.game().sources.folder.list_icons()
    return {"icons": [{"name": name, "picture": file.name} for name, file in icons.items()]}


@route("GET", "games/{game}/dependants/{part}")
def list_dependants(workspace: Workspace, request: Request, part: str) -> dict[str, object]:
    """Says what else in the game needs the records with these `indices`."""
    indices, form = request.parse("indices", list[int]), records.find_form(workspace.game(), part)
    if not form or not all(0 <= index < len(form.lines) for index in indices):
        raise RefusalError(404, Message("studio.card_gone"))
    return {"dependants": form.list_dependants(indices)}
