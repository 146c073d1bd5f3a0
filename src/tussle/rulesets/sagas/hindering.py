"""Maneuvers that leave a condition: Choke, Dirty Trick and Trip."""

from tussle.core.actions import action
from tussle.core.choices import Choice, Kind
from tussle.rulesets.common.economy import STANDARD
from tussle.rulesets.common.requirements import in_reach
from tussle.rulesets.d20.conditions import DIRTY_TRICKS, PRONE
from tussle.rulesets.d20.requirements import at_most_one_size_larger
from tussle.rulesets.sagas.conditions import CHOKING
from tussle.rulesets.sagas.fighter import Fighter
from tussle.rulesets.sagas.maneuver_check import COUNTER, maneuver_check, trained, unarmed_bonus
from tussle.rulesets.sagas.sheet import Maneuver

_TRICKS = {condition.name: condition for condition in DIRTY_TRICKS}
_BY_A_TRICK = "dirty trick"

EFFECT = Choice("effect", Kind.WORD, "Which condition?", default="the first that applies", words=tuple(_TRICKS))


@action(cost=STANDARD, requires=[in_reach], choices=[COUNTER], rolls="the check")
def choke(attacker: Fighter, target: Fighter) -> None:
    """Leave the target choking until your next turn ends. You have +5 if you hold no weapon."""
    if maneuver_check(attacker, target, Maneuver.CHOKE, [unarmed_bonus(attacker)]).succeeded:
        target.gain(CHOKING, attacker.next_turn_ends(), source=attacker)


@action(cost=STANDARD, requires=[in_reach], choices=[EFFECT, COUNTER], rolls="the check")
def dirty_trick(attacker: Fighter, target: Fighter) -> None:
    """Give the target a condition for a round, and a round more for each 5 of margin. Rolls with Dexterity."""
    condition = _TRICKS[attacker.choose(EFFECT, _TRICKS)]
    result = maneuver_check(attacker, target, Maneuver.DIRTY_TRICK)
    if result.succeeded:
        rounds = 1 + result.steps(attacker.options.margin_step)
        target.gain(condition, attacker.next_turn_starts(rounds), source=attacker, detail=_BY_A_TRICK)


def suffers_a_trick(victim: Fighter) -> str | None:
    """A dirty trick has left you with a condition."""
    tricked = any(effect.detail == _BY_A_TRICK for effect in victim.body.effects)
    return None if tricked else f"{victim} is not suffering from a dirty trick"


@action(cost=STANDARD, aim=None, requires=[suffers_a_trick], choices=[EFFECT])
def shake_off(victim: Fighter) -> None:
    """End one condition that came from a dirty trick."""
    tricks = [effect for effect in victim.body.effects if effect.detail == _BY_A_TRICK]
    chosen = victim.choose(EFFECT, dict.fromkeys(effect.condition for effect in tricks))
    for effect in tricks:
        if effect.condition == chosen:
            victim.end(effect)


def can_be_tripped(attacker: Fighter, target: Fighter) -> str | None:
    """The target has legs, and is not flying."""
    if target.sheet.flying or not target.sheet.legs:
        return f"{target} {'is flying' if target.sheet.flying else 'has no legs'} and cannot be tripped"
    return None


@action(
    cost=STANDARD,
    requires=[trained, in_reach, at_most_one_size_larger, can_be_tripped],
    choices=[COUNTER],
    rolls="the check",
)
def trip(attacker: Fighter, target: Fighter) -> None:
    """Knock the target prone. You must exceed its CMD, which is 2 higher for each leg past two. Fail by 10,
    and you fall instead. Rolls with the better of Strength and Dexterity."""
    result = maneuver_check(attacker, target, Maneuver.TRIP, defense=[target.extra_legs])
    if result.succeeded:
        target.gain(PRONE)
    elif result.failed_by(attacker.options.trip_backfire):
        attacker.gain(PRONE)
