"""The steps of 3.5 and Pathfinder that a trait can change."""

from __future__ import annotations

from collections.abc import Sequence, Set
from typing import TYPE_CHECKING

from tussle.core.hooks import Moment, Step
from tussle.dice.pools import Dice
from tussle.rulesets.common.economy import STANDARD, ActionCost
from tussle.rulesets.d20.conditions import FLAT_FOOTED, GRAPPLED
from tussle.rulesets.d20.srd.items import details
from tussle.rulesets.d20.weapons import Weapon

if TYPE_CHECKING:
    from tussle.rulesets.d20.srd.creature import SrdCreature


@Step
def is_armed_with(creature: SrdCreature, weapon: Weapon) -> bool:
    """Whether this counts as a weapon, as bare hands do not, nor a printed punch that only bruises."""
    return weapon.item is not None and not (weapon.tagged("unarmed") and weapon.tagged("nonlethal"))


@Step
def threatens_squares(creature: SrdCreature) -> bool:
    """Whether it is free to threaten any."""
    return not creature.status.disabled_by and not creature.has(GRAPPLED)


@Step
def is_caught_unready(creature: SrdCreature) -> bool:
    """Whether it is too surprised to make an attack of opportunity."""
    return creature.has(FLAT_FOOTED)


@Step
def penalty_into_melee(shooter: SrdCreature, target: SrdCreature, engaged: Sequence[SrdCreature]) -> int:
    """What comes off a shot at a target that is in melee with these allies."""
    return shooter.options.into_melee_penalty


@Step
def cost_to_feint(feinter: SrdCreature) -> ActionCost:
    """The action that a feint takes."""
    return STANDARD


@Step
def can_be_flanked(target: SrdCreature) -> bool:
    """Whether enemies on opposite sides have their bonus against it."""
    return not target.sheet.flank_immune


@Step
def inability(attacker: SrdCreature, maneuver: str) -> str | None:
    """Why it cannot make a maneuver at all."""
    return None


@Step
def escapes_freely(captive: SrdCreature) -> bool:
    """Whether it gets out of a hold with no roll."""
    return False


@Step
def grabs_with(monster: SrdCreature, weapon: Weapon) -> bool:
    """Whether a hit with this weapon allows a free grapple."""
    return details(weapon).grabs


@Step
def weapon_dice(attacker: SrdCreature, weapon: Weapon, dice: Dice) -> Dice:
    """What it rolls for a weapon's damage, given what its sheet says."""
    return dice


@Step
def damage_that_tells(target: SrdCreature, damage: int, qualities: Set[str]) -> int:
    """How much of some damage its kind of body feels, before damage reduction."""
    return damage


@Step
def turns_nonlethal(target: SrdCreature, qualities: Set[str]) -> bool:
    """Whether lethal damage of this kind only bruises it."""
    return False


@Moment
def takes_aim(shooter: SrdCreature) -> None:
    """It is about to make a ranged attack."""


@Moment
def is_attacked(target: SrdCreature) -> None:
    """An attack is about to be rolled against it."""


@Moment
def has_been_hurt(target: SrdCreature, qualities: Set[str]) -> None:
    """Damage of this kind has got through to it."""
