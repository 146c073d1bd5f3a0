"""Maneuvers aimed at what the target carries: Disarm, Steal and Sunder."""

from tussle.core import items
from tussle.core.actions import action
from tussle.core.choices import Choice, Kind
from tussle.core.modifiers import Difficulty, Modifier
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
    choose_item_to_break,
    choose_loot,
    damage_item,
    knock_from_hand,
    tell_of_the_theft,
)
from tussle.rulesets.d20.cmb.check import maneuver_check
from tussle.rulesets.d20.requirements import has_something_to_break
from tussle.rulesets.d20.weapons import choose_weapon, not_melee
from tussle.rulesets.sagas.attacks import AN_ATTACK, cannot_swing, in_reach_of_a_weapon
from tussle.rulesets.sagas.cmab import unarmed_bonus
from tussle.rulesets.sagas.damage import roll_damage
from tussle.rulesets.sagas.fighter import Fighter
from tussle.rulesets.sagas.sheet import Maneuver, Skill

STEALTH = Choice("stealth", Kind.FLAG, "Try to hide the theft?", default="false")


@action(
    cost=AN_ATTACK,
    requires=[in_reach_of_a_weapon, holds_an_item],
    choices=[ITEM, WITH, TAKE, COUNTER],
    rolls="the check",
)
def disarm(attacker: Fighter, target: Fighter) -> None:
    """Make the target drop an item that it holds or, by a margin of 10, all that it holds. You have +5 if
    you hold no weapon, and if you used none you may pick the item up. Fail by 10, and you drop the weapon
    that you used. Rolls with the better of Strength and Dexterity."""
    weapon = choose_weapon(attacker, lambda one: cannot_swing(attacker, one, target))
    item = attacker.choose(ITEM, target.held_items)
    result = maneuver_check(attacker, target, Maneuver.DISARM, [unarmed_bonus(attacker)], weapon=weapon)
    if result.succeeded:
        knock_from_hand(attacker, target, item, weapon, result)
    elif weapon.item and weapon.in_hand and result.failed_by(attacker.options.disarm_backfire):
        items.drop(attacker, weapon.item)


@action(
    cost=STANDARD,
    requires=[has_a_free_hand],
    choices=[LOOT, WHIP, STEALTH, COUNTER],
    rolls="the check; with `stealth=true`, your Stealth, then the target's Perception",
)
def steal(thief: Fighter, target: Fighter) -> None:
    """Take an item that is not held, worn or packed. A fastened one adds 5 to CMD. The target must be in
    reach, or in range of a whip that you hold, at −5. It notices, unless it is down or your Stealth is at
    least its Perception. Rolls with Dexterity."""
    item, whip, fastening = choose_loot(thief, target)
    if maneuver_check(thief, target, Maneuver.STEAL, [whip], defense=[fastening]).succeeded:
        items.take(thief, item, target)
        unnoticed = target.has(DOWN) or (thief.wishes(STEALTH) and _goes_unnoticed(thief, target))
        tell_of_the_theft(thief, target, unnoticed=unnoticed)


def _goes_unnoticed(thief: Fighter, target: Fighter) -> bool:
    if (stealth := thief.skill_total(Skill.STEALTH)) is None:
        return False
    to_notice = Difficulty("DC", [Modifier("Stealth", stealth), Modifier("to beat it", 1)])
    return not target.skill_check(Skill.PERCEPTION, to_notice).succeeded


@action(
    cost=STANDARD,
    requires=[in_reach_of_a_weapon, has_something_to_break],
    choices=[ITEM, WITH, DESTROY, COUNTER],
    rolls="the check, the damage",
)
def sunder(attacker: Fighter, target: Fighter) -> None:
    """Deal melee damage to an item, less its hardness. At half its hit points it is broken, and a broken
    weapon has −2 to attack and damage. Below 0 you may destroy it, or leave it with 1."""
    weapon = choose_weapon(attacker, lambda one: not_melee(one) or cannot_swing(attacker, one, target))
    item = choose_item_to_break(attacker, target)
    if maneuver_check(attacker, target, Maneuver.SUNDER, weapon=weapon).succeeded:
        damage_item(attacker, target, item, roll_damage(attacker, weapon).total)
