"""A game as a web page offers it: its picture, its figures, and a PDF for each way of printing."""

from dataclasses import replace
from typing import NamedTuple

from generator.core.geometry import Rect
from generator.core.problems import Findings
from generator.folder.profiles import HomeProfile, Ink, Sides
from generator.game.blurb import collect_about_values
from generator.game.loading import LoadedGame
from generator.host import native_pixels
from generator.printing import building
from generator.printing.options import Options, resolve_profile
from generator.writers.document import Page
from generator.writers.raster import rasterise_with_resvg

# The picture is the top of the first page. Its density is in pixels a millimetre.
_PICTURE_TOP, _PICTURE_HEIGHT, _PICTURE_DENSITY = 10, 65, 4.5
_INKS: tuple[Ink, ...] = ("colour", "saver")


class Download(NamedTuple):
    file: str
    ink: Ink
    sides: Sides
    pages: int
    size: int


class Offer(NamedTuple):
    title: str
    subtitle: str
    language: str
    picture: str
    downloads: list[Download]
    # Values for the phrases under [download.about].
    about: dict[str, dict[str, int]]
    rules: str = ""
    starter: str = ""


def offer(
    game: LoadedGame, folder: str, stem: str, options: Options, findings: Findings
) -> tuple[Offer, dict[str, bytes]]:
    """Prints a game in each way that a web page offers, and gives the offer and its files by path.

    The PDF that `options` ask for is `folder`/`stem`.pdf, and the others lie below `folder`.
    """
    profile = resolve_profile(options)
    assert isinstance(profile, HomeProfile)
    # Where no back carries content, the automatic way is simply "fronts only".
    simplest: Sides = "auto" if any(part.has_content_backs for part in game.components) else "single"
    is_simple = profile.sides in ("auto", "single")
    both: tuple[Sides, ...] = (profile.sides, "duplex") if is_simple else ("auto", profile.sides)
    below = f"{folder}/" if folder else ""
    files, downloads, picture = {}, [], f"{below}previews/{stem}.jpg"
    for ink, sides in ((ink, sides) for ink in _INKS for sides in both):
        (job,) = building.prepare([game], replace(options, ink=ink, sides=sides))
        findings.extend(job.findings)
        if job.findings.error_count:
            break
        ((document, _),), ((_, pdf),) = job.documents.values(), job.files()
        is_main = (ink, sides) == (profile.ink, profile.sides)
        name = f"{below}{stem}.pdf" if is_main else f"{below}other/{stem}-{ink}-{sides.replace('auto', 'single')}.pdf"
        files[name] = pdf
        downloads.append(Download(name, ink, simplest if sides == "auto" else sides, len(document.pages), len(pdf)))
        if picture not in files:
            files[picture] = _draw_preview(document.pages[0])
    subtitle = game.settings.look.group or str(game.common["subtitle"])
    return Offer(
        game.title,
        subtitle,
        game.sources.language.code,
        picture,
        downloads,
        collect_about_values(game.settings, game.loaded_kinds),
    ), files


def _draw_preview(page: Page) -> bytes:
    box = Rect(8, _PICTURE_TOP, page.size.width - 16, _PICTURE_HEIGHT)
    return native_pixels.jpeg(rasterise_with_resvg(page.nodes, box, _PICTURE_DENSITY), quality=85)
