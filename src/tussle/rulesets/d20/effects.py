"""The attack roll of an effect, in any d20 game."""

from tussle.core.effects import attack_terms
from tussle.core.modifiers import Difficulty
from tussle.core.stats import Matchup
from tussle.dice import Dice
from tussle.rulesets.common.effects import PaidInActions
from tussle.rulesets.d20.attacks import C
from tussle.rulesets.d20.checks import roll_check, unless_blind
from tussle.rulesets.d20.conditions import GUARDED
from tussle.rulesets.d20.weapons import fists


class D20Effects(PaidInActions[C]):
    def defense(self, attacker: C, target: C, against: str, *, melee: bool) -> Difficulty:
        weapon = fists(attacker)._replace(ranged=not melee)
        return target.defense_against(attacker, weapon, touch=against == "touch")

    def hits(self, attacker: C | None, target: C, label: str, attack: Dice, against: str) -> bool:
        melee = not attacker or attacker.distance_to(target) <= attacker.sheet.reach
        with Matchup(attacker or target, target):
            defense = self.defense(attacker or target, target, against, melee=melee)
            target.lose(GUARDED)
            if not attacker:
                return roll_check(target, label, attack_terms(attack), defense, automatic=True).succeeded
            modifiers = [*attack_terms(attack), *attacker.attack_situation(target, melee=melee)]
            roll = attacker.check(label, modifiers, defense, attack=True, disadvantage=attacker.attacks_at_disadvantage)
        return unless_blind(attacker, roll).succeeded
