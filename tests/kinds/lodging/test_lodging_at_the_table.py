"""What the printed Häuserspiel tells its players, and whether an edited one is still complete."""

import random
import re
from dataclasses import replace

import pytest
from support import all_text, build, copy_of, edit, write

from generator.core.steps import run_to_end
from generator.editing.settings_form import SettingsForm
from generator.game.kind import PlayTestSetup
from generator.game.loading import check_game, load_game
from generator.host.storage import write_all
from generator.kinds.lodging.play_tests import simulation
from generator.kinds.lodging.play_tests.engine import Match
from generator.kinds.lodging.play_tests.remedies import Remedies
from generator.kinds.lodging.play_tests.strategies import STRATEGIES
from generator.studio.records import list_readable_forms


@pytest.fixture
def game(tmp_path):
    return copy_of("haeuserspiel", tmp_path)


def read_rules(**choice):
    pages = load_game("haeuserspiel", **choice).components[0].pieces
    return " ".join(dict.fromkeys(origin.value for page in pages for origin in page.origins)).replace("*", "")


def shorten(game):
    """Keeps every third lodging and the first ten events."""
    lodgings, events = ((game / name).read_text("utf-8-sig").splitlines() for name in ("lodgings.csv", "events.csv"))
    return write(game, {"lodgings.csv": "\n".join(lodgings[::3]), "events.csv": "\n".join(events[:11])})


def play(lodging, games, players, line_up=None):
    setup = simulation.Setup(games, players, seed=5)
    batches = [batch for batch in setup.batches if line_up in (None, batch[0])]
    return [outcome for batch in batches for outcome in simulation.play_batch(lodging, setup, batch)]


def test_events_speak_to_one_player():
    (events,) = (part for part in load_game("haeuserspiel", with_rules=False).components if part.id == "events")
    words = " ".join(f"{piece.front.values['text']} {piece.front.values['effect']}" for piece in events.pieces)
    assert not re.search(r"\b(Ihr|[Ee]uch|[Ee]ue?r\w*|Nehmt|Zahlt|Zieht|Gebt)\b", words)


@pytest.mark.parametrize("variants", [(), ("younger",)])
def test_the_rules_speak_of_the_chosen_number_alone(variants):
    two, four, many = (read_rules(players=count, variants=variants) for count in (2, 4, 14))
    assert "5. Vorkauf: Vor dem ersten Wurf darf jede Person bis zu 3 Unterkünfte" in two and "Tipp" not in two
    assert "Für 4 " in four and not re.search("Vorkauf|Team|zu zweit", four)
    assert many.index("Bildet 2 Teams zu dritt und 4 Teams zu zweit") < many.index("Vorbereitung")
    assert all("2 Züge" in rules and "eingespart" in rules for rules in (two, four, many))


def test_the_board_shows_rents_and_each_player_has_owner_markers(game):
    assert "Pfadiburg Preis 9 Miete 1× 5 2× 8 3× 11" in all_text(build(game, "--only", "board", "--paper", "a3"))
    (markers,) = (part for part in load_game(game, players=2).components if part.id == "markers")
    assert {piece.id: piece.count for piece in markers.pieces if "owner" in piece.id} == {"owner-1": 20, "owner-2": 20}


def test_older_players_buy_the_rest_of_a_colour_from_its_owner_at_twice_the_price():
    older = load_game("haeuserspiel", variants=["older"], with_rules=False).kinds["lodging"].game
    match = Match(older, [STRATEGIES["hoarder"]] * 4, random.Random(0), 25)
    meadow, hammock, hut = (match.plots[at] for at in (1, 2, 3))
    assert match.buy(0, meadow) and match.buy(1, hut) and not match.complete(0, hut)
    assert match.buy(0, hammock) and match.complete(0, hut) and match.may_build(0, hut, 0)
    assert [stock[0] for stock in match.ledger.stocks[:2]] == [15 - 2 - 3 - 6, 15 - 3 + 6]
    assert not match.list_owned(1)
    outcomes = play(older, 400, 4, "mixed")
    assert sum(any(outcome.log.peak_tents) for outcome in outcomes) / len(outcomes) > 0.33


def test_the_shipped_counts_need_no_simulation():
    """After an intended change, run `simulate --write-counts` on a copy, as docs/simulation.md says."""
    shipped = load_game("haeuserspiel", with_rules=False).kinds["lodging"].game
    assert shipped.settings.counted_for == shipped.compute_fingerprint()


def test_an_edited_game_prints_enough_notes_by_default(game):
    loaded = load_game(shorten(game))
    written = loaded.kinds["lodging"].game
    printed = check_game(loaded)
    outcomes = play(written, 80, 6)
    short = [
        sum(simulation.is_short(own, game) for game in outcomes) for own in (written, printed.kinds["lodging"].game)
    ]
    assert short[0] > len(outcomes) / 2 and short[1] <= len(outcomes) / 100
    before, after = (next(part.count for part in own.components if part.id == "notes") for own in (loaded, printed))
    assert after > before


def test_the_quick_table_repeats_its_events(game):
    text = all_text(build(shorten(game), "--variant", "quick", "--only", "events"))
    assert "nichts los" not in text and (text.count("Sturmholz"), text.count("Pflanztag")) == (4, 3)


def take_over(folder, tip):
    form = next(form for form in list_readable_forms(load_game(folder)).values() if form.locate(tip.place))
    changes = form.change(form.locate(tip.place)[0], {form.locate(place)[1]: value for place, value in tip.proposal})
    write_all((file.path, content) for file, content in changes.items())
    return form


def test_every_tip_has_a_value_that_a_form_takes_over(game, one_process):
    edit(shorten(game) / "game.toml", "[lodging]\n", "[lodging]\ntop_up = false\n")
    kind = load_game(game).kinds["lodging"]
    tips = run_to_end(kind.play_test(PlayTestSetup(100))).advice
    remedies, finding = Remedies(kind.game, 4, load_game(game).sources.settings_file), tips[0].message
    assert any("notes of" in str(tip.message) for tip in tips)
    for tip in (
        *tips,
        remedies.even_seats(finding, favours_first=True),
        replace(remedies, players=2).even_seats(finding, favours_first=False),
        remedies.change_colour_bonus(finding, 1),
        remedies.raise_tents(finding, "cost"),
        remedies.raise_start_stock(finding),
    ):
        form = take_over(game, tip)
        if isinstance(form, SettingsForm):
            cells = list_readable_forms(load_game(game))["-settings"].cells(0)
            assert all(cells[form.locate(place)[1]] == value for place, value in tip.proposal)
    assert not load_game(game).findings.error_count


@pytest.mark.parametrize(
    ("file", "old", "new", "code", "field"),
    [
        ("game.toml", 'rest = "Lagerfeuer"', 'rest = "start"', "lodging.name.corner", "lodging.corners.rest"),
        ("game.toml", "cost = 3", "cost = 1", "lodging.tent.less.cost", "lodging.tent.1.cost"),
        ("events.csv", "goto steinbruch", "goto Kiesgrube", "lodging.effect.no_field", "effect"),
    ],
)
def test_a_slip_is_shown_at_its_field_without_a_play_test(game, file, old, new, code, field):
    edit(game / file, old, new)
    loaded = load_game(game, with_rules=False)
    place = next(finding.place for finding in loaded.findings if finding.message.code == code)
    assert next(found[1] for form in list_readable_forms(loaded).values() if (found := form.locate(place))) == field
