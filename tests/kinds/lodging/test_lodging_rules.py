"""Each rule of the lodging game, with the figures worked out. Amounts are (Holz, Stein, CO₂)."""

import random
from dataclasses import dataclass, replace

import pytest
from support import write

from generator.core import builtin
from generator.editing.starting import new_game
from generator.game.loading import load_game
from generator.kinds.lodging.play_tests.engine import Match
from generator.kinds.lodging.play_tests.strategies import STRATEGIES
from generator.kinds.lodging.rules.bank import BANK, measure_note_demand
from generator.kinds.lodging.rules.effects import Effect
from generator.kinds.lodging.rules.model import Event

KOTHE, JURTE = 0, 1
ENERGY, CAMPFIRE, RENT_RISE = 7, 14, 21
SHIPPED = load_game("haeuserspiel").kinds["lodging"].game


@dataclass
class Told:
    """Does only what a test tells it to."""

    buying: bool = False
    sitting: bool = False

    def buys(self, *_):
        return self.buying

    def sits_out(self, *_):
        return self.sitting

    def complete_colours(self, *_):
        pass

    def build(self, *_):
        pass


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    """The shipped rules, with every lodging at 9 Holz for a rent of 4 Stein, and no events."""
    folder = tmp_path_factory.mktemp("lodging") / "game"
    new_game(folder, builtin.DATA / "haeuserspiel", {})
    colours = ["Braun", "Blau", "Rosa", "Orange", "Rot", "Gelb", "Grün", "Lila"]
    rows = "".join(f"Platz {number},{colours[number // 3]},9 Holz,4 Stein\n" for number in range(24))
    write(folder, {"lodgings.csv": "name,colour,price,rent\n" + rows, "events.csv": "text\nNichts\n"})
    return (
        load_game(folder, edit=lambda data, _: data["lodging"].update(colour_bonus=0.5, even=None))
        .kinds["lodging"]
        .game
    )


def start(game, *strategies, effect=None):
    game = replace(game, events=(Event("e", "", "", effect, "", 1, None),))
    return Match(game, strategies or (Told(), Told()), random.Random(0), 25)


def require_whole_colour(game):
    return replace(game, settings=game.settings.model_copy(update={"builds_on_whole_colour": True}))


def turn(match, seat, *rolls, at=None):
    match.players[seat].position = match.players[seat].position if at is None else at
    match.roll = iter(rolls).__next__
    match.take_turn(seat)
    return stock(match, seat)


def stock(match, seat):
    return tuple(match.ledger.stocks[seat])


def hold(match, seat, amount):
    match.ledger.stocks[seat][:] = amount


def own(match, seat, *positions, tent=None):
    kept = stock(match, seat)
    for position in positions:
        hold(match, seat, (99, 0, 0))
        assert match.buy(seat, match.plots[position])
        assert tent is None or match.build(seat, match.plots[position], tent)
    hold(match, seat, kept)


def test_everyone_starts_on_start_with_15_of_each(game):
    match = start(game)
    assert [(player.position, stock(match, seat)) for seat, player in enumerate(match.players)] == [
        (0, (15, 15, 15))
    ] * 2


def test_a_free_lodging_is_bought_at_its_price_even_if_a_rival_has_that_colour(game):
    match = start(game, Told(buying=True), Told())
    own(match, 1, 2)
    assert turn(match, 0, 1) == (6, 15, 15)
    assert match.plots[1].owner == 0
    assert turn(match, 0, 1, at=0) == (6, 15, 15)


def test_the_bank_swaps_two_for_one(game):
    match = start(game, Told(buying=True), Told())
    hold(match, 0, (6, 5, 9))
    assert turn(match, 0, 1) == (0, 1, 7)


@pytest.mark.parametrize(
    ("owned", "tent", "rent"),
    [
        ((1,), None, 4),
        ((1, 2), None, 6),
        ((1, 2, 3), None, 8),
        ((1, 4), None, 4),
        ((1,), KOTHE, 8),
        ((1,), JURTE, 12),
        ((1, 2), KOTHE, 12),
    ],
)
def test_rent_rises_with_the_colour_and_the_tent(game, owned, tent, rent):
    match = start(game)
    own(match, 1, *owned, tent=tent)
    assert turn(match, 0, 1) == (15, 15 - rent, 15)
    assert stock(match, 1) == (15, 15 + rent, 15)


def test_tents_cost_twice_and_three_times_the_price_and_a_replaced_kothe_refunds_one_single_rent(game):
    match = start(game)
    own(match, 0, 1, 2)
    hold(match, 0, (50, 0, 0))
    plot = match.plots[1]
    assert match.build(0, plot, KOTHE)
    assert stock(match, 0) == (32, 0, 0)
    assert not match.build(0, plot, KOTHE)
    assert match.build(0, plot, JURTE)
    assert stock(match, 0) == (5, 4, 0)
    assert not match.may_build(0, plot, KOTHE)
    assert not match.may_build(1, match.plots[2], KOTHE)


def test_a_game_can_allow_tents_only_on_a_whole_colour(game):
    match = start(require_whole_colour(game))
    own(match, 0, 1, 2)
    assert not match.may_build(0, match.plots[1], KOTHE)
    own(match, 0, 3)
    assert match.may_build(0, match.plots[1], KOTHE)


@pytest.mark.parametrize(
    ("at", "roll", "after"),
    [
        (ENERGY - 2, 2, (15, 15, 30)),
        (ENERGY - 2, 3, (16, 15, 15)),
        (ENERGY, 1, (15, 15, 15)),
        (CAMPFIRE - 1, 1, (15, 15, 15)),
        (CAMPFIRE - 1, 2, (16, 15, 15)),
        (26, 2, (15, 15, 25)),
        (26, 3, (16, 15, 25)),
    ],
)
def test_a_corner_acts_when_landed_on_and_draws_an_event_when_passed(game, at, roll, after):
    assert turn(start(game, effect=Effect("gain", (1, 0, 0))), 0, roll, at=at) == after


def test_a_move_by_an_event_draws_no_further_event_but_start_pays(game):
    match = start(game, effect=Effect("goto", field=3))
    assert turn(match, 0, 2, at=CAMPFIRE - 1) == (15, 15, 25)
    assert (match.players[0].position, sum(match.log.landings)) == (3, 2)


def test_going_back_over_start_pays_nothing(game):
    match = start(game, effect=Effect("back", steps=3))
    assert turn(match, 0, 2, at=27) == (15, 15, 25)
    assert match.players[0].position == 26


@pytest.mark.parametrize(
    ("effect", "mine", "theirs"),
    [
        (Effect("pay", (0, 0, 4)), (15, 15, 11), (15, 15, 15)),
        (Effect("gain", (2, 0, 0), "lodging"), (19, 15, 15), (15, 15, 15)),
        (Effect("pay", (0, 3, 0), "tent"), (15, 12, 15), (15, 15, 15)),
        (Effect("collect", (2, 0, 0)), (19, 15, 15), (13, 15, 15)),
        (Effect("give", (0, 1, 0)), (15, 13, 15), (15, 16, 15)),
        (Effect("share", (0, 0, 3)), (15, 15, 18), (15, 15, 18)),
    ],
)
def test_event_effects(game, effect, mine, theirs):
    match = start(game, Told(), Told(), Told(), effect=effect)
    own(match, 0, 1)
    own(match, 0, 2, tent=KOTHE)
    assert turn(match, 0, 2, at=CAMPFIRE - 1) == mine
    assert stock(match, 1) == stock(match, 2) == theirs


def test_skip_and_again(game):
    skipping, repeating = start(game, effect=Effect("skip")), start(game, effect=Effect("again"))
    turn(skipping, 0, 2, at=CAMPFIRE - 1)
    turn(skipping, 0)
    turn(skipping, 0, 1)
    turn(repeating, 0, 2, 3, at=CAMPFIRE - 1)
    assert (skipping.players[0].position, repeating.players[0].position) == (16, 18)


def test_a_rent_rise_doubles_the_rent_in_the_next_two_turns(game):
    match = start(game)
    own(match, 1, 22)
    hold(match, 0, (0, 30, 0))
    turn(match, 0, 1, at=RENT_RISE - 1)
    assert [turn(match, 0, 1, at=RENT_RISE)[1] for _ in range(3)] == [22, 14, 10]


def test_sitting_out_skips_two_turns_and_collects_no_rent_meanwhile(game):
    match = start(game, Told(sitting=True), Told())
    own(match, 0, 1)
    turn(match, 0, 1, at=RENT_RISE - 1)
    paid = []
    for _ in range(2):
        paid.append(turn(match, 1, 1, at=0)[1])
        turn(match, 0)
    assert [*paid, turn(match, 1, 1, at=0)[1]] == [15, 15, 11]
    turn(match, 0, 1)
    assert match.players[0].position == 22


def test_a_lodging_of_9_holz_is_handed_back_for_5(game):
    match = start(game)
    own(match, 0, 1)
    hold(match, 0, (0, 0, 0))
    match.charge(0, BANK, (1, 0, 0))
    assert (stock(match, 0), match.plots[1].owner, match.seats) == ((4, 0, 0), None, [0, 1])


@pytest.mark.parametrize(("tent", "left"), [(KOTHE, 3), (JURTE, 7)])
def test_taking_down_gives_one_or_two_single_rents(game, tent, left):
    match = start(game)
    own(match, 0, 1, tent=tent)
    hold(match, 0, (0, 0, 0))
    match.charge(0, BANK, (0, 1, 0))
    assert (stock(match, 0), match.plots[1].owner, match.plots[1].tent) == ((0, left, 0), 0, None)


def test_who_cannot_pay_gives_all_and_is_out_and_the_last_one_left_wins(game):
    match = start(game)
    own(match, 0, 5)
    own(match, 1, 1, tent=JURTE)
    hold(match, 0, (1, 2, 3))
    assert turn(match, 0, 1) == (0, 0, 0)
    assert (stock(match, 1), match.plots[5].owner, match.seats) == ((21, 17, 18), None, [1])
    match.roll = iter(()).__next__
    assert match.play() == [1]


def test_after_last_swaps_the_most_co2_wins_and_a_tie_is_shared(game):
    match = start(game, Told(), Told(), Told())
    for seat, amount in enumerate([(0, 0, 20), (21, 3, 9), (1, 1, 19)]):
        hold(match, seat, amount)
    own(match, 2, 1, 2, 3)
    assert match.finish() == [0, 1]
    assert stock(match, 1) == (1, 1, 20)


@pytest.mark.parametrize("seed", range(40))
def test_resources_are_conserved_and_no_stock_goes_negative(seed):
    chance = random.Random(seed)
    game = SHIPPED if seed % 2 else replace(SHIPPED, start_stock=(6, 6, 2), start_bonus=(0, 0, 1))
    strategies = chance.choices(list(STRATEGIES.values()), k=chance.randint(2, 6))
    match = Match(chance.choice([game, require_whole_colour(game)]), strategies, chance, 40)
    transfer, seen = match.ledger.transfer, []

    def watched(payer, payee, resource, count):
        transfer(payer, payee, resource, count)
        held = [stock[resource] for stock in match.ledger.stocks]
        seen.append(count > 0 and min(held) >= 0 and sum(held) + match.ledger.bank[resource] == 0)

    match.ledger.transfer = watched
    assert set(match.play()) <= set(match.seats)
    assert seen
    assert all(seen)
    assert all(plot.owner in (None, *match.seats) for plot in match.plots.values())


@pytest.mark.parametrize(
    ("effect", "moved"),
    [(Effect("goto", field=11), lambda at: 11), (Effect("back", steps=3), lambda at: (at - 3) % 28)],
)
def test_landings_agree_with_the_exact_markov_chain(game, effect, moved):
    def stops(at, roll):
        passes_a_corner = any((at + step) % 7 == 0 for step in range(1, roll))
        return [(at + roll) % 28, *[moved((at + roll) % 28)] * passes_a_corner]

    resting = [1 / 28] * 28
    for _ in range(300):
        before, resting, landings = resting, [0] * 28, [0] * 28
        for at in range(28):
            for roll in range(1, 7):
                resting[stops(at, roll)[-1]] += before[at] / 6
                for stop in stops(at, roll):
                    landings[stop] += before[at] / 6
    match = start(game, effect=effect)
    for _ in range(60_000):
        match.take_turn(0)
    measured = [count / sum(match.log.landings) for count in match.log.landings]
    assert measured == pytest.approx([share / sum(landings) for share in landings], abs=0.003)


def test_note_demand_counts_what_must_be_in_small_notes():
    assert measure_note_demand(38, (1, 5, 10, 20)) == (3, 8, 18, 38)
