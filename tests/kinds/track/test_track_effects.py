"""A field's effect is read as people type it, or refused."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.core.messages import Wording
from generator.core.problems import BadValueError
from generator.kinds.track.rules.effects import Effect, parse_effect

TYPED = {
    "move 3": "move 3|3 vor|3 Felder vor|Gehe drei Felder vor!|vor 3|+3|+ 3|Rücke 3 Felder vor.|3 Schritte vorwärts"
    "|Move forward 3 spaces|advance three|go 3 ahead|Du darfst 3 Felder vorrücken|3vor|3 weiter|MOVE  3",
    "move 1": "ein Feld vor|Move on one space",
    "back 2": "back 2|2 zurück|2 Felder zurueck|Geh zwei Felder zurück|-2|−2|move -2|Go back 2 spaces|move back two",
    "goto 38": "goto 38|go to 38|Gehe zu 38|gehe zu Feld 38|vor auf 38|Leiter zu Feld 38|→ 38|-> 38|ladder to 38"
    "|Klettere hoch auf 38|auf Feld Nr. 38|weiter bis 38|auf Feld 38 vor|Climb up to square 38|On to 38",
    "goto 4": "zurück auf 4|Rutsche zu 4|slide down to 4|back to 4|zum Alten Turm|zurück zum Alten Turm",
    "goto 0": "zurück zum Start|Gehe zum Start zurück|back to the start|goto Start|Zurück an den Anfang",
    "goto 40": "ins Ziel|go to the finish|Ab ins Ziel!",
    "skip": "skip|aussetzen|Einmal aussetzen|Setze eine Runde aus|setzt aus|1x aussetzen|miss a turn|Lose one turn",
    "skip 2": "skip 2|2 Runden aussetzen|zweimal aussetzen|Setze 2 Runden aus|Miss two turns|2-mal aussetzen",
    "again": "again|nochmal|noch mal|Noch einmal würfeln|Würfle nochmal!|roll again|extra turn|Take another turn",
    "card": "card|Aufgabe|Zieh eine Karte|Karte ziehen|Draw a task card",
    "None": "|-|–|nichts",
}
PIECES = [
    *{word for texts in TYPED.values() for word in texts.replace("|", " ").split()},
    *["0", "10", "41", "9" * 150, "²", "٣", "nicht", "und", ",", "ß", "\n", "{", "\0"],
]


def parse(text):
    return parse_effect(text, 10, 40, {"alten-turm": 4})


@pytest.mark.parametrize("meant", TYPED)
def test_what_people_type(meant):
    assert {text: str(parse(text)) for text in TYPED[meant].split("|")} == dict.fromkeys(TYPED[meant].split("|"), meant)


@pytest.mark.parametrize(
    ("code", "texts"),
    [
        (
            "unreadable",
            "12|Feld 12|3 vor und nochmal|nicht aussetzen|Sing ein Lied|vor|back -2|move 1,5|3 vor 2 zurück|zum Mond"
            "|move 2-3|goto -3|alle 3 vor|Würfle 2 mal|move|3 vor bei 6|??",
        ),
        ("range", "move 0|back 41|skip 4|2 Karte"),
        ("beyond", "goto 41"),
        ("same_field", "goto 10"),
        ("direction", "zurück auf 20|Leiter zu 3|vor zum Start"),
    ],
)
def test_what_is_not_understood_is_refused(code, texts):
    for text in texts.split("|"):
        with pytest.raises(BadValueError) as refusal:
            pytest.fail(f"{text} was read as {parse(text)}")
        assert refusal.value.message.code == f"track.effect.{code}", text


@settings(max_examples=200)
@given(st.text(max_size=30) | st.lists(st.sampled_from(sorted(PIECES)), max_size=5).map(" ".join))
def test_any_text_is_refused_in_words_or_read_as_an_effect_that_reads_back(text):
    try:
        effect = parse(text)
    except BadValueError as refusal:
        assert Wording("de")(refusal.message)
        return
    assert effect is None or (isinstance(effect, Effect) and 0 <= effect.number <= 40 and parse(str(effect)) == effect)
