"""CMAB and CMD, and which abilities and limbs each maneuver calls on."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tussle.core.modifiers import Difficulty, Modifier, total
from tussle.core.profiles import Profile, since_printed
from tussle.core.sheet import Size
from tussle.core.stats import narrowed
from tussle.rulesets.d20.checks import Uses
from tussle.rulesets.d20.conditions import HELPLESS, OFF_GUARD
from tussle.rulesets.d20.sheet import Ability
from tussle.rulesets.d20.stats import TO_HIT, WORN, toward_a_defense
from tussle.rulesets.d20.totals import printed_or
from tussle.rulesets.sagas.conditions import CHOKE_HOLD
from tussle.rulesets.sagas.sheet import Maneuver, SagasSheet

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
WITHIN_A_HOLD = _GRAPPLE_CHECKS - {Maneuver.GRAB}
LIMBS = dict.fromkeys(_GRAPPLE_CHECKS, Uses.BOTH_ARMS) | dict.fromkeys(
    (Maneuver.OVERRUN, Maneuver.TACKLE, Maneuver.TRIP), Uses.LEGS
)
MUST_BEAT = (Maneuver.SUBMISSION_HOLD, Maneuver.TRIP)
IN_PLACE_OF_AN_ATTACK = ("choke", "disarm", "sunder", "trip")


def unarmed_bonus(attacker: Fighter) -> Modifier:
    return Modifier("unarmed", 0 if attacker.held_weapons else attacker.options.unarmed_bonus, "unarmed_bonus")


def _plain(bonus: int | dict[str, int]) -> int:
    return bonus if isinstance(bonus, int) else 0


def _by_maneuver(bonus: int | dict[str, int], maneuver: str) -> int:
    if isinstance(bonus, int):
        return 0
    covering = {maneuver, Maneuver.GRAB} if maneuver in _GRAPPLE_CHECKS else {maneuver}
    return sum(bonus.get(name, 0) for name in covering)


def _usual_ability(sheet: SagasSheet) -> Ability:
    return Ability.DEX if sheet.size <= Size.TINY else Ability.STR


def _cmab_formula(profile: Profile) -> list[Modifier]:
    sheet = profile.sheet
    ability = sheet.ability_modifiers[_usual_ability(sheet)]
    return [Modifier("base attack", sheet.bab), ability, Modifier("size", _SIZE_MODIFIER[sheet.size])]


def _cmd_formula(profile: Profile) -> list[Modifier]:
    return [Modifier("CMAB", total(_cmab_formula(profile))), profile.sheet.ability_modifiers[Ability.DEX]]


def _standing_cmab(fighter: Fighter) -> int:
    if (printed := fighter.sheet.cmab) is not None:
        return printed + total(since_printed(fighter, "cmab", _cmab_formula))
    return total(_cmab_formula(fighter.profile)) + _plain(fighter.sheet.cmab_bonus)


def _statistics(plain: str, maneuver: str) -> list[str]:
    """`grab`, or `grapple` as other games call it, covers every check of a hold."""
    covering = {maneuver: None, **dict.fromkeys((Maneuver.GRAB, "grapple") if maneuver in _GRAPPLE_CHECKS else ())}
    return [plain, *(narrowed(plain, name) for name in covering)]


def cmab(fighter: Fighter, maneuver: str) -> list[Modifier]:
    sheet, to = fighter.sheet, _statistics("cmb", maneuver)
    abilities: Sequence[Ability] = (Ability.STR,)
    if sheet.size <= Size.TINY:
        abilities = (Ability.DEX,)
    elif fighter.options.heading_abilities:
        abilities = _HEADING_ABILITIES.get(maneuver, abilities)
    ability = max(map(fighter.ability, abilities), key=lambda modifier: modifier.value)
    if sheet.cmab is not None:
        usual = _usual_ability(sheet)
        instead = ability.label if ability.label == usual.value else f"{ability.label} in place of {usual.value}"
        return [
            Modifier("CMAB", sheet.cmab),
            *since_printed(fighter, "cmab", _cmab_formula, "cmb", *TO_HIT),
            Modifier(instead, ability.value - sheet.modifier(usual)),
            Modifier("CMAB bonus", _by_maneuver(sheet.cmab_bonus, maneuver)),
            *fighter.use_modifiers(*to),
        ]
    return [
        Modifier("base attack", sheet.bab),
        ability,
        Modifier("size", _SIZE_MODIFIER[sheet.size]),
        Modifier("CMAB bonus", _plain(sheet.cmab_bonus) + _by_maneuver(sheet.cmab_bonus, maneuver)),
        *fighter.use_modifiers(*to),
    ]


def cmd(fighter: Fighter, maneuver: str, attacker: Fighter, *, flat_footed: bool) -> Difficulty:
    sheet, dexterity = fighter.sheet, fighter.dodging(flat_footed=flat_footed)
    bonus = _by_maneuver(sheet.cmd_bonus, maneuver)
    if sheet.cmd is None:
        parts = [Modifier("", 10), Modifier("CMAB", _standing_cmab(fighter)), dexterity]
        bonus += _plain(sheet.cmd_bonus)
    else:
        parts = printed_or(_cmd_formula, fighter, "cmd", Modifier("", sheet.cmd), "cmd", "defense", dexterity=dexterity)
    parts += [Modifier("CMD bonus", bonus), fighter.track_penalty()]
    if maneuver == Maneuver.ESCAPE and fighter.hold_on(attacker, CHOKE_HOLD):
        parts.append(Modifier("choke hold", fighter.options.choke_hold_defense, "choke_hold_defense"))
    passing = fighter.use_modifiers(*_statistics("cmd", maneuver), "defense")
    parts += toward_a_defense(passing, off_guard=flat_footed or fighter.has(OFF_GUARD, HELPLESS), ignoring=WORN)
    return Difficulty("flat-footed CMD" if flat_footed else "CMD", parts)
