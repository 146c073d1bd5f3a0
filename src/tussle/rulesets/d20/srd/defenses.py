"""Armor Class, saving throws and opposed checks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import TYPE_CHECKING

from tussle.core.boons import in_a_contest, use_modifiers
from tussle.core.modifiers import Modifier, total
from tussle.core.rolls import Known, Result, Roll
from tussle.core.sheet import Size
from tussle.dice import Dice
from tussle.rulesets.d20.checks import D20, Check, dc, roll_check
from tussle.rulesets.d20.conditions import Stat
from tussle.rulesets.d20.sheet import Ability
from tussle.rulesets.d20.srd.sheet import BODILY_BONUSES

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


def standing_ac(creature: SrdCreature, *, off_guard: bool, touch: bool) -> list[Modifier]:
    """Its Armor Class from the sheet, with Dexterity as conditions have left it."""
    sheet, dexterity = creature.sheet, creature.dodging(flat_footed=off_guard)
    dodge = sheet.ac_bonuses.get("dodge", 0)
    printed = sheet.touch if touch else sheet.ac
    if off_guard and not touch and sheet.flat_footed is not None:
        lowered = dexterity.value - min(sheet.modifier(Ability.DEX), 0)
        return [Modifier("flat-footed", sheet.flat_footed), Modifier("lost Dexterity", lowered)]
    if printed is not None:
        return [Modifier("", printed), creature.dexterity_lost(dexterity), Modifier("lost dodge", -dodge * off_guard)]
    ignored = (*(BODILY_BONUSES if touch else ()), *(["dodge"] if off_guard else ()))
    bonuses = [Modifier(kind, bonus) for kind, bonus in sheet.ac_bonuses.items() if kind not in ignored]
    return [Modifier("", 10), dexterity, Modifier("size", SIZE_MODIFIER[sheet.size]), *bonuses]


def printed_or_ability(creature: SrdCreature, label: str, printed: int | None, ability: Ability) -> list[Modifier]:
    """A total from the sheet, corrected for lost Dexterity; or else the ability alone."""
    now = creature.ability(ability)
    if printed is None:
        return [now]
    return [Modifier(label, printed), *([creature.dexterity_lost(now)] if ability is Ability.DEX else ())]


def saves(creature: SrdCreature, save: Save, difficulty: int) -> bool:
    """Roll a saving throw. A natural 20 always succeeds, and a natural 1 always fails."""
    (field, ability), label = save.value, save.name.title()
    modifiers = [
        *printed_or_ability(creature, label, getattr(creature.sheet, field), ability),
        *creature.modifiers(Stat.SAVE),
        *use_modifiers(creature, "save", "roll"),
    ]
    return roll_check(creature, f"a {label} save", modifiers, dc(difficulty), automatic=True).succeeded


def initiative_modifiers(creature: SrdCreature) -> list[Modifier]:
    return [
        *printed_or_ability(creature, "initiative", creature.sheet.init, Ability.DEX),
        *creature.modifiers(Stat.INITIATIVE),
    ]


def opposed_check(
    label: str, one: SrdCreature, modifiers: Sequence[Modifier], other: SrdCreature, against: Sequence[Modifier]
) -> Check:
    """Both roll a d20, `one` first, and the check is its. No roll is automatic.

    A tie goes to the higher modifier. If those are equal too, a coin stands in for rolling again: 2 wins.
    """
    modifiers = [*modifiers, *in_a_contest(one, resisting=False)]
    return _oppose(label, one, one.roll(label, D20, modifiers), total(modifiers), other, against)


def beats_them_all(
    label: str, one: SrdCreature, modifiers: Sequence[Modifier], others: Mapping[S, Sequence[Modifier]], theirs: str
) -> bool:
    """One roll, opposed by each of the others in turn until one of them wins. `theirs` labels their rolls."""
    modifiers = [*modifiers, *in_a_contest(one, resisting=False)]
    roll = one.roll(label, D20, modifiers)
    if len(others) > 1:  # a contest takes its two rolls as independent of all else, so this one must be settled
        modifiers.append(Modifier("bonus", roll.bonus))
        roll = Known(Result(roll.total, None))
    return all(_oppose(theirs, one, roll, total(modifiers), *other).succeeded for other in others.items())


def _oppose(
    label: str, one: SrdCreature, roll: Roll, bonus: int, other: SrdCreature, against: Sequence[Modifier]
) -> Check:
    table, against = one.table, [*against, *in_a_contest(other, resisting=True)]
    margin = table.contest(roll, other.roll(label, D20, against))
    outcome = margin.read(lambda result: (result.total > 0) - (result.total < 0)) or bonus + roll.bonus - total(against)
    won = outcome > 0 if outcome else one.roll("to break the tie", _COIN).reaches(2)
    table.note(lambda: f"{one if won else other} wins {f'by {abs(margin.total)}' if margin.total else 'the tie'}.")
    return Check(margin, 0, won)
