"""Two creatures' part of a position, as it would be if they were alone on open ground."""

from collections.abc import Mapping
from typing import Any

from tussle.core.creature import Creature
from tussle.core.grid import Cell, Space
from tussle.core.state import Body, Dropped, Hold, Item, LastingEffect, State

_FAR = 3  # moves, beyond which all distances are alike
_A_WALK = 3  # cells to an item on the ground, likewise


def layout(one: Creature, other: Creature) -> tuple[Any, ...]:
    """Where the two are, and what either has dropped, as no more than distances."""
    state, grid, distance = one.table.state, one.grid, one.distance_to(other)
    farthest = (
        _FAR * max(one.sheet.speed, other.sheet.speed, 1) + max(one.striking_range, other.striking_range)
        if distance > 2
        else 2
    )
    ground = tuple(
        (item, *(min(max(grid.distance(creature.space, Space(at)), 1), _A_WALK) for creature in (one, other)))
        for item, at in state.ground
        if item.owner in (one.id, other.id)
    )
    return min(distance, farthest), ground


def alone(one: Creature, other: Creature, ids: tuple[str, str], blank: State) -> State:
    """They stand in a row, under the `ids` of the two whose sheets are like theirs. `blank` has nobody in it."""
    state, scene = one.table.state, one.table.scene
    names = {one.id: ids[0], other.id: ids[1]}
    distance, ground = layout(one, other)
    column = one.span - 1 + distance if distance else 0
    bodies = list(blank.bodies)
    for creature, at in ((one, (0, 0)), (other, (column, 0))):
        bodies[scene.seats[names[creature.id]]] = _body(creature, at, names, partner=other if creature is one else one)
    return blank._replace(
        turn=names.get(state.turn, ids[1]),
        order=ids,
        bodies=tuple(bodies),
        holds=tuple(_hold(hold, names) for hold in state.holds if hold.holder in names and hold.target in names),
        ground=tuple(
            Dropped(_item(item, names), _where(to_one, to_other, column, other.span) if scene.mapped else (0, 0))
            for item, to_one, to_other in ground
        ),
    )


def _where(to_one: int, to_other: int, column: int, span: int) -> Cell:
    if to_one == to_other == 1:
        return max(column - 1, 0), 0
    return (-to_one, 0) if to_one <= to_other else (column + span - 1 + to_other, 0)


def _body(creature: Creature, at: Cell, names: Mapping[str, str], partner: Creature) -> Body:
    effects = [_effect(effect, names, partner) for effect in creature.body.effects]
    effects += [LastingEffect(name) for name in _from_others_holds(creature, partner)]
    items = tuple(_item(item, names) for item in creature.items)
    return Body(at, items, tuple(dict.fromkeys(effects)), creature.body.counters)


def _from_others_holds(creature: Creature, partner: Creature) -> list[str]:
    """Those holds are left out, so their conditions are put on instead."""
    kinds, found = creature.ruleset.hold_kind, []
    for hold in creature.table.state.holds:
        if creature.id in hold[:2] and partner.id not in hold[:2]:
            kind = kinds[hold.kind]
            found += [one.name for one in (kind.on_holder if hold.holder == creature.id else kind.on_target)]
    return found


def _effect(effect: LastingEffect, names: Mapping[str, str], partner: Creature) -> LastingEffect:
    """The partner stands in for anybody else who caused it, or whose turns count it down."""
    source = effect.source and names.get(effect.source, names[partner.id])
    until = effect.until and effect.until._replace(whose=names.get(effect.until.whose, names[partner.id]))
    return effect._replace(until=until, source=source, detail="", payload=_renamed(effect.payload, names))


def _hold(hold: Hold, names: Mapping[str, str]) -> Hold:
    return hold._replace(holder=names[hold.holder], target=names[hold.target], payload=_renamed(hold.payload, names))


def _item(item: Item, names: Mapping[str, str]) -> Item:
    return item if names.get(item.owner) == item.owner else item._replace(owner=names.get(item.owner, ""))


def _renamed(payload: tuple[Any, ...], names: Mapping[str, str]) -> tuple[Any, ...]:
    return tuple(names.get(value, value) if isinstance(value, str) else value for value in payload)
