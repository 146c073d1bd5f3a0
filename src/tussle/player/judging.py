"""What each move that has been followed is worth, allowing for how little is known of the rest."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tussle.core.actions import Role
from tussle.player.exploring import Exploration
from tussle.player.intents import Intent
from tussle.player.nodes import Edge, End, Label, Node, Posture
from tussle.player.values import Grid, Move, Stakes, solve

_PLAIN_TOLL, _TOLL, _HOUSEKEEPING_TOLL = 1e-4, 2e-3, 0.015  # what the rough dice and the stand-ins could get wrong
_WHERE_BOTH_THINK = 4  # times as much, since far less of such a duel is followed
_DISTRUST = 0.02  # the share of a value that is given up for each thing that is not known

_STUCK = [Move([Edge(1, End(mover), 0, 0)], 1, 0) for mover in (0, 1)]
"""By mover, a move that loses at once."""


class Ranking(NamedTuple):
    labels: Sequence[Label]
    worths: Grid  # by label


def ends_the_turn(label: Label) -> bool:
    return _has_role(label, Role.TIMING)


def _has_role(label: Label, role: Role) -> bool:
    return isinstance(label, Intent) and label.action.role is role


class Judgement:
    """`known` has the true value of whatever a wider search followed. An `earlier` one gives values to start from.

    One that is not `final` trusts what has not been followed, so that the search goes on to find out.
    """

    def __init__(
        self,
        found: Exploration,
        stakes: Stakes,
        known: Mapping[Node | End, Grid],
        earlier: Judgement | None = None,
        *,
        final: bool = True,
    ) -> None:
        self._distrust = _DISTRUST if final else 0
        self._found, self._stakes = found, stakes
        legal = {
            node: {label: one.edges for label, one in tried.items() if one.edges} for node, tried in found.graph.items()
        }
        reached = dict.fromkeys(edge.to for moves in legal.values() for edges in moves.values() for edge in edges)
        strangers = (to for to in reached if isinstance(to, Posture) and to not in legal and to not in known)
        self.stand_ins = found.followed.stand_ins(strangers)
        self._plain_play = _reached_by_plain_play(found)
        graph = {
            node: [self._move(node, *move) for move in moves.items()] or [_STUCK[node.mover]]
            for node, moves in legal.items()
        }
        _break_circles(graph)
        needed = (End.LOST, End.WON, *reached, *(one.posture for one in self.stand_ins.values()))
        guesses = {to: known[to] for to in needed if to in known} | (earlier.guesses() if earlier else {})
        values, worths = solve(stakes, graph, guesses)
        self.values: dict[Node | End, Grid] = values | stakes.ends
        self.rankings = {node: Ranking(list(moves), worths[node]) for node, moves in legal.items() if moves}

    def guesses(self) -> dict[Node | End, Grid]:
        return self.values | {posture: self.values[one.posture] for posture, one in self.stand_ins.items()}

    def _move(self, node: Node, label: Label, edges: Sequence[Edge]) -> Move:
        closed = [one for edge in edges for one in self._to_a_stand_in(edge)]
        if ends_the_turn(label):
            return Move(closed, self._stakes.discount * (1 - self._unforeseen(edges)), self._toll_for_passing(node))
        is_plain = label in self._found.duel.plain(node)
        if isinstance(label, str) or len(self._found.duel.labels(node)) == 1:
            return Move(closed, 1, 0 if is_plain else _TOLL / 2)
        if is_plain:
            return Move(closed, 1, _PLAIN_TOLL)
        toll = _HOUSEKEEPING_TOLL if label.action.role is Role.HOUSEKEEPING else _TOLL
        return Move(closed, 1, toll * (_WHERE_BOTH_THINK if self._found.duel.intents[1] else 1))

    def _toll_for_passing(self, node: Node) -> float:
        """Two who each saw a slight gain in holding back a strike would never finish."""
        found = self._found
        strikes = (one for label, one in found.graph[node].items() if _has_role(label, Role.STRIKE))
        return _WHERE_BOTH_THINK * _TOLL if found.duel.intents[1] and any(one.edges for one in strikes) else 0

    def _unforeseen(self, edges: Sequence[Edge]) -> float:
        """An enemy who thinks may do better than is usual, where not all that it could do has been tried."""
        found = self._found
        if not found.duel.intents[1]:
            return 0
        turns = (edge for edge in edges if isinstance(edge.to, Posture) and edge.to.mover)
        excused = found.widths, (found.wider or found).widths, self._plain_play
        return self._distrust * sum(edge.chance for edge in turns if all(edge.to not in nodes for nodes in excused))

    def _to_a_stand_in(self, edge: Edge) -> list[Edge]:
        """What is unlike its stand-in is taken to be worse, or the search would settle on what it knows least."""
        if isinstance(edge.to, End) or edge.to not in self.stand_ins:
            return [edge]
        alike, distance = self.stand_ins[edge.to]
        distance *= edge.to not in self._plain_play
        if not (lost := edge.chance * self._distrust * int(min(distance, 1) if self._found.wider else distance)):
            return [edge._replace(to=alike)]
        return [edge._replace(chance=edge.chance - lost, to=alike), edge._replace(chance=lost, to=End.LOST)]


def _reached_by_plain_play(found: Exploration) -> set[Node]:
    """These need no excuse: a monster's bite is not the worse for leading to a grab that has not been followed."""
    nodes = [next(iter(found.graph))]
    reached = set(nodes)
    for node in nodes:  # grows as we go
        plain = (found.graph[node][label] for label in found.tried_anyway(node)) if node in found.graph else ()
        for _, to, _, _ in (edge for branching in plain for edge in branching.edges):
            if not isinstance(to, End) and to not in reached:
                reached.add(to)
                nodes.append(to)
    return reached


def _break_circles(graph: dict[Node, list[Move]]) -> None:
    """A move that can lead back to where it began within a turn is never made. Stand-ins make some seem to."""
    is_on_the_way: dict[Node | End, bool] = {}

    def visit(node: Node) -> None:
        is_on_the_way[node] = True
        for index, move in enumerate(graph[node]):
            within = [edge.to for edge in move.edges if move.discount == 1]
            if any(map(is_on_the_way.get, within)):
                graph[node][index] = _STUCK[node.mover]
                continue
            for to in within:
                if to not in is_on_the_way and not isinstance(to, End) and to in graph:
                    visit(to)
        is_on_the_way[node] = False

    for node in graph:
        if node not in is_on_the_way:
            visit(node)
