"""What a hostage can be threatened with: a weapon that can hurt it, or a deadly method."""

from __future__ import annotations

from typing import Any

from tussle.addons.capture.options import rules_of
from tussle.authoring import PIN, Refused, SrdCreature, Weapon, cannot_attack_with, greatest_damage, parse_dice, weapons
from tussle.authoring.d20 import reduction_against

_NOTHING = parse_dice("0")


def is_deadly(method: Weapon) -> bool:
    return bool(method.item and getattr(method.item.sheet, "deadly", False))


def effect_damage(method: Weapon) -> Any:
    """The dice of a deadly item's effect, if it deals damage."""
    effect = getattr(method.item.sheet, "effect", None) if method.item else None
    return effect and effect.damage


def methods(creature: SrdCreature) -> list[Weapon]:
    """Its weapons, with any deadly items that have no damage of their own, such as a vial. Held ones come first."""
    others = (
        Weapon(item.id, _NOTHING, creature.sheet.reach, item=item, damage_total=_NOTHING)
        for item in creature.items
        if not item.sheet.damage
    )
    return sorted([*weapons(creature), *filter(is_deadly, others)], key=lambda method: not method.in_hand)


def method_named(creature: SrdCreature, name: str) -> Weapon | None:
    """One of its methods, if that is still ready to use."""
    for method in methods(creature):
        if method.id == name and (not (item := method.item) or item.part_of_body or item.hands >= item.grip):
            return method
    return None


def cannot_threaten_with(captor: SrdCreature, method: Weapon, target: SrdCreature) -> str | None:
    if not captor.armed_with(method):
        return f"{captor} needs a weapon, a deadly method or Improved Unarmed Strike"
    if reason := _cannot_wield(captor, method, target):
        return reason
    if not is_deadly(method) and greatest_damage(captor, method) <= (dr := reduction_against(target, captor, method)):
        return f"{captor}'s {method.id} attack cannot get through {target}'s damage reduction of {dr}"
    return None


def _cannot_wield(captor: SrdCreature, method: Weapon, target: SrdCreature) -> str | None:
    if not captor.hold_on(target, PIN):
        return cannot_attack_with(captor, method, target)
    if rules_of(captor).any_weapon_from_pin and method_named(captor, method.id):
        return None

    # The post lifts a ban on a pinner's weapons, but not the limits of a grapple: so ask as if there were no pin.
    def without_the_pin() -> None:
        captor.let_go(target, PIN)
        if reason := cannot_attack_with(captor, method, target):
            raise Refused(reason)

    return captor.table.objection(without_the_pin)


def fights_unarmed(creature: SrdCreature) -> bool:
    """Whether its bare hands count as a weapon, as they do with Improved Unarmed Strike."""
    return creature.armed_with(weapons(creature)[-1])


def cannot_strike_with(captor: SrdCreature, method: Weapon, captive: SrdCreature) -> str | None:
    """The weapon that made a capture is in place already, so only a grapple other than the captor's pin stops it."""
    return None if captor.hold_on(captive, PIN) else captor.hindered_with(method, captive)
