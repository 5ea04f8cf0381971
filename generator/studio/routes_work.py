"""Checking, printing, searching and play-testing, which take long, and playing on screen."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from generator.faces import serialise
from generator.games.game import LoadedGame, checked, keep_results, load_game
from generator.games.kind import PlayTestSetup
from generator.geometry import Rect
from generator.jobs import archives, pictures, play_testing, printing
from generator.jobs.calibration import calibration_sheet
from generator.jobs.options import Options
from generator.messages import Message
from generator.problems import BadValueError, Findings, OptionError
from generator.steps import Progress, Steps, collected
from generator.studio import records
from generator.studio.library import Library
from generator.studio.routing import Answer, RefusalError, Request, Values, route
from generator.studio.tasks import Result, Task
from generator.studio.workspace import Workspace
from generator.writers.pdf import pdf_bytes

_PAGE_PIXELS = 1400
_CHOICES = ("paper", "sides", "flip", "ink", "language")


@route("POST", "games/{game}/tasks/{kind:check|print|witness|playtest|calibrate}")
def start(workspace: Workspace, request: Request, kind: str) -> dict[str, str]:
    work = {"check": _check, "print": _print, "witness": _witness, "playtest": _play_test, "calibrate": _calibrate}
    return {"task": workspace.tasks.start(work[kind](workspace.root, _options(request.values)))}


@route("GET", "tasks/{name}")
def state(library: Library, request: Request, name: str) -> dict[str, Any]:
    task = _task(library, name)
    if not (result := task.result):
        return {"finished": False, **task.progress._asdict()}
    return result.values | {
        "finished": True,
        "pages": len(result.pages),
        "download": result.download and {"name": result.download[0]},
        "advice": [request.say(tip) for tip in result.advice],
        "problems": records.shown(result.findings, request.say, result.forms),
    }


@route("DELETE", "tasks/{name}")
def drop(library: Library, request: Request, name: str) -> dict[str, object]:
    library.tasks.drop(name)
    return {}


@route("GET", "tasks/{name}/pages/{index}")
def page(library: Library, request: Request, name: str, index: int) -> Answer:
    result = _task(library, name).result
    if not result or index >= len(result.pages):
        raise RefusalError(404, Message("studio.not_found"))
    shown = result.pages[index]
    svg = serialise.svg_document(shown.nodes, Rect(0, 0, *shown.size), _PAGE_PIXELS / max(shown.size))
    return Answer.svg(svg, is_lasting=True)


@route("GET", "tasks/{name}/download")
def download(library: Library, request: Request, name: str) -> Answer:
    result = _task(library, name).result
    if not result or not result.download:
        raise RefusalError(404, Message("studio.not_found"))
    return Answer.download(*result.download)


@route("POST", "games/{game}/play")
def play(workspace: Workspace, request: Request) -> dict[str, object]:
    game = workspace.game()
    for kind in game.loaded_kinds:
        return kind.position(request.values, partial(pictures.drawn, game))
    raise BadValueError(Message("play.impossible"))


def _task(library: Library, name: str) -> Task:
    if not (task := library.tasks.by_id.get(name)):
        raise RefusalError(404, Message("studio.not_found"))
    return task


def _options(values: Values) -> Options:
    choices: dict[str, Any] = {name: values[name] for name in _CHOICES if values.get(name)}
    if values.get("right") or values.get("down"):
        choices["back_offset"] = tuple(_millimetres(values.get(name) or "0") for name in ("right", "down"))
    # Never a path: the page may choose among the built-in profiles only.
    if (profile := values.get("profile", "home")) not in ("home", "shop"):
        raise OptionError(Message("studio.profile"))
    return Options(profile=profile, **choices)


def _millimetres(text: str) -> float:
    try:
        return float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        raise OptionError(Message("studio.offset", text=text)) from None


def _found(game: LoadedGame, findings: Findings) -> Result:
    return Result(findings=list(findings), forms=records.readable_forms(game) if any(findings) else {})


def _check(root: Path, options: Options) -> Steps[Result]:
    yield Progress(0, 0)
    (job,) = printing.prepare([load_game(root)], options, is_quick=True)
    return _found(job.game, job.findings)


def _print(root: Path, options: Options) -> Steps[Result]:
    (job,) = printing.prepare([load_game(root, options.language)], options)
    result = _found(job.game, job.findings)
    if job.findings.error_count:
        return result
    written = yield from collected(job.files(Path()), len(job.documents))
    files = [(path.as_posix(), content) for path, content in written]
    keep_results(job.game)
    documents = [document for document, _ in job.documents.values()]
    if options.profile == "home":
        return replace(result, values={"sheets": documents[0].sheets}, pages=documents[0].pages, download=files[0])
    pages = [document.pages[0] for document in reversed(documents)]
    return replace(
        result, values={"files": len(files)}, pages=pages, download=(f"{root.name}-shop.zip", archives.zipped(files))
    )


def _calibrate(_root: Path, options: Options) -> Steps[Result]:
    yield Progress(0, 0)
    return Result(download=("calibration.pdf", pdf_bytes(calibration_sheet(options))))


def _witness(root: Path, _options: Options) -> Steps[Result]:
    yield Progress(0, 0)
    game = checked(load_game(root, with_rules=False))
    keep_results(game)
    values, design = next((kind.solution() for kind in game.loaded_kinds), ({"verdict": "not checked"}, None))
    return replace(_found(game, game.findings), values=values, pages=[pictures.as_page(game, design)] if design else [])


def _play_test(root: Path, _options: Options) -> Steps[Result]:
    game = load_game(root, with_rules=False)
    if game.findings.error_count:
        return _found(game, game.findings)
    test = yield from play_testing.play_test(game, PlayTestSetup(is_quick=True))
    report = play_testing.report(game, test)
    return Result(advice=test.advice, pages=report.pages, download=(f"{root.name}-report.pdf", pdf_bytes(report)))
