"""Which documents a print job holds."""

from collections.abc import Sequence

from generator.core import limits
from generator.core.components import Component
from generator.core.messages import Message
from generator.core.problems import OptionError, Place
from generator.folder.game_folder import GAME_FILE
from generator.folder.profiles import HomeProfile, ShopProfile
from generator.printing import selection
from generator.printing.game_faces import GameFaces
from generator.printing.home.document import make_home_document
from generator.printing.home.fitting import is_rule_sheet
from generator.printing.print_job import PrintJob
from generator.printing.reprint import changes
from generator.printing.reprint.recording import make_manifest
from generator.writers.document import Document
from generator.writers.inks import RGB


def add_documents(job: PrintJob, faces: GameFaces) -> None:
    game, profile, options = job.game, job.profile, job.options
    components = selection.select_components(game, options.only)
    printed = [part for part in components if not isinstance(profile, ShopProfile) or profile.takes(part)]
    _refuse_too_many(printed or game.components, options.set_count)
    cells = (cell for part in printed for piece in part.pieces for cell in piece.cells.values())
    game.make_renderer(saves_ink=profile.ink == "saver").load_photos(cells)
    job.manifest = make_manifest(game, printed, faces, profile, options)
    if job.earlier:
        components, job.discards = changes.compare_prints(printed, faces, job.manifest, job.earlier)
        rules = {part.id for part in printed if is_rule_sheet(part)}
        job.discards = [
            entry if entry.component in rules else entry._replace(copies=entry.copies * options.set_count)
            for entry in job.discards
        ]
    stem = job.name
    # What most prints do not need is imported late.
    if options.proof:
        from generator.printing.proof import make_proof

        if isinstance(profile, ShopProfile):
            from generator.printing.shop.files import select_taken

            components = select_taken(components, profile, job.findings)
        if components:
            job.documents[f"{stem}.pdf"] = make_proof(game, components, profile, faces), RGB
    elif isinstance(profile, ShopProfile):
        from generator.printing.shop.order import add_shop_files

        add_shop_files(job, stem, components, profile, faces)
    elif (document := _make_home_document(job, components, profile, faces)).pages:
        job.documents[f"{stem}.pdf"] = document, RGB


def _refuse_too_many(components: Sequence[Component], sets: int) -> None:
    in_set = sum(part.count for part in components if not is_rule_sheet(part))
    if sets > 1 and in_set * sets > limits.CARDS:
        raise OptionError(
            Message("option.sets_too_many", sets=sets, pieces=in_set, limit=limits.CARDS, most=limits.CARDS // in_set)
        )


def _make_home_document(
    job: PrintJob, components: Sequence[Component], profile: HomeProfile, faces: GameFaces
) -> Document:
    is_reprint = bool(job.options.changed_since)
    has_guide = selection.wants_guide(job.options.only) and not is_reprint
    listed = _report_left_out_backs(job, components) if profile.sides == "single" else []
    document = make_home_document(
        job.game, components, listed, has_guide, profile, faces, job.findings, job.options.set_count
    )
    if not is_reprint or not (document.pages or job.discards):
        return document
    # At the end, so that the pages of a two-sided print keep their order.
    discards = changes.make_discard_pages(job.game, job.discards, faces, profile)
    return document._replace(pages=document.pages + discards, sheets=document.sheets + len(discards))


def _report_left_out_backs(job: PrintJob, components: Sequence[Component]) -> list[Component]:
    """Warns of each deck whose backs carry content that a print of fronts only lacks, and gives those decks.

    They are given whole even in a reprint, so that the new list of answers can replace the earlier one.
    """
    ids = {part.id for part in components}
    decks = [
        deck
        for deck in selection.select_components(job.game, job.options.only)
        if deck.has_content_backs and deck.id in ids
    ]
    for deck in decks:
        job.findings.warning(
            Place(GAME_FILE), Message("backs.listed" if deck.has_answers else "backs.left_out", title=deck.title)
        )
    return decks
