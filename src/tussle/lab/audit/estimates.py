"""Sampled figures, their margins of error, and when one is more than noise."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean, variance

from tussle.lab.results import wilson_interval

_RISK = 0.05


@dataclass(frozen=True)
class Figure:
    value: float
    low: float
    high: float
    """From `low` to here is the 95% confidence interval."""
    duels: int
    clear: bool = False
    """For a change: it is not noise, even allowing for how many were looked at."""
    method: str = "sampled"

    @property
    def margin(self) -> float:
        return max(self.high - self.value, self.value - self.low)


def share(happened: Sequence[bool]) -> Figure:
    count, duels = sum(happened), len(happened)
    return Figure(count / duels, *wilson_interval(count, duels), duels)


def change(before: Sequence[bool], after: Sequence[bool], comparisons: int, drift: float = 0) -> Figure:
    """The change in a chance, from pairs of duels. Among all the `comparisons`, the risk of a false `clear` is 5%.

    `drift` is a variance that the change has besides that of the dice.
    """
    steps = [new - old for old, new in zip(before, after, strict=True)]
    gained, lost, pairs = steps.count(1), steps.count(-1), len(steps) + 2
    # Bonett and Price's interval, which does not shrink to nothing when no pair differs.
    middle = (gained - lost) / pairs
    spread = _deviations(1) * sqrt(((gained + lost + 2) / pairs - middle**2) / pairs + drift)
    # McNemar's test with a continuity correction, which errs towards calling it noise.
    clear = abs(gained - lost) - 1 > _deviations(comparisons) * sqrt(gained + lost + drift * len(steps) ** 2)
    value = (gained - lost) / len(steps)
    low, high = min(value, max(middle - spread, -1)), max(value, min(middle + spread, 1))
    return Figure(value, low, high, len(steps), clear)


def drifts(runs: Mapping[str, tuple[Sequence[bool], Sequence[bool]]]) -> dict[str, float]:
    """The variance that comes of the player's plans, from pairs of runs that differ in nothing else.

    One pair says little, so none is given less than the mean of them all.
    """

    def beyond_the_dice(one: Sequence[bool], other: Sequence[bool]) -> float:
        steps = [new - old for old, new in zip(one, other, strict=True)]
        return fmean(steps) ** 2 - variance(steps) / len(steps)

    each = {name: beyond_the_dice(*pair) for name, pair in runs.items()}
    return {name: max(own, fmean(each.values()), 0) for name, own in each.items()}


def _deviations(comparisons: int) -> float:
    return NormalDist().inv_cdf(1 - _RISK / 2 / comparisons)
