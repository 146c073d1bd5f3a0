"""Requirements that many d20 actions have. Each gives the reason to refuse, if there is one."""

from tussle.core.movement import beyond_reach
from tussle.rulesets.d20.creature import D20Creature


def in_reach(attacker: D20Creature, target: D20Creature) -> str | None:
    """The target is within your reach."""
    return beyond_reach(attacker, target, attacker.sheet.reach)


def at_most_one_size_larger(attacker: D20Creature, target: D20Creature) -> str | None:
    """The target is at most one size larger than you."""
    if target.sheet.size > attacker.sheet.size + 1:
        return f"{target} is {target.sheet.size}, more than one size larger than {attacker}"
    return None


def holds_an_item(attacker: D20Creature, target: D20Creature) -> str | None:
    """The target is holding something."""
    return None if target.held_items else f"{target} is holding nothing"


def has_a_free_hand(attacker: D20Creature, *_: D20Creature) -> str | None:
    """You have a hand free."""
    return None if attacker.free_hands else f"{attacker} has no hand free"
