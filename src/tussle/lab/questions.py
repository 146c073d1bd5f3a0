"""What the lab can be asked, as Python programs ask it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from typing import TYPE_CHECKING

from tussle.catalog import AddonSource
from tussle.files.encounters import Source
from tussle.lab.exact import chance_of
from tussle.lab.results import Advice, Chance, Simulation, Solution
from tussle.lab.simulation import simulation_of
from tussle.lab.solving import solution_of
from tussle.lab.study import Study
from tussle.lab.sweeps import Comparison, Sweep, before_and_after, comparison_of, grid, groups_of, measure_of, sweep_of

if TYPE_CHECKING:
    from tussle.fight.running import Fight
    from tussle.lab.one_fight import SampledFight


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
    auto: str | Sequence[str] = (),
    until: str | None = None,
    addons: Sequence[AddonSource] = (),
) -> Simulation:
    """The sampled result. It depends on the seed, and not on the `workers`: by default, a process for each core."""
    return simulation_of(Study(encounter, addons, until, auto=auto), fights, seed, max_rounds, workers)


def sample(
    encounter: Source | Fight,
    *,
    seed: int | None = None,
    max_rounds: int = 100,
    auto: str | Sequence[str] = (),
    until: str | None = None,
    addons: Sequence[AddonSource] = (),
) -> SampledFight:
    """One fight as `simulate` plays them, with its whole log, to read or to save."""
    from tussle.lab.one_fight import one_fight_of  # it brings in the journal, which no other question needs

    return one_fight_of(Study(encounter, addons, until, auto=auto), seed, max_rounds)


def advise(
    encounter: Source | Fight, *, seed: int | None = None, until: str | None = None, addons: Sequence[AddonSource] = ()
) -> Advice:
    """The choices of whoever is to act, best first, each with an estimated chance to win and a reason."""
    from tussle.lab.advising import advice_for  # it brings in the menu, which no other question needs

    return advice_for(Study(encounter, addons, until), seed)


def sweep(
    encounter: Source,
    vary: Mapping[str, str | Iterable[object]],
    *,
    together: Sequence[str | Sequence[str]] = (),
    auto: str | Sequence[str] = (),
    goal: str | None = None,
    rounds: int | None = None,
    method: str = "auto",
    fights: int = 1000,
    seed: int | None = None,
    max_rounds: int = 100,
    workers: Executor | int | None = None,
    until: str | None = None,
    addons: Sequence[AddonSource] = (),
) -> Sweep:
    """Wins, or the chance of a goal, for each combination of values, as in `{"wrestler.str": [12, 16]}`.

    Each group of keys in `together` goes in step. The automatic player plays the sides or combatants in `auto`.
    """
    measure = measure_of(goal, rounds, method, fights, seed, max_rounds)
    groups = groups_of([together] if isinstance(together, str) else together, vary)
    points = grid(Study(encounter, addons, until, auto=auto), vary, groups)
    return sweep_of(points, list(vary), groups, measure, workers)


def compare(
    encounter: Source,
    changes: Mapping[str, object] | None = None,
    *,
    with_addons: Sequence[AddonSource] = (),
    auto: str | Sequence[str] = (),
    goal: str | None = None,
    rounds: int | None = None,
    method: str = "auto",
    fights: int = 1000,
    seed: int | None = None,
    max_rounds: int = 100,
    workers: Executor | int | None = None,
    until: str | None = None,
    addons: Sequence[AddonSource] = (),
) -> Comparison:
    """Wins, or the chance of a goal, before and after some `changes` and further add-ons."""
    measure = measure_of(goal, rounds, method, fights, seed, max_rounds)
    points = before_and_after(Study(encounter, addons, until, auto=auto), changes or {}, with_addons)
    return comparison_of(points, with_addons, measure, workers)
