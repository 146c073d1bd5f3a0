"""The procedures of pushing somebody back, and of running them down."""

from collections.abc import Sequence

from tussle.core.modifiers import Modifier
from tussle.errors import Refused
from tussle.rulesets.common.requirements import in_reach
from tussle.rulesets.d20.checks import Check
from tussle.rulesets.d20.cmb.check import M, maneuver_check
from tussle.rulesets.d20.conditions import PRONE
from tussle.rulesets.d20.moving import charge_bonus
from tussle.rulesets.d20.overrunning import Run, steps_aside
from tussle.rulesets.d20.pushing import DISTANCE, Carry, Push, slide
from tussle.rulesets.d20.requirements import at_most_one_size_larger


def try_push(
    attacker: M, target: M, maneuver: str, bonuses: Sequence[Modifier], carry: Carry[M] = slide
) -> Push[M] | None:
    """Push the target a square, and one more for each step of margin. Each creature in the way takes another
    check, and the line goes as far as the lesser result."""
    options, table = attacker.options, attacker.table

    def push_as_well(bystander: M, in_line: int) -> int:
        if reason := at_most_one_size_larger(attacker, bystander) or bystander.immunity(maneuver):
            table.note(f"The push stops: {reason}.")
            return 0
        table.note(f"{bystander} is in the way.")
        crowd = Modifier("for more creatures", -options.chain_penalty * in_line, "chain_penalty")
        result = maneuver_check(attacker, bystander, maneuver, [*bonuses, crowd], provokes=attacker.chains_provoke)
        return 1 + result.steps(options.margin_step) if result.succeeded else 0

    result = maneuver_check(attacker, target, maneuver, bonuses)
    if not result.succeeded:
        return None
    push = Push(attacker, target, carry)
    push.go(attacker.choose(DISTANCE, range(1 + result.steps(options.margin_step), 0, -1)), push_as_well)
    return push


def try_overrun(attacker: M, target: M, *, charging: bool, avoidable: bool = True) -> Check | None:
    """Run through the target, which falls if the margin is enough. Returns nothing if it stepped aside."""
    run = Run(attacker, target)
    if attacker.options.overrun_uses_movement:
        run.pay()
    elif not charging and (reason := in_reach(attacker, target)):
        raise Refused(reason)
    else:
        attacker.unused_movement = 0
    run.come_up("charges" if charging else "runs")
    if avoidable and steps_aside(target):
        run.go_through("runs past")
        return None
    result = maneuver_check(
        attacker, target, "overrun", [charge_bonus(attacker, charging)], defense=[target.extra_legs]
    )
    if result.succeeded:
        run.go_through(f"runs through {target}")
        if result.beat_by(attacker.options.overrun_margin):
            target.gain(PRONE)
    return result
