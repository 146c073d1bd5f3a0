"""Following a path on a map whose hazards have effects. `Creature.move_to` sets off those that it lands in."""

from collections.abc import Collection, Iterator, Sequence

from tussle.core.creature import Creature
from tussle.core.grid import Cell, Space
from tussle.core.movement import occupants
from tussle.core.powers import Trap


def _entries(mover: Creature, path: Sequence[Cell]) -> Iterator[tuple[int, Trap]]:
    """Each hazard that a path enters, after how many steps."""
    if (terrain := mover.grid.terrain).traps:
        met = terrain.traps_in(mover.grid.cells(mover.space))
        for steps, at in enumerate(path, 1):
            for trap in terrain.traps_in(mover.grid.cells(Space(at, mover.span)), but=met):
                met.append(trap)
                yield steps, trap


def caught_after(mover: Creature, path: Sequence[Cell], ignoring: Collection[Creature] = ()) -> int | None:
    """After how many steps a hazard ends this movement, if one does. It takes room to stop there."""
    caught = (
        steps
        for steps, trap in _entries(mover, path)
        if trap.catches and not occupants(mover, path[steps - 1], ignoring)
    )
    return next(caught, None)


def move_along(mover: Creature, path: Sequence[Cell], how: str) -> None:
    """Go to the end of a path, entering each hazard on the way, unless one of them stops it."""
    reached = path[: caught_after(mover, path)]
    for steps, _ in list(_entries(mover, reached[:-1])):
        mover.move_to(reached[steps - 1], "gets")
    if reached:
        mover.move_to(reached[-1], how if len(reached) == len(path) else "gets")
