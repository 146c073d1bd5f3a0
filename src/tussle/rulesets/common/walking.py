"""Choosing where to walk, and running straight at somebody."""

from tussle.core.choices import Choice, Kind
from tussle.core.creature import Creature
from tussle.core.grid import Cell, Space, spell_cell
from tussle.core.movement import blocked, no_room, routes

TO = Choice("to", Kind.CELL, "Where to?", default=None)


def choose_destination(mover: Creature, budget: int) -> tuple[Cell, int]:
    """Where the mover goes, and how much of its `budget` of movement that takes."""
    path = choose_path(mover, budget)
    return path[-1], mover.grid.path_cost(mover.at, path)


def choose_path(mover: Creature, budget: int) -> list[Cell]:
    """The shortest path to where the mover wants to go, within a `budget` of movement."""
    ways = routes(mover, budget)
    costs = ways.costs

    def unreachable(to: Cell) -> str | None:
        if to in costs:
            return None
        if to == mover.at:
            return f"{mover} is already at {spell_cell(to)}"
        return no_room(mover, to) or f"no path to {spell_cell(to)} is within {mover}'s speed of {budget}"

    return ways.path(mover.choose(TO, costs, unreachable))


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


def obstructed(mover: Creature, path: list[Cell]) -> str | None:
    """Why a creature cannot follow a path to its end."""
    steps = zip([mover.at, *path], path, strict=False)
    return next(filter(None, (blocked(mover, start, to) for start, to in steps)), None)
