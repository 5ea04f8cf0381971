"""The poster that an office hands out, with a QR code of its site's address."""

import itertools
from collections.abc import Mapping, Sequence
from urllib.parse import unquote, urlsplit

from reportlab.graphics.barcode.qrencoder import QRCode, QRErrorCorrectLevel

from generator.core.geometry import Size
from generator.core.papers import PAPERS
from generator.core.problems import Findings
from generator.game.loading import LoadedGame
from generator.printing.game_faces import GameFaces
from generator.printing.options import Options, resolve_profile
from generator.printing.placing import centre_on_page
from generator.publishing.offers import Offer
from generator.publishing.web_pages import SiteStyle, decode_host
from generator.svg.serialise import encode_data_url
from generator.text.markup import escape_markup
from generator.writers.document import Document
from generator.writers.pdf.writer import write_pdf

_FACE = Size(190, 277)
_MOST_GAMES = 6


def make_poster(style: LoadedGame, look: SiteStyle, offers: Sequence[Offer], pictures: Mapping[str, bytes]) -> bytes:
    """Gives an A4 PDF. It has the logo and fonts of `style`. `pictures` holds the offers' pictures by path."""
    findings = Findings()
    squares, side = _trace_qr_code(look.address)
    tiles = [
        {"title": escape_markup(offer.title), "picture": encode_data_url("image/jpeg", pictures[offer.picture])}
        for offer in offers[:_MOST_GAMES]
    ]
    credits = style.say("download.poster.credits") if any(offer.makers for offer in offers[:_MOST_GAMES]) else ""
    columns = 2 if len(tiles) <= 4 else 3
    face = GameFaces(style, resolve_profile(Options()), findings).render_unchecked(
        "web/poster.svg",
        _FACE,
        heading=escape_markup(look.title),
        ink=look.text_colour,
        foot=" · ".join(filter(None, (escape_markup(look.publisher), credits))),
        address=escape_markup(_shorten_address(look.address)),
        call=style.say("download.poster.call"),
        text=style.say("download.poster.text"),
        rows=[tiles[at : at + columns] for at in range(0, len(tiles), columns)],
        code={"squares": squares, "side": side},
    )
    findings.raise_errors()
    page = centre_on_page(face, PAPERS["a4"])
    return write_pdf(Document(look.title, style.sources.language.code, [page], look.publisher))


def _shorten_address(address: str) -> str:
    """Gives the address as people would type it."""
    parts = urlsplit(address)
    # The typesetter knows an address by its scheme or its "www.", and only then does not hyphenate it.
    scheme = "" if address.startswith("https://www.") else f"{parts.scheme}://"
    return scheme + decode_host(parts.netloc) + unquote(parts.path).removesuffix("/")


def _trace_qr_code(address: str) -> tuple[str, int]:
    """Gives the dark squares as the data of an SVG path, and how many squares a side has."""
    code = QRCode(None, QRErrorCorrectLevel.M)
    code.addData(address)
    code.make()
    runs = []
    for y, row in enumerate(code.modules):
        for is_dark, squares in itertools.groupby(enumerate(row), lambda square: square[1]):
            columns = [x for x, _ in squares]
            runs += [f"M{columns[0]} {y}h{len(columns)}v1h-{len(columns)}z"] if is_dark else []
    return "".join(runs), len(code.modules)
