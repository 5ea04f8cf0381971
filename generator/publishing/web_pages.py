"""The static pages from which groups fetch their games. They run no script and load nothing from elsewhere."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from generator.core import builtin
from generator.core.messages import Message
from generator.core.problems import Findings, Place
from generator.drawing.palette import choose_text_colour
from generator.folder.files import File
from generator.folder.game_folder import GameFolder
from generator.folder.settings import Imprint
from generator.game.loading import LoadedGame
from generator.printing import pictures
from generator.publishing.offers import Offer
from generator.templating.language import format_decimal

_IMPRINT_FILE = "imprint.txt"
_LINK = re.compile(r"((?:https?://|www\.)[^\s<>\"]*[^\s<>\".,;:!?)]|[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+)")
_FONTS = ("Nunito-SemiBold.ttf", "Nunito-Black.ttf", "Nunito-OFL.txt")
_LOGO_PIXELS = 300


@dataclass(frozen=True)
class SiteStyle:
    """What all pages of one publisher share."""

    colour: str
    publisher: str
    logo: str
    imprint: str
    files: dict[str, bytes]
    logo_ground: str

    @classmethod
    def of(cls, game: LoadedGame, imprint: str) -> "SiteStyle":
        files = {f"fonts/{name}": (builtin.TEMPLATES / "fonts" / name).read_bytes() for name in _FONTS}
        logo = ""
        if logos := game.make_renderer().logos:
            media_type, content = pictures.redraw_for_web_page(game, str(logos[0]["link"]), _LOGO_PIXELS)
            files[logo := f"previews/_logo{pictures.get_suffix(media_type)}"] = content
        return cls(
            game.settings.look.colour,
            game.settings.look.group or game.settings.imprint.publisher,
            logo,
            imprint,
            files,
            str(logos[0]["ground"]) if logo else "",
        )


def read_imprint(given: Path | None, folders: Iterable[Path], own: Imprint, findings: Findings) -> str:
    found = (GameFolder(folder).find_file(_IMPRINT_FILE) for folder in folders)
    if file := File(given.name, given) if given else next(filter(None, found), None):
        return file.read_text()
    if own.publisher:
        return "\n".join(filter(None, (own.publisher, own.address, own.url)))
    findings.warning(Place(_IMPRINT_FILE), Message("editions.no_imprint"))
    return ""


def render_front_page(
    game: LoadedGame, offers: Sequence[Offer], look: SiteStyle, languages: Mapping[str, str] | None = None
) -> bytes:
    """The page is in the language of `game`. With `languages`, which names each one's page, it lists editions."""
    return render_game_page("front.html", game, look, "", offers=offers, languages=languages)


def render_game_page(template: str, game: LoadedGame, look: SiteStyle, root: str, **values: object) -> bytes:
    return render_page(
        template, language=game.sources.language.code, say=game.say, look=look, root=root, title=game.title,
        subtitle=game.common["subtitle"], on_colour=choose_text_colour(look.colour), **values,
    )  # fmt: skip


def render_page(template: str, **values: object) -> bytes:
    return _load_templates().get_template(template).render(values).encode()


@cache
def _load_templates() -> Environment:
    # Always the built-in pages: a game folder must not be able to put scripts on an office's site.
    loader = FileSystemLoader(builtin.TEMPLATES / "web")
    templates = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    templates.filters |= {"linked": _link_addresses, "size": _format_size}
    return templates


def _link_addresses(text: str) -> Markup:
    def link(address: str) -> Markup:
        scheme = "" if "://" in address else "https://" if address.startswith("www.") else "mailto:"
        return Markup('<a href="{}{}">{}</a>').format(scheme, address, address)

    return Markup().join(link(part) if index % 2 else escape(part) for index, part in enumerate(_LINK.split(text)))


def _format_size(size: int, say: Callable[..., str]) -> str:
    return f"{format_decimal(size / 1e6, say, '.1f')} MB" if size >= 1e6 else f"{size / 1e3:.0f} kB"
