"""Hit points factored out: what a rule does from a posture, for whole ranges of hit points at once.

A posture is a state with its hit points and nonlethal damage set to zero. Rules read those only by asking
whether they are at most some number, so one run holds for every starting value that gives the same answers.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from tussle.core.forking import ForkingTable
from tussle.core.scene import Scene
from tussle.core.state import Gauge, State
from tussle.errors import Refused

Span = tuple[int, int]
"""The least and the greatest value."""


def posture(state: State) -> State:
    zeros = (0,) * len(state.hp)
    return state.with_health(zeros, zeros)


class Health(NamedTuple):
    """What one creature's numbers may have been when the rule began."""

    hp: Span
    nonlethal: Span
    net: Span  # hit points less nonlethal damage

    @classmethod
    def within(cls, hp: Span, nonlethal: Span) -> "Health":
        return cls(hp, nonlethal, (hp[0] - nonlethal[1], hp[1] - nonlethal[0]))

    def narrowed(self, gauge: Gauge, least: int, most: int) -> "Health":
        """With one gauge narrowed, and the other two kept in step."""
        hp, nonlethal, net = ((least, most) if one == gauge else span for one, span in enumerate(self))
        return Health(
            _overlap(hp, net[0] + nonlethal[0], net[1] + nonlethal[1]),
            _overlap(nonlethal, hp[0] - net[1], hp[1] - net[0]),
            _overlap(net, hp[0] - nonlethal[1], hp[1] - nonlethal[0]),
        )


def _overlap(span: Span, least: int, most: int) -> Span:
    return max(span[0], least), min(span[1], most)


class Transition(NamedTuple):
    """One branch of a rule."""

    given: dict[int, Health]
    """By seat, the starting health for which this branch exists. Other seats make no difference to it."""
    probability: Fraction
    change: State
    """The next posture, with the changes to hit points and nonlethal damage in place of its zeros."""
    rounds_begun: int
    succeeded: bool | None
    refusal: str | None
    forecasts: Mapping[str, Fraction]


class PostureTable(ForkingTable):
    """Forks on thresholds of hit points as well as on dice."""

    def __init__(self, scene: Scene, state: State) -> None:
        super().__init__(scene, state)
        self._health: Sequence[Health] = ()
        self.narrowed: dict[int, Health] = {}
        self._forecasts: Mapping[str, Fraction] = {}

    def transitions(self, start: State, health: Sequence[Health], run: Callable[[], None]) -> Iterator[Transition]:
        """Every branch of a rule from the posture `start`, for each creature's health within the given bounds."""
        refusal: str | None = None

        def attempt() -> None:
            nonlocal refusal
            self._health, self.narrowed, self._forecasts, refusal = health, {}, {}, None
            try:
                run()
            except Refused as refused:
                self.reset(start)
                refusal = str(refused)

        for probability in self.branches(start, attempt):
            yield Transition(
                self.narrowed, probability, self.state, self.rounds_begun, self.succeeded, refusal, self._forecasts
            )
        self._health = ()

    def at_most(self, seat: int, gauge: Gauge, threshold: int) -> bool:
        if not self._health:  # between enumerations it is a table like any other
            return super().at_most(seat, gauge, threshold)
        health = self.narrowed.get(seat) or self._health[seat]
        least, most = health[gauge]
        threshold -= self.state.gauge(seat, gauge)
        if not least <= threshold < most:
            return threshold >= most
        at_most = bool(self.pick(2))
        self.narrowed[seat] = health.narrowed(gauge, *((least, threshold) if at_most else (threshold + 1, most)))
        return at_most
