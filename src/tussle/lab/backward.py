"""How a whole fight ends, solved backward from the most damage to none.

Edges that deal damage lead to cells that are solved already. Those that deal none form loops within a cell,
which take one small linear solve. Where a node has several options, policy iteration finds the best.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import breadth_first_order
from scipy.sparse.linalg import splu

from tussle.lab.arrays import Bools, Floats, Ints, Lattice, fingerprint
from tussle.lab.chain import Progress

_BETTER = 1e-12  # by less than this, an option is no better than the one in hand
_DENSE = 100  # nodes, up to which an inverse is quicker than a sparse solve


class Values(NamedTuple):
    at_start: Floats
    """The expectation of each payoff."""
    policy: Ints | None
    """By node and cell, the best option, if there were any to choose from."""


def solve_backward(lattice: Lattice, payoffs: Floats, progress: Progress) -> Values:
    """`payoffs` has a row for each node, which counts only for endings. Options maximise its first column."""
    return _Solver(lattice, payoffs).solve(progress)


class _Solver:
    def __init__(self, lattice: Lattice, payoffs: Floats) -> None:
        self.lattice, graph = lattice, lattice.graph
        self.graph, self.payoffs = graph, payoffs
        # Edges that land alike are looked up once: the same node, box and shift.
        landings, landing = np.unique([graph.to, graph.box, lattice.shift], axis=1, return_inverse=True)
        self.to, self.box, self.shift = landings
        self.landing = landing.ravel()
        shape = len(graph.options), len(self.to)
        self.chances = sparse.csr_array((graph.probability, (graph.option, self.landing)), shape=shape)
        self.inner = np.flatnonzero(graph.option_count)
        self.choosing = np.flatnonzero(graph.option_count > 1)
        self.values = np.zeros((lattice.size * len(graph.nodes), payoffs.shape[1]))
        self._loops = lru_cache(maxsize=256)(self._factorise)

    def solve(self, progress: Progress) -> Values:
        lattice, nodes = self.lattice, len(self.graph.nodes)
        policy = np.zeros((nodes, lattice.size), np.int64) if self.choosing.size else None
        levels, to = lattice.levels(), self.to[:, None].astype(np.int32)
        for done, cells in enumerate(levels):
            ends, allowed = lattice.shifted(cells), lattice.allowed(cells)[self.box]
            stays = allowed & (ends == cells)[self.shift]
            # What lies in this very cell is still zero, so only damage contributes here.
            places = (ends * nodes).astype(np.int32)[self.shift]
            places += to
            places *= allowed  # and so is place 0, which is solved last
            gains = self._expected(self.values.take(places, axis=0, mode="clip"))
            chosen = self._guess(policy, cells)
            values = self._evaluate(gains, stays, chosen)
            while policy is not None and self._improve(gains, stays, values, chosen):
                values = self._evaluate(gains, stays, chosen)
            self.values.reshape(lattice.size, nodes, -1)[cells] = values.transpose(1, 0, 2)
            if policy is not None:
                policy[:, cells] = chosen
            progress("levels of damage", done + 1, len(levels))
        return Values(self.values[0], policy)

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
        graph, count = self.graph, stays.shape[1]
        known = np.repeat(self.payoffs[:, None], count, axis=1)
        known[self.inner] = gains[graph.first_option[self.inner, None] + chosen[self.inner], np.arange(count)]
        # Cells with the same loops share a solve.
        loops = fingerprint(stays) + fingerprint(chosen, salt=1)
        _, examples, group = np.unique(loops, return_index=True, return_inverse=True)
        for index, example in enumerate(examples):
            solve = self._loops(stays[:, example].tobytes(), chosen[:, min(example, chosen.shape[1] - 1)].tobytes())
            alike = known[:, group == index]
            known[:, group == index] = solve(alike.reshape(len(alike), -1)).reshape(alike.shape)
        return known

    def _factorise(self, stays: bytes, chosen: bytes) -> Callable[[Floats], Floats]:
        graph, nodes = self.graph, len(self.graph.nodes)
        taken = graph.option == (graph.first_option + np.frombuffer(chosen, np.int64))[graph.source]
        edges = np.flatnonzero(taken & np.frombuffer(stays, bool)[self.landing])
        source, to, chance = graph.source[edges], graph.to[edges], graph.probability[edges]
        # A node from which nothing ever leaves the loops is an endless fight: it is worth nothing to anyone.
        leaks = np.flatnonzero(np.bincount(source, chance, nodes) < 1 - 1e-12)
        backward = np.append(to, np.full(len(leaks), nodes)), np.append(source, leaks)
        reversed_graph = sparse.csr_array((np.ones(len(backward[0])), backward), shape=(nodes + 1, nodes + 1))
        live = np.isin(source, breadth_first_order(reversed_graph, nodes, return_predecessors=False))
        loops = sparse.csc_array((chance[live], (source[live], to[live])), shape=(nodes, nodes))
        matrix = (sparse.eye_array(nodes, format="csc") - loops).tocsc()
        if nodes > _DENSE:
            return splu(matrix).solve
        inverse = sparse.csr_array(np.linalg.inv(matrix.toarray()))  # dense products would wake BLAS's threads
        return lambda known: inverse @ known

    def _improve(self, gains: Floats, stays: Bools, values: Floats, chosen: Ints) -> bool:
        """Switch to any option that beats the chosen one. Returns whether there was any."""
        graph, nodes = self.graph, self.choosing
        worth = gains[:, :, 0] + self._expected(values[self.to, :, 0] * stays)
        ranks = np.minimum(np.arange(graph.option_count.max()), graph.option_count[nodes, None] - 1)
        options = worth[graph.first_option[nodes, None] + ranks]
        better = options.max(axis=1) > values[nodes, :, 0] + _BETTER
        chosen[nodes] = np.where(better, options.argmax(axis=1), chosen[nodes])
        return bool(better.any())
