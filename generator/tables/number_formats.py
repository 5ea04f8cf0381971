"""Formats a number as an XLSX number format shows it (ECMA-376, part 1, 18.8.31).

Where a spreadsheet would use the system's language, the game's language is used.
"""

import datetime
import re
import struct
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache

from generator.folder.values import MONTHS_AND_DAYS

# In these tables True stands for German, and False for English.
_SYSTEM_DATE = {True: "dddd, d. mmmm yyyy", False: "dddd, mmmm d, yyyy"}
_SYSTEM_TIME = {True: "hh:mm:ss", False: "h:mm:ss AM/PM"}
_BUILT_IN = {
    0: "General", 1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?",
    13: "# ??/??", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 21: "hh:mm:ss", 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0",
    48: "##0.0E+0", 49: "@",
}  # fmt: skip
_BY_LANGUAGE = {
    True: {
        14: "dd.mm.yyyy", 15: "dd. mmm yy", 16: "dd. mmm", 17: "mmm yy", 20: "hh:mm", 22: "dd.mm.yyyy hh:mm",
        5: "#,##0 €", 6: "#,##0 €", 7: "#,##0.00 €", 8: "#,##0.00 €",
        37: "#,##0", 38: "#,##0", 39: "#,##0.00", 40: "#,##0.00",
        41: "#,##0;-#,##0;-", 42: "#,##0 €;-#,##0 €;- €", 43: "#,##0.00;-#,##0.00;-", 44: "#,##0.00 €;-#,##0.00 €;- €",
    },
    False: {
        14: "m/d/yyyy", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 20: "h:mm", 22: "m/d/yyyy h:mm",
        5: "$#,##0;($#,##0)", 6: "$#,##0;($#,##0)", 7: "$#,##0.00;($#,##0.00)", 8: "$#,##0.00;($#,##0.00)",
        37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)", 39: "#,##0.00;(#,##0.00)", 40: "#,##0.00;(#,##0.00)",
        41: "#,##0;(#,##0);-", 42: "$#,##0;$(#,##0);$-", 43: "#,##0.00;(#,##0.00);-", 44: "$#,##0.00;$(#,##0.00);$-",
    },
}  # fmt: skip
# The languages, by the low ten bits of a Windows locale id.
_LOCALES = {0x07: "de", 0x09: "en"}
_LOCALE = re.compile(r"\[\$[^-\]]*-(?:([a-z]{2,3})(?:-[a-z0-9]+)+|([0-9a-f]{1,8})|[\w-]+)\]")
_DATE_FIELD = re.compile("y+|m+|d+|h+|s+", re.IGNORECASE)
_TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|y+|m+|d+|h+|s+|[0#?][0#?,]*(?:\.[0#?]*)?|\.[0#?]+|.', re.IGNORECASE
)
_COLOUR = re.compile(r"\[(black|blue|cyan|green|magenta|red|white|yellow|color ?\d+)\]", re.IGNORECASE)


class UnfollowedError(Exception):
    """The format has a part that is not supported, such as a fraction or a condition."""


def get_built_in_format(number: int, language: str) -> str:
    return _BUILT_IN.get(number) or _BY_LANGUAGE[language != "en"].get(number) or f"[format {number}]"


def is_date_format(code: str) -> bool:
    """Whether the format shows a date or a time of day."""
    return any(map(_DATE_FIELD.fullmatch, _split_sections(code)[0]))


def format_text(text: str, code: str) -> str:
    """Add what the format's section for texts puts around them, as `@" points"` does."""
    sections = _split_sections(code)
    if len(sections) < 4 and "@" not in sections[-1]:
        return text
    return "".join(text if token.lower() in ("@", "general") else _format_literal(token) for token in sections[-1])


@lru_cache(maxsize=256)
def _split_sections(code: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(_COLOUR.sub("", code)):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def format_value(value: float, code: str, language: str, epoch: datetime.datetime) -> str:
    if system := re.search(r"\[\$-(?:(f800|x-sysdate)|f400|x-systime)\]", code, re.IGNORECASE):
        code = (_SYSTEM_DATE if system[1] else _SYSTEM_TIME)[language != "en"]
    sections = _split_sections(code)
    # A last section with "@" is for texts, and so not for negative numbers or zero.
    sections = sections[:-1] if len(sections) > 1 and "@" in sections[-1] else sections
    if any(re.match(r"\[[<>=]", token) for section in sections for token in section):
        raise UnfollowedError
    index = 1 if value < 0 and len(sections) > 1 else 2 if value == 0 and len(sections) > 2 else 0
    tokens = sections[index]
    if any(map(_DATE_FIELD.fullmatch, tokens)):
        return _format_date_and_time(value, tokens, language, epoch)
    return ("-" if value < 0 and not index else "") + _format_number(abs(value), tokens, language)


def _format_number(value: float, tokens: list[str], language: str) -> str:
    signs = str.maketrans(".,", ".," if language == "en" else ",.")
    if sum(token[0] in "0#?" or token[:2] in (".0", ".#") for token in tokens) > 1:
        raise UnfollowedError
    exact, parts = Decimal(f"{value:.15g}") * 100 ** tokens.count("%"), []
    for token in tokens:
        if token.lower() in ("general", "@"):
            # A cell of the usual width shows ten digits.
            rounded = round(exact, max(0, 10 - len(str(int(exact))))).normalize() if 1e-4 < exact < 1e10 else exact
            parts.append(f"{rounded:f}".translate(signs))
        elif token[0] in "0#?" or token[:2] in (".0", ".#"):
            parts.append(_format_digits(exact, token).translate(signs))
        else:
            parts.append(_format_literal(token))
    return "".join(parts).strip()


def _format_digits(value: Decimal, pattern: str) -> str:
    before, point, after = pattern.partition(".")
    if before.endswith(",") or value >= 10**15 or len(after) > 12:
        raise UnfollowedError
    whole, _, decimals = f"{value.quantize(Decimal(1).scaleb(-len(after)), ROUND_HALF_UP):f}".partition(".")
    whole = whole.lstrip("0").zfill(before.count("0"))
    whole = re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", whole) if "," in before else whole
    return whole + point + decimals.rstrip("0").ljust(after.count("0"), "0")


def _format_date_and_time(value: float, tokens: list[str], language: str, epoch: datetime.datetime) -> str:
    if not 0 <= value < 2_900_000:
        raise UnfollowedError
    moment = epoch + datetime.timedelta(seconds=round(value * 86400))
    codes = [token.lower() for token in tokens]
    language = language if (named := _find_language(codes)) is None else named
    fields = [at for at, code in enumerate(codes) if _DATE_FIELD.fullmatch(code)]
    parts = []
    for at, (code, token) in enumerate(zip(codes, tokens, strict=True)):
        if token == "/" and language == "de":
            # A bare slash stands for the language's date separator.
            parts.append(".")
        elif at not in fields:
            parts.append(("AM", "PM")[moment.hour >= 12] if code == "am/pm" else _format_literal(token))
        elif code[0] in "md" and len(code) > 2:
            if language not in MONTHS_AND_DAYS or len(code) > 4:
                raise UnfollowedError
            months, days = (names.split() for names in MONTHS_AND_DAYS[language])
            name = months[moment.month - 1] if code[0] == "m" else days[moment.weekday()]
            parts.append(name if len(code) == 4 else name[: 2 if (code[0], language) == ("d", "de") else 3])
        else:
            # An "m" beside hours or seconds is a minute.
            order = "".join("-" if index == at else codes[index][0] for index in fields)
            numbers = {
                "y": moment.year if len(code) > 2 else moment.year % 100,
                "m": moment.minute if "h-" in order or "-s" in order else moment.month,
                "d": moment.day,
                "h": (moment.hour + 11) % 12 + 1 if "am/pm" in codes else moment.hour,
                "s": moment.second,
            }
            parts.append(str(numbers[code[0]]).zfill(min(2, len(code))))
    return "".join(parts).strip()


def _find_language(codes: list[str]) -> str | None:
    """Return the language that a format names, which is empty if it is an unknown one."""
    if not (match := next(filter(None, map(_LOCALE.fullmatch, codes)), None)):
        return None
    if not match[2]:
        return match[1] or ""
    digits, calendar, locale = struct.unpack(">BBH", int(match[2], 16).to_bytes(4))
    # Higher numbers ask for other digits than 0 to 9, or for another calendar than the Gregorian.
    if digits > 1 or calendar > 2:
        raise UnfollowedError
    return _LOCALES.get(locale & 0x3FF, "") if locale else None


def _format_literal(token: str) -> str:
    if token[0] in '"\\':
        return token[1:].removesuffix('"') if token[0] == '"' else token[1:]
    if token[0] in "_*":
        return ""
    if currency := re.fullmatch(r"\[\$([^-\]]*)(-[\w-]+)?\]", token):
        return currency[1]
    if len(token) > 1 or (token.isascii() and token.isalnum()):
        raise UnfollowedError
    return token
