"""Which documents a print job holds, and what their files are called."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from generator.components import Component
from generator.jobs import changes, order_sheet, proof, selection, shop
from generator.jobs.game_faces import GameFaces
from generator.jobs.home import home_document
from generator.jobs.print_job import PrintJob
from generator.messages import Message
from generator.project.profiles import HomeProfile, ShopProfile
from generator.project.values import Cmyk
from generator.sheets.layout import PAPERS
from generator.writers.document import Document
from generator.writers.file_names import safe_name
from generator.writers.inks import RGB, PressInks


def add_documents(job: PrintJob, faces: GameFaces) -> None:
    game, profile, options = job.game, job.profile, job.options
    components = selection.selected(game, options.only)
    has_backs = options.proof or profile.kind == "shop" or profile.sides != "single"
    printed = [
        part
        for part in components
        if not isinstance(profile, ShopProfile) or options.proof or shop.takes(profile, part)
    ]
    cells = (cell for part in printed for piece in part.pieces for cell in piece.cells.values())
    game.renderer(saves_ink=profile.ink == "saver").load_photos(cells)
    job.manifest = changes.manifest_of(game, printed, faces, has_backs=has_backs, is_whole=not options.only)
    if options.changed_since:
        components, job.discards = changes.changes(
            printed, job.manifest, changes.read_manifest(Path(options.changed_since))
        )
    parts = [game.sources.folder.name, *(variant.id for variant in game.sources.choice.chosen)]
    parts += [safe_name(Path(options.profile).stem)] if job.is_bundle else []
    parts += ["changes"] if options.changed_since else []
    stem = "-".join([*parts, "proof"] if options.proof else parts)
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
