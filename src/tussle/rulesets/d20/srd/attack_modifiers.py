"""What its place in a full attack, and the distance of a shot, do to an attack roll."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tussle.core.modifiers import Modifier
from tussle.rulesets.d20.conditions import HELPLESS
from tussle.rulesets.d20.srd.damage import is_always_secondary, is_secondary
from tussle.rulesets.d20.srd.hooks import penalty_into_melee
from tussle.rulesets.d20.srd.items import details
from tussle.rulesets.d20.weapons import Weapon

if TYPE_CHECKING:
    from tussle.rulesets.d20.srd.creature import SrdCreature


def later_attack(attacker: SrdCreature) -> Modifier:
    """What comes off the attack that it has just paid for, as the second or later of a full attack."""
    return Modifier("later attack", 0 if attacker.reacting else -5 * max(attacker.attacks - 1, 0))


def place_in_a_full_attack(attacker: SrdCreature, weapon: Weapon) -> Modifier:
    if weapon.later is not None:
        return Modifier("later attack", weapon.later)
    if not weapon.natural:
        return later_attack(attacker)
    counted_already = is_always_secondary(attacker, weapon) or weapon.attack_total is not None
    return Modifier("secondary", -5 * (is_secondary(attacker, weapon) and not counted_already))


def shooting(shooter: SrdCreature, weapon: Weapon, target: SrdCreature) -> list[Modifier]:
    increments = max(shooter.distance_to(target) - 1, 0) // (details(weapon).range or 1)
    modifiers = [Modifier("range", -shooter.options.range_penalty * increments, "range_penalty")]
    engaged = [ally for ally in shooter.allies if ally is not target and _in_melee(ally, target)]
    if engaged:
        modifiers.append(Modifier("into melee", -penalty_into_melee(shooter, target, engaged), "into_melee_penalty"))
    return modifiers


def _in_melee(one: SrdCreature, other: SrdCreature) -> bool:
    if one.has(HELPLESS) or other.has(HELPLESS):
        return False
    return one.distance_to(other) <= 1 or bool(one.threatening(other.space) or other.threatening(one.space))
