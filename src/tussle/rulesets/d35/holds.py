"""Grapples and pins: what they do to the creatures in them, and when they end."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tussle.core.forcing import step_clear
from tussle.core.hold_kinds import HoldKind
from tussle.core.hooks import enters, turn_ends, turn_starts
from tussle.core.traits import Condition, Trait
from tussle.rulesets.d20.conditions import OFF_GUARD
from tussle.rulesets.d20.srd.conditions import DEAD

if TYPE_CHECKING:
    from tussle.rulesets.d35.creature import D35Creature

GRAPPLED = Condition(
    "grappled",
    "Cannot walk, threatens nothing, and has no Dexterity bonus to AC except against those it grapples. "
    "It can attack only them, at −4: unarmed, or with a light weapon or one natural weapon.",
    roots=True,
    ends_with_the_fight=True,
)
PINNED = Condition(
    "pinned",
    "Can only try to escape. It has no Dexterity bonus to AC, and −4 AC against all but its pinner.",
    implies=(GRAPPLED, OFF_GUARD),
    disables=True,
    roots=True,
    ends_with_the_fight=True,
)


def _grapple_breaks(holder: D35Creature, target: D35Creature) -> str | None:
    if holder.distance_to(target) > 1:
        return "they are parted"
    if target.has(DEAD):
        return f"{target} is dead"
    return holder.out_of_action


def _pin_breaks(pinner: D35Creature, target: D35Creature) -> str | None:
    if target not in pinner.grappling:
        return "they are not grappling"
    return f"{pinner} is {pinner.status.disabled_by[0].name}" if pinner.status.disabled_by else None


def _untangle(holder: D35Creature, target: D35Creature) -> None:
    """A pin ends with its grapple, and two who are no longer locked together cannot share a space."""
    for one, other in ((holder, target), (target, holder)):
        one.let_go(other, PIN)
        step_clear(one)


GRAPPLE = HoldKind(
    "grapple",
    "Both are grappled, unless a monster holds with a limb alone, and have the same options. "
    "The holder is whoever started it.",
    on_target=(GRAPPLED,),
    breaks=_grapple_breaks,
    ended=_untangle,
)
# Not `within` the grapple, since it may run the other way: the one who is held can pin its holder.
PIN = HoldKind("pin", "The target is pinned for one round.", on_target=(PINNED,), breaks=_pin_breaks)


def part(one: D35Creature, other: D35Creature, reason: str = "") -> None:
    """End the grapple between two creatures, whichever of them started it."""
    one.let_go(other, GRAPPLE, reason)
    other.let_go(one, GRAPPLE, reason)


def _start_pinned(creature: D35Creature) -> None:
    """A sheet that lists `pinned` means by its holder, who still has that pin in its first turn."""
    if PINNED.name in creature.sheet.conditions and creature.grappling:
        pinner = creature.grappling[0]
        creature.lose(PINNED)
        pinner.take_hold(creature, PIN)
        pinner.keep_hold(creature, PIN)


def _end_old_pins(pinner: D35Creature) -> None:
    for target in pinner.pinning:
        if (hold := pinner.hold_on(target, PIN)) and hold.age and not hold.kept:
            pinner.let_go(target, PIN, "its round is over")


def _as_turn_starts(pinner: D35Creature) -> None:
    if not pinner.options.pin_lingers:
        _end_old_pins(pinner)


def _as_turn_ends(pinner: D35Creature) -> None:
    if pinner.options.pin_lingers:
        _end_old_pins(pinner)


PINNING = Trait(
    "pinning",
    "A pin lasts one round.",
    on={enters: _start_pinned, turn_starts: _as_turn_starts, turn_ends: _as_turn_ends},
)
