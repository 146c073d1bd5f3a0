"""What an analysis is about: an encounter, everybody's tactics, and how the fight can end."""

from __future__ import annotations

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from tussle.catalog import AddonSource, Extension
from tussle.core.forking import ForkingTable
from tussle.core.scene import Scene
from tussle.core.state import State
from tussle.core.traits import DOWN
from tussle.core.turns import open_fight
from tussle.errors import BadInput, located
from tussle.files.encounters import Source, is_save, load_scene, saved_scene
from tussle.player.cast import Cast
from tussle.player.player import Player
from tussle.spelling import one_of, quoted, slug, unknown, whole_number
from tussle.tactics.automatic import automatic
from tussle.tactics.written import AUTO, tactic_of

NEVER = "never"
EVERYBODY = "all"
_MEANING_DOWN = ("dead", "dying", "unconscious", "killed", "defeated")  # as people write it, for a hint
_LONGEST_STREAK = 20


class End(NamedTuple):
    """A way to be out of the fight: having a condition, at once or at the end of so many of one's turns in a row."""

    condition: str
    rounds: int = 0

    def __str__(self) -> str:
        return f"{self.condition}:{self.rounds}" if self.rounds else self.condition


class Ending(NamedTuple):
    winner: str | None  # None for a draw
    how: str


class Goal(NamedTuple):
    who: str
    condition: str


@dataclass(frozen=True)
class Assumptions:
    """What a result rests on, besides the encounter's numbers."""

    ruleset: str
    addons: Sequence[str]
    options: Mapping[str, Any]
    """Those that differ from their defaults."""
    tactics: Mapping[str, Sequence[str]]
    until: Sequence[str]
    """A side has lost when each of its members has one of these conditions."""


class Study:
    """It pickles as its encounter, so that it can be sent to another process or machine."""

    def __init__(
        self,
        encounter: Source,
        addons: Sequence[AddonSource] = (),
        until: str | None = None,
        start: State | None = None,
        auto: str | Sequence[str] = (),
        round_number: int = 1,
    ) -> None:
        """`auto` hands some sides or combatants to the automatic player, whatever their tactics; or `all` of them.

        `round_number` is that of `start`.
        """
        if is_save(encounter):
            from tussle.fight.running import position_of  # slow to import, and most studies are of encounters
            from tussle.fight.starting import load

            with load(encounter, addons=addons) as fight:
                _, scene, start, round_number = position_of(fight)
        else:
            scene = (
                saved_scene(dict(encounter), addons)
                if start and isinstance(encounter, Mapping)
                else load_scene(encounter, addons)
            )
        self.scene = scene
        self.addons, self.until = tuple(addons), until
        self.start = start or scene.before_the_fight()
        self.auto, self.round = (auto,) if isinstance(auto, str) else tuple(auto), max(round_number, 1)
        self.tactic_texts = _tactic_texts(scene, self.auto)
        self.automatic = {
            name: without
            for name, lines in self.tactic_texts.items()
            if (without := automatic(lines, scene.ruleset)) is not None
        }
        """Those whom the automatic player plays. They have no written tactic."""
        self.tactics = {
            name: [] if name in self.automatic else tactic_of(name, lines, scene)
            for name, lines in self.tactic_texts.items()
        }
        self.last_distinct_round = max(
            (one.settled_from for lines in self.tactics.values() for one in lines), default=1
        )
        """To the tactics, every later round is like this one."""
        self.sides = list(
            dict.fromkeys(sheet.side or sheet.id for sheet in scene.sheets if sheet.id in self.start.order)
        )
        with located("until"):
            self.ends = _ends(until, scene)
        if len(self.sides) < 2 and self.ends:
            raise BadInput("everybody is on one side, so there is no fight to analyse")

    @cached_property
    def player(self) -> Player:
        table = ForkingTable(self.scene, self.start)
        if not self.start.turn:
            next(table.branches(self.start, lambda: open_fight(table, roll_initiative=False)))
        return Player.for_many_fights(Cast(self.scene, self.automatic, self.tactics, self.ends), table.state)

    @property
    def portable(self) -> bool:
        """Whether another process can load it: not if an add-on exists only as an object in this one."""
        return not any(isinstance(addon, Extension) for addon in self.addons)

    def __reduce__(self) -> tuple[Any, ...]:
        return Study, (self.scene.document, self.addons, self.until, self.start, self.auto, self.round)

    @property
    def document(self) -> dict[str, Any]:
        """A copy of the encounter, to make variations from."""
        if self.start.turn:
            raise BadInput("a saved fight cannot be varied; give its encounter, or change it with set and analyse that")
        return copy.deepcopy(self.scene.document)

    @property
    def assumptions(self) -> Assumptions:
        scene, fields = self.scene, type(self.scene.options).model_fields
        changed = {name: value for name, value in scene.options if value != fields[name].default}
        return Assumptions(
            scene.ruleset.name,
            list(scene.ruleset.addons),
            {name: value if isinstance(value, int) else str(value) for name, value in changed.items()},
            self.tactic_texts,
            [str(end) for end in self.ends],
        )

    def goal(self, text: str) -> Goal:
        with located("goal"):
            match text.split():
                case [who, condition]:
                    conditions = self.scene.ruleset.condition
                    if slug(condition) in _MEANING_DOWN and slug(condition) not in conditions:
                        raise unknown("condition", condition, conditions, dict.fromkeys(_MEANING_DOWN, DOWN.name))
                    return Goal(one_of("combatant", who, self.scene.seats), one_of("condition", condition, conditions))
            raise BadInput(f"write it as 'ID CONDITION', such as '{self.scene.sheets[-1].id} down', not {quoted(text)}")


def _tactic_texts(scene: Scene, auto: Sequence[str]) -> dict[str, Sequence[str]]:
    known = [*(sheet.side for sheet in scene.sheets if sheet.side), *scene.seats, EVERYBODY]
    with located(AUTO):
        chosen = {one_of("side or combatant", name, known) for name in auto}
    texts: dict[str, Sequence[str]] = {sheet.id: list(sheet.tactic or scene.ruleset.tactic) for sheet in scene.sheets}
    for sheet in scene.sheets:
        # One that is automatic already keeps its `without=`.
        if chosen & {sheet.id, sheet.side, EVERYBODY} and automatic(texts[sheet.id], scene.ruleset) is None:
            texts[sheet.id] = [AUTO]
    return texts


def _ends(until: str | None, scene: Scene) -> list[End]:
    conditions = scene.ruleset.condition
    if until is None:
        return [
            End(one.name) for one in sorted(conditions.values(), key=lambda one: one.name != DOWN.name) if one.defeats
        ]
    ends = []
    for entry in until.split(","):
        name, colon, rounds = entry.partition(":")
        end = End(one_of("condition", name, [*conditions, NEVER]), whole_number(rounds) if colon else 0)
        if not 0 <= end.rounds <= _LONGEST_STREAK:
            raise BadInput(f"the rounds must be from 1 to {_LONGEST_STREAK}, not {end.rounds}")
        ends += [end] * (end.condition != NEVER)
    return ends
