"""A grid of pointy-topped hexes, with odd rows shifted right. Every creature fills one."""

import math
from collections.abc import Iterator, Sequence

from tussle.core.grid import Cell, Grid, Heading, Space

Axial = tuple[int, int]
"""Coordinates in which every direction is a constant step: along a row, and down to the right."""

_STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))  # clockwise from east
_NUDGE = 1e-6  # settles a line or a direction that runs exactly between two hexes


class Hexes(Grid):
    cell_name = "hex"
    headings = range(len(_STEPS))

    def span_of(self, squares_across: int) -> int:
        return 1

    def cells(self, space: Space) -> Sequence[Cell]:
        return (space.at,)

    def distance(self, one: Space, other: Space) -> int:
        q, r = _offset(one.at, other.at)
        return max(abs(q), abs(r), abs(q + r))

    def step(self, cell: Cell, heading: Heading) -> Cell:
        (q, r), (dq, dr) = _axial(cell), _STEPS[heading]
        return _cell((q + dq, r + dr))

    def heading(self, start: Space, toward: Space) -> Heading:
        across, down = _on_paper(_offset(start.at, toward.at))
        return round(math.atan2(down, across) / (math.pi / 3) + _NUDGE) % len(_STEPS)

    def line(self, start: Cell, end: Cell) -> Iterator[Cell]:
        (q, r), (dq, dr) = _axial(start), _offset(start, end)
        length = self.distance(Space(start), Space(end))
        for step in range(1, length + 1):
            yield _cell(_nearest(q + dq * step / length + _NUDGE, r + dr * step / length + _NUDGE))

    def crow_flight(self, start: Cell, end: Cell) -> float:
        q, r = _offset(start, end)
        return q * q + q * r + r * r


def _axial(cell: Cell) -> Axial:
    return cell[0] - cell[1] // 2, cell[1]


def _cell(axial: Axial) -> Cell:
    return axial[0] + axial[1] // 2, axial[1]


def _offset(start: Cell, end: Cell) -> Axial:
    (q1, r1), (q2, r2) = _axial(start), _axial(end)
    return q2 - q1, r2 - r1


def _on_paper(axial: Axial) -> tuple[float, float]:
    return axial[0] + axial[1] / 2, axial[1] * math.sqrt(3) / 2


def _nearest(q: float, r: float) -> Axial:
    """The hex around a point. Of the three axes, which sum to zero, the one that rounds worst gives way."""
    s = -q - r
    off_q, off_r, off_s = (abs(round(axis) - axis) for axis in (q, r, s))
    if off_q > off_r and off_q > off_s:
        return -round(r) - round(s), round(r)
    return (round(q), -round(q) - round(s)) if off_r > off_s else (round(q), round(r))
