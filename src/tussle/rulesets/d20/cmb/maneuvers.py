"""What a game says about its CMB and CMD, for the one roll in `check`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, cast

from tussle.core.modifiers import Difficulty, Modifier
from tussle.core.rolls import Setback
from tussle.core.stats import Statistic
from tussle.rulesets.d20.attacks import C
from tussle.rulesets.d20.checks import Check, Uses
from tussle.rulesets.d20.cmb.options import CmbOptions
from tussle.rulesets.d20.hooks import immunity
from tussle.rulesets.d20.weapons import Weapon


class Maneuvers(ABC, Generic[C]):
    """One creature's part in maneuvers. Each goes by its action's name, and so does each check within a grapple."""

    chains_provoke = False
    """Whether the check against each further creature in the way of a push is a provoking maneuver too."""

    def __init__(self, creature: C) -> None:
        self.creature = creature
        self.options = cast("CmbOptions", creature.options)

    @abstractmethod
    def maneuver_bonus(self, maneuver: str, weapon: Weapon | None) -> list[Modifier]: ...

    @abstractmethod
    def maneuver_defense(self, maneuver: str, attacker: C, *, flat_footed: bool = False) -> Difficulty: ...

    @property
    @abstractmethod
    def needs_both_hands(self) -> bool:
        """Whether it grapples worse without two free hands."""

    def immunity(self, maneuver: str) -> str | None:
        return immunity(self.creature, maneuver)

    def maneuver_situation(self, target: C, maneuver: str) -> list[Modifier]:
        """What the situation adds to the roll."""
        return self.creature.attack_situation(target, melee=True)

    def before_maneuver(self, target: C, maneuver: str) -> Setback | None:
        """What a provoking maneuver sets off before its roll, and what that takes from the roll."""
        return None

    def after_maneuver(self, target: C, maneuver: str, result: Check) -> None:
        """What a provoking maneuver sets off after its roll."""

    def must_beat(self, maneuver: str) -> bool:
        """Whether a tie fails."""
        return False

    def has_disadvantage(self, target: C, maneuver: str) -> bool:
        return False

    def limbs_for(self, maneuver: str, weapon: Weapon | None) -> Uses:
        return Uses.NOTHING

    @property
    def extra_legs(self) -> Modifier:
        """What its legs add against a trip or an overrun, beyond its CMD."""
        return Modifier("legs", 0)


def cmb_statistics(bonus: str, maneuvers: Sequence[str]) -> list[Statistic]:
    return [
        Statistic(
            "cmb", f"The {bonus} of its maneuver checks. It does not enter CMD.", by_maneuver=True, variants=maneuvers
        ),
        Statistic("cmd", "CMD.", by_maneuver=True, variants=maneuvers),
    ]
