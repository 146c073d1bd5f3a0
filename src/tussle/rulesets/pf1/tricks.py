"""Maneuvers of guile: Dirty Trick and Steal."""

from tussle.core.actions import action
from tussle.dice import Dice
from tussle.rulesets.common.economy import MOVE, STANDARD
from tussle.rulesets.common.requirements import has_a_free_hand, in_reach
from tussle.rulesets.d20.attacks import COUNTER
from tussle.rulesets.d20.cmb.against_items import LOOT, WHIP, try_steal
from tussle.rulesets.d20.cmb.hindering import EFFECT, play_trick, suffers_a_trick, undo_trick
from tussle.rulesets.pf1.creature import Pf1Creature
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
    cost=STANDARD,
    requires=[open_to(Maneuver.STEAL), has_a_free_hand],
    choices=[LOOT, WHIP, COUNTER],
    rolls="any attack of opportunity, the check",
)
def steal(thief: Pf1Creature, target: Pf1Creature) -> None:
    """Take an item that is not held, worn or packed. A fastened one adds 5 to CMD. The target must be in
    reach, or in range of a whip that you hold, at −4."""
    try_steal(thief, target, unnoticed=lambda: thief.is_greater_at(Maneuver.STEAL))
