"""Starting long work and fetching its results, and the questions of a kind's own screens."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from generator.core.messages import Message
from generator.core.problems import BadValueError, OptionError, Place, make_error
from generator.faces.renderer import RenderCache
from generator.folder.values import parse_whole_number
from generator.game.kind import ScreenRequest
from generator.game.loading import load_game
from generator.host.storage import write_all
from generator.printing import pictures
from generator.printing.options import Options, resolve_profile
from generator.printing.reprint.earlier_print import fill_in_choices, recognise_print
from generator.studio import long_work, records
from generator.studio.library import Library
from generator.studio.routing import Answer, RefusalError, Request, route
from generator.studio.tasks import Task
from generator.studio.workspace import Workspace
from generator.writers.pdf import manifest

_EARLIER = "earlier-print"
_REPORT = "games/{game}/reports/{report:[0-9a-f]+}"
_CHOICES = ("paper", "sides", "flip", "ink", "language", "margin", "cut_guides")
# These choices are taken over from an earlier print. Paper and offsets are not, because the page knows the current
# printer.
_TAKEN_OVER = ("language", "ink", "variants", "players", "sets", "sides", "gap", "box", "card_thickness", "booklet")
_SWITCHES = ("box", "booklet", "proof")


@route("POST", "games/{game}/tasks/{kind:check|print|search|playtest|calibrate}")
def start(workspace: Workspace, request: Request, kind: str) -> dict[str, str]:
    fingerprint = workspace.compute_fingerprint() if kind == "playtest" else ""
    if fingerprint and (running := workspace.tasks.find_running(workspace.root, kind)):
        workspace.tasks.drop(running)
    work: dict[str, long_work.Work] = {
        "check": long_work.check,
        "search": long_work.search,
        "playtest": partial(long_work.play_test, fingerprint=fingerprint, say=request.say),
        "calibrate": long_work.calibrate,
        "print": partial(long_work.print_game, omitted=_read_list(request, "omit")),
    }
    options = _read_options(request)
    if request.values.get("changed_since"):
        options = replace(options, changed_since=workspace.get_hidden_file(_EARLIER).path)
    # In a browser the work may have to start again. The cache then keeps what it has read so far.
    load = partial(load_game, workspace.root, cache=RenderCache(), variants=options.variants, players=options.players)
    return {"task": workspace.tasks.start(partial(work[kind], load, options), workspace.root, kind)}


@route("GET", "games/{game}/tasks/playtest")
def find_play_test(workspace: Workspace, request: Request) -> dict[str, str | None]:
    """A play-test goes on without its screen, and any tab can follow it again."""
    return {"task": workspace.tasks.find_running(workspace.root, "playtest")}


@route("POST", "games/{game}/earlier")
def keep_earlier_print(workspace: Workspace, request: Request) -> dict[str, object]:
    """Stores only the manifest of the PDF to compare with.

    Returns that print's choices, which the page takes over and may change.
    """
    found = recognise_print(request.upload.content, workspace.game(with_rules=True), Options())
    assert found.choices
    made_with = fill_in_choices(Options(), found)
    fixed = manifest.PrintChoices(language=found.choices.language, ink=found.choices.ink, sides="auto")
    kept = found.model_copy(update={"choices": fixed}).alone()
    write_all([(workspace.get_hidden_file(_EARLIER).path, kept)])
    choices = {name: getattr(made_with, name) for name in _TAKEN_OVER if getattr(made_with, name) is not None}
    return {"name": request.upload.name, "digest": hashlib.sha256(kept).hexdigest(), "choices": choices}


@route("GET", "tasks/{name}")
def describe_task(library: Library, request: Request, name: str) -> dict[str, Any]:
    task = _find_task(library, name)
    if not (result := task.result):
        return {"finished": False, **task.progress._asdict()}
    return result.values | {
        "finished": True,
        "pages": len(result.pages),
        "download": bool(result.download),
        "problems": records.describe_findings(result.findings, request.say, result.forms),
    }


@route("DELETE", "tasks/{name}")
def drop(library: Library, request: Request, name: str) -> dict[str, object]:
    library.tasks.drop(name)
    return {}


@route("GET", "tasks/{name}/pages/{index}")
def draw_page(library: Library, request: Request, name: str, index: int) -> Answer:
    result = _find_task(library, name).result
    if not result or index >= len(result.pages):
        raise RefusalError(404, Message("studio.not_found"))
    return Answer.svg(long_work.draw_page_svg(result.pages[index]), is_lasting=True)


@route("GET", "tasks/{name}/download")
def download(library: Library, request: Request, name: str) -> Answer:
    result = _find_task(library, name).result
    if not result or not result.download:
        raise RefusalError(404, Message("studio.not_found"))
    return Answer.download(*result.download)


@route("GET", _REPORT)
def has_report(workspace: Workspace, request: Request, report: str) -> dict[str, bool]:
    return {"is_kept": workspace.get_hidden_file(f"report-{report}.pdf").path.is_file()}


@route("GET", _REPORT + "/download")
def download_report(workspace: Workspace, request: Request, report: str) -> Answer:
    if not (file := workspace.get_hidden_file(f"report-{report}.pdf")).path.is_file():
        raise RefusalError(404, Message("studio.not_found"))
    return Answer.download(f"{workspace.root.name}-report.pdf", file.read_bytes())


@route("POST", "games/{game}/kinds/{name}/{action}")
def ask_kind(workspace: Workspace, request: Request, name: str, action: str) -> dict[str, object]:
    """Passes a request from a kind's own screen to that kind, and adds the game's errors to the answer."""
    game = workspace.game()
    if not (kind := game.kinds.get(name)) or kind not in game.loaded_kinds:
        raise BadValueError(Message("play.impossible"))
    errors = [finding for finding in game.findings if finding.level == "error"]
    problems = records.describe_findings(errors, request.say, records.list_readable_forms(game) if errors else {})
    answer = kind.answer_screen(ScreenRequest(action, request.values, partial(pictures.draw_design, game)))
    return answer | {"problems": problems}


def _find_task(library: Library, name: str) -> Task:
    if not (task := library.tasks.by_id.get(name)):
        raise RefusalError(404, Message("studio.not_found"))
    return task


def _read_options(request: Request) -> Options:
    values = request.values
    choices: dict[str, Any] = {name: values[name] for name in _CHOICES if values.get(name)}
    if values.get("right") or values.get("down"):
        choices["back_offset"] = tuple(_read_offset(request, name) for name in ("right", "down"))
    choices |= {name: _read_count(request, name) for name in ("players", "copies", "sets") if values.get(name)}
    choices |= {name: _parse_millimetres(values[name]) for name in ("gap", "card_thickness") if values.get(name)}
    choices |= {name: values.get(name) == "true" for name in _SWITCHES}
    return Options(
        profile=request.profile, only=_read_list(request, "only"), variants=_read_list(request, "variants"), **choices
    )


def _read_count(request: Request, name: str) -> int:
    with _report_at_question(name):
        count: dict[str, Any] = {name: parse_whole_number(request.values[name], "amount")}
        Options(**count)
    return int(count[name])


def _read_offset(request: Request, name: str) -> float:
    with _report_at_question(name):
        offset = _parse_millimetres(request.values.get(name) or "0")
        resolve_profile(Options(back_offset=(offset, 0)))
    return offset


@contextmanager
def _report_at_question(name: str) -> Iterator[None]:
    """The page shows a problem at the question that its `column` names."""
    try:
        yield
    except (BadValueError, OptionError) as error:
        raise make_error(Place("", column=name), error.args[0]) from error


def _read_list(request: Request, name: str) -> tuple[str, ...]:
    return tuple(filter(None, request.values.get(name, "").split(",")))


def _parse_millimetres(text: str) -> float:
    try:
        return float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        raise OptionError(Message("studio.offset", text=text)) from None
