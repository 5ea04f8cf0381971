"""The studio as a plain service: a request in, an answer out. Flask, or a worker in the page, only carries them."""

from generator.core.messages import Wording
from generator.core.problems import BadValueError, Finding, GameError, OptionError, Place
from generator.studio import records
from generator.studio.library import Library
from generator.studio.routes import (  # noqa: F401 (they add their routes)
    editing,
    games,
    parts,
    rules,
    start,
    uploads,
    work,
)
from generator.studio.routing import Answer, RefusalError, Request, match_route


def answer(library: Library, request: Request) -> Answer:
    """A route with {game} in its path gets that game's workspace, locked. Any other gets the library."""
    try:
        handler, arguments = match_route(request)
        if "game" not in arguments:
            result = handler(library, request, **arguments)
        else:
            workspace = library.open_workspace(arguments.pop("game"))
            with workspace.lock:
                result = handler(workspace, request, **arguments)
    except (GameError, BadValueError, OptionError, RefusalError) as error:
        return answer_refusal(error, request.say)
    return result if isinstance(result, Answer) else Answer.json(result, request.say)


def answer_refusal(error: Exception, say: Wording) -> Answer:
    findings = error.findings if isinstance(error, GameError) else [Finding("error", Place(""), error.args[0])]
    status, details = (error.status, error.details) if isinstance(error, RefusalError) else (422, {})
    return Answer.json({"problems": records.describe_findings(findings, say, {}), **details}, say, status)
