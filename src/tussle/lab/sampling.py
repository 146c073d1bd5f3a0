"""Sampled fights: many at once through a small graph, or one by one through the rules."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

import numpy as np

from tussle.core.rolls import Known, Roll, RollCall
from tussle.lab.arrays import Graph, Ints
from tussle.lab.referee import Deed, Over, RefereedTable
from tussle.lab.study import Ending, Study


@dataclass
class Tally:
    """What came of some fights."""

    endings: Counter[Ending] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)  # of those that ended
    deeds: Counter[Deed] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        self.endings += other.endings
        self.rounds += other.rounds
        self.deeds += other.deeds


class _Roller(RefereedTable):
    """Rolls dice, takes every default, and keeps no log."""

    rng: Random

    def _roll(self, call: RollCall, typed: tuple[int, ...]) -> Roll:
        return Known(call.result(call.dice.roll(self.rng, typed)))


def play_fights(study: Study, fights: int, seed: str, max_rounds: int) -> Tally:
    """Run the rules themselves, which works for a fight of any size."""
    table, tally = _Roller(study.scene, study.start), Tally()
    table.rng = Random(seed)
    for _ in range(fights):
        table.reset(study.start)
        table.referee(study)
        try:
            while table.rounds_begun < max_rounds:
                table.step()
        except Over as over:
            tally.endings[over.ending] += 1
            tally.rounds[table.rounds_begun + 1] += 1
        tally.deeds.update(table.deeds)
    return tally


Chooser = Callable[[Ints, Ints], Ints]
"""Given each fight's node and its damage so far, which of the node's options it takes."""


class Walker:
    """Walks many fights through a graph side by side."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        start = np.array([graph.start.hp, graph.start.nonlethal])
        gauges = np.array([start[0], start[1], start[0] - start[1]]).T
        # Bounds in terms of damage, which raises nonlethal and lowers the other two gauges.
        change = graph.bounds - gauges[:, :, None]
        self._bounds = np.where(np.array([False, True, False])[:, None], change, -change[..., ::-1])
        hurt = graph.damage.max(axis=0)
        self._columns = [(seat, [0, 1, 2] if hurt[1, seat] else [0]) for seat in range(len(gauges))]
        self._over = np.isin(np.arange(len(graph.nodes)), list(graph.endings))
        self._cumulative = np.cumsum(graph.probability)
        last = np.searchsorted(graph.option, np.arange(len(graph.options)), side="right") - 1
        self._last = last
        self._top = self._cumulative[last]
        self._weight = np.diff(self._top, prepend=0)

    def walk(self, fights: int, seed: list[int], max_rounds: int, choose: Chooser | None = None) -> Tally:
        graph, rng, tally = self.graph, np.random.default_rng(seed), Tally()
        node, rounds = np.zeros(fights, np.int64), np.ones(fights, np.int64)
        damage = np.zeros((fights, *graph.damage.shape[1:]), np.int64)
        taken = np.zeros(len(graph.edges), np.int64)
        while len(node):
            edge = self._draw(graph.first_option[node] + (choose(node, damage) if choose else 0), damage, rng)
            taken += np.bincount(edge, minlength=len(taken))
            node, rounds = graph.to[edge], rounds + graph.new_rounds[edge]
            damage += graph.damage.take(edge, axis=0)
            if (stops := self._over[node] | (rounds > max_rounds)).any():
                ended = stops & (rounds <= max_rounds)
                tally.endings.update({graph.endings[end]: count for end, count in _counts(node[ended])})
                tally.rounds.update(dict(_counts(rounds[ended])))
                node, rounds, damage = node[~stops], rounds[~stops], damage[~stops]
        for index in np.flatnonzero(taken):
            for deed in graph.edges[index].deeds:
                tally.deeds[deed] += int(taken[index])
        return tally

    def _draw(self, option: Ints, damage: Ints, rng: np.random.Generator) -> Ints:
        """An edge for each fight. One that does not exist at that fight's hit points is drawn again."""
        edge, waiting = np.empty_like(option), np.arange(len(option))
        while len(waiting):
            own = option[waiting]
            point = self._top[own] - self._weight[own] * rng.random(len(own))
            drawn = edge[waiting] = np.minimum(np.searchsorted(self._cumulative, point), self._last[own])
            box, missing = self.graph.box[drawn], self.graph.option[drawn] != own
            for seat, gauges in self._columns:
                lost, taken = damage[waiting, 0, seat], damage[waiting, 1, seat] if len(gauges) > 1 else 0
                for gauge in gauges:
                    value, bounds = (lost, taken, lost + taken)[gauge], self._bounds[:, seat, gauge]
                    missing |= (value < bounds[:, 0][box]) | (value > bounds[:, 1][box])
            waiting = waiting[missing]
        return edge


def _counts(values: Ints) -> list[tuple[int, int]]:
    counts = np.bincount(values)
    return [(int(value), int(counts[value])) for value in np.flatnonzero(counts)]
