"""Requirements that many actions have. Each gives the reason to refuse, if there is one."""

from tussle.core import items
from tussle.core.actions import why_not
from tussle.core.creature import Creature
from tussle.core.movement import beyond_reach
from tussle.errors import Evident


def in_reach(attacker: Creature, target: Creature) -> str | None:
    """The target is within your reach."""
    return beyond_reach(attacker, target, attacker.sheet.reach)


def holds_an_item(attacker: Creature, target: Creature) -> str | None:
    """The target is holding something."""
    return None if target.held_items else Evident(f"{target} is holding nothing")


def has_a_free_hand(attacker: Creature, *_: Creature) -> str | None:
    """You have a hand free."""
    return None if attacker.free_hands > 0 else f"{attacker} has no hand free"


def hands_not_empty(creature: Creature) -> str | None:
    """You are holding something."""
    return None if creature.held_items else Evident(f"{creature} is holding nothing")


def something_lies_near(creature: Creature) -> str | None:
    """An item lies within your reach."""
    return None if items.lying_near(creature) else f"nothing lies within {creature}'s reach"


def on_a_map(creature: Creature, *_: Creature) -> str | None:
    """The combatants have positions."""
    return None if creature.table.scene.mapped else "nobody has a position, so everyone is already in reach"


def is_prone(creature: Creature) -> str | None:
    """You are prone."""
    return None if "prone" in creature.status.keys else f"{creature} is not prone"


def holding(holder: Creature, target: Creature) -> str | None:
    """You hold the target."""
    return None if target in holder.holding else Evident(f"{holder} does not hold {target}")


def held_by(captive: Creature, holder: Creature) -> str | None:
    """The target holds you."""
    return why_not(holding, holder, captive)
