"""Sampled fights: many at once through a small graph, or one by one through the rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

import numpy as np

from tussle.core.creature import Creature
from tussle.core.rolls import Known, Roll, RollCall
from tussle.core.state import State
from tussle.core.walking import TO
from tussle.lab.arrays import Bools, Graph, Ints
from tussle.lab.referee import Course, Deed, Over, RefereedTable
from tussle.lab.study import Ending, Goal, Study
from tussle.player.player import Player
from tussle.player.seating import Seated

_SAMPLED_FOR_WOUNDS = 6  # fights, and rounds in each
_TABLE_SIZE = 1_000_000  # rows × edges in one draw


@dataclass
class Tally:
    """What came of some fights."""

    endings: Counter[Ending] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)  # of those that ended
    deeds: Counter[Deed] = field(default_factory=Counter)

    def add(self, other: Tally) -> None:
        self.endings += other.endings
        self.rounds += other.rounds
        self.deeds += other.deeds


class Roller(RefereedTable):
    """Rolls dice, takes every default, and keeps no log."""

    def __init__(self, study: Study, seed: str) -> None:
        super().__init__(study.scene, study.start)
        self.referee(study)
        self.rng = Random(seed)

    def start_from(self, state: State, goal: Goal | None = None) -> None:
        self.reset(state)
        self.referee(self.study, goal)

    def _roll(self, call: RollCall, typed: tuple[int, ...]) -> Roll:
        return Known(call.result(call.dice.roll(self.rng, typed)))


class SeatedReferee(Seated, RefereedTable):
    """A refereed table at which the automatic player has a part."""

    def play_on(self, course: Course) -> None:
        self.declare()
        super().play_on(course)

    def _first_legal(self, actor: Creature, seen: list[State], course: Course) -> bool:
        if actor.id not in self.study.automatic:
            return super()._first_legal(actor, seen, course)
        if command := self.act(actor, seen):
            self.has_done(command)
            self.deeds += [Deed(actor.id, key, self.succeeded) for key in command.answers if key != TO.name]
        return bool(command)

    def used(self, who: str, name: str) -> None:
        self.deeds.append(Deed(who, name, None))


class AutomaticRoller(SeatedReferee, Roller):
    def __init__(self, study: Study, seed: str, player: Player | None = None) -> None:
        self.player = player or study.player
        super().__init__(study, seed)


def roller_for(study: Study, seed: str) -> Roller:
    return (AutomaticRoller if study.automatic else Roller)(study, seed)


def play_fights(study: Study, fights: int, seed: str, max_rounds: int, goal: Goal | None = None) -> Tally:
    """Run the rules at every step, which is quickest for a handful of fights."""
    table, tally = roller_for(study, seed), Tally()
    for _ in range(fights):
        table.start_from(study.start, goal)
        try:
            while table.rounds_begun < max_rounds:
                table.step()
        except Over as over:
            if table.rounds_begun < max_rounds:
                tally.endings[over.ending] += 1
                tally.rounds[table.rounds_begun + 1] += 1
        tally.deeds.update(table.deeds)
    return tally


def wounded_in_a_sample(study: Study, goal: Goal | None) -> set[int]:
    """The seats of some of those who can lose hit points."""
    table, wounded = Roller(study, "wounds"), set[int]()
    for _ in range(_SAMPLED_FOR_WOUNDS):
        table.start_from(study.start, goal)
        with suppress(Over):
            while table.rounds_begun < _SAMPLED_FOR_WOUNDS:
                table.step()
        wounded.update(seat for seat, hp in enumerate(table.state.hp) if hp < study.start.hp[seat])
    return wounded


class Crowd(NamedTuple):
    """Fights in the same round, a row for each group that stands exactly alike."""

    node: Ints
    damage: Ints  # by row, kind and seat
    fights: Ints

    def where(self, rows: Bools | Ints) -> Crowd:
        return Crowd(self.node[rows], self.damage[rows], self.fights[rows])

    @staticmethod
    def merged(crowds: Sequence[Crowd]) -> Crowd:
        node, damage, count = map(np.concatenate, zip(*crowds, strict=True))
        key = node
        for column in damage.reshape(len(node), -1).T if len(node) else ():
            if size := int(column.max()):
                if int(key.max()) * size >= 2**60:
                    key = np.unique(key, return_inverse=True)[1]
                key = key * (size + 1) + column
        _, first, group = np.unique(key, return_index=True, return_inverse=True)
        return Crowd(node[first], damage[first], np.bincount(group, count).astype(np.int64))


Chooser = Callable[[Crowd], Ints]
"""Which of its node's options each row takes."""


class Walker:
    """Walks fights through a graph. Those that stand alike share one multinomial draw, which is the same in
    distribution as a draw for each, and takes no longer for a million than for a thousand."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._over = np.isin(np.arange(len(graph.nodes)), list(graph.endings))
        self._first_edge = np.searchsorted(graph.option, np.arange(len(graph.options)))
        self._edge_count = np.bincount(graph.option, minlength=len(graph.options))
        self._start = np.array([graph.start.hp, graph.start.nonlethal])

    def walk(self, fights: int, seed: list[int], max_rounds: int, choose: Chooser | None = None) -> Tally:
        graph, rng, tally = self.graph, np.random.default_rng(seed), Tally()
        crowd = Crowd(np.zeros(1, np.int64), np.zeros_like(graph.damage[:1]), np.array([fights]))
        taken = np.zeros(len(graph.edges))
        for number in range(1, max_rounds + 1):
            next_round = [crowd.where(np.arange(0))]
            while len(crowd.node):
                over = self._over[crowd.node]
                for node, count in enumerate(np.bincount(crowd.node[over], crowd.fights[over]).astype(int).tolist()):
                    if count:
                        tally.endings[graph.endings[node]] += count
                        tally.rounds[number] += count
                if not len((crowd := crowd.where(~over)).node):
                    break
                row, edge, count = self._draw(
                    crowd, graph.first_option[crowd.node] + (choose(crowd) if choose else 0), rng
                )
                taken += np.bincount(edge, count, len(taken))
                crowd = Crowd(graph.to[edge], crowd.damage.take(row, axis=0) + graph.damage.take(edge, axis=0), count)
                wraps = graph.new_rounds[edge] > 0
                next_round.append(crowd.where(wraps))
                crowd = Crowd.merged([crowd.where(~wraps)])
            crowd = Crowd.merged(next_round)
        for index in np.flatnonzero(taken):
            for deed in graph.edges[index].deeds:
                tally.deeds[deed] += int(taken[index])
        return tally

    def _draw(self, crowd: Crowd, option: Ints, rng: np.random.Generator) -> tuple[Ints, Ints, Ints]:
        """How many of each row take each edge: the rows, the edges and the counts."""
        graph, drawn = self.graph, []
        allowed = self._allowed(crowd.damage)
        # Options with about as many edges are drawn together, as a table that is padded to one width.
        widths = 2 ** np.ceil(np.log2(self._edge_count[option])).astype(np.int64)
        for width in np.unique(widths):
            alike = np.flatnonzero(widths == width)
            for rows in np.array_split(alike, 1 + len(alike) * width // _TABLE_SIZE):
                edges = self._first_edge[option[rows], None] + np.arange(width)
                real = np.arange(width) < self._edge_count[option[rows], None]
                edges = np.where(real, edges, edges[:, :1])
                for by_health, health in allowed:
                    real &= by_health.take(health[rows, None] * by_health.shape[1] + graph.box[edges])
                chances = graph.probability[edges] * real
                counts = rng.multinomial(crowd.fights[rows], chances / chances.sum(axis=1, keepdims=True))
                row, column = np.nonzero(counts)
                drawn.append((rows[row], edges[row, column], counts[row, column]))
        rows, edges, counts = map(np.concatenate, zip(*drawn, strict=True))
        return rows, edges, counts

    def _allowed(self, damage: Ints) -> list[tuple[Bools, Ints]]:
        """For each seat: which boxes allow each health that occurs, and which health each row has."""
        allowed = []
        for seat, (hp, nonlethal) in enumerate(self._start.T):
            base = int(damage[:, 1, seat].max()) + 1
            pairs, health = np.unique(damage[:, 0, seat] * base + damage[:, 1, seat], return_inverse=True)
            allowed.append((self.graph.allows(seat, hp - pairs // base, nonlethal + pairs % base).T.copy(), health))
        return allowed
