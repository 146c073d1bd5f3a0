"""Choosing where to walk, and running straight at somebody."""

from collections.abc import Collection, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from tussle.core.choices import Choice, Kind
from tussle.core.creature import Creature
from tussle.core.grid import Cell, Space, spell_cell
from tussle.core.hazards import caught_after
from tussle.core.movement import C, Routes, blocked, no_room, routes

TO = Choice("to", Kind.CELL, "Where to?", default=None)
_NEARBY = 2  # cells


class Walk(NamedTuple):
    """A way to somewhere, for showing before it is taken."""

    path: list[Cell]  # without the start
    cost: int
    threats: list[str]  # who threatens a cell that is left
    provokes: bool  # whether they get their attacks, or are only reported


def preview_walk(mover: Creature, to: Cell) -> Walk | None:
    """The way that `move` would take, if there is one within the mover's speed. It changes nothing."""
    if to not in (ways := routes(mover, mover.longest_move, taking=mover.companions)).costs:
        return None
    path = _safest(mover, ways, to)
    return Walk(path, ways.costs[to], threats_along(mover, path), mover.moving_provokes)


def provocations(mover: C, left: Sequence[Cell]) -> Iterator[tuple[Cell, list[C]]]:
    """Each of the positions that the mover leaves at which it meets new threats, and who they are."""
    met: list[C] = []
    for at in left:
        if new := [enemy for enemy in mover.threats_at(at) if enemy not in met]:
            met += new
            yield at, new


def threats_along(mover: Creature, path: Sequence[Cell]) -> list[str]:
    return [enemy.id for _, enemies in provocations(mover, [mover.at, *path[:-1]]) for enemy in enemies]


def _safest(mover: Creature, ways: Routes, to: Cell) -> list[Cell]:
    """Of the shortest paths, one that provokes few attacks."""
    path, cost = ways.path(to), ways.costs[to]
    if not mover.moving_provokes or len(threats_along(mover, path)) == len(mover.threats_at(mover.at)):
        return path
    near = [mover.at, *mover.grid.around(Space(mover.at), len(path))]
    watched = frozenset((at, frozenset(enemy.id for enemy in mover.threats_at(at))) for at in near)
    return routes(mover, cost, watched, taking=mover.companions).path(to)


def choose_destination(mover: Creature, budget: int) -> tuple[list[Cell], int]:
    """The way that the mover goes, and how much of its `budget` of movement that takes."""
    path = choose_path(mover, budget)
    return path, mover.grid.path_cost(mover.at, path, mover.span)


def choose_path(mover: Creature, budget: float) -> list[Cell]:
    """The shortest path to where the mover wants to go, within a `budget` of movement."""
    any_will_do = mover.table.takes_the_first_option and not mover.table.stated(mover.id, TO)
    ways = routes(mover, min(budget, _NEARBY) if any_will_do else budget, taking=mover.companions)
    if len(ways.costs) < 2:
        ways = routes(mover, budget, taking=mover.companions)
    costs = ways.costs

    def unreachable(to: Cell) -> str | None:
        if to in costs:
            return None
        if to == mover.at:
            return f"{mover} is already at {spell_cell(to)}"
        limit = (
            f"{mover}'s speed of {mover.speed}"
            if budget == mover.speed
            else f"the {ceil(budget)} that {mover} has left"
        )
        return no_room(mover, to) or f"no path to {spell_cell(to)} is within {limit}"

    path = _safest(mover, ways, mover.choose(TO, costs, unreachable))
    if len(path) > 1:
        mover.table.note(lambda: f"The path: {' → '.join(map(spell_cell, [mover.at, *path]))}.")
    return path


def run_up(attacker: Creature, target: Creature, reach: int) -> list[Cell]:
    """A straight line for the attacker toward the target, up to where that is within `reach`."""
    grid, (column, row) = attacker.grid, attacker.at
    mine, theirs = grid.nearest_cells(attacker.space, target.space)
    path: list[Cell] = []
    at = attacker.at
    for to in grid.line(at, (column + theirs[0] - mine[0], row + theirs[1] - mine[1])):
        if grid.distance(Space(at, attacker.span), target.space) <= reach:
            break
        path.append(at := to)
    return path


def too_rough(mover: Creature, path: list[Cell]) -> str | None:
    """Why a creature cannot hurry along a path, in a game where difficult ground forbids that."""
    if not mover.grid.terrain.difficult:
        return None
    rough = (at for at in path if mover.grid.is_difficult(Space(at, mover.span)))
    return next((f"the ground is difficult at {spell_cell(at)}" for at in rough), None)


def obstructed(mover: Creature, path: list[Cell], through: Collection[Creature] = ()) -> str | None:
    """Why a creature cannot follow a path to its end."""
    if caught := caught_after(mover, path, foreseen=True):
        return f"a hazard is in the way at {spell_cell(path[caught - 1])}"
    steps = zip([mover.at, *path], path, strict=False)
    return next(filter(None, (blocked(mover, start, to, through) for start, to in steps)), None)
