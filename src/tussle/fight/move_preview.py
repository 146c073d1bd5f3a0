"""What a move would bring about, found by trying it with every reaction declined."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from typing import NamedTuple, cast

from tussle.core.actions import Command
from tussle.core.choices import Option, Question
from tussle.core.events import Change, HoldChanged
from tussle.core.forking import ForkingTable
from tussle.core.grid import Cell, Space, spell_cell
from tussle.core.performing import interruptions_of, perform
from tussle.core.scene import Scene
from tussle.core.state import State
from tussle.core.walking import TO, preview_walk
from tussle.errors import BadInput, Refused

_MOST_BRANCHES = 60


class MovePreview(NamedTuple):
    path: list[Cell]  # without the start
    cost: int
    threats: list[str]
    provokes: bool
    warnings: list[str]
    refusal: str | None


class _Trial(ForkingTable):
    def __init__(self, scene: Scene, state: State) -> None:
        super().__init__(scene, state)
        self.notes: list[str] = []
        self.ended: list[HoldChanged] = []

    def note(self, text: str | Callable[[], str]) -> None:
        if isinstance(text, str):
            self.notes.append(text)

    def emit(self, event: Change) -> None:
        if isinstance(event, HoldChanged) and not event.after and not self._rehearsing:
            self.ended.append(event)
        super().emit(event)

    def afterwards(self, follow_up: Callable[[], object]) -> None:
        """A hazard is named, but not rolled."""

    def choose(self, question: Question[Option]) -> Option:
        if question.choice.reaction:
            for declined in (None, False):
                if any(option is declined for option in question.legal()):
                    return cast("Option", declined)
        return super().choose(question)


def preview_move(scene: Scene, state: State, to: Cell) -> MovePreview | None:
    """For the active creature, if it has a way there within its speed."""
    table = _Trial(scene, state)
    if not (walk := preview_walk(table.creatures[state.turn], to)):
        return None
    if not scene.ruleset.walk:
        return MovePreview(*walk, [], None)
    command = Command(state.turn, scene.ruleset.walk, answers={TO.name: spell_cell(to)})
    try:
        outcomes = _tried(table, state, command, walk.path)
    except (Refused, BadInput) as refusal:
        return MovePreview(*walk, [], refusal.reason)
    return MovePreview(*walk, [*_interruptions(table, state, command), *outcomes], None)


def _tried(table: _Trial, state: State, command: Command, path: list[Cell]) -> list[str]:
    """What happens only on some rolls is marked so."""

    def attempt() -> None:
        table.ended = []
        perform(table, command)

    branches = [
        dict.fromkeys([*_hazards(table, state, path), *(event.tell() for event in table.ended)])
        for _ in islice(table.branches(state, attempt), _MOST_BRANCHES)
    ]
    counts = Counter(warning for branch in branches for warning in branch)
    return [warning if count == len(branches) else f"On some rolls, {warning}" for warning, count in counts.items()]


def _hazards(table: _Trial, start: State, path: list[Cell]) -> Iterable[str]:
    mover, terrain = table.creatures[start.turn], table.scene.grid.terrain

    def under(at: Cell) -> list[str]:
        cells = mover.grid.cells(Space(at, mover.span))
        known = [terrain.hazards[cell] for cell in cells if cell in terrain.hazards]
        return known + [f"hidden {terrain.hidden[cell].name}" for cell in cells if cell in terrain.hidden]

    met = under(start.bodies[table.scene.seats[mover.id]].at)
    for at in path[: path.index(mover.at) + 1] if mover.at in path else ():
        for name in (here := under(at)):
            if name not in met:
                stops = ", and stops there" if at == mover.at != path[-1] else ""
                yield f"{mover} enters the {name} at {spell_cell(at)}{stops}."
        met = here


def _interruptions(table: _Trial, state: State, command: Command) -> list[str]:
    """What each rule that comes before the move has to say, and what its trait means."""
    table.reset(state)
    table.take_up(command)
    mover, warnings = table.creatures[state.turn], []
    for trait, interruption in interruptions_of(mover, command):
        table.notes = []
        table.rehearse(partial(interruption.rule, mover, command))
        warnings += [" ".join([*table.notes, trait.summary])] if table.notes else []
    return warnings
