"""An office's site file: its settings, and the games and files that it names."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated
from urllib.parse import quote, urlsplit

from pydantic import AfterValidator, BeforeValidator, Field

from generator.core import builtin
from generator.core.messages import Message
from generator.core.problems import BadValueError, Finding, OptionError, suggest_name
from generator.folder.files import File
from generator.folder.game_folder import GAME_FILE, GameFolder
from generator.folder.schemas import Schema
from generator.folder.settings import Colour, Name, parse_language_code
from generator.folder.toml_files import TomlFile
from generator.game.lists import is_list

_MOST_GAMES = 100
# A longer one would make the squares of the QR code too small for a phone.
_LONGEST_ADDRESS = 300
_HOST = re.compile(r"[\w-]+(\.[\w-]+)*\.?|[0-9a-f:]+")
# A single word with a suffix, or a path.
_FILE_NAME = re.compile(r"(?!www\.)[^\s@]+\.\w{2,4}|.*\.(txt|md)", re.IGNORECASE)


def parse_address(text: str) -> str:
    """Gives a web address in ASCII, which every QR reader and messenger takes."""
    if not (text := text.strip()):
        return ""
    try:
        parts = urlsplit(text)
        is_plain = text.isprintable() and not re.search(r"[\s\\]", text) and "@" not in parts.netloc
        if is_plain and parts.scheme in ("http", "https") and _HOST.fullmatch(parts.hostname or "") and parts.port != 0:
            return quote(parts._replace(netloc=_encode_host(parts.netloc)).geturl(), safe="%/:?#[]@!$&'()*+,;=")
    except ValueError:  # a port that is no number, say
        pass
    raise BadValueError(Message("site.address", value=text))


def _encode_host(netloc: str) -> str:
    # The standard library's IDNA is that of 2003, which would turn ß into ss and so name another host.
    host, colon, port = netloc.lower().partition(":")
    labels = (label if label.isascii() else f"xn--{label.encode('punycode').decode()}" for label in host.split("."))
    return ".".join(labels) + colon + port


def _parse_site_address(text: str) -> str:
    """Gives the address of the site's folder, with its closing slash."""
    address = parse_address(text).removesuffix("index.html")
    if re.search(r"[?#]|\.(html?|php)$", address) or len(address) > _LONGEST_ADDRESS:
        raise BadValueError(Message("site.folder_address", value=text, most=_LONGEST_ADDRESS))
    return address and address.removesuffix("/") + "/"


def _wrap_text(value: object) -> object:
    return {"text": value} if isinstance(value, str) else value


Address = Annotated[str, AfterValidator(parse_address)]


class SiteImprint(Schema):
    """`imprint = "…"` stands for a table with only `text`."""

    # The whole imprint, or the name of its file, or the address of its page.
    text: str = Field("", max_length=20_000)
    publisher: str = Field("", max_length=200)
    address: str = Field("", max_length=400)
    url: str = Field("", max_length=200)
    licence: str = Field("", max_length=300)


class GameEntry(Schema):
    path: Name
    description: str = Field("", max_length=1000)
    variants: tuple[Name, ...] | None = Field(None, max_length=40)


class SiteSettings(Schema):
    title: str = Field("", max_length=120)
    intro: str = Field("", max_length=2000)
    logo: str = ""
    colour: Colour = "#3a8545"
    address: Annotated[str, AfterValidator(_parse_site_address)] = ""
    home: Address = ""
    privacy: Address = ""
    language: Annotated[str, AfterValidator(parse_language_code)] | None = None
    imprint: Annotated[SiteImprint, BeforeValidator(_wrap_text)] = SiteImprint.model_construct()
    game: tuple[GameEntry, ...] = Field((), max_length=_MOST_GAMES)


@dataclass(frozen=True)
class SiteFile:
    toml: TomlFile
    folder: Path
    settings: SiteSettings
    # About the encodings of the files that it has read.
    notes: list[Finding]

    def find_file(self, name: str) -> File:
        """Finds a file that is to be published, which must lie in the site file's folder."""
        folder = GameFolder(self.folder)
        try:
            return replace(folder.file(name), notes=self.notes)
        except BadValueError as error:
            if error.message.code == "missing.file":
                raise
            raise BadValueError(Message("site.file_outside", name=name)) from error

    def find_game(self, entry: GameEntry) -> str | Path:
        path = self.folder / entry.path.replace("\\", "/")
        if os.path.isfile(path / GAME_FILE) or (path.name == GAME_FILE and os.path.isfile(path)):  # noqa: PTH113 (it never raises)
            return path
        if entry.path in builtin.READY_GAMES:
            return builtin.DATA / entry.path
        if is_list(path):
            raise BadValueError(Message("site.bare_list", name=entry.path))
        known = [*sorted(path.parent.name for path in self.folder.glob(f"*/{GAME_FILE}")), *builtin.READY_GAMES]
        raise BadValueError(Message("site.no_game", name=entry.path, hint=suggest_name(entry.path, known)))

    def read_imprint(self) -> tuple[str, str]:
        """Gives the imprint's text, or else the address of its page."""
        text = self.settings.imprint.text.strip()
        if re.fullmatch(r"(https?://|www\.)\S+", text, re.IGNORECASE):
            return "", parse_address(text)
        return self.find_file(text).read_text().strip() if _FILE_NAME.fullmatch(text) else text, ""


def find_site_file(names: Sequence[str]) -> SiteFile | None:
    """Reads the site file if the command names one. A game.toml stands for its game."""
    paths = [path for path in map(Path, names) if path.suffix.lower() == ".toml" and path.name != GAME_FILE]
    if not (paths := [path for path in paths if not path.is_dir()]):
        return None
    if len(names) > 1:
        raise OptionError(Message("option.site_file", name=paths[0].name))
    file = File(paths[0].name, paths[0])
    toml = TomlFile.read(file)
    return SiteFile(toml, paths[0].resolve().parent, toml.validate(SiteSettings), file.notes)
