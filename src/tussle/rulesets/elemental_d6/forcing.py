"""Purchases that put the target somewhere, or keep it there: Reposition, the pull, Trip and rooting; and Impact."""

from collections.abc import Callable
from itertools import islice, pairwise

from tussle.core.choices import Choice, Kind
from tussle.core.grid import Cell, Space, spell_cell
from tussle.core.movement import along
from tussle.dice import Dice
from tussle.rulesets.elemental_d6.attacks import roll_damage
from tussle.rulesets.elemental_d6.conditions import PINNED, PRONE, ROOTED
from tussle.rulesets.elemental_d6.rounds import cancel_moves
from tussle.rulesets.elemental_d6.spending import Maneuver, purchase
from tussle.spelling import counted

FARTHEST_OFFERED = 8  # hexes; a wish may name more

TOWARD = Choice("to", Kind.CELL, "Toward which hex?", default="straight away from the attacker")


def choose_line(maneuver: Maneuver, hexes: int, unless: Callable[[Cell], str | None] = lambda _: None) -> list[Cell]:
    """Up to so many hexes from the target, toward one that the attacker picks, whatever is in the way."""
    attacker, target, grid = maneuver.attacker, maneuver.target, maneuver.attacker.grid
    if not attacker.table.scene.mapped:
        return []
    away, straight = grid.heading(attacker.space, target.space), target.at
    for _ in range(hexes := min(hexes, 500)):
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


def ranged(maneuver: Maneuver) -> str | None:
    """The attack is ranged."""
    return None if maneuver.attack.ranged else f"{maneuver.attack.id} is not a ranged attack"


def after_a_trip_alone(maneuver: Maneuver) -> str | None:
    """You have bought `trip`, and no other Reposition."""
    if maneuver.count("reposition", "pull"):
        return "a pull allows no other Reposition"
    return None if maneuver.count("trip") else "a pull needs a trip first"


def only_once(name: str) -> Callable[[Maneuver], str | None]:
    def not_yet_bought(maneuver: Maneuver) -> str | None:
        """Once in a maneuver."""
        return f"{name} is already bought" if maneuver.count(name) else None

    return not_yet_bought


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


@purchase(cost="trip_cost", requires=[only_once("trip")])
def trip(maneuver: Maneuver) -> None:
    """The target falls prone, and loses the moves that it has declared."""
    maneuver.target.gain(PRONE)
    cancel_moves(maneuver.target)


@purchase(cost="root_cost", requires=[ranged, only_once("root")])
def root(maneuver: Maneuver) -> None:
    """Fasten the target where it stands, until it spends a standard action on `unroot`."""
    maneuver.target.gain(ROOTED)


def impact_left(maneuver: Maneuver) -> int:
    return maneuver.attacker.options.most_impact - maneuver.count("impact")


def adds_to_something(maneuver: Maneuver) -> str | None:
    """You have bought something else first, and at most 6 in all."""
    if not maneuver.bought:
        return "impact only adds to another purchase"
    return None if impact_left(maneuver) > 0 else f"impact stops at {maneuver.attacker.options.most_impact}"


@purchase(each="impact_cost", most=impact_left, requires=[adds_to_something])
def impact(maneuver: Maneuver, number: int) -> None:
    """Deal 1d6 for each, of the attack's type."""
    each = maneuver.attacker.options.impact_damage
    dice = Dice(tuple(pool._replace(number=pool.number * number) for pool in each.pools), each.flat * number)
    maneuver.target.lose_hp(roll_damage(maneuver.attacker, maneuver.attack, dice))
