"""The logo and imprint that a site file gives to the site's pages and to all of its games."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Any

import tomlkit

from generator.core import builtin
from generator.core.file_names import find_unused_name
from generator.core.messages import Message
from generator.core.problems import BadValueError, Findings
from generator.drawing.photos import Photo
from generator.faces.cropping import crop_picture
from generator.folder.files import File
from generator.folder.game_folder import GAME_FILE, GameFolder
from generator.game.loading import LoadedGame, load_game
from generator.printing.pictures import get_suffix
from generator.publishing.site.site_file import SiteFile
from generator.tables.picture_folders import find_picture_folder
from generator.writers.raster import export_svg

# Enough for a box's lid at 300 dpi.
_LOGO_PIXELS = 1600
_HEADING = re.compile(r"(impressum|imprint|legal notice|angaben (gemäß|nach) .*|herausgeber(in)?|publisher):?", re.I)
# What [imprint] of a game takes.
_LONGEST_PUBLISHER, _LONGEST_ADDRESS = 200, 400


@dataclass(frozen=True)
class Branding:
    # For the foot of the pages: a text, and the address of a page of its own.
    text: str
    link: str
    # The settings for each game's [imprint].
    imprint: dict[str, str]
    # The logo as the office gave it, and drawn anew without any notes.
    original_logo: bytes = b""
    logo: bytes = b""
    logo_suffix: str = ""

    @property
    def reaches_games(self) -> bool:
        return bool(self.imprint or self.logo)

    def apply(self, game: LoadedGame, files: Mapping[str, bytes]) -> dict[str, bytes]:
        """Gives the files that have to change or be added, so that `files` of the game print this logo and imprint."""
        settings, changed = tomlkit.parse(files[GAME_FILE].decode()), {}
        imprint = settings.setdefault("imprint", tomlkit.table())
        # One publisher's name must not get another's address.
        for key in ("address", "url") if "publisher" in self.imprint else ():
            imprint.pop(key, None)
        imprint.update(self.imprint)
        own = str(game.common["logo"])
        if self.logo and own and game.sources.folder.picture(own).read_bytes() == self.original_logo:
            # Under one name it is printed once.
            imprint["logo"] = own
        elif self.logo:
            stem = find_unused_name("publisher-logo", {PurePosixPath(name).stem.lower() for name in files}, "-")
            # Such a deck makes a card of each picture in the game's folder and its subfolders, but looks no deeper.
            imprint["logo"] = name = (
                ("art/publisher/" if _has_deck_of_own_folder(game) else "") + stem + self.logo_suffix
            )
            changed[name] = self.logo
        return changed | {GAME_FILE: tomlkit.dumps(settings).encode()}


def read_branding(site: SiteFile, imprint_file: Path | None, findings: Findings) -> Branding:
    """`imprint_file` takes the place of the site file's imprint text."""
    given, place = site.settings.imprint, site.toml.place("imprint")
    text = link = ""
    with findings.at(place, "imprint"):
        text, link = (File(imprint_file.name, imprint_file).read_text(), "") if imprint_file else site.read_imprint()
    imprint = {key: value for key, value in given if value and key != "text"}
    if text and not given.publisher:
        excerpt, is_whole = _excerpt_imprint(text)
        imprint = excerpt | imprint
        if not is_whole:
            findings.warning(place, Message("site.long_imprint"))
    elif link:
        imprint.setdefault("url", link)
    text = text or "\n".join(filter(None, (given.publisher, given.address, given.url)))
    branding = Branding(text, link, imprint)
    if site.settings.logo:
        with findings.at(site.toml.place("logo"), "logo"):
            file = site.find_file(site.settings.logo)
            suffix, logo = _redraw_logo(file)
            branding = replace(branding, original_logo=file.read_bytes(), logo=logo, logo_suffix=suffix)
    return branding


def load_house_style(site: SiteFile, branding: Branding, language: str, scratch: Path) -> LoadedGame:
    """Loads the blank game with the site's colour and logo. The pages and the poster take these and its fonts."""

    def edit(data: dict[str, Any], folder: GameFolder) -> None:
        data["language"], data["look"]["colour"] = language, site.settings.colour
        data["imprint"] = dict(branding.imprint)
        if branding.logo:
            (logo := scratch / f"logo{branding.logo_suffix}").write_bytes(branding.logo)
            data["imprint"]["logo"] = folder.add_outside_file(logo.name, GameFolder(scratch))

    return load_game(builtin.DATA / "blank", edit=edit, with_rules=False)


def _has_deck_of_own_folder(game: LoadedGame) -> bool:
    folder = game.sources.folder
    return any(
        find_picture_folder(folder, deck.source) == folder.root for deck in game.settings.decks_and_lists.values()
    )


def _excerpt_imprint(text: str) -> tuple[dict[str, str], bool]:
    """Takes the publisher and its address from the first paragraph. Also tells whether all of that paragraph fits."""
    lines = [line.strip() for line in text.splitlines()]
    start = next((at for at, line in enumerate(lines) if line and not _HEADING.fullmatch(line)), len(lines))
    publisher, *address = "\n".join(lines[start:]).partition("\n\n")[0].split("\n")
    if not 0 < len(publisher) <= _LONGEST_PUBLISHER:
        return {}, False
    fitting = [line for at, line in enumerate(address, 1) if len("\n".join(address[:at])) <= _LONGEST_ADDRESS]
    return {"publisher": publisher, "address": "\n".join(fitting)}, fitting == address


def _redraw_logo(file: File) -> tuple[str, bytes]:
    """Gives a suffix and the content. It holds only what shows: no camera's notes, comments or hidden parts."""

    def add_logo(_: dict[str, Any], folder: GameFolder) -> None:
        folder.add_outside_file(file.path.name, GameFolder(file.path.parent))

    picture = load_game(builtin.DATA / "blank", edit=add_logo, with_rules=False).make_renderer().picture(file.path.name)
    if isinstance(picture, Photo):
        media_type, content = picture.encode(_LOGO_PIXELS)
        return get_suffix(media_type), content
    Findings(picture.findings).raise_errors()
    if picture.faults:
        raise BadValueError(picture.faults[0].message)
    return ".svg", export_svg((crop_picture(picture),), picture.box, _LOGO_PIXELS / max(picture.box.size))
