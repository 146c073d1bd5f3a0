"""A creature of a d20 game: its abilities, its speed and its actions."""

from abc import ABC, abstractmethod
from enum import Enum
from typing import Any

from tussle.core.counters import Counter
from tussle.core.creature import Creature
from tussle.core.modifiers import Modifier, total
from tussle.core.state import Edge
from tussle.dice import Dice
from tussle.rulesets.d20.conditions import ENTANGLED, HELPLESS, OFF_GUARD, PRONE, Stat
from tussle.rulesets.d20.sheet import D20Options, D20Sheet, ability_modifier


class Ability(Enum):
    STR = "Strength"
    DEX = "Dexterity"


class D20Creature(Creature, ABC):
    sheet: D20Sheet
    options: D20Options

    standard = Counter(1, renewed=Edge.END)
    move = Counter(1, renewed=Edge.END)
    swift = Counter(1, renewed=Edge.END)
    opportunities = Counter(1, renewed=Edge.START)

    @property
    @abstractmethod
    def unarmed_dice(self) -> Dice:
        """What its unarmed attack rolls for damage."""

    @abstractmethod
    def keeps_footing(self, difficulty: int) -> bool:
        """Make an Acrobatics check, or whatever the game calls it."""

    def ability(self, ability: Ability) -> Modifier:
        """An ability's modifier, as conditions have left it."""
        if ability is Ability.STR:
            return Modifier(ability.value, ability_modifier(self.sheet.strength))
        if self.has(HELPLESS):
            return Modifier(ability.value, ability_modifier(0), HELPLESS.name)
        lowered = ability_modifier(self.sheet.dexterity) + total(self.modifiers(Stat.DEXTERITY))
        return Modifier(ability.value, max(lowered, ability_modifier(0)))

    def dodging(self, *, flat_footed: bool = False) -> Modifier:
        """What Dexterity adds to a defence. Being caught off guard drops a bonus, never a penalty."""
        dexterity = self.ability(Ability.DEX)
        if dexterity.value > 0 and (flat_footed or self.has(OFF_GUARD)):
            return dexterity._replace(value=0)
        return dexterity

    def dexterity_lost(self, now: Modifier) -> Modifier:
        """Corrects a total from the sheet, which counts all of its Dexterity, to what counts `now`."""
        return Modifier("lost Dexterity", now.value - ability_modifier(self.sheet.dexterity))

    @property
    def extra_legs(self) -> Modifier:
        bonus = max(self.sheet.legs - 2, 0) * self.options.extra_leg_bonus
        return Modifier(f"{self.sheet.legs} legs", bonus, "extra_leg_bonus")

    @property
    def speed(self) -> int:
        """How far it can move itself in one action."""
        if self.status.rooted_by:
            return 0
        speed = self.sheet.speed // 2 if self.has(ENTANGLED) else self.sheet.speed
        return min(speed, self.options.crawl_speed) if self.has(PRONE) else speed

    @property
    def actions_left(self) -> list[str]:
        return [name for name in ("standard", "move", "swift") if getattr(self, name)]

    def resources(self) -> str:
        return ", ".join(self.actions_left) or "no actions"

    def view(self) -> dict[str, Any]:
        return super().view() | {"actions": self.actions_left, "opportunities": self.opportunities}
