"""Where a captor and its captive stand."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tussle.authoring import Cell, Space, no_room, open_beside

if TYPE_CHECKING:
    from tussle.addons.capture.combatant import Combatant


def precarious(creature: Combatant, at: Cell) -> bool:
    """Whether no capture can be kept up in a position."""
    return creature.rules.hazards_end_capture and bool(creature.grid.hazard_in(Space(at, creature.span)))


def place_with(mover: Combatant, other: Combatant) -> Cell:
    """A safe position at which the mover shares a square with the other. With no room for that, its own."""
    if not mover.distance_to(other):
        return mover.at
    grid, (column, row) = mover.grid, other.at
    offsets = range(1 - mover.span, other.span)
    overlapping = [(column + across, row + down) for down in offsets for across in offsets]
    company = [other, *other.captors, *other.holders]
    fitting = (at for at in overlapping if not no_room(mover, at, company) and not precarious(mover, at))
    return min(fitting, key=lambda at: grid.crow_flight(at, other.at), default=mover.at)


def step_aside(captor: Combatant, captive: Combatant) -> None:
    """Leave a shared square for the nearest open one that is no hazard."""
    if not captor.distance_to(captive):
        beside = open_beside(captor, captive, near=captor.at)
        safe = (at for at in beside if not captor.grid.hazard_in(Space(at, captor.span)))
        captor.move_to(next(safe, captor.at), "steps aside")
