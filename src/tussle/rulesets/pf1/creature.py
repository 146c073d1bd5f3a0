"""A Pathfinder creature: what conditions do to its CMB and CMD, what its maneuvers provoke, and how it dies."""

from collections.abc import Sequence
from typing import Self

from tussle.core.actions import Action, Foiled
from tussle.core.boons import use_modifiers
from tussle.core.modifiers import Difficulty, Modifier, total
from tussle.core.state import Gauge
from tussle.rulesets.d20.attacks import maneuvers_open_to
from tussle.rulesets.d20.checks import dc, roll_check
from tussle.rulesets.d20.cmb.check import CmbCreature
from tussle.rulesets.d20.conditions import Stat
from tussle.rulesets.d20.moving import cannot_run
from tussle.rulesets.d20.provoking import provoke
from tussle.rulesets.d20.sheet import Ability
from tussle.rulesets.d20.srd.conditions import STABLE
from tussle.rulesets.d20.srd.creature import SrdCreature
from tussle.rulesets.d20.weapons import Weapon
from tussle.rulesets.pf1.conditions import BY_A_LIMB, GRAPPLE, GRAPPLED
from tussle.rulesets.pf1.feats import GREATER, IMPROVED
from tussle.rulesets.pf1.formulas import cmb_ability, standing_cmb, standing_cmd
from tussle.rulesets.pf1.monsters import follow_through
from tussle.rulesets.pf1.options import Pf1Options
from tussle.rulesets.pf1.sheet import Maneuver, Pf1Sheet

MAINTAIN, ESCAPE = "maintain", "escape"

_GRAPPLE_CHECKS = (Maneuver.GRAPPLE, MAINTAIN, ESCAPE)
IN_PLACE_OF_AN_ATTACK = (Maneuver.DISARM, Maneuver.SUNDER, Maneuver.TRIP)


class Pf1Creature(SrdCreature, CmbCreature):
    sheet: Pf1Sheet
    options: Pf1Options

    def is_greater_at(self, maneuver: Maneuver) -> bool:
        return self.has_feat(GREATER.get(maneuver, ""))

    # CMB and CMD

    def _filed_under(self, check: str) -> str:
        """The maneuver whose feats and printed totals a check uses."""
        grappling = check == MAINTAIN or (check == ESCAPE and self.options.escape_is_a_grapple)
        return Maneuver.GRAPPLE if grappling else check

    def maneuver_bonus(self, maneuver: str, weapon: Weapon | None) -> list[Modifier]:
        ability = cmb_ability(self.sheet)
        if weapon and self.options.finesse_maneuvers and self.attack_ability(weapon) is Ability.DEX:
            ability = Ability.DEX
        parts = standing_cmb(self.sheet, self._filed_under(maneuver), ability, self.options)
        if ability is Ability.DEX:
            parts.append(self.dexterity_lost(self.ability(ability)))
        return [part for part in parts if maneuver != ESCAPE or part.rule != "grab_bonus"]

    def maneuver_situation(self, target: Self, maneuver: str) -> list[Modifier]:
        modifiers = super().maneuver_situation(target, maneuver)
        return [one for one in modifiers if maneuver not in _GRAPPLE_CHECKS or one.rule != GRAPPLED.name]

    def maneuver_defense(self, maneuver: str, attacker: Self, *, flat_footed: bool = False) -> Difficulty:
        fooled = maneuver != ESCAPE and self.falls_for_a_feint(attacker)
        off_guard = flat_footed or fooled or self.off_guard_against(attacker)
        parts = [
            *standing_cmd(self.sheet, self._filed_under(maneuver), self.options),
            self.dexterity_lost(self.dodging(flat_footed=off_guard)),
            Modifier("lost dodge", -max(self.sheet.ac_bonuses.get("dodge", 0), 0) * off_guard),
            *(one for one in self.ac_situation(attacker, melee=True) if one.value < 0),
        ]
        return Difficulty("CMD", parts)

    @property
    def extra_legs(self) -> Modifier:
        """Nothing more: its CMD by maneuver counts them already, whether printed or worked out."""
        return Modifier("legs", 0)

    def must_beat(self, maneuver: str) -> bool:
        return maneuver == Maneuver.TRIP and not self.options.trip_ties_succeed

    def immunity(self, maneuver: str) -> str | None:
        return f"{self} is immune to {maneuver}" if maneuver in self.sheet.immune else None

    # Attacks of opportunity

    def before_maneuver(self, target: Self, maneuver: str) -> Sequence[Modifier]:
        """Without the Improved feat the target strikes first, and its damage comes off the roll."""
        if self.has_feat(IMPROVED.get(maneuver, "")) or (maneuver == Maneuver.GRAPPLE and self.sheet.has_grab):
            return ()
        places = self.at, target.at
        damage = provoke(self, [target])
        if (self.at, target.at) != places:
            raise Foiled(f"{self} and {target} are no longer where they were")
        if maneuver in (Maneuver.DRAG, Maneuver.OVERRUN) and (reason := cannot_run(self)):
            raise Foiled(reason)
        return [Modifier("damage taken", -damage)]

    def opportunity_options(self, provoker: Self) -> Sequence[Weapon | Action]:
        attacks = super().opportunity_options(provoker)
        return [*attacks, *maneuvers_open_to(self, provoker, IN_PLACE_OF_AN_ATTACK)] if attacks else ()

    def after_hit(self, target: Self, weapon: Weapon) -> None:
        super().after_hit(target, weapon)
        follow_through(self, target, weapon)

    # Grappling

    @property
    def needs_both_hands(self) -> bool:
        return self.sheet.is_humanoid

    @property
    def wrestling(self) -> bool:
        """Whether it holds somebody with its whole body, and so is grappled itself."""
        return any(
            hold.holder == self.id and hold.kind == GRAPPLE.name and not hold.detail.endswith(BY_A_LIMB)
            for hold in self.table.state.holds
        )

    def conditions_from_holds(self) -> list[str]:
        # So that a `grappled` on a holder's sheet ends with the hold that it starts in.
        return super().conditions_from_holds() + [GRAPPLED.name] * self.wrestling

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
        return -(self.sheet.constitution or 0)

    def stabilizes(self) -> bool:
        wounds = Modifier("hit points", self.reading(Gauge.HP, self.death_threshold + 1, -1))
        modifiers = [self.ability(Ability.CON), *self.modifiers(Stat.ABILITY_CHECK), wounds]
        modifiers += use_modifiers(self, "check", "roll")
        needed = self.options.stabilize_dc
        # A natural 20 always succeeds, but a natural 1 is only a 1.
        automatic = 1 + total(modifiers) < needed
        return roll_check(self, "Constitution to stabilize", modifiers, dc(needed), automatic=automatic).succeeded
