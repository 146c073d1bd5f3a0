"""What one attack costs, and how many a turn allows."""

from tussle.core.remarks import Paid
from tussle.errors import Refused
from tussle.rulesets.common.economy import STANDARD
from tussle.rulesets.d20.srd.creature import SrdCreature
from tussle.rulesets.d20.srd.items import details
from tussle.rulesets.d20.srd.routines import count_in_routine, not_in_its_routine, routine_for
from tussle.rulesets.d20.weapons import Weapon
from tussle.spelling import counted

_MOST_ATTACKS = 4


def has_attacked(attacker: SrdCreature) -> bool:
    return bool(attacker.attacks or attacker.natural_attacks or attacker.routine)


def no_attack_left(attacker: SrdCreature, weapon: Weapon | None) -> str | None:
    """Why a full attack has no more with this weapon, whatever actions are left."""
    if number := routine_for(attacker, weapon):
        return not_in_its_routine(attacker, weapon, number)
    if weapon and weapon.natural:
        if attacker.natural_attacks.count(weapon.id) >= details(weapon).count:
            return f"{attacker} has made all of its {weapon.id} attacks"
    elif attacker.natural_attacks:
        return "other attacks must come before those with natural weapons"
    elif attacker.attacks >= min(max((attacker.sheet.bab + 4) // 5, 1), _MOST_ATTACKS):
        return f"base attack {attacker.sheet.bab:+} gives only {counted(attacker.attacks, 'attack')}"
    return None


def count_attack(attacker: SrdCreature, weapon: Weapon | None) -> None:
    if number := routine_for(attacker, weapon):
        count_in_routine(attacker, weapon, number)
    elif weapon and weapon.natural:
        attacker.natural_attacks = tuple(sorted((*attacker.natural_attacks, weapon.id)))
    else:
        attacker.attacks += 1


class AnAttack:
    """The cost of one attack. The first is a standard action; a second makes it a full attack, and takes the move."""

    payable_by = ("attacks",)

    def shortfall(self, attacker: SrdCreature, weapon: Weapon | None = None) -> str | None:
        if not has_attacked(attacker):
            return STANDARD.shortfall(attacker) or no_attack_left(attacker, weapon)
        if reason := no_attack_left(attacker, weapon):
            return reason
        if attacker.restricted:
            return f"{attacker} has only one action in a turn, and so only one attack"
        if not attacker.full_attack and not attacker.move:
            return f"a second attack takes the move action, which {attacker} has spent"
        return None

    def pay(self, attacker: SrdCreature, weapon: Weapon | None = None) -> None:
        if reason := self.shortfall(attacker, weapon):
            raise Refused(reason)
        if has_attacked(attacker):
            attacker.full_attack, attacker.move = 1, 0
            attacker.table.log(Paid(attacker.id, "another attack of a full attack"))
        else:
            STANDARD.pay(attacker)
        count_attack(attacker, weapon)

    def __str__(self) -> str:
        return "an attack"


ATTACK = AnAttack()
