"""Armor Class, saving throws and opposed checks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from enum import Enum
from functools import partial
from typing import TYPE_CHECKING

from tussle.core.modifiers import Modifier, total
from tussle.core.named_modifiers import in_a_contest
from tussle.core.profiles import Profile, since_printed
from tussle.core.rolls import Known, Result, Roll
from tussle.core.sheet import Size
from tussle.core.state import LastingEffect
from tussle.core.stats import narrowed
from tussle.dice import Dice
from tussle.rulesets.d20.checks import D20, Check, dc, roll_check
from tussle.rulesets.d20.sheet import Ability
from tussle.rulesets.d20.srd.conditions import FEINTED
from tussle.rulesets.d20.srd.sheet import BODILY_BONUSES
from tussle.rulesets.d20.stats import WORN, Stat, toward_a_defense
from tussle.rulesets.d20.totals import ability_alone, as_printed, printed_or

if TYPE_CHECKING:
    from tussle.rulesets.d20.srd.creature import SrdCreature
    from tussle.rulesets.d20.srd.threats import S

SIZE_MODIFIER = dict(zip(Size, (8, 4, 2, 1, 0, -1, -2, -4, -8), strict=True))
"""To attack rolls and Armor Class."""

_COIN = Dice.of(1, 2)


class Save(Enum):
    FORTITUDE = "fort", Ability.CON
    REFLEX = "ref", Ability.DEX
    WILL = "will", Ability.WIS


def _ac_formula(profile: Profile, *, off_guard: bool, touch: bool) -> list[Modifier]:
    sheet, ignored = profile.sheet, (*(BODILY_BONUSES if touch else ()), *(["dodge"] if off_guard else ()))
    dexterity = sheet.ability_modifiers[Ability.DEX]
    bonuses = [Modifier(kind, bonus) for kind, bonus in sheet.ac_bonuses.items() if kind not in ignored]
    return [Modifier("", 10), dexterity, Modifier("size", SIZE_MODIFIER[sheet.size]), *bonuses]


def _flat_footed_formula(profile: Profile) -> list[Modifier]:
    terms = _ac_formula(profile, off_guard=True, touch=False)
    return [one._replace(value=min(one.value, 0)) if one.label == Ability.DEX.value else one for one in terms]


def standing_ac(creature: SrdCreature, *, off_guard: bool, touch: bool) -> list[Modifier]:
    """Its Armor Class from the sheet, with Dexterity as conditions have left it."""
    sheet, dexterity = creature.sheet, creature.dodging(flat_footed=off_guard)
    field = "flat_footed" if off_guard and not touch and sheet.flat_footed is not None else "touch" if touch else "ac"
    if (printed := getattr(sheet, field)) is None:
        formula = partial(_ac_formula, off_guard=off_guard, touch=touch)
        return printed_or(formula, creature, field, None, dexterity=dexterity)
    # A feat's bonus comes out of the printed total only if the total has it.
    held = creature.as_written.when_printed(field).standing_modifiers((Stat.DEFENSE, "defense"), creature.occasion)
    held = toward_a_defense(held, off_guard=field == "flat_footed", ignoring=BODILY_BONUSES if touch else ())
    feats = [Modifier(one.label, -one.value) for one in held]
    if field == "flat_footed":
        lowered = Modifier("lost Dexterity", dexterity.value - min(sheet.modifier(Ability.DEX), 0))
        return [
            Modifier("flat-footed", printed),
            *since_printed(creature, field, _flat_footed_formula),
            *feats,
            lowered,
        ]
    formula = partial(_ac_formula, off_guard=False, touch=touch)
    dodge = Modifier("lost dodge", -sheet.ac_bonuses.get("dodge", 0) * off_guard)
    return [*printed_or(formula, creature, field, Modifier("", printed), dexterity=dexterity), *feats, dodge]


def falls_for_a_feint(target: SrdCreature, attacker: SrdCreature) -> bool:
    """Whether a feint leaves it open to this melee attack, which then uses the feint up."""

    def feints() -> list[LastingEffect]:
        return [effect for effect in target.effects(FEINTED) if effect.source == attacker.id]

    def recover() -> None:
        for feint in feints():
            target.end(feint)

    if fooled := target.has(FEINTED) and bool(feints()):
        target.table.afterwards(recover)  # not yet, since sneak attack still has to ask
    return fooled


def title(skill: str) -> str:
    return skill.replace("-", " ").title()


def skill_modifiers(creature: SrdCreature, skill: str, ability: Ability = Ability.DEX) -> list[Modifier]:
    to = [Stat.SKILL, narrowed(Stat.SKILL, skill), *[Stat.PHYSICAL_SKILL] * (ability in (Ability.STR, Ability.DEX))]
    printed = as_printed(creature.sheet.skills.get(skill), title(skill))
    return [*printed_or(ability_alone(ability), creature, "skills", printed, *to), *creature.use_modifiers(*to)]


def saves(creature: SrdCreature, save: Save, difficulty: int) -> bool:
    """Roll a saving throw. A natural 20 always succeeds, and a natural 1 always fails."""
    (field, ability), label = save.value, save.name.title()
    to, printed = (
        (Stat.SAVE, narrowed(Stat.SAVE, label.lower()), "roll"),
        as_printed(getattr(creature.sheet, field), label),
    )
    modifiers = [*printed_or(ability_alone(ability), creature, field, printed, *to), *creature.use_modifiers(*to)]
    return roll_check(creature, f"a {label} save", modifiers, dc(difficulty), automatic=True).succeeded


def initiative_modifiers(creature: SrdCreature) -> list[Modifier]:
    own = printed_or(
        ability_alone(Ability.DEX), creature, "init", as_printed(creature.sheet.init, "initiative"), Stat.INITIATIVE
    )
    return [*own, *creature.use_modifiers(Stat.INITIATIVE)]


def opposed_check(
    label: str, one: SrdCreature, modifiers: Sequence[Modifier], other: SrdCreature, against: Sequence[Modifier]
) -> Check:
    """Both roll a d20, `one` first, and the check is its. No roll is automatic.

    A tie goes to the higher modifier. If those are equal too, a coin stands in for rolling again: 2 wins.
    """
    modifiers = _in_a_contest(one, modifiers, resisting=False)
    return _oppose(label, one, one.roll(label, D20, modifiers), total(modifiers), other, against)


def beats_them_all(
    label: str, one: SrdCreature, modifiers: Sequence[Modifier], others: Mapping[S, Sequence[Modifier]], theirs: str
) -> bool:
    """One roll, opposed by each of the others in turn until one of them wins. `theirs` labels their rolls."""
    modifiers = _in_a_contest(one, modifiers, resisting=False)
    roll = one.roll(label, D20, modifiers)
    if len(others) > 1:  # a contest takes its two rolls as independent of all else, so this one must be settled
        modifiers.append(Modifier("bonus", roll.bonus))
        roll = Known(Result(roll.total, None))
    return all(_oppose(theirs, one, roll, total(modifiers), *other).succeeded for other in others.items())


def _in_a_contest(creature: SrdCreature, modifiers: Sequence[Modifier], *, resisting: bool) -> list[Modifier]:
    """Only those that count, since their total breaks a tie."""
    added = toward_a_defense(in_a_contest(creature, resisting=resisting), off_guard=False, ignoring=WORN)
    return list(creature.ruleset.stacking.apply([*modifiers, *added]))


def _oppose(
    label: str, one: SrdCreature, roll: Roll, bonus: int, other: SrdCreature, against: Sequence[Modifier]
) -> Check:
    table, against = one.table, _in_a_contest(other, against, resisting=True)
    margin = table.contest(roll, other.roll(label, D20, against))
    outcome = margin.read(lambda result: (result.total > 0) - (result.total < 0)) or bonus + roll.bonus - total(against)
    won = outcome > 0 if outcome else one.roll("to break the tie", _COIN).reaches(2)
    table.note(lambda: f"{one if won else other} wins {f'by {abs(margin.total)}' if margin.total else 'the tie'}.")
    return Check(margin, 0, won)
