"""Growing the part of a duel's graph that a search has followed, likeliest nodes first."""

from __future__ import annotations

import heapq
from collections.abc import Hashable, Iterable, Mapping, Sequence
from enum import IntEnum
from itertools import count

from tussle.core.actions import Role
from tussle.player.duels import Duel
from tussle.player.intents import Intent, follows_up_a_hold, matters_most
from tussle.player.nodes import Branching, Decision, Edge, End, Label, Node, Posture
from tussle.player.stand_ins import Followed

GOES_ON = 0.88
"""The chance that a fight outlasts a turn."""


class Width(IntEnum):
    """How much is tried at a node."""

    USUAL = 0
    EVERYTHING = 1
    VARIANTS = 2


_KEENNESS = {Width.USUAL: 1, Width.EVERYTHING: 0.1, Width.VARIANTS: 0.05}  # the wider cost so much more

Favourites = Mapping[Hashable, Sequence[Label]]
"""By `kind_of` node: what is not plain, and has proved best somewhere."""


def kind_of(node: Node) -> Hashable:
    return (node.mover, node.asked.key) if isinstance(node, Decision) else node.mover


class Exploration:
    """It stops at whatever a `wider` one has followed. A node's `reach` is how often play may come to it.

    `spent` counts runs of the rules whether or not the duel remembers them, so that a search comes out the same
    whatever was searched before.
    """

    def __init__(self, duel: Duel, wider: Exploration | None = None) -> None:
        self.duel, self.wider = duel, wider
        self.graph: dict[Node, dict[Label, Branching]] = {}
        self.widths: dict[Node, Width] = {}
        self.favourites: Favourites = wider.favourites if wider else {}
        self.followed: Followed = Followed(wider.followed if wider else None)
        self.spent = 0
        self._queue: list[tuple[float, int, Node, Width, float]] = []
        self._ticket = count()
        self._arrivals: list[tuple[Node, float]] = []

    def begin(self, root: Node, budget: int) -> None:
        """Until both have had a turn, nothing could stand in for anything. So that much is followed at any price."""
        self._open(root, 1, plainly=True)
        self._take_in_arrivals(None)
        self._widen(root, 1)
        self._take_in_arrivals(budget)

    def explore(self, until: int, budget: int) -> None:
        while self._queue and self.spent < until:
            _, _, node, width, reach = heapq.heappop(self._queue)
            (self._open, self._widen, self._vary)[width](node, reach)
            self._take_in_arrivals(budget)

    def aim_at(self, reaches: Mapping[Node, float]) -> None:
        """Start a new queue."""
        self._queue = []
        for node, reach in reaches.items():
            if node not in self.graph or not self.has_what_is_usual(node):
                self._consider(node, reach, Width.USUAL)
            if node in self.graph and (width := self.widths.get(node, Width.USUAL)) < Width.VARIANTS:
                self._consider(node, reach, Width(width + 1))

    # What is tried where

    def has_what_is_usual(self, node: Node) -> bool:
        return all(label in self.graph[node] for label in self._usual(node))

    def tried_anyway(self, node: Node) -> set[Label]:
        return {*self.duel.plain(node), *self._fallbacks(node)} & self.graph[node].keys()

    def _usual(self, node: Node) -> list[Label]:
        plain, favourites = self.duel.plain(node), self.favourites.get(kind_of(node), ())
        if isinstance(node, Decision):
            return [*plain, *(answer for answer in favourites if answer in node.asked.answers)]
        in_a_hold = filter(follows_up_a_hold, self.duel.intents[node.mover]) if node.state.holds else ()
        return [*plain, *in_a_hold, *favourites]

    def _fallbacks(self, node: Node) -> list[Intent]:
        """The variants of what is usual and is refused as it stands, such as a charge, or a blow with a fist."""
        tried = self.graph[node]
        refused = (tried[label] for label in self._usual(node) if label in tried and not tried[label].edges)
        return [variant for branching in refused for variant in branching.variants]

    def _variants(self, node: Node) -> list[Intent]:
        """By one key, of all that has been tried."""
        return [variant for branching in self.graph[node].values() for variant in branching.variants]

    def _is_a_detour(self, node: Node, label: Label) -> bool:
        """Such as dropping a weapon to have a hand free, which a small search cannot follow far enough to judge."""
        is_housekeeping = isinstance(label, Intent) and label.action.role is Role.HOUSEKEEPING
        return bool(self.wider) and is_housekeeping and label not in self.duel.plain(node)

    # Following

    def _open(self, node: Node, reach: float, *, plainly: bool = False) -> None:
        """Try what is plain, and now or later the rest of what is usual."""
        if node not in self.graph:
            self.graph[node] = {}
            self._consider(node, reach, Width.EVERYTHING)
            if isinstance(node, Posture):
                self.followed.add(node)
        self._try(node, self.duel.plain(node) if plainly else self._usual(node), reach)
        self._try(node, self._fallbacks(node), reach)
        if plainly and not self.has_what_is_usual(node):
            self._consider(node, reach, Width.USUAL)
        if not any(branching.edges for branching in self.graph[node].values()):
            self._try(node, self.duel.labels(node), reach)

    def _widen(self, node: Node, reach: float) -> None:
        self._open(node, reach)
        if node not in self.widths and len(labels := self.duel.labels(node)) > 1:
            self.widths[node] = Width.EVERYTHING
            self._try(node, labels, reach)
            self._try(node, [one for one in self._variants(node) if matters_most(one)], reach)
            self._consider(node, reach, Width.VARIANTS)

    def _vary(self, node: Node, reach: float) -> None:
        if self.widths[node] < Width.VARIANTS:
            self.widths[node] = Width.VARIANTS
            self._try(node, self._variants(node), reach)

    def _try(self, node: Node, labels: Iterable[Label], reach: float) -> None:
        tried, new = self.graph[node], list[Sequence[Edge]]()
        for label in labels:
            if label not in tried and not self._is_a_detour(node, label):
                branching = tried[label] = self.duel.follow(node, label)
                self.spent += branching.runs
                if branching.edges and branching.edges not in new:
                    new.append(branching.edges)
        self._arrivals += [
            (to, reach * chance * (1 if to.mover == node.mover else GOES_ON) / len(new) ** 0.7)
            for edges in new
            for chance, to, _, _ in edges
            if not isinstance(to, End)
        ]

    def _take_in_arrivals(self, budget: int | None) -> None:
        """Open at once those that nothing could stand in for, and queue the rest."""
        for node, reach in self._arrivals:  # grows as we go
            if node in self.graph or (self.wider and node in self.wider.graph):
                continue
            can_afford = budget is None or self.spent < budget
            if isinstance(node, Decision) or (can_afford and not self.followed.has_the_phase_of(node)):
                self._open(node, reach, plainly=True)
            else:
                self._consider(node, reach, Width.USUAL)
        self._arrivals.clear()

    def _consider(self, node: Node, reach: float, width: Width) -> None:
        if width is Width.USUAL or len(self.duel.labels(node)) > 1:
            heapq.heappush(self._queue, (-reach * _KEENNESS[width], next(self._ticket), node, width, reach))
