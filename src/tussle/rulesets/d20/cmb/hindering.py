"""The procedures of Dirty Trick and Trip."""

from collections.abc import Callable, Sequence

from tussle.core.choices import Choice, Kind
from tussle.core.modifiers import Modifier
from tussle.core.state import Effect
from tussle.rulesets.d20.checks import Check
from tussle.rulesets.d20.cmb.check import CmbCreature, M, maneuver_check
from tussle.rulesets.d20.conditions import DIRTY_TRICKS, PRONE
from tussle.rulesets.d20.weapons import Weapon

_TRICKS = {condition.name: condition for condition in DIRTY_TRICKS}
_BY_A_TRICK = "dirty trick"

EFFECT = Choice("effect", Kind.WORD, "Which condition?", default="the first that applies", words=tuple(_TRICKS))


def play_trick(attacker: M, target: M, rounds: Callable[[], int] = lambda: 1) -> None:
    """Give the target a condition for some `rounds`, and one more for each step of margin."""
    condition = _TRICKS[attacker.choose(EFFECT, _TRICKS)]
    result = maneuver_check(attacker, target, "dirty-trick")
    if result.succeeded:
        until = attacker.next_turn_starts(rounds() + result.steps(attacker.options.margin_step))
        target.gain(condition, until, source=attacker, detail=_BY_A_TRICK)


def _tricks(victim: CmbCreature) -> list[Effect]:
    return [effect for effect in victim.body.effects if effect.detail == _BY_A_TRICK]


def suffers_a_trick(victim: CmbCreature) -> str | None:
    """A dirty trick has left you with a condition."""
    return None if _tricks(victim) else f"{victim} is not suffering from a dirty trick"


def undo_trick(victim: M) -> list[M]:
    """End one condition that came from dirty tricks. Returns who played them."""
    chosen = victim.choose(EFFECT, dict.fromkeys(effect.condition for effect in _tricks(victim)))
    undone = [effect for effect in _tricks(victim) if effect.condition == chosen]
    for effect in undone:
        victim.end(effect)
    return [victim.find(effect.source) for effect in undone]


def try_trip(
    attacker: M,
    target: M,
    bonuses: Sequence[Modifier] = (),
    *,
    weapon: Weapon | None = None,
    provokes: bool = True,
    stays_up: Callable[[], bool] = lambda: False,
) -> Check:
    """Knock the target prone. A bad failure drops the attacker instead, unless it `stays_up`."""
    result = maneuver_check(
        attacker, target, "trip", bonuses, defense=[target.extra_legs], weapon=weapon, provokes=provokes
    )
    if result.succeeded:
        target.gain(PRONE)
    elif result.failed_by(attacker.options.trip_backfire) and not stays_up():
        attacker.gain(PRONE)
    return result
