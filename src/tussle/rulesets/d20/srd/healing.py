"""Fast healing and regeneration, which come before anything else in a turn."""

from collections.abc import Callable, Set
from typing import Any

from tussle.core.counters import Counter
from tussle.core.events import Healed
from tussle.core.hooks import turn_starts
from tussle.core.state import Gauge
from tussle.core.traits import Trait
from tussle.rulesets.d20.srd.abilities import passes
from tussle.rulesets.d20.srd.conditions import DEAD
from tussle.rulesets.d20.srd.creature import SrdCreature
from tussle.rulesets.d20.srd.hooks import has_been_hurt, turns_nonlethal

_PAUSED_ROUNDS = 2  # the rest of this one, and the one that follows


def _heal(creature: SrdCreature, amount: int) -> None:
    is_hurt = creature.hp_at_most(creature.sheet.hp - 1, less_nonlethal=True)
    if is_hurt and not creature.has(DEAD):
        creature.ruleset.effects.heal(creature, amount)


def _pause(creature: Any, qualities: Set[str]) -> None:
    if passes(qualities, creature.sheet.regeneration_stopped_by) and creature.regeneration_paused < _PAUSED_ROUNDS:
        creature.table.note(f"{creature} does not regenerate in its next turn, and can die until the one after.")
        creature.regeneration_paused = _PAUSED_ROUNDS


def _regenerate(creature: Any) -> None:
    if creature.regeneration_paused:
        if creature.has(DEAD):
            return  # it stays stopped, or else the creature would come back to life
        creature.regeneration_paused -= 1
    if not creature.regeneration_paused:
        _heal(creature, creature.sheet.regeneration)


def _heal_bruises(creature: SrdCreature) -> None:
    if not creature.has(DEAD) and (bruises := creature.reading(Gauge.NONLETHAL, 0, creature.sheet.regeneration)):
        creature.table.emit(Healed(creature.id, 0, bruises))


def _unless_stopped(usual: Callable[..., bool], creature: SrdCreature, qualities: Set[str]) -> bool:
    return not passes(qualities, creature.sheet.regeneration_stopped_by) or usual(creature, qualities)


FAST_HEALING = Trait(
    "fast healing",
    "It regains so many hit points as its turn starts, which stops any bleeding.",
    on_sheets=lambda sheet: sheet.fast_healing,
    on={turn_starts: lambda creature: _heal(creature, creature.sheet.fast_healing)},
)
UNDYING_REGENERATION = Trait(
    "regeneration",
    "As fast healing, and it cannot die. Damage that stops it does so until its second turn from then starts.",
    on_sheets=lambda sheet: sheet.regeneration,
    on={turn_starts: _regenerate, has_been_hurt: _pause},
    counters={"regeneration_paused": Counter(0)},
)
NONLETHAL_REGENERATION = Trait(
    "regeneration",
    "All damage to it is nonlethal but that which stops this, and it is rid of so much as its turn starts.",
    on_sheets=lambda sheet: sheet.regeneration,
    on={turn_starts: _heal_bruises},
    changes={turns_nonlethal: _unless_stopped},
)
