"""Changing a creature's place in the turn order, while durations keep their length."""

from tussle.core.creature import Creature
from tussle.core.events import EffectChanged, Ordered, TurnStarted
from tussle.core.holds import break_holds
from tussle.core.state import Edge, Effect, Until
from tussle.core.turns import DELAYING, begin_turn


def follower(creature: Creature) -> Creature:
    order = creature.table.state.order
    return creature.find(order[(order.index(creature.id) + 1) % len(order)])


def comes_before(one: Creature, other: Creature) -> bool:
    order = one.table.state.order
    return order.index(one.id) < order.index(other.id)


def put_off(creature: Creature, until: Creature) -> None:
    """Give up the present turn, to act right after somebody else."""
    table, heir = creature.table, follower(creature)
    if comes_before(until, creature):
        # That is in the next round, so this round's turn goes by, with all that its end brings.
        table.scene.ruleset.next_action.rule(creature)
        change_place(creature, until, after=True)
        return
    for bearer, effect, left in _timed_by(creature):
        if not left.turns:
            bearer.end(effect)
    break_holds(table)
    creature.gain(DELAYING)
    _reorder(creature, until, after=True)
    table.emit(TurnStarted(heir.id, new_round=False))
    begin_turn(heir)
    _leave_durations(creature, heir)


def change_place(creature: Creature, beside: Creature, *, after: bool) -> None:
    """Move somebody whose turn it is not."""
    heir, before = follower(creature), creature.table.state.order
    _reorder(creature, beside, after=after)
    if creature.table.state.order != before:
        _leave_durations(creature, heir)


def _reorder(creature: Creature, beside: Creature, *, after: bool) -> None:
    state = creature.table.state
    order = [name for name in state.order if name != creature.id]
    order.insert(order.index(beside.id) + after, creature.id)
    counts = dict(state.roster.initiatives)  # whoever arrives later is placed by these
    counts.pop(creature.id, None)
    if beside.id in counts:
        counts[creature.id] = counts[beside.id]
    if tuple(order) != state.order:
        creature.table.emit(Ordered(tuple(order), state.roster._replace(initiatives=tuple(counts.items()))))


def _timed_by(creature: Creature) -> list[tuple[Creature, Effect, Until]]:
    """The effects that end at its place. One that is to last through its own turn goes wherever that does."""
    return [
        (bearer, effect, until)
        for bearer in creature.table.creatures.values()
        for effect in bearer.body.effects
        if (until := effect.until) and until.whose == creature.id and (bearer, until.edge) != (creature, Edge.END)
    ]


def _leave_durations(creature: Creature, heir: Creature) -> None:
    """The place that it has left is now the start of the heir's turn, so that is what its durations count."""
    for bearer, effect, until in _timed_by(creature):
        kept = effect._replace(until=Until(Edge.START, heir.id, until.turns))
        creature.table.emit(EffectChanged(bearer.id, effect, kept))
