"""A Pathfinder creature: what a grapple keeps it from, and how it dies."""

from collections.abc import Sequence
from typing import ClassVar, Self

from tussle.core.actions import Action
from tussle.core.modifiers import Modifier, total
from tussle.core.state import Gauge
from tussle.rulesets.d20.attacks import maneuvers_open_to
from tussle.rulesets.d20.checks import dc, roll_check
from tussle.rulesets.d20.sheet import Ability
from tussle.rulesets.d20.srd.conditions import STABLE
from tussle.rulesets.d20.srd.creature import SrdCreature
from tussle.rulesets.d20.stats import Stat
from tussle.rulesets.d20.weapons import Weapon
from tussle.rulesets.pf1.conditions import GRAPPLED
from tussle.rulesets.pf1.maneuvers import Pf1Maneuvers
from tussle.rulesets.pf1.options import Pf1Options
from tussle.rulesets.pf1.sheet import Maneuver, Pf1Sheet

IN_PLACE_OF_AN_ATTACK = (Maneuver.DISARM, Maneuver.SUNDER, Maneuver.TRIP)


class Pf1Creature(SrdCreature):
    sheet: Pf1Sheet
    options: Pf1Options

    maneuver_rules = Pf1Maneuvers
    ability_damage_step = 2
    enhancement_passes: ClassVar[dict[int, tuple[str, ...]]] = {
        3: ("cold-iron", "silver"),
        4: ("adamantine",),
        5: ("chaotic", "evil", "good", "lawful"),
    }

    def opportunity_options(self, provoker: Self) -> Sequence[Weapon | Action]:
        attacks = super().opportunity_options(provoker)
        return [*attacks, *maneuvers_open_to(self, provoker, IN_PLACE_OF_AN_ATTACK)] if attacks else ()

    def hindered_with(self, weapon: Weapon, target: Self) -> str | None:
        if weapon.two_handed and self.has(GRAPPLED):
            return f"{self} is grappled, and the {weapon.id} takes two hands"
        return None

    # Injury and death

    def hurt(self, damage: int, *, nonlethal: bool = False, unstoppable: bool = False) -> int:
        """A hit that penalties bring below 1 deals a point of nonlethal damage."""
        return super().hurt(damage, nonlethal=nonlethal or damage < 1, unstoppable=unstoppable)

    def lose_hp(self, amount: int, *, nonlethal: bool = False) -> None:
        """Nonlethal damage past its maximum hit points is lethal."""
        most, excess = self.sheet.hp, 0
        if nonlethal and amount > 0:
            excess = max(self.reading(Gauge.NONLETHAL, max(most - amount, 0), most) + amount - most, 0)
        super().lose_hp(amount - excess, nonlethal=nonlethal)
        if excess:
            self.table.note(f"{self} can take no more nonlethal damage, so the rest is lethal.")
            super().lose_hp(excess)
            self.lose(STABLE)

    @property
    def death_threshold(self) -> int:
        return 0 if self.sheet.swarm else -(self.sheet.constitution or 0)

    def stabilizes(self) -> bool:
        wounds = Modifier("hit points", self.reading(Gauge.HP, self.death_threshold + 1, -1))
        modifiers = [self.ability(Ability.CON), *self.use_modifiers(Stat.ABILITY_CHECK), wounds]
        modifiers += self.use_modifiers("check", "roll")
        needed = self.options.stabilize_dc
        # A natural 20 always succeeds, but a natural 1 is only a 1.
        automatic = 1 + total(modifiers) < needed
        return roll_check(self, "Constitution to stabilize", modifiers, dc(needed), automatic=automatic).succeeded
