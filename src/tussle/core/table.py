"""The table: where a rule gets everything that is uncertain, and puts everything that it changes.

A rule never knows which table it is at. One rolls dice and asks people (`live`); one runs the rule down
every branch (`forking`). What was typed with the command is honoured here, the same way at both.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from tussle.core.actions import Command
from tussle.core.choices import Choice, Kind, Option, Question, spell
from tussle.core.events import Change, Event, TurnStarted
from tussle.core.fields import read_cell
from tussle.core.remarks import Chose, Noted
from tussle.core.rolls import Known, Result, Roll, RollCall
from tussle.core.state import State
from tussle.errors import BadInput, Refused
from tussle.spelling import listing

if TYPE_CHECKING:
    from tussle.core.creature import Creature
    from tussle.core.scene import Scene

Objection = Callable[[Option], str | None]
"""Why an option cannot be taken, if it cannot."""


class Table(ABC):
    def __init__(self, scene: Scene, state: State) -> None:
        self.scene = scene
        self.creatures: dict[str, Creature] = {sheet.id: scene.ruleset.creature(self, sheet) for sheet in scene.sheets}
        self.reset(state)

    def reset(self, state: State) -> None:
        self.state = state
        self.rounds_begun = 0
        self._catch_up()
        self.take_up(None)

    def take_up(self, command: Command | None) -> None:
        """Start on a command: its typed dice and answers come before any others."""
        self.actor = (command.actor or self.state.turn) if command else ""
        self.succeeded: bool | None = None
        self.follow_ups: list[Callable[[], None]] = []
        self._answers = command.answers if command else {}
        self._faces, self._totals, self._naturals = (
            (command.dice, command.totals, command.naturals) if command else ((), (), ())
        )
        self._committed = False

    @property
    def unused_numbers(self) -> Sequence[int]:
        """Typed dice or totals that the command turned out not to need."""
        return self._faces + self._totals

    # What a rule can do.

    def emit(self, event: Change) -> None:
        self.state = event.apply(self.state, self.scene)
        if type(event) is TurnStarted:
            self.rounds_begun += event.new_round
        self._catch_up(getattr(event, "who", None))

    def _catch_up(self, who: str | None = None) -> None:
        """An event that has a `who` changes that creature alone."""
        for creature in (self.creatures[who],) if who else self.creatures.values():
            creature.catch_up()

    def log(self, event: Event) -> None:  # noqa: B027 (only some tables keep a log)
        """Keep an event for people to read."""

    def note(self, text: str) -> None:
        self.log(Noted(text))

    def afterwards(self, follow_up: Callable[[], None]) -> None:
        """Run something once the action has had all of its own effects."""
        self.follow_ups.append(follow_up)

    def decide(self, who: str, success: bool) -> None:
        """Record whether an attempt worked. The actor's first is what the menu gives the chance of."""
        if who == self.actor and self.succeeded is None:
            self.succeeded = success

    def hp_at_most(self, who: str, threshold: int, *, less_nonlethal: bool = False) -> bool:
        """The only way for a rule to read hit points, which lets analysis treat them as ranges."""
        seat = self.scene.seats[who]
        return self.state.hp[seat] - (self.state.nonlethal[seat] if less_nonlethal else 0) <= threshold

    def roll(self, call: RollCall) -> Roll:
        self._committed = True
        if self._totals and call.dice.pools:
            return self._called(call)
        needed = len(call.dice.each_die)
        typed, self._faces = self._faces[:needed], self._faces[needed:]
        call.dice.check(typed)
        return self._roll(call, typed)

    def take(self, call: RollCall, natural: int) -> Roll:
        """A roll that is not made: the rules say what it counts as."""
        self._committed = True
        return Known(Result(natural * call.times + call.bonus, natural))

    def choose(self, who: str, choice: Choice, among: Iterable[Option], unless: Objection[Option]) -> Option:
        """One of the options that nothing objects to. The first is the default."""
        among = list(among)
        if choice.name in self._answers and choice.reaction == (who != self.actor):
            try:
                option = self._said(choice, self._answers[choice.name], among, unless)
            except Refused as refusal:
                if not self._committed:
                    raise
                # It is too late to take the command back, so the choice is open again.
                self.note(f"{choice.name}={self._answers[choice.name]} is not possible: {refusal}.")
                if choice.kind is Kind.NUMBER:
                    among.sort(key=lambda number: abs(int(spell(number)) - int(self._answers[choice.name])))
            else:
                self.log(Chose(who, choice.name, spell(option), "given"))
                return option
        return self._unsaid(who, choice, among, unless)

    # What each kind of table does its own way.

    @abstractmethod
    def _roll(self, call: RollCall, typed: tuple[int, ...]) -> Roll:
        """Finish a roll of which the first faces, perhaps all or none, were typed."""

    def _ask(self, question: Question[Option]) -> Option:
        """Settle a choice that nobody has answered: by its default, unless this table knows better."""
        choice = question.choice
        if choice.default is None:
            raise BadInput(f"this needs {choice.name}={choice.kind.value}")
        if choice.asked:
            self.log(Chose(question.who, choice.name, spell(question.default), "default"))
        return question.default

    def _known(self, call: RollCall, result: Result) -> Roll:
        """A roll whose total a player called out."""
        return Known(result)

    # Answers that were given beforehand.

    def _called(self, call: RollCall) -> Roll:
        total, self._totals = self._totals[0], self._totals[1:]
        natural = None
        if call.natural_matters and self._naturals:
            natural, self._naturals = self._naturals[0], self._naturals[1:]
            call.dice.check([natural])
        return self._known(call, Result(total, natural))

    def _said(self, choice: Choice, answer: str, among: list[Option], unless: Objection[Option]) -> Option:
        # Any cell may be named, so that the rule can say what is wrong with it.
        named: list[Any] = [read_cell(answer)] if choice.kind is Kind.CELL else among
        for option in named:
            if spell(option) == answer:
                if objection := unless(option):
                    raise Refused(objection)
                return option  # type: ignore[no-any-return]
        possible = listing((spell(option) for option in among if not unless(option)), "or")
        raise Refused(f"{choice.name} cannot be {answer} now" + (f"; it can be {possible}" if possible else ""))

    def _unsaid(self, who: str, choice: Choice, among: list[Option], unless: Objection[Option]) -> Option:
        legal = (option for option in among if not unless(option))
        first_two = list(islice(legal, 2))
        if not first_two:
            raise Refused(next(filter(None, map(unless, among)), f"there is no {choice.name} to choose"))
        if len(first_two) == 1:
            return first_two[0]
        if standing := self.creatures[who].sheet.reactions.get(choice.name):
            for option in among:
                if spell(option) == standing and not unless(option):
                    self.log(Chose(who, choice.name, standing, "standing"))
                    return option
        return self._ask(Question(who, choice, first_two[0], chain(first_two[1:], legal)))
