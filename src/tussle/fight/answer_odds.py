"""The chance that each answer to a prompt leaves the attempt, found by going on from there down every branch."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from tussle.core.choices import Option, Question
from tussle.core.forking import ForkingTable
from tussle.core.live import LiveTable
from tussle.core.performing import perform
from tussle.core.replaying import Replay
from tussle.core.rolls import Known, Result, Roll, RollCall
from tussle.errors import TussleError
from tussle.fight.views import event_view

_MOST_RUNS = 400  # for all answers together: a few tenths of a second


class AnswerOdds(NamedTuple):
    who: str  # whose attempt it is
    chances: dict[str, Fraction]


class _Settled(Exception):
    """The run has come to the attempt's verdict."""


class _NoOdds(Exception):
    """The attempt was decided before the prompt, or has too many branches."""


class _Onward(ForkingTable):
    """It follows a live table as far as its prompt. The choices after that take their defaults."""

    def __init__(self, live: LiveTable) -> None:
        assert live.begun
        self._command, self._start, logged = live.begun
        super().__init__(live.scene, self._start)
        self._told = [event_view(event) for event in live.events[logged:]]
        self._runs = 0
        self.attempter = ""

    @property
    def attended(self) -> bool:
        return True

    def chance(self, answer: str) -> Fraction:
        def run() -> None:
            self._replay, self._won = Replay(self._told), False
            self._answer: str | None = answer
            self._runs += 1
            if self._runs > _MOST_RUNS:
                raise _NoOdds
            with suppress(_Settled):
                perform(self, self._command)

        return sum((odds for odds in self.branches(self._start, run) if self._won), Fraction(0))

    def decide(self, who: str, success: bool) -> None:
        was_open = self.succeeded is None
        super().decide(who, success)
        if self._answer is None and who == self.attempter:
            self._won = was_open and success
            raise _Settled

    def _ask(self, question: Question[Option], default: Option) -> Option:
        if question.choice.asked and (earlier := self._replay.answer(question.who, question.choice.name)):
            return question.resolve(earlier)
        if not question.choice.asked or self._answer is None:
            return super()._ask(question, default)
        if self.succeeded is not None:
            raise _NoOdds
        answer, self._answer, self.attempter = self._answer, None, self.actor
        return question.resolve(answer)

    def _roll(self, call: RollCall, typed: tuple[int, ...]) -> Roll:
        return Known(seen.result) if (seen := self._replay.roll(call)) else super()._roll(call, typed)

    def _known(self, call: RollCall, result: Result) -> Roll:
        return Known(seen.result if (seen := self._replay.roll(call)) else result)


def answer_odds(paused: LiveTable, answers: Sequence[str]) -> AnswerOdds | None:
    """Nothing, unless the answers make a difference to an attempt that is still open."""
    if not paused.begun:
        return None
    table = _Onward(paused)
    try:
        chances = {answer: table.chance(answer) for answer in answers}
    except (_NoOdds, TussleError):
        return None
    return AnswerOdds(table.attempter, chances) if len(set(chances.values())) > 1 else None
