"""All games from a list agree on which words are the same."""

import pytest

from generator.game.list_cells import make_text_key


@pytest.mark.parametrize(
    "texts",
    [
        ["Erste Hilfe", "**Erste-Hilfe**", "erste  hilfe.", "Erste - Hilfe", "Erste\u200bHil\u00adfe"],
        ["Über", "U\u0308ber"],
        ["2 + 3", "2+3"],
        ["Zelt 1", "zelt1"],
        ["☀", "☀\ufe0f"],
    ],
)
def test_texts_that_read_alike_have_one_key(texts):
    assert len(set(map(make_text_key, texts))) == 1


@pytest.mark.parametrize(
    "texts",
    [
        ["Maße", "Masse"],
        ["1 1/2", "11/2"],
        ["2 - 1", "21", "-21", "2¹"],
        ["", ".", "..", "...", "-", "--", ".-", "-.", "-..", ".-.", "-.-"],
    ],
)
def test_other_words_sums_and_morse_code_stay_apart(texts):
    assert len(set(map(make_text_key, texts))) == len(texts)
