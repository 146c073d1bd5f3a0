"""Where a fight stands round by round: probability flows forward through the graph."""

import heapq
from functools import cache
from graphlib import CycleError, TopologicalSorter

import numpy as np

from tussle.lab.arrays import Floats, Lattice
from tussle.lab.chain import Progress
from tussle.lab.flows import Outlet, Way, flow_along
from tussle.lab.study import Ending

_NEGLIGIBLE = 1e-16


def by_round(lattice: Lattice, ending: Ending, rounds: int, progress: Progress) -> list[float]:
    """The chance that the fight has had an ending by the end of each round."""
    ways = _ways_toward(ending, lattice)
    rank, flow = _order_within_a_round(ways), cache(lambda node: flow_along(ways[node], lattice))
    waiting = {0: np.eye(1, lattice.size).reshape(lattice.shape)}
    reached, chances = 0.0, []
    for done in range(rounds):
        later: dict[int, Floats] = {}
        queue = sorted((rank[node], node) for node in waiting)
        while queue:
            _, node = heapq.heappop(queue)
            mass = waiting.pop(node)
            if node in lattice.graph.endings:
                reached += mass.sum()
                continue
            for (to, new_round), moved in flow(node).spread(mass):
                pending = later if new_round else waiting
                if to in pending:
                    pending[to] = pending[to] + moved
                elif new_round:
                    later[to] = moved
                elif rank[to] > rank[node] or moved.sum() > _NEGLIGIBLE:  # or a loop would go on for ever
                    waiting[to] = moved
                    heapq.heappush(queue, (rank[to], to))
        waiting = later
        chances.append(min(float(reached), 1.0))
        progress("rounds", done + 1, rounds)
    return chances


def _ways_toward(ending: Ending, lattice: Lattice) -> dict[int, list[Way]]:
    """Each node's edges, less those to other endings."""
    graph = lattice.graph
    ways: dict[int, list[Way]] = {node: [] for node in range(len(graph.nodes))}
    columns = graph.source, graph.to, graph.new_rounds > 0, graph.box, lattice.shift, graph.probability
    for source, to, new_round, *rest in zip(*(column.tolist() for column in columns), strict=True):
        if graph.endings.get(to, ending) == ending:
            ways[source].append(Way(Outlet(to, new_round), *rest))
    return ways


def _order_within_a_round(ways: dict[int, list[Way]]) -> dict[int, int]:
    """A rank for each node that puts it after those that lead to it. Any order is right; this one is quickest."""
    before: dict[int, set[int]] = {node: set() for node in ways}
    for source, leaving in ways.items():
        for way in leaving:
            if not way.outlet.new_round:
                before[way.outlet.to].add(source)
    try:
        return {node: rank for rank, node in enumerate(TopologicalSorter(before).static_order())}
    except CycleError:
        return {node: node for node in ways}
