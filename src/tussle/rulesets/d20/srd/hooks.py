"""The steps of 3.5 and Pathfinder that a trait can change."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tussle.core.hooks import Step
from tussle.rulesets.common.economy import STANDARD, ActionCost
from tussle.rulesets.d20.conditions import FLAT_FOOTED, GRAPPLED
from tussle.rulesets.d20.weapons import Weapon

if TYPE_CHECKING:
    from tussle.rulesets.d20.srd.creature import SrdCreature


@Step
def is_armed_with(creature: SrdCreature, weapon: Weapon) -> bool:
    """Whether this counts as a weapon, as bare hands do not."""
    return weapon.item is not None


@Step
def threatens_squares(creature: SrdCreature) -> bool:
    """Whether it is free to threaten any."""
    return not creature.status.disabled_by and not creature.has(GRAPPLED)


@Step
def is_caught_unready(creature: SrdCreature) -> bool:
    """Whether it is too surprised to make an attack of opportunity."""
    return creature.has(FLAT_FOOTED)


@Step
def penalty_into_melee(shooter: SrdCreature) -> int:
    """What comes off a shot at a target that is in melee with an ally."""
    return shooter.options.into_melee_penalty


@Step
def cost_to_feint(feinter: SrdCreature) -> ActionCost:
    """The action that a feint takes."""
    return STANDARD
