"""What the lab answers with. Every result says how it was found, and what it assumed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import sqrt

from tussle.lab.study import Assumptions

DRAW = "draw"

_Z = 1.959964  # for 95%


@dataclass(frozen=True)
class Chance:
    goal: str
    by_round: Sequence[float]
    """The chance of having reached the goal by the end of each round."""
    assumed: Assumptions
    method: str = "exact"


@dataclass(frozen=True)
class Solution:
    wins: Mapping[str, float]
    draws: float
    unfinished: float
    """The chance that the fight never ends."""
    endings: Mapping[str, Mapping[str, float]]
    """By winning side, or "draw": the chance of each way in which the losers went out."""
    assumed: Assumptions
    best: str | None = None
    """The side that played its best, in place of its tactics."""
    advice: Sequence[str] = ()
    left_out: Sequence[str] = ()
    """Actions that best play did not consider, because they made too many postures. With any, it is a lower bound."""
    method: str = "exact"


@dataclass(frozen=True)
class Attempts:
    tried: int
    worked: int


@dataclass(frozen=True)
class Simulation:
    fights: int
    wins: Mapping[str, int]
    draws: int
    unfinished: int
    """Fights that were still going after `max_rounds`."""
    intervals: Mapping[str, tuple[float, float]]
    """By side, the 95% confidence interval of its chance to win."""
    endings: Mapping[str, Mapping[str, int]]
    rounds: Mapping[int, int]
    """How many fights ended in each round."""
    actions: Mapping[str, Mapping[str, Attempts]]
    """By combatant and action."""
    seed: int
    max_rounds: int
    assumed: Assumptions
    method: str = "sampled"


@dataclass(frozen=True)
class Suggestion:
    command: str
    """Ready to submit."""
    label: str
    """The same in words."""
    chance: float
    """An estimate of the side's chance to win, if this is done and the automatic player goes on from there."""
    reason: str


@dataclass(frozen=True)
class Advice:
    actor: str
    side: str
    advice: Sequence[Suggestion]
    """The best first."""
    fights: int
    """How many were sampled for the first one's chance. The others differ from it by what the player's search found."""
    margin: float
    """Of that sample, at 95% confidence."""
    seed: int
    assumed: Assumptions
    method: str = "estimate"


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """A 95% confidence interval, which stays honest near 0 and 1."""
    middle = successes + _Z**2 / 2
    spread = _Z * sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    return max((middle - spread) / (trials + _Z**2), 0), min((middle + spread) / (trials + _Z**2), 1)
