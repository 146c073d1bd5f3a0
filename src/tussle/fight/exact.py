"""The exact odds of everything that a list of commands can lead to."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from tussle import limits
from tussle.core.actions import Command
from tussle.core.events import Event
from tussle.core.forking import ForkingTable
from tussle.core.remarks import Chose
from tussle.core.scene import Scene
from tussle.core.state import State
from tussle.core.turns import open_fight, perform
from tussle.errors import BadInput, Refused, located
from tussle.fight.commands import Line
from tussle.fight.views import View, state_view

Spread = Mapping[tuple[State, int], Fraction]
"""The chance of each position, with its round."""

_SAMPLE = 20  # positions to try before forecasting how many branches the rest will have


@dataclass(frozen=True)
class Outcome:
    probability: Fraction
    state: View


@dataclass(frozen=True)
class CommandOdds:
    """How one of the commands fares."""

    command: str
    success: Fraction | None
    """The chance that it is carried out and succeeds. `None` if it never has a roll to decide that."""
    skipped: Fraction
    """The chance that it is illegal when its moment comes."""
    reason: str | None
    """Why, in the likeliest such case."""
    defaults: Sequence[str]
    """The choices that were left open, and the answers assumed."""


@dataclass(frozen=True)
class Odds:
    before: View
    outcomes: Sequence[Outcome]
    """Likeliest first. Their probabilities sum to exactly 1."""
    commands: Sequence[CommandOdds]

    def chance(self, event: Callable[[View], object]) -> Fraction:
        """The probability that the final state passes a test."""
        return self.mean(lambda state: bool(event(state)))

    def mean(self, number: Callable[[View], int]) -> Fraction:
        """The expectation of a number that is read from the final state."""
        return Fraction(sum(outcome.probability * number(outcome.state) for outcome in self.outcomes))


class _Enumerator(ForkingTable):
    def __init__(self, scene: Scene, state: State) -> None:
        super().__init__(scene, state)
        self._runs = 0
        self._defaults: dict[tuple[str, str], set[str]] = {}

    def log(self, event: Event) -> None:
        if isinstance(event, Chose) and event.how == "default":
            self._defaults.setdefault((event.who, event.choice), set()).add(event.answer)

    def advance(self, spread: Spread, command: Command) -> tuple[Spread, CommandOdds]:
        after: dict[tuple[State, int], Fraction] = defaultdict(Fraction)
        verdicts: dict[bool | None, Fraction] = defaultdict(Fraction)
        refusals: dict[str, Fraction] = defaultdict(Fraction)
        self._defaults, runs_before = {}, self._runs
        for tried, ((state, round_number), chance) in enumerate(spread.items()):
            if tried == _SAMPLE:
                _within_budget(runs_before + (self._runs - runs_before) * len(spread) // tried)
            try:
                for odds in self.branches(state, partial(perform, self, command)):
                    self._runs += 1
                    _within_budget(self._runs)
                    after[self.state, round_number + self.rounds_begun] += (weight := chance * odds)
                    verdicts[self.succeeded] += weight
            except Refused as refusal:  # a rule refuses before it rolls, so no branch has been counted
                after[state, round_number] += chance
                refusals[str(refusal)] += chance
        reason = max(refusals, key=refusals.__getitem__, default=None)
        if not verdicts:
            raise Refused(reason)
        success = None if verdicts.keys() == {None} else verdicts[True]
        return after, CommandOdds(
            str(command), success, Fraction(sum(refusals.values())), reason, self._assumed(command)
        )

    def _assumed(self, command: Command) -> list[str]:
        def answer(key: str, answers: set[str]) -> str:
            varies = len(answers) > 1 and key in command.action.choices
            return f"({command.action.choices[key].default})" if varies else "/".join(sorted(answers))

        return [f"{who}: {key}={answer(key, answers)}" for (who, key), answers in self._defaults.items()]


def _within_budget(branches: int) -> None:
    if branches > limits.BRANCHES.most:
        raise BadInput(
            f"that is past the limit of {limits.BRANCHES.most:,} {limits.BRANCHES.what}; "
            "ask about fewer commands, or fix some of their dice with dice="
        )


def opening(scene: Scene) -> Spread:
    """How a fight starts for analysis: whoever has no initiative goes last, in the file's order."""
    table = ForkingTable(scene, scene.before_the_fight())
    spread: dict[tuple[State, int], Fraction] = defaultdict(Fraction)
    for odds in table.branches(table.state, lambda: open_fight(table, roll_initiative=False)):
        spread[table.state, 1] += odds
    return spread


def exact_odds(scene: Scene, start: Spread, script: Sequence[Line]) -> Odds:
    state, round_number = max(start, key=start.__getitem__)
    table = _Enumerator(scene, state)
    before = state_view(table, round_number)
    spread, reports = start, []
    for command, place in script:
        with located(place):
            if isinstance(command, str):
                raise BadInput(f"{command} has no odds")
            spread, report = table.advance(spread, command)
        reports.append(report)
    outcomes = []
    for (state, round_number), chance in sorted(spread.items(), key=lambda entry: entry[1], reverse=True):
        table.reset(state)
        outcomes.append(Outcome(chance, state_view(table, round_number)))
    return Odds(before, outcomes, reports)
