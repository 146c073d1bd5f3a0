"""The exact odds of everything that a list of commands can lead to."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from operator import add

from tussle import limits
from tussle.core.actions import Command
from tussle.core.events import Event
from tussle.core.forking import ForkingTable
from tussle.core.grammar import Override, parse_line, split_script
from tussle.core.performing import perform
from tussle.core.postures import Health, PostureTable, Span, Transition, posture
from tussle.core.remarks import Chose
from tussle.core.scene import Scene
from tussle.core.state import State
from tussle.core.turns import open_fight
from tussle.errors import BadInput, Refused, located
from tussle.fight import overrides
from tussle.fight.snapshots import carried_over
from tussle.fight.views import View, state_view

Spread = Mapping[tuple[State, int], Fraction]
"""The chance of each position, with its round."""

_Starts = list[tuple[State, Fraction]]

_RUN_COST = 15  # running a rule takes about as long as following so many branches that are already known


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
    forecasts: Mapping[str, Fraction]
    """Other chances that the rule thinks worth knowing, such as that of affording each purchase."""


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


class _Enumerator(PostureTable):
    def __init__(self, scene: Scene, state: State) -> None:
        super().__init__(scene, state)
        self._spent = 0
        self._defaults: dict[tuple[str, str], set[str]] = {}

    def log(self, event: Event) -> None:
        if isinstance(event, Chose) and event.how == "default":
            self._defaults.setdefault((event.who, event.choice), set()).add(event.answer)

    def forecast(self, chances: Callable[[], Mapping[str, Fraction]]) -> None:
        if not self._forecasts:
            self._forecasts = self.once(chances)

    def advance(self, spread: Spread, command: Command) -> tuple[Spread, CommandOdds]:
        after: dict[tuple[State, int], Fraction] = defaultdict(Fraction)
        verdicts: dict[bool | None, Fraction] = defaultdict(Fraction)
        refusals: dict[str, Fraction] = defaultdict(Fraction)
        forecasts: dict[int, tuple[Mapping[str, Fraction], Fraction]] = {}
        self._defaults = {}
        for step, round_number, starts in self._steps(spread, command):
            turn, order, bodies, hp_change, nonlethal_change, *rest = step.change
            reached = Fraction(0)
            for state, chance in starts:
                if step.applies_to(state.hp, state.nonlethal):
                    hp, nonlethal = (
                        tuple(map(add, state.hp, hp_change)),
                        tuple(map(add, state.nonlethal, nonlethal_change)),
                    )
                    ending = State._make((turn, order, bodies, hp, nonlethal, *rest))
                    after[ending, round_number + step.rounds_begun] += chance * step.probability
                    reached += chance
            if reached and step.refusal:
                refusals[step.refusal] += reached * step.probability
            elif reached:
                verdicts[step.succeeded] += (weight := reached * step.probability)
                if shared := step.forecasts:  # many branches have the very same one
                    forecasts[id(shared)] = shared, forecasts.get(id(shared), (shared, 0))[1] + weight
        reason = max(refusals, key=refusals.__getitem__, default=None)
        if not verdicts:
            raise Refused(reason)
        success = None if verdicts.keys() == {None} else verdicts[True] + verdicts[None]
        skipped = Fraction(sum(refusals.values()))
        return after, CommandOdds(
            str(command), success, skipped, reason, self._assumed(command), _blend(forecasts.values())
        )

    def _steps(self, spread: Spread, command: Command) -> list[tuple[Transition, int, _Starts]]:
        """Each branch of the command, with the round and the positions that it may start from.

        Positions that differ only in hit points share their runs of the rule.
        """
        alike: dict[tuple[State, int], _Starts] = defaultdict(list)
        for (state, round_number), chance in spread.items():
            alike[posture(state), round_number].append((state, chance))
        steps = []
        for (start, round_number), starts in alike.items():
            hp = zip(*(state.hp for state, _ in starts), strict=True)
            nonlethal = zip(*(state.nonlethal for state, _ in starts), strict=True)
            health = [Health.within(_span(one), _span(other)) for one, other in zip(hp, nonlethal, strict=True)]
            for step in self.transitions(start, health, partial(perform, self, command)):
                self._spend(len(starts) + _RUN_COST)
                steps.append((step, round_number, starts))
        return steps

    def _spend(self, branches: int) -> None:
        self._spent += branches
        if self._spent > limits.BRANCHES.most:
            raise BadInput(
                f"that is past the limit of {limits.BRANCHES.most:,} {limits.BRANCHES.what}; "
                "ask about fewer commands, or fix some of their dice with dice="
            )

    def _assumed(self, command: Command) -> list[str]:
        def answer(key: str, answers: set[str]) -> str:
            varies = len(answers) > 1 and key in command.action.choices
            return f"({command.action.choices[key].default})" if varies else "/".join(sorted(answers))

        return [f"{who}: {key}={answer(key, answers)}" for (who, key), answers in self._defaults.items()]


def _blend(forecasts: Iterable[tuple[Mapping[str, Fraction], Fraction]]) -> dict[str, Fraction]:
    blended: dict[str, Fraction] = defaultdict(Fraction)
    for chances, weight in forecasts:
        for label, chance in chances.items():
            blended[label] += chance * weight
    return dict(blended)


def _span(values: Sequence[int]) -> Span:
    return min(values), max(values)


def opening(scene: Scene) -> Spread:
    """How a fight starts for analysis: whoever has no initiative goes last, in the file's order."""
    table = ForkingTable(scene, scene.before_the_fight())
    spread: dict[tuple[State, int], Fraction] = defaultdict(Fraction)
    for odds in table.branches(table.state, lambda: open_fight(table, roll_initiative=False)):
        spread[table.state, 1] += odds
    return spread


def _overridden(scene: Scene, spread: Spread, override: Override) -> tuple[Scene, Spread]:
    """State by state, since an override may read and set hit points outright."""
    staged = overrides.new_scene(scene, override)
    table = ForkingTable(staged, staged.before_the_fight())
    after: dict[tuple[State, int], Fraction] = defaultdict(Fraction)
    for (state, round_number), chance in spread.items():
        start = carried_over(state, scene, staged)
        for odds in table.branches(start, partial(overrides.carry_out, table, override, scene)):
            after[table.state, round_number + table.rounds_begun] += chance * odds
    return staged, after


def exact_odds(scene: Scene, start: Spread, script: str) -> Odds:
    state, round_number = max(start, key=start.__getitem__)
    table = _Enumerator(scene, state)
    before = state_view(table, round_number)
    spread, reports = start, []
    for text, place in split_script(script):
        with located(place):
            command = parse_line(text, table.scene)
            if isinstance(command, str):
                raise BadInput(f"{command} has no odds")
            if isinstance(command, Override):
                scene, spread = _overridden(table.scene, spread, command)
                table = table if scene is table.scene else _Enumerator(scene, scene.before_the_fight())
                report = CommandOdds(str(command), None, Fraction(0), None, [], {})
            else:
                spread, report = table.advance(spread, command)
        reports.append(report)
    outcomes = []
    for (state, round_number), chance in sorted(spread.items(), key=lambda entry: entry[1], reverse=True):
        table.reset(state)
        outcomes.append(Outcome(chance, state_view(table, round_number)))
    return Odds(before, outcomes, reports)
