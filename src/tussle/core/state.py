"""Everything that changes in a fight. It is immutable and hashable, so that equal positions merge."""

import builtins
from collections.abc import Collection
from enum import IntEnum, StrEnum
from itertools import count
from typing import Any, NamedTuple, TypeVar

from tussle.core.grid import Cell
from tussle.core.modifiers import Modifier
from tussle.core.sheet import Carried, ItemSheet


class Edge(StrEnum):
    """The two moments of a turn at which things expire."""

    START = "start"
    END = "end"


class Gauge(IntEnum):
    """The numbers that a rule may read only by asking whether they are at most some threshold."""

    HP = 0
    NONLETHAL = 1
    NET = 2  # hit points less nonlethal damage


class Until(NamedTuple):
    """A duration: it is over at the `edge` of one of `whose` turns, once `turns` more of them have started."""

    edge: Edge
    whose: str
    turns: int = 1


Payload = tuple[Any, ...]
"""What a rule keeps with an effect or a hold: a named tuple of plain values, after the name of its class."""

T = TypeVar("T", bound=tuple[Any, ...])


def packed(facts: tuple[Any, ...] | None) -> Payload:
    return () if facts is None else (type(facts).__name__, *facts)


def _unpacked(payload: Payload, kind: type[T]) -> T | None:
    return kind(*payload[1:]) if payload and payload[0] == kind.__name__ else None


class LastingEffect(NamedTuple):
    """A condition that was put on a creature, as opposed to one that follows from its situation.

    With `to` it is a named modifier instead, and `condition` is its name.
    """

    condition: str
    until: Until | None = None
    source: str = ""
    detail: str = ""  # for people; a rule reads the payload
    value: int = 0
    to: str = ""
    once: bool = False
    type: str = ""
    payload: Payload = ()

    @property
    def modifier(self) -> Modifier:
        return Modifier(self.condition, self.value, type=self.type)

    def read(self, kind: builtins.type[T]) -> T | None:
        """Its payload, if that is of this kind."""
        return _unpacked(self.payload, kind)


class Hold(NamedTuple):
    """One creature's control of another. Conditions such as grappled are derived from these."""

    holder: str
    target: str
    kind: str
    age: int = 0  # the holder's turns that have started since it was taken
    kept: bool = False  # whether the holder has paid its upkeep in this turn
    margin: int = 0  # by how much, where that matters later in the turn
    detail: str = ""  # for people; a rule reads the payload
    payload: Payload = ()

    def read(self, kind: type[T]) -> T | None:
        """Its payload, if that is of this kind."""
        return _unpacked(self.payload, kind)


class Item(NamedTuple):
    id: str
    sheet: ItemSheet
    owner: str  # whose sheet it came from
    hands: int
    carried: Carried
    hp: int | None
    broken: bool = False

    @classmethod
    def new(cls, name: str, sheet: ItemSheet, owner: str) -> "Item":
        hp = sheet.hp if sheet.hp_now is None else sheet.hp_now
        return cls(name, sheet, owner, sheet.hands, sheet.carried, hp, sheet.broken)

    @property
    def grip(self) -> int:
        """The hands that it takes to use."""
        return self.sheet.grip or self.sheet.hands or 1

    @property
    def part_of_body(self) -> bool:
        return bool(self.sheet.tags) and self.sheet.part_of_body


class Dropped(NamedTuple):
    item: Item
    at: Cell


class Body(NamedTuple):
    """One creature's part of the state, less its hit points."""

    at: Cell
    items: tuple[Item, ...] = ()
    effects: tuple[LastingEffect, ...] = ()
    counters: tuple[Any, ...] = ()  # in the order in which the ruleset's creature declares them


class Roster(NamedTuple):
    """What only the game master changes. Whoever is neither in the turn order nor hidden has been removed."""

    initiatives: tuple[tuple[str, int], ...] = ()
    hidden: tuple[str, ...] = ()  # waiting to arrive: out of the turn order, and in nobody's way


class State(NamedTuple):
    """A position. It has no round number and no log, so positions can recur.

    `bodies`, `hp` and `nonlethal` are indexed by the seats of the scene.
    """

    turn: str
    order: tuple[str, ...]
    bodies: tuple[Body, ...]
    hp: tuple[int, ...]
    nonlethal: tuple[int, ...]
    holds: tuple[Hold, ...] = ()
    ground: tuple[Dropped, ...] = ()
    roster: Roster = Roster()

    def gauge(self, seat: int, gauge: Gauge) -> int:
        hp, nonlethal = self.hp[seat], self.nonlethal[seat]
        return (hp, nonlethal, hp - nonlethal)[gauge]

    def with_health(self, hp: tuple[int, ...], nonlethal: tuple[int, ...]) -> "State":
        return State(self.turn, self.order, self.bodies, hp, nonlethal, self.holds, self.ground, self.roster)


def unused_id(wanted: str, taken: Collection[str]) -> str:
    """`wanted`, or else the first of `wanted-2`, `wanted-3`, ... that is free."""
    if wanted not in taken:
        return wanted
    return next(name for number in count(2) if (name := f"{wanted}-{number}") not in taken)
