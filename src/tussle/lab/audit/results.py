"""What an audit answers with. Each figure says how it was found, and an opponent's name stands for its pairing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Any

from tussle.lab.audit.estimates import Figure

NEGLIGIBLE = 0.05
"""A gain that is smaller than this hardly counts, and nor does a share of duels."""
FLOOR, CEILING = Fraction(1, 20), Fraction(19, 20)


class Verdict(StrEnum):
    PAYS = "pays where chosen"
    SOMETIMES = "pays against some"
    UNCLEAR = "not proven"
    LITTLE = "worth under 5 points"
    MISJUDGED = "misjudged by the player"
    RARE = "rarely chosen"
    UNUSED = "never chosen"
    FAILED = "could not be played"


@dataclass(frozen=True)
class Use:
    side: str
    share: float
    """Of the duels, those in which that side chose it."""


@dataclass(frozen=True)
class Worth:
    """How much of its chance to win a side loses when it may not use a maneuver."""

    maneuver: str
    verdict: Verdict
    average: Figure | None
    against: Mapping[str, Figure]
    """Only where it was measured, and for the side that `chosen` names."""
    fault: str
    """Why it could not be played, if so."""
    kind: str
    """`action`, `reaction`, `purchase` or `key`."""
    meaning: str
    chosen: Mapping[str, Use]
    needs: str
    """What it is for that these duels lack, if anything."""


@dataclass(frozen=True)
class Odds:
    """A line of the hero's menu: its chance against each opponent that it is legal against."""

    command: str
    against: Mapping[str, Fraction]
    stuck: Sequence[str]
    """The opponents against which the chance is at most 5% or at least 95%."""
    method: str = "exact"


@dataclass(frozen=True)
class Lock:
    maneuver: str
    """One of the assumed `tactics`."""
    opponent: str
    unfinished: Figure


@dataclass(frozen=True)
class Ruling:
    option: str
    was: bool | float | str
    to: bool | float | str
    meaning: str
    maneuver: str | None
    """The tactic that it was measured under, if it was."""
    change: Figure | None
    trials: int
    fault: str
    came_up: int
    """The trial duels in which a rule read the option."""
    opponent: str | None
    """Whom it was played against, if it was. With no `change`, it changed none of those duels."""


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
    search: int
    """The runs of the rules that each side had, to make its plans."""


@dataclass(frozen=True)
class Audit:
    title: str
    hero: str
    duels: int
    """In each run."""
    seed: int
    baseline: Mapping[str, Figure]
    """By opponent, the hero's chance to win with everything allowed."""
    maneuvers: Sequence[Worth]
    odds: Sequence[Odds]
    locks: Sequence[Lock]
    rulings: Sequence[Ruling]
    assumed: Assumed
    replanned: Mapping[str, Figure]
    """The same as `baseline`, with the player's plans made another way. The gap widens the margin of every change."""
    levels: Mapping[str, Sequence[str]]
    """The opponents at each. Where there are no levels, there is one with an empty name."""
    unweighed: Mapping[str, str]
    """Maneuvers and options that have no line, each with the reason."""
    warnings: Sequence[str]
