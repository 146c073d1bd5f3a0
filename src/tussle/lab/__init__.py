"""The balance lab: whole fights under tactics, exactly or by sampling. See docs/lab.md.

The names here are public. The modules inside are internal.
"""

from collections.abc import Sequence
from concurrent.futures import Executor

from tussle.catalog import AddonSource
from tussle.files.encounters import Source
from tussle.lab.chain import TooBig
from tussle.lab.exact import chance_of, solution_of
from tussle.lab.results import Chance, Simulation, Solution
from tussle.lab.simulation import simulation_of
from tussle.lab.study import Study

__all__ = ["Chance", "Simulation", "Solution", "TooBig", "chance", "simulate", "solve"]


def chance(
    encounter: Source, goal: str, rounds: int, *, until: str | None = None, addons: Sequence[AddonSource] = ()
) -> Chance:
    """The exact chance of having reached a goal, such as `"boxer down"`, by the end of each round."""
    return chance_of(Study(encounter, addons, until), goal, rounds)


def solve(
    encounter: Source,
    *,
    best: str | None = None,
    among: Sequence[str] | None = None,
    until: str | None = None,
    addons: Sequence[AddonSource] = (),
) -> Solution:
    """The exact result of the whole fight; with `best`, when that side plays its best `among` some actions."""
    return solution_of(Study(encounter, addons, until), best, among)


def simulate(
    encounter: Source,
    fights: int,
    *,
    seed: int | None = None,
    max_rounds: int = 100,
    workers: Executor | int | None = None,
    until: str | None = None,
    addons: Sequence[AddonSource] = (),
) -> Simulation:
    """The sampled result. It depends on the seed, and not on the `workers`: by default, a process for each core."""
    return simulation_of(Study(encounter, addons, until), fights, seed, max_rounds, workers)
