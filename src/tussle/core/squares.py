"""A grid of squares, on which a big creature fills several."""

import math
from collections.abc import Iterator, Sequence

from tussle.core.grid import Cell, Grid, Heading, Obstacle, Space, Terrain

_STEPS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))  # clockwise from east


class Squares(Grid):
    cell_name = "square"
    headings = (0, 2, 4, 6, 1, 3, 5, 7)  # straight steps first, so that they win ties

    def __init__(self, terrain: Terrain, diagonal_cost: float = 1, *, cut_corners: bool = True) -> None:
        """A `diagonal_cost` of 1.5 makes every second diagonal count double."""
        super().__init__(terrain)
        self.diagonal_cost = diagonal_cost
        self.cut_corners = cut_corners

    def cells(self, space: Space) -> Sequence[Cell]:
        (column, row), span = space
        if span == 1:
            return (space.at,)
        return [(column + x, row + y) for y in range(span) for x in range(span)]

    def distance(self, one: Space, other: Space) -> int:
        (x1, y1), span1 = one
        (x2, y2), span2 = other
        return max(x2 - x1 - span1, x1 - x2 - span2, y2 - y1 - span1, y1 - y2 - span2, -1) + 1

    def step(self, cell: Cell, heading: Heading) -> Cell:
        across, down = _STEPS[heading]
        return cell[0] + across, cell[1] + down

    def heading(self, start: Space, toward: Space) -> Heading:
        across, down = _gap(start, toward)
        return round(math.atan2(down, across) / (math.pi / 4)) % len(_STEPS)

    def line(self, start: Cell, end: Cell) -> Iterator[Cell]:
        across, down = end[0] - start[0], end[1] - start[1]
        length = max(abs(across), abs(down))
        for step in range(1, length + 1):
            yield start[0] + round(across * step / length), start[1] + round(down * step / length)

    def step_length(self, start: Cell, end: Cell) -> float:
        return self.diagonal_cost if _diagonal(start, end) else 1

    def share_a_side(self, one: Cell, other: Cell) -> bool:
        return super().share_a_side(one, other) and not _diagonal(one, other)

    def obstacle_to(self, space: Space, to: Cell) -> Obstacle | None:
        obstacle = super().obstacle_to(space, to)
        if not obstacle and not self.cut_corners and _diagonal(space.at, to):
            for corner in ((space.at[0], to[1]), (to[0], space.at[1])):
                obstacle = (
                    obstacle or self.obstacle_to(space, corner) or self.obstacle_to(Space(corner, space.span), to)
                )
        return obstacle

    def grazes_a_wall(self, start: Cell, end: Cell) -> bool:
        if not _diagonal(start, end):
            return super().grazes_a_wall(start, end)
        corners = (start[0], end[1]), (end[0], start[1])
        return any(self.grazes_a_wall(start, corner) or self.grazes_a_wall(corner, end) for corner in corners)

    def walled_off(self, start: Cell, end: Cell) -> bool:
        if not _diagonal(start, end):
            return super().walled_off(start, end)
        # A diagonal can slip past one corner, but not between two.
        return all(
            corner in self.terrain.walls or self.walled_off(start, corner) or self.walled_off(corner, end)
            for corner in ((start[0], end[1]), (end[0], start[1]))
        )


def _diagonal(start: Cell, end: Cell) -> bool:
    return start[0] != end[0] and start[1] != end[1]


def _gap(one: Space, other: Space) -> tuple[int, int]:
    """The columns and rows from the nearest edge of one space to the other's; 0 where they line up."""
    (x1, y1), span1 = one
    (x2, y2), span2 = other
    return (
        max(0, x2 - x1 - span1 + 1) - max(0, x1 - x2 - span2 + 1),
        max(0, y2 - y1 - span1 + 1) - max(0, y1 - y2 - span2 + 1),
    )
