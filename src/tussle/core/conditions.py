"""Conditions and holds as a ruleset declares them, and what a set of conditions adds up to."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum
from typing import TYPE_CHECKING, Any

from tussle.core.modifiers import Modifier

if TYPE_CHECKING:
    from tussle.core.creature import Creature


@dataclass(frozen=True, eq=False)
class Condition:
    """Conditions go by name, so a game can declare its own version of one that its family shares."""

    name: str
    summary: str
    _: KW_ONLY
    modifiers: Mapping[Enum, int] = field(default_factory=dict)
    """What it adds to each of the ruleset's own statistics."""
    implies: tuple[Condition, ...] = ()
    supersedes: tuple[Condition, ...] = ()
    when: Callable[[Any], bool] | None = None
    """Derives it from the creature's own hit points, counters or items, or from holds; never from conditions."""
    disables: bool = False
    """The creature can take only the actions that work `despite` this condition."""
    roots: bool = False
    """The creature cannot move itself."""
    until_first_turn: bool = False
    """When a sheet lists it, it ends as the creature's first turn starts."""
    minor: bool = False
    """Bookkeeping rather than one of the game's named conditions: shown only among the effects."""
    quiet: bool = False
    """The log does not mention its start and end."""


DOWN = Condition("down", "Out of the fight: unconscious, dying or dead.", disables=True)


def _parted_or_disabled(holder: Creature, target: Creature) -> str | None:
    if holder.distance_to(target) > 1:
        return "they are parted"
    return f"{holder} is {holder.status.disabled_by[0].name}" if holder.status.disabled_by else None


@dataclass(frozen=True, eq=False)
class HoldKind:
    name: str
    summary: str
    _: KW_ONLY
    on_holder: tuple[Condition, ...] = ()
    on_target: tuple[Condition, ...] = ()
    within: HoldKind | None = None
    """The hold that this one tightens, and ends with."""
    stands_alone: bool = False
    """It needs no grapple, so a sheet that lists its target's conditions starts in it rather than in the main hold."""
    upkeep: str = ""
    """The action that keeps it. From the turn after it was taken, it lapses if a turn ends without that."""
    hands: int = 0
    """How many of the holder's hands it takes up."""
    ages_by_round: bool = False
    """It ages as each round opens, rather than as its holder's turn starts."""
    oldest: int = 1
    """Its age stops here, the last that makes a difference, so that positions recur."""
    breaks: Callable[[Any, Any], str | None] = _parted_or_disabled
    """Why the hold cannot go on, given the holder and the target."""
    ended: Callable[[Any, Any], None] | None = None
    """What happens to the two when it ends, for whatever reason."""


class Status:
    """All that follows from having some conditions. Creatures with the same ones share a status."""

    def __init__(self, direct: Iterable[str], declared: Mapping[str, Condition]) -> None:
        found = list(dict.fromkeys(direct))
        for name in found:  # grows as we go, to take in what the implied ones imply
            found.extend(implied.name for implied in declared[name].implies if implied.name not in found)
        superseded = {weaker.name for name in found for weaker in declared[name].supersedes}
        ordered = [declared[name] for name in found if name not in superseded]
        self.conditions = frozenset(found) - superseded
        self.names = sorted(condition.name for condition in ordered if not condition.minor)
        self.disabled_by = [condition for condition in ordered if condition.disables]
        self.rooted_by = [condition for condition in ordered if condition.roots]
        self.modifiers: dict[Enum, list[Modifier]] = {}
        for condition in ordered:
            for statistic, value in condition.modifiers.items():
                self.modifiers.setdefault(statistic, []).append(Modifier(condition.name, value, condition.name))
