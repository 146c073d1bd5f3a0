"""What Sagas adds to a maneuver's roll, and what a failure provokes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tussle.core.modifiers import Difficulty, Modifier
from tussle.rulesets.d20.attacks import attack_of_opportunity
from tussle.rulesets.d20.checks import Check, Uses
from tussle.rulesets.d20.cmb.maneuvers import Maneuvers
from tussle.rulesets.d20.weapons import Weapon
from tussle.rulesets.sagas.cmab import LIMBS, MUST_BEAT, WITHIN_A_HOLD, cmab, cmd
from tussle.rulesets.sagas.options import SagasOptions

if TYPE_CHECKING:
    from tussle.rulesets.sagas.fighter import Fighter


class SagasManeuvers(Maneuvers["Fighter"]):
    options: SagasOptions
    chains_provoke = True

    def maneuver_bonus(self, maneuver: str, weapon: Weapon | None) -> list[Modifier]:
        return cmab(self.creature, maneuver)

    def maneuver_defense(self, maneuver: str, attacker: Fighter, *, flat_footed: bool = False) -> Difficulty:
        return cmd(self.creature, maneuver, attacker, flat_footed=flat_footed)

    @property
    def needs_both_hands(self) -> bool:
        return self.creature.sheet.humanoid

    def after_maneuver(self, target: Fighter, maneuver: str, result: Check) -> None:
        """The target of a failed maneuver may strike back, once the failure has had its own result."""
        if self.options.counterattacks and not result.succeeded:
            self.creature.table.afterwards(lambda: attack_of_opportunity(target, self.creature))

    def must_beat(self, maneuver: str) -> bool:
        return maneuver in MUST_BEAT and not self.options.ties_always_succeed

    def has_disadvantage(self, target: Fighter, maneuver: str) -> bool:
        if not self.creature.attacks_at_disadvantage or not self.options.grapple_hampers_maneuvers:
            return False
        return maneuver not in WITHIN_A_HOLD or target not in (*self.creature.holding, *self.creature.holders)

    def limbs_for(self, maneuver: str, weapon: Weapon | None) -> Uses:
        if weapon and weapon.in_hand:
            return Uses.BOTH_ARMS if weapon.two_handed else Uses.AN_ARM
        return LIMBS.get(maneuver, Uses.AN_ARM)

    @property
    def extra_legs(self) -> Modifier:
        legs = self.creature.sheet.legs
        return Modifier(f"{legs} legs", max(legs - 2, 0) * self.options.extra_leg_bonus, "extra_leg_bonus")
