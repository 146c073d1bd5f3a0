"""Named modifiers that a spell or the game master puts on a creature. They are effects, but not conditions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tussle.core.events import EffectChanged
from tussle.core.modifiers import MODIFIABLE, Difficulty, Modifier
from tussle.core.state import Effect, Until
from tussle.spelling import one_of

if TYPE_CHECKING:
    from tussle.core.creature import Creature

__all__ = ["MODIFIABLE", "defended", "drop_modifier", "give_modifier", "in_a_contest", "modifiers_to", "use_modifiers"]


def give_modifier(
    creature: Creature, label: str, value: int, to: str, *, until: Until | None = None, once: bool = False
) -> None:
    """It replaces one of the same name to the same thing. With `once`, it ends with the roll that uses it."""
    to = one_of("thing to modify", to, MODIFIABLE)
    for effect in creature.body.effects:
        if (effect.condition, effect.to) == (label, to):
            creature.end(effect)
    creature.table.emit(EffectChanged(creature.id, None, Effect(label, until, value=value, to=to, once=once)))


def drop_modifier(creature: Creature, label: str) -> bool:
    """End every modifier of that name. Returns whether there was one."""
    named = [effect for effect in creature.body.effects if effect.to and effect.condition == label]
    for effect in named:
        creature.end(effect)
    return bool(named)


def modifiers_to(creature: Creature, *to: str) -> list[Modifier]:
    """What it has to any of these."""
    return [Modifier(effect.condition, effect.value) for effect in creature.body.effects if effect.to in to]


def use_modifiers(creature: Creature, *to: str) -> list[Modifier]:
    """The same, for a roll that is being made: those that work once are spent."""
    if not creature.body.effects:
        return []
    found = modifiers_to(creature, *to)
    for effect in creature.body.effects:
        if effect.once and effect.to in to:
            creature.end(effect)
    return found


def defended(creature: Creature, defense: Difficulty) -> Difficulty:
    """A defence of its own that is about to be rolled against, with its modifiers."""
    found = use_modifiers(creature, "defense")
    return defense._replace(parts=[*defense.parts, *found]) if found else defense


def in_a_contest(creature: Creature, *, resisting: bool) -> list[Modifier]:
    """An opposed roll is a check, and also stands for a maneuver's attack or the defence against it."""
    return use_modifiers(creature, "defense" if resisting else "attack", "check", "roll")
