"""Maneuvers aimed at what the target carries: Disarm, Steal and Sunder."""

from typing import cast

from tussle.core import items
from tussle.core.actions import action
from tussle.core.choices import Choice, Kind
from tussle.core.modifiers import Difficulty, Modifier
from tussle.core.movement import beyond_reach
from tussle.core.state import Item
from tussle.errors import Refused
from tussle.rulesets.common.economy import STANDARD
from tussle.rulesets.common.gear import WITH
from tussle.rulesets.common.requirements import has_a_free_hand, holds_an_item, in_reach
from tussle.rulesets.d20.weapons import Weapon, not_melee, not_ready, weapons
from tussle.rulesets.sagas.attacks import too_big_for_a_grapple
from tussle.rulesets.sagas.conditions import GRAPPLED, UNAWARE
from tussle.rulesets.sagas.damage import roll_damage
from tussle.rulesets.sagas.fighter import Fighter
from tussle.rulesets.sagas.maneuver_check import COUNTER, maneuver_check, trained, unarmed_bonus
from tussle.rulesets.sagas.rolls import skill_check, skill_total
from tussle.rulesets.sagas.sheet import Maneuver, SagasItem, Skill

ITEM = Choice("item", Kind.ITEM, "Which item?", default="the first that will do, held ones first")
LOOT = Choice("item", Kind.ITEM, "Steal what?", default="the first that can be stolen", listed=True)
TAKE = Choice("take", Kind.FLAG, "Pick up the dropped item?", default="true")
WHIP = Choice("with", Kind.ITEM, "With a whip?", default="by hand", words=("hand",), asked=False, listed=True)
STEALTH = Choice("stealth", Kind.FLAG, "Try to hide the theft?", default="false")
DESTROY = Choice("destroy", Kind.FLAG, "Destroy it, rather than leave it with 1 hit point?", default="true")


def _no_hands_to_spare(attacker: Fighter, weapon: Weapon) -> str | None:
    if weapon.two_handed and attacker.has(GRAPPLED):
        return f"{attacker} is grappled, and the {weapon.id} takes two hands"
    return None


@action(cost=STANDARD, requires=[in_reach, holds_an_item], choices=[ITEM, WITH, TAKE, COUNTER], rolls="the check")
def disarm(attacker: Fighter, target: Fighter) -> None:
    """Make the target drop an item that it holds or, by a margin of 10, all that it holds. You have +5 if
    you hold no weapon, and if you used none you may pick the item up. Fail by 10, and you drop the weapon
    that you used. Rolls with the better of Strength and Dexterity."""
    item = attacker.choose(ITEM, target.held_items)
    weapon = attacker.choose(
        WITH, weapons(attacker), lambda one: not_ready(attacker, one) or _no_hands_to_spare(attacker, one)
    )
    result = maneuver_check(attacker, target, Maneuver.DISARM, [unarmed_bonus(attacker)], weapon=weapon)
    if result.succeeded:
        fallen = items.drop(target, item)
        if target.held_items and result.beat_by(attacker.options.disarm_margin):
            for other in target.held_items:
                items.drop(target, other)
        if not weapon.in_hand and attacker.wishes(TAKE, by_default=True, unless=has_a_free_hand(attacker)):
            items.take(attacker, fallen)
    elif weapon.item and weapon.in_hand and result.failed_by(attacker.options.disarm_backfire):
        items.drop(attacker, weapon.item)


def _cannot_be_stolen(item: Item) -> str | None:
    if item.hands:
        return f"the {item.id} is held, so it takes a disarm"
    if item.carried in ("worn", "packed") or item.part_of_body:
        return f"the {item.id} is {'packed away' if item.carried == 'packed' else 'worn'}, and cannot be stolen"
    return None


@action(
    cost=STANDARD,
    requires=[trained, has_a_free_hand],
    choices=[LOOT, WHIP, STEALTH, COUNTER],
    rolls="the check; with `stealth=true`, your Stealth, then the target's Perception",
)
def steal(thief: Fighter, target: Fighter) -> None:
    """Take an item that is not held, worn or packed. A fastened one adds 5 to CMD. The target must be in
    reach, or in range of a whip that you hold, at −5. It notices, unless your Stealth is at least its
    Perception. Rolls with Dexterity."""
    options = thief.options
    whips = {item.id: item for item in thief.held_items if "whip" in item.sheet.tags}
    whip = whips.get(thief.choose(WHIP, ["hand", *whips]))
    if reason := beyond_reach(thief, target, (whip and whip.sheet.range) or thief.sheet.reach):
        raise Refused(reason)
    item = thief.choose(LOOT, target.items, _cannot_be_stolen)
    fastening = cast("SagasItem", item.sheet).fastening
    fastened = Modifier("fastened", options.fastened_bonus if fastening is None else fastening, "fastened_bonus")
    result = maneuver_check(
        thief,
        target,
        Maneuver.STEAL,
        [Modifier("whip", -options.whip_penalty, "whip_penalty")] if whip else [],
        defense=[fastened] if item.carried == "fastened" else [],
    )
    if result.succeeded:
        items.take(thief, item, target)
        if thief.wishes(STEALTH) and _goes_unnoticed(thief, target):
            target.gain(UNAWARE, target.next_turn_ends(), source=thief, detail="of the theft")
        else:
            thief.table.note(f"{target} notices the theft.")


def _goes_unnoticed(thief: Fighter, target: Fighter) -> bool:
    if (stealth := skill_total(thief, Skill.STEALTH)) is None:
        return False
    to_notice = Difficulty("DC", [Modifier("Stealth", stealth), Modifier("to beat it", 1)])
    return not skill_check(target, Skill.PERCEPTION, to_notice).succeeded


def _cannot_be_sundered(item: Item) -> str | None:
    if item.carried == "packed" and not item.hands:
        return f"the {item.id} is packed away"
    return f"the {item.id} has no hp on its sheet" if item.hp is None else None


def has_something_to_break(attacker: Fighter, target: Fighter) -> str | None:
    """The target holds or wears an item that has hit points."""
    if all(map(_cannot_be_sundered, target.items)):
        return f"{target} holds and wears nothing that has hp on its sheet"
    return None


@action(
    cost=STANDARD,
    requires=[in_reach, has_something_to_break],
    choices=[ITEM, WITH, DESTROY, COUNTER],
    rolls="the check, the damage",
)
def sunder(attacker: Fighter, target: Fighter) -> None:
    """Deal melee damage to an item, less its hardness. At half its hit points it is broken, and a broken
    weapon has −2 to attack and damage. Below 0 you may destroy it, or leave it with 1."""
    item = attacker.choose(ITEM, sorted(target.items, key=lambda one: not one.hands), _cannot_be_sundered)
    weapon = attacker.choose(
        WITH,
        weapons(attacker),
        lambda one: not_ready(attacker, one) or not_melee(one) or too_big_for_a_grapple(attacker, one),
    )
    if maneuver_check(attacker, target, Maneuver.SUNDER, weapon=weapon).succeeded:
        assert item.hp is not None
        assert item.sheet.hp is not None
        damage = max(roll_damage(attacker, weapon).total, 1)
        if hardness := min(item.sheet.hardness, damage):
            attacker.table.note(f"The {item.id}'s hardness stops {hardness}.")
        left = item.hp - (damage - hardness)
        if left < 0 and attacker.wishes(DESTROY, by_default=True):
            items.destroy(target, item)
        else:
            items.damage(target, item, left if left >= 0 else 1, broken=left * 2 <= item.sheet.hp)
