"""The one roll behind every maneuver, and the points at which a game shapes it."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Self, TypeVar

from tussle.core.actions import Foiled
from tussle.core.boons import defended
from tussle.core.modifiers import Difficulty, Modifier
from tussle.rulesets.d20.checks import Check, Uses, unless_blind
from tussle.rulesets.d20.cmb.options import CmbOptions
from tussle.rulesets.d20.conditions import HELPLESS, IMMOBILIZED, PINNED, STUNNED
from tussle.rulesets.d20.creature import D20Creature
from tussle.rulesets.d20.weapons import Weapon


class CmbCreature(D20Creature):
    """A maneuver goes by its action's name. Each check within a grapple has a name of its own."""

    options: CmbOptions

    chains_provoke = False
    """Whether the check against each further creature in the way of a push is a provoking maneuver too."""

    @abstractmethod
    def maneuver_bonus(self, maneuver: str, weapon: Weapon | None) -> list[Modifier]: ...

    @abstractmethod
    def maneuver_defense(self, maneuver: str, attacker: Self, *, flat_footed: bool = False) -> Difficulty: ...

    @property
    @abstractmethod
    def needs_both_hands(self) -> bool:
        """Whether it grapples worse without two free hands."""

    def immunity(self, maneuver: str) -> str | None:
        """Why a maneuver cannot work on it at all."""
        return None

    def maneuver_situation(self, target: Self, maneuver: str) -> list[Modifier]:
        """What the situation adds to the roll."""
        return self.attack_situation(target, melee=True)

    def before_maneuver(self, target: Self, maneuver: str) -> Sequence[Modifier]:
        """What a provoking maneuver sets off before its roll, and what that does to the roll."""
        return ()

    def after_maneuver(self, target: Self, maneuver: str, result: Check) -> None:
        """What a provoking maneuver sets off after its roll."""

    def must_beat(self, maneuver: str) -> bool:
        """Whether a tie fails."""
        return False

    def has_disadvantage(self, target: Self, maneuver: str) -> bool:
        return False

    def limbs_for(self, maneuver: str, weapon: Weapon | None) -> Uses:
        return Uses.NOTHING

    @property
    def extra_legs(self) -> Modifier:
        bonus = max(self.sheet.legs - 2, 0) * self.options.extra_leg_bonus
        return Modifier(f"{self.sheet.legs} legs", bonus, "extra_leg_bonus")


M = TypeVar("M", bound=CmbCreature)


def defense_with(difficulty: Difficulty, bonuses: Sequence[Modifier]) -> Difficulty:
    return difficulty._replace(parts=[*difficulty.parts, *bonuses])


def maneuver_check(
    attacker: M,
    target: M,
    maneuver: str,
    bonuses: Sequence[Modifier] = (),
    *,
    defense: Sequence[Modifier] = (),
    flat_footed: bool = False,
    provokes: bool = True,
    weapon: Weapon | None = None,
) -> Check:
    """Roll a maneuver against the target's CMD. Against the helpless it counts as a natural 20."""
    options = attacker.options
    setback = attacker.before_maneuver(target, maneuver) if provokes else ()
    if weapon and weapon.item and weapon.id not in [item.id for item in attacker.items]:
        raise Foiled(f"{attacker} has lost the {weapon.id}")
    modifiers = [
        *attacker.maneuver_bonus(maneuver, weapon),
        *bonuses,
        *attacker.maneuver_situation(target, maneuver),
        *setback,
    ]
    if target.has(STUNNED):
        modifiers.append(Modifier("stunned target", options.stunned_bonus, "stunned_bonus"))
    if weapon:
        modifiers.append(weapon.broken)
    defenseless = target.has(HELPLESS, IMMOBILIZED) or (options.pinned_is_immobilized and target.has(PINNED))
    result = attacker.check(
        maneuver.replace("-", " ").title(),
        modifiers,
        defense_with(defended(target, target.maneuver_defense(maneuver, attacker, flat_footed=flat_footed)), defense),
        attacker.limbs_for(maneuver, weapon),
        attack=True,
        disadvantage=attacker.has_disadvantage(target, maneuver),
        must_beat=attacker.must_beat(maneuver),
        counts_as=20 if defenseless else None,
    )
    already_touching = target in attacker.holding or target in attacker.holders
    if not defenseless and not already_touching:
        result = unless_blind(attacker, result)
    attacker.table.decide(attacker.id, result.succeeded)
    if provokes:
        attacker.after_maneuver(target, maneuver, result)
    return result
