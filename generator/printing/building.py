"""`check` and `build`: one job does all the checking, and only then makes the PDFs."""

from collections.abc import Sequence
from pathlib import Path
from typing import cast

from generator.core.messages import Message
from generator.core.problems import Findings, Place
from generator.faces.renderer import RenderCache
from generator.folder.game_folder import GAME_FILE
from generator.game.loading import Edit, GameSource, LoadedGame, check_game, keep_results, load_game, make_booklet
from generator.printing import selection
from generator.printing.documents import add_documents
from generator.printing.game_faces import GameFaces
from generator.printing.home.fitting import fit_rules
from generator.printing.options import Options, resolve_profile
from generator.printing.print_job import PrintJob


def load_for(
    game: GameSource, options: Options, edit: Edit | None = None, cache: RenderCache | None = None
) -> LoadedGame:
    return load_game(game, options.language, edit, cache=cache, variants=options.variants, players=options.players)


def add_booklet_and_box(game: LoadedGame, options: Options) -> LoadedGame:
    """Turns the rules into a booklet and adds the packaging, if the options ask for them.

    It also fits the rules to the paper.
    """
    if options.booklet and not game.is_booklet:
        game = make_booklet(game)
    if (profile := resolve_profile(options)).kind == "home" and not options.proof:
        game = fit_rules(game, profile)
    if options.box and game.components and not game.is_boxed:
        from generator.printing.packaging import add_packaging

        game = add_packaging(game, profile)
    return game


def prepare(games: Sequence[LoadedGame], options: Options, *, is_quick: bool = False) -> list[PrintJob]:
    """Checks and lays out each game, without writing. `is_quick` leaves out the checks that take long."""
    jobs = [_start_job(game, options, is_quick=is_quick) for game in games]
    # A component that failed to load is not an unknown one.
    if not any(job.findings.error_count for job in jobs):
        selection.refuse_unknown([job.game for job in jobs], options.only)
    for job in (job for job in jobs if job.earlier or not options.changed_since):
        _lay_out(job)
    if (
        all(job.profile.kind == "shop" for job in jobs)
        and not any(job.documents or job.findings.error_count for job in jobs)
        and not options.changed_since
    ):
        for job in jobs:
            job.findings.error(Place(GAME_FILE), Message("shop.nothing", profile=options.profile))
    return jobs


def is_stopped(job: PrintJob, options: Options) -> bool:
    return bool(job.findings.error_count) and not (options.force and job.documents)


def write(jobs: Sequence[PrintJob], folder: Path) -> list[Path]:
    """Writes the jobs' PDFs into `folder`. It adds a warning to a job whose shop folder holds other files too."""
    from generator.printing.output import ShopFolder, write_output

    bundles = {job.name: job for job in jobs if job.is_bundle and job.documents}
    written = write_output(folder, (file for job in jobs for file in job.stream_files()), *map(ShopFolder, bundles))
    for name, job in bundles.items():
        if others := sorted(path.name for path in (folder / name).glob("[!.]*") if path not in written):
            job.findings.warning(Place(name), Message("shop.foreign_files", names=others))
    for job in jobs:
        keep_results(job.game)
    return written


def _start_job(game: LoadedGame, options: Options, *, is_quick: bool) -> PrintJob:
    earlier, unusable = None, Findings()
    if options.changed_since:
        from generator.printing.reprint.earlier_print import follow_earlier_print

        with unusable.at(Place(Path(options.changed_since).name)):
            game, options, earlier = follow_earlier_print(game, options)
    game = add_booklet_and_box(game if is_quick else check_game(game), options)
    return PrintJob(game, resolve_profile(options), options, Findings([*game.findings, *unusable]), earlier)


def _lay_out(job: PrintJob) -> None:
    with job.findings.at(Place(job.game.sources.folder.name)):
        if job.game.components:
            add_documents(job, GameFaces(job.game, job.profile, job.findings))
    # Phrases are looked up as they are needed, and so are found missing only now.
    job.findings.extend(job.game.sources.findings)
    job.findings = _merge_resolution_findings(job.findings)


def _merge_resolution_findings(findings: Findings) -> Findings:
    """A photo that is too coarse both on a card and on the board is reported once, for its larger use."""
    coarse = [finding for finding in findings if finding.message.code == "picture.too_coarse"]
    coarse.sort(key=lambda finding: cast(int, finding.message.values["needed"]))
    largest = {(finding.place, finding.message.values["name"]): finding for finding in coarse}
    lesser = set(coarse) - set(largest.values())
    return Findings(finding for finding in findings if finding not in lesser)
