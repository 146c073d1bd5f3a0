"""Drawing, stowing, dropping and picking up."""

from tussle.core import items
from tussle.core.actions import Source, action
from tussle.core.choices import Choice, Kind
from tussle.core.creature import Creature
from tussle.core.state import Item
from tussle.rulesets.common.economy import FREE, MOVE
from tussle.rulesets.common.requirements import hands_not_empty, has_a_free_hand, something_lies_near
from tussle.spelling import counted

WHICH = Choice("item", Kind.ITEM, "Which item?", default="the first that will do")

UNARMED = "unarmed"
BODY_TAGS = ("natural", "spikes")

WITH = Choice(
    "with",
    Kind.ITEM,
    "With what?",
    default="the first weapon that will do, held ones first, else unarmed",
    words=(UNARMED,),
    asked=False,
    listed=True,
)


def not_in_hand(wielder: Creature, item: Item | None) -> str | None:
    """Why an item cannot be used as it is carried now. `None` stands for an unarmed attack."""
    if item is None or item.part_of_body:
        return None
    if item.hands >= item.grip and (item.grip == 1 or wielder.free_hands >= 0):  # a hold comes before a second hand
        return None
    if item.hands:
        return f"the {item.id} takes {counted(item.grip, 'hand')}"
    return f"{wielder} is not holding the {item.id}"


def cannot_be_drawn(creature: Creature, item: Item) -> str | None:
    if item.hands >= item.grip:
        return f"{creature} is already holding the {item.id}"
    return f"the {item.id} is worn" if item.carried == "worn" or item.part_of_body else None


@action(cost=MOVE, subject=WHICH, requires=[has_a_free_hand], takes_from=Source.CARRIED)
def draw(creature: Creature) -> None:
    """Take something that you carry in hand, or put your free hand to something that needs two."""
    items.take(creature, creature.choose(WHICH, creature.items, lambda item: cannot_be_drawn(creature, item)), creature)


@action(cost=MOVE, subject=WHICH, requires=[hands_not_empty])
def stow(creature: Creature) -> None:
    """Put away something that you are holding."""
    item = creature.choose(WHICH, creature.held_items)
    items.put_on(creature, item, creature, item.carried)


@action(cost=FREE, subject=WHICH, requires=[hands_not_empty])
def drop(creature: Creature) -> None:
    """Let something that you are holding fall at your feet."""
    items.drop(creature, creature.choose(WHICH, creature.held_items))


@action(cost=MOVE, subject=WHICH, requires=[something_lies_near, has_a_free_hand], takes_from=Source.GROUND)
def pick_up(creature: Creature) -> None:
    """Take an item from the ground."""
    items.take(creature, creature.choose(WHICH, items.lying_near(creature)))
