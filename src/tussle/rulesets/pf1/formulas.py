"""CMB and CMD as a sheet gives them, before any condition or feat's bonus: by the textbook formula, or as printed."""

from functools import partial
from typing import cast

from tussle.core.hooks import Step
from tussle.core.modifiers import Modifier, differences, total
from tussle.core.profiles import Profile, since_printed
from tussle.core.sheet import Size
from tussle.core.stats import narrowed
from tussle.rulesets.d20.sheet import Ability
from tussle.rulesets.d20.srd.creature import SrdCreature
from tussle.rulesets.d20.srd.items import details
from tussle.rulesets.d20.stats import TO_HIT
from tussle.rulesets.d20.weapons import Weapon
from tussle.rulesets.pf1.sheet import Maneuver, Pf1Sheet

_SIZE_MODIFIER = dict(zip(Size, (-8, -4, -2, -1, 0, 1, 2, 4, 8), strict=True))
REACH_CMD = ("circumstance", "deflection", "dodge", "insight", "luck", "monk", "morale", "profane", "sacred")
"""The types of bonus to AC that count in CMD too."""
_PRINTED_GRAB_BONUS = 4


@Step
def cmb_ability(profile: Profile) -> Ability:
    """The ability in its CMB."""
    return Ability.DEX if profile.sheet.size <= Size.TINY or profile.sheet.strength is None else Ability.STR


@Step
def training_in_cmd(profile: Profile) -> Modifier:
    """What its skill at arms adds to its CMD."""
    return Modifier("base attack", profile.sheet.bab)


def cmb_formula(profile: Profile, ability: Ability | None = None) -> list[Modifier]:
    sheet = profile.sheet
    own = sheet.ability_modifiers[ability or cmb_ability(profile)]
    return [Modifier("base attack", sheet.bab), own, Modifier("size", _SIZE_MODIFIER[sheet.size])]


def cmd_formula(profile: Profile, maneuver: str = "") -> list[Modifier]:
    sheet = profile.sheet
    extra_legs = max(sheet.legs - 2, 0) if maneuver in (Maneuver.OVERRUN, Maneuver.TRIP) else 0
    return [
        Modifier("", 10),
        training_in_cmd(profile),
        *(sheet.ability_modifiers[ability] for ability in (Ability.STR, Ability.DEX)),
        Modifier("size", _SIZE_MODIFIER[sheet.size]),
        *(Modifier(kind, bonus) for kind, bonus in sheet.ac_bonuses.items() if kind in REACH_CMD or bonus < 0),
        Modifier(f"for {sheet.legs} legs", extra_legs * profile.options.extra_leg_bonus, "extra_leg_bonus"),
    ]


def standing_cmb(creature: SrdCreature, maneuver: str) -> list[Modifier]:
    """Its CMB for a maneuver or, given no name, its plain one."""
    field, printed = _printed_cmb(creature, maneuver)
    if printed is None:
        return cmb_formula(creature.profile)
    if field != "cmb" and maneuver == Maneuver.GRAPPLE and creature.sheet.has_grab:
        printed -= _PRINTED_GRAB_BONUS  # a block's figure for grappling has grab in it, and its plain CMB never does
    return [
        Modifier("CMB", printed),
        *since_printed(creature, field, cmb_formula, "cmb", narrowed("cmb", maneuver), *TO_HIT),
    ]


def _printed_cmb(creature: SrdCreature, maneuver: str) -> tuple[str, int | None]:
    sheet = cast("Pf1Sheet", creature.sheet)
    totals = {"cmb_by": sheet.cmb_by.get(maneuver), "grapple": sheet.grapple if maneuver == Maneuver.GRAPPLE else None}
    return next(((field, one) for field, one in totals.items() if one is not None), ("cmb", sheet.cmb))


def cmb_with(creature: SrdCreature, maneuver: str, weapon: Weapon, ability: Ability) -> list[Modifier]:
    """Its CMB for a maneuver that is made with a weapon, and with `ability` in place of the usual one."""
    own = Modifier(weapon.id, _own_bonus(creature, weapon))
    quality = Modifier("disarm weapon", 2 * (maneuver == Maneuver.DISARM and weapon.tagged("disarm")))
    field, printed = _printed_cmb(creature, maneuver)
    if printed is None:
        return [*cmb_formula(creature.profile, ability), own, quality]
    terms = standing_cmb(creature, maneuver)
    unexplained = _unexplained(creature, maneuver, printed) if field == "cmb_by" else 0
    finesse = differences(cmb_formula(creature.profile, ability), cmb_formula(creature.profile))
    for part in (finesse, [own], [quality]):
        if 0 < total(part) <= unexplained:  # the printed total plainly holds it
            unexplained -= total(part)
        else:
            terms += part
    return terms


def _own_bonus(creature: SrdCreature, weapon: Weapon) -> int:
    """What a weapon's printed attack has beyond base attack, ability and size: enhancement, Weapon Focus and so on."""
    magic = details(weapon).enhancement
    if weapon.attack_total is None:
        return magic
    then = creature.as_written.when_printed("items")
    feats = then.standing_modifiers(TO_HIT, creature.occasion)
    return weapon.attack_total - total([*creature.attack_formula(then, weapon), *feats]) + magic


def _unexplained(creature: SrdCreature, maneuver: str, printed: int) -> int:
    """By how much its total for one maneuver is above its plain CMB and its feats."""
    then = creature.as_written.when_printed("cmb_by")
    plain = total(cmb_formula(then)) if then.sheet.cmb is None else then.sheet.cmb
    return printed - int(plain) - total(then.standing_modifiers([narrowed("cmb", maneuver)], creature.occasion))


def standing_cmd(creature: SrdCreature, maneuver: str) -> list[Modifier]:
    sheet, formula = cast("Pf1Sheet", creature.sheet), partial(cmd_formula, maneuver=maneuver)
    field, printed = ("cmd_by", sheet.cmd_by[maneuver]) if maneuver in sheet.cmd_by else ("cmd", sheet.cmd)
    if printed is None:
        return formula(creature.profile)
    return [Modifier("", printed), *since_printed(creature, field, formula, "cmd", narrowed("cmd", maneuver))]
