"""An Elemental D6 creature."""

from collections.abc import Sequence
from typing import Any

from tussle.core.counters import Counter
from tussle.core.creature import Creature
from tussle.core.grid import Cell
from tussle.core.hazards import move_along
from tussle.core.hold_kinds import HoldKind
from tussle.core.modifiers import Modifier
from tussle.core.rolls import Known, Result, Roll, RollCall
from tussle.core.state import Edge, Item
from tussle.dice import Dice
from tussle.rulesets.common.economy import ACTIONS
from tussle.rulesets.common.plans import plans
from tussle.rulesets.elemental_d6.conditions import DECLARED, DOWN, GRAPPLE, GRAPPLED, PIN, PINNED, PRONE, ROOTED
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

    _moving_with: Creature | None = None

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
        modifiers = [*bonuses, *(self._hindrances() if to else ()), *self.use_modifiers(*to)]
        return self.table.roll(RollCall(self.id, label, formula.counting(face), modifiers, success_face=face))

    def _hindrances(self) -> list[Modifier]:
        options = self.options
        penalties = {PRONE: options.prone_penalty, GRAPPLED: options.grappled_penalty, PINNED: options.pinned_penalty}
        return [
            Modifier(one.name, -points, f"{one.name}_penalty")
            for one, points in penalties.items()
            if points and self.has(one)
        ]

    def defend(self, label: str, formula: Dice, bonuses: Sequence[Modifier] = (), to: str = "defense") -> Roll:
        if self.has(DOWN) and not self.options.downed_defend:
            self.table.note(f"{self} is down, so its defence scores 0.")
            return Known(Result(0, 0))
        return self.score(label, formula, to=(to, "roll"), bonuses=bonuses)

    @property
    def immovable(self) -> str | None:
        """Why nobody can move it."""
        if self.has(PINNED) or (self.has(ROOTED) and not self.options.rooted_can_be_moved):
            return f"{self} is {'pinned' if self.has(PINNED) else 'rooted'} and cannot be moved"
        return None

    def move_to(self, cell: Cell, how: str = "moves") -> None:
        """Any movement ends every hold that it is part of, but for one with whoever moves along."""
        if cell == self.at and self.table.scene.mapped:
            return
        super().move_to(cell, how)
        self.lose(ROOTED)
        for holder, target in [(self, held) for held in self.holding] + [(one, self) for one in self.holders]:
            if self._moving_with not in (holder, target):
                holder.let_go(target, GRAPPLE, f"{self} has moved")

    def move_with(self, other: Creature, path: Sequence[Cell], how: str) -> None:
        self._moving_with = other
        try:
            move_along(self, path, how)
        finally:
            self._moving_with = None

    def means_to_keep(self, held: Creature, kind: HoldKind) -> bool:
        for _, plan in plans(self, DECLARED):
            wishes = dict(plan.answers).get("spend", GRAPPLE.upkeep).split(",")  # left open, it can still be bought
            by_maneuver = kind is GRAPPLE and plan.action == "maneuver" and GRAPPLE.upkeep in wishes
            by_pin = plan.action == PIN.upkeep and (kind is PIN or not self.options.pin_needs_check)
            if plan.target == held.id and (by_maneuver or by_pin):
                return True
        return False

    @property
    def striking_range(self) -> int:
        sound = [item for item in self.held_items if not item.broken]
        ranges = (one.range for one in self.sheet.attacks if not one.item or any(map(one.uses, sound)))
        return max(self.sheet.reach, next(ranges, 0))

    def fights_with(self, item: Item) -> bool:
        return not item.broken and not item.part_of_body and any(attack.uses(item) for attack in self.sheet.attacks)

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
