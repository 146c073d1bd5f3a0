"""How good each move of a duel is, wherever play goes: one wide search, and small ones around what that left out."""

from typing import Any

from tussle.player.duels import Duel
from tussle.player.nodes import Branching, Decision, End, Label, Node, Posture
from tussle.player.search import Ranking, Search
from tussle.player.values import Grid, Stakes

Lives = tuple[int, int]
"""How much more damage each of the two can take."""

_NEARBY_RUNS = 60
_ALIKE = 0.55  # postures that are no farther apart than this are played alike


class Outlook:
    def __init__(self, duel: Duel, stakes: Stakes, root: Posture, budget: int) -> None:
        self.duel, self.stakes = duel, stakes
        self._wide = Search(duel, stakes, root, budget)
        self._rankings: dict[Node, Ranking] = {}
        self._values: dict[Node | End, Grid] = dict(self._wide.values)
        self._worths: dict[tuple[Node, Lives], list[tuple[Label, float]]] = {}

    def follow(self, node: Node, label: Label) -> Branching:
        return self.duel.follow(node, label)

    def worths(self, node: Node, lives: Lives) -> list[tuple[Any, float]]:
        """Of each legal intent or answer that the search has tried, the best first."""
        if (found := self._worths.get((node, lives))) is None:
            labels, grids = self._ranking(node)
            worths = zip(labels, self._at(grids, lives).tolist(), strict=True)
            found = self._worths[node, lives] = sorted(worths, key=lambda one: -one[1])
        return found

    def value(self, node: Node | End, lives: Lives) -> float:
        if node not in self._values:
            assert not isinstance(node, End)
            alike = self._alike(node)
            self._values[node] = self._wide.values[alike] if alike else self._nearby(node).values[node]
        return float(self._at(self._values[node], lives))

    def _at(self, grids: Grid, lives: Lives) -> Grid:
        return grids @ self.stakes.enemy.weights(lives[1]) @ self.stakes.own.weights(lives[0])

    def _ranking(self, node: Node) -> Ranking:
        if node not in self._rankings:
            wide, alike = self._wide, self._alike(node)
            if alike and all(label in wide.graph[alike] for label in wide.usual(alike)):
                self._rankings[node] = wide.rankings[alike]
            else:
                self._rankings[node] = self._nearby(node).rankings[node]
        return self._rankings[node]

    def _alike(self, node: Node) -> Node | None:
        if isinstance(node, Decision):
            return node if node in self._wide.rankings else None
        found = self._wide.stand_in(node)
        return found[0] if found and found[1] <= _ALIKE else None

    def _nearby(self, node: Node) -> Search:
        return Search(self.duel, self.stakes, node, _NEARBY_RUNS, self._wide)
