"""Formats a number as an XLSX number format shows it (ECMA-376, part 1, 18.8.31).

Where a spreadsheet would use the system's language, the game's language is used.
"""

import datetime
import re
from decimal import ROUND_HALF_UP, Decimal

from generator.folder.values import MONTHS_AND_DAYS

_LONG_DATE = {True: "dddd, d. mmmm yyyy", False: "dddd, mmmm d, yyyy"}
_BUILT_IN = {
    0: "General", 1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?",
    13: "# ??/??", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 21: "hh:mm:ss", 45: "mm:ss", 46: "[h]:mm:ss", 49: "@",
}  # fmt: skip
_BY_LANGUAGE = {
    True: {14: "dd.mm.yyyy", 15: "dd. mmm yy", 16: "dd. mmm", 17: "mmm yy", 20: "hh:mm", 22: "dd.mm.yyyy hh:mm"},
    False: {14: "m/d/yyyy", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 20: "h:mm", 22: "m/d/yyyy h:mm"},
}
# The languages, by the last two hexadecimal digits of a Windows locale id.
_LOCALES = {"07": "de", "09": "en"}
_TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|y+|m+|d+|h+|s+|[0#?][0#?,]*(?:\.[0#?]*)?|\.[0#?]+|.', re.IGNORECASE
)
_COLOUR = re.compile(r"\[(black|blue|cyan|green|magenta|red|white|yellow|color ?\d+)\]", re.IGNORECASE)


class UnfollowedError(Exception):
    """The format has a part that is not supported, such as a fraction or a condition."""


def get_built_in_format(number: int, language: str) -> str:
    return _BUILT_IN.get(number) or _BY_LANGUAGE[language != "en"].get(number) or f"[format {number}]"


def format_value(value: float, code: str, language: str, epoch: datetime.datetime) -> str:
    if "[$-F800]" in code or "[$-x-sysdate]" in code:
        code = _LONG_DATE[language != "en"]
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(_COLOUR.sub("", code)):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    if any(re.match(r"\[[<>=]", token) for section in sections for token in section):
        raise UnfollowedError
    index = 1 if value < 0 and len(sections) > 1 else 2 if value == 0 and len(sections) > 2 else 0
    tokens = sections[index]
    if any(re.fullmatch("y+|m+|d+|h+|s+", token.lower()) for token in tokens):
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
    locale = next((match[1] for token in tokens if (match := re.fullmatch(r"\[\$.*-\w*(\w\w)\]", token))), "")
    language = _LOCALES.get(locale, "") if locale else language
    codes = [token.lower() for token in tokens]
    fields = [at for at, code in enumerate(codes) if re.fullmatch("y+|m+|d+|h+|s+", code)]
    parts = []
    for at, (code, token) in enumerate(zip(codes, tokens, strict=True)):
        if at not in fields:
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
