"""Who publishes a game and who made its pictures, as printed text and as the PDF's author and date."""

import html
import re
from collections.abc import Callable, Iterable
from contextlib import suppress

from generator.core.messages import shorten
from generator.core.problems import BadValueError, GameError
from generator.folder.settings import CommonSettings
from generator.game.kind import Sources
from generator.text.markup import escape_markup

_PRINTED = ("publisher", "address", "url", "licence", "version", "date")
# A maker of more pictures is named without them.
_MOST_LISTED = 6
# A picture of the library names its maker in an attribute of its first element.
_CREATOR = re.compile(rb'<svg\s[^>]*?\bdc:creator="([^"]+)"')
_HEAD_BYTES = 4000


def write_imprint(settings: CommonSettings, sources: Sources) -> str:
    values, say = _read_imprint(settings, sources), sources.language.say
    lines = [
        _join_address(values),
        values["url"],
        write_edition(values["version"], values["date"], say),
        values["licence"] and say("imprint.licence", licence=values["licence"]),
    ]
    return "\n".join(filter(None, lines))


def list_small_prints(settings: CommonSettings, sources: Sources) -> list[tuple[str, ...]]:
    """Lists versions of the imprint and credits as paragraphs, from the fullest to the shortest.

    Each version points to the rules for what it leaves out.
    """
    say, values = sources.language.say, _read_imprint(settings, sources)
    imprint, makers = write_imprint(settings, sources), write_credits(sources, is_brief=True)
    credits = (makers, makers and say("imprint.credits_elsewhere"))
    # The no-break space keeps the dot from starting a line.
    whole = (imprint, imprint.replace("\n", "\u00a0· "))
    excerpts = (_join_address(values), values["publisher"], "") if imprint else ()
    choices = [
        *((text, credit) for credit in credits for text in whole),
        *((text, say("imprint.elsewhere"), credit) for text in excerpts for credit in credits),
    ]
    return list(dict.fromkeys(tuple(filter(None, choice)) for choice in choices))


def _read_imprint(settings: CommonSettings, sources: Sources) -> dict[str, str]:
    """Gives the imprint's settings as markup, with the publisher in bold."""
    values = {
        key: escape_markup(sources.note_origin(getattr(settings.imprint, key).strip(), "imprint", key))
        for key in _PRINTED
    }
    return values | {"publisher": values["publisher"] and f"**{values['publisher']}**"}


def _join_address(values: dict[str, str]) -> str:
    return ", ".join(filter(None, [values["publisher"], *map(str.strip, values["address"].splitlines())]))


def write_edition(version: str, date: str, say: Callable[..., str]) -> str:
    return " · ".join(filter(None, [version and say("imprint.version", version=version), date]))


def note_picture_credits(sources: Sources, others: Iterable[object]) -> None:
    """Credits the makers that SVG files name, of all printed rows and of `others`, such as the logo."""
    links = [(str(link), "") for link in others] + [
        # A name is only listed if it is printed anyway.
        (row[column], next((row[own] for own in ("title", "name") if row.roles.get(own, own) in columns), ""))
        for row, columns, is_printed in sources.rows
        for column in (columns if is_printed else ())
    ]
    makers = {link: _read_creator(link, sources) for link in dict(links) if link.lower().endswith(".svg")}
    for link, name in links:
        if maker := makers.get(link):
            sources.credits.setdefault(maker, {})[shorten(name, 30)] = None


def _read_creator(link: str, sources: Sources) -> str:
    # A picture that is missing or cannot be read is reported when it is drawn.
    with suppress(BadValueError, GameError, OSError), sources.folder.picture(link).path.open("rb") as file:
        if found := _CREATOR.search(file.read(_HEAD_BYTES)):
            return " ".join(html.unescape(found[1].decode(errors="replace")).split())
    return ""


def write_credits(sources: Sources, *, is_brief: bool = False) -> str:
    makers = [
        f"{maker} ({', '.join(pieces)})" if all(pieces) and len(pieces) <= _MOST_LISTED and not is_brief else maker
        for maker, pieces in sources.credits.items()
    ]
    return sources.language.say("imprint.credits", makers=escape_markup("; ".join(makers))) if makers else ""
