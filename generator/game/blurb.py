"""What a box, a booklet's cover and a web page say about a game."""

from collections.abc import Iterable, Sequence

from generator.core.components import Component
from generator.core.geometry import MM_PER_POINT
from generator.core.problems import BadValueError
from generator.folder.settings import CommonSettings
from generator.game.imprint import list_small_prints, write_credits, write_imprint
from generator.game.kind import GameKind, Sources
from generator.text.families import Fonts
from generator.text.markup import LINE_BREAK
from generator.text.typeset import Typesetter
from generator.text.words import Style

_ICONS = {"age": "age", "players": "players", "minutes": "clock"}
_SMALL_PRINT_PT = 6
# In mm, from the narrowest tuck box's text to the widest base's. They lie closest where room is scarce.
_WIDTHS = [*range(28, 70), *range(70, 300, 10)]
# In lines, for a text with a word that cannot be broken and is wider than its box.
_NEVER_FITS = 1000


def collect_about_values(settings: CommonSettings, kinds: Iterable[GameKind]) -> dict[str, dict[str, int]]:
    """Values for the phrases under [download.about]."""
    given = settings.about
    most = given.most_players or next(filter(None, (kind.get_most_players() for kind in kinds)), 0)
    figures = {
        "age": given.age and {"age": given.age},
        "players": (given.least_players or most) and {"least": given.least_players or 1, "most": most},
        "minutes": given.minutes and {"minutes": given.minutes},
    }
    return {key: values for key, values in figures.items() if values}


def make_blurb(
    settings: CommonSettings, sources: Sources, fonts: Fonts, kinds: Iterable[GameKind], contents: Sequence[Component]
) -> dict[str, object]:
    """The values of the macros in box/faces.svg."""
    say = sources.language.say
    needs = sources.text(settings.about.needs, "about", "needs")
    return {
        "facts": [
            {"icon": _ICONS[key], "text": say(f"box.about.{key}", **values)}
            for key, values in collect_about_values(settings, kinds).items()
        ],
        "contents_heading": say("guide.inside"),
        "contents": list_contents(contents),
        "needs": needs and say("guide.needs", needs=needs),
        "imprint": write_imprint(settings, sources),
        "credits": write_credits(sources, is_brief=True),
        "credits_elsewhere": say("imprint.credits_elsewhere"),
        "small_prints": _measure_small_prints(settings, sources, fonts),
        "small_print_widths": _WIDTHS,
    }


def list_contents(contents: Sequence[Component]) -> list[dict[str, str]]:
    return [
        {
            "icon": part.icon,
            "text": f"**{part.count}** {part.title}" if part.layout == "cut" and part.count > 1 else part.title,
        }
        for part in contents
    ]


def _measure_small_prints(settings: CommonSettings, sources: Sources, fonts: Fonts) -> list[dict[str, object]]:
    """Measures each version of the small print at each of `_WIDTHS`.

    A template cannot measure text, but has to choose the version that fits.
    """
    choices = list_small_prints(settings, sources)
    lines: dict[str, list[int]] = {}
    if texts := dict.fromkeys(text for choice in choices for text in choice):
        typesetter = Typesetter(fonts, sources.language.code)
        lines = {text: _count_lines(text, typesetter) for text in texts}
    return [
        {"text": "\n".join(choice), "lines": [sum(lines[text][at] for text in choice) for at in range(len(_WIDTHS))]}
        for choice in choices
    ]


def _count_lines(text: str, typesetter: Typesetter) -> list[int]:
    try:
        words = typesetter.shaper.shape_paragraphs(
            [(text.replace("\n", LINE_BREAK), typesetter.shaper.choose_family(Style()))]
        )
    except BadValueError:
        # A character that no font has is reported where the text is drawn.
        return [0] * len(_WIDTHS)

    def count(ems: float) -> int:
        for hyphenate in (False, True):
            lines = typesetter.wrap(words, ems, hyphenate=hyphenate)
            if all(line.indent + line.width <= ems for line in lines):
                return len(lines)
        return _NEVER_FITS

    return [count(width / (_SMALL_PRINT_PT * MM_PER_POINT)) for width in _WIDTHS]
