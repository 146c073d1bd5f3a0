"""Getting out of a grapple, or out of ropes."""

from tussle.core.actions import Aim, Role, action, why_not
from tussle.errors import Evident
from tussle.rulesets.common.economy import STANDARD
from tussle.rulesets.common.requirements import held_by
from tussle.rulesets.d20.cmb.grappling import REVERSE, breaks_free
from tussle.rulesets.d20.hooks import immunity
from tussle.rulesets.d20.srd.hooks import escapes_freely
from tussle.rulesets.d20.srd.insides import container_of, get_out
from tussle.rulesets.pf1.conditions import BOUND, GRAPPLE, PINNED
from tussle.rulesets.pf1.creature import Pf1Creature
from tussle.rulesets.pf1.grapple import WAY_OUT
from tussle.rulesets.pf1.ropes import slip_bonds
from tussle.rulesets.pf1.sheet import Maneuver


def _captors(captive: Pf1Creature) -> list[Pf1Creature]:
    """Whoever has it in a grapple; else whoever bound it, for whom anyone stands in if the ropes have no owner."""
    if monster := container_of(captive):
        return [captive.find(monster.id)]
    if grapplers := [holder for holder in captive.holders if holder.hold_on(captive, GRAPPLE)]:
        return grapplers
    binders = [effect.source for effect in captive.effects(BOUND)]
    return sorted(captive.others, key=lambda other: other.id not in binders)[:1] if binders else []


def held_or_bound(captive: Pf1Creature, captor: Pf1Creature) -> str | None:
    """The target has you in a grapple, or you are bound."""
    if captive.has(BOUND) or container_of(captive) is captor or captor.hold_on(captive, GRAPPLE):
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
    if container_of(captive) is captor:
        if _gets_free(captive, captor, way):
            get_out(captive, captor)
    elif not captor.hold_on(captive, GRAPPLE):
        slip_bonds(captive, way)
    elif _gets_free(captive, captor, way) and captive.wishes(REVERSE, unless=immunity(captor, Maneuver.GRAPPLE)):
        captive.take_hold(captor, GRAPPLE)


def _gets_free(captive: Pf1Creature, captor: Pf1Creature, way: str) -> bool:
    if not escapes_freely(captive):
        return breaks_free(captive, captor, way)
    captive.table.decide(captive.id, True)
    captor.let_go(captive, GRAPPLE, f"{captive} slips free with no roll")
    return True
