"""Replaces the old name of a resource or a tent in a text."""

import re
from collections.abc import Mapping

from generator.core.cells import get_original, make_cell


def replace_words(text: str, names: Mapping[str, str]) -> str:
    """Replaces each whole word. Icons, code and parts of longer words, as in "Feuerholz", stay."""
    if not (words := sorted(filter(None, names), key=len, reverse=True)):
        return text
    pattern = rf"\{{\{{.*?\}}\}}|\{{%.*?%\}}|\{{[\w-]+\}}|(?<![\w-])(?:{'|'.join(map(re.escape, words))})(?![\w-])"
    changed = re.sub(pattern, lambda found: names.get(found[0], found[0]), text, flags=re.DOTALL)
    return text if changed == text else make_cell(changed, get_original(text))
