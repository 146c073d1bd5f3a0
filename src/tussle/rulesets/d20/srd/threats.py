"""Who threatens whom: coming through attacks of opportunity, and flanking."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar

from tussle.core.actions import Command
from tussle.core.grid import Cell, Grid, Space
from tussle.core.hooks import after_action
from tussle.core.traits import Trait
from tussle.rulesets.common.cover import has_cover
from tussle.rulesets.d20.attacks import COUNTER
from tussle.rulesets.d20.conditions import BLINDED
from tussle.rulesets.d20.srd.hooks import can_be_flanked, is_caught_unready, threatens_squares
from tussle.rulesets.d20.weapons import Weapon, not_ready, weapons

if TYPE_CHECKING:
    from tussle.rulesets.d20.srd.creature import SrdCreature

S = TypeVar("S", bound="SrdCreature")


def came_through(actor: SrdCreature, command: Command) -> None:
    """After an action: one that has no roll of its own has succeeded, if no attack of opportunity stopped it."""
    if COUNTER.name in command.action.choices:
        actor.table.decide(actor.id, True)


def weapons_that_threaten(creature: SrdCreature, space: Space) -> list[Weapon]:
    """A reach weapon does not threaten what is closer."""
    distance, reach = creature.reach_needed_for(space), creature.sheet.reach
    if distance > 2 * reach + 1 and all(distance > 2 * (item.sheet.reach or 0) for item in creature.items):
        return []
    if not threatens_squares(creature):
        return []
    return [
        weapon
        for weapon in weapons(creature)
        if not weapon.ranged
        and not weapon.tagged("whip")
        and (reach if weapon.tagged("reach") else -1) < distance <= weapon.reach
        and creature.armed_with(weapon)
        and not not_ready(creature, weapon)
        and creature.grid.in_sight(creature.space, space)
    ]


def weapons_for_an_opportunity(creature: SrdCreature, space: Space) -> list[Weapon]:
    if creature.has(BLINDED) or is_caught_unready(creature):
        return []
    options = creature.threatening(space)
    return [] if options and has_cover(space, creature) else options


def flanks(attacker: S, target: S) -> bool:
    """Whether an ally threatens the target from its opposite side or corner."""
    if not attacker.table.scene.mapped or not can_be_flanked(target):
        return False
    grid, mine, between = attacker.grid, attacker.space, target.space
    return any(
        ally is not target and _are_opposite(grid, mine, ally.space, between) and ally.threatening(between)
        for ally in attacker.allies
    )


@lru_cache(maxsize=4096)
def _are_opposite(grid: Grid, one: Space, other: Space, between: Space) -> bool:
    return any(_across(here, there, between) for here in grid.cells(one) for there in grid.cells(other))


def _across(one: Cell, other: Cell, between: Space) -> bool:
    """Whether the line between two cells' centres passes through opposite borders of a space."""
    for along, beside in ((0, 1), (1, 0)):
        # In half cells, so that centres and borders are both whole numbers.
        (a, u), (b, v) = sorted((2 * cell[along] + 1, 2 * cell[beside] + 1) for cell in (one, other))
        near, far = 2 * between.at[along], 2 * (between.at[along] + between.span)
        low, high = 2 * between.at[beside], 2 * (between.at[beside] + between.span)
        if a < near and far < b:
            crossings = (u * (b - a) + (v - u) * (border - a) for border in (near, far))
            if all(low * (b - a) <= crossing <= high * (b - a) for crossing in crossings):
                return True
    return False


COMING_THROUGH = Trait(
    "coming through", "What has no roll succeeds, unless it is stopped.", on={after_action: came_through}
)
