"""Maneuvers that leave a condition: Dirty Trick and Trip."""

from tussle.core import items
from tussle.core.actions import Role, action
from tussle.core.hooks import Step
from tussle.rulesets.common.economy import MOVE, STANDARD, ActionCost
from tussle.rulesets.common.gear import WITH
from tussle.rulesets.common.requirements import in_reach
from tussle.rulesets.d20.attacks import COUNTER
from tussle.rulesets.d20.cmb.check import maneuver_check
from tussle.rulesets.d20.cmb.hindering import TRICK, choose_trick, suffer_trick, suffers_a_trick, undo_trick
from tussle.rulesets.d20.conditions import PRONE
from tussle.rulesets.d20.hooks import has_knocked_down
from tussle.rulesets.d20.moving import CHARGE
from tussle.rulesets.d20.requirements import at_most_one_size_larger, can_be_tripped
from tussle.rulesets.d20.srd.attacking import DROP
from tussle.rulesets.d20.srd.bodies import open_to
from tussle.rulesets.pf1.attacks import A_MELEE_ATTACK, give_up_an_attack
from tussle.rulesets.pf1.creature import Pf1Creature
from tussle.rulesets.pf1.sheet import Maneuver


@Step
def rounds_of_a_trick(trickster: Pf1Creature) -> int:
    """How long its dirty trick lasts, before the margin."""
    return 1


@Step
def cost_to_shake_off(trickster: Pf1Creature) -> ActionCost:
    """What it takes to be rid of its dirty trick."""
    return MOVE


@action(
    cost=STANDARD,
    requires=[open_to(Maneuver.DIRTY_TRICK), in_reach],
    choices=[TRICK, COUNTER],
    rolls="any attack of opportunity, the check, then d4 for Greater Dirty Trick",
)
def dirty_trick(attacker: Pf1Creature, target: Pf1Creature) -> None:
    """Give the target a condition for a round, and a round more for each 5 of margin."""
    condition = choose_trick(attacker)
    result = maneuver_check(attacker, target, Maneuver.DIRTY_TRICK)
    if result.succeeded:
        suffer_trick(
            target, condition, attacker, rounds_of_a_trick(attacker) + result.steps(attacker.options.margin_step)
        )


@action(
    cost="a move action; against Greater Dirty Trick, a standard action",
    aim=None,
    requires=[suffers_a_trick],
    choices=[TRICK],
    role=Role.RECOVERY,
)
def shake_off(victim: Pf1Creature) -> None:
    """End one condition that came from a dirty trick."""
    costs = [cost_to_shake_off(trickster) for trickster in undo_trick(victim)]
    (STANDARD if STANDARD in costs else costs[0]).pay(victim)


@action(
    cost=A_MELEE_ATTACK,
    requires=[open_to(Maneuver.TRIP), at_most_one_size_larger, can_be_tripped],
    choices=[WITH, CHARGE, DROP, COUNTER],
    rolls="any attack of opportunity, the check, then the attacks that Greater Trip allows",
)
def trip(attacker: Pf1Creature, target: Pf1Creature) -> None:
    """Knock the target prone. Its CMD is 2 higher for each leg past two. Fail by 10, and you fall instead,
    unless you used a weapon tagged `trip` and let go of it."""
    weapon, bonuses = give_up_an_attack(attacker, target)
    result = maneuver_check(attacker, target, Maneuver.TRIP, bonuses, weapon=weapon)
    if result.succeeded and not target.has(PRONE):
        target.gain(PRONE)
        has_knocked_down(attacker, target, Maneuver.TRIP)
    elif result.failed_by(attacker.options.trip_backfire):
        if weapon.item and weapon.in_hand and weapon.tagged("trip") and attacker.wishes(DROP, by_default=True):
            items.drop(attacker, weapon.item)
        else:
            attacker.gain(PRONE)
