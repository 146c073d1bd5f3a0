"""Falling back, from an add-on's action, on the one that it took the place of."""

from collections.abc import Iterator
from contextlib import contextmanager

from tussle.core.actions import Foiled
from tussle.core.addons import BENEATH
from tussle.core.creature import Creature
from tussle.core.performing import pay
from tussle.errors import Refused


def defer_to_host(name: str, actor: Creature, *targets: Creature) -> None:
    """Take an action as it was before this add-on: its requirements, its cost and its rule.

    What the add-on's own action has paid counts toward that cost, where the two are the same.
    """
    original = (BENEATH.get(None) or actor.ruleset.without_addons).action[name]
    with _refunded(actor):
        if reason := original.obstacle(actor, *targets):
            raise Refused(reason)
        pay(actor, original.cost)
        original.rule(actor, *targets)


@contextmanager
def _refunded(actor: Creature) -> Iterator[None]:
    """Give back what it has just paid, and afterwards take again whatever of that was not paid anew."""
    table = actor.table
    receipt, table.receipt = table.receipt, None
    if not receipt or receipt.who != actor.id:
        yield
        return
    changes = zip(actor.counters, receipt.before, receipt.after, strict=True)
    spent = {name: before - after for name, before, after in changes if before != after and isinstance(before, int)}
    for name, amount in spent.items():
        setattr(actor, name, getattr(actor, name) + amount)
    refunded, table.muted = {name: getattr(actor, name) for name in spent}, receipt.told

    def settle() -> None:
        for name, amount in spent.items():
            if refunded[name] - getattr(actor, name) != amount:
                setattr(actor, name, max(getattr(actor, name) - amount, 0))

    try:
        yield
    except (Foiled, Refused):  # the add-on may carry on after either
        settle()
        raise
    finally:
        table.muted = None
    settle()
