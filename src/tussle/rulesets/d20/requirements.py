"""Requirements that many d20 actions have. Each gives the reason to refuse, if there is one."""

from tussle.core.state import Item
from tussle.errors import Evident
from tussle.rulesets.d20.creature import D20Creature
from tussle.rulesets.d20.moving import cannot_run


def at_most_one_size_larger(attacker: D20Creature, target: D20Creature) -> str | None:
    """The target is at most one size larger than you."""
    if target.sheet.size > attacker.sheet.size + 1:
        return Evident(f"{target} is {target.sheet.size}, more than one size larger than {attacker}")
    return None


def can_be_tripped(attacker: D20Creature, target: D20Creature) -> str | None:
    """The target has legs, and is not flying."""
    if target.sheet.flying or not target.sheet.legs:
        return Evident(f"{target} {'is flying' if target.sheet.flying else 'has no legs'} and cannot be tripped")
    return None


def on_its_feet(attacker: D20Creature, target: D20Creature) -> str | None:
    """You are standing, and free to move."""
    return cannot_run(attacker)


def cannot_be_sundered(item: Item) -> str | None:
    if item.carried == "packed" and not item.hands:
        return f"the {item.id} is packed away"
    return f"the {item.id} has no hp on its sheet" if item.hp is None else None


def has_something_to_break(attacker: D20Creature, target: D20Creature) -> str | None:
    """The target holds or wears an item that has hit points."""
    if all(map(cannot_be_sundered, target.items)):
        return f"{target} holds and wears nothing that has hp on its sheet"
    return None
