"""The automatic player's seat at a table of any kind."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import NamedTuple

from tussle.core.actions import Command
from tussle.core.choices import Option, Question, spell
from tussle.core.creature import Creature
from tussle.core.live import LiveTable
from tussle.core.performing import perform
from tussle.core.remarks import Chose
from tussle.core.state import State
from tussle.core.table import Table
from tussle.errors import BadInput, Refused
from tussle.player.answers import is_a_key, nearest_answer, worth_trying
from tussle.player.player import Answered, Player
from tussle.tactics.automatic import used_by


class _Begun(NamedTuple):
    state: State
    command: Command | None
    asked: list[Answered]


class Seated(Table):
    """Mixed in over a table. The player gives the commands and the answers of those in its cast who are automatic."""

    player: Player
    _engaged = ""

    def plays(self, who: str) -> bool:
        return who in self.player.cast.automatic

    def used(self, who: str, name: str) -> None:
        """Told of each answer that is not the default, by the name that `without=` has for it."""

    def act(self, actor: Creature, seen: list[State]) -> Command | None:
        """Carry out its best legal command that leads somewhere new. Nothing, if it would rather end the turn."""
        before, events = self.state, len(self.events)
        for candidate in self.player.candidates(actor, self._engaged):
            if candidate.command.action is actor.ruleset.next_action:
                break
            if self.carries_out(candidate.command) and (self.committed or self.state not in seen):
                seen.append(self.state)
                self._engaged = candidate.enemy if self.state.turn == actor.id else ""
                return candidate.command
            self.rewind(before, events)
        return None

    def declare(self) -> bool:
        """Where actions must be declared, declare what each of its creatures would do. Returns whether any did."""
        if not (declaring := self.player.cast.declaring) or not declaring.subject:
            return False
        before, key = self.state, declaring.subject.name
        for creature in [self.creatures[name] for name in before.order if self.plays(name)]:
            if not creature.has_acted and not declaring.obstacle(creature):
                for command in _Rehearsal(self.player, self.state).turn_of(creature.id):
                    so_far = self.state, len(self.events)
                    if not self.carries_out(
                        Command(creature.id, declaring, answers={key: str(command._replace(actor=None))})
                    ):
                        self.rewind(*so_far)
        return self.state != before

    def carries_out(self, command: Command) -> bool:
        try:
            perform(self, command)
        except (Refused, BadInput):
            return False
        return True

    def reset(self, state: State) -> None:
        super().reset(state)
        self._engaged = ""

    def turn_has_ended(self, creature: Creature) -> None:
        self._engaged = ""
        super().turn_has_ended(creature)

    def take_up(self, command: Command | None) -> None:
        super().take_up(command)
        self._begun = _Begun(self.state, command, [])

    @contextmanager
    def aside(self, command: Command) -> Iterator[None]:
        outer = self._begun
        try:
            with super().aside(command):
                yield
        finally:
            self._begun = outer

    @property
    def attended(self) -> bool:
        return self.plays(self.actor) or super().attended

    def _ask(self, question: Question[Option], default: Option) -> Option:
        who, choice = question.who, question.choice
        if not self.plays(who):
            return super()._ask(question, default)
        before, command, asked = self._begun
        if self._rehearsing or not command or is_a_key(self, question) or not choice.asked:
            return Table._ask(self, question, default)
        answers = worth_trying(question, self.creatures[who], self.player.cast)
        best = next(iter(answers), "")
        if len(answers) > 1:
            asking = Answered(who, choice.name, tuple(answers))
            ranked = self.player.answers(before, command, [*asked, asking], self.state)
            best = next(filter(None, (nearest_answer(wanted, asking.answers) for wanted in ranked)), best)
            asked.append(asking._replace(answer=best))
        answer = answers.get(best, default)
        self.log(Chose(who, choice.name, spell(answer), "asked"))
        if name := used_by(choice, answer, default):
            self.used(who, name)
        return answer


class _Rehearsal(Seated, LiveTable):
    """A turn played ahead of time, with dice of its own."""

    def __init__(self, player: Player, state: State) -> None:
        self.player = player
        super().__init__(player.cast.scene, state, Random(0))

    def turn_of(self, name: str) -> Iterator[Command]:
        self.reset(self.state._replace(turn=name))
        self.interjecting, seen = True, [self.state]  # as a declared action is
        while command := self.act(self.creatures[name], seen):
            yield command
