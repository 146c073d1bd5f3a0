"""The free maneuvers that follow a monster's hit (grab, trip, pull and push), and constrict."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tussle.core.boons import use_modifiers
from tussle.core.choices import Choice, Kind
from tussle.core.conditions import DOWN
from tussle.core.modifiers import Modifier
from tussle.core.movement import along
from tussle.rulesets.common.walking import run_up
from tussle.rulesets.d20.cmb.check import maneuver_check
from tussle.rulesets.d20.cmb.grappling import PULL_TO, not_yet_held, try_to_seize
from tussle.rulesets.d20.cmb.hindering import try_trip
from tussle.rulesets.d20.conditions import PRONE, Stat
from tussle.rulesets.d20.pushing import Push, slide
from tussle.rulesets.d20.requirements import at_most_one_size_larger, can_be_tripped
from tussle.rulesets.d20.weapons import Weapon
from tussle.rulesets.pf1.conditions import BY_A_LIMB
from tussle.rulesets.pf1.knockdown import felling
from tussle.rulesets.pf1.sheet import Maneuver, Pf1Item
from tussle.spelling import counted

if TYPE_CHECKING:
    from tussle.rulesets.pf1.creature import Pf1Creature

GRAB = Choice("grab", Kind.FLAG, "Try to grab, if the weapon can?", default="true")
LIMB_ONLY = Choice(
    "limb-only", Kind.FLAG, "Grab with that limb alone, at −20, and stay free?", default="false", asked=False
)
TRIP = Choice("trip", Kind.FLAG, "Try to trip, if the weapon can?", default="true")
PULL = Choice("pull", Kind.FLAG, "Try to pull, if the weapon can?", default="true")
PUSH = Choice("push", Kind.FLAG, "Try to push, if the weapon can?", default="true")
CHOICES = (GRAB, LIMB_ONLY, PULL_TO, TRIP, PULL, PUSH)


def follow_through(monster: Pf1Creature, target: Pf1Creature, weapon: Weapon) -> None:
    """Whatever a hit with this weapon allows, on a target that is still in the fight. None of it provokes."""
    if not weapon.item or not isinstance(abilities := weapon.item.sheet, Pf1Item):
        return
    for has_it, attempt in ((abilities.trips, _trip), (abilities.grabs, _grab)):
        if has_it and not target.has(DOWN):
            attempt(monster, target, weapon)
    if (abilities.pull or abilities.push) and target.sheet.size <= monster.sheet.size and not target.has(DOWN):
        _pull(monster, target, abilities.pull)
        _push(monster, target, abilities.push)


def _trip(monster: Pf1Creature, target: Pf1Creature, weapon: Weapon) -> None:
    reason = (
        target.immunity(Maneuver.TRIP) or can_be_tripped(monster, target) or at_most_one_size_larger(monster, target)
    )
    if not target.has(PRONE) and monster.wishes(TRIP, by_default=True, unless=reason):
        with felling(monster, target, Maneuver.TRIP):
            try_trip(monster, target, weapon=weapon, provokes=False, stays_up=lambda: True)


def _grab(monster: Pf1Creature, target: Pf1Creature, weapon: Weapon) -> None:
    largest = monster.sheet.size if monster.sheet.grab_size is None else monster.sheet.grab_size
    too_big = f"{target} is too big to grab" if target.sheet.size > largest else None
    reason = too_big or target.immunity(Maneuver.GRAPPLE) or not_yet_held(monster, target)
    if monster.wishes(GRAB, by_default=True, unless=reason):
        detail = weapon.id + BY_A_LIMB * monster.wishes(LIMB_ONLY)
        if try_to_seize(
            monster, target, Maneuver.GRAPPLE, [limb_penalty(monster, detail)], provokes=False, detail=detail
        ):
            constrict(monster, target)


def limb_penalty(monster: Pf1Creature, hold_detail: str) -> Modifier:
    return Modifier("one limb", -monster.options.limb_penalty * hold_detail.endswith(BY_A_LIMB), "limb_penalty")


def constrict(monster: Pf1Creature, target: Pf1Creature) -> None:
    """After each of its grapple checks that succeeds."""
    if dice := monster.sheet.constrict:
        target.hurt(
            monster.roll("constrict", dice, [*monster.modifiers(Stat.DAMAGE), *use_modifiers(monster, "damage")]).total
        )


def _pull(monster: Pf1Creature, target: Pf1Creature, squares: int) -> None:
    path = along(target, run_up(target, monster, 1)[:squares])
    willing = path and monster.wishes(PULL, by_default=True, unless=target.immunity(Maneuver.DRAG))
    if willing and maneuver_check(monster, target, "pull", provokes=False).succeeded:
        slide(target, path, f"is pulled {counted(len(path), 'square')}")


def _push(monster: Pf1Creature, target: Pf1Creature, squares: int) -> None:
    if not squares or target in monster.holding:
        return
    willing = monster.wishes(PUSH, by_default=True, unless=target.immunity(Maneuver.BULL_RUSH))
    if willing and maneuver_check(monster, target, Maneuver.BULL_RUSH, provokes=False).succeeded:
        Push(monster, target).go(squares)
