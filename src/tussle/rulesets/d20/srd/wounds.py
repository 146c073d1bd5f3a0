"""Landing damage: what kind it is, and what of it gets past damage reduction and resistance."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tussle.core.modifiers import Modifier
from tussle.core.profiles import Profile, since_printed
from tussle.core.traits import Trait
from tussle.rulesets.d20.srd.abilities import SpecialDamage, passes
from tussle.rulesets.d20.srd.damage import extra_dice, is_harmless, share_of_strength
from tussle.rulesets.d20.srd.hooks import damage_that_tells
from tussle.rulesets.d20.srd.items import SrdItem, details
from tussle.rulesets.d20.weapons import Weapon, fists
from tussle.spelling import listing

if TYPE_CHECKING:
    from tussle.rulesets.d20.srd.creature import SrdCreature
from collections.abc import Set

BY_A_WEAPON = "weapon"
_STRIKES_AS = {1: ("magic",), 6: ("epic",)}


def qualities_of(attacker: SrdCreature, weapon: Weapon) -> frozenset[str]:
    """All that a defence can ask of a blow. A natural weapon is as magic or epic as its owner's own reduction needs."""
    item, sheet = details(weapon), attacker.sheet
    found = {item.damage_type or BY_A_WEAPON, *item.tags, *["touch"] * item.touch, *["incorporeal"] * sheet.incorporeal}
    for least, more in (_STRIKES_AS | attacker.enhancement_passes).items():
        found.update(more if item.enhancement >= least else ())
    if weapon.natural or not weapon.item:
        own = {need for needs in sheet.dr_passed_by for need in needs}
        found |= {"magic", "epic"} if "epic" in own else own & {"magic"}
    return frozenset(found)


def reduction(target: SrdCreature, qualities: Set[str] = frozenset([BY_A_WEAPON])) -> int:
    """Its best damage reduction against a kind of damage. None stops energy, or a touch."""
    sheet = target.sheet
    if not (sheet.dr or sheet.more_dr) or BY_A_WEAPON not in qualities or "touch" in qualities:
        return 0
    each = [(sheet.dr, sheet.dr_passed_by), *((more.dr, more.passed_by) for more in sheet.more_dr)]
    return max((amount for amount, needed in each if not passes(qualities, needed)), default=0)


def reduction_against(target: SrdCreature, attacker: SrdCreature, weapon: Weapon) -> int:
    """The damage reduction that a weapon meets."""
    return reduction(target, qualities_of(attacker, weapon))


def hurt_with(
    target: SrdCreature, damage: int, qualities: Set[str], *, nonlethal: bool = False, unstoppable: bool = False
) -> int:
    target.hurt_by = qualities
    try:
        return target.hurt(damage, nonlethal=nonlethal, unstoppable=unstoppable)
    finally:
        del target.hurt_by


def wound_with(
    attacker: SrdCreature,
    target: SrdCreature,
    weapon: Weapon,
    damage: int,
    *,
    nonlethal: bool = False,
    unstoppable: bool = False,
) -> int:
    """Land a weapon's damage, then any energy that comes with it, and name whatever else it does."""
    item, dealt = details(weapon), 0
    if not is_harmless(weapon):
        dealt = hurt_with(target, damage, qualities_of(attacker, weapon), nonlethal=nonlethal, unstoppable=unstoppable)
    return dealt + _what_else(attacker, target, weapon.id, item)


def deal(
    monster: SrdCreature, target: SrdCreature, ability: str, special: SpecialDamage, *, halved: bool = False
) -> None:
    """Roll and land the damage of an ability such as rend. A printed one has 1½ Strength in it."""

    def strength(profile: Profile) -> list[Modifier]:
        return [share_of_strength(profile, "one-and-a-half")]

    if special.damage:
        moved = since_printed(monster, ability, strength) if ability in monster.sheet.printed_totals else []
        roll = monster.roll(f"{ability} damage", special.damage + extra_dice(special.plus), moved)
        if (damage := roll.read(lambda result: result.total // (1 + halved))) > 0:
            if halved:
                target.table.note(f"{target} saves for half: {damage}.")
            body = qualities_of(monster, fists(monster)) - {BY_A_WEAPON}
            hurt_with(target, damage, body | {special.damage_type or BY_A_WEAPON})
    _what_else(monster, target, ability, special, halved=halved)


def _what_else(
    attacker: SrdCreature, target: SrdCreature, name: str, source: SrdItem | SpecialDamage, *, halved: bool = False
) -> int:
    dealt = 0
    for extra in (extra for extra in source.plus if extra.damage_type):
        roll = attacker.roll(f"{extra.damage_type} damage", extra.damage)
        if (damage := roll.read(lambda result: result.total // (1 + halved))) > 0:
            magical = {"magic"} if getattr(source, "enhancement", 0) else set()
            dealt += hurt_with(target, damage, {extra.damage_type, *magical})
    if source.reminders:
        attacker.table.note(f"Reminder: {attacker}'s {name} also has {listing(source.reminders)}, for you to apply.")
    return dealt


def _by_type(usual: Callable[..., int], target: SrdCreature, damage: int, qualities: Set[str]) -> int:
    sheet, damage = target.sheet, usual(target, damage, qualities)
    if immune := qualities & set(sheet.immune_to):
        target.table.note(f"{target} is immune to {min(immune)}.")
        return 0
    if weak := qualities & set(sheet.vulnerable_to):
        damage = damage * 3 // 2
        target.table.note(f"{target} is vulnerable to {min(weak)}, which makes that {damage}.")
    if stopped := min(max((sheet.resist.get(kind, 0) for kind in qualities), default=0), damage):
        target.table.note(f"{target}'s resistance stops {stopped}.")
    return damage - stopped


RESISTANCES = Trait(
    "resistances",
    "`resist`, `immune_to` and `vulnerable_to` change the damage of those types.",
    on_sheets=lambda sheet: sheet.resist or sheet.immune_to or sheet.vulnerable_to,
    changes={damage_that_tells: _by_type},
)
