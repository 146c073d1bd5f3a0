"""How good each move of a duel is: one wide search, and small ones wherever play goes that it did not.

A search follows the duel where good play is likely to go, within a budget of runs of the rules. A posture that it has
not followed takes the value of the most similar one that it has. So the graph is closed, and its values hold for the
whole fight rather than for a few turns.
"""

import math
from typing import Any

import numpy as np

from tussle.player.duels import Duel
from tussle.player.exploring import Exploration
from tussle.player.judging import Judgement, Ranking
from tussle.player.nodes import Branching, Decision, End, Label, Node, Posture
from tussle.player.planning import plan
from tussle.player.values import Grid, Stakes

Lives = tuple[int, int]
"""How much more damage each of the two can take."""

_DOUBTS = (0.4, 0.25, 0.15, 0.08)  # after each pass but the last
_RUNS_IN_A_PASS = 200  # at the least, or solving would take longer than following
_NEARBY_RUNS = 60
_ALIKE = 0.55  # postures that are no farther apart than this are played alike


class Outlook:
    def __init__(self, duel: Duel, stakes: Stakes, root: Posture, budget: int) -> None:
        self.duel, self._stakes = duel, stakes
        self._found = Exploration(duel)
        self._judged = self._search_widely(root, budget)
        self._rankings: dict[Node, Ranking] = {}
        self._values = dict(self._judged.values)

    def _search_widely(self, root: Posture, budget: int) -> Judgement:
        found, stakes = self._found, self._stakes
        found.begin(root, budget)
        budget = max(budget, found.spent + budget // 2)
        doubts = _DOUBTS[: max((budget - found.spent) // _RUNS_IN_A_PASS - 1, 1)]
        found.explore(found.spent + (budget - found.spent) // (len(doubts) + 1), budget)
        judged = Judgement(found, stakes, stakes.ends, final=False)
        for done, doubt in enumerate(doubts):
            plan(found, judged, doubt)
            found.explore(found.spent + (budget - found.spent) // (len(doubts) - done), budget)
            judged = Judgement(found, stakes, stakes.ends, judged, final=done + 1 == len(doubts))
        return judged

    def _search_near(self, node: Node) -> Judgement:
        found = Exploration(self.duel, self._found)
        found.begin(node, _NEARBY_RUNS)
        found.explore(budget := max(_NEARBY_RUNS, found.spent + _NEARBY_RUNS // 2), budget)
        return Judgement(found, self._stakes, self._judged.values)

    def follow(self, node: Node, label: Label) -> Branching:
        return self.duel.follow(node, label)

    def worths(self, node: Node, lives: Lives) -> list[tuple[Any, float]]:
        """Of each legal intent or answer that has been tried, the best first."""
        labels, grids = self._ranking(node)
        return sorted(zip(labels, self._at(grids, lives).tolist(), strict=True), key=lambda one: -one[1])

    def value(self, node: Node | End, lives: Lives) -> float:
        """Roughly: a command on a real map can end in too many postures to search around each."""
        if node not in self._values:
            assert not isinstance(node, End)
            alike = self._alike(node, within=math.inf)
            self._values[node] = self._judged.values[alike] if alike else self._search_near(node).values[node]
        return float(self._at(self._values[node], lives))

    def at_stake(self, node: Node, lives: Lives) -> float:
        """What is to be gained by putting the enemy out, for as many hit points as it has in all."""
        return (self.value(End.WON, lives) - self.value(node, lives)) * self.duel.lives[1] / lives[1]

    def _at(self, grids: Grid, lives: Lives) -> Grid:
        own, enemy = self._stakes.own.weights(lives[0]), self._stakes.enemy.weights(lives[1])
        mixed: Grid = np.einsum("...ij,i,j->...", grids, own, enemy)
        return mixed

    def _ranking(self, node: Node) -> Ranking:
        if node not in self._rankings:
            if (alike := self._alike(node)) and self._found.has_what_is_usual(alike):
                self._rankings[node] = self._judged.rankings[alike]
            else:
                nothing = Ranking([], self._values[End.LOST][None][:0])
                self._rankings[node] = self._search_near(node).rankings.get(node, nothing)
        return self._rankings[node]

    def _alike(self, node: Node, within: float = _ALIKE) -> Node | None:
        """What the wide search has that is as good as this."""
        if node in self._judged.rankings:
            return node
        if isinstance(node, Decision) or not self._found.followed.has_the_phase_of(node):
            return None
        alike, distance = self._found.followed.stand_ins([node])[node]
        return alike if distance <= within and alike in self._judged.rankings else None
