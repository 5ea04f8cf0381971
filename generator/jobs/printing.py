"""`check` and `build`: one job does all the checking, and only then makes the PDFs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import cast

from generator.faces.renderer import RenderCache
from generator.games.game import Edit, LoadedGame, checked, keep_results, load_game
from generator.jobs import selection, shop
from generator.jobs.game_faces import GameFaces
from generator.jobs.home import home_document
from generator.jobs.options import Options, chosen_profile
from generator.machine.storage import write_all
from generator.problems import Findings, Place
from generator.project.profiles import Profile, ShopProfile
from generator.writers.document import Document
from generator.writers.file_names import safe_name
from generator.writers.inks import RGB, Inks, PressInks


@dataclass
class PrintJob:
    game: LoadedGame
    profile: Profile
    findings: Findings
    # By path under the output folder.
    documents: dict[str, tuple[Document, Inks]] = field(default_factory=dict)

    def files(self, folder: Path) -> Iterator[tuple[Path, bytes]]:
        return ((path, b"".join(parts)) for path, parts in self.files_in_parts(folder))

    def files_in_parts(self, folder: Path) -> Iterator[tuple[Path, Iterator[bytes]]]:
        from generator.writers.pdf import pdf_parts

        for name, (document, inks) in self.documents.items():
            outlines = self.profile.kind == "shop" and self.profile.text_as_outlines and inks is not RGB
            yield folder / name, pdf_parts(document, self.profile.dpi, inks, text_as_outlines=outlines)


def load_for(
    game: str | Path, options: Options, edit: Edit | None = None, cache: RenderCache | None = None
) -> LoadedGame:
    return load_game(game, options.language, edit, cache=cache, variants=options.variants, players=options.players)


def prepare(games: Sequence[LoadedGame], options: Options, *, is_quick: bool = False) -> list[PrintJob]:
    """Everything but writing. Each job's `findings` is complete after this. `is_quick` leaves out the long checks."""
    games = games if is_quick else [checked(game) for game in games]
    profile = chosen_profile(options)
    # A component that failed to load is not an unknown one.
    if not any(game.findings.error_count for game in games):
        selection.refuse_unknown(games, options.only)
    return [_prepared(game, profile, options) for game in games]


def stops(job: PrintJob, options: Options) -> bool:
    return bool(job.findings.error_count) and not (options.force and job.documents)


def write(jobs: Sequence[PrintJob], folder: Path) -> list[Path]:
    written = write_all(file for job in jobs for file in job.files_in_parts(folder))
    for job in jobs:
        keep_results(job.game)
    return written


def _prepared(game: LoadedGame, profile: Profile, options: Options) -> PrintJob:
    job = PrintJob(game, profile, game.findings)
    faces = GameFaces(game, profile, job.findings)
    name = game.sources.folder.name
    with job.findings.at(Place(name)):
        if profile.kind == "shop":
            _add_shop_files(job, profile, options, faces)
        elif game.components and (document := home_document(game, options.only, profile, faces)).pages:
            job.documents[f"{name}.pdf"] = document, RGB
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


def _add_shop_files(job: PrintJob, profile: ShopProfile, options: Options, faces: GameFaces) -> None:
    if not (components := selection.selected(job.game, options.only)):
        return
    inks = PressInks(profile.icc, profile.max_ink)
    folder = f"{job.game.sources.folder.name}-{safe_name(Path(options.profile).stem)}"
    files = shop.shop_files(job.game, components, profile, faces, job.findings)
    left_out = [component for component in components if not shop.takes(profile, component)]
    job.documents |= {f"{folder}/{file.name}": (file.document, inks) for file in files}
    order = shop.order_sheet(job.game, files, left_out, profile, inks.condition, faces)
    job.documents[f"{folder}/{shop.ORDER_SHEET}"] = order, RGB
