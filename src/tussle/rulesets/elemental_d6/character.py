"""An Elemental D6 creature."""

from collections.abc import Sequence
from typing import Any

from tussle.core.boons import use_modifiers
from tussle.core.counters import Counter
from tussle.core.creature import Creature
from tussle.core.grid import Cell
from tussle.core.hazards import move_along
from tussle.core.modifiers import Modifier
from tussle.core.rolls import Roll
from tussle.core.state import Edge
from tussle.dice import Dice
from tussle.rulesets.common.economy import ACTIONS
from tussle.rulesets.elemental_d6.conditions import GRAPPLE
from tussle.rulesets.elemental_d6.options import ElementalOptions
from tussle.rulesets.elemental_d6.sheet import ElementalSheet

SWIFT_ACTIONS = 2


class Character(Creature):
    sheet: ElementalSheet
    options: ElementalOptions

    standard = Counter(1, renewed=Edge.END)
    move = Counter(1, renewed=Edge.END)
    swift = Counter(SWIFT_ACTIONS, renewed=Edge.END)
    has_declared = Counter(0, renewed=Edge.END)

    def score(
        self,
        label: str,
        formula: Dice,
        least_face: int | None = None,
        to: Sequence[str] = ("check", "roll"),
        bonuses: Sequence[Modifier] = (),
    ) -> Roll:
        """Roll a formula: its flat part, plus one for each die that is high enough, plus its modifiers `to` this."""
        face = least_face or self.options.success_face
        dice = Dice(tuple(pool._replace(success=face) for pool in formula.pools), formula.flat)
        return self.roll(label, dice, [*bonuses, *use_modifiers(self, *to)])

    def relocate(self, path: Sequence[Cell], how: str, along_with: Creature | None = None) -> None:
        """Move, which ends every hold that it is part of, but for one with whoever moves along."""
        move_along(self, path, how)
        for holder, target in [(self, held) for held in self.holding] + [(one, self) for one in self.holders]:
            if along_with not in (holder, target):
                holder.let_go(target, GRAPPLE, f"{self} has moved")

    @property
    def striking_range(self) -> int:
        return max([self.sheet.reach, *(attack.range for attack in self.sheet.attacks[:1])])

    @property
    def actions_left(self) -> list[str]:
        return [name for name in ACTIONS if getattr(self, name)]

    @property
    def actions_taken(self) -> int:
        return (not self.standard) + (not self.move) + SWIFT_ACTIONS - self.swift

    def resources(self) -> str:
        return ", ".join(self.actions_left) or "no actions"

    def view(self) -> dict[str, Any]:
        return {"actions": self.actions_left}
