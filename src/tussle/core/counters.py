"""A ruleset's own numbers, such as actions left or a shield's rating."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self, overload

from tussle.core.events import Counted
from tussle.core.sheet import Sheet
from tussle.core.state import Edge

if TYPE_CHECKING:
    from tussle.core.creature import Creature


class Counter:
    """An attribute of a creature that lives in the state: assigning to it emits an event.

    It starts at `start`, or else at the sheet's field of the same name, and goes back there at the
    `renewed` edge of each of the creature's turns. One with a `label` is shown to people.
    """

    def __init__(self, start: int | None = None, *, renewed: Edge | None = None, label: str = "") -> None:
        self.start, self.renewed, self.label = start, renewed, label

    def __set_name__(self, owner: type[Creature], name: str) -> None:
        self.name, self.slot = name, len(owner.counters)
        owner.counters = {**owner.counters, name: self}

    def initial(self, sheet: Sheet) -> int:
        return getattr(sheet, self.name) if self.start is None else self.start

    @overload
    def __get__(self, creature: None, owner: type) -> Self: ...
    @overload
    def __get__(self, creature: Creature, owner: type) -> int: ...
    def __get__(self, creature: Creature | None, owner: type) -> int | Self:
        return self if creature is None else creature.body.counters[self.slot]

    def __set__(self, creature: Creature, value: int) -> None:
        if value != creature.body.counters[self.slot]:
            creature.table.emit(Counted(creature.id, self.name, value, self.label))
