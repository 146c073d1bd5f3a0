"""Reposition, and the pull that is the only way for a ranged attack to bring its target closer."""

from collections.abc import Callable
from itertools import islice, pairwise

from tussle import limits
from tussle.core.choices import Choice, Kind
from tussle.core.grid import Cell, Space, spell_cell
from tussle.core.movement import along
from tussle.rulesets.elemental_d6.conditions import PINNED
from tussle.rulesets.elemental_d6.purchases import Maneuver, purchase, ranged
from tussle.spelling import counted

FARTHEST_OFFERED = 8  # hexes; a wish may name more

TOWARD = Choice("to", Kind.CELL, "Toward which hex?", default="straight away from the attacker")


def choose_line(maneuver: Maneuver, hexes: int, unless: Callable[[Cell], str | None] = lambda _: None) -> list[Cell]:
    """Up to so many hexes from the target, toward one that the attacker picks, whatever is in the way."""
    attacker, target, grid = maneuver.attacker, maneuver.target, maneuver.attacker.grid
    if not attacker.table.scene.mapped:
        return []
    away, straight = grid.heading(attacker.space, target.space), target.at
    for _ in range(hexes := min(hexes, limits.MAP_SIDE.most)):
        straight = grid.step(straight, away)
    nearby = grid.around(target.space, min(hexes, FARTHEST_OFFERED)) if attacker.table.attended else []
    stated = attacker.table.stated(attacker.id, TOWARD)
    to = attacker.choose(TOWARD, dict.fromkeys([straight, *nearby]), unless) if nearby or stated else straight
    return list(islice(grid.line(target.at, to), hexes))


def not_away(maneuver: Maneuver, to: Cell) -> str | None:
    """A ranged attack can push its target only farther off, with every step."""
    attacker, target, grid = maneuver.attacker, maneuver.target, maneuver.attacker.grid
    line = [target.at, *islice(grid.line(target.at, to), FARTHEST_OFFERED)]
    distances = [grid.distance(attacker.space, Space(at)) for at in line]
    if maneuver.attack.ranged and not all(near < far for near, far in pairwise(distances)):
        return f"a ranged Reposition moves only away from {attacker}, and {spell_cell(to)} is not"
    return None


def movable(maneuver: Maneuver) -> str | None:
    """The target is not pinned."""
    return f"{maneuver.target} is pinned and cannot be moved" if maneuver.target.has(PINNED) else None


def not_after_a_pull(maneuver: Maneuver) -> str | None:
    """You have not bought `pull`."""
    return "a pull allows no other Reposition" if maneuver.count("pull") else None


def after_a_trip_alone(maneuver: Maneuver) -> str | None:
    """You have bought `trip`, and no other Reposition."""
    if maneuver.count("reposition", "pull"):
        return "a pull allows no other Reposition"
    return None if maneuver.count("trip") else "a pull needs a trip first"


@purchase(each="reposition_cost", most=lambda _: FARTHEST_OFFERED, requires=[movable, not_after_a_pull])
def reposition(maneuver: Maneuver, hexes: int) -> None:
    """Move the target, until a wall or a creature stops it. A ranged attack moves it only away from you."""
    target = maneuver.target
    if path := along(target, choose_line(maneuver, hexes, lambda to: not_away(maneuver, to))):
        target.relocate(path, f"is moved {counted(len(path), 'hex')}")


@purchase(cost="pull_cost", requires=[ranged, after_a_trip_alone, movable])
def pull(maneuver: Maneuver) -> None:
    """Bring the target one hex closer."""
    target = maneuver.target
    if path := along(target, islice(target.grid.line(target.at, maneuver.attacker.at), 1)):
        target.relocate(path, "is pulled")
