"""The one roll behind every maneuver: CMAB against CMD, and the counterattack after a failure."""

from collections.abc import Sequence

from tussle.core.actions import Action
from tussle.core.choices import Choice, Kind
from tussle.core.modifiers import Difficulty, Modifier
from tussle.core.sheet import Size
from tussle.rulesets.common.gear import UNARMED
from tussle.rulesets.common.requirements import in_reach
from tussle.rulesets.d20.checks import Check, unless_blind
from tussle.rulesets.d20.conditions import FLAT_FOOTED, HELPLESS, STUNNED
from tussle.rulesets.d20.creature import Ability
from tussle.rulesets.d20.sheet import ability_modifier
from tussle.rulesets.d20.weapons import Weapon, not_ready, weapons
from tussle.rulesets.sagas.attacks import make_attack
from tussle.rulesets.sagas.conditions import ADVANCED, GRAPPLED, IMMOBILIZED, OPPORTUNE, PINNED
from tussle.rulesets.sagas.damage import broken_penalty
from tussle.rulesets.sagas.fighter import Fighter
from tussle.rulesets.sagas.limbs import Uses
from tussle.rulesets.sagas.rolls import attack_modifiers, check
from tussle.rulesets.sagas.sheet import Maneuver

_SIZE_MODIFIER = dict(zip(Size, (-10, -5, -3, -1, 0, 1, 3, 5, 10), strict=True))
_HEADING_ABILITIES = {
    Maneuver.DISARM: (Ability.STR, Ability.DEX),
    Maneuver.DIRTY_TRICK: (Ability.DEX,),
    Maneuver.STEAL: (Ability.DEX,),
    Maneuver.TRIP: (Ability.STR, Ability.DEX),
}
_GRAPPLE_CHECKS = {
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
_LIMBS = dict.fromkeys(_GRAPPLE_CHECKS, Uses.BOTH_ARMS) | dict.fromkeys(
    (Maneuver.OVERRUN, Maneuver.TACKLE, Maneuver.TRIP), Uses.LEGS
)
_MUST_BEAT = (Maneuver.SUBMISSION_HOLD, Maneuver.TRIP)
IN_PLACE_OF_AN_ATTACK = ("choke", "disarm", "sunder", "trip")

COUNTER = Choice(
    "counter",
    Kind.ITEM,
    "Make an attack of opportunity?",
    default="the target attacks with its first held weapon, else unarmed",
    words=(UNARMED, *IN_PLACE_OF_AN_ATTACK, "no"),
    reaction=True,
)


def trained(attacker: Fighter, target: Fighter) -> str | None:
    """You have the Advanced Combat Maneuver feat."""
    return None if attacker.has_feat(ADVANCED) else f"{attacker} lacks the {ADVANCED} feat"


def unarmed_bonus(attacker: Fighter) -> Modifier:
    return Modifier("unarmed", 0 if attacker.held_weapons else attacker.options.unarmed_bonus, "unarmed_bonus")


def _sheet_bonus(bonus: int | dict[str, int], maneuver: Maneuver) -> int:
    if isinstance(bonus, int):
        return bonus
    covering = {maneuver, Maneuver.GRAB} if maneuver in _GRAPPLE_CHECKS else {maneuver}
    return sum(bonus.get(name, 0) for name in covering)


def cmab(fighter: Fighter, maneuver: Maneuver) -> list[Modifier]:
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


def cmd(
    fighter: Fighter, maneuver: Maneuver, bonuses: Sequence[Modifier] = (), *, flat_footed: bool = False
) -> Difficulty:
    sheet = fighter.sheet
    ability = ability_modifier(sheet.dexterity if sheet.size <= Size.TINY else sheet.strength)
    plain_bonus = sheet.cmab_bonus if isinstance(sheet.cmab_bonus, int) else 0
    parts = [
        Modifier("", 10),
        Modifier("CMAB", sheet.bab + ability + _SIZE_MODIFIER[sheet.size] + plain_bonus),
        fighter.dodging(flat_footed=flat_footed),
        Modifier("CMD bonus", _sheet_bonus(sheet.cmd_bonus, maneuver)),
        fighter.track_penalty(),
    ]
    return Difficulty("flat-footed CMD" if flat_footed else "CMD", [*parts, *bonuses])


def maneuver_check(
    attacker: Fighter,
    target: Fighter,
    maneuver: Maneuver,
    bonuses: Sequence[Modifier] = (),
    *,
    weapon: Weapon | None = None,
    defense: Sequence[Modifier] = (),
    flat_footed: bool = False,
    provokes: bool = True,
) -> Check:
    """Roll a maneuver. If it fails, the target may strike back once the failure has had its own result."""
    options = attacker.options
    modifiers = [*cmab(attacker, maneuver), *bonuses, *attack_modifiers(attacker, target, melee=True)]
    if weapon:
        modifiers.append(broken_penalty(weapon))
    if target.has(STUNNED):
        modifiers.append(Modifier("stunned target", options.stunned_bonus, "stunned_bonus"))
    defenseless = target.has(HELPLESS, IMMOBILIZED) or (options.pinned_is_immobilized and target.has(PINNED))
    result = check(
        attacker,
        maneuver.heading,
        modifiers,
        cmd(target, maneuver, defense, flat_footed=flat_footed),
        Uses.BOTH_ARMS if weapon and weapon.two_handed else _LIMBS.get(maneuver, Uses.AN_ARM),
        attack=True,
        must_beat=maneuver in _MUST_BEAT and not options.ties_always_succeed,
        counts_as=20 if defenseless else None,
    )
    already_touching = target in attacker.holding or target in attacker.holders
    if not defenseless and not already_touching:
        result = unless_blind(attacker, result)
    attacker.table.decide(attacker.id, result.succeeded)
    if provokes and options.counterattacks and not result.succeeded:
        attacker.table.afterwards(lambda: _counterattack(target, attacker))
    return result


def _counterattack(defender: Fighter, attacker: Fighter) -> None:
    unable = defender.has(GRAPPLED, FLAT_FOOTED) or defender.status.disabled_by
    if unable or not defender.opportunities or in_reach(defender, attacker):
        return
    responses: list[Weapon | Action | None] = [one for one in weapons(defender) if not not_ready(defender, one)]
    if defender.has_feat(OPPORTUNE):
        maneuvers = (defender.table.scene.ruleset.action[name] for name in IN_PLACE_OF_AN_ATTACK)
        responses += [maneuver for maneuver in maneuvers if not maneuver.obstacle(defender, attacker)]
    if (response := defender.choose(COUNTER, [*responses, None])) is None:
        return
    defender.table.note(f"{defender} makes an attack of opportunity.")
    defender.opportunities -= 1
    if isinstance(response, Action):
        response.rule(defender, attacker)
    else:
        make_attack(defender, attacker, response)
