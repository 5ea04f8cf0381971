"""Finds where a line may end in Chinese and Japanese, which have no spaces. The rules follow Unicode Annex 14."""

import itertools
import re
import unicodedata

# Ideographs, kana, bopomofo, their punctuation, and full-width and half-width forms. Korean breaks at its spaces.
_CHARACTER = "[\u2e80-\u312f\u3190-\u31ff\u3220-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff01-\uff9f\U00020000-\U0003ffff]"
_FIRST_CHARACTER = "\u2e80"
_SMALL_KANA = "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶㇰㇱㇲㇳㇴㇵㇶㇷㇸㇹㇺㇻㇼㇽㇾㇿｧｨｩｪｫｬｭｮｯ"
_NEVER_FIRST = frozenset(
    f"{_SMALL_KANA}ーｰ々〻ゝゞヽヾ゛゜ﾞﾟ、。，．・･｡､：；！？％‼⁇⁈⁉…‥〜～゠‐–—°℃\u3000\u00a0,.:;!?%/-"
)
_NEVER_LAST = frozenset("￥＄￡＃¥$£#\u00a0\u200d")
# Closing brackets and quotation marks, and the marks that belong to the character before them.
_CLOSING = ("Pe", "Pf", "Mn", "Mc", "Me", "Cf")
_OPENING = ("Ps", "Pi")


def has_east_asian(text: str) -> bool:
    # The pattern is slow to compile, and most games never need it.
    return not text.isascii() and max(text) >= _FIRST_CHARACTER and bool(re.search(_CHARACTER, text))


def may_break_between(before: str, after: str) -> bool:
    return (
        has_east_asian(before + after)
        and not (after in _NEVER_FIRST or unicodedata.category(after) in _CLOSING)
        and not (before in _NEVER_LAST or unicodedata.category(before) in _OPENING)
        # Full-width figures form one number, as others do.
        and not ((before.isdecimal() or before in "．，") and after.isdecimal())
    )


def split_at_breaks(word: str) -> list[str]:
    breaks = [index for index in range(1, len(word)) if may_break_between(word[index - 1], word[index])]
    return [word[start:end] for start, end in itertools.pairwise([0, *breaks, len(word)])]
