"""Quartets: the sets, the figures, and that no card wins everything or nothing."""

import random
import re
from collections import Counter
from fractions import Fraction

import pytest
from card_list_support import list_card_texts, list_codes, make_game, make_photo
from support import all_text, build, copy_of, messages, problems, run, run_json, write

from generator.editing.settings_form import SettingsForm
from generator.game.loading import load_game
from generator.kinds.quartet.quantities import split_heading
from generator.kinds.quartet.trumps import Trump, find_figure_to_turn, rank_cards

NAMES = ["Eltz", "Katz", "Maus", "Stahleck", "Cochem", "Thurant", "Landshut", "Arras"]
RISING, FALLING = list(range(1, 9)), list(range(8, 0, -1))


def quartet_game(tmp_path, columns, settings="", files=None):
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    return make_game(tmp_path, "quartet", "".join(";".join(map(str, row)) + "\n" for row in rows), settings, files)


def summarise(game):
    return run_json("check", game)["quartet"]


def print_cards(game, *options, pages=(0,)):
    return list_card_texts(build(game, "--only", "cards", *options), pages, "\n")


def beats(one, other, low_wins):
    return one is not None and (other is None or (one < other if low_wins else one > other))


def play_all_duels(trumps):
    cards = range(len(trumps[0].values))
    won = [
        (one, other)
        for own in trumps
        for one in cards
        for other in cards
        if beats(own.values[one], own.values[other], own.low_wins)
    ]
    winners, losers = {one for one, _ in won}, {other for _, other in won}
    return [(card in winners and card not in losers, card not in winners) for card in cards]


def test_the_proof_and_its_remedy_agree_with_playing_every_duel():
    chance, seen = random.Random(1), Counter()
    for _ in range(400):
        trumps = [
            Trump([chance.choice([None, *map(Fraction, range(3))]) for _ in range(8)], chance.random() < 0.5)
            for _ in range(chance.randint(1, 3))
        ]
        played = play_all_duels(trumps)
        assert [(own.is_unbeatable, own.is_hopeless) for own in rank_cards(trumps)] == played
        mending = [
            at
            for at, own in enumerate(trumps)
            if not any(map(any, play_all_duels([*trumps[:at], Trump(own.values, not own.low_wins), *trumps[at + 1 :]])))
        ]
        assert find_figure_to_turn(trumps) == max(mending, default=None)
        seen[any(map(any, played))] += 1
    assert min(seen[True], seen[False]) > 20


def test_the_printed_starter_has_whole_sets_and_no_card_that_wins_everything_or_nothing(tmp_path):
    game = copy_of("quartet", tmp_path)
    groups, cards = summarise(game)["groups"], print_cards(game, pages=range(3))
    names = {
        f"{number}{letter}": name
        for number, own in enumerate(groups.values(), 1)
        for letter, name in zip("ABCD", own, strict=True)
    }
    assert len(cards) == len(names) == 24
    columns = {}
    for (code, name), card in zip(names.items(), cards, strict=True):
        first, group, *figures, one, two, three = card.splitlines()
        assert first == f"{code} {name}"
        assert name in groups[group]
        assert [one, two, three] == [f"{own} {names[own]}" for own in names if own[0] == code[0] and own != code]
        for label, arrow, number, unit in (
            re.fullmatch(r"(\S+) ([▲▼]) ([\d,]+) ?(\w*)", line).groups() for line in figures
        ):
            columns.setdefault((label, arrow), []).append(
                float(number.replace(",", ".")) * (1000 if unit == "kg" else 1)
            )
    assert "".join(arrow for _, arrow in columns) == "▲▲▲▲▼"
    assert (
        play_all_duels([Trump(values, arrow == "▼") for (_, arrow), values in columns.items()]) == [(False, False)] * 24
    )


@pytest.mark.parametrize("options", [("--lang", "en", "--ink", "saver"), ("--profile", "shop", "--box", "--booklet")])
def test_the_starter_has_no_warning(options):
    assert run_json("check", "quartet", *options)["problems"] == []


@pytest.mark.parametrize(
    ("heading", "cells", "groups"),
    [
        ("group", ["Rhein", "Mosel", "rhein ", "Mosel"] * 2, {"Rhein": NAMES[::2], "Mosel": NAMES[1::2]}),
        ("Fluss", ["Rhein", "Mosel"] * 4, {"Rhein": NAMES[::2], "Mosel": NAMES[1::2]}),
        ("Quartett", ["Rhein", "", "", "", "Mosel", "", "", ""], {"Rhein": NAMES[:4], "Mosel": NAMES[4:]}),
        ("Gruppe", ["Rhein"] * 8, {"Rhein 1": NAMES[:4], "Rhein 2": NAMES[4:]}),
        ("Zustand", ["Ruine"] * 6 + ["bewohnt"] * 2, {"1": NAMES[:4], "2": NAMES[4:]}),
    ],
)
def test_a_column_forms_the_sets_or_else_every_four_rows_do(tmp_path, heading, cells, groups):
    game = quartet_game(tmp_path, {heading: cells, "Burg": NAMES})
    assert summarise(game)["groups"] == groups
    assert problems(game) == []


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"Name": NAMES, "Gruppe": ["Rhein"] * 5 + ["Mosel"] * 3}, [("quartet.long", 6), ("quartet.short", 9)]),
        (
            {"Name": NAMES, "Gruppe": ["Rhein"] * 4 + ["Mosel"] * 3 + [""]},
            [("quartet.short", 8), ("quartet.no_group", 9)],
        ),
        ({"Name": [*NAMES, "Rheinfels"]}, [("quartet.not_in_fours", 10)]),
        ({"Name": NAMES[:4]}, [("quartet.too_few", 5)]),
        ({"Name": NAMES} | {f"Wert {at}": RISING for at in range(11)}, [("quartet.too_many_figures", 1)]),
    ],
)
def test_a_list_that_does_not_fit_is_an_error_at_its_row(tmp_path, columns, expected):
    assert [(own["code"], own["line"]) for own in problems(quartet_game(tmp_path, columns))] == expected


@pytest.mark.parametrize(
    ("heading", "rising"),
    [
        ("Gewicht", ["0", "900 mg", "25 g", "0,5 kg", "1.200 g", "ca. 3,5 kg", "20–30 kg", "1,2 t"]),
        ("Gäste", ["7", "999", "1.000", "1 200", "12.500,5", "13 Tsd.", "1.000.000", "1,2 Mio."]),
        ("Höhe (m)", ["-3", "−1,5", "50 cm", "1", "1,25", "999", "1'200", "2 km"]),
        ("Wert", ["0.5", "1.12", "1.2", "2", "10.75", "999", "1,200.5", "2000"]),
        ("Alter", ["3 Tage", "1 Woche", "2 Wochen", "1 Monat", "11 Monate", "1 Jahr", "bis zu 2 Jahre", "10 J."]),
        ("Jahr", ["500 v. Chr.", "44 v. Chr.", "9 n. Chr.", "800", "um 1150", "1157", "1907", "2000"]),
        ("Zeit", ["0:59 min", "1:05 min", "1:30 min", "100 s", "2 min", "10:00 min", "1 h", "1,5 Std."]),
        ("Gelege", ["1 Ei", "2 Eier", "3", "4 Eier", "5-6 Eier", "7 Eier", "8 Eier", "**9** Eier"]),
    ],
)
def test_figures_are_compared_as_players_read_them(tmp_path, heading, rising):
    game = load_game(quartet_game(tmp_path, {"Name": NAMES, heading: rising, "Türme": FALLING}))
    assert [standing.wins[0] for standing in game.kinds["quartet"]._standings] == list(range(8))
    assert list(game.findings) == []


@pytest.mark.parametrize(
    ("heading", "parts"),
    [
        ("Gewicht (kg)", ("Gewicht", "kg")),
        ("Höhe [in m]", ("Höhe", "m")),
        ("Alter in Jahren", ("Alter", "Jahre")),
        ("Tempo km/h", ("Tempo", "km/h")),
        ("Gäste in Bayern", ("Gäste in Bayern", "")),
    ],
)
def test_a_heading_can_hold_the_unit(heading, parts):
    assert split_heading(heading) == parts


def test_a_figure_that_cannot_be_compared_is_named_and_still_printed(tmp_path):
    weights = ["1 kg", "2 g", "3 kg", "4 kg", "5", "6 m", "viel", ""]
    game = quartet_game(tmp_path, {"Name": NAMES, "Gewicht": weights, "Türme": RISING, "Tore": FALLING})
    assert list_codes(game, level="warning") == [
        f"quartet.figure.{own}" for own in ("other_unit", "other_unit", "no_number", "no_value")
    ]
    assert [card.splitlines()[2] for card in print_cards(game)[4:]] == [
        f"Gewicht ▲ {own}" for own in ("5", "6 m", "viel", "–")
    ]


def test_a_card_that_wins_everything_is_named_with_a_remedy_that_works_in_the_studio(tmp_path):
    game = quartet_game(tmp_path, {"Name": NAMES, "Höhe (m)": RISING, "Türme": RISING}, 'wins = { Alt = "low" }')
    assert (summarise(game)["unbeatable"], summarise(game)["hopeless"]) == (["Arras"], ["Eltz"])
    assert "let the lower number win for Türme" in messages(game, level="warning")
    assert "quartet.no_figure" in list_codes(game, level="warning")
    loaded = load_game(game)
    form = SettingsForm(loaded.sources.folder, loaded.kinds["quartet"].list_settings())
    write(game, {file.name: content for file, content in form.change(0, {"quartet.wins.türme": "low"}).items()})
    assert run_json("check", game)["problems"] == []
    assert "Höhe ▲ 1 m\nTürme ▼ 1" in print_cards(game)[0]


def test_a_number_that_can_be_read_in_two_ways_is_told_and_printed_as_it_counts(tmp_path):
    game = quartet_game(
        tmp_path, {"Name": NAMES, "Höhe": ["1.125", "1.5", *RISING[2:]], "Rang": [f"{own}." for own in RISING]}
    )
    assert [(own["code"], own["line"]) for own in problems(game, level="warning")] == [("quartet.ambiguous", 2)]
    assert "Höhe ▲ 1,125\nRang ▼ 1.\n" in print_cards(game)[0]


@pytest.mark.parametrize(("cell", "code"), [("1,250", "quartet.thousands"), ("1.25e3", "quartet.figure.no_number")])
def test_a_number_that_may_be_meant_a_thousand_times_larger_is_a_warning(tmp_path, cell, code):
    game = quartet_game(tmp_path, {"Name": NAMES, "Preis": [cell, *range(640, 647)], "Türme": FALLING})
    assert list_codes(game, level="warning") == [code]


def test_no_column_is_lost(tmp_path):
    columns = {
        "Nr.": RISING,
        "Burg": NAMES,
        "Anzahl": [10 * own for own in RISING],
        "Baujahr": [1100 + own for own in RISING],
        "Farbe": ["grau", "rot", "weiß", "braun"] * 2,
        "Zustand": ["Ruine"] * 7 + ["Schloss"],
        "Beschreibung": ["Hoch über dem Fluss."] * 8,
    }
    game = quartet_game(tmp_path, columns)
    assert run_json("check", game)["problems"] == []
    assert "Nr. 1\nAnzahl ▲ 10\nBaujahr ▼ 1101\nFarbe grau\nZustand Ruine\nHoch über dem Fluss." in print_cards(game)[0]


def test_the_large_categories_of_a_quiz_are_printed_and_form_no_sets(tmp_path):
    game = quartet_game(
        tmp_path, {"title": [f"Karte {at}" for at in range(12)], "category": ["Natur"] * 7 + ["Lager"] * 5}
    )
    assert list(summarise(game)["groups"]) == ["1", "2", "3"]
    assert run_json("check", game)["problems"] == []
    assert "Karte 0\nNatur\n1B Karte 1" in print_cards(game)[0]


def test_a_look_without_codes_and_sisters_is_a_warning(tmp_path):
    game = quartet_game(tmp_path, {"Name": NAMES, "Höhe": RISING, "Türme": FALLING}, 'template = "figures"')
    assert list_codes(game, level="warning") == ["quartet.no_codes"]
    assert print_cards(game)[0] == "Eltz\nHöhe ▲ 1\nTürme ▲ 8\n1"


def test_an_answer_that_an_own_look_leaves_out_is_named(tmp_path):
    game = quartet_game(tmp_path, {"Name": NAMES, "Antwort": NAMES[::-1]}, 'template = "word"')
    assert "list.unprinted_columns" in list_codes(game, level="warning")


def test_a_translation_has_its_own_units_and_decimal_sign(tmp_path):
    texts = "original;translation\nAlter;Age\nJahre;years\nGewicht;Weight\n"
    columns = {"Name": NAMES, "Alter (Jahre)": ["1.200,5", *RISING[1:]], "Gewicht (kg)": RISING}
    game = quartet_game(tmp_path, columns, files={"translations/en/texts.csv": texts})
    assert "Age ▲ 1,200.5 years\nWeight ▲ 1 kg" in print_cards(game, "--lang", "en")[0]


def test_photos_alone_make_a_plain_quartet_whose_rules_say_nothing_of_trumps(tmp_path):
    photos = write(tmp_path / "photos", {f"IMG_123{at}.png": make_photo(at % 6) for at in range(8)})
    assert run("new", tmp_path / "game", "--from", "quartet", "--source", photos).exit_code == 0
    text = all_text(build(tmp_path / "game"))
    assert "2 Quartette" in text
    assert not re.search("rumpf|IMG|▲", text)
