"""A whole fight as a graph of postures, found by running the rules once from each.

Hit points are not part of a node. An edge says for which of them it exists, and what it does to them.
"""

from __future__ import annotations

from collections import OrderedDict, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from itertools import compress, count
from math import prod
from operator import add, eq, sub
from typing import NamedTuple

from tussle import limits
from tussle.core.postures import Health, PostureTable, Transition, posture
from tussle.core.state import Dropped, Gauge, State
from tussle.errors import BadInput
from tussle.lab.referee import Course, Deed, Over, RefereedTable
from tussle.lab.study import Ending, Goal, Study

UNBOUNDED = 10**9

Progress = Callable[[str, int, int | None], None]
"""Told what is being counted, how many are done, and how many there are in all, if that is known."""

Box = tuple[tuple[int, Health], ...]
"""By seat, the health for which an edge exists."""

Floors = tuple[int, ...]
"""By seat, the least that hit points less nonlethal damage can be."""

Ceilings = tuple[int, ...]
"""By seat, the most that they can be."""


def quietly(what: str, done: int, total: int | None) -> None:
    """Progress that nobody watches."""


class TooBig(BadInput):
    """A problem that cannot be solved exactly within the budget."""

    @classmethod
    def past(cls, limit: limits.Limit) -> TooBig:
        return cls(f"too big to solve exactly: past the limit of {limit.most:,} {limit.what}. Use `tussle simulate`")

    def instead(self, advice: str) -> TooBig:
        """The same reason, with other advice."""
        return TooBig(f"{str(self).rpartition('. ')[0]}. {advice}")


class Situation(NamedTuple):
    posture: State
    streaks: tuple[int, ...]


class Arc(NamedTuple):
    to: Hashable  # a Position, an Ending, or whatever else an explorer makes nodes of
    box: Box = ()
    hp: tuple[int, ...] = ()
    nonlethal: tuple[int, ...] = ()
    new_rounds: int = 0
    deeds: tuple[Deed, ...] = ()

    def exists_under(self, ceilings: Ceilings) -> bool:
        return not self.box or all(health.net[0] <= ceilings[seat] for seat, health in self.box)

    def lowered(self, ceilings: Ceilings) -> Ceilings:
        return tuple(map(sub, map(add, ceilings, self.hp), self.nonlethal)) if self.hp else ceilings


class Option(NamedTuple):
    """One way to go on from a node. Where tactics play, there is only one."""

    label: str
    edges: dict[Arc, float]

    def under(self, ceilings: Ceilings) -> Option:
        """Without the edges that need more health than anybody has here."""
        if all(edge.exists_under(ceilings) for edge in self.edges):
            return self
        return Option(self.label, {edge: chance for edge, chance in self.edges.items() if edge.exists_under(ceilings)})


def _reached(options: Sequence[Option], ceilings: Ceilings) -> dict[Hashable, Ceilings]:
    """Where a node leads, with the most health that can be left on arriving."""
    ways: dict[Hashable, list[Ceilings]] = defaultdict(list)
    for option in options:
        for edge in option.edges:
            if edge.exists_under(ceilings):
                ways[edge.to].append(edge.lowered(ceilings))
    return {to: tuple(map(max, zip(*each, strict=True))) for to, each in ways.items()}


class _Bookmark(NamedTuple):
    """Where a run had come to before it changed anything, and the branches that led there."""

    course: Course
    trail: tuple[int, ...]
    narrowed: dict[int, Health]


class _Nonlethal(Exception):
    """Somebody takes nonlethal damage, which the exploration so far has taken to be constant."""


def _floor(least: int) -> int:
    """Games draw their lines at 1 and 0. Finer floors would save no runs, and take many passes to settle."""
    return min(least, 1) if least >= 0 else -UNBOUNDED


class Explorer(RefereedTable, PostureTable):
    """Runs the rules from a position only for the health that some way there allows, which saves most runs.

    A way that is found later may allow more, so the search is repeated until no floor falls.
    Nor does it follow an edge that needs more health than any way there leaves, as after ten heavy blows.
    """

    def __init__(self, study: Study, goal: Goal | None = None, most_runs: int | None = None) -> None:
        if study.automatic:
            raise TooBig("a fight with the automatic player cannot be solved exactly. Use `tussle simulate`")
        super().__init__(study.scene, start := study.start)
        self.referee(study, goal)
        self.first = Situation(posture(start), self.streaks)
        self.floors = {self.first: tuple(_floor(start.gauge(seat, Gauge.NET)) for seat in range(len(start.hp)))}
        self.runs, self.most_runs = 0, most_runs or limits.RUNS.most
        self.wounded: set[int] = set()
        self.bruised: set[int] = set()
        self._explored: dict[tuple[Situation, Floors], list[Option]] = {}
        self._searched: set[Hashable] = set()
        self._settled = False
        self._stepping_from: State | None = None
        self._bookmark: _Bookmark | None = None
        terrain = study.scene.grid.terrain
        featureless = not any(terrain)
        self._drifts = featureless and not any(plan.names_a_cell for plans in study.tactics.values() for plan in plans)

    def explore(
        self, progress: Progress, most_nodes: int, check: Callable[[int], None] = lambda _: None
    ) -> dict[Hashable, list[Option]]:
        """Every node that can be reached, the first one first. `check` may refuse as more creatures get hurt."""
        while True:
            self._searched, self._settled = set(), True
            try:
                graph = self._search(progress, most_nodes, check)
            except _Nonlethal:
                self.forget()
                continue
            if self._settled:
                return graph

    def forget(self) -> None:
        self._explored.clear()

    def _search(
        self, progress: Progress, most_nodes: int, check: Callable[[int], None]
    ) -> dict[Hashable, list[Option]]:
        start = self.study.start
        ceilings: dict[Hashable, Ceilings] = {self.first: tuple(map(sub, start.hp, start.nonlethal))}
        graph: dict[Hashable, list[Option]] = {}
        waiting = OrderedDict.fromkeys(ceilings)
        while waiting:
            node, _ = waiting.popitem(last=False)
            if node not in graph:
                self._searched.add(node)
                graph[node] = [] if isinstance(node, Ending) else self.options(node)
            for to, reached in _reached(graph[node], ceilings[node]).items():
                known = ceilings.get(to)
                if (higher := tuple(map(max, known or reached, reached))) != known:
                    ceilings[to], waiting[to] = higher, None
            if len(ceilings) > most_nodes:
                raise TooBig.past(limits.POSTURES._replace(most=most_nodes))
            check(len(ceilings))
            progress("postures", len(graph), len(ceilings))
        return {node: [one.under(ceilings[node]) for one in options] for node, options in graph.items()}

    def options(self, node: Hashable) -> list[Option]:
        assert isinstance(node, Situation)
        if (key := (node, self.floors[node])) not in self._explored:
            edges: dict[Arc, float] = defaultdict(float)
            self._stepping_from, self._bookmark = node.posture, None
            for edge, probability in self.branches_of(*key, self._step_or_resume):
                edges[edge] += probability
            self._explored[key] = [Option("", edges)]
        return self._explored[key]

    def settled_on(self, course: Course) -> bool:
        if self.state is self._stepping_from and not self.deeds:
            self._bookmark = _Bookmark(course, self.trail, dict(self.narrowed))
        return False

    def _step_or_resume(self) -> None:
        """Most runs differ from the last only in their dice, and so need not go through the tactic again."""
        if (mark := self._bookmark) and all(map(eq, mark.trail, (fork.taken for fork in self._trail))):
            self._depth, self.narrowed = len(mark.trail), dict(mark.narrowed)
            self.play_on(mark.course)
        else:
            self._bookmark = None
            self.step()

    def branches_of(self, position: Situation, floors: Floors, rule: Callable[[], None]) -> Iterator[tuple[Arc, float]]:
        health = [self._health_above(floor, seat) for seat, floor in enumerate(floors)]
        for step in self.transitions(position.posture, health, partial(self._run, position, rule)):
            self.runs += 1
            if self.runs > self.most_runs:
                raise TooBig.past(limits.RUNS)
            change = step.change
            self._note_damage(change)
            to = self._ending or self._arrival(step, health)
            box = tuple(sorted(step.given.items()))
            yield (
                Arc(to, box, change.hp, change.nonlethal, step.rounds_begun, tuple(self.deeds)),
                float(step.probability),
            )

    def _health_above(self, floor: int, seat: int) -> Health:
        hp, nonlethal = self.study.start.hp[seat], self.study.start.nonlethal[seat]
        health = Health.within((-UNBOUNDED, hp), (nonlethal, UNBOUNDED if seat in self.bruised else nonlethal))
        return health if floor == -UNBOUNDED else health.narrowed(Gauge.NET, floor, hp - nonlethal)

    def _arrival(self, step: Transition, health: Sequence[Health]) -> Situation:
        """Where a branch ends, with that position's floors lowered to let it in."""
        change = step.change
        position = Situation(self._anchored(posture(change)), self.streaks)
        floors = tuple(
            _floor(step.given.get(seat, one).net[0] + change.hp[seat] - change.nonlethal[seat])
            for seat, one in enumerate(health)
        )
        known = self.floors.setdefault(position, floors)
        if known != floors and (lower := tuple(map(min, known, floors))) != known:
            self.floors[position] = lower
            self._settled &= position not in self._searched
        return position

    def _run(self, position: Situation, rule: Callable[[], None]) -> None:
        self.streaks, self.deeds = position.streaks, []
        self._ending: Ending | None = None
        try:
            rule()
        except Over as over:
            self._ending = over.ending

    def _note_damage(self, change: State) -> None:
        if max(change.hp) > 0 or min(change.nonlethal) < 0:
            raise TooBig("a fight with healing cannot be solved exactly. Use `tussle simulate`")
        self.wounded.update(compress(count(), change.hp))
        if newly := set(compress(count(), change.nonlethal)) - self.bruised:
            self.bruised |= newly
            raise _Nonlethal

    def _anchored(self, state: State) -> State:
        """On open ground only relative positions matter, so a fight that drifts is moved back to its start."""
        (home_x, home_y), (x, y) = self.first.posture.bodies[0].at, state.bodies[0].at
        across, down = home_x - x, (home_y - y) // 2 * 2  # an even number of rows suits hexes too
        if not self._drifts or not (across or down):
            return state
        return state._replace(
            bodies=tuple(body._replace(at=(body.at[0] + across, body.at[1] + down)) for body in state.bodies),
            ground=tuple(Dropped(item, (at[0] + across, at[1] + down)) for item, at in state.ground),
        )

    def check_cells(self, nodes: int) -> None:
        """Refuse as soon as the hit points that are in play have too many combinations."""
        hp: Sequence[int] = self.study.start.hp
        if nodes * prod(max(hp[seat], 0) + 1 for seat in (*self.wounded, *self.bruised)) > limits.STATES.most:
            raise TooBig.past(limits.STATES)
