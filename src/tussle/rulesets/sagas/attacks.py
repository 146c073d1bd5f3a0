"""The plain attack."""

from tussle.core.actions import AtLeast, action
from tussle.rulesets.common.cover import COVER
from tussle.rulesets.common.economy import FULL_ROUND, STANDARD
from tussle.rulesets.common.gear import WITH
from tussle.rulesets.d20.attacks import COUNTER, make_attack
from tussle.rulesets.d20.moving import CHARGE, charge, charge_bonus
from tussle.rulesets.d20.weapons import Weapon, cannot_hit, choose_weapon, not_melee, not_ready
from tussle.rulesets.sagas.conditions import GRAPPLED
from tussle.rulesets.sagas.fighter import Fighter


def too_big_for_a_grapple(attacker: Fighter, weapon: Weapon) -> str | None:
    if attacker.has(GRAPPLED) and not weapon.light:
        return f"{attacker} is grappled, and the {weapon.id} is not a light, one-handed weapon"
    return None


@action(
    cost=AtLeast(STANDARD, "a standard action; in a grapple, a full-round action"),
    choices=[WITH, CHARGE, COVER, COUNTER],
    rolls="the attack (two d20 with Disadvantage), d100 if blinded, the damage",
)
def attack(attacker: Fighter, target: Fighter) -> None:
    """Base attack and Strength (at range, Dexterity) against General Defense. A tie hits, a natural 1
    misses, and a natural 20 hits and doubles the damage dice. In a grapple you have Disadvantage, and
    must be unarmed or use a light weapon."""
    grappled = attacker.has(GRAPPLED)
    (FULL_ROUND if grappled else STANDARD).pay(attacker)
    squares = 0
    if attacker.wishes(CHARGE):
        weapon = choose_weapon(attacker, lambda one: not_ready(attacker, one) or not_melee(one))
        squares = charge(attacker, target, weapon.reach)
    else:
        weapon = choose_weapon(
            attacker,
            lambda one: too_big_for_a_grapple(attacker, one) or cannot_hit(attacker, one, target),
        )
    make_attack(attacker, target, weapon, [charge_bonus(attacker, squares)], disadvantage=grappled)
