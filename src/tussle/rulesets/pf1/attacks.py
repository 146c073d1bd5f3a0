"""The attack, and giving one up for a Disarm, a Sunder or a Trip."""

from dataclasses import replace

from tussle.core.modifiers import Modifier
from tussle.rulesets.d20.srd import attacking
from tussle.rulesets.d20.srd.attack_modifiers import later_attack
from tussle.rulesets.d20.srd.damage import is_secondary
from tussle.rulesets.d20.weapons import Weapon, not_melee
from tussle.rulesets.pf1 import monsters
from tussle.rulesets.pf1.creature import Pf1Creature

A_MELEE_ATTACK = "a melee attack, or an attack of opportunity; with `charge=true`, a full-round action"

attack = replace(
    attacking.attack,
    description=f"{attacking.attack.description} A hit may allow a monster's free trip, grab, pull or push.",
    choices={**attacking.attack.choices, **{choice.name: choice for choice in monsters.CHOICES}},
    rolls=f"{attacking.attack.rolls}, then any trip, grab, constrict, pull and push",
)


def give_up_an_attack(attacker: Pf1Creature, target: Pf1Creature) -> tuple[Weapon, list[Modifier]]:
    """Spend a melee attack on a maneuver. Returns its weapon, and what that attack would have had on its roll."""
    weapon, charging = attacking.open_attack(attacker, target, not_melee)
    place = Modifier("secondary", -5 * is_secondary(attacker, weapon)) if weapon.natural else later_attack(attacker)
    return weapon, [place, charging]
