"""Whether something stands between an attacker and its target."""

from itertools import pairwise

from tussle.core.conditions import DOWN
from tussle.core.creature import Creature


def has_cover(target: Creature, attacker: Creature, *, from_creatures: bool) -> bool:
    """Whether the line between their nearest cells grazes a wall or, if that counts, passes through somebody."""
    grid = attacker.grid
    start, end = grid.nearest_cells(attacker.space, target.space)
    lines = [start, *grid.line(start, end)], [end, *grid.line(end, start)]
    if any(grid.grazes_a_wall(*step) for line in lines for step in pairwise(line)):
        return True
    between = {cell for line in lines for cell in line[1:-1]}
    if not from_creatures or not between:
        return False
    bystanders = (other for other in attacker.others if other is not target)
    return any(not between.isdisjoint(grid.cells(other.space)) and not other.has(DOWN) for other in bystanders)
