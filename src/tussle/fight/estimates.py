"""Odds from sampled dice, for when the exact ones would keep somebody waiting."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from random import Random

from tussle.core.actions import Command
from tussle.core.grammar import parse_line, split_script
from tussle.core.performing import perform
from tussle.core.rolls import Known, Roll, RollCall
from tussle.core.scene import Scene
from tussle.core.state import State
from tussle.core.table import Table
from tussle.errors import BadInput, Refused
from tussle.fight.exact import Odds, Outcome
from tussle.fight.views import state_view


class _Sampler(Table):
    rng: Random

    def _roll(self, call: RollCall, typed: tuple[int, ...]) -> Roll:
        return Known(call.result(call.dice.roll(self.rng, typed)))


def estimated_odds(
    scene: Scene, start: State, round_number: int, script: str, trials: int, check: Callable[[], None]
) -> Odds:
    """Outcomes alone, each with its share of the trials. The dice are seeded, so one question has one answer."""
    commands = [parse_line(text, scene) for text, _ in split_script(script)]
    table, endings = _Sampler(scene, start), Counter[tuple[State, int]]()
    table.rng, before = Random(0), state_view(table, round_number)
    for _ in range(trials):
        check()
        table.reset(start)
        for command in commands:
            if not isinstance(command, Command):
                raise BadInput("only actions can be estimated")
            state = table.state
            with suppress(Refused):
                perform(table, command)
                state = table.state
            table.rewind(state)
        endings[table.state, round_number + table.rounds_begun] += 1
    outcomes = []
    for (state, number), count in endings.most_common():
        table.reset(state)
        outcomes.append(Outcome(Fraction(count, trials), state_view(table, number)))
    return Odds(before, outcomes, [])
