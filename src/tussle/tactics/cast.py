"""Who is in a fight, how each of them plays, and what puts one out of it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from tussle.core.actions import Action, Role
from tussle.core.choices import Kind, Question
from tussle.core.creature import Creature
from tussle.core.forking import ForkingTable
from tussle.core.ruleset import Ruleset
from tussle.core.scene import Scene
from tussle.core.sheet import Sheet
from tussle.core.state import State
from tussle.core.table import Table
from tussle.core.traits import DOWN
from tussle.errors import located
from tussle.spelling import one_of
from tussle.tactics.automatic import automatic
from tussle.tactics.written import AUTO, TacticLine, reaction, tactic_of

EVERYBODY = "all"

_NO_PART_IN_A_DUEL = {
    *("id", "name", "notes", "stat_block"),
    *("at", "initiative", "hp_now", "nonlethal", "conditions", "holds", "hidden"),
}


class Defeat(NamedTuple):
    """A way to be out of the fight: having a condition, at once or at the end of so many of one's turns in a row."""

    condition: str
    rounds: int = 0

    def __str__(self) -> str:
        return f"{self.condition}:{self.rounds}" if self.rounds else self.condition


def usual_defeats(ruleset: Ruleset) -> list[Defeat]:
    return [
        Defeat(one.name) for one in sorted(ruleset.conditions, key=lambda one: one.name != DOWN.name) if one.defeats
    ]


class Cast:
    """`auto` hands some sides or combatants to the automatic player, whatever their tactics; or `all` of them."""

    def __init__(self, scene: Scene, auto: Sequence[str], ends: Sequence[Defeat]) -> None:
        self.scene, self.texts = scene, _tactic_texts(scene, auto)
        self.automatic = {
            name: without
            for name, lines in self.texts.items()
            if (without := automatic(lines, scene.ruleset)) is not None
        }
        self.written = {
            name: [] if name in self.automatic else tactic_of(name, lines, scene) for name, lines in self.texts.items()
        }
        self._at_once = frozenset(condition for condition, rounds in ends if not rounds)
        self._in_time = [(condition, rounds) for condition, rounds in ends if rounds]
        self._usual: dict[str, Sequence[TacticLine]] = {}
        self._like: dict[str, str] = {}

    def is_out(self, creature: Creature) -> bool:
        return not self._at_once.isdisjoint(creature.status.keys)

    def chance_to_be_counted_out(self, creature: Creature) -> float:
        """As its turn ends. A count of rounds is not in a posture, so it is taken as a chance in each."""
        return max((1 / rounds for name, rounds in self._in_time if name in creature.status.keys), default=0)

    def reaction(self, table: Table, question: Question[Any], default: Any) -> Any:
        """As its tactic has it. The automatic player starts from that of the game."""
        return reaction(self.lines(question.who), table.creatures[question.who], question, default)

    def lines(self, name: str) -> Sequence[TacticLine]:
        if name in self.automatic and name not in self._usual:
            self._usual[name] = tactic_of(name, self.scene.ruleset.tactic, self.scene)
        return self._usual.get(name) or self.written[name]

    @cached_property
    def declaring(self) -> Action | None:
        """The action that commits a creature to a command, where a strike is refused without it."""
        ruleset, table = self.scene.ruleset, ForkingTable(self.scene, self.scene.before_the_fight())
        commits = (one for one in ruleset.actions if one.any_turn and one.subject and one.subject.kind is Kind.COMMAND)
        pair = list(table.creatures.values())[:2]
        if not (action := next(commits, None)) or len(pair) < 2:
            return None
        refused = [one for one in ruleset.with_role(Role.STRIKE) if one.aim and one.obstacle(*pair)]
        table.interjecting = True
        return action if any(not one.obstacle(*pair) for one in refused) else None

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
