"""Measuring one variation of an encounter, exactly or by sampling."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from tussle import limits
from tussle.errors import BadInput, located
from tussle.lab.chain import Progress, TooBig, quietly
from tussle.lab.exact import chance_of, check_rounds
from tussle.lab.referee import GOAL_REACHED
from tussle.lab.replaying import Replayer
from tussle.lab.results import DRAW, Chance, wilson_interval
from tussle.lab.simulation import simulation_of
from tussle.lab.solving import solution_of
from tussle.lab.study import Assumptions, Study
from tussle.lab.variations import described

METHODS = ("auto", "exact", "sample")
UNFINISHED = "unfinished"
FLOOR, CEILING = "floor", "ceiling"
NEAR_A_LIMIT = 0.02


@dataclass(frozen=True)
class Estimate:
    """A chance with its 95% confidence interval, which has no width if the chance is exact."""

    chance: float
    low: float
    high: float


@dataclass(frozen=True)
class Row:
    settings: Mapping[str, object]
    method: str
    """`exact` or `sampled`."""
    outcomes: Mapping[str, Estimate]
    assumed: Assumptions
    limit: str | None = None
    """`floor` or `ceiling`, if its first outcome is so near 0% or 100% that a change could hardly show."""


class Point(NamedTuple):
    settings: Mapping[str, object]
    study: Study


@dataclass(frozen=True)
class Measure:
    """What is asked of every point: who wins or, with a goal, whether that is reached within the rounds."""

    goal: str | None
    rounds: int
    method: str
    fights: int
    seed: int
    max_rounds: int

    def __post_init__(self) -> None:
        check_rounds(self.rounds)
        check_rounds(self.max_rounds)
        limits.FIGHTS.check(self.fights)
        if self.fights < 1:
            raise BadInput(f"the fights must be at least 1, not {self.fights}")


def outcomes_of(measure: Measure, study: Study) -> list[str]:
    if measure.goal is not None:
        return [f"{' '.join(study.goal(measure.goal))} by round {measure.rounds}"]
    return [*(f"won by {side}" for side in study.sides), DRAW, UNFINISHED]


def row_of(measure: Measure, point: Point) -> Row:
    with located(described(point.settings) or "the encounter"):
        method, estimates = _estimates(measure, point.study)
    outcomes = dict(zip(outcomes_of(measure, point.study), estimates, strict=True))
    chance = estimates[0].chance
    limit = FLOOR if chance <= NEAR_A_LIMIT else CEILING if chance >= 1 - NEAR_A_LIMIT else None
    return Row(point.settings, method, outcomes, point.study.assumptions, limit)


def chance_by_round(measure: Measure, study: Study, progress: Progress = quietly) -> Chance:
    """Of the measure's goal: exact if the fight is small enough, and otherwise sampled."""
    assert measure.goal is not None
    with suppress(TooBig):
        return chance_of(study, measure.goal, measure.rounds, progress)
    goal, reached = study.goal(measure.goal), Counter[int]()
    replayer = Replayer(study, goal)
    for number in range(measure.fights):  # one by one, as a tally does not say which ending came in which round
        tally = replayer.play(1, f"{measure.seed}/{number}", measure.rounds)
        reached.update(tally.rounds if tally.endings[GOAL_REACHED] else ())
        progress("fights", number + 1, measure.fights)
    so_far = accumulate(reached[number] for number in range(1, measure.rounds + 1))
    return Chance(" ".join(goal), [count / measure.fights for count in so_far], study.assumptions, "sampled")


def _estimates(measure: Measure, study: Study) -> tuple[str, list[Estimate]]:
    if measure.method != "sample":
        try:
            return "exact", [Estimate(chance, chance, chance) for chance in _chances(measure, study)]
        except TooBig as error:
            if measure.method == "exact":
                raise TooBig(str(error).replace("`tussle simulate`", "--method sample")) from None
    counts = _counts(measure, study)
    return "sampled", [Estimate(count / measure.fights, *wilson_interval(count, measure.fights)) for count in counts]


def _chances(measure: Measure, study: Study) -> list[float]:
    if measure.goal is not None:
        return [chance_of(study, measure.goal, measure.rounds).by_round[-1]]
    solved = solution_of(study)
    return [*solved.wins.values(), solved.draws, solved.unfinished]


def _counts(measure: Measure, study: Study) -> list[int]:
    if measure.goal is None:
        sampled = simulation_of(study, measure.fights, measure.seed, measure.max_rounds, workers=1)
        return [*sampled.wins.values(), sampled.draws, sampled.unfinished]
    tally = Replayer(study, study.goal(measure.goal)).play(measure.fights, str(measure.seed), measure.rounds)
    return [tally.endings[GOAL_REACHED]]
