"""The plain attack, and the cost and the weapons of whatever stands in for one."""

from dataclasses import dataclass

from tussle.core.actions import Role, action, why_not
from tussle.core.movement import beyond_reach
from tussle.rulesets.common.cover import COVER
from tussle.rulesets.common.economy import ACTIONS, FULL_ROUND, STANDARD, ActionCost
from tussle.rulesets.common.gear import WITH
from tussle.rulesets.common.requirements import in_reach
from tussle.rulesets.d20.attacks import COUNTER, make_attack
from tussle.rulesets.d20.moving import CHARGE, charge, charge_bonus
from tussle.rulesets.d20.weapons import (
    Weapon,
    cannot_hit,
    choose_weapon,
    keep_hold_of,
    not_melee,
    not_ready,
    reach_in_melee,
    weapons,
)
from tussle.rulesets.sagas.conditions import GRAPPLED
from tussle.rulesets.sagas.fighter import Fighter


@dataclass(frozen=True)
class _AnAttack:
    """A standard action, or in a grapple a full-round one."""

    is_a_maneuver: bool
    payable_by = ACTIONS

    def _now(self, attacker: Fighter) -> ActionCost:
        exempt = self.is_a_maneuver and not attacker.options.grapple_hampers_maneuvers
        return FULL_ROUND if attacker.has(GRAPPLED) and not exempt else STANDARD

    def shortfall(self, attacker: Fighter) -> str | None:
        return self._now(attacker).shortfall(attacker)

    def pay(self, attacker: Fighter) -> None:
        self._now(attacker).pay(attacker)

    def __str__(self) -> str:
        return "a standard action; in a grapple, a full-round action"


AN_ATTACK = _AnAttack(is_a_maneuver=True)


def cannot_swing(attacker: Fighter, weapon: Weapon, target: Fighter) -> str | None:
    """Why a maneuver cannot be made with a weapon."""
    reason = not_ready(attacker, weapon) or attacker.hindered_with(weapon, target)
    return reason or beyond_reach(attacker, target, reach_in_melee(attacker, weapon))


def in_reach_of_a_weapon(attacker: Fighter, target: Fighter) -> str | None:
    """The target is within your reach, or that of a melee weapon that you can use."""
    too_far = why_not(in_reach, attacker, target)
    return too_far if too_far and all(cannot_swing(attacker, one, target) for one in weapons(attacker)) else None


@action(
    cost=_AnAttack(is_a_maneuver=False),
    choices=[WITH, CHARGE, COVER, COUNTER],
    rolls="the attack (two d20 with Disadvantage), d100 if blinded, the damage",
    role=Role.STRIKE,
)
def attack(attacker: Fighter, target: Fighter) -> None:
    """Base attack and Strength (at range, Dexterity) against General Defense. A tie hits, a natural 1
    misses, and a natural 20 hits and doubles the damage dice. In a grapple you have Disadvantage, and
    must be unarmed or use a light weapon. If you are held, the target must be within your reach."""
    squares = 0
    if attacker.wishes(CHARGE):
        weapon = choose_weapon(attacker, lambda one: not_ready(attacker, one) or not_melee(one))
        squares = charge(attacker, target, weapon.reach)
        keep_hold_of(attacker, weapon)
    else:
        weapon = choose_weapon(
            attacker, lambda one: attacker.hindered_with(one, target) or cannot_hit(attacker, one, target)
        )
    make_attack(
        attacker, target, weapon, [charge_bonus(attacker, squares)], disadvantage=attacker.attacks_at_disadvantage
    )
