"""Finding room in an encounter for combatants that have no place yet."""

from collections.abc import Iterable, Sequence
from typing import Any

from tussle.core.grid import Cell, Grid, Space
from tussle.core.scene import Scene
from tussle.core.sheet import Sheet, Size
from tussle.errors import BadInput
from tussle.files.keys import look_up, overlaid
from tussle.files.maps import is_too_far_to_hold, overlap, space_of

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


def able_to_start(scene: Scene) -> list[dict[str, Any]]:
    """A fight's combatants, as an encounter file may have them.

    Reinforcements, new walls and changes of size can leave somebody no room where their sheet has them start. They get
    the nearest open cell, and a hold that is then out of reach is left out.
    """
    entries, sheets = list(scene.document["combatants"]), list(scene.sheets)
    if not scene.mapped:
        return entries
    staying: list[Sheet] = []
    moving = []
    for seat, sheet in enumerate(sheets):
        if scene.grid.obstacle_in(space_of(scene, sheet)) or any(overlap(scene, sheet, other) for other in staying):
            moving.append(seat)
        else:
            staying.append(sheet)
    wanted = [{"id": sheets[seat].id, "size": str(sheets[seat].size), "at": sheets[seat].at} for seat in moving]
    taken = [space_of(scene, sheet) for sheet in staying]
    for seat, place in zip(moving, placed(scene.grid, taken, wanted, (0, 0)), strict=True):
        entries[seat] = overlaid(entries[seat], {"at": place["at"]})
        sheets[seat] = sheets[seat].model_copy(update={"at": tuple(place["at"])})
    for seat, sheet in enumerate(sheets):
        kept = [name for name in sheet.holds if not is_too_far_to_hold(scene, sheet, sheets[scene.seats[name]])]
        if len(kept) < len(sheet.holds):
            entries[seat] = overlaid(entries[seat], {"holds": kept})
    return entries


def _open_space(grid: Grid, filled: set[Cell], wanted: Cell, span: int) -> Space | None:
    for radius in (1, 4, 12, _FARTHEST):
        for at in sorted([wanted, *grid.around(Space(wanted), radius)], key=lambda at: grid.crow_flight(at, wanted)):
            if filled.isdisjoint(grid.cells(space := Space(at, span))) and not grid.obstacle_in(space):
                return space
    return None
