"""Who threatens whom: provoking attacks of opportunity, and flanking."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, TypeVar

from tussle.core.actions import Command, Foiled
from tussle.core.grid import Cell, Space
from tussle.rulesets.d20.attacks import COUNTER, attack_of_opportunity
from tussle.rulesets.d20.conditions import PRONE

if TYPE_CHECKING:
    from tussle.rulesets.d20.srd.creature import SrdCreature

S = TypeVar("S", bound="SrdCreature")


def provoke(creature: S, only_from: Collection[S] | None = None, *, sparing: Collection[S] = ()) -> int:
    """Give an attack of opportunity to each enemy that threatens the creature. Returns the damage.

    `Foiled` if they leave it unable to go on.
    """
    could_act, holders = not creature.status.disabled_by, len(creature.holders)
    damage = 0
    for enemy in creature.enemies if only_from is None else only_from:
        if enemy not in sparing:
            damage += attack_of_opportunity(enemy, creature)
            if could_act and creature.status.disabled_by:
                raise Foiled(f"{creature} is {creature.status.disabled_by[0].name}")
            if len(creature.holders) > holders:
                raise Foiled(f"{creature} is caught by {enemy}")
    return damage


def came_through(actor: SrdCreature, command: Command) -> None:
    """After an action: one that has no roll of its own has succeeded, if no attack of opportunity stopped it."""
    if COUNTER.name in command.action.choices:
        actor.table.decide(actor.id, True)


def walk_past_enemies(
    mover: S, path: Sequence[Cell], how: str, *, sparing: Collection[S] = (), safe_start: bool = False
) -> None:
    """Follow a path. Each enemy gets its attack as the mover first leaves a square that it threatens."""
    near = [enemy for enemy in mover.enemies if enemy not in sparing and enemy.opportunities]
    was_prone = mover.has(PRONE)
    for at in [mover.at, *path[:-1]][safe_start:]:
        space = Space(at, mover.span)
        if watching := [enemy for enemy in near if enemy.threatening(space)]:
            mover.move_to(at, "gets")
            mover.table.note(f"{mover} leaves a square that is threatened by {', '.join(map(str, watching))}.")
            near = [enemy for enemy in near if enemy not in watching]
            provoke(mover, watching)
            if mover.has(PRONE) != was_prone:
                raise Foiled(f"{mover} is tripped")
    mover.move_to(path[-1], how)


def flanks(attacker: S, target: S) -> bool:
    """Whether an ally threatens the target from its opposite side or corner."""
    allies = (ally for ally in attacker.allies if ally is not target and ally.threatening(target.space))
    return attacker.table.scene.mapped and any(
        _across(mine, theirs, target.space)
        for ally in allies
        for mine in attacker.grid.cells(attacker.space)
        for theirs in attacker.grid.cells(ally.space)
    )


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
