"""What Pathfinder adds to a maneuver's roll and to CMD, and what a maneuver provokes."""

from collections.abc import Sequence

from tussle.core.actions import Foiled
from tussle.core.modifiers import Difficulty, Modifier
from tussle.core.rolls import Setback
from tussle.core.stats import narrowed
from tussle.rulesets.d20.cmb.maneuvers import Maneuvers
from tussle.rulesets.d20.hooks import attack_ability, provokes_by
from tussle.rulesets.d20.moving import cannot_run
from tussle.rulesets.d20.provoking import lay_open
from tussle.rulesets.d20.sheet import Ability
from tussle.rulesets.d20.srd.creature import SrdCreature
from tussle.rulesets.d20.srd.defenses import falls_for_a_feint
from tussle.rulesets.d20.stats import WORN, toward_a_defense
from tussle.rulesets.d20.weapons import Weapon
from tussle.rulesets.pf1.formulas import REACH_CMD, cmb_ability, cmb_with, standing_cmb, standing_cmd
from tussle.rulesets.pf1.options import Pf1Options
from tussle.rulesets.pf1.sheet import Maneuver

MAINTAIN, ESCAPE = "maintain", "escape"
GRAPPLE_CHECKS = (Maneuver.GRAPPLE, MAINTAIN, ESCAPE)


class Pf1Maneuvers(Maneuvers[SrdCreature]):
    options: Pf1Options

    def _filed_under(self, check: str) -> str:
        """The maneuver whose feats and printed totals a check uses."""
        grappling = check == MAINTAIN or (check == ESCAPE and self.options.escape_is_a_grapple)
        return Maneuver.GRAPPLE if grappling else check

    def maneuver_bonus(self, maneuver: str, weapon: Weapon | None) -> list[Modifier]:
        attacker, maneuver = self.creature, self._filed_under(maneuver)
        ability = cmb_ability(attacker.profile)
        if weapon and self.options.finesse_maneuvers and attack_ability(attacker.profile, weapon) is Ability.DEX:
            ability = Ability.DEX
        return [
            *(cmb_with(attacker, maneuver, weapon, ability) if weapon else standing_cmb(attacker, maneuver)),
            *attacker.use_modifiers("cmb", narrowed("cmb", maneuver)),
            *([attacker.dexterity_lost(attacker.ability(ability))] if ability is Ability.DEX else ()),
        ]

    def maneuver_defense(self, maneuver: str, attacker: SrdCreature, *, flat_footed: bool = False) -> Difficulty:
        target, filed_under = self.creature, self._filed_under(maneuver)
        fooled = maneuver != ESCAPE and falls_for_a_feint(target, attacker)
        off_guard, on_the_sheet = flat_footed or fooled or target.off_guard_against(attacker), target.sheet.ac_bonuses

        def counted(modifiers: Sequence[Modifier]) -> list[Modifier]:
            reaching = toward_a_defense(modifiers, off_guard=off_guard, ignoring=WORN)
            return target.ruleset.stacking.beyond(reaching, {kind: on_the_sheet.get(kind, 0) for kind in REACH_CMD})

        from_ac = [one for one in target.ac_situation(attacker, melee=True) if one.value < 0 or one.type in REACH_CMD]
        parts = [
            *standing_cmd(target, filed_under),
            *counted(target.use_modifiers("cmd", narrowed("cmd", filed_under))),
            target.dexterity_lost(target.dodging(flat_footed=off_guard)),
            Modifier("lost dodge", -max(on_the_sheet.get("dodge", 0), 0) * off_guard),
            *counted([*from_ac, *target.use_modifiers("defense")]),
        ]
        return Difficulty("CMD", target.ruleset.stacking.apply(parts))

    @property
    def needs_both_hands(self) -> bool:
        return self.creature.sheet.is_humanoid

    def must_beat(self, maneuver: str) -> bool:
        return maneuver == Maneuver.TRIP and not self.options.trip_ties_succeed

    def before_maneuver(self, target: SrdCreature, maneuver: str) -> Setback | None:
        """The target strikes first, and its damage comes off the roll."""
        attacker = self.creature
        if not provokes_by(attacker, maneuver):
            return None
        places = attacker.at, target.at
        (damage,) = lay_open(attacker, [target], read_later=True)
        if (attacker.at, target.at) != places:
            raise Foiled(f"{attacker} and {target} are no longer where they were")
        if maneuver in (Maneuver.DRAG, Maneuver.OVERRUN) and (reason := cannot_run(attacker)):
            raise Foiled(reason)
        return Setback("damage taken", damage)
