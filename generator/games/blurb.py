"""What a box, a booklet's cover and a web page say about a game."""

from collections.abc import Iterable, Sequence

from generator.components import Component
from generator.games.imprint import credits_text, imprint_text
from generator.games.kind import GameKind, Sources
from generator.project.settings import CommonSettings

_ICONS = {"age": "age", "players": "players", "minutes": "clock"}


def about(settings: CommonSettings, kinds: Iterable[GameKind]) -> dict[str, dict[str, int]]:
    """Values for the phrases under [download.about]."""
    given = settings.about
    most = given.most_players or next(filter(None, (kind.most_players() for kind in kinds)), 0)
    figures = {
        "age": given.age and {"age": given.age},
        "players": (given.least_players or most) and {"least": given.least_players or 1, "most": most},
        "minutes": given.minutes and {"minutes": given.minutes},
    }
    return {key: values for key, values in figures.items() if values}


def blurb(
    settings: CommonSettings, sources: Sources, kinds: Iterable[GameKind], contents: Sequence[Component]
) -> dict[str, object]:
    """The values of the macros in box/faces.svg."""
    say = sources.language.say
    needs = sources.text(settings.about.needs, "about", "needs")
    return {
        "facts": [
            {"icon": _ICONS[key], "text": say(f"box.about.{key}", **values)}
            for key, values in about(settings, kinds).items()
        ],
        "contents_heading": say("guide.inside"),
        "contents": [
            {
                "icon": part.icon,
                "text": f"**{part.count}** {part.title}" if part.layout == "cut" and part.count > 1 else part.title,
            }
            for part in contents
        ],
        "needs": needs and say("guide.needs", needs=needs),
        "imprint": imprint_text(settings, sources),
        "credits": credits_text(sources, is_brief=True),
        "credits_elsewhere": say("imprint.credits_elsewhere"),
    }
