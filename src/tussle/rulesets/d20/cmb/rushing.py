"""The procedures of pushing somebody back, and of running them down."""

from collections.abc import Sequence

from tussle.core.modifiers import Modifier
from tussle.rulesets.d20.checks import Check
from tussle.rulesets.d20.cmb.check import M, maneuver_check
from tussle.rulesets.d20.conditions import PRONE
from tussle.rulesets.d20.moving import close_in
from tussle.rulesets.d20.pushing import DISTANCE, Carry, Push, far_side, slide, steps_aside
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


def try_overrun(attacker: M, target: M, bonuses: Sequence[Modifier], *, avoidable: bool = True) -> Check | None:
    """Run through the target, which falls if the margin is enough. Returns nothing if it stepped aside."""
    beyond = far_side(attacker, target)
    if avoidable and steps_aside(target):
        attacker.move_to(beyond, "runs past")
        return None
    result = maneuver_check(attacker, target, "overrun", bonuses, defense=[target.extra_legs])
    if not result.succeeded:
        close_in(attacker, target)
        return result
    attacker.move_to(beyond, f"runs through {target}")
    if result.beat_by(attacker.options.overrun_margin):
        target.gain(PRONE)
    return result
