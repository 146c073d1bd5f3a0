"""Weapon damage, with criticals and sneak attack."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from tussle.core.boons import use_modifiers
from tussle.core.modifiers import Modifier, total
from tussle.dice import Dice
from tussle.rulesets.d20.checks import roll_check
from tussle.rulesets.d20.conditions import BLINDED, Stat
from tussle.rulesets.d20.creature import Swing
from tussle.rulesets.d20.sheet import Ability
from tussle.rulesets.d20.srd.sheet import SrdItem
from tussle.rulesets.d20.srd.threats import S, flanks
from tussle.rulesets.d20.weapons import Weapon

if TYPE_CHECKING:
    from tussle.rulesets.d20.srd.creature import SrdCreature

POINT_BLANK = 6  # squares
_BARE_HANDS = SrdItem.model_construct(id="unarmed")


def details(weapon: Weapon) -> SrdItem:
    return cast("SrdItem", weapon.item.sheet) if weapon.item else _BARE_HANDS


def ordinary_damage(attacker: SrdCreature, weapon: Weapon) -> tuple[Dice, list[Modifier]]:
    """The dice and modifiers of a hit that is neither critical nor a sneak attack."""
    modifiers = [*attacker.modifiers(Stat.DAMAGE), weapon.broken]
    if weapon.damage_total:
        return weapon.damage_total, modifiers
    strength = attacker.ability(Ability.STR)
    if weapon.ranged and not weapon.tagged("thrown"):
        return weapon.dice, modifiers
    if strength.value > 0 and attacker.is_secondary(weapon):
        strength = Modifier("half Strength", strength.value // 2)
    elif strength.value > 0 and not weapon.ranged and attacker.puts_its_back_into(weapon):
        strength = Modifier("1½ Strength", strength.value * 3 // 2)
    return weapon.dice, [strength, *modifiers]


def greatest_damage(attacker: SrdCreature, weapon: Weapon) -> int:
    """The most that an ordinary hit can deal."""
    dice, modifiers = ordinary_damage(attacker, weapon)
    return max(
        dice.shown([die.sides if die.sign > 0 else 1 for die in dice.each_die]) + dice.flat + total(modifiers), 1
    )


def roll_damage(
    attacker: SrdCreature, weapon: Weapon, *, critical: bool = False, sneak: bool = False, bonus: Modifier | None = None
) -> int:
    """A critical rolls the dice and adds the modifiers several times over. Sneak attack is added once."""
    dice, modifiers = ordinary_damage(attacker, weapon)
    modifiers += use_modifiers(attacker, "damage")
    times = (2 if weapon.broken.value else details(weapon).multiplier) if critical else 1
    dice = Dice(dice.pools * times, dice.flat * times) + Dice.of(attacker.sheet.sneak if sneak else 0, 6)
    modifiers = [one._replace(value=one.value * times) for one in (*modifiers, *filter(None, [bonus]))]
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
    return target.off_guard_against(attacker) or target.falls_for_a_feint(attacker) or flanks(attacker, target)
