"""CMAB and CMD, and which abilities and limbs each maneuver calls on."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tussle.core.modifiers import Difficulty, Modifier
from tussle.core.sheet import Size
from tussle.rulesets.d20.checks import Uses
from tussle.rulesets.d20.sheet import Ability
from tussle.rulesets.sagas.conditions import ADVANCED, CHOKE_HOLD
from tussle.rulesets.sagas.sheet import Maneuver

if TYPE_CHECKING:
    from tussle.rulesets.sagas.fighter import Fighter

_SIZE_MODIFIER = dict(zip(Size, (-10, -5, -3, -1, 0, 1, 3, 5, 10), strict=True))
_HEADING_ABILITIES: dict[str, Sequence[Ability]] = {
    Maneuver.DISARM: (Ability.STR, Ability.DEX),
    Maneuver.DIRTY_TRICK: (Ability.DEX,),
    Maneuver.STEAL: (Ability.DEX,),
    Maneuver.TRIP: (Ability.STR, Ability.DEX),
}
_GRAPPLE_CHECKS: set[str] = {
    Maneuver.GRAB,
    Maneuver.MAINTAIN,
    Maneuver.CHOKE_HOLD,
    Maneuver.DRAG,
    Maneuver.PIN,
    Maneuver.SLAM,
    Maneuver.SUBMISSION_HOLD,
    Maneuver.TIE_UP,
    Maneuver.ESCAPE,
}
LIMBS = dict.fromkeys(_GRAPPLE_CHECKS, Uses.BOTH_ARMS) | dict.fromkeys(
    (Maneuver.OVERRUN, Maneuver.TACKLE, Maneuver.TRIP), Uses.LEGS
)
MUST_BEAT = (Maneuver.SUBMISSION_HOLD, Maneuver.TRIP)
IN_PLACE_OF_AN_ATTACK = ("choke", "disarm", "sunder", "trip")


def trained(attacker: Fighter, target: Fighter) -> str | None:
    """You have the Advanced Combat Maneuver feat."""
    return None if attacker.has_feat(ADVANCED) else f"{attacker} lacks the {ADVANCED} feat"


def unarmed_bonus(attacker: Fighter) -> Modifier:
    return Modifier("unarmed", 0 if attacker.held_weapons else attacker.options.unarmed_bonus, "unarmed_bonus")


def _sheet_bonus(bonus: int | dict[str, int], maneuver: str) -> int:
    if isinstance(bonus, int):
        return bonus
    covering = {maneuver, Maneuver.GRAB} if maneuver in _GRAPPLE_CHECKS else {maneuver}
    return sum(bonus.get(name, 0) for name in covering)


def cmab(fighter: Fighter, maneuver: str) -> list[Modifier]:
    sheet = fighter.sheet
    abilities: Sequence[Ability] = (Ability.STR,)
    if sheet.size <= Size.TINY:
        abilities = (Ability.DEX,)
    elif fighter.options.heading_abilities:
        abilities = _HEADING_ABILITIES.get(maneuver, abilities)
    return [
        Modifier("base attack", sheet.bab),
        max(map(fighter.ability, abilities), key=lambda modifier: modifier.value),
        Modifier("size", _SIZE_MODIFIER[sheet.size]),
        Modifier("CMAB bonus", _sheet_bonus(sheet.cmab_bonus, maneuver)),
    ]


def cmd(fighter: Fighter, maneuver: str, attacker: Fighter, *, flat_footed: bool) -> Difficulty:
    sheet = fighter.sheet
    ability = sheet.modifier(Ability.DEX if sheet.size <= Size.TINY else Ability.STR)
    plain_bonus = sheet.cmab_bonus if isinstance(sheet.cmab_bonus, int) else 0
    parts = [
        Modifier("", 10),
        Modifier("CMAB", sheet.bab + ability + _SIZE_MODIFIER[sheet.size] + plain_bonus),
        fighter.dodging(flat_footed=flat_footed),
        Modifier("CMD bonus", _sheet_bonus(sheet.cmd_bonus, maneuver)),
        fighter.track_penalty(),
    ]
    if maneuver == Maneuver.ESCAPE and fighter.hold_on(attacker, CHOKE_HOLD):
        parts.append(Modifier("choke hold", fighter.options.choke_hold_defense, "choke_hold_defense"))
    return Difficulty("flat-footed CMD" if flat_footed else "CMD", parts)
