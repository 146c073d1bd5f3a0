"""A creature that tells its table which facts about it a rule reads."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from tussle.core.creature import Creature
from tussle.core.grid import Cell, Space
from tussle.core.state import Body
from tussle.core.traits import Trait
from tussle.lab.memory import Fact, Standing

if TYPE_CHECKING:
    from tussle.lab.recording import Recorder

_READ_ON_DEMAND = ("body", "at", "space", "_standing")


class Watched(Creature):
    """Mixed in over a game's own class. A fact is absent until it is first read, and then costs nothing more."""

    table: Recorder

    def hide(self) -> None:
        """Take up the table's state, and know nothing of it that can differ under one root."""
        known, body = self.__dict__, self.table.state.bodies[self._seat]
        if self._effects is not body.effects:
            known["at"] = body.at
            super().catch_up()
        self._status = None
        for name in _READ_ON_DEMAND:
            known.pop(name, None)

    @property
    def is_read(self) -> bool:
        return "body" in self.__dict__

    @cached_property
    def body(self) -> Body:  # type: ignore[override]
        self.table.look(self._seat, Fact.BODY)
        return self.table.start.bodies[self._seat]

    @cached_property
    def at(self) -> Cell:  # type: ignore[override]
        return self.table.memory.places.values[self.table.look(self._seat, Fact.PLACE)]

    @cached_property
    def space(self) -> Space:  # type: ignore[override]
        return Space(self.at, self.span)

    @cached_property
    def _standing(self) -> Standing:
        return self.table.memory.standings.values[self.table.look(self._seat, Fact.STANDING)]

    def has(self, *conditions: Trait) -> bool:
        if (
            self._status is None
            and len(conditions) == 1
            and conditions[0].key in self.table.ending
            and not self.is_read
        ):
            return conditions[0].key in self._standing.conditions
        return Creature.has(self, *conditions)

    @property
    def takes_room(self) -> bool:
        return super().takes_room if self.is_read else self._standing.takes_room

    def catch_up(self) -> None:
        """What changes counts as read. The table sees to it that a place does, before any move."""
        if self.is_read or (self.table.has_changed(self._seat) and self.body):
            is_placed = "at" in self.__dict__
            self.__dict__.setdefault("at", self.table.state.bodies[self._seat].at)
            super().catch_up()
            if not is_placed:
                del self.at
                self.__dict__.pop("space", None)
