"""Named modifiers, which a spell or the game master puts on a creature. They are effects, but not conditions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tussle.core.events import EffectChanged
from tussle.core.modifiers import Modifier
from tussle.core.state import LastingEffect, Until
from tussle.errors import BadInput
from tussle.spelling import one_of

if TYPE_CHECKING:
    from tussle.core.creature import Creature
    from tussle.core.ruleset import Ruleset


def checked_modifier(ruleset: Ruleset, to: str, type: str, *, once: bool) -> tuple[str, str]:
    """A statistic and a type of bonus as this game spells them, or `BadInput`."""
    to = one_of("thing to modify", to, ruleset.statistic)
    if once and ruleset.statistic[to].field:
        raise BadInput(f"{to} is not rolled, so a modifier to it cannot be used up")
    if type and not ruleset.stacking.types:
        raise BadInput(f"{ruleset.name} has no types of bonus: all of its modifiers add up")
    return to, type and one_of("type of bonus", type, ruleset.stacking.types)


def give_modifier(
    creature: Creature,
    label: str,
    value: int,
    to: str,
    *,
    until: Until | None = None,
    once: bool = False,
    type: str = "",
) -> None:
    """It replaces one of the same name to the same thing. With `once`, it ends with the roll that uses it."""
    to, type = checked_modifier(creature.ruleset, to, type, once=once)
    for effect in creature.body.effects:
        if (effect.condition, effect.to) == (label, to):
            creature.end(effect)
    creature.table.emit(
        EffectChanged(creature.id, None, LastingEffect(label, until, value=value, to=to, once=once, type=type))
    )


def drop_modifier(creature: Creature, label: str) -> bool:
    """End every modifier of that name. Returns whether there was one."""
    named = [effect for effect in creature.body.effects if effect.to and effect.condition == label]
    for effect in named:
        creature.end(effect)
    return bool(named)


def in_a_contest(creature: Creature, *, resisting: bool) -> list[Modifier]:
    """An opposed roll is a check, and also stands for a maneuver's attack or the defence against it."""
    return creature.use_modifiers("defense" if resisting else "attack", "check", "roll")
