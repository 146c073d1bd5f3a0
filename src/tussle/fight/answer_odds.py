"""The chance that each answer to a prompt leaves the attempt, found by going on from there down every branch."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction
from typing import NamedTuple

from tussle.core.actions import Command, Role
from tussle.core.choices import Kind, Option, Question
from tussle.core.forking import ForkingTable
from tussle.core.live import LiveTable
from tussle.core.performing import perform
from tussle.core.replaying import Replay
from tussle.core.rolls import Known, Result, Roll, RollCall
from tussle.errors import TussleError
from tussle.fight.views import event_view

_MOST_RUNS = 400  # for all answers together


class AnswerOdds(NamedTuple):
    who: str  # whose attempt it is
    chances: dict[str, Fraction]


class _Settled(Exception):
    """The run has come to the attempt's verdict."""


class _NoOdds(Exception):
    """The attempt was decided before the prompt, or has too many branches, or the answers are cells."""


class _Onward(ForkingTable):
    """It follows a live table as far as its prompt. The choices after that take their defaults."""

    def __init__(self, live: LiveTable) -> None:
        assert live.begun
        self._outermost, self._start, logged = live.begun
        super().__init__(live.scene, self._start)
        self._told = [event_view(event) for event in live.events[logged:]]
        self._runs = 0
        self.attempter = ""

    @property
    def attended(self) -> bool:
        return True

    def chance(self, answer: str) -> Fraction:
        def run() -> None:
            self._replay, self._failed = Replay(self._told), False
            self._answer: str | None = answer
            self._attempt: Command | None = None  # the command that the prompt comes up in, once it has
            self._runs += 1
            if self._runs > _MOST_RUNS:
                raise _NoOdds
            with suppress(_Settled):
                perform(self, self._outermost)

        # As on the menu, what needs no verdict succeeds.
        return sum((odds for odds in self.branches(self._start, run) if not self._failed), Fraction(0))

    def decide(self, who: str, success: bool) -> None:
        super().decide(who, success)
        if self.command is self._attempt and self.succeeded is not None:
            self._failed = not self.succeeded
            raise _Settled

    @contextmanager
    def aside(self, command: Command) -> Iterator[None]:
        with super().aside(command):
            yield
            if self.command is self._attempt:
                raise _Settled

    def _ask(self, question: Question[Option], default: Option) -> Option:
        if question.choice.asked and (earlier := self._replay.answer(question.who, question.choice.name)):
            return question.resolve(earlier)
        if not question.choice.asked or self._answer is None:
            return super()._ask(question, default)
        if self.succeeded is not None or question.choice.kind is Kind.CELL:
            raise _NoOdds
        answer, self._answer = self._answer, None
        self.attempter, self._attempt = self.actor, self.command
        return question.resolve(answer)

    def _roll(self, call: RollCall, typed: tuple[int, ...]) -> Roll:
        return Known(seen.result) if (seen := self._replay.roll(call)) else super()._roll(call, typed)

    def _known(self, call: RollCall, result: Result) -> Roll:
        return Known(seen.result if (seen := self._replay.roll(call)) else result)


def answer_odds(paused: LiveTable, answers: Sequence[str]) -> AnswerOdds | None:
    """Nothing, unless the answers make a difference to an attempt that is still open."""
    if not paused.begun or paused.begun[0].action.role is Role.MOVEMENT:  # each branch would search for the way
        return None
    table = _Onward(paused)
    try:
        chances = {answer: table.chance(answer) for answer in answers}
    except (_NoOdds, TussleError):
        return None
    return AnswerOdds(table.attempter, chances) if len(set(chances.values())) > 1 else None
