"""The part of 3.5 in the abilities of monsters."""

from collections.abc import Callable, Sequence
from typing import Any

from tussle.core.actions import why_not
from tussle.core.grid import Space
from tussle.core.modifiers import Modifier
from tussle.core.movement import no_room
from tussle.core.stats import Bonus
from tussle.core.traits import Trait
from tussle.errors import Evident
from tussle.rulesets.d20.conditions import FLAT_FOOTED
from tussle.rulesets.d20.srd.after_a_hit import FreeManeuvers
from tussle.rulesets.d20.srd.bodies import incorporeal
from tussle.rulesets.d20.srd.buffs import greased
from tussle.rulesets.d20.srd.hooks import is_caught_unready, penalty_into_melee
from tussle.rulesets.d20.weapons import Weapon
from tussle.rulesets.d35.contests import outwrestles, shoves, topples
from tussle.rulesets.d35.creature import D35Creature
from tussle.rulesets.d35.grappling import room_for_one_more


class D35FreeManeuvers(FreeManeuvers):
    grabs_up_to = -1

    def wins(
        self, monster: D35Creature, target: D35Creature, maneuver: str, weapon: Weapon, bonuses: Sequence[Modifier] = ()
    ) -> bool:
        if maneuver == "grapple":
            return outwrestles(monster, [target], bonuses)
        return topples(monster, target, "trip") if maneuver == "trip" else shoves(monster, target, bonuses).succeeded

    def pull_in(self, monster: D35Creature, target: D35Creature) -> None:
        """Into its own space."""
        column, row = monster.at
        offsets = range(min(monster.span - target.span, 0), max(monster.span - target.span, 0) + 1)
        places = [(column + across, row + down) for down in offsets for across in offsets]
        if open_ := [at for at in places if not no_room(target, at, monster.crowd)]:
            target.move_to(min(open_, key=lambda at: monster.grid.crow_flight(at, target.at)), "is pulled in")

    def cannot_be_held(self, monster: D35Creature, target: D35Creature) -> str | None:
        if target in monster.grappling:
            return Evident(f"{monster} is already grappling {target}")
        return why_not(room_for_one_more, monster, target)


def _half_the_time(target: Any, damage: int) -> int:
    if ignored := target.percent("for being incorporeal", 50):
        target.table.note(f"It passes through {target}.")
    return 0 if ignored else damage


def _at_its_far_side(
    usual: Callable[..., int], shooter: D35Creature, target: D35Creature, engaged: Sequence[D35Creature]
) -> int:
    grid = shooter.grid
    clear = any(
        all(grid.distance(Space(cell), ally.space) >= 2 for ally in engaged) for cell in grid.cells(target.space)
    )
    return 0 if clear else usual(shooter, target, engaged)


def _flat_footed_all_the_same(usual: Callable[..., bool], creature: D35Creature) -> bool:
    return usual(creature) or bool(creature.effects(FLAT_FOOTED))


ABILITIES = (
    incorporeal(
        "That works half of the time, unless it is force, positive or negative energy, or comes from a ghost touch "
        "weapon or from its own kind.",
        _half_the_time,
        ("positive-energy", "negative-energy"),
    ),
    Trait(
        "a big target",
        "No penalty into melee at a part of it that is 2 squares from your allies.",
        changes={penalty_into_melee: _at_its_far_side},
    ),
    Trait(
        "flat-footed",
        "Uncanny Dodge gives no attack of opportunity.",
        changes={is_caught_unready: _flat_footed_all_the_same},
    ),
    greased(Bonus("grapple", 10, "circumstance", when=lambda roll: roll.maneuver in ("resist", "escape"))),
)
