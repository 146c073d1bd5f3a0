"""The free maneuvers that follow a monster's hit, none of which provokes, and what it does to those that it holds."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from tussle.core.actions import why_not
from tussle.core.choices import Choice, Kind
from tussle.core.hazards import move_along
from tussle.core.modifiers import Modifier
from tussle.core.movement import along
from tussle.core.traits import DOWN, Trait
from tussle.core.walking import run_up
from tussle.rulesets.d20.conditions import GRAPPLE, PRONE
from tussle.rulesets.d20.hooks import has_grappled, has_hit, has_knocked_down, immunity
from tussle.rulesets.d20.pushing import Push
from tussle.rulesets.d20.requirements import at_most_one_size_larger, can_be_tripped
from tussle.rulesets.d20.srd.creature import SrdCreature
from tussle.rulesets.d20.srd.grabs import Grabbed, how_held
from tussle.rulesets.d20.srd.hooks import grabs_with, inability
from tussle.rulesets.d20.srd.items import details
from tussle.rulesets.d20.srd.reminders import remind_of_a_hold
from tussle.rulesets.d20.weapons import Weapon, weapons
from tussle.spelling import counted

GRAB = Choice("grab", Kind.FLAG, "Try to grab, if the weapon can?", default="true")
LIMB_ONLY = Choice(
    "limb-only", Kind.FLAG, "Grab with that limb alone, at −20, and stay free?", default="false", asked=False
)
TRIP = Choice("trip", Kind.FLAG, "Try to trip, if the weapon can?", default="true")
PULL = Choice("pull", Kind.FLAG, "Try to pull, if the weapon can?", default="true")
PUSH = Choice("push", Kind.FLAG, "Try to push, if the weapon can?", default="true")
AFTER_A_HIT = (GRAB, LIMB_ONLY, TRIP, PULL, PUSH)


def limb_penalty(monster: SrdCreature, limb_only: bool) -> Modifier:
    return Modifier("one limb", -monster.options.limb_penalty * limb_only, "limb_penalty")


def grabbing_weapon(holder: SrdCreature, target: SrdCreature) -> Weapon | None:
    hold = holder.hold_on(target, GRAPPLE)
    return next((weapon for weapon in weapons(holder) if hold and weapon.id == how_held(hold).weapon), None)


def _barred(monster: SrdCreature, target: SrdCreature, maneuver: str) -> str | None:
    return immunity(target, maneuver) or inability(monster, maneuver)


def _take_hold(monster: SrdCreature, target: SrdCreature, how: Grabbed) -> None:
    monster.take_hold(target, GRAPPLE, str(how))
    monster.keep_with_hold(target, GRAPPLE, how)


class FreeManeuvers(ABC):
    """A game says how each is rolled. A weapon's abilities go with it, whoever wields it."""

    grabs_up_to: int
    """How many sizes above a monster's own its grab works, unless its sheet says."""

    @abstractmethod
    def wins(
        self, monster: Any, target: Any, maneuver: str, weapon: Weapon, bonuses: Sequence[Modifier] = ()
    ) -> bool: ...

    @abstractmethod
    def pull_in(self, monster: Any, target: Any) -> None:
        """Bring a target that has been grabbed to where it is held."""

    @abstractmethod
    def cannot_be_held(self, monster: Any, target: Any) -> str | None: ...

    @property
    def traits(self) -> list[Trait]:
        """Each roll names its ability, so the log needs no heading."""
        hooks = {"trip": self._trip, "grab": self._grab, "attach": self._attach, "pull": self._pull, "push": self._push}
        return [
            Trait(name, f"A hit with such a weapon allows a free {name}.", on={has_hit: hook})
            for name, hook in hooks.items()
        ]

    def _trip(self, monster: SrdCreature, target: SrdCreature, weapon: Weapon) -> None:
        if not details(weapon).trips or target.has(DOWN, PRONE):
            return
        reason = (
            _barred(monster, target, "trip")
            or why_not(can_be_tripped, monster, target)
            or why_not(at_most_one_size_larger, monster, target)
        )
        if monster.wishes(TRIP, by_default=True, unless=reason) and self.wins(monster, target, "trip", weapon):
            target.gain(PRONE)
            has_knocked_down(monster, target, "trip")

    def _grab(self, monster: SrdCreature, target: SrdCreature, weapon: Weapon) -> None:
        if not grabs_with(monster, weapon) or target.has(DOWN):
            return
        own = monster.sheet.grab_size
        largest = monster.sheet.size + self.grabs_up_to if own is None else own
        too_big = f"{target} is too big to grab" if target.sheet.size > largest else None
        if monster.wishes(
            GRAB,
            by_default=True,
            unless=too_big or _barred(monster, target, "grapple") or self.cannot_be_held(monster, target),
        ):
            how = Grabbed(weapon.id, monster.wishes(LIMB_ONLY))
            if self.wins(monster, target, "grapple", weapon, [limb_penalty(monster, how.limb_only)]):
                self.pull_in(monster, target)
                _take_hold(monster, target, how)
                has_grappled(monster, target, "")

    def _attach(self, monster: SrdCreature, target: SrdCreature, weapon: Weapon) -> None:
        is_new = details(weapon).attach and not monster.hold_on(target, GRAPPLE)
        if is_new and monster.distance_to(target) <= 1 and not _barred(monster, target, "grapple"):
            _take_hold(monster, target, Grabbed(weapon.id, attached=True))
            remind_of_a_hold(monster, target)

    def _pull(self, monster: SrdCreature, target: SrdCreature, weapon: Weapon) -> None:
        if not (squares := details(weapon).pull) or not _can_be_shifted(monster, target):
            return
        path = along(target, run_up(target, monster, 1)[:squares])
        willing = path and monster.wishes(PULL, by_default=True, unless=_barred(monster, target, "drag"))
        if willing and self.wins(monster, target, "pull", weapon):
            move_along(target, path, f"is pulled {counted(len(path), 'square')}")

    def _push(self, monster: SrdCreature, target: SrdCreature, weapon: Weapon) -> None:
        if not (squares := details(weapon).push) or not _can_be_shifted(monster, target) or target in monster.holding:
            return
        willing = monster.wishes(PUSH, by_default=True, unless=_barred(monster, target, "bull-rush"))
        if willing and self.wins(monster, target, "bull-rush", weapon):
            Push(monster, target).go(squares)


def _can_be_shifted(monster: SrdCreature, target: SrdCreature) -> bool:
    return target.sheet.size <= monster.sheet.size and not target.has(DOWN)
