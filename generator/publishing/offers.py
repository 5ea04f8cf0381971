"""A game as a web page offers it: its picture, its figures, and a PDF for each version and way of printing."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from generator.core.messages import Message
from generator.core.problems import Findings, GameError, OptionError, Place, make_error
from generator.folder.game_folder import GAME_FILE
from generator.folder.profiles import HomeProfile, Ink, Sides
from generator.game.blurb import collect_about_values
from generator.game.lists import is_list
from generator.game.loading import LoadedGame, check_game, load_game
from generator.printing import building
from generator.printing.home.guide import list_variant_titles
from generator.printing.options import Options, resolve_profile

_INKS: tuple[Ink, ...] = ("colour", "saver")
# The ids of variants that are printed together.
Variants = tuple[str, ...]


class Download(NamedTuple):
    file: str
    ink: Ink
    sides: Sides
    pages: int
    size: int


class Version(NamedTuple):
    """The standard game, which has no title, or the game with some of its variants."""

    title: str
    hints: list[str]
    age: int
    # How many have to be cut out.
    pieces: int
    downloads: list[Download]


class Offer(NamedTuple):
    title: str
    subtitle: str
    language: str
    picture: str
    versions: list[Version]
    # Values for the phrases under [download.about].
    about: dict[str, dict[str, int]]
    # Who made its pictures.
    makers: list[str]
    description: str = ""
    rules: str = ""
    starter: str = ""


def refuse_list(game: str | Path) -> None:
    """A bare table or folder of pictures can be printed, but has no settings to hold a title, logo or imprint."""
    if is_list(game):
        raise make_error(Place(Path(game).name), Message("site.bare_list", name=str(game)))


def make_offer(
    game: LoadedGame, folder: str, stem: str, options: Options, findings: Findings
) -> tuple[Offer, dict[str, bytes]]:
    """Prints a game in each way that a web page offers, and gives the offer and its PDFs by path.

    The PDF that `options` ask for is `folder`/`stem`.pdf, and the others lie below `folder`. The caller draws the
    offer's picture.
    """
    profile = resolve_profile(options)
    assert isinstance(profile, HomeProfile)
    below = f"{folder}/" if folder else ""
    ways: list[Sides] = ["auto", profile.sides]
    if profile.sides in ("auto", "single"):
        ways = [profile.sides, "duplex"] if any(part.has_backs for part in game.components) else [profile.sides]
    names = {(ink, sides): _name_pdf(f"{below}other/{stem}", ink, sides) for sides in ways for ink in _INKS}
    names[profile.ink, profile.sides] = f"{below}{stem}.pdf"
    version, files = _print_version(game, names, options, findings)
    return Offer(
        game.title,
        game.settings.look.group or str(game.common["subtitle"]),
        game.sources.language.code,
        f"{below}previews/{stem}.jpg",
        [version],
        collect_about_values(game.settings, game.loaded_kinds),
        list(game.sources.credits),
    ), files


def print_variants(
    game: LoadedGame, wanted: Sequence[Variants] | None, stem: str, findings: Findings
) -> tuple[list[Version], dict[str, bytes]]:
    """Prints the `wanted` variants on one side, in both inks. One that has errors is left out, with a warning.

    Without `wanted`, it prints each variant alone, and the one for the youngest with the one that needs least cutting.
    All combinations would be too many: 72 PDFs for the Häuserspiel.
    """
    versions: dict[Variants, Version] = {}
    files: dict[str, bytes] = {}

    def add(ids: Variants) -> None:
        found = Findings()
        names: dict[tuple[Ink, Sides], str] = {
            (ink, "auto"): _name_pdf(f"{stem}-{'--'.join(ids)}", ink, "auto") for ink in _INKS
        }
        with found.at(Place(GAME_FILE)):
            own = load_game(game.sources.folder.root, game.sources.language.code, cache=game.cache, variants=ids)
            version, pdfs = _print_version(check_game(own), names, Options(variants=ids), found)
            found.raise_errors()
            versions[ids] = version
            files.update(pdfs)
        if found.error_count:
            findings.warning(Place(GAME_FILE), Message("site.variant_left_out", name=",".join(ids)))

    for ids in [(variant.id,) for variant in game.settings.variant] if wanted is None else wanted:
        add(ids)
    if wanted is None and (pair := _pair_youngest_with_quickest(game, versions)):
        # They may exclude each other.
        with suppress(OptionError, GameError):
            add(pair)
    return list(versions.values()), files


def _pair_youngest_with_quickest(game: LoadedGame, versions: Mapping[Variants, Version]) -> Variants:
    younger = [ids for ids, own in versions.items() if 0 < own.age < game.settings.about.age]
    quicker = [ids for ids, own in versions.items() if own.pieces < _count_cut_pieces(game)]
    if not younger or not quicker:
        return ()
    youngest = min(younger, key=lambda ids: versions[ids].age)
    quickest = min(quicker, key=lambda ids: versions[ids].pieces)
    questions = [
        variant.question or variant.id for variant in game.settings.variant if variant.id in youngest + quickest
    ]
    # Two answers to one question do not go together.
    return youngest + quickest if len(set(questions)) == 2 else ()


def _name_pdf(stem: str, ink: Ink, sides: Sides) -> str:
    return f"{stem}-{ink}-{sides.replace('auto', 'single')}.pdf"


def _count_cut_pieces(game: LoadedGame) -> int:
    return sum(part.count for part in game.components if part.layout == "cut")


def _print_version(
    game: LoadedGame, names: Mapping[tuple[Ink, Sides], str], options: Options, findings: Findings
) -> tuple[Version, dict[str, bytes]]:
    # Where no back carries content, the automatic way is simply "fronts only".
    simplest: Sides = "auto" if any(part.has_content_backs for part in game.components) else "single"
    files, downloads, chosen_ink = {}, [], resolve_profile(options).ink
    for (ink, sides), name in names.items():
        (job,) = building.prepare([game], replace(options, ink=ink, sides=sides))
        # The other ink's warnings are about lines that spielpresse has drawn itself, such as a logo's outline.
        findings.extend(found for found in job.findings if found.level == "error" or ink == chosen_ink)
        if job.findings.error_count:
            break
        ((document, _),), ((_, pdf),) = job.documents.values(), job.files()
        files[name] = pdf
        downloads.append(Download(name, ink, simplest if sides == "auto" else sides, len(document.pages), len(pdf)))
    sources, choice = game.sources, game.sources.choice
    hints = [sources.text(own.hint, "variant", choice.declared.index(own), "hint") for own in choice.chosen if own.hint]
    title = " + ".join(list_variant_titles(game))
    return Version(title, hints, game.settings.about.age, _count_cut_pieces(game), downloads), files
