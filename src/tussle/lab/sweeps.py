"""The same measure over variations of an encounter: a grid of them, or one before and after."""

import secrets
from collections.abc import Collection, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from math import hypot, prod

from tussle.catalog import AddonSource
from tussle.errors import BadInput, located
from tussle.lab import cautions
from tussle.lab.cautions import Caution
from tussle.lab.chain import Progress, quietly
from tussle.lab.measures import METHODS, UNFINISHED, Estimate, Measure, Point, Row, outcomes_of, row_of
from tussle.lab.results import DRAW
from tussle.lab.study import Assumptions, Study
from tussle.lab.variations import check_distinct, described, read_values, varied
from tussle.lab.workers import in_order
from tussle.limits import POINTS
from tussle.spelling import listing, one_of

_USUAL_ROUNDS = 10
_VARIED = "(varied)"
_IMPOSSIBLE = Estimate(0, 0, 0)

Groups = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Sweep:
    rows: Sequence[Row]
    measure: Measure
    warnings: Sequence[Caution] = ()
    together: Groups = ()
    """The keys whose values went in step."""

    @property
    def outcomes(self) -> list[str]:
        """Those worth showing: draws and unfinished fights only if there are any."""
        names = dict.fromkeys(name for row in self.rows for name in row.outcomes)
        rare = [name for name in (DRAW, UNFINISHED) if any(estimate.chance for estimate in self.column(name))]
        return [name for name in names if name not in (DRAW, UNFINISHED)] + rare

    @property
    def assumed(self) -> Assumptions:
        """What the rows have in common. Each has its own in full."""
        every = [row.assumed for row in self.rows]
        options = {
            name: value if all(one.options.get(name) == value for one in every) else _VARIED
            for assumed in every
            for name, value in assumed.options.items()
        }
        tactics = {
            who: tactic if all(one.tactics[who] == tactic for one in every) else [_VARIED]
            for who, tactic in every[0].tactics.items()
        }
        return replace(every[0], options=options, tactics=tactics)

    def column(self, outcome: str) -> list[Estimate]:
        """An outcome in each row. A side that a row lacks cannot win there."""
        return [row.outcomes.get(outcome, _IMPOSSIBLE) for row in self.rows]


@dataclass(frozen=True)
class Comparison(Sweep):
    """Two rows: before, and after."""

    @property
    def changes(self) -> dict[str, Estimate]:
        """After less before, with Newcombe's interval."""
        changes = {}
        for outcome in self.outcomes:
            old, new = self.column(outcome)
            change = new.chance - old.chance
            below = hypot(new.chance - new.low, old.high - old.chance)
            above = hypot(new.high - new.chance, old.chance - old.low)
            changes[outcome] = Estimate(change, change - below, change + above)
        return changes

    @property
    def difference(self) -> str:
        before, after = self.rows
        added = [f"with {name}" for name in after.assumed.addons if name not in before.assumed.addons]
        return ", ".join(filter(None, [*added, described(after.settings)])) or "no change"


def measure_of(
    goal: str | None, rounds: int | None, method: str, fights: int, seed: int | None, max_rounds: int
) -> Measure:
    if goal is None and rounds is not None:
        raise BadInput("rounds goes with goal; max-rounds is what cuts a sampled fight short")
    seed = secrets.randbelow(10**9) if seed is None else seed
    rounds = _USUAL_ROUNDS if rounds is None else rounds
    return Measure(goal, rounds, one_of("method", method, METHODS), fights, seed, max_rounds)


def groups_of(together: Iterable[str | Sequence[str]], keys: Collection[str]) -> Groups:
    """The keys that are to go in step, as they are spelled among those that vary."""
    with located("together"):
        groups = [
            [one_of("varied key", key.strip(), keys) for key in (group.split(",") if isinstance(group, str) else group)]
            for group in together
        ]
        if any(len(group) < 2 for group in groups):
            raise BadInput("a group needs two or more of the keys that vary, as in 'a.bab,a.hp'")
        check_distinct(key for group in groups for key in group)
    return groups


def axes_of(keys: Iterable[str], together: Groups) -> Groups:
    """The dimensions of a grid: each is a key, or a group of them."""
    group_of = {key: tuple(group) for group in together for key in group}
    return list(dict.fromkeys(group_of.get(key, (key,)) for key in keys))


def grid(study: Study, vary: Mapping[str, str | Iterable[object]], together: Groups = ()) -> list[Point]:
    """Every combination, with the last axis changing fastest."""
    if not vary:
        raise BadInput("there is nothing to vary")
    values: dict[str, list[object]] = {}
    for key, given in vary.items():
        with located(key):
            values[key] = list(read_values(given) if isinstance(given, str) else given)
            if not values[key]:
                raise BadInput("give at least one value")
    axes = [_steps({key: values[key] for key in keys}) for keys in axes_of(vary, together)]
    POINTS.check(prod(map(len, axes)))
    combinations = [{key: value for step in steps for key, value in step.items()} for steps in product(*axes)]
    return [Point(settings, varied(study, settings)) for settings in combinations]


def _steps(values: Mapping[str, Sequence[object]]) -> list[dict[str, object]]:
    if len(set(map(len, values.values()))) > 1:
        counts = listing(f"{key} has {len(each)}" for key, each in values.items())
        raise BadInput(f"keys that vary together need the same number of values, but {counts}")
    return [dict(zip(values, step, strict=True)) for step in zip(*values.values(), strict=True)]


def before_and_after(study: Study, changes: Mapping[str, object], addons: Sequence[AddonSource]) -> list[Point]:
    if not changes and not addons:
        raise BadInput("there is nothing to compare: set a value, or bring in an add-on")
    return [Point({}, study), Point(dict(changes), varied(study, changes, addons))]


def untried(before: Study, after: Study) -> list[str]:
    """The actions that a change brings in, if no tactic has any of them."""
    new = [name for name in after.scene.ruleset.action if name not in before.scene.ruleset.action]
    used = {plan.command.action.id for plans in after.tactics.values() for plan in plans if plan.command}
    return new if used.isdisjoint(new) and not after.automatic else []


def sweep_of(
    points: Sequence[Point],
    keys: Sequence[str],
    together: Groups,
    measure: Measure,
    workers: Executor | int | None = None,
    progress: Progress = quietly,
) -> Sweep:
    """`keys` are those of the settings that are part of the encounter."""
    rows = _rows(points, measure, workers, progress)
    return Sweep(rows, measure, cautions.of_a_sweep(points, keys, rows, measure), together)


def comparison_of(
    points: Sequence[Point],
    addons: Sequence[AddonSource],
    measure: Measure,
    workers: Executor | int | None = None,
    progress: Progress = quietly,
) -> Comparison:
    rows = _rows(points, measure, workers, progress)
    return Comparison(rows, measure, cautions.of_a_comparison(points, addons, rows, measure))


def _rows(points: Sequence[Point], measure: Measure, workers: Executor | int | None, progress: Progress) -> list[Row]:
    for point in points:
        outcomes_of(measure, point.study)  # refuses a bad goal before the long work
    if not all(point.study.portable for point in points):
        workers = 1
    rows: list[Row] = []
    for row in in_order(partial(row_of, measure), points, workers):
        rows.append(row)
        progress("points", len(rows), len(points))
    return rows
