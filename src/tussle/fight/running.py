"""A fight in progress."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import NamedTuple

from tussle.core.actions import Command
from tussle.core.forking import ForkingTable
from tussle.core.grammar import Line, parse_script
from tussle.core.live import Answer, LiveTable, Pause, Players
from tussle.core.remarks import Noted
from tussle.core.rolls import RollCall
from tussle.core.scene import Scene
from tussle.core.state import State
from tussle.core.turns import open_fight, perform
from tussle.errors import BadInput, Refused, located
from tussle.fight.exact import Odds, exact_odds
from tussle.fight.menu import Offer, menu
from tussle.fight.prompts import ChoiceNeeded, DiceNeeded, Prompt
from tussle.fight.views import View, event_view, setup_view, state_view
from tussle.files.encounters import notices
from tussle.spelling import one_of


@dataclass(frozen=True)
class Report:
    """What came of a command, or of an answer."""

    command: str
    events: Sequence[View]
    """Each has a `type`, a `text` that is empty for bookkeeping, and fields of its own."""
    succeeded: bool | None = None
    """Whether the attempt worked, once a roll has decided that."""
    prompt: Prompt | None = None
    """What the action is waiting for, if it has not finished."""

    def __str__(self) -> str:
        return "\n".join(event["text"] for event in self.events if event["text"])


class _Moment(NamedTuple):
    """The fight after a command, and through `earlier` all that came before."""

    command: str
    state: State
    round: int
    earlier: "_Moment | None"


class _Paused(NamedTuple):
    """A command that has not finished. Nothing of it is in the state yet."""

    command: Command
    players: Players
    need: ChoiceNeeded | DiceNeeded
    events_reported: int


class _Progress(NamedTuple):
    """All that changes in a `Fight`, as one value, so that a failure can simply keep the old one."""

    now: _Moment
    undone: tuple[_Moment, ...] = ()
    paused: _Paused | None = None
    attempts: int = 1  # numbers each command's dice, so that an undo is followed by new ones


class Fight:
    """A fight in progress. Get one from `tussle.load`. A call that raises changes nothing."""

    def __init__(self, scene: Scene, seed: int | None = None) -> None:
        self._scene = scene
        self.seed = secrets.randbelow(10**9) if seed is None else seed
        """The same seed and the same commands give the same fight."""
        self.notices: Sequence[str] = notices(scene)
        """What the encounter holds that has no effect."""
        table = LiveTable(scene, scene.before_the_fight(), self._dice(0))
        open_fight(table, roll_initiative=True)
        self.opening = Report("", [event_view(event) for event in table.events])
        """How the fight began: initiative, and the start of the first turn."""
        self._progress = _Progress(_Moment("", table.state, 1, None))

    @property
    def setup(self) -> View:
        """The map, the combatants' names and sides, and each action's keys."""
        return setup_view(self._scene)

    @property
    def state(self) -> View:
        """The position after the last finished command."""
        now = self._progress.now
        return state_view(ForkingTable(self._scene, now.state), now.round)

    @property
    def prompt(self) -> Prompt | None:
        """What an unfinished command is waiting for."""
        paused = self._progress.paused
        return paused.need.prompt if paused else None

    def actions(self, target: str | None = None) -> list[Offer]:
        """What the active creature can do, with its chances, and what it cannot, with the reason."""
        target = one_of("combatant", target, self._scene.seats) if target else None
        return menu(self._scene, self._progress.now.state, target)

    def odds(self, commands: str) -> Odds:
        """The exact odds of what some commands would lead to from here."""
        now = self._progress.now
        return exact_odds(self._scene, {(now.state, now.round): Fraction(1)}, parse_script(commands, self._scene))

    def run(self, commands: str) -> list[Report]:
        """Carry out a script, whole or not at all. Choices that it leaves open take their defaults."""
        progress, reports = self._progress, []
        for line in parse_script(commands, self._scene):
            progress, report = self._follow(progress, line, players=None)
            reports.append(report)
        self._progress = progress
        return reports

    def submit(self, command: str, *, own_dice: bool = False) -> Report:
        """Carry out one command, pausing with a prompt at each open choice and, with `own_dice`, each roll."""
        lines = parse_script(command, self._scene)
        if len(lines) != 1:
            raise BadInput(f"submit takes one command, not {len(lines)}; run takes any number")
        self._progress, report = self._follow(self._progress, lines[0], Players(own_dice=own_dice))
        return report

    def answer(self, answer: str | None = None) -> Report:
        """Answer the prompt, by default with its default, and go on with the command."""
        if not (paused := self._progress.paused):
            raise Refused("nothing is waiting for an answer")
        answers: tuple[Answer, ...] = (
            *paused.players.answers,
            paused.need.read(answer or paused.need.prompt.default),
        )
        players = paused.players._replace(answers=answers)
        self._progress, report = self._attempt(self._progress, paused.command, players, paused.events_reported)
        return report

    def undo(self) -> Report:
        """Take back the last command, finished or not."""
        return self.submit("undo")

    def redo(self) -> Report:
        """Restore the last command that was undone, with the same dice."""
        return self.submit("redo")

    def _dice(self, attempt: int) -> Random:
        return Random(f"{self.seed}/{attempt}")

    def _follow(self, progress: _Progress, line: Line, players: Players | None) -> tuple[_Progress, Report]:
        with located(line.place):
            if line.command == "undo":
                return _undo(progress)
            if progress.paused:
                prompt = progress.paused.need.prompt
                raise Refused(f"{prompt.who} must first answer, or the command be undone: {prompt.question}")
            if isinstance(line.command, str):
                return _redo(progress)
            return self._attempt(progress, line.command, players)

    def _attempt(
        self, progress: _Progress, command: Command, players: Players | None, reported: int = 0
    ) -> tuple[_Progress, Report]:
        """Run a command from its start, with the answers so far. Its dice are the same on every run."""
        now, need = progress.now, None
        table = LiveTable(self._scene, now.state, self._dice(progress.attempts), players)
        try:
            perform(table, command)
        except Pause as pause:
            assert players
            asked = pause.need
            need = DiceNeeded(asked) if isinstance(asked, RollCall) else ChoiceNeeded(asked, self._scene.names)
            progress = progress._replace(paused=_Paused(command, players, need, len(table.events)))
        else:
            if unused := table.unused_numbers:
                table.note(f"Typed, but not needed: {', '.join(map(str, unused))}.")
            moment = _Moment(str(command), table.state, now.round + table.rounds_begun, now)
            progress = _Progress(moment, attempts=progress.attempts + 1)
        events = [event_view(event) for event in table.events[reported:]]
        return progress, Report(str(command), events, table.succeeded, need.prompt if need else None)


def _undo(progress: _Progress) -> tuple[_Progress, Report]:
    now, undone, paused, attempts = progress
    if paused:
        return _Progress(now, undone, None, attempts + 1), _remark("undo", f"Undone: {paused.command}.")
    if not now.earlier:
        raise Refused("there is nothing to undo")
    return _Progress(now.earlier, (*undone, now), None, attempts), _remark("undo", f"Undone: {now.command}.")


def _redo(progress: _Progress) -> tuple[_Progress, Report]:
    if not progress.undone:
        raise Refused("there is nothing to redo")
    now = progress.undone[-1]
    return progress._replace(now=now, undone=progress.undone[:-1]), _remark("redo", f"Redone: {now.command}.")


def _remark(command: str, text: str) -> Report:
    return Report(command, [event_view(Noted(text))])
