"""Maneuvers aimed at what the target carries: Disarm, Steal and Sunder."""

from tussle.core import items
from tussle.core.actions import action
from tussle.core.hooks import Step
from tussle.core.modifiers import Modifier
from tussle.core.traits import DOWN
from tussle.rulesets.common.economy import STANDARD
from tussle.rulesets.common.gear import WITH
from tussle.rulesets.common.requirements import has_a_free_hand, holds_an_item
from tussle.rulesets.d20.attacks import COUNTER
from tussle.rulesets.d20.cmb.against_items import (
    DESTROY,
    ITEM,
    LOOT,
    TAKE,
    WHIP,
    as_it_is_now,
    choose_item_to_break,
    choose_loot,
    damage_item,
    knock_from_hand,
    tell_of_the_theft,
)
from tussle.rulesets.d20.cmb.check import maneuver_check
from tussle.rulesets.d20.moving import CHARGE
from tussle.rulesets.d20.requirements import has_something_to_break
from tussle.rulesets.d20.srd.bodies import open_to
from tussle.rulesets.d20.srd.damage import roll_damage
from tussle.rulesets.pf1.attacks import A_MELEE_ATTACK, give_up_an_attack
from tussle.rulesets.pf1.creature import Pf1Creature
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
    options, (weapon, bonuses) = attacker.options, give_up_an_attack(attacker, target)
    item = attacker.choose(ITEM, target.held_items)
    unarmed = Modifier("unarmed", -options.unarmed_disarm_penalty * (not weapon.item), "unarmed_disarm_penalty")
    result = maneuver_check(attacker, target, Maneuver.DISARM, [*bonuses, unarmed], weapon=weapon)
    if result.succeeded:
        knock_from_hand(attacker, target, item, weapon, result)
    elif weapon.item and weapon.item in attacker.held_items and result.failed_by(options.disarm_backfire):
        items.drop(attacker, weapon.item)


@Step
def goes_unnoticed(thief: Pf1Creature) -> bool:
    """Whether its theft is missed by a target that is awake."""
    return False


@action(
    cost=STANDARD,
    requires=[open_to(Maneuver.STEAL), has_a_free_hand],
    choices=[LOOT, WHIP, COUNTER],
    rolls="any attack of opportunity, the check",
)
def steal(thief: Pf1Creature, target: Pf1Creature) -> None:
    """Take an item that is not held, worn or packed. A fastened one adds 5 to CMD. The target must be in
    reach, or in range of a whip that you hold, at −4."""
    item, whip, fastening = choose_loot(thief, target)
    if maneuver_check(thief, target, Maneuver.STEAL, [whip], defense=[fastening]).succeeded:
        items.take(thief, as_it_is_now(target, item), target)
        tell_of_the_theft(thief, target, unnoticed=target.has(DOWN) or goes_unnoticed(thief))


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
    item = choose_item_to_break(attacker, target)
    if maneuver_check(attacker, target, Maneuver.SUNDER, bonuses, weapon=weapon).succeeded:
        damage_item(attacker, target, as_it_is_now(target, item), roll_damage(attacker, weapon, target))
