"""Bringing creatures into a fight, and starting it."""

from collections.abc import Sequence

from tussle.core.creature import Creature
from tussle.core.events import Ordered
from tussle.core.holds import break_holds, start_holding
from tussle.core.state import Roster
from tussle.core.table import Table
from tussle.core.turns import start_turn


def open_fight(table: Table, *, roll_initiative: bool) -> None:
    """Give everyone what their sheet starts them with, put them in order, and begin the first turn."""
    bring_in(table, list(table.creatures.values()))
    creatures = [table.creatures[name] for name in table.state.order]
    rolled = {
        one.id: initiative for one in creatures if (initiative := initiative_of(one, roll=roll_initiative)) is not None
    }
    first, *rest = sorted(
        creatures, key=lambda one: rolled.get(one.id, float("-inf")), reverse=True
    )  # ties keep their order
    table.emit(
        Ordered(
            tuple(creature.id for creature in (first, *rest)), Roster(tuple(rolled.items()), table.state.roster.hidden)
        )
    )
    start_turn(first, new_round=False)


def bring_in(table: Table, creatures: Sequence[Creature]) -> None:
    """Give some creatures the holds and conditions that their sheets start them with."""
    ruleset = table.scene.ruleset
    for creature in creatures:
        for name in creature.sheet.holds:
            start_holding(creature, creature.find(name))
    for creature in creatures:
        from_holds = creature.conditions_from_holds()  # these must end with the hold
        for name in creature.sheet.conditions:
            condition = ruleset.condition[name]
            if name not in from_holds:
                creature.gain(condition, creature.next_turn_starts() if condition.until_first_turn else None)
        for trigger in ruleset.on_entry:
            trigger(creature)
    break_holds(table)


def initiative_of(creature: Creature, *, roll: bool) -> int | None:
    given = creature.sheet.initiative
    return creature.table.scene.ruleset.initiative(creature) if given is None and roll else given
