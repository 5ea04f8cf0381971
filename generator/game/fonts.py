"""Finds the fonts in a game's folder, and those that [look] names."""

from dataclasses import replace

from generator.core.messages import Message
from generator.core.problems import BadValueError, Findings, Place, suggest_name
from generator.folder.game_folder import GameFolder
from generator.folder.settings import Look
from generator.game.kind import Sources
from generator.text.families import Family, Fonts, load_nunito
from generator.text.font_files import SUFFIXES, FontFile, read_font_files

FONT_FOLDER = "fonts"
_SETTINGS = ("font", "heading_font", "bold_font", "italic_font")


def load_fonts(look: Look, sources: Sources) -> Fonts:
    found, refused = _read_folder_fonts(sources.folder)
    families: dict[str, Family] = {}
    for key in _SETTINGS:
        with sources.findings.at(sources.settings_file.place("look", key)):
            if name := getattr(look, key):
                families[key] = _find_family(name, found, sources.folder)
    named = {getattr(look, key) for key in _SETTINGS}
    unnamed = (finding for finding in refused if finding.place.file not in named and sources.folder.holds_game)
    sources.findings.extend(replace(finding, level="warning") for finding in unnamed)
    body, heading = families.get("font"), families.get("heading_font")
    bold = _choose_file(families.get("bold_font"), 700, italic=False)
    italic = _choose_file(families.get("italic_font"), 400, italic=True)
    if bold or italic:
        body = replace(body or load_nunito(), bold=bold, italic=italic)
    # A heading font that is named by its file is meant as it is.
    return Fonts(found, body, heading and replace(heading, bold=heading.regular))


def _choose_file(family: Family | None, weight: int, *, italic: bool) -> FontFile | None:
    return (family.regular or family.choose_font(weight, italic).file) if family else None


def read_printable_fonts(data: bytes) -> tuple[FontFile, ...]:
    fonts = read_font_files(data)
    for font in fonts:
        font.refuse_unprintable()
    return fonts


def list_font_files(folder: GameFolder) -> list[str]:
    """Returns the names of the font files beside game.toml and in the fonts' folder."""
    paths = sorted([*folder.root.glob("*"), *folder.root.glob(f"{FONT_FOLDER}/**/*")])
    fonts = (path for path in paths if path.suffix.lower() in SUFFIXES and not path.name.startswith("."))
    return [path.relative_to(folder.root).as_posix() for path in fonts]


def _read_folder_fonts(folder: GameFolder) -> tuple[list[FontFile], Findings]:
    found: list[FontFile] = []
    refused = Findings()
    for name in list_font_files(folder):
        with refused.at(Place(name)):
            found += read_printable_fonts(folder.file(name).read_bytes())
    return found, refused


def _find_family(name: str, found: list[FontFile], folder: GameFolder) -> Family:
    """Finds a font family by its name, or by the name of one of its files."""
    if not name.lower().endswith(SUFFIXES):
        if not (files := tuple(file for file in found if file.family.casefold() == name.casefold())):
            raise BadValueError(
                Message("font.not_a_font", name=name, hint=suggest_name(name, [file.family for file in found]))
            )
        return Family(files)
    own = read_printable_fonts(folder.file(name).read_bytes())
    files = tuple(file for file in (*own, *found) if file.family == own[0].family)
    return Family(files, own[0] if len(own) == 1 else None)
