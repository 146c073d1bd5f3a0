"""Weapon damage, with criticals and sneak attack."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, cast

from tussle.core.modifiers import Modifier, total
from tussle.core.profiles import Profile, since_printed
from tussle.core.stats import Matchup
from tussle.dice import Dice
from tussle.rulesets.d20.checks import roll_check
from tussle.rulesets.d20.conditions import BLINDED
from tussle.rulesets.d20.creature import Swing
from tussle.rulesets.d20.sheet import Ability
from tussle.rulesets.d20.srd.defenses import falls_for_a_feint
from tussle.rulesets.d20.srd.sheet import SrdItem
from tussle.rulesets.d20.srd.threats import S, flanks
from tussle.rulesets.d20.stats import TO_DAMAGE
from tussle.rulesets.d20.weapons import Weapon, weapons

if TYPE_CHECKING:
    from tussle.rulesets.d20.srd.creature import SrdCreature

POINT_BLANK = 6  # squares
_BARE_HANDS = SrdItem.model_construct(id="unarmed")


def details(weapon: Weapon) -> SrdItem:
    return cast("SrdItem", weapon.item.sheet) if weapon.item else _BARE_HANDS


def is_secondary(attacker: SrdCreature, weapon: Weapon) -> bool:
    """Natural weapons also become secondary after any other attack in the turn."""
    return weapon.natural and (details(weapon).secondary or bool(attacker.attacks and not attacker.reacting))


def takes_its_whole_strength(attacker: SrdCreature, weapon: Weapon) -> bool:
    """Whether it adds half as much Strength again: with two hands, or with its only natural attack."""
    if weapon.natural:
        return sum(details(one).count for one in weapons(attacker) if one.natural) == 1
    return weapon.two_handed and not details(weapon).light and not weapon.ranged


def _strength(attacker: SrdCreature, weapon: Weapon, profile: Profile) -> list[Modifier]:
    strength = profile.sheet.ability_modifiers[Ability.STR]
    if weapon.ranged and not weapon.tagged("thrown"):
        return []
    if strength.value > 0 and is_secondary(attacker, weapon):
        return [Modifier("half Strength", strength.value // 2)]
    if strength.value > 0 and takes_its_whole_strength(attacker, weapon):
        return [Modifier("1½ Strength", strength.value * 3 // 2)]
    return [strength]


def ordinary_damage(attacker: SrdCreature, weapon: Weapon) -> tuple[Dice, list[Modifier]]:
    """The dice of a hit that is neither critical nor a sneak attack, and what its Strength and weapon add."""
    strength = partial(_strength, attacker, weapon)
    if weapon.damage_total:
        return weapon.damage_total, [*since_printed(attacker, "items", strength, *TO_DAMAGE), weapon.broken]
    return weapon.dice, [*strength(attacker.profile), weapon.broken]


def greatest_damage(attacker: SrdCreature, weapon: Weapon) -> int:
    """The most that an ordinary hit can deal."""
    with Matchup(attacker, None, weapon):
        dice, modifiers = ordinary_damage(attacker, weapon)
        modifiers += attacker.modifiers(*TO_DAMAGE)
    return max(
        dice.shown([die.sides if die.sign > 0 else 1 for die in dice.each_die]) + dice.flat + total(modifiers), 1
    )


def roll_damage(
    attacker: SrdCreature, weapon: Weapon, target: SrdCreature, *, critical: bool = False, sneak: bool = False
) -> int:
    """A critical rolls the dice and adds the modifiers several times over. Sneak attack is added once."""
    with Matchup(attacker, target, weapon):
        dice, modifiers = ordinary_damage(attacker, weapon)
        modifiers += attacker.use_modifiers(*TO_DAMAGE)
    times = (2 if weapon.broken.value else details(weapon).multiplier) if critical else 1
    dice = Dice(dice.pools * times, dice.flat * times) + Dice.of(attacker.sheet.sneak if sneak else 0, 6)
    modifiers = [one._replace(value=one.value * times) for one in modifiers]
    label = (
        f"{weapon.id} damage{f' ×{times}' * critical}{' with sneak attack' * (sneak and bool(attacker.sheet.sneak))}"
    )
    return attacker.roll(label, dice, modifiers).total


def confirms_critical(attacker: S, target: S, swing: Swing) -> bool:
    least = 20 if swing.weapon.broken.value else details(swing.weapon).threat
    if target.sheet.crit_immune or not swing.check.roll.read(lambda result: (result.natural or 0) >= least):
        return False
    return roll_check(attacker, "to confirm a critical", swing.modifiers, swing.defense, automatic=True).succeeded


def open_to_sneak_attack(attacker: S, target: S, weapon: Weapon) -> bool:
    if not attacker.sheet.sneak or target.sheet.crit_immune or attacker.has(BLINDED):
        return False
    if weapon.ranged:
        return attacker.distance_to(target) <= POINT_BLANK and target.off_guard_against(attacker)
    return target.off_guard_against(attacker) or falls_for_a_feint(target, attacker) or flanks(attacker, target)
