"""Maneuvers aimed at what the target carries: Disarm, Steal and Sunder."""

from tussle.core.actions import action
from tussle.core.choices import Choice, Kind
from tussle.core.modifiers import Difficulty, Modifier
from tussle.rulesets.common.economy import STANDARD
from tussle.rulesets.common.gear import WITH
from tussle.rulesets.common.requirements import has_a_free_hand, holds_an_item, in_reach
from tussle.rulesets.d20.attacks import COUNTER
from tussle.rulesets.d20.cmb.against_items import DESTROY, ITEM, LOOT, TAKE, WHIP, try_disarm, try_steal, try_sunder
from tussle.rulesets.d20.requirements import has_something_to_break
from tussle.rulesets.d20.weapons import Weapon, choose_weapon, not_melee, not_ready
from tussle.rulesets.sagas.attacks import too_big_for_a_grapple
from tussle.rulesets.sagas.cmab import trained, unarmed_bonus
from tussle.rulesets.sagas.conditions import GRAPPLED
from tussle.rulesets.sagas.damage import roll_damage
from tussle.rulesets.sagas.fighter import Fighter
from tussle.rulesets.sagas.sheet import Skill

STEALTH = Choice("stealth", Kind.FLAG, "Try to hide the theft?", default="false")


def _no_hands_to_spare(attacker: Fighter, weapon: Weapon) -> str | None:
    if weapon.two_handed and attacker.has(GRAPPLED):
        return f"{attacker} is grappled, and the {weapon.id} takes two hands"
    return None


@action(cost=STANDARD, requires=[in_reach, holds_an_item], choices=[ITEM, WITH, TAKE, COUNTER], rolls="the check")
def disarm(attacker: Fighter, target: Fighter) -> None:
    """Make the target drop an item that it holds or, by a margin of 10, all that it holds. You have +5 if
    you hold no weapon, and if you used none you may pick the item up. Fail by 10, and you drop the weapon
    that you used. Rolls with the better of Strength and Dexterity."""
    weapon = choose_weapon(attacker, lambda one: not_ready(attacker, one) or _no_hands_to_spare(attacker, one))
    try_disarm(attacker, target, weapon, [unarmed_bonus(attacker)])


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
    try_steal(thief, target, unnoticed=lambda: thief.wishes(STEALTH) and _goes_unnoticed(thief, target))


def _goes_unnoticed(thief: Fighter, target: Fighter) -> bool:
    if (stealth := thief.skill_total(Skill.STEALTH)) is None:
        return False
    to_notice = Difficulty("DC", [Modifier("Stealth", stealth), Modifier("to beat it", 1)])
    return not target.skill_check(Skill.PERCEPTION, to_notice).succeeded


@action(
    cost=STANDARD,
    requires=[in_reach, has_something_to_break],
    choices=[ITEM, WITH, DESTROY, COUNTER],
    rolls="the check, the damage",
)
def sunder(attacker: Fighter, target: Fighter) -> None:
    """Deal melee damage to an item, less its hardness. At half its hit points it is broken, and a broken
    weapon has −2 to attack and damage. Below 0 you may destroy it, or leave it with 1."""
    weapon = choose_weapon(
        attacker,
        lambda one: not_ready(attacker, one) or not_melee(one) or too_big_for_a_grapple(attacker, one),
    )
    try_sunder(attacker, target, weapon, lambda: roll_damage(attacker, weapon).total)
