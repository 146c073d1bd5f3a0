"""Named modifiers that a spell or the game master puts on a creature. They are effects, but not conditions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tussle.core.events import EffectChanged
from tussle.core.modifiers import Modifier
from tussle.core.state import Effect, Until
from tussle.spelling import one_of

if TYPE_CHECKING:
    from tussle.core.creature import Creature

MODIFIABLE = ("attack", "defense", "damage", "save", "check", "roll")
"""`attack` and `defense` count for maneuvers too. `roll` is any attack, save or check."""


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


def use_modifiers(creature: Creature, *to: str) -> list[Modifier]:
    """What it has to any of these, for a roll that is being made: those that work once are spent."""
    found = [effect for effect in creature.body.effects if effect.to in to]
    for effect in found:
        if effect.once:
            creature.end(effect)
    return [Modifier(effect.condition, effect.value) for effect in found]
