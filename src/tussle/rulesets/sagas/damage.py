"""Rolling damage, and what a shield makes of it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tussle.core.modifiers import Modifier
from tussle.core.profiles import Profile, since_printed
from tussle.core.rolls import Roll
from tussle.dice import Dice
from tussle.rulesets.d20.sheet import Ability
from tussle.rulesets.d20.stats import TO_DAMAGE, Stat
from tussle.rulesets.d20.weapons import Weapon, fists

if TYPE_CHECKING:
    from tussle.rulesets.sagas.fighter import Fighter

_SHIELD_WEAR, _SHIELD_BREACH = 5, 10


def roll_damage(attacker: Fighter, weapon: Weapon, bonuses: Sequence[Modifier] = (), *, times: int = 1) -> Roll:
    """The dice, half the level and, in melee, Strength. `times` multiplies the dice alone."""

    def formula(profile: Profile) -> list[Modifier]:
        strength = [] if weapon.ranged else [profile.sheet.ability_modifiers[Ability.STR]]
        return [Modifier("half level", profile.sheet.level // 2), *strength]

    dice = weapon.damage_total or weapon.dice
    if not dice.pools:  # a fixed amount stands in for the dice
        dice, times = Dice(flat=dice.flat * times), 1
    own = since_printed(attacker, "items", formula, *TO_DAMAGE) if weapon.damage_total else formula(attacker.profile)
    modifiers = [*own, *attacker.use_modifiers(Stat.DAMAGE), weapon.broken, *bonuses, *attacker.use_modifiers("damage")]
    return attacker.roll(f"{weapon.id} damage", dice, modifiers, times)


def unarmed_damage(attacker: Fighter, dice: Dice | None = None, bonuses: Sequence[Modifier] = ()) -> Roll:
    weapon = fists(attacker)
    return roll_damage(attacker, weapon._replace(dice=dice or weapon.dice), bonuses)


def halved(attacker: Fighter, damage: Roll) -> int:
    half = damage.read(lambda result: result.total // 2)
    attacker.table.note(f"Half of that is {half}.")
    return half


def shielded(target: Fighter, damage: int) -> int:
    if not (rating := target.shield):
        return damage
    target.table.note(f"{target}'s shield stops {min(rating, damage)}.")
    target.shield = max(rating - (_SHIELD_BREACH if damage > rating else _SHIELD_WEAR), 0)
    return max(damage - rating, 0)
