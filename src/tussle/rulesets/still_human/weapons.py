"""What a creature can attack with, and the damage that it deals."""

from collections.abc import Callable
from typing import NamedTuple

from tussle.core.modifiers import Modifier
from tussle.core.movement import beyond_reach
from tussle.core.profiles import Profile, since_printed
from tussle.core.rolls import Roll
from tussle.core.state import Item
from tussle.dice import Dice
from tussle.rulesets.common.gear import UNARMED, WITH, not_in_hand
from tussle.rulesets.still_human.fighter import Fighter
from tussle.rulesets.still_human.sheet import Gear, gear


class Weapon(NamedTuple):
    """An item as somebody wields it or, with no item, their bare hands."""

    wielder: Fighter
    item: Item | None = None

    @property
    def id(self) -> str:
        return self.item.id if self.item else UNARMED

    @property
    def base_ap(self) -> int:
        return self.wielder.base_ap(self.item)

    @property
    def medium_ap(self) -> int | None:
        return gear(self.item).medium_ap if self.item else None

    @property
    def range(self) -> int | None:
        return self.item.sheet.range if self.item else None

    def cannot_hit(self, target: Fighter) -> str | None:
        reach = (self.item and self.item.sheet.reach) or self.wielder.sheet.reach
        if reason := beyond_reach(self.wielder, target, self.range or reach):
            return reason
        return f"the {self.id} is broken" if self.item and self.item.broken else not_in_hand(self.wielder, self.item)

    @property
    def _printed(self) -> Gear | None:
        """Its sheet, if the totals there apply: they count its owner's abilities, so they are nobody else's."""
        return gear(self.item) if self.item and self.item.owner == self.wielder.id else None

    @property
    def attack_bonuses(self) -> list[Modifier]:
        """What it adds to an attack roll, besides the AP."""
        total = self._printed.attack_total if self._printed else None
        return [] if total is None else [Modifier("printed attack", total - self.base_ap)]

    def _strength(self, profile: Profile) -> list[Modifier]:
        return [] if self.range else [melee_strength(profile)]

    def roll_damage(self, ap: int) -> Roll:
        """The damage of an attack that so much AP went into."""
        wielder, sheet, label = self.wielder, self.item and gear(self.item), "damage"
        dice = (sheet and sheet.damage) or wielder.sheet.unarmed
        bonuses = self._strength(wielder.profile)
        if self._printed and (total := self._printed.damage_total):
            moved = since_printed(wielder, "items", self._strength, "damage")
            dice, bonuses = Dice(total.pools, dice.flat), [Modifier("printed damage", total.flat - dice.flat), *moved]
        if sheet and sheet.medium_damage and sheet.medium_ap is not None and ap >= sheet.medium_ap:
            dice, label = sheet.medium_damage, "medium damage"
        return wielder.roll(f"{self.id} {label}", dice, bonuses + wielder.use_modifiers("damage"))


def weapons(wielder: Fighter) -> list[Weapon]:
    """Its held weapons, then its natural ones, then its bare hands, then those that it would have to draw."""
    others = [item for item in wielder.items if item.sheet.damage and not item.hands]
    natural = [item for item in others if item.part_of_body]
    stowed = [item for item in others if not item.part_of_body]
    return [Weapon(wielder, item) for item in (*wielder.held_weapons, *natural, None, *stowed)]


def main_weapon(wielder: Fighter) -> Weapon:
    """The one whose cost is meant by "a base attack"."""
    return Weapon(wielder, next(iter(wielder.sound_weapons), None))


def choose_weapon(
    attacker: Fighter, target: Fighter, unless: Callable[[Weapon], str | None] = lambda _: None
) -> Weapon:
    return attacker.choose(WITH, weapons(attacker), lambda weapon: unless(weapon) or weapon.cannot_hit(target))


def not_melee(weapon: Weapon) -> str | None:
    return f"the {weapon.id} is not a melee weapon" if weapon.range else None


def hurt(target: Fighter, damage: Roll, *, through_armour: bool = False, nonlethal: bool = False) -> None:
    absorbed = 0 if through_armour else target.sheet.dr
    if absorbed:
        target.table.note(f"{target}'s armour absorbs up to {absorbed}.")
    target.lose_hp(damage.read(lambda result: max(result.total - absorbed, 0)), nonlethal=nonlethal)


def melee_strength(profile: Profile) -> Modifier:
    return Modifier("Strength", profile.sheet.str_bonus // profile.options.strength_divisor, "strength_divisor")
