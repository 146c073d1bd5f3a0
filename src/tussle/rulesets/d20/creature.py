"""A creature of a d20 game. Its methods are the points at which the games differ; the procedures are shared."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple, Self

from tussle.core.actions import Action
from tussle.core.boons import use_modifiers
from tussle.core.counters import Counter
from tussle.core.creature import Creature
from tussle.core.grid import Cell, Space
from tussle.core.hazards import move_along
from tussle.core.modifiers import Difficulty, Modifier, total
from tussle.core.state import Edge, Item
from tussle.dice import Dice
from tussle.rulesets.common.economy import ACTIONS
from tussle.rulesets.d20.checks import D20, LOWER_OF_TWO, Check, Uses, roll_check
from tussle.rulesets.d20.conditions import AIDED, ENTANGLED, GUARDED, HELPLESS, OFF_GUARD, PRONE, Stat
from tussle.rulesets.d20.sheet import Ability, D20Options, D20Sheet, ability_modifier
from tussle.rulesets.d20.weapons import Weapon


class Swing(NamedTuple):
    """An attack roll, with what a second roll to confirm it would need."""

    check: Check
    weapon: Weapon
    modifiers: Sequence[Modifier]
    defense: Difficulty

    @property
    def hit(self) -> bool:
        return self.check.succeeded


class D20Creature(Creature, ABC):
    sheet: D20Sheet
    options: D20Options

    standard = Counter(1, renewed=Edge.END)
    move = Counter(1, renewed=Edge.END)
    swift = Counter(1, renewed=Edge.END)
    opportunities = Counter(renewed=Edge.START)

    reacting = False
    """True while it makes an attack of opportunity."""

    # Abilities and checks

    @cached_property
    def _abilities(self) -> dict[Ability, Modifier]:
        return {ability: Modifier(ability.value, self.sheet.modifier(ability)) for ability in Ability}

    def ability(self, ability: Ability) -> Modifier:
        """An ability's modifier, as conditions have left it."""
        own = self._abilities[ability]
        if ability is not Ability.DEX or not self.status.conditions:
            return own
        lowest = ability_modifier(0)
        value = lowest if self.has(HELPLESS) else max(own.value + total(self.modifiers(Stat.DEXTERITY)), lowest)
        return Modifier(own.label, value)

    def check(
        self,
        label: str,
        modifiers: Sequence[Modifier],
        against: Difficulty,
        uses: Uses = Uses.NOTHING,
        *,
        attack: bool = False,
        disadvantage: bool = False,
        must_beat: bool = False,
        counts_as: int | None = None,
    ) -> Check:
        """Roll against a number, with any help. On an `attack`, a natural 20 succeeds and a natural 1 fails."""
        return roll_check(
            self,
            label,
            [*modifiers, self.use_aid(), *use_modifiers(self, "attack" if attack else "check", "roll")],
            against,
            dice=LOWER_OF_TWO if disadvantage else D20,
            automatic=attack,
            must_beat=must_beat,
            counts_as=counts_as,
        )

    def use_aid(self) -> Modifier:
        if helpers := len(self.effects(AIDED)):
            self.lose(AIDED)
        return Modifier("aid", self.options.aid_bonus * helpers, "aid_bonus")

    @abstractmethod
    def skill_check(self, skill: str, against: Difficulty, bonuses: Sequence[Modifier] = ()) -> Check: ...

    # Attacking

    @property
    @abstractmethod
    def unarmed_dice(self) -> Dice:
        """What its unarmed attack rolls for damage."""

    def reach_with(self, item: Item) -> int:
        """How far away a weapon can hit."""
        return item.sheet.range or self.sheet.reach

    def attack_ability(self, weapon: Weapon) -> Ability:
        return Ability.DEX if weapon.ranged else Ability.STR

    def attack_bonus(self, weapon: Weapon, target: Self | None) -> list[Modifier]:
        ability = self.ability(self.attack_ability(weapon))
        if weapon.attack_total is None:
            own = [*self.base_attack(weapon), ability]
        else:
            own = [Modifier(weapon.id, weapon.attack_total)]
            if self.attack_ability(weapon) is Ability.DEX:
                own.append(self.dexterity_lost(ability))
        return [*own, weapon.broken, *self.attack_situation(target, melee=not weapon.ranged)]

    def base_attack(self, weapon: Weapon) -> list[Modifier]:
        """What a printed attack total includes, apart from the ability."""
        return [Modifier("base attack", self.sheet.bab)]

    def attack_situation(self, target: Self | None, *, melee: bool) -> list[Modifier]:
        """What the situation adds to any attack roll, maneuvers included."""
        modifiers = [*self.modifiers(Stat.ATTACK)]
        if melee and self.has(PRONE):
            modifiers.append(Modifier("prone", -self.options.prone_modifier, "prone_modifier"))
        return modifiers

    @abstractmethod
    def damage_of(self, swing: Swing, target: Self) -> int:
        """Roll the damage of a hit, critical or not."""

    def after_hit(self, target: Self, weapon: Weapon) -> None:
        """Whatever else a hit with this weapon does."""

    @abstractmethod
    def opportunity_options(self, provoker: Self) -> Sequence[Weapon | Action]:
        """What it could answer a provocation with, if it has an attack of opportunity left."""

    # Defending

    def dodging(self, *, flat_footed: bool = False) -> Modifier:
        """What Dexterity adds to a defence. Being caught off guard drops a bonus, never a penalty."""
        dexterity = self.ability(Ability.DEX)
        if dexterity.value > 0 and (flat_footed or self.has(OFF_GUARD)):
            return dexterity._replace(value=0)
        return dexterity

    def dexterity_lost(self, now: Modifier) -> Modifier:
        """Corrects a total from the sheet, which counts all of its Dexterity, to what counts `now`."""
        return Modifier("lost Dexterity", now.value - self._abilities[Ability.DEX].value)

    @abstractmethod
    def defense_against(
        self, attacker: Self, weapon: Weapon, *, flat_footed: bool = False, touch: bool = False
    ) -> Difficulty: ...

    def defense_situation(self, *, melee: bool) -> list[Modifier]:
        """What conditions and helpers add to its defence, apart from what they do to Dexterity."""
        return [
            *self.modifiers(Stat.DEFENSE),
            *(self.modifiers(Stat.MELEE_DEFENSE) if melee else ()),
            Modifier("aid", self.options.aid_bonus * len(self.effects(GUARDED)), "aid_bonus"),
        ]

    @abstractmethod
    def hurt(self, damage: int, *, nonlethal: bool = False, unstoppable: bool = False) -> int:
        """Land a hit on it, and return what got through. Nothing stops any of an `unstoppable` one."""

    def resisted(self, damage: int) -> int:
        """What is left of some damage after its `dr`."""
        if stopped := min(self.sheet.dr, damage):
            self.table.note(f"{self}'s damage resistance stops {stopped}.")
        return damage - stopped

    # Moving

    @property
    def pace(self) -> int:
        """Its speed, leaving aside whatever holds it in place."""
        return self.sheet.speed // 2 if self.has(ENTANGLED) else self.sheet.speed

    @property
    def speed(self) -> int:
        """How far it can move itself in one action."""
        if self.status.rooted_by:
            return 0
        return min(self.pace, self.options.crawl_speed) if self.has(PRONE) else self.pace

    @property
    def longest_charge(self) -> int:
        return self.speed

    @abstractmethod
    def watches(self, space: Space) -> bool:
        """Whether it could spend an attack of opportunity on somebody there."""

    def threats_at(self, at: Cell) -> list[Self]:
        space = Space(at, self.span)
        return [enemy for enemy in self.enemies if enemy.opportunities and enemy.watches(space)]

    def walk(self, path: Sequence[Cell], how: str) -> None:
        """Follow a path under its own power."""
        move_along(self, path, how)

    @property
    def actions_left(self) -> list[str]:
        return [name for name in ACTIONS if getattr(self, name)]

    def resources(self) -> str:
        return ", ".join(self.actions_left) or "no actions"

    def view(self) -> dict[str, Any]:
        return super().view() | {"actions": self.actions_left, "opportunities": self.opportunities}
