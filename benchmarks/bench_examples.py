"""Whether each group example is a fight: who wins it with the automatic player on every side, and under its tactics.

Name some examples to play only those.
"""

import sys

from measure import report

from tussle import lab
from tussle.files.encounters import examples

AUTOMATIC_FIGHTS, WRITTEN_FIGHTS, SEED = 40, 200, 1


def first_sides_wins(result: lab.Simulation) -> str:
    side, wins = next(iter(result.wins.items()))
    low, high = result.intervals[side]
    return f"{side} win {wins / result.fights:.0%} ({low:.0%} to {high:.0%})"


def balance(example: str) -> None:
    automatic = lab.simulate(example, AUTOMATIC_FIGHTS, seed=SEED, auto=["all"], workers=1)
    written = lab.simulate(example, WRITTEN_FIGHTS, seed=SEED, workers=1)
    figure = f"{first_sides_wins(automatic)}; under written tactics, {first_sides_wins(written)}"
    is_even = all(0.3 <= wins / automatic.fights <= 0.7 for wins in automatic.wins.values())
    report(example, figure, "30% to 70%", is_even)


if __name__ == "__main__":
    for name in sys.argv[1:] or [name for name in examples() if name != "duel"]:
        balance(name)
