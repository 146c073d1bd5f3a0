"""A total that a sheet may print, or else a formula gives."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tussle.core.modifiers import Modifier
from tussle.core.profiles import Formula, since_printed
from tussle.rulesets.d20.sheet import Ability

if TYPE_CHECKING:
    from tussle.rulesets.d20.creature import D20Creature


def ability_alone(ability: Ability) -> Formula:
    return lambda profile: [profile.sheet.ability_modifiers[ability]]


def printed_or(
    formula: Formula,
    creature: D20Creature,
    field: str,
    printed: Modifier | None,
    *statistics: str,
    dexterity: Modifier | None = None,
) -> list[Modifier]:
    """The terms of a total, with `dexterity` as it counts now. What feats add to `statistics` is left for the rule."""
    terms, now = formula(creature.profile), dexterity or creature.ability(Ability.DEX)
    if printed is None:
        return [now if term.label == now.label else term for term in terms]
    lost = [creature.dexterity_lost(now) for term in terms if term.label == now.label]
    return [printed, *since_printed(creature, field, formula, *statistics), *lost]


def as_printed(total: int | None, label: str = "") -> Modifier | None:
    return None if total is None else Modifier(label, total)
