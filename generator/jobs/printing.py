"""`check` and `build`: one job does all the checking, and only then makes the PDFs."""

from collections.abc import Sequence
from pathlib import Path
from typing import cast

from generator.faces.renderer import RenderCache
from generator.games.game import Edit, LoadedGame, as_booklet, checked, keep_results, load_game
from generator.jobs import selection
from generator.jobs.changes import read_manifest
from generator.jobs.documents import add_documents
from generator.jobs.game_faces import GameFaces
from generator.jobs.options import Options, chosen_profile
from generator.jobs.print_job import PrintJob
from generator.messages import Message
from generator.problems import Findings, Place
from generator.project.folder import GAME_FILE
from generator.project.profiles import Profile
from generator.writers.manifest import Manifest


def load_for(
    game: str | Path, options: Options, edit: Edit | None = None, cache: RenderCache | None = None
) -> LoadedGame:
    return load_game(game, options.language, edit, cache=cache, variants=options.variants, players=options.players)


def earlier_print(options: Options, findings: Findings) -> Manifest | None:
    """The one to compare with, if there is one and it can be read."""
    with findings.at(Place(str(options.changed_since))):
        return read_manifest(Path(options.changed_since)) if options.changed_since else None
    return None


def as_printed(game: LoadedGame, options: Options, earlier: Manifest | None) -> LoadedGame:
    """With its booklet and packaging, if they are asked for, or the print to compare with had them."""
    if (options.booklet or (earlier and earlier.has_booklet)) and not game.is_booklet:
        game = as_booklet(game)
    if (options.box or (earlier and earlier.has_box)) and game.components and not game.is_boxed:
        from generator.jobs.packaging import with_packaging

        game = with_packaging(game, chosen_profile(options))
    return game


def prepare(games: Sequence[LoadedGame], options: Options, *, is_quick: bool = False) -> list[PrintJob]:
    """Everything but writing. Each job's `findings` is complete after this. `is_quick` leaves out the long checks."""
    earlier = earlier_print(options, unreadable := Findings())
    games = [as_printed(game if is_quick else checked(game), options, earlier) for game in games]
    profile = chosen_profile(options)
    # A component that failed to load is not an unknown one.
    if not any(game.findings.error_count for game in games):
        selection.refuse_unknown(games, options.only)
    if unreadable.error_count:
        return [PrintJob(game, profile, options, Findings([*game.findings, *unreadable])) for game in games]
    jobs = [_prepared(game, profile, options, earlier) for game in games]
    if (
        profile.kind == "shop"
        and not any(job.documents or job.findings.error_count for job in jobs)
        and not options.changed_since
    ):
        for job in jobs:
            job.findings.error(Place(GAME_FILE), Message("shop.nothing", profile=options.profile))
    return jobs


def stops(job: PrintJob, options: Options) -> bool:
    return bool(job.findings.error_count) and not (options.force and job.documents)


def write(jobs: Sequence[PrintJob], folder: Path) -> list[Path]:
    """It may add to each job's findings."""
    from generator.jobs.output import FileSet, write_output

    bundles = {job.name: job for job in jobs if job.is_bundle and job.documents}
    sets = (FileSet(name, name, renames_foreign=True) for name in bundles)
    written = write_output(folder, (file for job in jobs for file in job.files_in_parts()), *sets)
    for name, job in bundles.items():
        if others := sorted(path.name for path in (folder / name).glob("[!.]*") if path not in written):
            job.findings.warning(Place(name), Message("shop.foreign_files", names=others))
    for job in jobs:
        keep_results(job.game)
    return written


def _prepared(game: LoadedGame, profile: Profile, options: Options, earlier: Manifest | None) -> PrintJob:
    job = PrintJob(game, profile, options, game.findings)
    with job.findings.at(Place(game.sources.folder.name)):
        if game.components:
            add_documents(job, GameFaces(game, profile, job.findings), earlier)
    # Phrases are looked up as they are needed, and so are found missing only now.
    job.findings.extend(game.sources.findings)
    job.findings = _one_demand_a_picture(job.findings)
    return job


def _one_demand_a_picture(findings: Findings) -> Findings:
    """A photo on a card and on the board is too coarse once, by the measure of its larger use."""
    coarse = [finding for finding in findings if finding.message.code == "picture.too_coarse"]
    coarse.sort(key=lambda finding: cast(int, finding.message.values["needed"]))
    largest = {(finding.place, finding.message.values["name"]): finding for finding in coarse}
    lesser = set(coarse) - set(largest.values())
    return Findings(finding for finding in findings if finding not in lesser)
