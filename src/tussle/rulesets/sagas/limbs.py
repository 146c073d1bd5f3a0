"""Hurt limbs: how they get worse, and what they do to a check."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from tussle.core.hooks import enters
from tussle.core.modifiers import Modifier
from tussle.core.traits import Trait
from tussle.rulesets.d20.checks import Uses
from tussle.rulesets.sagas.conditions import LIMB_CONDITIONS, Limb
from tussle.rulesets.sagas.sheet import INJURIES

if TYPE_CHECKING:
    from tussle.rulesets.sagas.fighter import Fighter

_FRACTURED, _BROKEN, _SHATTERED, _MANGLED = 2, 3, 4, 5
_PENALTY = (0, -5, -5, -5, -10, -15, -20)


class Handicap(NamedTuple):
    penalty: Modifier = Modifier("", 0)
    disadvantage: bool = False
    costs_a_step: bool = False
    fails: bool = False


def _stage(fighter: Fighter, limb: str) -> int:
    """0 for a sound limb, up to 6 for a severed one."""
    return INJURIES.index(fighter.limbs[limb]) + 1 if limb in fighter.limbs else 0


def handicap(fighter: Fighter, uses: Uses) -> Handicap:
    """What the worst limb that matters does to a check. A creature favours its better arms."""
    if not fighter.limbs:
        return Handicap()

    def stage(limb: str) -> int:
        return _stage(fighter, limb)

    arms = sorted(fighter.sheet.arm_names, key=stage)
    used = {Uses.AN_ARM: arms[:1], Uses.BOTH_ARMS: arms[:2], Uses.LEGS: fighter.sheet.leg_names}.get(uses, [])
    felt = [limb for limb in fighter.limbs if limb in used or stage(limb) >= _SHATTERED]
    if not felt:
        return Handicap()
    worst, worst_used = max(felt, key=stage), max(map(stage, used), default=0)
    injury = fighter.limbs[worst]
    return Handicap(
        Modifier(f"{injury} {worst}", _PENALTY[stage(worst)], injury),
        disadvantage=stage(worst) >= _FRACTURED,
        costs_a_step=_BROKEN <= worst_used < _MANGLED,
        fails=worst_used >= _MANGLED,
    )


def worsen(fighter: Fighter, limb: str) -> None:
    """Move a limb that is not yet severed to its next stage, which costs as many steps as the stage's number."""
    stage = _stage(fighter, limb)
    for effect in fighter.effects(LIMB_CONDITIONS[stage - 1]) if stage else ():
        if effect.read(Limb) == Limb(limb):
            fighter.end(effect)
    fighter.gain(LIMB_CONDITIONS[stage], detail=limb, payload=Limb(limb))
    fighter.step_down(stage + 1)


def _bring_injuries(fighter: Fighter) -> None:
    for limb, injury in fighter.sheet.limbs.items():
        fighter.gain(LIMB_CONDITIONS[INJURIES.index(injury)], detail=limb, payload=Limb(limb))


OLD_INJURIES = Trait("old injuries", "It starts with the `limbs` on its sheet.", on={enters: _bring_injuries})
