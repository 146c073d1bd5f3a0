"""Searching a duel: following it wherever good play is likely to go, within a budget of runs of the rules.

A posture that is not followed takes the value of the most similar one that is. So the graph is closed, and its values
hold for the whole fight, not for a few turns. The budget counts a run whether or not the duel remembers it, so a
search comes out the same whatever was searched before.
"""

from __future__ import annotations

import heapq
import sys
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from enum import IntEnum
from itertools import count
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from tussle.core.actions import Role
from tussle.player.duels import Duel
from tussle.player.intents import Intent, follows_up_a_hold, matters_most
from tussle.player.nodes import Branching, Decision, Edge, End, Label, Node, Posture
from tussle.player.values import Grid, Move, Stakes, solve

_PLAIN_TOLL, _TOLL, _HOUSEKEEPING_TOLL = 1e-4, 2e-3, 6e-3  # what the rough dice and the stand-ins could get wrong
_DOUBTS = (0.4, 0.25, 0.15, 0.08, 0.05)  # by pass: in log-odds, how much worse a move may look and still be followed
_GOES_ON = 0.88  # the chance that a fight outlasts a turn
_KEENNESS = (1, 0.1, 0.05)  # by width, as the wider cost so much more
_CURIOSITY = 0.3  # in log-odds
_DISTRUST = 0.02
_FAVOURED = 0.004


class _Width(IntEnum):
    """How much is tried at a node."""

    USUAL = 0
    EVERYTHING = 1
    VARIANTS = 2


class Ranking(NamedTuple):
    labels: Sequence[Label]
    worths: Grid  # by label


class Search:
    """With a `wider` search of the same duel, it takes that one's values as true and adds only what is near `root`."""

    def __init__(self, duel: Duel, stakes: Stakes, root: Node, budget: int, wider: Search | None = None) -> None:
        self.duel, self.stakes, self.root, self._wider = duel, stakes, root, wider
        self.graph: dict[Node, dict[Label, Branching]] = {}
        self.values: dict[Node | End, Grid] = {**stakes.ends}
        self.rankings: dict[Node, Ranking] = {}
        self._widths: dict[Node, _Width] = {}
        self.favourites: dict[Hashable, dict[Label, None]] = defaultdict(dict)
        """What is not plain and has proved best somewhere, by who does it or by the choice that it answers."""
        if wider:
            self.favourites.update({kind: dict(labels) for kind, labels in wider.favourites.items()})
        self._phases: dict[Hashable, list[Posture]] = defaultdict(list)
        self._stand_ins: dict[Posture, tuple[Posture, float]] = {}
        self._spent = 0
        self._queue: list[tuple[float, int, Node, _Width, float]] = []
        self._ticket = count()
        self._run(budget)

    def _run(self, budget: int) -> None:
        self._budget = sys.maxsize  # until both have had a turn, nothing could stand in for anything
        self._open(self.root, 1, plainly=True)
        self._budget = budget
        self._widen(self.root, 1)
        doubts = _DOUBTS[-1:] if self._wider else _DOUBTS
        for done, doubt in enumerate(doubts, 1):
            left = max(budget - self._spent, budget // 2 if done == 1 else 0)
            self._budget = max(self._budget, self._spent + left)
            self._explore(self._spent + max(self._budget - self._spent, 0) // (len(doubts) - done + 1))
            self._solve()
            if done < len(doubts):
                self._plan(doubt)

    # Following

    def _explore(self, until: int) -> None:
        while self._queue and self._spent < until:
            _, _, node, width, reach = heapq.heappop(self._queue)
            (self._open, self._widen, self._vary)[width](node, reach)

    def _open(self, node: Node, reach: float, *, plainly: bool = False) -> None:
        """Try what is plain, and now or later the rest of what is usual."""
        if is_new := node not in self.graph:
            self.graph[node] = {}
            if isinstance(node, Posture):
                self._phases[node.phase].append(node)
        plain, usual = self.duel.plain(node), self.usual(node)
        self._try(node, plain if plainly else usual, reach)
        self._try(node, self._fallbacks(node), reach)
        if plainly and len(usual) > len(plain):
            self._consider(node, reach, _Width.USUAL)
        if not any(branching.edges for branching in self.graph[node].values()):
            self._try(node, self.duel.labels(node), reach)
        if is_new:
            self._consider(node, reach, _Width.EVERYTHING)

    def _fallbacks(self, node: Node) -> list[Label]:
        """The variants of what is usual and is refused as it stands, such as a charge, or a blow with a fist."""
        tried = self.graph[node]
        refused = (tried[label] for label in self.usual(node) if label in tried and not tried[label].edges)
        return [variant for branching in refused for variant in branching.variants]

    def usual(self, node: Node) -> list[Label]:
        plain = self.duel.plain(node)
        favourites = self.favourites.get(_kind(node), ())
        if isinstance(node, Decision):
            return [*plain, *(answer for answer in favourites if answer in node.asked.answers)]
        in_a_hold = [one for one in self.duel.intents[node.mover] if follows_up_a_hold(one)] if node.state.holds else []
        return [*plain, *in_a_hold, *favourites]

    def _widen(self, node: Node, reach: float) -> None:
        self._open(node, reach)
        if self._widths.get(node, 0) < _Width.EVERYTHING:
            self._widths[node] = _Width.EVERYTHING
            self._try(node, self.duel.labels(node), reach)
            self._try(node, [one for one in self._variants(node) if matters_most(one)], reach)
            self._consider(node, reach, _Width.VARIANTS)

    def _vary(self, node: Node, reach: float) -> None:
        if self._widths[node] < _Width.VARIANTS:
            self._widths[node] = _Width.VARIANTS
            self._try(node, self._variants(node), reach)

    def _variants(self, node: Node) -> list[Intent]:
        """By one key, of all that has been tried."""
        return [variant for branching in self.graph[node].values() for variant in branching.variants]

    def _try(self, node: Node, labels: Iterable[Label], reach: float) -> None:
        tried, new = self.graph[node], list[Sequence[Edge]]()
        for label in labels:
            if label not in tried and not (self._wider and self._is_a_detour(node, label)):
                branching = tried[label] = self.duel.follow(node, label)
                self._spent += branching.runs
                if branching.edges and not any(branching.edges == other for other in new):
                    new.append(branching.edges)
        for edges in new:
            for chance, to, _, _ in edges:
                if not isinstance(to, End) and to not in self.graph and not (self._wider and to in self._wider.graph):
                    goes_on = _GOES_ON if to.mover != node.mover else 1
                    self._reach(to, reach * chance * goes_on / len(new) ** 0.7)

    def _is_a_detour(self, node: Node, label: Label) -> bool:
        """Such as dropping a weapon to have a hand free, which a small search cannot follow far enough to judge."""
        is_housekeeping = isinstance(label, Intent) and label.action.role is Role.HOUSEKEEPING
        return is_housekeeping and label not in self.duel.plain(node)

    def _reach(self, node: Node, reach: float) -> None:
        if isinstance(node, Decision) or (not self._alike(node) and self._spent < self._budget):
            self._open(node, reach, plainly=True)  # nothing could stand in for it
        else:
            self._consider(node, reach, _Width.USUAL)

    def _consider(self, node: Node, reach: float, width: _Width) -> None:
        if width is _Width.USUAL or len(self.duel.labels(node)) > 1:
            heapq.heappush(self._queue, (-reach * _KEENNESS[width], next(self._ticket), node, width, reach))

    # Standing in

    def _alike(self, posture: Posture) -> list[Posture]:
        own = self._phases.get(posture.phase, [])
        return [*own, *self._wider._phases.get(posture.phase, ())] if self._wider else own

    def _after_the_turn(self, posture: Posture) -> list[Posture]:
        """With none in its phase, a posture is taken to be the end of the turn."""
        followed = (
            one for search in (self, self._wider) if search for group in search._phases.values() for one in group
        )
        return [one for one in followed if one.mover != posture.mover] or [
            one for group in self._phases.values() for one in group
        ]

    def _find_stand_ins(self, postures: Iterable[Posture]) -> None:
        by_phase: dict[Hashable, list[Posture]] = defaultdict(list)
        for posture in postures:
            by_phase[posture.phase].append(posture)
        for strangers in by_phase.values():
            known = self._alike(strangers[0]) or self._after_the_turn(strangers[0])
            ours, theirs = (np.array([one.features for one in group], np.float32) for group in (strangers, known))
            apart = np.minimum(abs(ours[:, None] - theirs), 1).sum(axis=2)
            for posture, nearest, distance in zip(strangers, apart.argmin(axis=1), apart.min(axis=1), strict=True):
                self._stand_ins[posture] = known[nearest], float(distance)

    def stand_in(self, posture: Posture) -> tuple[Posture, float] | None:
        """The most similar posture that has been followed, and how far apart the two are."""
        if posture in self.graph:
            return posture, 0
        if posture not in self._stand_ins and self._alike(posture):
            self._find_stand_ins([posture])
        return self._stand_ins.get(posture)

    # Solving

    def _solve(self) -> None:
        known = self._wider.values if self._wider else self.stakes.ends
        legal = {
            node: {label: one.edges for label, one in tried.items() if one.edges} for node, tried in self.graph.items()
        }
        reached = dict.fromkeys(edge.to for moves in legal.values() for edges in moves.values() for edge in edges)
        earlier, self._stand_ins = self._stand_ins, {}
        self._find_stand_ins(to for to in reached if isinstance(to, Posture) and to not in legal and to not in known)
        graph = {
            node: [self._move(node, *move) for move in moves.items()] or [_STUCK[node.mover]]
            for node, moves in legal.items()
        }
        _without_circles(graph)
        guesses: dict[Node | End, Grid] = {posture: self.values[alike] for posture, (alike, _) in earlier.items()}
        if self._wider:
            guesses |= {
                to: known[to] for to in (*reached, *(one for one, _ in self._stand_ins.values())) if to in known
            }
        self.values, worths = solve(self.stakes, graph, guesses | self.values)
        self.values |= self.stakes.ends
        self.rankings = {node: Ranking(list(moves), worths[node]) for node, moves in legal.items() if moves}

    def _move(self, node: Node, label: Label, edges: Sequence[Edge]) -> Move:
        unforeseen = self._unforeseen(edges)
        edges = [one for edge in edges for one in self._to_a_stand_in(edge)]
        if isinstance(label, Intent) and label.action.role is Role.TIMING:
            return Move(edges, self.stakes.discount * (1 - unforeseen), 0)
        if isinstance(label, str) or len(self.graph[node]) == 1:
            return Move(edges, 1, _PLAIN_TOLL * (label not in self.duel.plain(node)))
        if label in self.duel.plain(node):
            return Move(edges, 1, _PLAIN_TOLL)
        return Move(edges, 1, _HOUSEKEEPING_TOLL if label.action.role is Role.HOUSEKEEPING else _TOLL)

    def _unforeseen(self, edges: Sequence[Edge]) -> float:
        """An enemy who thinks may do better than is usual, where not all that it could do has been tried."""
        if not self.duel.intents[1]:
            return 0
        widened = self._wider._widths if self._wider else {}
        turns = (edge for edge in edges if isinstance(edge.to, Posture) and edge.to.mover)
        return _DISTRUST * sum(chance for chance, to, _, _ in turns if to not in self._widths and to not in widened)

    def _to_a_stand_in(self, edge: Edge) -> list[Edge]:
        """What is unlike its stand-in is taken to be worse, or the search would settle on what it knows least."""
        if not isinstance(edge.to, Posture) or edge.to not in self._stand_ins:
            return [edge]
        alike, distance = self._stand_ins[edge.to]
        if not (lost := edge.chance * _DISTRUST * int(min(distance, 1) if self._wider else distance)):
            return [edge._replace(to=alike)]
        return [edge._replace(chance=edge.chance - lost, to=alike), edge._replace(chance=lost, to=End.LOST)]

    # Deciding where to look next

    def _plan(self, doubt: float) -> None:
        shares = self._shares(doubt)
        reaches = self._reaches(shares)
        self._queue = []
        self._choose_favourites(reaches)
        for node, reach in reaches.items():
            if isinstance(node, Posture) and node not in self.graph:
                self._consider(node, reach * (0.3 + self._stand_ins[node][1]), _Width.USUAL)
            elif node in self.graph:
                if any(label not in self.graph[node] for label in self.usual(node)):
                    self._consider(node, reach, _Width.USUAL)
                if (width := self._widths.get(node, _Width.USUAL)) < _Width.VARIANTS:
                    self._consider(node, reach, _Width(width + 1))

    def _choose_favourites(self, reaches: Mapping[Node, float]) -> None:
        merits: dict[tuple[Hashable, Label], float] = defaultdict(float)
        for node, (labels, worths) in self.rankings.items():
            anyway = {*self.duel.plain(node), *self._fallbacks(node)}
            plain = [row for row, label in enumerate(labels) if label in anyway]
            if 0 < len(plain) < len(labels):
                odds = _log_odds(worths, node.mover)
                gains = np.minimum(odds.max(axis=0) - odds[plain].max(axis=0), 0.5)
                by_label = np.bincount(odds.argmax(axis=0), gains, len(labels)) / len(gains)
                for label, gain in zip(labels, by_label.tolist(), strict=True):
                    merits[_kind(node), label] += reaches[node] * gain
        self.favourites.clear()
        for (kind, label), merit in merits.items():
            if merit > _FAVOURED:
                self.favourites[kind][label] = None

    def _shares(self, doubt: float) -> dict[Node, Sequence[float]]:
        """How often each move would be made by somebody who is so unsure of the values."""
        shares: dict[Node, Sequence[float]] = {}
        for node, (labels, worths) in self.rankings.items():
            if len(labels) == 1:
                shares[node] = [1]
                continue
            novelties = [[self._novelty(self.graph[node][label])] for label in labels]
            odds = _log_odds(worths, node.mover) + _CURIOSITY * np.array(novelties)
            weights = np.exp((odds - odds.max(axis=0)) / doubt)
            shares[node] = (weights / weights.sum(axis=0)).mean(axis=1).tolist()
        return shares

    def _novelty(self, branching: Branching) -> float:
        """The chance that it leads straight to a posture that is unlike any that has been followed."""
        edges = (edge for edge in branching.edges if isinstance(edge.to, Posture) and edge.to in self._stand_ins)
        return sum(chance for chance, to, _, _ in edges if self._stand_ins[cast("Posture", to)][1] >= 1)

    def _reaches(self, shares: dict[Node, Sequence[float]]) -> dict[Node, float]:
        """How many times play can be expected to come to each node."""
        rows: dict[Node | End, int] = {node: row for row, node in enumerate(self.graph)}
        flows = []
        for node, (labels, _) in self.rankings.items():
            for label, share in zip(labels, shares[node], strict=True):
                for chance, to, _, _ in self.graph[node][label].edges:
                    goes_on = _GOES_ON if isinstance(label, Intent) and label.action.role is Role.TIMING else 1
                    flows.append((rows[node], rows.setdefault(to, len(rows)), share * chance * goes_on))
        sources, targets, chances = (np.array(column) for column in zip(*flows, strict=True))
        now: NDArray[Any] = np.eye(1, len(rows)).ravel()
        total = now.copy()
        for _ in range(60):
            now = np.bincount(targets, now[sources] * chances, len(rows))
            total += now
        return {node: reach for node, reach in zip(rows, total.tolist(), strict=True) if not isinstance(node, End)}


def _without_circles(graph: dict[Node, list[Move]]) -> None:
    """A move that can lead back to where it began within a turn is never made. Stand-ins make some seem to."""
    is_on_the_way: dict[Node | End, bool] = {}

    def visit(node: Node) -> None:
        is_on_the_way[node] = True
        for index, move in enumerate(graph[node]):
            if move.discount == 1 and any(is_on_the_way.get(edge.to) for edge in move.edges):
                graph[node][index] = _STUCK[node.mover]
            elif move.discount == 1:
                for edge in move.edges:
                    if edge.to not in is_on_the_way and not isinstance(edge.to, End) and edge.to in graph:
                        visit(edge.to)
        is_on_the_way[node] = False

    for node in graph:
        if node not in is_on_the_way:
            visit(node)


def _log_odds(worths: Grid, mover: int) -> Grid:
    """By move, and by some of the grid's cells: how good it is for whoever makes it."""
    sampled = worths[:, -1:0:-2, -1:0:-2].reshape(len(worths), -1).clip(1e-4, 1 - 1e-4)
    odds: Grid = np.log(sampled / (1 - sampled)) * (1 - 2 * mover)
    return odds


def _kind(node: Node) -> Hashable:
    return (node.mover, node.asked.key) if isinstance(node, Decision) else node.mover


_STUCK = [Move([Edge(1, End(mover), 0, 0)], 1, 0) for mover in (0, 1)]
"""In place of any move, at a choice to which every answer is refused."""
