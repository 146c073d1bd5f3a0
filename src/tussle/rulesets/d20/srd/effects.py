"""Spells and traps in 3.5 and Pathfinder."""

from tussle.core import items
from tussle.core.state import Until
from tussle.core.traits import Condition
from tussle.rulesets.d20.conditions import STUNNED
from tussle.rulesets.d20.effects import D20Effects
from tussle.rulesets.d20.srd.conditions import DEAD, DYING, STABLE
from tussle.rulesets.d20.srd.creature import SrdCreature
from tussle.rulesets.d20.srd.defenses import Save, saves

_SAVES = {name: save for save in Save for name in (save.name.lower(), save.value[0])}


class SrdEffects(D20Effects[SrdCreature]):
    saves = tuple(_SAVES)
    defenses = ("ac", "touch")

    def resists(self, target: SrdCreature, save: str, dc: int) -> bool:
        return saves(target, _SAVES[save], dc)

    def harm(self, target: SrdCreature, damage: int, *, nonlethal: bool) -> None:
        target.hurt(damage, nonlethal=nonlethal, unstoppable=True)  # DR does not stop spells or energy

    def heal(self, target: SrdCreature, amount: int) -> None:
        """Any healing stops the bleeding, but none helps the dead."""
        if target.has(DEAD):
            target.table.note(f"{target} is dead, and past healing.")
            return
        super().heal(target, amount)
        if not target.hp_at_most(-1):
            target.lose(STABLE)
        elif amount and target.has(DYING):
            target.gain(STABLE)

    def afflict(
        self, target: SrdCreature, condition: Condition, until: Until | None, source: SrdCreature | None
    ) -> None:
        super().afflict(target, condition, until, source)
        if condition.name == STUNNED.name:
            for item in target.held_items:
                if not item.part_of_body:
                    items.drop(target, item)
