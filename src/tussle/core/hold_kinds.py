"""Holds as a ruleset declares them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any

from tussle.core.declarations import expect_list
from tussle.core.traits import Condition

if TYPE_CHECKING:
    from tussle.core.creature import Creature


def _parted_or_disabled(holder: Creature, target: Creature) -> str | None:
    if holder.distance_to(target) > 1:
        return "they are parted"
    return f"{holder} is {holder.status.disabled_by[0].name}" if holder.status.disabled_by else None


@dataclass(frozen=True, eq=False)
class HoldKind:
    name: str
    summary: str
    _: KW_ONLY
    on_holder: Sequence[Condition] = ()
    on_target: Sequence[Condition] = ()
    within: HoldKind | None = None
    """The hold that this one tightens, and ends with."""
    stands_alone: bool = False
    """It needs no grapple, so a sheet that lists its target's conditions starts in it rather than in the main hold."""
    upkeep: str = ""
    """The action that keeps it. From the turn after it was taken, it lapses if a turn ends without that."""
    at_reach: bool = False
    """It can be kept from as far as the holder reaches, and not only from beside the target."""
    hands: int = 0
    """How many of the holder's hands it takes up."""
    ages_by_round: bool = False
    """It ages as each round opens, rather than as its holder's turn starts."""
    oldest: int = 1
    """Its age stops here, the last that makes a difference, so that positions recur."""
    breaks: Callable[[Any, Any], str | None] = _parted_or_disabled
    """Why the hold cannot go on, given the holder and the target."""
    restrains: bool = True
    """Off, the holder is not among the target's `holders`, and is not kept out of its square."""
    taken: Callable[[Any, Any], None] | None = None
    """What happens to the two when it begins, for whatever reason."""
    ended: Callable[[Any, Any], None] | None = None
    """What happens to the two when it ends, for whatever reason."""

    def __post_init__(self) -> None:
        expect_list(self, "on_holder", Condition)
        expect_list(self, "on_target", Condition)
