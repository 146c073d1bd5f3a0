"""Following a path on a map whose hazards have effects. `Creature.move_to` sets off those that it lands in."""

from collections.abc import Collection, Iterator, Sequence

from tussle.core.actions import Foiled
from tussle.core.creature import Creature
from tussle.core.grid import Cell, Space
from tussle.core.movement import occupants
from tussle.core.powers import Trap


def _entries(mover: Creature, path: Sequence[Cell]) -> Iterator[tuple[int, Trap]]:
    """Each hazard that a path enters, after how many steps."""
    if (terrain := mover.grid.terrain).traps or terrain.hidden:
        traps_in = terrain.traps_in if mover.table.rehearsing else terrain.all_traps_in
        met = traps_in(mover.grid.cells(mover.space))
        for steps, at in enumerate(path, 1):
            for trap in traps_in(mover.grid.cells(Space(at, mover.span)), but=met):
                met.append(trap)
                yield steps, trap


def caught_after(
    mover: Creature, path: Sequence[Cell], ignoring: Collection[Creature] = (), *, foreseen: bool = False
) -> int | None:
    """After how many steps a hazard ends this movement, if one does. It takes room to stop there.

    A refusal, or the options of a choice, must go by what is `foreseen`, or it would give away a hidden hazard.
    """
    caught = (
        steps
        for steps, trap in _entries(mover, path)
        if trap.catches and not (foreseen and trap.hidden) and not occupants(mover, path[steps - 1], ignoring)
    )
    return next(caught, None)


def move_along(mover: Creature, path: Sequence[Cell], how: str) -> None:
    """Go to the end of a path, entering each hazard on the way, unless one of them stops it."""
    reached = path[: caught_after(mover, path)]
    for steps, _ in list(_entries(mover, reached[:-1])):
        mover.move_to(reached[steps - 1], "gets")
    if reached:
        mover.move_to(reached[-1], how if len(reached) == len(path) else "gets")


def go_along(mover: Creature, path: Sequence[Cell], how: str) -> None:
    """The same for a rule that counts on getting there: `Foiled` if a hidden hazard stops the mover."""
    surprised = mover.grid.terrain.hidden and caught_after(mover, path) != caught_after(mover, path, foreseen=True)
    move_along(mover, path, how)
    if surprised:
        raise Foiled(f"a hazard has stopped {mover}")
