"""Times the solver, the lodging simulation and tile generation, each as a share of its target."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial

from generator.kinds.pipes.play_tests.playing import read_playable_tiles
from generator.kinds.pipes.play_tests.simulation import shuffle_pile
from generator.kinds.pipes.rules import players


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def command(*arguments: str) -> float:
    return seconds(
        lambda: subprocess.run([sys.executable, "-m", "generator", *arguments], check=True, capture_output=True)
    )


def report(measure: str, taken: float, target: float) -> None:
    print(f"| {measure} | {taken:.2f} s | {target} s | {taken / target:.2f} |")


def main() -> None:
    print("| Measure | Time | Target | Share of it |\n|---|---|---|---|")
    tiles = read_playable_tiles("loeschteich")
    piles = (shuffle_pile(tiles.pile, 1, number)[0] for number in range(200))
    times = [seconds(partial(players.solve_in_order, tiles.start, pile, tiles.settings.top_points)) for pile in piles]
    report("The solver on the median of 200 piles", statistics.median(times), 5)
    report("The solver on the slowest of them", max(times), 5)
    report("`simulate haeuserspiel --games 3000`", command("simulate", "haeuserspiel", "--games", "3000"), 20)
    with tempfile.TemporaryDirectory() as folder:
        generate = ("--from", "loeschteich", "--generate", "--seed")
        slowest = max(command("new", f"{folder}/{seed}", *generate, str(seed)) for seed in range(1, 6))
    report("`new --generate`, the slowest of five seeds", slowest, 60)


if __name__ == "__main__":
    main()
