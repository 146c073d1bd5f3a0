"""Drawing, stowing, dropping and picking up."""

from tussle.core import items
from tussle.core.actions import action
from tussle.core.choices import Choice, Kind
from tussle.core.state import Item
from tussle.rulesets.d20.creature import D20Creature
from tussle.rulesets.d20.economy import FREE, MOVE
from tussle.rulesets.d20.requirements import has_a_free_hand
from tussle.rulesets.d20.weapons import part_of_body

WHICH = Choice("item", Kind.ITEM, "Which item?", default="the first that will do")


def hands_not_empty(creature: D20Creature) -> str | None:
    """You are holding something."""
    return None if creature.held_items else f"{creature} is holding nothing"


def something_lies_near(creature: D20Creature) -> str | None:
    """An item lies within your reach."""
    return None if items.lying_near(creature) else f"nothing lies within {creature}'s reach"


@action(cost=MOVE, subject=WHICH, requires=[has_a_free_hand])
def draw(creature: D20Creature) -> None:
    """Take something that you carry in hand, or put your free hand to something that needs two."""

    def cannot_be_drawn(item: Item) -> str | None:
        if item.hands >= item.grip:
            return f"{creature} is already holding the {item.id}"
        return f"the {item.id} is worn" if item.carried == "worn" or part_of_body(item) else None

    items.take(creature, creature.choose(WHICH, creature.items, cannot_be_drawn), creature)


@action(cost=MOVE, subject=WHICH, requires=[hands_not_empty])
def stow(creature: D20Creature) -> None:
    """Put away something that you are holding."""
    item = creature.choose(WHICH, creature.held_items)
    items.put_on(creature, item, creature, item.carried)


@action(cost=FREE, subject=WHICH, requires=[hands_not_empty])
def drop(creature: D20Creature) -> None:
    """Let something that you are holding fall at your feet."""
    items.drop(creature, creature.choose(WHICH, creature.held_items))


@action(cost=MOVE, subject=WHICH, requires=[something_lies_near, has_a_free_hand])
def pick_up(creature: D20Creature) -> None:
    """Take an item from the ground."""
    items.take(creature, creature.choose(WHICH, items.lying_near(creature)))
