"""The work that a task can do: check, print, calibrate, search for a solution, or play-test."""

import hashlib
import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from generator.core.geometry import Rect
from generator.core.messages import Text, Wording
from generator.core.problems import Findings, GameError, OptionError, Place, make_error
from generator.core.steps import Progress, Steps, collect
from generator.folder import zip_files
from generator.folder.game_folder import GAME_FILE, GameFolder
from generator.game.forms import Form
from generator.game.kind import GameKind, PlayTestSetup, Tip, implements
from generator.game.loading import GUIDE, LoadedGame, check_in_steps, keep_results
from generator.host.packs import require_pack
from generator.host.storage import write_all
from generator.printing import building, pictures, play_testing, proof, selection
from generator.printing.calibration import make_calibration_sheet
from generator.printing.home.guide import format_dialog_ranges
from generator.printing.options import Options
from generator.printing.placing import stroke_path
from generator.printing.reprint.earlier_print import follow_earlier_print
from generator.studio import records
from generator.studio.history import HIDDEN
from generator.studio.report_sections import describe_report
from generator.studio.tasks import Result
from generator.svg import serialise
from generator.writers.document import CREASE, CUT, Document, Page

_PAGE_PIXELS = 1400
# Other tabs may still show the verdicts before the latest.
_REPORTS_KEPT = 3

_Load = Callable[..., LoadedGame]
Work = Callable[[_Load, Options], Steps[Result]]


def _write_pdf(document: Document) -> bytes:
    # Imported late, since ReportLab is slow to load and most work needs no PDF.
    from generator.writers.pdf.writer import write_pdf

    return write_pdf(document)


def _make_result(game: LoadedGame, findings: Findings) -> Result:
    return Result(findings=list(findings), forms=records.list_readable_forms(game) if any(findings) else {})


def _draw_faces(game: LoadedGame, options: Options) -> Steps[None]:
    """Draws each front in advance, one per step, so that progress can be shown. The game's renderer caches them."""
    renderer = game.make_renderer(saves_ink=options.ink == "saver")
    pieces = [(part.size, piece) for part in selection.select_components(game, options.only) for piece in part.pieces]
    yield from collect((renderer.render_face(piece.front, size) for size, piece in pieces), len(pieces))


def _list_notes(game: LoadedGame) -> list[Text]:
    return [note for kind in game.loaded_kinds for note in kind.list_notes()]


def check(load: _Load, options: Options) -> Steps[Result]:
    yield from _draw_faces(game := load(), options)
    (job,) = building.prepare([game], options, is_quick=True)
    return replace(_make_result(job.game, job.findings), values={"notes": _list_notes(job.game)})


def print_game(load: _Load, options: Options, omitted: tuple[str, ...]) -> Steps[Result]:
    """Prints the game without the `omitted` parts.

    The parts depend on the variants, so the page names only those to leave out, and the result lists all of them.
    """
    # This comes first, since the work starts again once a browser has fetched it.
    require_pack("reportlab")
    try:
        game = load(options.language)
    except OptionError as error:
        # The page offers only variants and languages that there are, so only a typed number can be wrong.
        raise make_error(Place("", column="players" if options.players else ""), error.args[0]) from error
    if options.changed_since:
        game, options, _ = follow_earlier_print(game, options)
    game = building.add_booklet_and_box((yield from check_in_steps(game)), options)
    has_guide = options.profile == "home" and not (options.proof or options.changed_since)
    guide = {GUIDE: game.say("component.guide")} if has_guide else {}
    parts = guide | {component.id: component.title for component in game.components}
    common: dict[str, Any] = {"parts": [{"id": name, "title": title} for name, title in parts.items()]}
    if parts.keys() & omitted and not options.only:
        options = replace(options, only=tuple(name for name in parts if name not in omitted))
        if not options.only:
            return Result(common | {"is_empty": True})
    yield from _draw_faces(game, options)
    (job,) = building.prepare([game], options, is_quick=True)
    result = replace(
        _make_result(game, job.findings),
        values=common | {"is_unchanged": bool(options.changed_since) and not job.findings.error_count},
    )
    if job.findings.error_count or not job.documents:
        return result
    files = yield from collect(job.files(), len(job.documents))
    keep_results(game)
    common["notes"] = _list_notes(game)
    documents = [document for document, _ in job.documents.values()]
    if not job.is_bundle:
        values = common | {
            "sheets": documents[0].sheets or len(documents[0].pages),
            "card_pages": format_dialog_ranges(documents[0].card_pages),
        }
        return replace(result, values=values, pages=documents[0].pages, download=files[0])
    pages = [document.pages[0] for document in reversed(documents)]
    bundle = f"{game.sources.folder.name}-shop.zip", zip_files.pack(files)
    return replace(result, values=common | {"files": len(files)}, pages=pages, download=bundle)


def calibrate(_load: _Load, options: Options) -> Steps[Result]:
    require_pack("reportlab")
    yield Progress(0, 0)
    return Result(download=("calibration.pdf", _write_pdf(make_calibration_sheet(options, is_for_studio=True))))


def search(load: _Load, _options: Options) -> Steps[Result]:
    """Runs the checks that take long. Without a `headline`, the game was too broken for them."""
    game = yield from check_in_steps(load(with_rules=False))
    keep_results(game)
    result = _make_result(game, game.findings)
    for kind in game.loaded_kinds:
        if implements(kind, GameKind.describe_search):
            found = kind.describe_search()
            pages = [pictures.as_page(game, found.figure)] if found.figure else []
            return replace(result, values={"is_good": found.is_good, "headline": found.headline}, pages=pages)
    return result


def play_test(load: _Load, _options: Options, fingerprint: str, say: Wording) -> Steps[Result]:
    """Stores its result in the game, since the user may have left the screen or closed the page by then."""
    require_pack("reportlab")
    game = load(with_rules=False)
    if game.findings.error_count:
        return _make_result(game, game.findings)
    # The forms are read now, because the rows that the advice names may have moved by the end of the test.
    forms = records.list_readable_forms(game)
    test = yield from play_testing.play_test(game, PlayTestSetup(is_quick=True))
    folder, pdf = game.sources.folder, _write_pdf(play_testing.report(game, test))
    values = {
        "verdict": test.verdict,
        "headline": test.headline,
        "tips": [_describe_tip(tip, forms) for tip in test.advice],
        "sections": describe_report(test.report()),
        # Each report is named after its content, so that a verdict finds its own, whatever was tested since.
        "report": (name := hashlib.sha256(pdf).hexdigest()[:16]),
        "fingerprint": fingerprint,
    }
    # Writing would bring back the folder of a game that was renamed or deleted meanwhile.
    if (folder.root / GAME_FILE).is_file():
        keep_results(game)
        # A full disk must not hide the result.
        with suppress(GameError):
            _keep_report(folder, name, pdf, json.dumps(values, default=say).encode())
    return Result(values, download=(f"{folder.name}-report.pdf", pdf))


def _keep_report(folder: GameFolder, name: str, pdf: bytes, result: bytes) -> None:
    """The page reads `result` as what it remembers under the key "playtest"."""
    newest = folder.locate_for_writing(f"{HIDDEN}/report-{name}.pdf").path
    write_all([(newest, pdf), (folder.locate_for_writing(f"{HIDDEN}/page-playtest.json").path, result)])
    # Another tab's test may be clearing up too.
    with suppress(OSError):
        older = sorted(set(newest.parent.glob("report-*.pdf")) - {newest}, key=lambda path: -path.stat().st_mtime)
        kept = tuple(path.stem for path in (newest, *older[: _REPORTS_KEPT - 1]))
        for path in newest.parent.glob("report*"):
            if not path.name.startswith(kept):
                path.unlink()


def _describe_tip(tip: Tip, forms: Mapping[str, Form]) -> dict[str, object]:
    """Describes a tip for the page, with the record to change and the `values` proposed for it."""
    for part, form in forms.items():
        if tip.place and (found := form.locate(tip.place)):
            values = {(form.locate(place) or found)[1]: value for place, value in tip.proposal}
            return {
                "message": tip.message,
                "record": [part, found[0]],
                "values": values,
                "seen": form.describe_as_seen(found[0]),
            }
    return {"message": tip.message, "record": None, "values": {}}


def draw_page_svg(page: Page) -> str:
    colours = {CUT: proof.TRIM, CREASE: proof.SAFE}
    die = [node for name, lines in page.die_lines for node in stroke_path(lines, colour=colours[name], width=0.4)]
    return serialise.write_svg((*page.nodes, *die), Rect(0, 0, *page.size), _PAGE_PIXELS / max(page.size))
