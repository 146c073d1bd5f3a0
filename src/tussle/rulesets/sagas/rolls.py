"""Every d20 that a Sagas creature rolls, with Disadvantage, hurt limbs and helpers taken into account."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tussle.core.modifiers import Difficulty, Modifier
from tussle.core.rolls import Known, Result
from tussle.dice import Dice, Pool
from tussle.rulesets.d20.checks import D20, Check, roll_check
from tussle.rulesets.d20.conditions import PRONE, Stat
from tussle.rulesets.sagas.conditions import AIDED
from tussle.rulesets.sagas.limbs import Uses, handicap
from tussle.rulesets.sagas.sheet import Skill

if TYPE_CHECKING:
    from tussle.rulesets.sagas.fighter import Fighter

_LOWER_OF_TWO = Dice((Pool(2, 20, keep=-1),))
_DISADVANTAGE_FROM_STEP = 5
_LIMBS_BY_SKILL = {Skill.ACROBATICS: Uses.LEGS, Skill.STEALTH: Uses.LEGS}


def _prepare(fighter: Fighter, uses: Uses, disadvantage: bool = False) -> tuple[Dice, list[Modifier]] | None:
    """The dice for a check, and what limbs and helpers add to it; or nothing, if it cannot succeed."""
    limb = handicap(fighter, uses)
    if limb.fails:
        fighter.table.note(f"{fighter} cannot do it with a {limb.penalty.label}.")
        return None
    if limb.costs_a_step:
        fighter.table.afterwards(fighter.step_down)
    aid = Modifier("aid", fighter.options.aid_bonus * len(fighter.effects(AIDED)), "aid_bonus")
    fighter.lose(AIDED)
    disadvantage = disadvantage or limb.disadvantage or fighter.track >= _DISADVANTAGE_FROM_STEP
    return _LOWER_OF_TWO if disadvantage else D20, [limb.penalty, aid]


def check(
    fighter: Fighter,
    label: str,
    modifiers: Sequence[Modifier],
    against: Difficulty,
    uses: Uses,
    *,
    attack: bool = False,
    disadvantage: bool = False,
    must_beat: bool = False,
    counts_as: int | None = None,
) -> Check:
    """Roll against a number. On an `attack`, a natural 20 succeeds and a natural 1 fails."""
    if not (prepared := _prepare(fighter, uses, disadvantage)):
        return Check(Known(Result(against.value, None)), against.value, succeeded=False)
    dice, extras = prepared
    modifiers = [*modifiers, *extras]
    return roll_check(
        fighter,
        label,
        modifiers,
        against,
        dice=dice,
        automatic=attack,
        must_beat=must_beat,
        counts_as=counts_as,
    )


def attack_modifiers(attacker: Fighter, target: Fighter | None, *, melee: bool) -> list[Modifier]:
    """What the situation adds to any attack roll, maneuvers included."""
    modifiers = [*attacker.modifiers(Stat.ATTACK), attacker.track_penalty(2)]
    if melee and attacker.has(PRONE):
        modifiers.append(Modifier("prone", -attacker.options.prone_modifier, "prone_modifier"))
    if melee and target and target.has(PRONE):
        modifiers.append(Modifier("prone target", attacker.options.prone_modifier, "prone_modifier"))
    return modifiers


def skill_check(fighter: Fighter, skill: Skill, against: Difficulty, bonuses: Sequence[Modifier] = ()) -> Check:
    modifiers = [*fighter.skill(skill), *bonuses]
    return check(fighter, skill.title(), modifiers, against, _LIMBS_BY_SKILL.get(skill, Uses.NOTHING))


def skill_total(fighter: Fighter, skill: Skill) -> int | None:
    """A skill check with nothing to beat as yet; or nothing, if it cannot succeed."""
    if not (prepared := _prepare(fighter, _LIMBS_BY_SKILL.get(skill, Uses.NOTHING))):
        return None
    dice, extras = prepared
    return fighter.roll(skill.title(), dice, [*fighter.skill(skill), *extras]).total


def initiative(fighter: Fighter) -> int:
    return skill_total(fighter, Skill.INITIATIVE) or 0
