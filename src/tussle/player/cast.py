"""Who is in a fight, how each of them plays, and what puts one out of it."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import Any

from tussle.core.choices import Question
from tussle.core.creature import Creature
from tussle.core.forking import ForkingTable
from tussle.core.scene import Scene
from tussle.core.sheet import Sheet
from tussle.core.state import Gauge, State
from tussle.core.table import Table
from tussle.tactics.automatic import Without
from tussle.tactics.written import TacticLine, reaction

_NO_PART_IN_A_DUEL = {"id", "name", "at", "initiative", "notes", "hp_now", "nonlethal", "conditions", "holds", "hidden"}


class Cast:
    """`ends` has the conditions that put a creature out, each with the rounds for which it must last."""

    def __init__(
        self,
        scene: Scene,
        automatic: Mapping[str, Without],
        written: Mapping[str, Sequence[TacticLine]],
        ends: Sequence[tuple[str, int]],
    ) -> None:
        self.scene, self.automatic, self.written = scene, automatic, written
        self._at_once = frozenset(condition for condition, rounds in ends if not rounds)
        self._in_time = [(condition, rounds) for condition, rounds in ends if rounds]
        self._floors: dict[str, int] = {}
        self._like: dict[str, str] = {}

    def is_out(self, creature: Creature) -> bool:
        return not self._at_once.isdisjoint(creature.status.keys)

    def life(self, name: str, state: State) -> int:
        """How much more damage would put it out."""
        return state.gauge(self.scene.seats[name], Gauge.NET) - self.floor(name)

    def floor(self, name: str) -> int:
        """The most hit points at which it is out, which is 0 in most games."""
        if name not in self._floors:
            seat, start = self.scene.seats[name], self.scene.before_the_fight()
            table, most = ForkingTable(self.scene, start), self.scene.sheets[seat].hp

            def stands(hp: int) -> bool:
                table.reset(start.with_health((*start.hp[:seat], hp, *start.hp[seat + 1 :]), (0,) * len(start.hp)))
                return not self.is_out(table.creatures[name])

            possible = range(-3 * most - 50, most)
            self._floors[name] = possible.start + bisect_left(possible, True, key=stands) - 1
        return self._floors[name]

    def chance_to_be_counted_out(self, creature: Creature) -> float:
        """As its turn ends. A count of rounds is not in a posture, so it is taken as a chance in each."""
        return max((1 / rounds for name, rounds in self._in_time if name in creature.status.keys), default=0)

    def reaction(self, table: Table, question: Question[Any], default: Any) -> Any:
        return reaction(self.written[question.who], table.creatures[question.who], question, default)

    def pairings(self, state: State) -> int:
        """How many different duels the automatic player could have to search."""
        kinds = {self.like(name) for name in state.order}
        sides = {sheet.id: sheet.side or sheet.id for sheet in self.scene.sheets}
        return sum(sides[one] != sides[other] for one in kinds & self.automatic.keys() for other in kinds) or 1

    def like(self, name: str) -> str:
        """The first combatant of its side that has the same numbers, and plays the same way."""
        if name not in self._like:
            wanted = self._likeness(self.scene.sheets[self.scene.seats[name]])
            self._like[name] = next(sheet.id for sheet in self.scene.sheets if self._likeness(sheet) == wanted)
        return self._like[name]

    def _likeness(self, sheet: Sheet) -> list[object]:
        numbers = [value for field, value in sheet if field not in _NO_PART_IN_A_DUEL]
        return [sheet.side or sheet.id, self.automatic.get(sheet.id), *numbers]
