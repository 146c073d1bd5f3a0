"""What each node of a duel is worth, for a grid of both creatures' hit points at once."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tussle.player.nodes import Edge, End, Node

Grid = NDArray[np.float32]
"""By the one's hit points, then the other's. Index 0 is out of the fight."""

_POINTS = 11
_SETTLED = 3e-4
_MOST_SWEEPS = 60


class Scale:
    """The hit points that one axis of a grid stands for. They lie closer together where few are left."""

    def __init__(self, life: int) -> None:
        shares = np.linspace(0, 1, min(life, _POINTS)) ** 1.3
        self.points = np.append(0, np.maximum(np.round(1 + (life - 1) * shares), np.arange(1, len(shares) + 1)))
        self.life = life
        self.after = cache(self._after)
        self.weights = cache(self._weights)

    def _weights(self, left: int) -> Grid:
        """So many hit points, as a mixture of the two nearest points."""
        place = np.interp(left, self.points, np.arange(len(self.points)))
        return np.maximum(1 - abs(np.arange(len(self.points)) - place), 0).astype(np.float32)

    def _after(self, damage: int) -> Grid:
        """By point before and point after."""
        return np.array([self.weights(int(point) - damage if point else 0) for point in self.points])


class Stakes:
    """What the end of a duel is worth, from 0 to 1.

    In a crowd the fight goes on afterwards, so it counts for much how many hit points are left, and how soon.
    """

    def __init__(self, lives: Sequence[int], *, in_a_crowd: bool) -> None:
        self.own, self.enemy = (Scale(life) for life in lives)
        margin, self.discount = (0.6, 0.99) if in_a_crowd else (0.02, 0.9995)
        won = 1 - margin / 2 * (1 - self.own.points / self.own.life)
        lost = margin / 2 * (1 - self.enemy.points / self.enemy.life)
        shape = len(won), len(lost)
        self.ends: dict[Node | End, Grid] = {
            End.WON: np.broadcast_to(won[:, None], shape).astype(np.float32),
            End.LOST: np.broadcast_to(lost, shape).astype(np.float32),
        }
        for grid in self.ends.values():
            self.close(grid)

    def close(self, grids: Grid) -> None:
        """Where one of the two is out of hit points, the duel has ended."""
        grids[..., :, 0] = self.ends[End.WON][:, 0]
        grids[..., 0, :] = self.ends[End.LOST][0]


class Move(NamedTuple):
    """One thing that can be done at a node, with every edge leading to a node that has a value."""

    edges: Sequence[Edge]
    discount: float
    """Under 1 for ending a turn, so that a fight that never ends is worth nothing."""
    toll: float
    """What it must gain to be worth doing."""


class Solution(NamedTuple):
    values: dict[Node | End, Grid]
    moves: dict[Node, Grid]
    """By move: its worth."""


def solve(stakes: Stakes, graph: Mapping[Node, Sequence[Move]], guesses: Mapping[Node | End, Grid]) -> Solution:
    """`guesses` has a value for each node to start from, and the true one for each that is not in the `graph`."""
    layers = _layers(graph)
    rows: dict[Node | End, int] = {node: row for row, node in enumerate(node for layer in layers for node in layer)}
    steps = [_Layer(stakes, layer, graph, rows) for layer in layers]
    values = np.array([guesses.get(node, stakes.ends[End.LOST]) for node in rows])
    loops = any(step.reads_ahead for step in steps)
    for _ in range(_MOST_SWEEPS if loops else 1):
        before = values.copy()
        for step in steps:
            step.update(values)
        if abs(values - before).max() < _SETTLED:
            break
    moves = {node: worth for step in steps for node, worth in zip(step.nodes, step.worth_of_moves(), strict=True)}
    return Solution(dict(zip(rows, values, strict=True)), moves)


def _layers(graph: Mapping[Node, Sequence[Move]]) -> list[list[Node]]:
    """Each node after those that it leads to within a turn, so that one sweep goes back through a whole round."""
    heights: dict[Node | End, int] = {}

    def height(node: Node | End) -> int:
        if node not in heights and not isinstance(node, End) and node in graph:
            heights[node] = 0
            within = [edge.to for move in graph[node] if move.discount == 1 or not node.mover for edge in move.edges]
            heights[node] = 1 + max(map(height, within), default=0)
        return heights.get(node, 0)

    layers: dict[int, list[Node]] = {}
    for node in graph:
        layers.setdefault(height(node), []).append(node)
    return [layers[level] for level in sorted(layers)]


class _Layer:
    def __init__(
        self, stakes: Stakes, nodes: Sequence[Node], graph: Mapping[Node, Sequence[Move]], rows: dict[Node | End, int]
    ) -> None:
        self.stakes, self.nodes = stakes, nodes
        self.rows = slice(rows[nodes[0]], rows[nodes[-1]] + 1)
        moves = [move for node in nodes for move in graph[node]]
        edges = [edge for move in moves for edge in move.edges]
        self.to = np.array([rows.setdefault(edge.to, len(rows)) for edge in edges])
        self.reads_ahead = bool(((self.to >= self.rows.start) & (self.to < len(graph))).any())
        self.chances = _column([edge.chance * move.discount for move in moves for edge in move.edges])
        self.taken = np.flatnonzero([edge.taken for edge in edges])
        self.dealt = np.flatnonzero([edge.dealt for edge in edges])
        self.after_taken = np.array([stakes.own.after(edges[index].taken) for index in self.taken])
        self.after_dealt = np.array([stakes.enemy.after(edges[index].dealt).T for index in self.dealt])
        self.signs = _column([1 - 2 * node.mover for node in nodes])
        self.move_signs = _column([1 - 2 * node.mover for node in nodes for _ in graph[node]])
        self.tolls = _column([4 * move.toll for move in moves])
        self.edges_of_moves = _Groups([len(move.edges) for move in moves])
        self.moves_of_nodes = _Groups([len(graph[node]) for node in nodes])

    def update(self, values: Grid) -> None:
        landed = values.take(self.to, axis=0)
        if self.taken.size:
            landed[self.taken] = self.after_taken @ landed[self.taken]
        if self.dealt.size:
            landed[self.dealt] = landed[self.dealt] @ self.after_dealt
        landed *= self.chances
        worth = self.edges_of_moves.reduce(np.add, landed)
        self.for_the_mover = worth * self.move_signs - self.tolls * (worth * (1 - worth) + 0.02)
        best = self.moves_of_nodes.reduce(np.maximum, self.for_the_mover) * self.signs
        self.stakes.close(best)
        values[self.rows] = best

    def worth_of_moves(self) -> list[Grid]:
        return np.split(self.for_the_mover * self.move_signs, self.moves_of_nodes.firsts[1:])


class _Groups:
    """Runs of rows. It does what `reduceat` does, which is many times slower on rows that are grids."""

    def __init__(self, sizes: Sequence[int]) -> None:
        counts = np.array(sizes)
        self.firsts = np.cumsum(counts) - counts
        longer = [np.flatnonzero(counts > place) for place in range(1, counts.max())]
        self._later = [(groups, self.firsts[groups] + place) for place, groups in enumerate(longer, 1)]

    def reduce(self, how: np.ufunc, rows: Grid) -> Grid:
        reduced: Grid = rows.take(self.firsts, axis=0)
        for groups, members in self._later:
            reduced[groups] = how(reduced.take(groups, axis=0), rows.take(members, axis=0))
        return reduced


def _column(numbers: Sequence[float]) -> Grid:
    return np.array(numbers, np.float32)[:, None, None]
