"""Messages to the user. Each is a stable code with values, and gets its text from a gettext catalogue when shown.

A catalogue's text names the values as `str.format` does. It adds the formats "q" (in quotation marks; "q30" also
shortens to 30 characters), "stem" (a file as its owner would call it, in quotation marks) and, for lists, ";" and " "
to join with these in place of commas.
"""

import gettext
import re
import string
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import PureWindowsPath

from generator.core import builtin

LOCALE = builtin.PACKAGE / "locale"
# The languages that have catalogues. The first is used wherever another lacks a text.
LANGUAGES = ("en", *sorted({path.parent.name for path in LOCALE.glob("*/LC_MESSAGES")} - {"en"}))
DOMAIN = "messages"
_LONGEST_QUOTE = 60
# What the studio appends to the name of an uploaded picture.
_UPLOAD_TAG = re.compile(r"-[0-9a-f]{8}$")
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


# Any text may name this as {see_details}. The studio then adds the terminal's wording, for whoever edits the files.
SEE_DETAILS = Message("hint.see_details")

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
    flags to set or lines to edit. Such an entry can stand for a whole family of codes, as "svg.*" does.
    """

    language: str = LANGUAGES[0]
    context: str = ""

    def __call__(self, text: Text) -> str:
        if isinstance(text, str):
            return text
        return self.vformat(self.find_template(text), (), {"see_details": SEE_DETAILS, **text.values})

    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, tuple):
            joint, each = (f"{format_spec.strip()} ", "") if format_spec in (";", " ") else (", ", format_spec)
            shown = value[:_MOST_QUOTES] if each.startswith("q") or each == "stem" else value
            return joint.join([*(self.format_field(item, each) for item in shown), *"…" * (shown != value)])
        if format_spec == "stem":
            # This class of path takes both kinds of slash.
            return self.format_field(_UPLOAD_TAG.sub("", PureWindowsPath(str(value)).stem), "q")
        if format_spec.startswith("q"):
            return self(Message("quoted", text=shorten(str(value), int(format_spec[1:] or _LONGEST_QUOTE))))
        if isinstance(value, int | float):
            signs = {".": self(Message("number.decimal_sign")), ",": self(Message("number.thousands_sign"))}
            return format(value, format_spec).translate(str.maketrans(signs))
        return self(value) if isinstance(value, Message) else format(value, format_spec)

    def find_template(self, message: Message) -> str:
        for language in dict.fromkeys((self.language, LANGUAGES[0])):
            if text := next(self._list_templates(message, load_catalogues(DOMAIN, language)), ""):
                return text
        raise LookupError(f"no catalogue has the message {message.code}")

    def _list_templates(self, message: Message, catalogues: Iterable[gettext.GNUTranslations]) -> Iterator[str]:
        """Yields the texts that fit the message, the best first. gettext answers with the key if it has none."""
        code, count = message.code, message.values.get("count")
        family = f"{code.rpartition('.')[0]}.*"
        for catalogue in catalogues:
            if isinstance(count, int):
                own, usual = catalogue.npgettext(self.context, code, code, count), catalogue.ngettext(code, code, count)
            else:
                own = usual = code
            texts = (own, *(catalogue.pgettext(self.context, key) for key in (code, family)), usual)
            yield from (text for text in (*texts, catalogue.gettext(code)) if text not in (code, family))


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
