"""The Markov chain and the board's geometry, each against an oracle that shares no code with it."""

import itertools
import math
import random
import statistics
from collections import Counter
from fractions import Fraction

import pytest

from generator.kinds.track.play_tests.simulation import TimedRace
from generator.kinds.track.printing.links import route_links
from generator.kinds.track.printing.trail import BOARD, GAP, lay_trail
from generator.kinds.track.rules.effects import Effect
from generator.kinds.track.rules.race import Race

RULES = ("finish", "stay", "bounce")


def make_race(seed, overshoot, density=0.3):
    chance = random.Random(seed)
    goal, effects = chance.randint(2, 24), {}
    for field in (field for field in range(1, goal) if chance.random() < density):
        verb = chance.choice(["goto", "goto", "back", "back", "move", "skip", "again", "card"])
        number = chance.choice([own for own in range(goal + 1) if own != field]) if verb == "goto" else 1
        effects[field] = Effect(verb, chance.randint(1, 3) if verb in ("move", "back", "skip") else number)
    return Race(goal, overshoot, effects)


def walk(race, field, pips):
    """Moves a pawn step by step as the rule sheet says. Returns its field and the turns that this roll costs."""
    at, direction = field, 1
    for _ in range(pips):
        if at == race.goal:
            if race.overshoot == "stay":
                return field, 1
            direction = -1 if race.overshoot == "bounce" else 0
        at = max(0, at + direction)
    verb, number = race.effects.get(at, ("", 0))
    if verb in ("goto", "move", "back"):
        return {"goto": number, "move": min(race.goal, at + number), "back": max(0, at - number)}[verb], 1
    return at, 0 if verb == "again" else 1 + number * (verb == "skip")


def sum_turns_roll_by_roll(race):
    rolls = {field: [walk(race, field, pips) for pips in range(1, 7)] for field in range(race.goal)}
    chances, turns = {0: 1.0}, 0.0
    while sum(chances.values()) > 1e-12:
        following = Counter()
        for field, chance in chances.items():
            for end, cost in rolls[field]:
                turns += chance * cost / 6
                following[end] += chance / 6 * (end != race.goal)
        chances = {field: chance for field, chance in following.items() if chance}
    return turns


def test_means_that_can_be_worked_out_by_hand():
    # Up to seven fields, each field further multiplies the mean by 7/6. An exact roll for the goal takes six tries.
    assert Race(7, "finish", {}).compute_expected_turns() == Fraction(7, 6) ** 6
    assert Race(6, "stay", {}).compute_expected_turns() == Race(6, "bounce", {}).compute_expected_turns() == 6
    assert Race(2, "finish", {1: Effect("again")}).compute_expected_turns() == 1
    assert Race(2, "finish", {1: Effect("skip")}).compute_expected_turns() == Fraction(4, 3)


@pytest.mark.parametrize("overshoot", RULES)
def test_the_mean_is_that_of_following_every_roll(overshoot):
    races = [race for seed in range(25) if not (race := make_race(seed, overshoot)).list_traps()]
    assert len(races) > 20
    for race in races:
        assert race.compute_expected_turns() == pytest.approx(sum_turns_roll_by_roll(race), rel=1e-8)


@pytest.mark.parametrize("overshoot", RULES)
def test_traps_are_the_fields_from_which_no_rolls_reach_the_goal(overshoot):
    trapped = 0
    for seed in range(60):
        race, chance = make_race(seed, overshoot), random.Random(-seed - 100)
        wall = range(first := chance.randint(1, race.goal), min(race.goal, first + chance.randint(5, 6)))
        race = Race(race.goal, overshoot, race.effects | {at: Effect("goto", chance.randrange(first)) for at in wall})
        stands = {walk(race, field, 0)[0] for field in range(race.goal)} - {race.goal}
        good = {race.goal}
        for _ in range(race.goal):
            good |= {field for field in stands if any(walk(race, field, pips)[0] in good for pips in range(1, 7))}
        assert race.list_traps() == sorted(stands - good)
        trapped += bool(stands - good)
    assert trapped > 4


@pytest.mark.parametrize("overshoot", RULES)
def test_simulated_players_need_the_exact_mean(overshoot):
    race = Race(20, overshoot, {3: Effect("again"), 5: Effect("skip", 2), 7: Effect("goto", 15), 18: Effect("back", 9)})
    rounds = [outcome.rounds for outcome in TimedRace(race, (), (), 1).play_many(4000, 1)]
    assert abs(statistics.fmean(rounds) - race.compute_expected_turns()) < 4 * statistics.stdev(rounds) / 4000**0.5


def trace_outline(spot):
    """Points on a field's outline, at most 1 mm apart."""
    core, steps = spot.side / 2 - spot.radius, math.ceil(spot.side)
    arcs = (turn * math.tau / (4 * steps) + 1e-9 for turn in range(4 * steps))
    points = [
        (math.copysign(core, math.cos(arc)) + spot.radius * math.cos(arc),
         math.copysign(core, math.sin(arc)) + spot.radius * math.sin(arc))
        for arc in arcs
    ]  # fmt: skip
    for along, edge in itertools.product(range(-int(core), int(core) + 1), (-spot.side / 2, spot.side / 2)):
        points += [(along, edge), (edge, along)]
    return [(spot.x + x, spot.y + y) for x, y in points]


@pytest.mark.parametrize("shape", ["winding", "spiral", "rows"])
@pytest.mark.parametrize(("goal", "share"), [(2, 1), (37, 0.1), (39, 1), (63, 0.4), (120, 1)])
def test_fields_keep_apart_and_links_touch_only_their_own(shape, goal, share):
    chance = random.Random(goal)
    spots = lay_trail(shape, tuple(chance.random() < share for _ in range(goal + 1))).spots
    outlines = [trace_outline(spot) for spot in spots]
    assert len(spots) == goal + 1 and min(spot.side for spot in spots) > 20
    assert all(5 < x < BOARD.width - 5 and 65 < y < BOARD.height - 5 for points in outlines for x, y in points)
    for (first, own), (second, other) in itertools.combinations(zip(spots, outlines, strict=True), 2):
        if math.dist(first.centre, second.centre) < 0.71 * (first.side + second.side) + GAP:
            assert min(math.dist(*pair) for pair in itertools.product(own[::6], other[::6])) > GAP - 0.5
    pairs = tuple(sorted({tuple(chance.sample(range(goal + 1), 2)) for _ in range(4)}))
    links = route_links(spots, pairs)
    assert sorted(link[:2] for link in links) == list(pairs)
    for link in links:
        assert math.dist(link.curve[0], spots[link.first].centre) < spots[link.first].side * 0.66
        assert math.dist(link.curve[-1], spots[link.last].centre) < spots[link.last].side * 0.66
        for field in set(range(goal + 1)) - {link.first, link.last}:
            near = [point for point in link.curve if math.dist(point, spots[field].centre) < spots[field].side]
            assert all(math.dist(*pair) > link.width / 2 for pair in itertools.product(near, outlines[field]))
