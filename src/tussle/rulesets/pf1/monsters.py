"""Pathfinder's part in the abilities of monsters."""

from collections.abc import Callable, Sequence

from tussle.core.actions import why_not
from tussle.core.modifiers import Modifier, total
from tussle.core.stats import Bonus, narrowed
from tussle.core.traits import Trait
from tussle.rulesets.d20.cmb.check import maneuver_check
from tussle.rulesets.d20.cmb.grappling import grapple_check, has_room_for, not_yet_held, pull_in
from tussle.rulesets.d20.srd.after_a_hit import FreeManeuvers
from tussle.rulesets.d20.srd.bodies import incorporeal
from tussle.rulesets.d20.srd.buffs import greased
from tussle.rulesets.d20.srd.creature import SrdCreature
from tussle.rulesets.d20.srd.hooks import penalty_into_melee
from tussle.rulesets.d20.srd.swallowing import CUT_OPEN
from tussle.rulesets.d20.weapons import Weapon
from tussle.rulesets.pf1.creature import Pf1Creature
from tussle.rulesets.pf1.formulas import standing_cmb
from tussle.rulesets.pf1.maneuvers import ESCAPE, MAINTAIN
from tussle.rulesets.pf1.sheet import Maneuver


class Pf1FreeManeuvers(FreeManeuvers):
    grabs_up_to = 0

    def wins(
        self, monster: Pf1Creature, target: Pf1Creature, maneuver: str, weapon: Weapon, bonuses: Sequence[Modifier] = ()
    ) -> bool:
        if maneuver == Maneuver.GRAPPLE:
            return (
                has_room_for(monster, target, maneuver)
                and grapple_check(monster, target, maneuver, bonuses, provokes=False).succeeded
            )
        return maneuver_check(
            monster, target, maneuver, weapon=weapon if maneuver == Maneuver.TRIP else None, provokes=False
        ).succeeded

    def pull_in(self, monster: Pf1Creature, target: Pf1Creature) -> None:
        pull_in(monster, target)

    def cannot_be_held(self, monster: Pf1Creature, target: Pf1Creature) -> str | None:
        return why_not(not_yet_held, monster, target)


def _half(target: SrdCreature, damage: int) -> int:
    target.table.note(f"{target} is incorporeal, and takes half: {damage // 2}.")
    return damage // 2


def _by_size(
    usual: Callable[..., int], shooter: Pf1Creature, target: Pf1Creature, engaged: Sequence[Pf1Creature]
) -> int:
    larger_by = target.sheet.size - max(ally.sheet.size for ally in engaged)
    return 0 if larger_by > 2 else usual(shooter, target, engaged) // (2 if larger_by == 2 else 1)


def grappled_casting(caster: Pf1Creature) -> list[Modifier]:
    grapplers = (*caster.holders, *caster.holding)
    bonuses = (
        [*standing_cmb(one, Maneuver.GRAPPLE), *one.modifiers("cmb", narrowed("cmb", Maneuver.GRAPPLE))]
        for one in grapplers
    )
    return [Modifier("", 10), Modifier("the grappler's CMB", max(map(total, bonuses), default=0))]


GRAB_BONUS = Bonus(
    narrowed("cmb", Maneuver.GRAPPLE), "grab_bonus", label="grab", when=lambda roll: roll.maneuver != ESCAPE
)

ABILITIES = (
    Trait(
        "grabber",
        "With a weapon that grabs: +4 to start and keep a hold.",
        on_sheets=lambda sheet: sheet.has_grab,
        modifiers=[GRAB_BONUS],
    ),
    incorporeal(
        "It takes half of that, unless it is force, or comes from a ghost touch weapon or from its own kind.", _half
    ),
    Trait(
        "a big target",
        "Half the penalty into melee if it is two sizes larger than your allies, and none if more.",
        changes={penalty_into_melee: _by_size},
    ),
    CUT_OPEN,
    greased(
        Bonus("cmb", 10, "circumstance", when=lambda roll: roll.maneuver == ESCAPE),
        Bonus("cmd", 10, "circumstance", when=lambda roll: roll.maneuver in (Maneuver.GRAPPLE, MAINTAIN)),
    ),
)
