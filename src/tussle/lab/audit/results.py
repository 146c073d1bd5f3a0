"""What an audit answers with. Each figure says how it was found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Any

from tussle.lab.audit.estimates import Figure

NEGLIGIBLE = 0.05
"""A gain that is smaller than this is not worth a change of tactic."""
FLOOR, CEILING = Fraction(1, 20), Fraction(19, 20)


class Verdict(StrEnum):
    ALWAYS = "always worth using"
    BETTER = "better on average"
    SOMETIMES = "better against some"
    UNCLEAR = "too close to call"
    WORSE = "worse on average"
    NEVER = "never worth using"
    UNUSED = "never came up"


@dataclass(frozen=True)
class Worth:
    """The change in the chance to win, from simply attacking to a tactic that is built on a maneuver."""

    maneuver: str
    verdict: Verdict
    average: Figure | None
    against: Mapping[str, Figure]
    """Only the opponents that it was used on."""
    fault: str
    """Why it could not be played, if so."""


@dataclass(frozen=True)
class Odds:
    """A line of the hero's menu: its chance against each opponent that it is legal against."""

    command: str
    against: Mapping[str, Fraction]
    stuck: Sequence[str]
    """The opponents against which there is a roll, and the chance is at most 5% or at least 95%."""
    method: str = "exact"


@dataclass(frozen=True)
class Lock:
    maneuver: str
    opponent: str
    unfinished: Figure


@dataclass(frozen=True)
class Ruling:
    option: str
    was: bool | str
    to: bool | str
    meaning: str
    maneuver: str | None
    """The tactic that it was measured under. `None` if it changed no trial duel."""
    change: Figure | None
    trials: int
    fault: str


@dataclass(frozen=True)
class Assumed:
    ruleset: str
    addons: Sequence[str]
    options: Mapping[str, Any]
    """All of them, defaults included."""
    sheets: Mapping[str, Mapping[str, Any]]
    tactics: Mapping[str, Sequence[str]]
    skipped: Sequence[str]
    until: Sequence[str]
    max_rounds: int


@dataclass(frozen=True)
class Audit:
    title: str
    hero: str
    duels: int
    """For each tactic against each opponent."""
    seed: int
    baseline: Mapping[str, Figure]
    """By opponent, the hero's chance to win by simply attacking."""
    maneuvers: Sequence[Worth]
    odds: Sequence[Odds]
    locks: Sequence[Lock]
    rulings: Sequence[Ruling]
    assumed: Assumed
