"""Playing a fight by its tactics, a step at a time, and judging when it is over."""

from typing import NamedTuple, cast

from tussle.core.actions import Command
from tussle.core.choices import Option, Question
from tussle.core.creature import Creature
from tussle.core.performing import perform
from tussle.core.state import State
from tussle.core.table import Table
from tussle.core.traits import DOWN
from tussle.core.turns import open_fight
from tussle.errors import BadInput, Refused, located
from tussle.lab.study import Ending, Goal, Study
from tussle.spelling import quoted
from tussle.tactics.written import Lookups, reaction

GOAL_REACHED = Ending(None, "goal")


class Over(Exception):
    def __init__(self, ending: Ending) -> None:
        self.ending = ending


class Deed(NamedTuple):
    who: str
    action: str
    succeeded: bool | None  # None if it took no roll to decide


class Course(NamedTuple):
    """How far a step has come: a line of the tactic, and the command that it has come to, if that is known."""

    line: int
    command: Command | None


class RefereedTable(Table):
    """A table at which tactics play. What rolls the dice is up to the subclass."""

    def referee(self, study: Study, goal: Goal | None = None) -> None:
        self.study, self.goal = study, goal
        self._next = Command(None, self.scene.ruleset.next_action)
        self._teams = [
            [one for one in map(self.creatures.__getitem__, study.start.order) if one.side == side]
            for side in study.sides
        ]
        conditions = self.scene.ruleset.condition
        self._at_once = [conditions[end.condition] for end in study.ends if not end.rounds]
        self._in_time = [(name, end) for name in self.creatures for end in study.ends if end.rounds]
        self.streaks = (*[0] * len(self._in_time), study.round)
        self.deeds: list[Deed] = []

    @property
    def streaks(self) -> tuple[int, ...]:
        """All that the referee counts, which a position needs besides its state. For each creature and each end that
        takes some rounds, how many it has had the condition for; and last, the round."""
        return (*self._streaks, self.round)

    @streaks.setter
    def streaks(self, counts: tuple[int, ...]) -> None:
        self._streaks, self._round_at_reset = counts[:-1], counts[-1] - self.rounds_begun

    @property
    def round(self) -> int:
        """It stops where no guard can tell the difference, so that positions recur."""
        return min(self._round_at_reset + self.rounds_begun, self.study.last_distinct_round)

    def _ask(self, question: Question[Option], default: Option) -> Option:
        answer = reaction(self.study.tactics[question.who], self.creatures[question.who], question, default)
        return super()._ask(question, default) if answer is default else cast("Option", answer)

    def step(self) -> None:
        """Play until a command has rolled dice or the turn has passed. Raises `Over` when the fight is."""
        if not self.state.turn:
            open_fight(self, roll_initiative=False)
            return
        # The goal is checked before a command rather than after it, so as to ask once, and not for each damage rolled.
        self._check_goal()
        self.play_on(Course(0, None))

    def play_on(self, course: Course) -> None:
        """The rest of a step."""
        actor, seen = self.creatures[self.state.turn], [self.state]
        while self._first_legal(actor, seen, course):
            if self.committed or self.state.turn != actor.id:
                return
            self._check_goal()
            course = Course(0, None)
        self.settled_on(Course(len(self.study.tactics[actor.id]), None))
        self.end_turn()

    def settled_on(self, course: Course) -> bool:
        """Called when the rest of a step depends on the state and on `course` alone. Returns whether the table has
        forgotten what was read so far, so that it must all be read again."""
        return False

    def end_turn(self) -> None:
        perform(self, self._next)

    def has_done(self, command: Command) -> None:
        """Told of each command that has been carried out for good, but for the one that ends a turn."""
        self.deeds.append(Deed(self.actor, command.action.id, self.succeeded))

    def _first_legal(self, actor: Creature, seen: list[State], course: Course) -> bool:
        """Do the first thing in the tactic that is legal, and that leads somewhere new in this turn."""
        tactic = self.study.tactics[actor.id]
        if course.line == len(tactic) or (not course.command and actor.has(DOWN)):
            return False
        before, lookups = self.state, Lookups(actor)
        for line, plan in enumerate(tactic[course.line :], course.line):
            if not (command := (line == course.line and course.command) or plan.for_(lookups)):
                continue
            if self.settled_on(Course(line, command)):
                lookups = Lookups(actor)
            try:
                perform(self, command)
            except Refused:
                self.rewind(before)
                continue
            except BadInput:  # such as a key that the line must give
                with located(f"combatant '{actor.id}': tactic {quoted(plan.text)}"):
                    raise
            if self.state not in seen:
                seen.append(self.state)
                self.has_done(command)
                return True
            self.rewind(before)
        return False

    def turn_has_ended(self, creature: Creature) -> None:
        self._check_goal()
        if self._in_time:
            self._streaks = tuple(
                min(streak + (name == creature.id), end.rounds) * (end.condition in self.creatures[name].status.keys)
                for streak, (name, end) in zip(self._streaks, self._in_time, strict=True)
            )
        if not self.study.ends:
            return
        standing = [team for team in self._teams if not all(map(self._out, team))]
        if len(standing) < 2:
            reasons = {self._out(one) or "" for team in self._teams if team not in standing for one in team}
            raise Over(Ending(standing[0][0].side if standing else None, " and ".join(sorted(reasons))))

    def _out(self, creature: Creature) -> str | None:
        for condition in self._at_once:
            if creature.has(condition):
                return condition.name
        for streak, (name, end) in zip(self._streaks, self._in_time, strict=True):
            if name == creature.id and streak == end.rounds:
                return end.condition
        return None

    def _check_goal(self) -> None:
        if self.goal and self.goal.condition in self.creatures[self.goal.who].status.keys:
            raise Over(GOAL_REACHED)
