"""All that goes to a shop: its files in the press's inks, and the order sheet."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import BaseModel

from generator.core.components import Component
from generator.core.messages import Message
from generator.folder.profiles import ShopProfile
from generator.folder.values import Cmyk
from generator.printing.game_faces import GameFaces
from generator.printing.output import ORDER_SHEET
from generator.printing.print_job import PrintJob
from generator.printing.shop import files as shop
from generator.printing.shop import order_sheet
from generator.writers.inks import RGB, PressInks


def add_shop_files(
    job: PrintJob, folder: str, components: Sequence[Component], profile: ShopProfile, faces: GameFaces
) -> None:
    exact = dict(_find_cmyk_colours(job.game.settings))
    for key, colour in exact.items():
        if sum(colour.inks) > profile.max_ink:
            message = Message("shop.too_much_ink", colour=colour.format_inks(), limit=profile.max_ink)
            job.findings.error(job.game.sources.settings_file.place(*key), message)
    inks = PressInks(profile.icc, profile.max_ink, exact.values())
    if files := shop.make_shop_files(job.game, components, profile, faces, job.findings):
        left_out = [component for component in components if not profile.takes(component)]
        job.documents |= {f"{folder}/{file.name}": (file.document, inks) for file in files}
        order = order_sheet.make_order_sheet(
            job.game, files, left_out, profile, job.options.copies or 1, inks.condition, faces
        )
        job.documents[f"{folder}/{ORDER_SHEET}"] = order, RGB


def _find_cmyk_colours(value: Any, key: tuple[str | int, ...] = ()) -> Iterator[tuple[tuple[str | int, ...], Cmyk]]:
    if isinstance(value, Cmyk):
        yield key, value
    for name, inner in value if isinstance(value, BaseModel) else enumerate(value) if isinstance(value, tuple) else ():
        yield from _find_cmyk_colours(inner, (*key, name))
