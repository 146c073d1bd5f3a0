"""Where a trait can take part in the rules of any d20 game. See docs/addons.md."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from tussle.core.actions import Action
from tussle.core.grid import Cell
from tussle.core.hazards import move_along
from tussle.core.hooks import Moment, Step
from tussle.rulesets.d20.sheet import Ability

if TYPE_CHECKING:
    from tussle.core.profiles import Profile
    from tussle.rulesets.d20.creature import D20Creature
    from tussle.rulesets.d20.weapons import Weapon

# Moments


@Moment
def has_hit(attacker: D20Creature, target: D20Creature, weapon: Weapon) -> None:
    """Its attack has hit, and dealt its damage."""


@Moment
def has_knocked_down(attacker: D20Creature, target: D20Creature, maneuver: str) -> None:
    """Its trip or overrun has made the target fall."""


@Moment
def has_grappled(holder: D20Creature, target: D20Creature, then: str) -> None:
    """It has won a check to take a hold or to keep it. `then` is what it is about to do with one that it had."""


@Moment
def has_destroyed(attacker: D20Creature, bearer: D20Creature, excess: int) -> None:
    """Its sunder has destroyed an item, with so much damage left over."""


@Moment
def takes_an_opportunity(defender: D20Creature) -> None:
    """It has spent an attack of opportunity, and is about to make it."""


@Moment
def has_walked(mover: D20Creature, path: Sequence[Cell]) -> None:
    """It has followed a path under its own power."""


# Steps


@Step
def opportunities_in_a_round(profile: Profile) -> int:
    """How many attacks of opportunity it has."""
    return 1


@Step
def attack_ability(profile: Profile, weapon: Weapon) -> Ability:
    """The ability that it attacks with."""
    return Ability.DEX if weapon.ranged else Ability.STR


@Step
def extra_reach(attacker: D20Creature) -> int:
    """How much farther than usual its melee attacks reach."""
    return 0


@Step
def other_opportunities(defender: D20Creature, provoker: D20Creature) -> Sequence[Action]:
    """What else it can do as an attack of opportunity, beside the game's own actions."""
    return ()


@Step
def may_answer(defender: D20Creature, provoker: D20Creature) -> bool:
    """Whether it would make an attack of opportunity on this creature, given the chance."""
    return True


@Step
def maneuvers_as_opportunities(defender: D20Creature) -> Sequence[str]:
    """The maneuvers that can stand in for its attack of opportunity."""
    return ()


@Step
def provokes_by(attacker: D20Creature, maneuver: str) -> bool:
    """Whether a maneuver gives its target an attack of opportunity first, in a game where they do."""
    return True


@Step
def can_be_avoided(attacker: D20Creature) -> bool:
    """Whether the target of its overrun may step aside."""
    return True


@Step
def immunity(target: D20Creature, maneuver: str) -> str | None:
    """Why a maneuver cannot work on it at all."""
    return None


@Step
def move_by_force(attacker: D20Creature, maneuver: str, target: D20Creature, path: Sequence[Cell], how: str) -> None:
    """Take the target of a maneuver along a path, which provokes nothing. `how` is for the log."""
    move_along(target, path, how)


@Step
def set_out(mover: D20Creature, path: Sequence[Cell], go: Callable[[], None]) -> None:
    """Take a walk of its own choosing. `go` pays for that, and follows the path."""
    go()


def unprovoking(name: str) -> Callable[..., bool]:
    """The change to `provokes_by` that spares one maneuver."""
    return lambda usual, attacker, maneuver: maneuver != name and usual(attacker, maneuver)
