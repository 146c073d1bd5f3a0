"""Where a captor and its captive stand."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tussle.authoring import Cell, Space, no_room, open_beside

if TYPE_CHECKING:
    from tussle.addons.capture.combatant import Combatant


def precarious(creature: Combatant, at: Cell) -> bool:
    """Whether no capture can be kept up in a position."""
    return creature.rules.hazards_end_capture and bool(creature.grid.hazard_in(Space(at, creature.span)))


def places_with(mover: Combatant, other: Combatant, other_at: Cell, *, or_beside: bool = False) -> list[Cell]:
    """The safe positions at which the mover would share a square with the other, nearest first."""
    grid, (column, row) = mover.grid, other_at
    offsets = range(1 - mover.span, other.span)
    places = [(column + across, row + down) for down in offsets for across in offsets]
    places.sort(key=lambda at: grid.crow_flight(at, mover.at))
    places += open_beside(mover, other, near=mover.at, anchor_at=other_at) if or_beside else ()
    company = [other, *other.captors, *other.holders, *other.captives]
    return [at for at in places if not no_room(mover, at, company) and not precarious(mover, at)]


def place_with(captor: Combatant, captive: Combatant) -> Cell:
    """Where a captor stands to hold its captive: in its square or, with no safe room there, where it is."""
    if not captor.distance_to(captive):
        return captor.at
    return next(iter(places_with(captor, captive, captive.at)), captor.at)


def step_aside(captor: Combatant, captive: Combatant) -> None:
    """Leave a shared square for the nearest open one that is no hazard."""
    if not captor.distance_to(captive):
        beside = open_beside(captor, captive, near=captor.at)
        safe = (at for at in beside if not captor.grid.hazard_in(Space(at, captor.span)))
        captor.move_to(next(safe, captor.at), "steps aside")
