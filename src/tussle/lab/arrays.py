"""A fight's graph as NumPy arrays, and its hit points as a lattice of cells."""

from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache
from math import prod
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tussle import limits
from tussle.core.state import Gauge, State
from tussle.lab.chain import UNBOUNDED, Arc, Box, Option, TooBig
from tussle.lab.study import Ending

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]


def fingerprint(columns: Bools | Ints, salt: int = 0) -> NDArray[np.uint64]:
    """A 64-bit hash of each column, which finds equal ones far sooner than sorting them."""
    return np.einsum("i,ij->j", _random_words(len(columns), salt), columns.astype(np.uint64))  # type: ignore[no-any-return]


@lru_cache(maxsize=64)
def _random_words(count: int, salt: int) -> NDArray[np.uint64]:
    return np.frombuffer(Random(salt).randbytes(8 * count), np.uint64)


class Graph:
    """Nodes, their options and those options' edges, each numbered in order. Node 0 is the start."""

    def __init__(self, explored: Mapping[Hashable, Sequence[Option]], start: State) -> None:
        self.start = start
        self.nodes = list(explored)
        number = {node: index for index, node in enumerate(explored)}
        self.endings = {number[node]: node for node in explored if isinstance(node, Ending)}
        self.options = [option for options in explored.values() for option in options]
        self.option_count = np.array([len(options) for options in explored.values()])
        self.first_option = np.cumsum(self.option_count) - self.option_count
        self.edges: list[Arc] = [edge for option in self.options for edge in option.edges]
        self.option = np.repeat(np.arange(len(self.options)), [len(option.edges) for option in self.options])
        self.source = np.repeat(np.arange(len(self.nodes)), self.option_count)[self.option]
        self.to = np.array([number[edge.to] for edge in self.edges])
        self.probability = np.array([chance for option in self.options for chance in option.edges.values()])
        self.new_rounds = np.array([edge.new_rounds for edge in self.edges])
        boxes: dict[Box, int] = {(): 0}
        self.box = np.array([boxes.setdefault(edge.box, len(boxes)) for edge in self.edges])
        seats = len(start.hp)
        self.bounds = np.tile([-3 * UNBOUNDED, 3 * UNBOUNDED], (len(boxes), seats, len(Gauge), 1))
        """By box, seat and gauge, the least and the greatest value."""
        for box, index in boxes.items():
            for seat, health in box:
                self.bounds[index, seat] = health
        none = (0,) * seats
        self.damage = np.array([[[-hp for hp in edge.hp or none], edge.nonlethal or none] for edge in self.edges])
        """By edge, kind of damage (lethal, then nonlethal) and seat."""

    def allows(self, seat: int, hp: Ints, nonlethal: Ints) -> Bools:
        """By box and by each of some healths of one creature, whether the box allows it."""
        gauges, bounds = np.array([hp, nonlethal, hp - nonlethal]), self.bounds[:, seat, :, :, None]
        allowed: Bools = np.logical_and.reduce((bounds[:, :, 0] <= gauges) & (gauges <= bounds[:, :, 1]), axis=1)
        return allowed


class Axis(NamedTuple):
    """Damage of one kind to one creature. Its last value stands for all beyond, which no rule tells apart."""

    kind: int
    seat: int
    size: int


class Lattice:
    """Every combination of damage that matters, numbered as a cell. Cell 0 is the start."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.axes = [Axis(kind, seat, _size(graph, kind, seat)) for kind, seat in np.argwhere(graph.damage.any(axis=0))]
        self.shape = tuple(axis.size for axis in self.axes) or (1,)
        self.size = prod(self.shape)
        if self.size * len(graph.nodes) > limits.STATES.most:
            raise TooBig.past(limits.STATES)
        self.strides = np.cumprod((1, *self.shape[:0:-1]))[::-1]
        self.coordinates = np.indices(self.shape).reshape(len(self.shape), -1)
        shifts = np.array([graph.damage[:, axis.kind, axis.seat] for axis in self.axes] or [0 * graph.to])
        self.shifts, self.shift = np.unique(np.minimum(shifts.T, np.array(self.shape) - 1), axis=0, return_inverse=True)
        """Each different shift along the axes, and by edge, which is its own."""
        self.moves = [[(axis, by) for axis, by in enumerate(shift) if by] for shift in self.shifts.tolist()]
        """By shift, the axes along which it goes, and how far."""
        self._by_seat = [self._healths(seat) for seat in range(len(graph.start.hp))]

    def _healths(self, seat: int) -> tuple[Bools, Ints]:
        """Which boxes allow each health that a creature can have, and by cell, which health that is."""
        own = {axis.kind: index for index, axis in enumerate(self.axes) if axis.seat == seat}
        sizes = [self.shape[own[kind]] if kind in own else 1 for kind in (0, 1)]
        lost, taken = np.indices(sizes).reshape(2, -1)
        start = self.graph.start
        allowed = self.graph.allows(seat, start.hp[seat] - lost, start.nonlethal[seat] + taken)
        zeros = np.zeros(self.size, np.int64)
        lost, taken = (self.coordinates[own[kind]] if kind in own else zeros for kind in (0, 1))
        return allowed, lost * sizes[1] + taken

    def allowed(self, cells: Ints | slice, boxes: Ints | slice = slice(None)) -> Bools:
        """By box and cell, whether an edge with that box exists there."""
        (first, health), *others = self._by_seat
        allowed: Bools = first[boxes].take(health[cells], axis=1)
        for masks, health in others:
            allowed &= masks[boxes].take(health[cells], axis=1)
        return allowed

    def masks(self, box: int) -> list[Floats]:
        """The same for one box, as factors that broadcast over the lattice: one for each creature that it narrows."""
        return [
            allowed[box].reshape([axis.size if axis.seat == seat else 1 for axis in self.axes]).astype(float)
            for seat, (allowed, _) in enumerate(self._by_seat)
            if box and not allowed[box].all()
        ]

    def shifted(self, cells: Ints, shifts: Ints | slice = slice(None)) -> Ints:
        """By shift and cell, the cell that it leads to."""
        along = zip(self.coordinates, self.shifts[shifts].T, self.shape, self.strides, strict=True)
        moved = [np.minimum(at[cells] + by[:, None], size - 1) * stride for at, by, size, stride in along]
        return sum(moved[1:], moved[0])  # type: ignore[no-any-return]

    def cell(self, damage: Ints) -> Ints:
        """The cell for each of some rows of damage, by kind and seat."""
        parts = (
            np.minimum(damage[:, kind, seat], size - 1) * stride
            for (kind, seat, size), stride in zip(self.axes, self.strides, strict=False)
        )
        return sum(parts, np.zeros(len(damage), np.int64))

    def levels(self) -> list[Ints]:
        """The cells, grouped by their total damage, most first. Damage only ever leads to an earlier group."""
        total = self.coordinates.sum(axis=0)
        return np.split(np.argsort(total, kind="stable"), np.cumsum(np.bincount(total))[:-1])[::-1]


def _size(graph: Graph, kind: int, seat: int) -> int:
    """How far damage must go before more of it crosses no threshold that any edge depends on."""
    hp, nonlethal = graph.start.hp[seat], graph.start.nonlethal[seat]

    def finite(gauge: Gauge, end: int) -> Ints:
        values: Ints = graph.bounds[:, seat, gauge, end]
        return values[abs(values) < UNBOUNDED // 2]

    def depth(gauge: Gauge, top: int) -> int:
        return int(max((top - finite(gauge, 1)).max(initial=0), (top - finite(gauge, 0) + 1).max(initial=0)))

    beyond_net = depth(Gauge.NET, hp - nonlethal)
    if kind == 0:
        return 1 + max(beyond_net, depth(Gauge.HP, hp))
    highest = max(finite(Gauge.NONLETHAL, 0).max(initial=0), finite(Gauge.NONLETHAL, 1).max(initial=-1) + 1)
    return 1 + max(beyond_net, int(highest) - nonlethal)
