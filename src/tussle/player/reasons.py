"""Commands, and what comes of them, in words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tussle.core.actions import Command
from tussle.core.creature import Creature
from tussle.core.scene import Scene
from tussle.core.state import Gauge
from tussle.core.table import Table
from tussle.core.wording import deed_in_words
from tussle.spelling import listing

_WORTH_SAYING = 0.12  # the least share of tries in which something happens
_MOST_SAID = 3


def in_words(command: Command, scene: Scene) -> str:
    """Such as `trip ogre, with whip`."""
    is_the_end = command.action is scene.ruleset.next_action
    return "end the turn" if is_the_end else deed_in_words(str(command._replace(actor=None)))


class Facts(NamedTuple):
    """What a reason can mention of one creature."""

    hp: int
    conditions: frozenset[str]
    in_hand: frozenset[str]
    hazard: str | None

    @classmethod
    def of(cls, creature: Creature) -> "Facts":
        hp = creature.table.state.gauge(creature.table.scene.seats[creature.id], Gauge.NET)
        in_hand = frozenset(item.id for item in creature.held_items if not item.broken)
        return cls(hp, frozenset(creature.status.names), in_hand, creature.grid.hazard_in(creature.space))


Position = dict[str, Facts]


def position_at(table: Table) -> Position:
    return {name: Facts.of(table.creatures[name]) for name in table.state.order}


def what_it_does(before: Position, tries: Sequence[Position]) -> list[str]:
    """The damage that some tries of a command dealt on average, and the changes that many of them made."""
    said = []
    for name, was in before.items():
        lost = sum(was.hp - after[name].hp for after in tries) / len(tries)
        if abs(lost) >= 0.5:
            said.append(f"{name} {'takes' if lost > 0 else 'regains'} about {abs(lost):.0f} on average")
    changes = Counter(
        change for after in tries for name in before for change in _changes(name, before[name], after[name])
    )
    for change, count in changes.most_common(_MOST_SAID):
        if (share := count / len(tries)) >= _WORTH_SAYING:
            said.append(change if share == 1 else f"{'usually' if share > 0.6 else 'sometimes'} {change}")
    return said


def _changes(name: str, before: Facts, after: Facts) -> Iterator[str]:
    if after.hazard and after.hazard != before.hazard:
        yield f"{name} ends up in the {after.hazard}"
    if gained := sorted(after.conditions - before.conditions):
        yield f"{name} is left {listing(gained)}"
    if ended := sorted(before.conditions - after.conditions):
        yield f"{name} is no longer {listing(ended, 'or')}"
    yield from (f"{name} loses the use of the {item}" for item in sorted(before.in_hand - after.in_hand))
    yield from (f"{name} has the {item} in hand" for item in sorted(after.in_hand - before.in_hand))
