"""A ruleset's own numbers, such as actions left or a shield's rating."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, overload

from tussle.core.events import Counted
from tussle.core.state import Edge

if TYPE_CHECKING:
    from tussle.core.creature import Creature
    from tussle.core.profiles import Profile

V = TypeVar("V", int, tuple[str, ...])


class Counter(Generic[V]):
    """An attribute of a creature that lives in the state: assigning to it emits an event.

    It starts at `start`, at what that function makes of the creature's profile, or else at the sheet's field of the
    same name. It goes back there at the `renewed` edge of each of the creature's turns. One with a `label` is shown.
    """

    def __init__(
        self, start: V | Callable[[Any], V] | None = None, *, renewed: Edge | None = None, label: str = ""
    ) -> None:
        self.start: V | Callable[[Any], V] | None = start
        self.renewed, self.label = renewed, label

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def initial(self, profile: Profile) -> V:
        start: Any = getattr(profile.sheet, self.name) if self.start is None else self.start
        value: V = start(profile) if callable(start) else start
        return value

    def count(self, creature: Creature) -> int:
        """Its value or, if it is a list of names, how many it has."""
        value = self.__get__(creature, type(creature))
        return value if isinstance(value, int) else len(value)

    @overload
    def __get__(self, creature: None, owner: type) -> Self: ...
    @overload
    def __get__(self, creature: Creature, owner: type) -> V: ...
    def __get__(self, creature: Creature | None, owner: type) -> Any:
        return self if creature is None else creature.body.counters[creature.slots[self.name]]

    def __set__(self, creature: Creature, value: V) -> None:
        if value != creature.body.counters[creature.slots[self.name]]:
            creature.table.emit(Counted(creature.id, self.name, value, self.label))
