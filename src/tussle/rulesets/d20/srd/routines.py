"""Printed routines: which one an attack belongs to, and which of its attacks comes next."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tussle.core.choices import Choice, Kind
from tussle.errors import Refused
from tussle.rulesets.d20.srd.abilities import RoutineEntry
from tussle.rulesets.d20.weapons import Weapon
from tussle.spelling import counted

if TYPE_CHECKING:
    from tussle.rulesets.d20.srd.creature import SrdCreature

_LEAST_SECONDARY_PENALTY = 2  # with Multiattack

ROUTINE = Choice("routine", Kind.NUMBER, "By which printed routine?", default="the first that will do", asked=False)


def attacks_of(attacker: SrdCreature, number: int) -> list[tuple[RoutineEntry, int]]:
    """Each attack of a routine, with its bonus."""
    return [(entry, bonus) for entry in attacker.sheet.routines[number - 1].attacks for bonus in entry.bonuses]


def routine_for(attacker: SrdCreature, weapon: Weapon | None) -> int:
    """The one that it has begun, or that the command names, or else the first with this weapon. 0 is none."""
    if not (routines := attacker.sheet.routines):
        return 0
    if named := attacker.table.stated(attacker.id, ROUTINE):
        if not 1 <= int(named) <= len(routines):
            raise Refused(f"{attacker} has {counted(len(routines), 'routine')}")
        if attacker.routine not in (0, int(named)):
            raise Refused(f"{attacker} has begun routine {attacker.routine}")
    if number := attacker.routine or int(named or 0):
        return number
    own = _own_id(attacker, weapon)
    return next(
        (number for number, one in enumerate(routines, 1) if any(entry.item == own for entry in one.attacks)), 0
    )


def _own_id(attacker: SrdCreature, weapon: Weapon | None) -> str:
    return weapon.item.sheet.id if weapon and weapon.item and weapon.item.owner == attacker.id else ""


def _next_with(attacker: SrdCreature, weapon: Weapon | None, number: int) -> tuple[RoutineEntry, int] | None:
    own = _own_id(attacker, weapon)
    with_it = [attack for attack in attacks_of(attacker, number) if attack[0].item == own]
    return next(iter(with_it[attacker.routine_attacks.count(own) :]), None)


def not_in_its_routine(attacker: SrdCreature, weapon: Weapon | None, number: int) -> str | None:
    if attacker.attacks or attacker.natural_attacks:
        return f"{attacker} has made other attacks, so it cannot begin a printed routine"
    if _next_with(attacker, weapon, number):
        return None
    if _own_id(attacker, weapon) in attacker.routine_attacks and weapon:
        return f"{attacker} has made all of its {weapon.id} attacks"
    return f"that is no attack of {attacker}'s routine {number}"


def as_next_in_routine(attacker: SrdCreature, weapon: Weapon) -> Weapon:
    """The weapon with the numbers of its next printed attack, if it has one."""
    if not (number := routine_for(attacker, weapon)) or not (found := _next_with(attacker, weapon, number)):
        return weapon
    return in_a_routine(weapon, *found)


def in_a_routine(weapon: Weapon, entry: RoutineEntry, bonus: int) -> Weapon:
    best = max(entry.bonuses)
    return weapon._replace(
        attack_total=best, later=bonus - best, damage_total=entry.damage_total or weapon.damage_total
    )


def is_a_lesser_attack(attacker: SrdCreature, weapon: Weapon) -> bool:
    """Whether its routine shows it to be off-hand or secondary, which a block does not say in words."""
    own = _own_id(attacker, weapon)
    routines = [attacker.sheet.routines[attacker.routine - 1]] if attacker.routine else attacker.sheet.routines
    entries = next((one.attacks for one in routines if any(entry.item == own for entry in one.attacks)), ())
    if not entries or weapon.tagged("unarmed"):
        return False
    limbs = {item.id for item in attacker.sheet.items if "natural" in item.tags and "unarmed" not in item.tags}
    if lead := next((entry.item for entry in entries if entry.item not in limbs), None):
        return own != lead
    best = max(max(entry.bonuses) for entry in entries)
    return all(max(entry.bonuses) <= best - _LEAST_SECONDARY_PENALTY for entry in entries if entry.item == own)


def count_in_routine(attacker: SrdCreature, weapon: Weapon | None, number: int) -> None:
    attacker.routine = number
    attacker.routine_attacks = tuple(sorted((*attacker.routine_attacks, _own_id(attacker, weapon))))


def printed_order(attacker: SrdCreature) -> Callable[[Weapon], int]:
    names = [entry.item for routine in attacker.sheet.routines for entry in routine.attacks]
    return lambda weapon: names.index(own) if (own := _own_id(attacker, weapon)) in names else len(names)
