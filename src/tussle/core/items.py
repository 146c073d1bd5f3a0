"""Moving items between hands, belts and the ground."""

from tussle.core.creature import Creature
from tussle.core.events import ItemDamaged, ItemMoved
from tussle.core.grid import Cell, Space
from tussle.core.sheet import Carried
from tussle.core.state import Item, unused_id


def drop(owner: Creature, item: Item, at: Cell | None = None) -> Item:
    """Let an item fall, by default at its owner's feet. Returns it as it lies there."""
    table = owner.table
    new_id = unused_id(item.id, [dropped.item.id for dropped in table.state.ground])
    table.emit(ItemMoved(item.id, owner.id, at or owner.at, new_id))
    return table.state.ground[-1].item


def take(taker: Creature, item: Item, source: Creature | None = None) -> None:
    """Take an item in hand, with as much of its grip as there are hands for. No source means the ground."""
    hands = min(item.grip, taker.free_hands + (item.hands if source is taker else 0))
    _hand_over(item, source, taker, hands, item.carried if source is taker else "loose")


def put_on(wearer: Creature, item: Item, source: Creature, carried: Carried) -> None:
    """Have an item carried rather than held."""
    _hand_over(item, source, wearer, 0, carried)


def _hand_over(item: Item, source: Creature | None, to: Creature, hands: int, carried: Carried) -> None:
    new_id = item.id if source is to else unused_id(item.id, [other.id for other in to.items])
    to.table.emit(ItemMoved(item.id, source.id if source else None, to.id, new_id, hands, carried))


def damage(owner: Creature, item: Item, hp: int, *, broken: bool) -> None:
    """Leave an item with `hp` hit points."""
    if (hp, broken) != (item.hp, item.broken):
        owner.table.emit(ItemDamaged(owner.id, item.id, hp, broken))


def destroy(owner: Creature, item: Item) -> None:
    owner.table.emit(ItemMoved(item.id, owner.id, None, item.id))


def lying_near(creature: Creature) -> list[Item]:
    """The items on the ground that it can pick up from where it stands."""
    return [item for item, at in creature.table.state.ground if can_reach(creature, creature.space, at)]


def can_reach(creature: Creature, space: Space, at: Cell) -> bool:
    """Whether, standing in a space, it could pick up what lies in a cell."""
    grid = creature.grid
    return grid.distance(space, Space(at)) <= max(creature.sheet.reach, 1) and grid.in_sight(space, Space(at))
