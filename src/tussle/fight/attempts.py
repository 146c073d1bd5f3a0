"""Trying a command at a live table: it finishes, or pauses for an answer and is later run again from its start."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from random import Random
from typing import NamedTuple

from tussle.core.actions import Command
from tussle.core.grammar import Handover, Override, parse_line
from tussle.core.live import Answer, LiveTable, Pause, Players
from tussle.core.performing import perform
from tussle.core.replaying import Told
from tussle.core.rolls import Result
from tussle.core.scene import Scene
from tussle.core.state import State
from tussle.errors import Refused, TussleError
from tussle.fight import overrides
from tussle.fight.journal import Record
from tussle.fight.prompts import ChoiceNeeded, DiceNeeded, needed
from tussle.fight.snapshots import carried_over
from tussle.fight.views import View, event_view


class Attempt(NamedTuple):
    """The next command of a fight. Its dice are the same however often it is run."""

    scene: Scene
    state: State
    head: Record
    seed: int
    seen: Sequence[Told] = ()  # rolls and choices to let stand

    def make(
        self, command: Command | Override | Handover, players: Players | None, reported: int = 0
    ) -> tuple[Record, LiveTable]:
        """Its record, which lacks only the position, and the table as it left it."""
        table, need = self._run(command, players)
        head, events = self.head, [event_view(event) for event in table.events[reported:]]
        record = Record(
            head.revision + 1, "pause", str(command), events, head.now, head.attempts, head.undo, table.succeeded
        )
        if not need or not players:
            return record._replace(kind="command", now=record.revision, attempts=head.attempts + 1, undo=None), table
        if need.prompt.options and not table.committed:
            self._see_a_way_on(command, players, need.prompt.options)
        answers = [answer._asdict() if isinstance(answer, Result) else answer for answer in players.answers]
        pending = {"prompt": asdict(need.prompt), "answers": answers, "own_dice": players.own_dice}
        return record._replace(pending={**pending, "reported": len(table.events), "seen": self.seen}), table

    def resume(self, text: str | None, told: Sequence[View]) -> tuple[Record, LiveTable] | None:
        """Make the paused one again, with one more answer. `told` is what it has reported so far.

        Returns nothing if its rule has changed since, so that it no longer comes to the same rolls and question.
        """
        if not (pending := self.head.pending):
            raise Refused("nothing is waiting for an answer")
        try:
            command, players = self._paused()
            table, need = self._run(command, players)
        except TussleError:
            return None
        if (
            not need
            or need.prompt.key != pending["prompt"]["key"]
            or _rolls(map(event_view, table.events)) != _rolls(told)
        ):
            return None
        answers = [*players.answers, need.read(text or need.prompt.default)]
        return self.make(command, players._replace(answers=answers), len(table.events))

    def so_far(self) -> LiveTable:
        """The table as the paused one has left it."""
        return self._run(*self._paused())[0]

    def _paused(self) -> tuple[Command | Handover, Players]:
        command, pending = parse_line(self.head.command, self.scene), self.head.pending
        assert isinstance(command, Command | Handover)
        assert pending
        answers: list[Answer] = [Result(**one) if isinstance(one, dict) else one for one in pending["answers"]]
        return command, Players(answers, pending["own_dice"])

    def _run(
        self, command: Command | Override | Handover, players: Players | None
    ) -> tuple[LiveTable, ChoiceNeeded | DiceNeeded | None]:
        scene, state, dice = self.scene, self.state, Random(f"{self.seed}/{self.head.attempts}")
        table: LiveTable
        if isinstance(command, Override):
            staged = overrides.new_scene(scene, command)
            overrides.carry_out(table := LiveTable(staged, carried_over(state, scene, staged), dice), command, scene)
            return table, None
        try:
            if isinstance(command, Handover):
                from tussle.fight.handing_over import HandedOverTable  # it needs NumPy, which is slow to import

                table = handed_over = HandedOverTable(scene, state, dice, players, command)
                table.replay(self.seen)
                handed_over.play()
            else:
                (table := LiveTable(scene, state, dice, players)).replay(self.seen)
                perform(table, command)
        except Pause as pause:
            return table, needed(pause, scene)
        if unused := [*table.unused_numbers, *([f"a bonus of {table.unused_bonus}"] if table.unused_bonus else ())]:
            table.note(f"Typed, but not needed: {', '.join(map(str, unused))}.")
        return table, None

    def _see_a_way_on(self, command: Command | Override | Handover, players: Players, options: Sequence[str]) -> None:
        """Refuse now, rather than ask a question to which every answer is refused."""
        refusals = []
        for option in options:
            try:
                self._run(command, players._replace(answers=[*players.answers, option]))
            except Refused as refusal:
                refusals.append(refusal)
            else:
                return
        raise refusals[0]


def _rolls(events: Iterable[View]) -> list[tuple[str, int]]:
    return [(event["who"], event["total"]) for event in events if event["type"] == "rolled"]
