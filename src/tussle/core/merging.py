"""The table for the odds of one command, at which branches that differ only in hit points go on as one.

Three attacks of opportunity can each deal thirty different amounts. Run down every branch, that is 27,000 runs of the
rule. Here each is an episode, which is enumerated apart, and the rule goes on once for each posture that it ends in.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Generator, Hashable, Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

from tussle.core.actions import Foiled
from tussle.core.amounts import Amount, Lessened
from tussle.core.choices import Choice
from tussle.core.forking import Branch, Fork, ForkingTable
from tussle.core.health_odds import Digits, HealthOdds, Part
from tussle.core.postures import posture
from tussle.core.rolls import Roll, RollCall
from tussle.core.scene import Scene
from tussle.core.state import Gauge, State
from tussle.errors import Refused

_ADDITIONS_IN_A_BRANCH = 50  # of a budget


class _Sequel(NamedTuple):
    """How things stand after some of an episode's branches."""

    state: State
    health: HealthOdds


class _Episode(NamedTuple):
    sequels: Sequence[Branch]  # none if its branches cannot be merged
    consulted: Mapping[tuple[str, Choice], str | None]  # the command's answers that it depends on
    counters: Mapping[int, Any]  # likewise the actor's counters, by slot


class _NotedCounters(tuple[Any, ...]):
    """Notes which of them are read."""

    read: dict[int, Any]

    def __getitem__(self, slot: Any) -> Any:
        value = super().__getitem__(slot)
        if isinstance(slot, int):
            self.read[slot] = value
        return value


class MergingTable(ForkingTable):
    """Its state is a posture, with the changes to hit points so far in place of its zeros."""

    stops: tuple[type[Exception], ...] = (Foiled, Refused)
    """An episode in which one of these ends the command is run down every branch after all."""

    def __init__(self, scene: Scene, state: State) -> None:
        self.health: HealthOdds | None = None
        self.digits = Digits(state)
        super().__init__(scene, state)
        self._episodes: dict[Hashable, list[_Episode]] = defaultdict(list)
        self._consulted: dict[tuple[str, Choice], str | None] = {}

    def runs(self, start: State, health: HealthOdds, run: Callable[[], None]) -> Generator[Fraction, None, None]:
        """As `branches`, from a posture. `health` is left as each branch has narrowed it."""

        def from_the_start() -> None:
            self.health = health
            run()

        try:
            yield from self.branches(start, from_the_start)
        finally:
            self.health = None

    def spend(self, outcomes: int) -> None:
        """Called after each run inside an episode, for a table with a budget."""

    def at_most(self, seat: int, gauge: Gauge, threshold: int) -> bool:
        if not (health := self.health):  # between enumerations it is a table like any other
            return super().at_most(seat, gauge, threshold)
        threshold -= self.state.gauge(seat, gauge)
        least, most = health.span(seat, gauge)
        if not least <= threshold < most:
            return threshold >= most
        return bool(self.narrow(lambda: health.split([value <= threshold for value in health.gauges(seat, gauge)])))

    def narrow(self, parts: Callable[[], Mapping[Any, HealthOdds]]) -> Any:
        """Fork among some parts of `health`, and return the key of this run's."""
        if self._depth == len(self._trail):
            branches = [Branch(part, (), part[1].whole) for part in parts().items()]
            self._trail.append(Fork(branches, sum(branch.weight for branch in branches)))
        answer, self.health = self._follow().reading
        return answer

    def episode(self, work: Callable[[], int | Roll], key: Hashable = None, *, read_later: bool = False) -> Roll:
        if not self.health or self._rehearsing or self.unused_numbers or self.unused_bonus:
            return super().episode(work)
        if self._depth == len(self._trail):
            sequels = self._sequels_of(work, key, read_later=read_later) or [Branch(None, (), 1)]
            self._trail.append(Fork(sequels, sum(sequel.weight for sequel in sequels)))
        if (sequel := self._follow().reading) is None:
            return super().episode(work)
        self.rewind(sequel.state)
        self._catch_up()  # the hit points are new, even if the posture is not
        self.health, self.committed = sequel.health, True
        return Amount(self, sequel.health.places - 1 if read_later else None)

    def _sequels_of(self, work: Callable[[], int | Roll], key: Hashable, *, read_later: bool) -> Sequence[Branch]:
        """One with a key is worked out once for all the commands that differ only in things that it does not read,
        such as which action the actor has spent."""
        if not key:
            return self._enumerated(work, read_later=read_later)
        start, seat = self.state, self.scene.seats[self.actor]
        counters = start.bodies[seat].counters
        alike = (
            key,
            read_later,
            _with_counters(start, seat, ()),
            self.health,
            self.matchup,
            self.actor,
            self.interjecting,
        )
        for known in self._episodes[alike]:
            if all(counters[slot] == value for slot, value in known.counters.items()) and all(
                self._given(*asked) == answer for asked, answer in known.consulted.items()
            ):
                break
        else:
            self._episodes[alike].append(known := self._new_episode(work, seat, read_later=read_later))
        if len(known.counters) == len(counters):
            return known.sequels
        return [
            Branch(_Sequel(_with_counters(state, seat, counters), health), (), weight)
            for (state, health), _, weight in known.sequels
        ]

    def _new_episode(self, work: Callable[[], int | Roll], seat: int, *, read_later: bool) -> _Episode:
        start, outer, noted = self.state, self._consulted, _NotedCounters(self.state.bodies[seat].counters)
        noted.read, self._consulted = {}, {}
        self.rewind(_with_counters(start, seat, noted))
        try:
            sequels = self._enumerated(work, read_later=read_later)
        finally:
            consulted, self._consulted = self._consulted, outer | self._consulted
            self.rewind(start)
        is_unchanged = all(sequel.reading.state.bodies[seat].counters is noted for sequel in sequels)
        return _Episode(sequels, consulted, dict(noted.read) if is_unchanged else dict(enumerate(noted)))

    def _enumerated(self, work: Callable[[], int | Roll], *, read_later: bool) -> list[Branch]:
        start, health, trail, depth = self.state, self.health, self._trail, self._depth
        before = self.succeeded, list(self.follow_ups), self.rounds_begun
        alike: dict[State, list[Part]] = defaultdict(list)
        amounts: list[int | None] = []
        last = None

        def back_to_the_start() -> None:
            self.rewind(start)
            if self.health is not health:
                self.health = health
                self._catch_up()
            self.succeeded, self.follow_ups[:], self.rounds_begun = before

        def play() -> None:
            assert health
            amounts.append(self._handed_up(work(), health.amounts, read_later=read_later))

        try:
            for chance in self._each_branch(back_to_the_start, play):
                if (self.succeeded, self.follow_ups, self.rounds_begun) != before:
                    return []  # what it has set in motion is not in the state
                assert self.health
                self.spend(len(self.health.weights) // _ADDITIONS_IN_A_BRANCH)
                if (ending := posture(self.state)) != last:  # far quicker than hashing it
                    last, parts = ending, alike[ending]
                parts.append((chance, self.health, self.state, amounts[-1]))
        except self.stops:
            return []
        finally:
            self._trail, self._depth = trail, depth
            back_to_the_start()
        chances = {state: sum(chance for chance, *_ in parts) for state, parts in alike.items()}
        whole = lcm(*(chance.denominator for chance in chances.values()))
        return [
            Branch(_Sequel(state, HealthOdds.mixed(parts)), (), int(chances[state] * whole))
            for state, parts in alike.items()
        ]

    def _handed_up(self, amount: int | Roll, earlier: int, *, read_later: bool) -> int | None:
        """An episode's amount, unless `health` has it already. Any others that it has added there are dropped."""
        assert self.health
        if read_later and isinstance(amount, Amount) and self.health.amounts == earlier + 1:
            return None
        total = None if not read_later else amount if isinstance(amount, int) else amount.total
        self.health = self.health.without_amounts(earlier)
        return total

    def _given(self, who: str, choice: Choice) -> str | None:
        answer = self._consulted[who, choice] = super()._given(who, choice)
        return answer

    def roll(self, call: RollCall) -> Roll:
        if not call.less or not isinstance(amount := call.less.amount, Amount) or self.unused_numbers:
            return super().roll(call)
        return Lessened(self, super().roll(call._replace(less=None)), amount.place)


def _with_counters(state: State, seat: int, counters: tuple[Any, ...]) -> State:
    bodies = state.bodies
    return state._replace(bodies=(*bodies[:seat], bodies[seat]._replace(counters=counters), *bodies[seat + 1 :]))
