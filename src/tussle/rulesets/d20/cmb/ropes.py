"""Having a rope to tie somebody with, and taking it off them again."""

from tussle.core import items
from tussle.core.actions import Aim, action
from tussle.core.choices import Choice, Kind
from tussle.core.state import Item
from tussle.rulesets.common.economy import FULL_ROUND
from tussle.rulesets.common.requirements import has_a_free_hand, in_reach
from tussle.rulesets.d20.cmb.check import CmbCreature, M
from tussle.rulesets.d20.conditions import BOUND, GRAPPLED

ROPE = Choice("with", Kind.ITEM, "With which rope?", default="the first", asked=False)


def ropes(holder: M) -> list[Item]:
    return [item for item in holder.items if "rope" in item.sheet.tags]


def has_rope(holder: M, target: M) -> str | None:
    """You carry an item tagged `rope`."""
    return None if ropes(holder) else f"{holder} has no item tagged rope"


def not_yet_bound(binder: M, target: M) -> str | None:
    """The target is not bound already."""
    return f"{target} is already bound" if target.has(BOUND) else None


def unbind(captive: CmbCreature) -> None:
    captive.lose(BOUND)
    for rope in ropes(captive):
        if rope.carried == "worn":
            items.drop(captive, rope)


def can_get_at_the_knots(helper: M, captive: M) -> str | None:
    """The target is bound, and you are not grappled."""
    if not captive.has(BOUND):
        return f"{captive} is not bound"
    return f"{helper} is grappled" if helper.has(GRAPPLED) else None


@action(
    cost=FULL_ROUND,
    aim=Aim("TARGET", lambda helper: [other for other in helper.others if other.has(BOUND)]),
    requires=[can_get_at_the_knots, in_reach, has_a_free_hand],
)
def untie(helper: M, captive: M) -> None:
    """Free a bound creature, with no roll. The rope falls at its feet. This action is ours."""
    unbind(captive)
