"""Where a fight stands round by round: probability flows forward through the graph."""

import heapq
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter

import numpy as np

from tussle.lab.arrays import Floats, Ints, Lattice, fingerprint
from tussle.lab.chain import Progress
from tussle.lab.study import Ending

_NEGLIGIBLE = 1e-16


class _Flow:
    """The edges of one node, arranged so that all of its probability moves with a few array operations."""

    def __init__(self, lattice: Lattice, edges: Ints) -> None:
        graph = lattice.graph
        boxes, box = np.unique(graph.box[edges], return_inverse=True)
        # Cells that the same boxes allow are alike, and there are few kinds of them.
        allowed = lattice.allowed(slice(None), boxes)
        _, example, self._kind = np.unique(fingerprint(allowed), True, True)
        chances: dict[tuple[int, int], dict[int, Floats]] = defaultdict(dict)
        for edge, where in zip(edges, allowed[:, example][box], strict=True):
            by_shift = chances[graph.to[edge], graph.new_rounds[edge]]
            shift = lattice.shift[edge]
            by_shift[shift] = by_shift.get(shift, 0) + graph.probability[edge] * where
        self.outlets = [
            (*outlet, np.array(list(by_shift)), np.array(list(by_shift.values())))
            for outlet, by_shift in chances.items()
        ]

    def spread(self, mass: Floats, lattice: Lattice, shifted: Ints | None) -> list[tuple[int, int, Floats]]:
        cells = np.flatnonzero(mass)
        kinds, mass = self._kind[cells], mass[cells]
        flows = []
        for to, new_rounds, shifts, chances in self.outlets:
            ends = lattice.shifted(cells, shifts) if shifted is None else shifted[shifts].take(cells, axis=1)
            moved = chances.take(kinds, axis=1) * mass
            flows.append(
                (to, new_rounds, np.bincount(ends.ravel(), moved.ravel(), lattice.size).astype(float, copy=False))
            )
        return flows


def by_round(lattice: Lattice, ending: Ending, rounds: int, progress: Progress) -> list[float]:
    """The chance that the fight has had an ending by the end of each round."""
    graph, rank = lattice.graph, _order_within_a_round(lattice)
    edges = np.split(np.arange(len(graph.to)), np.searchsorted(graph.source, range(1, len(graph.nodes))))
    flows: dict[int, _Flow] = {}
    shifted = lattice.shifted(slice(None)) if lattice.size * len(lattice.shifts) < 2_000_000 else None
    waiting: list[dict[int, Floats]] = [{0: np.eye(1, lattice.size)[0]}]
    reached, chances = 0.0, []
    for done in range(rounds):
        waiting.append({})
        queue = sorted((rank[node], node) for node in waiting[0])
        while queue:
            _, node = heapq.heappop(queue)
            mass = waiting[0].pop(node)
            if node in graph.endings:
                reached += mass.sum() * (graph.endings[node] == ending)
                continue
            if mass.sum() < _NEGLIGIBLE:
                continue
            if node not in flows:
                flows[node] = _Flow(lattice, edges[node])
            for to, new_rounds, moved in flows[node].spread(mass, lattice, shifted):
                pending = waiting[min(new_rounds, 1)]
                if to not in pending and not new_rounds:
                    heapq.heappush(queue, (rank[to], to))
                pending[to] = pending[to] + moved if to in pending else moved
        waiting.pop(0)
        chances.append(min(float(reached), 1.0))
        progress("rounds", done + 1, rounds)
    return chances


def _order_within_a_round(lattice: Lattice) -> dict[int, int]:
    """A rank for each node that puts it after those that lead to it. Any order is right; this one is quickest."""
    graph = lattice.graph
    before: dict[int, set[int]] = {node: set() for node in range(len(graph.nodes))}
    for source, to in zip(
        graph.source[graph.new_rounds == 0].tolist(), graph.to[graph.new_rounds == 0].tolist(), strict=True
    ):
        before[to].add(source)
    try:
        return {node: rank for rank, node in enumerate(TopologicalSorter(before).static_order())}
    except CycleError:
        return {node: node for node in before}
