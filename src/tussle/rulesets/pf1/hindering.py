"""Maneuvers that leave a condition: Dirty Trick and Trip."""

from tussle.core import items
from tussle.core.actions import action
from tussle.dice import Dice
from tussle.rulesets.common.economy import MOVE, STANDARD
from tussle.rulesets.common.gear import WITH
from tussle.rulesets.common.requirements import in_reach
from tussle.rulesets.d20.attacks import COUNTER
from tussle.rulesets.d20.cmb.hindering import EFFECT, play_trick, suffers_a_trick, try_trip, undo_trick
from tussle.rulesets.d20.moving import CHARGE
from tussle.rulesets.d20.requirements import at_most_one_size_larger, can_be_tripped
from tussle.rulesets.d20.srd.attacking import DROP
from tussle.rulesets.pf1.attacks import A_MELEE_ATTACK, give_up_an_attack
from tussle.rulesets.pf1.creature import Pf1Creature
from tussle.rulesets.pf1.knockdown import felling
from tussle.rulesets.pf1.requirements import open_to
from tussle.rulesets.pf1.sheet import Maneuver

_GREATER_ROUNDS = Dice.of(1, 4)


@action(
    cost=STANDARD,
    requires=[open_to(Maneuver.DIRTY_TRICK), in_reach],
    choices=[EFFECT, COUNTER],
    rolls="any attack of opportunity, the check, then d4 for Greater Dirty Trick",
)
def dirty_trick(attacker: Pf1Creature, target: Pf1Creature) -> None:
    """Give the target a condition for a round, and a round more for each 5 of margin."""
    greater = attacker.is_greater_at(Maneuver.DIRTY_TRICK)
    play_trick(attacker, target, lambda: attacker.roll("rounds", _GREATER_ROUNDS).total if greater else 1)


@action(
    cost="a move action; against Greater Dirty Trick, a standard action",
    aim=None,
    requires=[suffers_a_trick],
    choices=[EFFECT],
)
def shake_off(victim: Pf1Creature) -> None:
    """End one condition that came from a dirty trick."""
    stubborn = any(trickster.is_greater_at(Maneuver.DIRTY_TRICK) for trickster in undo_trick(victim))
    (STANDARD if stubborn else MOVE).pay(victim)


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

    def drops_the_weapon() -> bool:
        if weapon.item and weapon.in_hand and weapon.tagged("trip") and attacker.wishes(DROP, by_default=True):
            items.drop(attacker, weapon.item)
            return True
        return False

    with felling(attacker, target, Maneuver.TRIP):
        try_trip(attacker, target, bonuses, weapon=weapon, stays_up=drops_the_weapon)
