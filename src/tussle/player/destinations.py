"""Where to walk to, for each reason to walk."""

from enum import StrEnum

from tussle.core.creature import Creature
from tussle.core.grid import Cell, Space
from tussle.core.movement import Routes, beyond_reach, routes
from tussle.core.walking import threats_along
from tussle.tactics.approach import remoteness

_PUSHED = 2  # cells behind an enemy in which a hazard is worth lining up


class Way(StrEnum):
    INTO_RANGE = "into range"
    INTO_REACH = "into reach"  # for one whose usual attack is from farther off
    TO_A_WEAPON = "to a weapon"
    AWAY = "away"
    AROUND = "around"  # to put the enemy between it and a hazard, or an ally


def destination(actor: Creature, enemy: Creature, way: Way, *, one_step: bool) -> Cell | None:
    """Nothing, if it is there already or cannot get nearer. With `one_step`, only if one step does it."""
    if actor.status.rooted_by or not (goal := _goal(actor, enemy, way)):
        return None
    space, reach = goal
    if one_step and way is not Way.AWAY and actor.grid.distance(actor.space, space) > reach + 1:
        return None
    ways = routes(actor, 1 if one_step else actor.longest_move, taking=actor.companions)
    grid, stops = actor.grid, _safe_stops(actor, ways)
    if way is Way.AWAY:
        return _away(actor, enemy, stops)
    near = [
        at
        for at in stops
        if grid.distance(there := Space(at, actor.span), space) <= reach and grid.in_sight(there, space)
    ]
    if way is Way.AROUND:
        best = max(near, key=lambda at: _advantage(actor, enemy, at), default=None)
        return best if best and _advantage(actor, enemy, best) > _advantage(actor, enemy, actor.at) else None
    if near:
        return _best_of(actor, enemy, ways, near)
    closest = min([actor.at, *stops], key=lambda at: remoteness(grid, Space(at, actor.span), space, safely=True))
    return None if one_step or closest == actor.at else closest


def _goal(actor: Creature, enemy: Creature, way: Way) -> tuple[Space, int] | None:
    """What it wants to be near, and how near."""
    reach = max(actor.sheet.reach, actor.shortest_reach)
    striking_range = max(actor.striking_range, actor.shortest_reach)
    match way:
        case Way.INTO_RANGE if beyond_reach(actor, enemy, striking_range):
            return enemy.space, striking_range
        case Way.INTO_REACH if striking_range > reach and beyond_reach(actor, enemy, reach):
            return enemy.space, reach
        case Way.AWAY if actor.distance_to(enemy) <= enemy.sheet.reach < striking_range:
            return enemy.space, striking_range
        case Way.AROUND if _is_worth_circling(actor, enemy) and not beyond_reach(actor, enemy, reach):
            return enemy.space, reach
        case Way.TO_A_WEAPON if not any(map(actor.fights_with, actor.held_items)):
            own = (
                Space(at) for item, at in actor.table.state.ground if item.owner == actor.id and actor.fights_with(item)
            )
            nearest = min(own, key=lambda space: actor.grid.distance(actor.space, space), default=None)
            return (nearest, 1) if nearest and actor.grid.distance(actor.space, nearest) > 1 else None
    return None


def _safe_stops(actor: Creature, ways: Routes) -> list[Cell]:
    """Where it can get without entering a hazard, cheapest first."""
    grid, terrain = actor.grid, actor.grid.terrain
    if not terrain.traps:
        return list(ways.costs)
    in_already = terrain.traps_in(grid.cells(actor.space))
    return [
        to
        for to in ways.costs
        if not any(terrain.traps_in(grid.cells(Space(at, actor.span)), but=in_already) for at in ways.path(to))
    ]


def _away(actor: Creature, enemy: Creature, stops: list[Cell]) -> Cell | None:
    """As far off as it can still strike from."""
    grid = actor.grid
    distances = {at: grid.distance(Space(at, actor.span), enemy.space) for at in stops}
    farther = [at for at in stops if actor.distance_to(enemy) < distances[at] <= actor.striking_range]
    in_sight = (
        at for at in sorted(farther, key=lambda at: -distances[at]) if grid.in_sight(Space(at, actor.span), enemy.space)
    )
    return next(in_sight, None)


def _best_of(actor: Creature, enemy: Creature, ways: Routes, near: list[Cell]) -> Cell:
    """The one that draws the fewest attacks, and then has the most advantage, and then is nearest."""
    if len(actor.table.state.order) == 2 and not actor.grid.terrain.traps:
        return near[0]
    for at in sorted(near, key=lambda at: -_advantage(actor, enemy, at))[:3]:
        if not actor.moving_provokes or len(threats_along(actor, ways.path(at))) <= len(actor.threats_at(actor.at)):
            return at
    return near[0]


def _is_worth_circling(actor: Creature, enemy: Creature) -> bool:
    return bool(actor.grid.terrain.traps) or any(ally.distance_to(enemy) == 1 for ally in actor.allies)


def _advantage(actor: Creature, enemy: Creature, at: Cell) -> int:
    """From a position next to the enemy: 2 with a hazard behind that, and 1 with an ally there."""
    grid, space = actor.grid, Space(at, actor.span)
    if grid.distance(space, enemy.space) != 1:
        return 0
    heading, behind = grid.heading(space, enemy.space), [enemy.space]
    for _ in range(_PUSHED):
        behind.append(Space(grid.step(behind[-1].at, heading), enemy.span))
    if grid.terrain.traps and any(grid.terrain.traps_in(grid.cells(one)) for one in behind[1:]):
        return 2
    return any(ally.takes_room and not grid.distance(ally.space, behind[1]) for ally in actor.allies)
