"""Getting out of a grapple, or out of ropes."""

from tussle.core.actions import Aim, Role, action, why_not
from tussle.errors import Evident
from tussle.rulesets.common.economy import STANDARD
from tussle.rulesets.common.requirements import held_by
from tussle.rulesets.d20.cmb.grappling import REVERSE, breaks_free
from tussle.rulesets.pf1.conditions import BOUND, GRAPPLE, PINNED
from tussle.rulesets.pf1.creature import Pf1Creature
from tussle.rulesets.pf1.grapple import WAY_OUT
from tussle.rulesets.pf1.ropes import slip_bonds


def _captors(captive: Pf1Creature) -> list[Pf1Creature]:
    """Whoever has it in a grapple; else whoever bound it, for whom anyone stands in if the ropes have no owner."""
    if grapplers := [holder for holder in captive.holders if holder.hold_on(captive, GRAPPLE)]:
        return grapplers
    binders = [effect.source for effect in captive.effects(BOUND)]
    return sorted(captive.others, key=lambda other: other.id not in binders)[:1] if binders else []


def held_or_bound(captive: Pf1Creature, captor: Pf1Creature) -> str | None:
    """The target has you in a grapple, or you are bound."""
    if captive.has(BOUND) or captor.hold_on(captive, GRAPPLE):
        return None
    return why_not(held_by, captive, captor) or Evident(f"{captor} does not hold {captive} in a grapple")


@action(
    cost=STANDARD,
    aim=Aim("HOLDER", _captors),
    requires=[held_or_bound],
    choices=[WAY_OUT, REVERSE],
    despite=[PINNED, BOUND],
    rolls="the check",
    role=Role.RECOVERY,
)
def escape(captive: Pf1Creature, captor: Pf1Creature) -> None:
    """Reach your holder's CMD with a maneuver check, or with Escape Artist, on which 1 and 20 are not special.
    This provokes nothing, and one success ends a pin and the grapple together. You may become the holder instead
    of breaking free. If you are bound, roll against the ropes' DC instead, where a natural 20 is only a 20."""
    way = captive.choose(WAY_OUT, WAY_OUT.words)
    if not captor.hold_on(captive, GRAPPLE):
        slip_bonds(captive, way)
    elif breaks_free(captive, captor, way) and captive.wishes(REVERSE):
        captive.take_hold(captor, GRAPPLE)
