"""Checking, printing, searching and play-testing, which take long, and playing on screen."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from generator.faces import paths, serialise
from generator.faces.nodes import Shapes
from generator.faces.renderer import RenderCache
from generator.games.game import GUIDE, LoadedGame, checking, keep_results, load_game
from generator.games.kind import PlayTestSetup, Tip
from generator.geometry import Rect
from generator.jobs import archives, pictures, play_testing, printing, proof, selection
from generator.jobs.calibration import calibration_sheet
from generator.jobs.guide import typed_ranges
from generator.jobs.options import Options
from generator.machine.storage import write_all
from generator.messages import Message
from generator.problems import BadValueError, Findings, OptionError
from generator.project.forms import Form
from generator.project.values import whole_number
from generator.steps import Progress, Steps, collected
from generator.studio import records
from generator.studio.history import HIDDEN
from generator.studio.library import Library
from generator.studio.routing import Answer, RefusalError, Request, route
from generator.studio.tasks import Result, Task
from generator.studio.workspace import Workspace
from generator.writers import manifest
from generator.writers.document import CUT, Page
from generator.writers.pdf import pdf_bytes

_PAGE_PIXELS = 1400
_EARLIER = "earlier-print"
_Load = Callable[..., LoadedGame]
_Work = Callable[[_Load, Options], Steps[Result]]
_CHOICES = ("paper", "sides", "flip", "ink", "language", "margin", "cut_guides")
_SWITCHES = ("box", "booklet", "proof")


@route("POST", "games/{game}/tasks/{kind:check|print|witness|playtest|calibrate}")
def start(workspace: Workspace, request: Request, kind: str) -> dict[str, str]:
    work: dict[str, _Work] = {"check": _check, "witness": _witness, "playtest": _play_test, "calibrate": _calibrate}
    options = _options(request)
    if request.values.get("changed_since"):
        options = replace(options, changed_since=workspace.hidden(_EARLIER).path)
    work["print"] = partial(_print, omitted=_listed(request, "omit"))
    # In a browser the work may have to start again, and then finds what it has read so far.
    load = partial(load_game, workspace.root, cache=RenderCache(), variants=options.variants, players=options.players)
    return {"task": workspace.tasks.start(partial(work[kind], load, options))}


@route("POST", "games/{game}/earlier")
def earlier_print(workspace: Workspace, request: Request) -> dict[str, str]:
    """Of the PDF to compare with, only its list of pieces is kept."""
    if not (found := manifest.found_in(request.upload.content)):
        raise BadValueError(Message("changes.no_manifest"))
    write_all([(workspace.hidden(_EARLIER).path, kept := found.alone())])
    return {"name": request.upload.name, "digest": hashlib.sha256(kept).hexdigest()}


@route("GET", "tasks/{name}")
def state(library: Library, request: Request, name: str) -> dict[str, Any]:
    task = _task(library, name)
    if not (result := task.result):
        return {"finished": False, **task.progress._asdict()}
    return result.values | {
        "finished": True,
        "pages": len(result.pages),
        "download": result.download and {"name": result.download[0]},
        "advice": [tip.message for tip in result.advice],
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
    return Answer.svg(_svg(result.pages[index]), is_lasting=True)


@route("GET", "tasks/{name}/download")
def download(library: Library, request: Request, name: str) -> Answer:
    result = _task(library, name).result
    if not result or not result.download:
        raise RefusalError(404, Message("studio.not_found"))
    return Answer.download(*result.download)


@route("GET", "games/{game}/report/pages/{index}")
def kept_page(workspace: Workspace, request: Request, index: int) -> Answer:
    return Answer.svg(workspace.hidden(f"report-{index}.svg").read_text())


@route("GET", "games/{game}/report/download")
def kept_report(workspace: Workspace, request: Request) -> Answer:
    return Answer.download(f"{workspace.root.name}-report.pdf", workspace.hidden("report.pdf").read_bytes())


@route("POST", "games/{game}/play")
def play(workspace: Workspace, request: Request) -> dict[str, object]:
    game = workspace.game()
    for kind in game.loaded_kinds:
        errors = [finding for finding in game.findings if finding.level == "error"]
        problems = records.shown(errors, request.say, records.readable_forms(game) if errors else {})
        return kind.position(request.values, partial(pictures.drawn, game)) | {"problems": problems}
    raise BadValueError(Message("play.impossible"))


def _task(library: Library, name: str) -> Task:
    if not (task := library.tasks.by_id.get(name)):
        raise RefusalError(404, Message("studio.not_found"))
    return task


def _options(request: Request) -> Options:
    values = request.values
    choices: dict[str, Any] = {name: values[name] for name in _CHOICES if values.get(name)}
    if values.get("right") or values.get("down"):
        choices["back_offset"] = tuple(_millimetres(values.get(name) or "0") for name in ("right", "down"))
    choices |= {name: whole_number(values[name], "amount") for name in ("players", "copies") if values.get(name)}
    choices |= {name: _millimetres(values[name]) for name in ("gap", "card_thickness") if values.get(name)}
    choices |= {name: values.get(name) == "true" for name in _SWITCHES}
    return Options(
        profile=request.profile, only=_listed(request, "only"), variants=_listed(request, "variants"), **choices
    )


def _listed(request: Request, name: str) -> tuple[str, ...]:
    return tuple(filter(None, request.values.get(name, "").split(",")))


def _millimetres(text: str) -> float:
    try:
        return float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        raise OptionError(Message("studio.offset", text=text)) from None


def _found(game: LoadedGame, findings: Findings) -> Result:
    return Result(findings=list(findings), forms=records.readable_forms(game) if any(findings) else {})


def _drawn(game: LoadedGame, options: Options) -> Steps[None]:
    """Each face beforehand, a step at a time. The game's renderer keeps them."""
    renderer = game.renderer(saves_ink=options.ink == "saver")
    pieces = [(part.size, piece) for part in selection.selected(game, options.only) for piece in part.pieces]
    yield from collected((renderer.face(piece.front, size) for size, piece in pieces), len(pieces))


def _check(load: _Load, options: Options) -> Steps[Result]:
    yield from _drawn(game := load(), options)
    (job,) = printing.prepare([game], options, is_quick=True)
    return _found(job.game, job.findings)


def _print(load: _Load, options: Options, omitted: tuple[str, ...]) -> Steps[Result]:
    """Which parts there are depends on the variants, so the page names those to leave out and is told the rest."""
    game = printing.as_printed((yield from checking(load(options.language))), options)
    has_guide = options.profile == "home" and not (options.proof or options.changed_since)
    guide = {GUIDE: game.say("component.guide")} if has_guide else {}
    parts = guide | {component.id: component.title for component in game.components}
    offered: dict[str, Any] = {"parts": [{"id": name, "title": title} for name, title in parts.items()]}
    if parts.keys() & omitted and not options.only:
        options = replace(options, only=tuple(name for name in parts if name not in omitted))
        if not options.only:
            return Result(offered | {"is_empty": True})
    yield from _drawn(game, options)
    (job,) = printing.prepare([game], options, is_quick=True)
    result = replace(
        _found(game, job.findings),
        values=offered | {"is_unchanged": bool(options.changed_since) and not job.findings.error_count},
    )
    if job.findings.error_count or not job.documents:
        return result
    written = yield from collected(job.files(Path()), len(job.documents))
    files = [(path.as_posix(), content) for path, content in written]
    keep_results(game)
    documents = [document for document, _ in job.documents.values()]
    if not job.is_bundle:
        values = offered | {
            "sheets": documents[0].sheets or len(documents[0].pages),
            "card_pages": typed_ranges(documents[0].card_pages),
        }
        return replace(result, values=values, pages=documents[0].pages, download=files[0])
    pages = [document.pages[0] for document in reversed(documents)]
    bundle = f"{game.sources.folder.name}-shop.zip", archives.zipped(files)
    return replace(result, values=offered | {"files": len(files)}, pages=pages, download=bundle)


def _calibrate(_load: _Load, options: Options) -> Steps[Result]:
    yield Progress(0, 0)
    return Result(download=("calibration.pdf", pdf_bytes(calibration_sheet(options, is_for_studio=True))))


def _witness(load: _Load, _options: Options) -> Steps[Result]:
    game = yield from checking(load(with_rules=False))
    keep_results(game)
    values, design = next((kind.solution() for kind in game.loaded_kinds), ({"verdict": "not checked"}, None))
    return replace(_found(game, game.findings), values=values, pages=[pictures.as_page(game, design)] if design else [])


def _play_test(load: _Load, _options: Options) -> Steps[Result]:
    game = load(with_rules=False)
    if game.findings.error_count:
        return _found(game, game.findings)
    test = yield from play_testing.play_test(game, PlayTestSetup(is_quick=True))
    keep_results(game)
    report, folder, forms = play_testing.report(game, test), game.sources.folder, records.readable_forms(game)
    pdf = pdf_bytes(report)
    # A play-test takes too long to run again after every reload.
    kept = {"report.pdf": pdf} | {f"report-{index}.svg": _svg(page).encode() for index, page in enumerate(report.pages)}
    write_all((folder.writable(f"{HIDDEN}/{name}").path, content) for name, content in kept.items())
    values = {"verdict": test.verdict, "headline": test.headline, "tips": [_tip(tip, forms) for tip in test.advice]}
    return Result(values, advice=test.advice, pages=report.pages, download=(f"{folder.name}-report.pdf", pdf))


def _tip(tip: Tip, forms: Mapping[str, Form]) -> dict[str, object]:
    """With the record at which to act on it, and the `values` that it proposes there."""
    for part, form in forms.items():
        if tip.place and (found := form.locate(tip.place)):
            values = {(form.locate(place) or found)[1]: value for place, value in tip.proposal}
            seen = {"cells": form.cells(found[0]), "records": len(form.lines)}
            return {"message": tip.message, "record": [part, found[0]], "values": values, "seen": seen}
    return {"message": tip.message, "record": None, "values": {}}


def _svg(page: Page) -> str:
    die = [
        Shapes(
            (
                paths.Path(
                    lines, stroke=paths.Paint(proof.TRIM if name == CUT else proof.SAFE), line=paths.LineStyle(0.4)
                ),
            )
        )
        for name, lines in page.die_lines
    ]
    return serialise.svg_document((*page.nodes, *die), Rect(0, 0, *page.size), _PAGE_PIXELS / max(page.size))
