"""Pushing a line of creatures, and running up to one."""

from collections.abc import Sequence

from tussle.core.actions import why_not
from tussle.core.modifiers import Modifier
from tussle.errors import Evident, Refused
from tussle.rulesets.common.requirements import in_reach
from tussle.rulesets.d20.attacks import C
from tussle.rulesets.d20.cmb.check import maneuver_check
from tussle.rulesets.d20.overrunning import Run
from tussle.rulesets.d20.pushing import DISTANCE, Push
from tussle.rulesets.d20.requirements import at_most_one_size_larger


def push_line(attacker: C, target: C, maneuver: str, bonuses: Sequence[Modifier], earned: int) -> Push[C]:
    """Push the target up to so many squares. Each creature in the way takes another check, and the line goes as far
    as the lesser result."""
    own, table = attacker.maneuvers, attacker.table

    def push_as_well(bystander: C, in_line: int) -> int:
        if reason := why_not(at_most_one_size_larger, attacker, bystander) or bystander.maneuvers.immunity(maneuver):
            table.note(f"The push stops: {reason}.")
            return 0
        table.note(Evident(f"{bystander} is in the way."))
        crowd = Modifier("for more creatures", -own.options.chain_penalty * in_line, "chain_penalty")
        result = maneuver_check(
            attacker, bystander, maneuver, [*bonuses, crowd], provokes=own.chains_provoke, decides=False
        )
        return 1 + result.steps(own.options.margin_step) if result.succeeded else 0

    push = Push(attacker, target, maneuver)
    push.go(attacker.choose(DISTANCE, range(earned, 0, -1)), push_as_well)
    return push


def run_at(attacker: C, target: C, *, charging: bool) -> Run[C]:
    """Pay for the movement of an overrun, and come up to the target."""
    run = Run(attacker, target)
    if attacker.maneuvers.options.overrun_uses_movement:
        run.pay()
    elif not charging and (reason := why_not(in_reach, attacker, target)):
        raise Refused(reason)
    else:
        attacker.unused_movement = 0
    run.come_up("charges" if charging else "runs")
    return run
