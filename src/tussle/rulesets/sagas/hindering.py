"""Maneuvers that leave a condition: Choke, Dirty Trick and Trip."""

from dataclasses import replace

from tussle.core.actions import Role, action
from tussle.rulesets.common.economy import STANDARD
from tussle.rulesets.common.gear import WITH
from tussle.rulesets.common.requirements import in_reach
from tussle.rulesets.d20.attacks import COUNTER
from tussle.rulesets.d20.cmb.check import maneuver_check
from tussle.rulesets.d20.cmb.hindering import TRICK, choose_trick, suffer_trick, suffers_a_trick, undo_trick
from tussle.rulesets.d20.conditions import PRONE
from tussle.rulesets.d20.hooks import has_knocked_down
from tussle.rulesets.d20.requirements import at_most_one_size_larger, can_be_tripped
from tussle.rulesets.d20.weapons import not_melee, weapons
from tussle.rulesets.sagas.attacks import AN_ATTACK, cannot_swing, in_reach_of_a_weapon
from tussle.rulesets.sagas.cmab import unarmed_bonus
from tussle.rulesets.sagas.conditions import CHOKING
from tussle.rulesets.sagas.fighter import Fighter
from tussle.rulesets.sagas.sheet import Maneuver

TRIP_WITH = replace(WITH, default="unarmed, or else the first weapon that reaches", listed=False)


@action(cost=AN_ATTACK, requires=[in_reach], choices=[COUNTER], rolls="the check")
def choke(attacker: Fighter, target: Fighter) -> None:
    """Leave the target choking until your next turn ends. You have +5 if you hold no weapon."""
    if maneuver_check(attacker, target, Maneuver.CHOKE, [unarmed_bonus(attacker)]).succeeded:
        target.gain(CHOKING, attacker.next_turn_ends(), source=attacker)


@action(cost=STANDARD, requires=[in_reach], choices=[TRICK, COUNTER], rolls="the check")
def dirty_trick(attacker: Fighter, target: Fighter) -> None:
    """Give the target a condition for a round, and a round more for each 5 of margin. Rolls with Dexterity."""
    condition = choose_trick(attacker)
    result = maneuver_check(attacker, target, Maneuver.DIRTY_TRICK)
    if result.succeeded:
        suffer_trick(target, condition, attacker, 1 + result.steps(attacker.options.margin_step))


@action(cost=STANDARD, aim=None, requires=[suffers_a_trick], choices=[TRICK], role=Role.RECOVERY)
def shake_off(victim: Fighter) -> None:
    """End one condition that came from a dirty trick."""
    undo_trick(victim)


@action(
    cost=AN_ATTACK,
    requires=[in_reach_of_a_weapon, at_most_one_size_larger, can_be_tripped],
    choices=[TRIP_WITH, COUNTER],
    rolls="the check",
)
def trip(attacker: Fighter, target: Fighter) -> None:
    """Knock the target prone. You must exceed its CMD, which is 2 higher for each leg past two. Fail by 10,
    and you fall instead. Rolls with the better of Strength and Dexterity."""
    *arms, hands = weapons(attacker)
    weapon = attacker.choose(
        TRIP_WITH, [hands, *arms], lambda one: not_melee(one) or cannot_swing(attacker, one, target)
    )
    result = maneuver_check(attacker, target, Maneuver.TRIP, defense=[target.maneuvers.extra_legs], weapon=weapon)
    if result.succeeded:
        target.gain(PRONE)
        has_knocked_down(attacker, target, Maneuver.TRIP)
    elif result.failed_by(attacker.options.trip_backfire):
        attacker.gain(PRONE)
