"""Whether something stands between an attacker and its target."""

from itertools import pairwise

from tussle.core.choices import Choice, Kind
from tussle.core.creature import Creature
from tussle.core.grid import Space
from tussle.core.modifiers import Modifier
from tussle.core.traits import DOWN

COVER = Choice("cover", Kind.FLAG, "Does the target's cover count?", default="true", asked=False, game_masters=True)


def cover(target: Creature, attacker: Creature, bonus: int, *, from_creatures: bool = False) -> list[Modifier]:
    """What cover adds to the target's defence, unless the command has switched it off."""
    bystanders = [other for other in attacker.others if other.distance_to(target)] if from_creatures else None
    # It is a ruling and not a decision, so it is never put to a player or to best play.
    if has_cover(target.space, attacker, bystanders) and attacker.table.stated(attacker.id, COVER) != "false":
        return [Modifier("cover", bonus, "cover_bonus")]
    return []


def has_cover(space: Space, attacker: Creature, bystanders: list[Creature] | None = None) -> bool:
    """Whether the line between the nearest cells grazes a wall, or crosses a low obstacle or a bystander."""
    grid, terrain = attacker.grid, attacker.grid.terrain
    if not (terrain.has_walls or terrain.cover or bystanders):
        return False
    start, end = grid.nearest_cells(attacker.space, space)
    lines = [start, *grid.line(start, end)], [end, *grid.line(end, start)]
    if any(grid.grazes_a_wall(*step) for line in lines for step in pairwise(line)):
        return True
    between = {cell for line in lines for cell in line[1:-1]}
    for obstacle in map(Space, between & terrain.cover):
        # An archer shoots over the obstacle that it stands behind.
        if not grid.distance(attacker.space, obstacle) == 1 < grid.distance(space, obstacle):
            return True
    return any(not between.isdisjoint(grid.cells(other.space)) and not other.has(DOWN) for other in bystanders or ())
