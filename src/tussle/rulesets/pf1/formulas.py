"""CMB and CMD as a sheet gives them, before any condition: by the textbook formula, or as printed."""

from functools import cache

from tussle.core.modifiers import Modifier, total
from tussle.core.sheet import Size
from tussle.rulesets.d20.sheet import Ability
from tussle.rulesets.pf1.feats import AGILE_MANEUVERS, DEFENSIVE_COMBAT_TRAINING, GREATER, IMPROVED
from tussle.rulesets.pf1.options import Pf1Options
from tussle.rulesets.pf1.sheet import Maneuver, Pf1Sheet

_SIZE_MODIFIER = dict(zip(Size, (-8, -4, -2, -1, 0, 1, 2, 4, 8), strict=True))
_REACH_CMD = ("circumstance", "deflection", "dodge", "insight", "luck", "monk", "morale", "profane", "sacred")

_by_the_book = cache(Pf1Options)


def formula_cmb(sheet: Pf1Sheet, maneuver: str = "") -> int:
    """The textbook CMB, whatever the sheet prints. For one maneuver, it counts feats and grab too."""
    options = _by_the_book()
    grab = options.grab_bonus if maneuver == Maneuver.GRAPPLE and sheet.has_grab else 0
    return total(_cmb_parts(sheet, maneuver, cmb_ability(sheet), options)) + grab


def formula_cmd(sheet: Pf1Sheet, maneuver: str = "") -> int:
    """The textbook CMD, whatever the sheet prints. Against one maneuver, it counts feats and legs too."""
    return total(_cmd_parts(sheet, maneuver, _by_the_book()))


def cmb_ability(sheet: Pf1Sheet) -> Ability:
    nimble = sheet.size <= Size.TINY or sheet.strength is None or sheet.knows(AGILE_MANEUVERS)
    return Ability.DEX if nimble else Ability.STR


def standing_cmb(sheet: Pf1Sheet, maneuver: str, ability: Ability, options: Pf1Options) -> list[Modifier]:
    """Its CMB for a maneuver or, given no name, its plain one. Grab's bonus is always a part of its own."""
    grab = Modifier("grab", options.grab_bonus * (maneuver == Maneuver.GRAPPLE and sheet.has_grab), "grab_bonus")
    printed = sheet.cmb_by.get(maneuver, sheet.grapple if maneuver == Maneuver.GRAPPLE else None)
    if printed is not None:
        # A stat block's figure for grappling has the grab in it, and its plain CMB never does.
        return [Modifier("CMB", printed - _by_the_book().grab_bonus * bool(grab.value)), grab]
    if sheet.cmb is not None:
        return [Modifier("CMB", sheet.cmb), grab]
    return [*_cmb_parts(sheet, maneuver, ability, options), grab]


def standing_cmd(sheet: Pf1Sheet, maneuver: str, options: Pf1Options) -> list[Modifier]:
    printed = sheet.cmd_by.get(maneuver, sheet.cmd)
    return _cmd_parts(sheet, maneuver, options) if printed is None else [Modifier("", printed)]


def _cmb_parts(sheet: Pf1Sheet, maneuver: str, ability: Ability, options: Pf1Options) -> list[Modifier]:
    return [
        Modifier("base attack", sheet.bab),
        Modifier(ability.value, sheet.modifier(ability)),
        Modifier("size", _SIZE_MODIFIER[sheet.size]),
        *_feats(sheet, options, IMPROVED.get(maneuver), GREATER.get(maneuver)),
    ]


def _cmd_parts(sheet: Pf1Sheet, maneuver: str, options: Pf1Options) -> list[Modifier]:
    training = Modifier("base attack", sheet.bab)
    if sheet.hit_dice is not None and sheet.knows(DEFENSIVE_COMBAT_TRAINING):
        training = Modifier("Hit Dice", sheet.hit_dice)
    extra_legs = max(sheet.legs - 2, 0) if maneuver in (Maneuver.OVERRUN, Maneuver.TRIP) else 0
    return [
        Modifier("", 10),
        training,
        *(Modifier(ability.value, sheet.modifier(ability)) for ability in (Ability.STR, Ability.DEX)),
        Modifier("size", _SIZE_MODIFIER[sheet.size]),
        *(Modifier(kind, bonus) for kind, bonus in sheet.ac_bonuses.items() if kind in _REACH_CMD or bonus < 0),
        *_feats(sheet, options, IMPROVED.get(maneuver)),
        Modifier(f"for {sheet.legs} legs", extra_legs * options.extra_leg_bonus, "extra_leg_bonus"),
    ]


def _feats(sheet: Pf1Sheet, options: Pf1Options, *feats: str | None) -> list[Modifier]:
    return [Modifier(feat, options.feat_bonus, "feat_bonus") for feat in feats if feat and sheet.knows(feat)]
