"""A game's rules as a web page, from the same sections as its rule sheet."""

import itertools
import re
from collections.abc import Iterator
from typing import Any

from generator.game.loading import LoadedGame
from generator.game.rules.passages import LINK
from generator.game.rules.sheet import RULES
from generator.printing import pictures
from generator.publishing import web_pages
from generator.publishing.offers import Offer
from generator.text import markup

_PICTURE_PIXELS = 900
_LINK_END = "\ufdd3"
_ITEM = re.compile(r"(•)\s+|(\d+)\.\s+")


def make_rules_files(game: LoadedGame, folder: str, look: web_pages.SiteStyle, offer: Offer) -> dict[str, bytes]:
    """Gives the rules page and then its pictures, by path. A game without rules gives none."""
    # Its imprint alone also makes a sheet.
    if not game.settings.rules:
        return {}
    pieces = [piece for part in game.components if part.id == RULES and part.layout == "pages" for piece in part.pieces]
    pages: list[Any] = [piece.front.values.get("blocks", ()) for piece in pieces]
    files: dict[str, bytes] = {}
    addresses: dict[str, str] = {}

    def picture(name: str) -> str:
        if name not in addresses:
            media_type, content = pictures.redraw_for_web_page(game, name, _PICTURE_PIXELS)
            addresses[name] = f"pictures/{len(addresses) + 1}{pictures.get_suffix(media_type)}"
            files[f"{folder}/{addresses[name]}"] = content
        return addresses[name]

    def icon(name: str) -> str:
        return picture(game.make_renderer().find_icon_file(name).name)

    blocks = [
        {**block, "runs": list(_group_lines(block["written"][0]))}
        for page in pages
        for block in page
        if "is_repeated" not in block
    ]
    sections = [list(group) for _, group in itertools.groupby(blocks, lambda block: block["section"])]
    path = f"{folder}/rules.html"
    page = web_pages.render_game_page(
        "rules.html", game, look, path, offer.picture,
        offer=offer, sections=sections, picture=picture, icon=icon, spans=_parse_spans,
    )  # fmt: skip
    return {path: page, **files} if sections else {}


def _parse_spans(text: str) -> Iterator[tuple[markup.Span, str]]:
    """Gives each span of the text with the address that it links to.

    A private character marks the ends of a link meanwhile, so that emphasis can reach across it.
    """
    addresses = (link[2] or link[3] for link in LINK.finditer(text))
    address = ""
    for span in markup.parse(
        LINK.sub(lambda link: f"{_LINK_END}{link[1] or markup.escape_markup(link[3])}{_LINK_END}", text)
    ):
        for index, part in enumerate(span.text.split(_LINK_END)):
            if index:
                address = "" if address else re.sub(r"^www\.", "https://www.", next(addresses))
            yield span._replace(text=part), address


def _group_lines(text: str) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """Groups lines into paragraphs and lists. Each group has its HTML tag, and the number and text of each line."""
    lines = [(_ITEM.match(line), line) for line in text.splitlines() if line.strip()]
    for tag, run in itertools.groupby(lines, lambda pair: "p" if not pair[0] else "ul" if pair[0][1] else "ol"):
        yield tag, [(item[2] or "", line[item.end() :]) if item else ("", line) for item, line in run]
