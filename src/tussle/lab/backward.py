"""How a whole fight ends, solved backward from the most damage to none.

Edges that deal damage lead to cells that are solved already. Those that deal none form loops within a cell,
which take one small linear solve. Where a node has several options, policy iteration finds the best.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from operator import matmul
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import breadth_first_order
from scipy.sparse.linalg import splu

from tussle.lab.arrays import Bools, Floats, Ints, Lattice, fingerprint
from tussle.lab.chain import Progress

_BETTER = 1e-12  # by less than this, an option is no better than the one in hand
_DENSE = 100  # nodes, up to which an inverse is quicker than a sparse solve
_SPARSE = 16  # entries for each node, up to which a larger inverse is too
_NEGLIGIBLE = 1e-18


class Values(NamedTuple):
    at_start: Floats
    """The expectation of each payoff."""
    policy: Ints | None
    """By node and cell, the best option, if there were any to choose from."""


def solve_backward(lattice: Lattice, payoffs: Floats, progress: Progress) -> Values:
    """`payoffs` has a row for each node, which counts only for endings. Options maximise its first column."""
    return _Solver(lattice, payoffs).solve(progress)


def _distinct(*columns: Ints) -> tuple[Ints, Ints]:
    """The different rows of some columns, and by row, which of them it is."""
    rows, which = np.unique(columns, axis=1, return_inverse=True)
    return rows, which.ravel()


def _through(loops: sparse.csr_array) -> Callable[[Floats], Floats]:
    """Solves `values = known + loops @ values`, by a sparse product where it can: BLAS's threads spin when woken."""
    nodes = loops.shape[0]
    identity = sparse.eye_array(nodes, format="csr")
    if nodes <= _DENSE:
        return partial(matmul, sparse.csr_array(np.linalg.inv((identity - loops).toarray())))
    inverse, power = identity + loops, loops
    while inverse.nnz <= _SPARSE * nodes:  # the inverse is the sum of all powers, and each pass doubles their number
        if (power := power @ power).sum() < _NEGLIGIBLE:
            return partial(matmul, inverse)
        inverse = inverse + inverse @ power
    return splu((identity - loops).tocsc()).solve


class _Solved:
    """The values of the latest levels, as far back as one edge can reach. A level's cells lie side by side."""

    def __init__(self, lattice: Lattice, levels: Sequence[Ints], payoffs: int) -> None:
        reach, widest = int(lattice.shifts.sum(axis=1).max()), max(map(len, levels))
        self._room, self._next = min(lattice.size, (reach + 2) * widest), 0
        self._slot = np.zeros(lattice.size, np.int64)
        self._values = np.zeros((len(lattice.graph.nodes), self._room + 1, payoffs))  # the last slot stays zero

    def keep(self, cells: Ints, values: Floats) -> None:
        first = self._next if self._next + len(cells) <= self._room else 0
        self._next = first + len(cells)
        self._slot[cells] = np.arange(first, self._next)
        self._values[:, first : self._next] = values

    def slots(self, cells: Ints, wanted: Bools) -> Ints:
        return np.where(wanted, self._slot[cells], self._room)

    def at(self, nodes: Ints, slots: Ints) -> Floats:
        """The values of each node in its row of slots."""
        places = slots + nodes[:, None] * (self._room + 1)
        return self._values.reshape(-1, self._values.shape[2]).take(places, axis=0, mode="clip")


class _Solver:
    def __init__(self, lattice: Lattice, payoffs: Floats) -> None:
        self.lattice, graph = lattice, lattice.graph
        self.graph, self.payoffs = graph, payoffs
        # Edges that cross the lattice alike have the same box and shift. Those that land alike have the same node too.
        (self.box, self.shift), self.crossing_of_edge = _distinct(graph.box, lattice.shift)
        (self.to, self.crossing), landing = _distinct(graph.to, self.crossing_of_edge)
        shape = len(graph.options), len(self.to)
        self.chances = sparse.csr_array((graph.probability, (graph.option, landing)), shape=shape)
        self.endings = np.flatnonzero(graph.option_count == 0)
        self.choosing = np.flatnonzero(graph.option_count > 1)
        self._loops = lru_cache(maxsize=256)(self._factorise)

    def solve(self, progress: Progress) -> Values:
        lattice, nodes = self.lattice, len(self.graph.nodes)
        policy = np.zeros((nodes, lattice.size), np.int64) if self.choosing.size else None
        levels = lattice.levels()
        solved = _Solved(lattice, levels, self.payoffs.shape[1])
        for done, cells in enumerate(levels):
            ends, allowed = lattice.shifted(cells)[self.shift], lattice.allowed(cells)[self.box]
            stays = allowed & (ends == cells)
            gains = self._expected(solved.at(self.to, solved.slots(ends, allowed & ~stays)[self.crossing]))
            chosen = self._guess(policy, cells)
            values = self._evaluate(gains, stays, chosen)
            while policy is not None and self._improve(gains, stays, values, chosen):
                values = self._evaluate(gains, stays, chosen)
            solved.keep(cells, values)
            if policy is not None:
                policy[:, cells] = chosen
            progress("levels of damage", done + 1, len(levels))
        return Values(values[0, 0], policy)

    def _expected(self, by_landing: Floats) -> Floats:
        flat = self.chances @ by_landing.reshape(len(by_landing), -1)
        return np.asarray(flat).reshape(-1, *by_landing.shape[1:])

    def _guess(self, policy: Ints | None, cells: Ints) -> Ints:
        """A policy to start from: that of a neighbouring cell with a little more damage."""
        if policy is None:
            return np.zeros((len(self.graph.nodes), 1), np.int64)
        lattice = self.lattice
        room = lattice.coordinates[:, cells] < np.array(lattice.shape)[:, None] - 1
        return policy[:, cells + lattice.strides[room.argmax(axis=0)] * room.any(axis=0)]

    def _evaluate(self, gains: Floats, stays: Bools, chosen: Ints) -> Floats:
        """By node, cell and payoff, the value of keeping to the chosen options."""
        graph, (_, count, payoffs) = self.graph, gains.shape
        taken = (graph.first_option[:, None] + chosen) * count + np.arange(count)
        known = gains.reshape(-1, payoffs).take(taken, axis=0, mode="clip")
        known[self.endings] = self.payoffs[self.endings, None]
        # Cells with the same loops share a solve.
        loops = fingerprint(stays) + fingerprint(chosen, salt=1)
        _, examples, group = np.unique(loops, return_index=True, return_inverse=True)
        solved = []
        for index, example in enumerate(examples):
            solve = self._loops(stays[:, example].tobytes(), chosen[:, min(example, chosen.shape[1] - 1)].tobytes())
            alike = known.compress(group == index, axis=1)
            solved.append(solve(alike.reshape(len(alike), -1)).reshape(alike.shape))
        return np.concatenate(solved, axis=1).take(group.argsort(kind="stable").argsort(), axis=1)

    def _factorise(self, stays: bytes, chosen: bytes) -> Callable[[Floats], Floats]:
        graph, nodes = self.graph, len(self.graph.nodes)
        taken = graph.option == (graph.first_option + np.frombuffer(chosen, np.int64))[graph.source]
        edges = np.flatnonzero(taken & np.frombuffer(stays, bool)[self.crossing_of_edge])
        source, to, chance = graph.source[edges], graph.to[edges], graph.probability[edges]
        # A node from which nothing ever leaves the loops is an endless fight: it is worth nothing to anyone.
        leaks = np.flatnonzero(np.bincount(source, chance, nodes) < 1 - 1e-12)
        backward = np.append(to, np.full(len(leaks), nodes)), np.append(source, leaks)
        reversed_graph = sparse.csr_array((np.ones(len(backward[0])), backward), shape=(nodes + 1, nodes + 1))
        live = np.isin(source, breadth_first_order(reversed_graph, nodes, return_predecessors=False))
        return _through(sparse.csr_array((chance[live], (source[live], to[live])), shape=(nodes, nodes)))

    def _improve(self, gains: Floats, stays: Bools, values: Floats, chosen: Ints) -> bool:
        """Switch to any option that beats the chosen one. Returns whether there was any."""
        graph, nodes = self.graph, self.choosing
        worth = gains[:, :, 0] + self._expected(values[self.to, :, 0] * stays[self.crossing])
        ranks = np.minimum(np.arange(graph.option_count.max()), graph.option_count[nodes, None] - 1)
        options = worth[graph.first_option[nodes, None] + ranks]
        better = options.max(axis=1) > values[nodes, :, 0] + _BETTER
        chosen[nodes] = np.where(better, options.argmax(axis=1), chosen[nodes])
        return bool(better.any())
