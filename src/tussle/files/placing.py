"""Finding room in an encounter for combatants that have no place yet."""

from collections.abc import Iterable, Sequence
from typing import Any

from tussle.core.grid import Cell, Grid, Space
from tussle.core.sheet import Size
from tussle.errors import BadInput
from tussle.files.keys import look_up

_FARTHEST = 60  # cells from where they are wanted


def placed(grid: Grid, taken: Iterable[Space], entries: Sequence[dict[str, Any]], near: Cell) -> list[dict[str, Any]]:
    """Each entry on the open cell that is nearest to its own `at`, or else to `near`."""
    filled = {cell for space in taken for cell in grid.cells(space)} | {*grid.terrain.hazards, *grid.terrain.hidden}
    result = []
    for entry in entries:
        span = grid.span_of(Size.read(look_up(entry, "size") or "medium").span)
        column, row = look_up(entry, "at") or near
        space = _open_space(grid, filled, (column, row), span)
        if space is None:
            raise BadInput(f"there is no room on the map for {look_up(entry, 'id')}")
        filled.update(grid.cells(space))
        result.append(entry | {"at": list(space.at)})
    return result


def _open_space(grid: Grid, filled: set[Cell], wanted: Cell, span: int) -> Space | None:
    for radius in (1, 4, 12, _FARTHEST):
        for at in sorted([wanted, *grid.around(Space(wanted), radius)], key=lambda at: grid.crow_flight(at, wanted)):
            if filled.isdisjoint(grid.cells(space := Space(at, span))) and not grid.obstacle_in(space):
                return space
    return None
