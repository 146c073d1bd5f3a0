"""Drawing, stowing, dropping and picking up."""

from tussle.core import items
from tussle.core.actions import action
from tussle.core.choices import Choice, Kind
from tussle.core.creature import Creature
from tussle.core.state import Item
from tussle.rulesets.common.economy import FREE, MOVE
from tussle.rulesets.common.requirements import hands_not_empty, has_a_free_hand, something_lies_near

WHICH = Choice("item", Kind.ITEM, "Which item?", default="the first that will do")


@action(cost=MOVE, subject=WHICH, requires=[has_a_free_hand])
def draw(creature: Creature) -> None:
    """Take something that you carry in hand, or put your free hand to something that needs two."""

    def cannot_be_drawn(item: Item) -> str | None:
        if item.hands >= item.grip:
            return f"{creature} is already holding the {item.id}"
        return f"the {item.id} is worn" if item.carried == "worn" or item.part_of_body else None

    items.take(creature, creature.choose(WHICH, creature.items, cannot_be_drawn), creature)


@action(cost=MOVE, subject=WHICH, requires=[hands_not_empty])
def stow(creature: Creature) -> None:
    """Put away something that you are holding."""
    item = creature.choose(WHICH, creature.held_items)
    items.put_on(creature, item, creature, item.carried)


@action(cost=FREE, subject=WHICH, requires=[hands_not_empty])
def drop(creature: Creature) -> None:
    """Let something that you are holding fall at your feet."""
    items.drop(creature, creature.choose(WHICH, creature.held_items))


@action(cost=MOVE, subject=WHICH, requires=[something_lies_near, has_a_free_hand])
def pick_up(creature: Creature) -> None:
    """Take an item from the ground."""
    items.take(creature, creature.choose(WHICH, items.lying_near(creature)))
