"""Who publishes a game and who made its pictures, as printed text and as the PDF's author and date."""

from collections.abc import Callable

from generator.faces.markup import literal
from generator.games.kind import Sources
from generator.project.settings import CommonSettings

_PRINTED = ("publisher", "address", "url", "licence", "version", "date")
# A maker of more pictures is named without them.
_MOST_LISTED = 6


def imprint_text(settings: CommonSettings, sources: Sources) -> str:
    values = {key: literal(sources.traced(getattr(settings.imprint, key).strip(), "imprint", key)) for key in _PRINTED}
    if not any(values.values()):
        return ""
    say = sources.language.say
    lines = [
        ", ".join(
            filter(
                None,
                [values["publisher"] and f"**{values['publisher']}**", *map(str.strip, values["address"].splitlines())],
            )
        ),
        values["url"],
        edition_text(values["version"], values["date"], say),
        values["licence"] and say("imprint.licence", licence=values["licence"]),
    ]
    return "\n".join(filter(None, lines))


def edition_text(version: str, date: str, say: Callable[..., str]) -> str:
    return " · ".join(filter(None, [version and say("imprint.version", version=version), date]))


def credits_text(sources: Sources, *, is_brief: bool = False) -> str:
    makers = [
        f"{maker} ({', '.join(pieces)})" if all(pieces) and len(pieces) <= _MOST_LISTED and not is_brief else maker
        for maker, pieces in sources.credits.items()
    ]
    return sources.language.say("imprint.credits", makers=literal("; ".join(makers))) if makers else ""
