"""What ships must print cleanly under any options that go together."""

import itertools
import random

import pytest
from support import copy_of, messages, write

import generator
from generator.core import builtin
from generator.game.loading import open_game

# How many combinations each gets. The first of each is a quick test.
SAMPLES = {"haeuserspiel": 12, "loeschteich": 5, "example": 10, "blank": 10}


def list_variant_choices(game):
    declared = open_game(builtin.DATA / game)[0].variant
    return [
        tuple(variant.id for variant in chosen)
        for count in range(len(declared) + 1)
        for chosen in itertools.combinations(declared, count)
        if not any(other.id in one.excludes for one in chosen for other in chosen)
    ]


def sample_options(game, count, seed):
    """Each option goes through all its values, in a shuffled order, before it repeats one."""
    chance = random.Random(f"{game}/{seed}")

    def deal(*values):
        while True:
            yield from chance.sample(values, len(values))

    profiles = deal("home", "home", "shop", "shop", "meinspiel")
    anywhere = {
        "language": deal("de", "en"),
        "variants": deal(*list_variant_choices(game)),
        "players": deal(None, None, None, *range(2, 19)),
        "ink": deal("colour", "saver"),
        "box": deal(False, True),
        "booklet": deal(False, True),
        "proof": deal(False, False, True),
    }
    at_home = {
        "paper": deal("a4", "a3", "letter"),
        "sides": deal("auto", "single", "duplex", "manual", "fold"),
        "gap": deal(None, 2, 4, 20),
        "cut_guides": deal(False, True),
    }
    for profile in itertools.islice(profiles, count):
        offered = anywhere | at_home if profile == "home" else anywhere
        yield generator.Options(profile=profile, **{name: next(values) for name, values in offered.items()})


def list_refusals(game, options):
    """The codes of the problems that are right for these options."""
    codes = set()
    if options.players and game not in ("haeuserspiel", "bingo", "track"):
        codes.add("variant.any_players")
    if options.profile == "meinspiel":
        codes |= {"shop.other_size", "shop.no_packaging"}
        # These have no cards of the one size that this shop takes.
        if game in ("loeschteich", "blank", "quiz", "pairs", "bingo", "match") or "quick" in options.variants:
            codes.add("shop.nothing")
    return codes


def find_faults(game, options):
    refusals = list_refusals(game, options)
    return [
        problem for problem in generator.check(builtin.DATA / game, options).problems if problem.code not in refusals
    ]


@pytest.mark.parametrize(
    ("game", "options"),
    [
        pytest.param(game, options, marks=pytest.mark.slow if number else ())
        for game in builtin.STARTERS
        for number, options in enumerate(sample_options(game, SAMPLES.get(game, 5), seed=1))
    ],
)
def test_a_sample_of_combinations_has_no_problem_but_the_intended_refusals(game, options):
    assert not find_faults(game, options), options


@pytest.mark.parametrize(("language", "variants"), [("en", ("quick",)), ("de", ("younger", "quick"))])
def test_the_table_of_events_passes_a_shops_preflight(language, variants):
    options = generator.Options(profile="shop", language=language, variants=variants, only=("events",))
    assert not find_faults("haeuserspiel", options)


def test_text_that_fills_every_cell_of_the_table_of_events_stays_in_the_safe_area(tmp_path):
    rows = "".join(f"Nummer {number},{'j ' * (170 + number)}j\n" for number in range(36))
    game = write(copy_of("haeuserspiel", tmp_path), {"events.csv": f"title,text\n{rows}"})
    assert not messages(game, "--profile", "shop", "--variant", "quick", "--only", "events")
