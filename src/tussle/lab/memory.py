"""What the rules have done so far in sampled fights, as trees of the questions that they asked.

A step of a fight is a function of its dice and of what it reads. So its first run leaves a path of questions and
answers, and any later position that gives the same answers takes the same result without running the rules.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from enum import IntEnum
from typing import Any, Generic, NamedTuple, TypeVar

from tussle.core.forking import Branch
from tussle.core.grid import Cell
from tussle.core.state import Body, State
from tussle.lab.referee import Course, Deed
from tussle.lab.study import Ending

T = TypeVar("T", bound=Hashable)


class Fact(IntEnum):
    """What is known of each creature. A fight in progress is a list of these numbers, seat by seat."""

    HP = 0  # the first three are numbered as the gauges are
    NONLETHAL = 1
    NET = 2
    PLACE = 3  # this and the next are all that most steps read of a bystander
    STANDING = 4
    BODY = 5  # all the rest


FACTS = len(Fact)


class Standing(NamedTuple):
    conditions: frozenset[str]  # of those that put a creature out of the fight
    takes_room: bool


class Look:
    """Goes on by the value of a fact."""

    __slots__ = ("children", "fact")

    def __init__(self, fact: int) -> None:
        self.fact = fact
        self.children: dict[int, Node] = {}


class Threshold:
    """Goes on by whether a gauge is at most some number."""

    __slots__ = ("children", "fact", "most")

    def __init__(self, fact: int, most: int) -> None:
        self.fact, self.most = fact, most
        self.children: list[Node | None] = [None, None]


class Throw:
    """Goes on by a reading of the dice."""

    __slots__ = ("branches", "children", "cumulative")

    def __init__(self, branches: Sequence[Branch], cumulative: Sequence[float]) -> None:
        self.branches, self.cumulative = branches, cumulative
        self.children: list[Node | None] = [None] * len(branches)


class Junction:
    """Where paths meet: what follows depends on nothing that was read on the way here."""

    __slots__ = ("children", "course")

    def __init__(self, course: Course) -> None:
        self.course = course
        self.children: list[Node | None] = [None]


class Result(NamedTuple):
    """What a step comes to."""

    root: Root
    new_facts: tuple[tuple[int, int], ...]
    changes: tuple[tuple[int, int], ...]  # to the gauges
    rounds_begun: int
    deeds: tuple[Deed, ...]
    ending: Ending | None


Node = Look | Threshold | Throw | Junction | Result


class Root:
    """All that any step is taken to read: the turn, the holds, the ground, and how long each effect lasts."""

    __slots__ = ("children", "junctions", "state", "streaks")

    def __init__(self, state: State, streaks: tuple[int, ...]) -> None:
        self.state, self.streaks = state, streaks
        self.junctions: dict[Hashable, Junction] = {}
        self.children: list[Node | None] = [None]


class Numbering(Generic[T]):
    """A number for each different value, so that a tree compares numbers."""

    def __init__(self) -> None:
        self.values: list[T] = []
        self._numbers: dict[T, int] = {}

    def __call__(self, value: T) -> int:
        if (number := self._numbers.setdefault(value, len(self.values))) == len(self.values):
            self.values.append(value)
        return number


class Memory:
    def __init__(self) -> None:
        self.roots: dict[Hashable, Root] = {}
        self.bodies: Numbering[tuple[Any, ...]] = Numbering()
        self.places: Numbering[Cell] = Numbering()
        self.standings: Numbering[Standing] = Numbering()
        self.throws: dict[Any, tuple[object, Sequence[Branch], Sequence[float]]] = {}
        """Most throws are alike, and share their branches."""
        self.shared: dict[Any, Any] = {}
        """One copy of each result, and of each part of one."""
        self.size = 0
        """About how many bytes it takes."""

    def forget(self) -> None:
        """Free it at once. The trees lead to one another, so they would otherwise wait for the garbage collector."""
        for root in self.roots.values():
            root.junctions.clear()
            root.children.clear()
        for kept in (self.roots, self.throws, self.shared):
            kept.clear()

    def state_of(self, root: Root, facts: Sequence[int]) -> State:
        places, bodies = self.places.values, self.bodies.values
        each = zip(facts[Fact.PLACE :: FACTS], facts[Fact.BODY :: FACTS], strict=True)
        return root.state._replace(
            bodies=tuple([Body(places[place], *bodies[body]) for place, body in each]),
            hp=tuple(facts[Fact.HP :: FACTS]),
            nonlethal=tuple(facts[Fact.NONLETHAL :: FACTS]),
        )
