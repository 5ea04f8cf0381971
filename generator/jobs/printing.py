"""`check` and `build`: one job does all the checking, and only then makes the PDFs."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, cast

from pydantic import BaseModel

from generator.components import Component
from generator.faces.renderer import RenderCache
from generator.games.game import Edit, LoadedGame, as_booklet, checked, keep_results, load_game
from generator.jobs import changes, order_sheet, proof, selection, shop
from generator.jobs.game_faces import GameFaces
from generator.jobs.home import home_document
from generator.jobs.options import Options, chosen_profile
from generator.jobs.packaging import with_packaging
from generator.jobs.shop_folder import ShopFolder
from generator.machine.storage import write_all
from generator.messages import Message
from generator.problems import Findings, Place
from generator.project.folder import GAME_FILE
from generator.project.profiles import HomeProfile, Profile, ShopProfile
from generator.project.values import Cmyk, day
from generator.sheets.layout import PAPERS
from generator.writers import manifest
from generator.writers.document import Document
from generator.writers.file_names import safe_name
from generator.writers.inks import RGB, Inks, PressInks
from generator.writers.manifest import Entry, Manifest


@dataclass
class PrintJob:
    game: LoadedGame
    profile: Profile
    options: Options
    findings: Findings
    # By path under the output folder.
    documents: dict[str, tuple[Document, Inks]] = field(default_factory=dict)
    manifest: Manifest = field(default_factory=lambda: Manifest([]))
    # With `changed_since`: the pieces of that print which are no longer part of the game.
    discards: list[Entry] = field(default_factory=list)

    @property
    def is_bundle(self) -> bool:
        return self.profile.kind == "shop" and not self.options.proof

    def files(self, folder: Path) -> Iterator[tuple[Path, bytes]]:
        return ((path, b"".join(parts)) for path, parts in self.files_in_parts(folder))

    def files_in_parts(self, folder: Path) -> Iterator[tuple[Path, Iterator[bytes]]]:
        """Each must be read to its end before the next: an order sheet lists the digests of the files before it."""
        from generator.writers.pdf import pdf_parts

        imprint, digests = self.game.settings.imprint, dict[str, str]()
        for name, (document, inks) in self.documents.items():
            kept = self.manifest._replace(files=digests) if self.is_bundle and inks is RGB else self.manifest
            document = replace(
                document,
                author=imprint.publisher or document.author,
                date=day(imprint.date) if imprint.date else None,
                manifest=kept.deflated(),
            )
            outlines = self.profile.kind == "shop" and self.profile.text_as_outlines and inks is not RGB
            parts = pdf_parts(
                document, proof.DPI if self.options.proof else self.profile.dpi, inks, text_as_outlines=outlines
            )
            yield folder / name, _digested(parts, Path(name).name, digests) if self.is_bundle else parts


def _digested(parts: Iterator[bytes], name: str, digests: dict[str, str]) -> Iterator[bytes]:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part)
        yield part
    digests[name] = digest.hexdigest()


def load_for(
    game: str | Path, options: Options, edit: Edit | None = None, cache: RenderCache | None = None
) -> LoadedGame:
    return load_game(game, options.language, edit, cache=cache, variants=options.variants, players=options.players)


def as_printed(game: LoadedGame, options: Options) -> LoadedGame:
    """With its booklet and packaging, if they are asked for."""
    game = as_booklet(game) if options.booklet else game
    return with_packaging(game, chosen_profile(options)) if options.box and game.components else game


def prepare(games: Sequence[LoadedGame], options: Options, *, is_quick: bool = False) -> list[PrintJob]:
    """Everything but writing. Each job's `findings` is complete after this. `is_quick` leaves out the long checks."""
    games = [as_printed(game if is_quick else checked(game), options) for game in games]
    profile = chosen_profile(options)
    # A component that failed to load is not an unknown one.
    if not any(game.findings.error_count for game in games):
        selection.refuse_unknown(games, options.only)
    jobs = [_prepared(game, profile, options) for game in games]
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
    bundles = []
    for job in (job for job in jobs if job.documents):
        paths = [folder / name for name in job.documents]
        if job.is_bundle:
            bundles.append(ShopFolder(paths[0].parent, [path.name for path in paths], job.findings))
        if not job.manifest.is_whole and _holds_whole_game(paths[-1]):
            job.findings.warning(
                Place(str(paths[-1].parent if job.is_bundle else paths[-1])), Message("option.only_replaces")
            )
    for bundle in bundles:
        bundle.make_room()
    written = write_all(file for job in jobs for file in job.files_in_parts(folder))
    for bundle in bundles:
        bundle.tidy()
    for job in jobs:
        keep_results(job.game)
    return written


def _holds_whole_game(path: Path) -> bool:
    with suppress(OSError):
        return (found := manifest.found_in(path.read_bytes())) is None or found.is_whole
    return False


def _prepared(game: LoadedGame, profile: Profile, options: Options) -> PrintJob:
    job = PrintJob(game, profile, options, game.findings)
    with job.findings.at(Place(game.sources.folder.name)):
        if game.components:
            _add_documents(job, GameFaces(game, profile, job.findings))
    # Phrases are looked up as they are needed, and so are found missing only now.
    job.findings.extend(game.sources.findings)
    job.findings = _one_demand_a_picture(job.findings)
    return job


def _add_documents(job: PrintJob, faces: GameFaces) -> None:
    game, profile, options = job.game, job.profile, job.options
    components = selection.selected(game, options.only)
    has_backs = options.proof or profile.kind == "shop" or profile.sides != "single"
    printed = [
        part
        for part in components
        if not isinstance(profile, ShopProfile) or options.proof or shop.takes(profile, part)
    ]
    job.manifest = changes.manifest_of(printed, faces, has_backs=has_backs, is_whole=not options.only)
    if options.changed_since:
        components, job.discards = changes.changes(
            printed, job.manifest, changes.read_manifest(Path(options.changed_since))
        )
    parts = [game.sources.folder.name, *(variant.id for variant in game.sources.choice.chosen)]
    parts += [safe_name(Path(options.profile).stem)] if job.is_bundle else []
    stem = "-".join(parts + ["changes"] * bool(options.changed_since) + ["proof"] * options.proof)
    if options.proof:
        job.documents |= (
            {f"{stem}.pdf": (proof.proof_document(game, components, profile, faces), RGB)} if components else {}
        )
    elif isinstance(profile, ShopProfile):
        _add_shop_files(job, stem, components, profile, faces)
    elif (document := _home_document(job, components, profile, faces)).pages:
        job.documents[f"{stem}.pdf"] = document, RGB


def _home_document(job: PrintJob, components: Sequence[Component], profile: HomeProfile, faces: GameFaces) -> Document:
    is_reprint = bool(job.options.changed_since)
    document = home_document(
        job.game, components, selection.wants_guide(job.options.only) and not is_reprint, profile, faces, job.findings
    )
    if not is_reprint or not (document.pages or job.discards):
        return document
    # At the end, so that the pages of a two-sided print keep their order.
    listed = changes.discard_pages(job.game, job.discards, faces, PAPERS[profile.paper])
    return replace(document, pages=document.pages + listed, sheets=document.sheets + len(listed))


def _one_demand_a_picture(findings: Findings) -> Findings:
    """A photo on a card and on the board is too coarse once, by the measure of its larger use."""
    coarse = [finding for finding in findings if finding.message.code == "picture.too_coarse"]
    coarse.sort(key=lambda finding: cast(int, finding.message.values["needed"]))
    largest = {(finding.place, finding.message.values["name"]): finding for finding in coarse}
    lesser = set(coarse) - set(largest.values())
    return Findings(finding for finding in findings if finding not in lesser)


def _add_shop_files(
    job: PrintJob, folder: str, components: Sequence[Component], profile: ShopProfile, faces: GameFaces
) -> None:
    exact = dict(_cmyk_colours(job.game.settings))
    for key, colour in exact.items():
        if sum(colour.inks) > profile.max_ink:
            message = Message("shop.too_much_ink", colour=colour.written(), limit=profile.max_ink)
            job.findings.error(job.game.sources.settings_file.place(*key), message)
    inks = PressInks(profile.icc, profile.max_ink, exact.values())
    if files := shop.shop_files(job.game, components, profile, faces, job.findings):
        left_out = [component for component in components if not shop.takes(profile, component)]
        job.documents |= {f"{folder}/{file.name}": (file.document, inks) for file in files}
        order = order_sheet.order_sheet(
            job.game, files, left_out, profile, job.options.copies or 1, inks.condition, faces
        )
        job.documents[f"{folder}/{order_sheet.NAME}"] = order, RGB


def _cmyk_colours(value: Any, key: tuple[str | int, ...] = ()) -> Iterator[tuple[tuple[str | int, ...], Cmyk]]:
    if isinstance(value, Cmyk):
        yield key, value
    for name, inner in value if isinstance(value, BaseModel) else enumerate(value) if isinstance(value, tuple) else ():
        yield from _cmyk_colours(inner, (*key, name))
