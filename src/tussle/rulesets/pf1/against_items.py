"""Maneuvers aimed at what the target carries: Disarm, Steal and Sunder."""

from itertools import pairwise, takewhile

from tussle.core.actions import action
from tussle.core.forcing import straight
from tussle.core.grid import Cell, Space
from tussle.core.modifiers import Modifier
from tussle.dice import Dice
from tussle.rulesets.common.economy import STANDARD
from tussle.rulesets.common.gear import WITH
from tussle.rulesets.common.requirements import has_a_free_hand, holds_an_item
from tussle.rulesets.d20.attacks import COUNTER
from tussle.rulesets.d20.cmb.against_items import DESTROY, ITEM, LOOT, TAKE, WHIP, try_disarm, try_steal, try_sunder
from tussle.rulesets.d20.moving import CHARGE
from tussle.rulesets.d20.requirements import has_something_to_break
from tussle.rulesets.d20.srd.damage import roll_damage
from tussle.rulesets.pf1.attacks import A_MELEE_ATTACK, give_up_an_attack
from tussle.rulesets.pf1.creature import Pf1Creature
from tussle.rulesets.pf1.requirements import open_to
from tussle.rulesets.pf1.sheet import Maneuver


@action(
    cost=A_MELEE_ATTACK,
    requires=[open_to(Maneuver.DISARM), holds_an_item],
    choices=[ITEM, WITH, CHARGE, TAKE, COUNTER],
    rolls="any attack of opportunity, the check, then d8 for Greater Disarm's direction",
)
def disarm(attacker: Pf1Creature, target: Pf1Creature) -> None:
    """Make the target drop an item that it holds or, by a margin of 10, what is in both its hands. Bare hands
    have −4, but may take the item. Fail by 10, and you drop the weapon that you used."""
    weapon, bonuses = give_up_an_attack(attacker, target)
    if not weapon.item:
        bonuses.append(Modifier("unarmed", -attacker.options.unarmed_disarm_penalty, "unarmed_disarm_penalty"))
    flings = attacker.is_greater_at(Maneuver.DISARM) and attacker.table.scene.mapped
    try_disarm(attacker, target, weapon, bonuses, (lambda: _flung(attacker, target)) if flings else None)


def _flung(attacker: Pf1Creature, target: Pf1Creature) -> Cell:
    """Where Greater Disarm sends an item. It stops short of a wall or the map's edge."""
    grid = target.grid
    face = attacker.roll("the direction", Dice.of(1, len(grid.headings))).total
    heading = sorted(grid.headings)[(face - 1) % len(grid.headings)]
    line = [target.at, *straight(target, heading, attacker.options.greater_disarm_distance)]
    steps = takewhile(lambda step: not grid.obstacle_to(Space(step[0]), step[1]), pairwise(line))
    return line[len(list(steps))]


@action(
    cost=STANDARD,
    requires=[open_to(Maneuver.STEAL), has_a_free_hand],
    choices=[LOOT, WHIP, COUNTER],
    rolls="any attack of opportunity, the check",
)
def steal(thief: Pf1Creature, target: Pf1Creature) -> None:
    """Take an item that is not held, worn or packed. A fastened one adds 5 to CMD. The target must be in
    reach, or in range of a whip that you hold, at −4."""
    try_steal(thief, target, unnoticed=lambda: thief.is_greater_at(Maneuver.STEAL))


@action(
    cost=A_MELEE_ATTACK,
    requires=[open_to(Maneuver.SUNDER), has_something_to_break],
    choices=[ITEM, WITH, CHARGE, DESTROY, COUNTER],
    rolls="any attack of opportunity, the check, the damage",
)
def sunder(attacker: Pf1Creature, target: Pf1Creature) -> None:
    """Deal your weapon's damage to an item that the target holds or wears, less its hardness. At half its hit
    points it is broken. Below 0 you may destroy it, or leave it with 1."""
    weapon, bonuses = give_up_an_attack(attacker, target)
    excess = try_sunder(attacker, target, weapon, lambda: roll_damage(attacker, weapon), bonuses)
    if excess and attacker.is_greater_at(Maneuver.SUNDER):
        target.hurt(excess)
