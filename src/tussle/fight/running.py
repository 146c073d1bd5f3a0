"""A fight in progress."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from os import PathLike
from pathlib import Path
from random import Random
from types import TracebackType
from typing import Any, NamedTuple, Self

from tussle.catalog import AddonSource
from tussle.core.actions import Command
from tussle.core.events import Event
from tussle.core.forking import ForkingTable
from tussle.core.grammar import Handover, LateBonus, parse_line, split_script
from tussle.core.live import LiveTable, Players
from tussle.core.replaying import Replay
from tussle.core.scene import Scene
from tussle.core.state import State
from tussle.core.turns import open_fight
from tussle.errors import BadInput, Conflict, Refused, TussleError, located
from tussle.fight import rewinding
from tussle.fight.answer_odds import AnswerOdds, answer_odds
from tussle.fight.attempts import Attempt
from tussle.fight.exact import Odds, exact_odds
from tussle.fight.journal import Journal, Record
from tussle.fight.late_bonus import with_bonus
from tussle.fight.map_edits import with_found_hazards
from tussle.fight.menu import Offer, menu
from tussle.fight.prompts import Prompt
from tussle.fight.snapshots import carried_over, restore, snapshot
from tussle.fight.views import View, event_view, setup_view, state_view
from tussle.files.encounters import notices, saved_scene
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
    revision: int = 0

    def __str__(self) -> str:
        return "\n".join(event["text"] for event in self.events if event["text"])


class Position(NamedTuple):
    encounter: int  # its number in the journal
    scene: Scene
    state: State
    round: int


class Step(NamedTuple):
    """A finished command, and the position that it led to."""

    command: str
    events: Sequence[Event]
    succeeded: bool | None
    state: State
    round: int


def _report(record: Record) -> Report:
    stored = record.pending and record.pending["prompt"]
    prompt = Prompt(**{**stored, "options": tuple(stored["options"])}) if stored else None
    return Report(record.command, record.events, record.succeeded, prompt, record.revision)


def begin(scene: Scene, seed: int, addons: Sequence[AddonSource]) -> "Fight":
    """A new fight, held in memory until it is saved."""
    table = LiveTable(scene, scene.before_the_fight(), Random(f"{seed}/0"))
    open_fight(table, roll_initiative=True)
    return fight_of(scene, seed, addons, [Step("", table.events, None, table.state, 1)])


def fight_of(scene: Scene, seed: int, addons: Sequence[AddonSource], steps: Sequence[Step]) -> "Fight":
    """A fight in memory that has come this far. The first step tells how it began."""
    journal = Journal.in_memory()
    encounter = journal.add_encounter(scene.document, seed)
    for number, step in enumerate(steps):
        position = Position(encounter, scene, step.state, step.round)
        events = [event_view(event) for event in step.events]
        record = Record(number, "command" if number else "start", step.command, events, now=number, attempts=number + 1)
        journal.append(record._replace(succeeded=step.succeeded, position=_stored(position)))
    return Fight(journal, addons, position)


def _stored(position: Position) -> dict[str, Any]:
    return {"encounter": position.encounter, "round": position.round, "state": snapshot(position.state, position.scene)}


class Fight:
    """A fight in progress. Get one from `tussle.load`. A call that raises changes nothing.

    Every call that changes it takes a `revision`, by default the last that this object saw, and is refused with
    `Conflict` if the fight has moved on since. One that repeats an earlier `request` id gets that one's result.
    """

    def __init__(self, journal: Journal, addons: Sequence[AddonSource], start: Position | None = None) -> None:
        self._journal, self._addons = journal, addons
        self._scenes = {start.encounter: start.scene} if start else {}
        self.seed: int = journal.encounter(1)[1]
        """The same seed and the same commands give the same fight."""
        self._title = journal.note("title")
        self._head = journal.latest()
        self._now = start or self._position(self._head.now)

    # Looking

    @property
    def setup(self) -> View:
        """The map, the combatants' names and sides, and each action's keys."""
        return setup_view(self._now.scene, self._now.state) | ({"title": self._title} if self._title else {})

    @property
    def state(self) -> View:
        """The position after the last finished command."""
        return state_view(ForkingTable(self._now.scene, self._now.state), self._now.round)

    @property
    def prompt(self) -> Prompt | None:
        """What an unfinished command is waiting for."""
        return _report(self._head).prompt

    @property
    def revision(self) -> int:
        """Goes up by one with every command, answer, undo and redo."""
        return self._head.revision

    @property
    def notices(self) -> list[str]:
        """What the encounter holds that has no effect."""
        return notices(self._now.scene)

    @property
    def path(self) -> Path | None:
        """The file that every step is written to, if there is one."""
        return self._journal.path

    def history(self, since: int = -1) -> list[Report]:
        """Everything after a revision, undone commands included. The first of all tells how the fight began."""
        return [_report(record) for record in self._journal.since(since)]

    def actions(self, target: str | None = None) -> list[Offer]:
        """What the active creature can do, with its chances, and what it cannot, with the reason."""
        _, scene, state, _ = self._now
        return menu(scene, state, one_of("combatant", target, state.order) if target else None)

    def odds(self, commands: str) -> Odds:
        """The exact odds of what some commands would lead to from here."""
        _, scene, state, round_number = self._now
        return exact_odds(scene, {(state, round_number): Fraction(1)}, commands)

    # Acting

    def run(self, commands: str, *, revision: int | None = None, request: str | None = None) -> list[Report]:
        """Carry out a script, whole or not at all. Choices that it leaves open take their defaults."""
        return self._write([partial(self._follow, *line, None) for line in split_script(commands)], revision, request)

    def submit(
        self,
        command: str,
        *,
        own_dice: bool | Sequence[str] = False,
        revision: int | None = None,
        request: str | None = None,
    ) -> Report:
        """Carry out one command, with a prompt at each open choice, and at each roll of those with `own_dice`."""
        if len(lines := split_script(command)) != 1:
            raise BadInput(f"submit takes one command, not {len(lines)}; run takes any number")
        return self._write([lambda: self._follow(*lines[0], Players(own_dice=own_dice))], revision, request)[0]

    def answer(self, answer: str | None = None, *, revision: int | None = None, request: str | None = None) -> Report:
        """Answer the prompt, by default with its default, and go on with the command."""
        return self._write([partial(self._resume, answer)], revision, request)[0]

    def undo(self) -> Report:
        """Take back the last command, finished or not."""
        return self.submit("undo")

    def redo(self) -> Report:
        """Restore the last command that was undone, with the same dice."""
        return self.submit("redo")

    # Keeping

    def save(self, path: str | PathLike[str]) -> None:
        """Write the fight to a new file, and from now on every step as it happens."""
        old, self._journal = self._journal, self._journal.copy_to(Path(path))
        old.close()

    def refresh(self) -> None:
        """Catch up with what other processes have written to the file."""
        self._stand_at(self._journal.latest())

    def close(self) -> None:
        self._journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: type[BaseException] | BaseException | TracebackType | None) -> None:
        self.close()

    # The journal

    def _position(self, revision: int) -> Position:
        stored = self._journal.record(revision).position
        assert stored
        if (number := stored["encounter"]) not in self._scenes:
            with located(str(self.path)):
                self._scenes[number] = saved_scene(self._journal.encounter(number)[0], self._addons)
        return Position(number, scene := self._scenes[number], restore(stored["state"], scene), stored["round"])

    def _stand_at(self, head: Record, position: Position | None = None) -> None:
        if position or head.now != self._head.now:
            self._now = position or self._position(head.now)
        self._head = head

    def _write(
        self, steps: Sequence[Callable[[], tuple[Record, Position | None]]], revision: int | None, request: str | None
    ) -> list[Report]:
        seen = self.revision if revision is None else revision
        before = self._head, self._now, dict(self._scenes)
        try:
            with self._journal.writing():
                self.refresh()
                before = self._head, self._now, dict(self._scenes)
                if request and (earlier := self._journal.made_by(request)):
                    return [_report(record) for record in earlier]
                if seen != self.revision:
                    raise Conflict(f"the fight has moved on from revision {seen} to {self.revision}; look again first")
                reports = []
                for step in steps:
                    record, position = step()
                    self._stand_at(self._journal.append(record, request), position)
                    reports.append(_report(record))
        except BaseException:
            self._head, self._now, self._scenes = before
            raise
        return reports

    # Commands

    def _follow(self, text: str, place: str, players: Players | None) -> tuple[Record, Position | None]:
        with located(place):
            command = parse_line(text, self._now.scene)
            if command == "undo":
                return rewinding.undone(self._journal, self._head), None
            if command == "undo answer":
                return self._after(*rewinding.stepped_back(self._journal, self._head)), None
            if isinstance(command, LateBonus):
                return self._add_bonus(text, command, players)
            if (prompt := self.prompt) and not (command == "redo" and rewinding.can_redo(self._head)):
                raise Refused(f"{prompt.who} must first answer, or the command be undone: {prompt.question}")
            if isinstance(command, str):
                return self._after(*rewinding.redone(self._journal, self._head)), None
            return self._outcome(*self._attempt.make(command, players))

    def _after(self, *records: Record) -> Record:
        """The last of some records, once the others have been written."""
        for record in records[:-1]:
            self._stand_at(self._journal.append(record))
        return records[-1]

    def _add_bonus(self, text: str, bonus: LateBonus, players: Players | None) -> tuple[Record, Position | None]:
        journal, head = self._journal, self._head
        if not (latest := rewinding.latest_command(journal, head)):
            raise Refused("nothing has been rolled yet")
        told = rewinding.told_so_far(journal, latest)
        seen = [*told, *Replay(self._attempt.seen).after(told)]  # the rest, of a run that is itself a repeat
        command = parse_line(latest.command, self._position(journal.record(latest.revision - 1).now).scene)
        if not isinstance(command, Command | Handover):
            raise Refused("the last command has no roll to add to")
        if isinstance(command, Command):
            command = command._replace(dice=(), totals=(), naturals=(), dice_for=None)
        seen, remark = with_bonus(seen, bonus, command.actor, Random(f"{self.seed}/bonus/{head.revision}"))
        pause = latest if latest.pending else rewinding.last_answered(journal, head)
        if players and pause and pause.pending:
            players = Players(own_dice=pause.pending["own_dice"])
        self._stand_at(journal.append(rewinding.withdrawn(journal, head, text, remark)))
        return self._outcome(*self._attempt._replace(seen=seen).make(command, players))

    def _resume(self, answer: str | None) -> tuple[Record, Position | None]:
        told = rewinding.told_so_far(self._journal, self._head) if self._head.pending else []
        if resumed := self._attempt.resume(answer, told):
            return self._outcome(*resumed)
        return rewinding.cancelled(self._head), None

    @property
    def _attempt(self) -> Attempt:
        return Attempt(
            self._now.scene, self._now.state, self._head, self.seed, (self._head.pending or {}).get("seen", ())
        )

    def _outcome(self, record: Record, table: LiveTable) -> tuple[Record, Position | None]:
        """A finished command's record gets the position that it has led to."""
        if record.pending:
            return record, None
        number, scene, _, round_number = self._now
        if (staged := with_found_hazards(table)) is not scene:
            self._scenes[number := self._journal.add_encounter(staged.document, self.seed)] = staged
        position = Position(
            number, staged, carried_over(table.state, table.scene, staged), round_number + table.rounds_begun
        )
        return record._replace(position=_stored(position)), position


def position_of(fight: Fight) -> Position:
    """For the rest of Tussle, which may see what a user of `Fight` does not."""
    return fight._now


def journal_of(fight: Fight) -> Journal:
    return fight._journal


def goes_on_from(fight: Fight, earlier: Fight) -> bool:
    """Whether its history has the last step that was read of `earlier`, which may be closed."""
    if fight.revision < earlier.revision:
        return False
    return json.dumps(fight._journal.record(earlier.revision)) == json.dumps(earlier._head, default=str)


def position_so_far(fight: Fight) -> Position:
    """How far a paused command has got, so that whoever answers its prompt sees what they are answering about."""
    if fight.prompt:
        with suppress(TussleError):  # the rules may have changed since it was saved
            table = fight._attempt.so_far()
            return Position(fight._now.encounter, table.scene, table.state, fight._now.round + table.rounds_begun)
    return fight._now


def state_so_far(fight: Fight) -> View:
    _, scene, state, round_number = position_so_far(fight)
    return state_view(ForkingTable(scene, state), round_number)


def odds_of_answers(fight: Fight) -> AnswerOdds | None:
    """What each answer to the prompt does to the chance of the attempt that it comes up in."""
    if (prompt := fight.prompt) and prompt.options:
        with suppress(TussleError):
            return answer_odds(fight._attempt.so_far(), prompt.options)
    return None


def has_an_answer_to_undo(fight: Fight) -> bool:
    return bool(rewinding.last_answered(fight._journal, fight._head))


def records_of(fight: Fight, since: int = -1) -> list[Record]:
    return fight._journal.since(since)


def hidden_at(fight: Fight, record: Record) -> Sequence[str]:
    """Who was hidden once a record had been made."""
    position = record.position or fight._journal.record(record.now).position
    return position["state"].get("hidden", ()) if position else ()


def pauses_of(fight: Fight) -> list[Record]:
    """The records of the unfinished command, latest first."""
    pauses, record = [], fight._head
    while record.pending:
        pauses.append(record)
        record = fight._journal.record(record.revision - 1)
    return pauses


def has_seen(fight: Fight, request: str) -> bool:
    return bool(fight._journal.made_by(request))
