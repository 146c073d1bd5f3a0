"""Giving enemies their attacks of opportunity."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from tussle.core.actions import Action, Foiled
from tussle.core.grid import Cell
from tussle.core.hazards import caught_after, move_along
from tussle.rulesets.common.gear import UNARMED
from tussle.rulesets.common.walking import provocations
from tussle.rulesets.d20.attacks import COUNTER, C, attack_of_opportunity
from tussle.rulesets.d20.conditions import PRONE


def answered_with(maneuvers: Iterable[str], actions: Iterable[Action]) -> list[Action]:
    """A game's actions, with `counter=` taking only the maneuvers that it allows as an attack of opportunity."""
    own = {COUNTER.name: replace(COUNTER, words=(UNARMED, *maneuvers, "no"))}
    return [replace(one, choices={**one.choices, **own}) if COUNTER.name in one.choices else one for one in actions]


def provoke(creature: C, only_from: Collection[C] | None = None, *, sparing: Collection[C] = ()) -> int:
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


def walk_past_enemies(
    mover: C, path: Sequence[Cell], how: str, *, sparing: Collection[C] = (), safe_start: bool = False
) -> None:
    """Follow a path. Each enemy gets its attack as the mover first leaves a square that it threatens."""
    was_prone = mover.has(PRONE)
    left, done = [mover.at, *path[: caught_after(mover, path)][:-1]], 0
    for at, enemies in provocations(mover, left[safe_start:]):
        if watching := [enemy for enemy in enemies if enemy not in sparing]:
            move_along(mover, path[done : left.index(at)], "gets")
            done = left.index(at)
            mover.table.note(f"{mover} leaves a square that is threatened by {', '.join(map(str, watching))}.")
            provoke(mover, watching)
            if mover.has(PRONE) != was_prone:
                raise Foiled(f"{mover} is tripped")
    move_along(mover, path[done:], how)
