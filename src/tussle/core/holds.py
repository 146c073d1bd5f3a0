"""Holds that begin with the fight, and holds that end by themselves."""

from tussle.core.creature import Creature
from tussle.core.table import Table


def start_holding(holder: Creature, target: Creature) -> None:
    """Take the hold that the conditions on the target's sheet call for, or else the main one; and any tighter ones."""
    main, *others = holder.table.scene.ruleset.holds
    listed = [
        kind for kind in others if kind.on_target and all(one.name in target.sheet.conditions for one in kind.on_target)
    ]
    first = next((kind for kind in listed if kind.stands_alone), main)
    holder.take_hold(target, first)
    for kind in listed:
        if kind.within and kind.within.name == first.name:
            holder.take_hold(target, kind)


def break_holds(table: Table) -> None:
    for hold in table.state.holds:
        kind = table.scene.ruleset.hold_kind[hold.kind]
        holder, target = table.creatures[hold.holder], table.creatures[hold.target]
        if not kind.within and (reason := kind.breaks(holder, target)):
            holder.let_go(target, kind, reason)
            return break_holds(table)  # ending one hold can change what the others depend on
    return None
