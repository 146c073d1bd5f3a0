"""The order of play: opening a fight, carrying out a command, and passing the turn."""

from collections.abc import Sequence
from contextlib import suppress

from tussle.core.actions import Command, Foiled, action
from tussle.core.conditions import Condition
from tussle.core.creature import Creature
from tussle.core.events import EffectChanged, HoldChanged, Ordered, TurnStarted
from tussle.core.state import Edge, Roster
from tussle.core.table import Table
from tussle.errors import BadInput, Refused
from tussle.spelling import listing

DELAYING = Condition("delaying", "Has begun its turn, and put off the rest of it.", minor=True, quiet=True)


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


def perform(table: Table, command: Command) -> None:
    """Carry out a command. This is the one legality check: the menu too finds out by trying."""
    table.take_up(command)
    _must_be_present(table, table.actor)
    if table.actor != table.state.turn and not command.action.any_turn:
        raise Refused(f"it is {table.state.turn}'s turn, not {table.actor}'s")
    _carry_out(table, command)


def interject(table: Table, command: Command) -> str | None:
    """Carry out a command in the middle of another, whoever's turn it is. Returns why not, if it is refused."""
    try:
        with table.aside(command):
            _carry_out(table, command)
    except Refused as refusal:
        return str(refusal)
    return None


def act_out(table: Table, command: Command) -> None:
    """Carry out a command that the present one stands for, and so shares its refusal and its success."""
    succeeded = None
    try:
        with table.aside(command):
            try:
                _carry_out(table, command)
            finally:
                succeeded = table.succeeded
    finally:
        table.succeeded = succeeded


def _must_be_present(table: Table, name: str) -> None:
    if name not in table.state.order:
        raise Refused(f"{name} is not in the fight")


def _carry_out(table: Table, command: Command) -> None:
    ruleset, actor = table.scene.ruleset, table.creatures[table.actor]
    if command.action is ruleset.next_action:
        command.action.rule(actor)
    else:
        if (aim := command.action.aim) and not aim.anyone and not command.target:
            command = command._replace(target=_targets(actor, command)[0].id)
        _act_unless_stopped(actor, command)
        for trigger in ruleset.after_action:
            trigger(actor, command)
    break_holds(table)
    while table.follow_ups:
        with suppress(Foiled):
            table.follow_ups.pop(0)()
        break_holds(table)


def _act_unless_stopped(actor: Creature, command: Command) -> None:
    table = actor.table
    interruptions = [one for one in table.scene.ruleset.before_action if one.when(actor, command)]
    if interruptions:
        table.rehearse(lambda: _act(actor, command))  # what is refused sets nothing off
    try:
        for interruption in interruptions:
            interruption.rule(actor, command)
            break_holds(table)
        _act(actor, command)
    except (Refused, Foiled) as stop:
        if isinstance(stop, Refused) and not interruptions:
            raise
        table.note(f"The {command.action} comes to nothing: {stop}.")
        table.decide(actor.id, False)


def _act(actor: Creature, command: Command) -> None:
    deed = command.action
    for condition in actor.status.disabled_by:
        if condition.name not in [tolerated.name for tolerated in deed.despite]:
            raise Refused(f"{actor} is {condition.name} and cannot {deed}")
    creatures = [actor, *_targets(actor, command)]
    if reason := deed.obstacle(*creatures):
        raise Refused(reason)
    if not isinstance(deed.cost, str):
        deed.cost.pay(actor)
    deed.rule(*creatures)


def _targets(actor: Creature, command: Command) -> list[Creature]:
    if not (aim := command.action.aim) or (aim.anyone and not command.target):
        return []
    if command.target:
        targets = [actor.find(name) for name in command.target.split(",")]
        for target in targets:
            _must_be_present(actor.table, target.id)
    elif len(targets := list(aim.candidates(actor))) > 1:
        raise BadInput(f"name the target: {listing(map(str, targets), 'or')}")
    if not targets:
        raise Refused(f"{actor} has nobody to {command.action}")
    if actor in targets and not aim.anyone:
        raise Refused(f"{actor} cannot {command.action} itself")
    if len(targets) > aim.most:
        raise Refused(f"{command.action} takes at most {aim.most} targets, not {len(targets)}")
    return targets


def break_holds(table: Table) -> None:
    for hold in table.state.holds:
        kind = table.scene.ruleset.hold_kind[hold.kind]
        holder, target = table.creatures[hold.holder], table.creatures[hold.target]
        if not kind.within and (reason := kind.breaks(holder, target)):
            holder.let_go(target, kind, reason)
            return break_holds(table)  # ending one hold can change what the others depend on
    return None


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
