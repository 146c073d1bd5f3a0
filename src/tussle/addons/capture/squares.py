"""Where a captor and its captive stand."""

from __future__ import annotations

from tussle.addons.capture.hostages import captives_of, captors_of
from tussle.addons.capture.options import rules_of
from tussle.authoring import DOWN, Cell, Space, SrdCreature, no_room, open_beside
from tussle.authoring.d20 import IMMOBILIZED


def precarious(creature: SrdCreature, at: Cell) -> bool:
    """Whether no capture can be kept up in a position."""
    return rules_of(creature).hazards_end_capture and bool(creature.grid.hazard_in(Space(at, creature.span)))


def places_with(mover: SrdCreature, other: SrdCreature, other_at: Cell, *, or_beside: bool = False) -> list[Cell]:
    """The safe positions at which the mover would share a square with the other, nearest first."""
    grid, (column, row) = mover.grid, other_at
    offsets = range(1 - mover.span, other.span)
    places = [(column + across, row + down) for down in offsets for across in offsets]
    places.sort(key=lambda at: grid.crow_flight(at, mover.at))
    places += open_beside(mover, other, near=mover.at, anchor_at=other_at) if or_beside else ()
    company = [other, *captors_of(other), *other.holders, *captives_of(other)]
    return [at for at in places if not no_room(mover, at, company) and not precarious(mover, at)]


def place_with(captor: SrdCreature, captive: SrdCreature) -> Cell:
    """Where a captor stands to hold its captive: in its square or, with no safe room there, where it is."""
    if not captor.distance_to(captive) or captor.has(IMMOBILIZED):
        return captor.at
    return next(iter(places_with(captor, captive, captive.at)), captor.at)


def step_aside(captor: SrdCreature, captive: SrdCreature) -> None:
    """The captor leaves a shared square for the nearest open one that is no hazard or, if it cannot, the captive."""
    free = [one for one in (captor, captive) if not one.status.rooted_by]
    if free and not captor.distance_to(captive):
        mover, other = (captor, captive) if free[0] is captor else (captive, captor)
        beside = open_beside(mover, other, near=mover.at)
        safe = (at for at in beside if not mover.grid.hazard_in(Space(at, mover.span)))
        mover.move_to(next(safe, mover.at), "slumps aside" if mover.has(DOWN) else "steps aside")
