"""Messages to the user. Each is a stable code with values, and gets its text from a gettext catalogue when shown.

A catalogue's text names the values as `str.format` does. It adds the formats "q" (in quotation marks; "q30" also
shortens to 30 characters) and, for lists, ";" and " " to join with these in place of commas.
"""

import gettext
import string
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from generator.core import builtin

LOCALE = builtin.PACKAGE / "locale"
# The languages that have catalogues. The first is used wherever another lacks a text.
LANGUAGES = ("en", *sorted({path.parent.name for path in LOCALE.glob("*/LC_MESSAGES")} - {"en"}))
DOMAIN = "messages"
_LONGEST_QUOTE = 60
_MOST_QUOTES = 40


class Message:
    """A message's code and its values.

    Values are texts, numbers, other messages, or lists of these. The value `count` also chooses the plural.
    """

    __slots__ = ("code", "values")

    def __init__(self, code: str, /, **values: object) -> None:
        self.code = code
        self.values = {name: _freeze_value(value) for name, value in values.items()}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.code, self.values) == (other.code, other.values)

    def __hash__(self) -> int:
        return hash((self.code, *self.values.values()))

    def __repr__(self) -> str:
        return f"Message({self.code!r}, **{self.values!r})"

    def __str__(self) -> str:
        return ENGLISH(self)


# A plain string is the user's own, such as a setting's name, and is the same in every language.
Text = Message | str


def _freeze_value(value: object) -> object:
    if isinstance(value, list):
        return tuple(map(_freeze_value, value))
    if isinstance(value, str | int | float | Message):
        return value
    # A size becomes a message, so that it gets the decimal sign of the language that it is shown in.
    return value.as_message() if hasattr(value, "as_message") else str(value)


@dataclass(frozen=True)
class Wording(string.Formatter):
    """Turns messages into text in one language.

    Entries whose msgctxt is `context` are preferred. The studio uses this for its own texts, because its users have no
    flags to set or lines to edit.
    """

    language: str = LANGUAGES[0]
    context: str = ""

    def __call__(self, text: Text) -> str:
        return text if isinstance(text, str) else self.vformat(self._find_template(text), (), text.values)

    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, tuple):
            joint, each = (f"{format_spec.strip()} ", "") if format_spec in (";", " ") else (", ", format_spec)
            shown = value[:_MOST_QUOTES] if each.startswith("q") else value
            return joint.join([*(self.format_field(item, each) for item in shown), *"…" * (shown != value)])
        if format_spec.startswith("q"):
            return self(Message("quoted", text=shorten(str(value), int(format_spec[1:] or _LONGEST_QUOTE))))
        if isinstance(value, int | float):
            signs = {".": self(Message("number.decimal_sign")), ",": self(Message("number.thousands_sign"))}
            return format(value, format_spec).translate(str.maketrans(signs))
        return self(value) if isinstance(value, Message) else format(value, format_spec)

    def _find_template(self, message: Message) -> str:
        code, count = message.code, message.values.get("count")
        for language in dict.fromkeys((self.language, LANGUAGES[0])):
            for catalogue in load_catalogues(DOMAIN, language):
                plural = catalogue.ngettext(code, code, count) if isinstance(count, int) else code
                for text in (catalogue.pgettext(self.context, code), plural, catalogue.gettext(code)):
                    if text != code:
                        return text
        raise LookupError(f"no catalogue has the message {code}")


ENGLISH = Wording()


@cache
def load_catalogues(domain: str, language: str) -> tuple[gettext.GNUTranslations, ...]:
    """Loads the catalogues of spielpresse and of each kind of game that exist in this language."""
    folders = (LOCALE, *(folder / "locale" for folder in builtin.find_kinds().values()))
    found = (gettext.translation(domain, folder, [language], fallback=True) for folder in folders)
    return tuple(catalogue for catalogue in found if isinstance(catalogue, gettext.GNUTranslations))


def choose_language(wishes: Iterable[str]) -> str:
    """Returns the first wished language that has catalogues, or else English.

    Wishes are tags such as "de-AT" or "de_DE.UTF-8".
    """
    return next((code for wish in wishes if (code := wish[:2].lower()) in LANGUAGES), LANGUAGES[0])


def shorten(text: str, limit: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= limit else text[: limit - 1] + "…"
