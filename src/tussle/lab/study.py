"""What an analysis is about: an encounter, everybody's tactics, and how the fight can end."""

from __future__ import annotations

import copy
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple

from tussle.catalog import AddonSource, Extension
from tussle.core.forking import ForkingTable
from tussle.core.scene import Scene
from tussle.core.state import State
from tussle.core.traits import DOWN
from tussle.core.turns import open_fight
from tussle.errors import BadInput, located
from tussle.files.encounters import Source, is_save, load_scene, saved_scene
from tussle.player.crowds import Crowd
from tussle.player.player import Player
from tussle.spelling import one_of, quoted, slug, unknown, whole_number
from tussle.tactics.cast import Cast, Defeat, usual_defeats

if TYPE_CHECKING:
    from tussle.fight.running import Fight, Position

NEVER = "never"
_MEANING_DOWN = ("dead", "dying", "unconscious", "killed", "defeated")  # as people write it, for a hint
_LONGEST_STREAK = 20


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
        encounter: Source | Fight,
        addons: Sequence[AddonSource] = (),
        until: str | None = None,
        start: State | None = None,
        auto: str | Sequence[str] = (),
        round_number: int = 1,
    ) -> None:
        """`auto` hands some sides or combatants to the automatic player, whatever their tactics; or `all` of them.

        `round_number` is that of `start`.
        """
        if not isinstance(encounter, str | PathLike | Mapping) or is_save(encounter):
            _, scene, start, round_number = _position(encounter, addons)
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
        with located("until"):
            self.ends = _ends(until, scene)
        self._take_on(Cast(scene, self.auto, self.ends))
        self.sides = list(
            dict.fromkeys(sheet.side or sheet.id for sheet in scene.sheets if sheet.id in self.start.order)
        )
        if len(self.sides) < 2 and self.ends:
            raise BadInput("everybody is on one side, so there is no fight to analyse")

    def _take_on(self, cast: Cast) -> None:
        self.cast, self.automatic, self.tactics = cast, cast.automatic, cast.written
        self._own = threading.local()
        lines = (line for tactic in self.tactics.values() for line in tactic)
        self.last_distinct_round = max((line.settled_from for line in lines), default=1)
        """To the tactics, every later round is like this one."""

    def handing_over(self, side: str) -> Study:
        """The same, with one more side played by the automatic player."""
        study = object.__new__(Study)
        vars(study).update(vars(self))
        study.auto = (*self.auto, side)
        study._take_on(Cast(self.scene, study.auto, self.ends))
        return study

    @property
    def opening(self) -> State:
        """The start, with the first turn begun."""
        table = ForkingTable(self.scene, self.start)
        if not self.start.turn:
            next(table.branches(self.start, lambda: open_fight(table, roll_initiative=False)))
        return table.state

    @property
    def player(self) -> Player:
        """It has tables of its own, so each thread has one."""
        if not hasattr(self._own, "player"):
            self._own.player = Player.for_many_fights(Crowd(self.cast), self.opening)
        player: Player = self._own.player
        return player

    def search_with(self, runs: int) -> None:
        """Give the player another budget for each duel that it searches, in this thread only."""
        self._own.player = Player(Crowd(self.cast), runs, self.opening)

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
            raise BadInput(
                "a saved fight cannot be varied, but for its options; give its encounter, or change it with set"
            )
        return copy.deepcopy(self.scene.document)

    @property
    def assumptions(self) -> Assumptions:
        scene, fields = self.scene, type(self.scene.options).model_fields
        changed = {name: value for name, value in scene.options if value != fields[name].default}
        return Assumptions(
            scene.ruleset.name,
            list(scene.ruleset.addons),
            {name: value if isinstance(value, int) else str(value) for name, value in changed.items()},
            self.cast.texts,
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


def _position(source: Source | Fight, addons: Sequence[AddonSource]) -> Position:
    from tussle.fight.running import Fight, position_of  # slow to import, and most studies are of encounters
    from tussle.fight.starting import load

    if isinstance(source, Fight):
        return position_of(source)
    with load(source, addons=addons) as fight:
        return position_of(fight)


def _ends(until: str | None, scene: Scene) -> list[Defeat]:
    conditions = scene.ruleset.condition
    if until is None:
        return usual_defeats(scene.ruleset)
    ends = []
    for entry in until.split(","):
        name, colon, rounds = entry.partition(":")
        end = Defeat(one_of("condition", name, [*conditions, NEVER]), whole_number(rounds) if colon else 0)
        if not 0 <= end.rounds <= _LONGEST_STREAK:
            raise BadInput(f"the rounds must be from 1 to {_LONGEST_STREAK}, not {end.rounds}")
        ends += [end] * (end.condition != NEVER)
    return ends
