"""The static pages from which groups fetch their games. They need no script and load nothing from elsewhere."""

import hashlib
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import quote, urlsplit

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from generator.core import builtin
from generator.core.messages import Message
from generator.core.problems import Findings, Place
from generator.drawing import palette
from generator.folder.files import File
from generator.folder.game_folder import GameFolder
from generator.folder.settings import Imprint
from generator.game.loading import LoadedGame
from generator.printing import pictures
from generator.publishing import previews
from generator.publishing.offers import Offer
from generator.templating.language import format_decimal

_IMPRINT_FILE = "imprint.txt"
_LINK = re.compile(r"((?:https?://|www\.)[^\s<>\"]*[^\s<>\".,;:!?)]|[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+)")
# The page has this heading already.
_HEADING = re.compile(r"\A\s*(impressum|imprint):? *\n", re.IGNORECASE)
_FONTS = ("Nunito-SemiBold.ttf", "Nunito-Black.ttf", "Nunito-OFL.txt")
_LOGO_PIXELS = 600
# What WCAG asks of text.
_LEAST_CONTRAST = 4.5


@dataclass(frozen=True)
class SiteStyle:
    """What all pages of one publisher share."""

    colour: str
    text_colour: str
    publisher: str
    logo: str
    stylesheet: str
    imprint: str
    files: dict[str, bytes]
    # The rest is what only a site file can say.
    title: str = ""
    intro: str = ""
    address: str = ""
    home: str = ""
    privacy: str = ""
    imprint_link: str = ""

    @classmethod
    def of(cls, game: LoadedGame, imprint: str) -> "SiteStyle":
        files = {f"fonts/{name}": (builtin.TEMPLATES / "fonts" / name).read_bytes() for name in _FONTS}
        logo, ground = "", palette.WHITE
        if logos := game.make_renderer().logos:
            media_type, content = pictures.redraw_for_web_page(game, str(logos[0]["link"]), _LOGO_PIXELS)
            files[logo := f"previews/_logo{pictures.get_suffix(media_type)}"] = content
            ground = str(logos[0]["ground"])
        colour = game.settings.look.colour
        text_colour = _choose_text_colour(colour)
        # A file, since a strict host forbids styles inside a page. A browser must not keep an earlier one.
        styles = render_page("site.css", colour=colour, text_colour=text_colour, logo_ground=ground)
        files[stylesheet := f"site-{hashlib.sha256(styles).hexdigest()[:12]}.css"] = styles
        publisher = game.settings.look.group or game.settings.imprint.publisher
        return cls(colour, text_colour, publisher, logo, stylesheet, _HEADING.sub("", imprint).strip(), files)

    def locate(self, path: str, root: str) -> str:
        """Gives a file's whole address if the site's is known, and else the way to it from `root`."""
        return (self.address or root) + quote(path)


def read_imprint(given: Path | None, folders: Iterable[Path], own: Imprint, findings: Findings) -> str:
    found = (GameFolder(folder).find_file(_IMPRINT_FILE) for folder in folders)
    if file := File(given.name, given) if given else next(filter(None, found), None):
        return file.read_text()
    if own.publisher:
        return "\n".join(filter(None, (own.publisher, own.address, own.url)))
    findings.warning(Place(_IMPRINT_FILE), Message("editions.no_imprint"))
    return ""


def render_front_page(
    game: LoadedGame,
    offers: Sequence[Offer],
    look: SiteStyle,
    preview: str,
    languages: Mapping[str, str] | None = None,
    poster: str = "",
) -> bytes:
    """The page is in the language of `game`. With `languages`, which names each one's page, it lists editions."""
    return render_game_page("front.html", game, look, "", preview, offers=offers, languages=languages, poster=poster)


def render_game_page(
    template: str, game: LoadedGame, look: SiteStyle, path: str, preview: str, **values: object
) -> bytes:
    """`path` is where the page lies in the site. A messenger shows the picture `preview` with a link to the page."""
    return render_page(
        template, language=game.sources.language.code, say=game.say, look=look, path=path, root="../" * path.count("/"),
        title=game.title, subtitle=game.common["subtitle"], preview=preview, preview_size=previews.SIZE, **values,
    )  # fmt: skip


def render_page(template: str, **values: object) -> bytes:
    return _load_templates().get_template(template).render(values).encode()


def decode_host(host: str) -> str:
    """Writes a host's name with its umlauts."""
    return re.sub(r"\bxn--([\w-]+)", lambda label: label[1].encode().decode("punycode", "replace"), host)


@cache
def _load_templates() -> Environment:
    # Always the built-in pages: a game folder must not be able to put scripts on an office's site.
    loader = FileSystemLoader(builtin.TEMPLATES / "web")
    templates = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    templates.filters |= {"linked": _link_addresses, "size": _format_size, "host": _name_host}
    return templates


def _choose_text_colour(ground: str) -> str:
    """Chooses white or the ink colour. On a middle tone, only black has enough contrast."""

    def measure_contrast(colour: str) -> float:
        darker, lighter = sorted(map(_compute_wcag_luminance, (colour, ground)))
        return (lighter + 0.05) / (darker + 0.05)

    choices = (palette.WHITE, palette.get_ink_colour())
    return next((colour for colour in choices if measure_contrast(colour) >= _LEAST_CONTRAST), palette.BLACK)


def _compute_wcag_luminance(colour: str) -> float:
    """The palette's luminance is an approximation, which can fall on the wrong side of WCAG's limit."""
    shares = (value / 255 for value in palette.split_channels(colour))
    red, green, blue = (share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _name_host(address: str) -> str:
    return decode_host(urlsplit(address).hostname or "").removeprefix("www.")


def _link_addresses(text: str) -> Markup:
    def link(address: str) -> Markup:
        scheme = "" if "://" in address else "https://" if address.startswith("www.") else "mailto:"
        return Markup('<a href="{}{}">{}</a>').format(scheme, address, address)

    return Markup().join(link(part) if index % 2 else escape(part) for index, part in enumerate(_LINK.split(text)))


def _format_size(size: int, say: Callable[..., str]) -> str:
    return f"{format_decimal(size / 1e6, say, '.1f')} MB" if size >= 1e6 else f"{size / 1e3:.0f} kB"
