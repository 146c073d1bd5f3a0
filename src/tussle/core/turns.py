"""Passing the turn, and all that happens as one ends and the next starts."""

from tussle.core.actions import action
from tussle.core.conditions import Condition
from tussle.core.creature import Creature
from tussle.core.events import EffectChanged, HoldChanged, TurnStarted
from tussle.core.holds import break_holds
from tussle.core.state import Edge

DELAYING = Condition("delaying", "Has begun its turn, and put off the rest of it.", minor=True, quiet=True)


@action(cost="nothing", aim=None)
def next_(actor: Creature) -> None:
    """End the turn. A hold that was due its upkeep, and did not get it, lapses."""
    end_turn(actor)
    pass_turn(actor)


def pass_turn(creature: Creature) -> None:
    """Start the turn of whoever follows."""
    creature.table.turn_has_ended(creature)
    order = creature.table.state.order
    following = (order.index(creature.id) + 1) % len(order)
    start_turn(creature.find(order[following]), new_round=following == 0)


def end_turn(creature: Creature) -> None:
    table = creature.table
    ruleset = table.scene.ruleset
    for hold in table.state.holds:
        kind = ruleset.hold_kind[hold.kind]
        if hold.holder == creature.id and kind.upkeep and hold.age and not hold.kept:
            creature.let_go(creature.find(hold.target), kind, f"the turn ended without {kind.upkeep}")
    for trigger in ruleset.on_turn_end:
        trigger(creature)
    forget_upkeep(creature)
    _pass_edge(creature, Edge.END)
    break_holds(table)


def forget_upkeep(creature: Creature) -> None:
    for hold in creature.table.state.holds:
        if hold.holder == creature.id and hold.kept:
            creature.table.emit(HoldChanged(hold, hold._replace(kept=False, margin=0)))


def start_turn(creature: Creature, *, new_round: bool) -> None:
    creature.table.emit(TurnStarted(creature.id, new_round))
    begin_turn(creature, opens_round=creature.id == creature.table.state.order[0])


def begin_turn(creature: Creature, *, opens_round: bool = False) -> None:
    """All that happens as a turn starts. One that was delayed has had that already."""
    if creature.body.effects and creature.effects(DELAYING):
        creature.lose(DELAYING)
        return
    table = creature.table
    ruleset = table.scene.ruleset
    _pass_edge(creature, Edge.START)
    for hold in table.state.holds:
        kind = ruleset.hold_kind[hold.kind]
        if hold.age < kind.oldest and (opens_round if kind.ages_by_round else hold.holder == creature.id):
            table.emit(HoldChanged(hold, hold._replace(age=hold.age + 1)))
    for trigger in ruleset.on_turn_start:
        trigger(creature)
    break_holds(table)


def _pass_edge(creature: Creature, edge: Edge) -> None:
    """Count down every duration that this moment of this creature's turn measures, and renew its counters."""
    table = creature.table
    for bearer, body in zip(table.creatures, table.state.bodies, strict=True):
        for effect in body.effects:  # shortest first, so no effect counts down into its twin
            if (until := effect.until) and until.whose == creature.id:
                left = until._replace(turns=until.turns - (edge is Edge.START))
                if left.edge is edge and left.turns <= 0:
                    table.creatures[bearer].end(effect)
                elif left != until:
                    table.emit(EffectChanged(bearer, effect, effect._replace(until=left)))
    for counter, initial in creature.renewals[edge]:
        counter.__set__(creature, initial)
