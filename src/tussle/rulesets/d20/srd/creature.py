"""A creature of 3.5 or Pathfinder."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Self

from tussle.core.actions import Action
from tussle.core.counters import Counter
from tussle.core.grid import Cell, Space
from tussle.core.modifiers import Difficulty, Modifier
from tussle.core.sheet import Size
from tussle.core.state import Edge, Effect, Item
from tussle.dice import Dice, parse_dice
from tussle.rulesets.common.cover import cover, has_cover
from tussle.rulesets.d20.checks import Check
from tussle.rulesets.d20.conditions import BLINDED, FLAT_FOOTED, GRAPPLED, HELPLESS, OFF_GUARD, PRONE, Stat
from tussle.rulesets.d20.creature import D20Creature, Swing
from tussle.rulesets.d20.provoking import walk_past_enemies
from tussle.rulesets.d20.sheet import Ability
from tussle.rulesets.d20.srd.conditions import DISABLED, FEINTED, STABLE, STAGGERED
from tussle.rulesets.d20.srd.damage import POINT_BLANK, confirms_critical, details, open_to_sneak_attack, roll_damage
from tussle.rulesets.d20.srd.defenses import SIZE_MODIFIER, printed_or_ability, standing_ac
from tussle.rulesets.d20.srd.sheet import (
    COMBAT_REFLEXES,
    IMPROVED_UNARMED_STRIKE,
    POINT_BLANK_SHOT,
    PRECISE_SHOT,
    WEAPON_FINESSE,
    SrdOptions,
    SrdSheet,
)
from tussle.rulesets.d20.srd.threats import flanks
from tussle.rulesets.d20.weapons import Weapon, not_ready, weapons

_UNARMED = dict(zip(Size, map(parse_dice, ("1", "1", "1", "1d2", "1d3", "1d4", "1d6", "1d8", "2d6")), strict=True))
_INCREMENTS, _THROWN_INCREMENTS = 10, 5


def _title(skill: str) -> str:
    return skill.replace("-", " ").title()


class SrdCreature(D20Creature):
    sheet: SrdSheet
    options: SrdOptions

    attacks = Counter(0, renewed=Edge.END)  # made in this turn, natural weapons aside
    natural_attacks = Counter(0, renewed=Edge.END)  # a hexadecimal digit for each natural weapon
    full_attack = Counter(0, renewed=Edge.END)
    walked = Counter(0, renewed=Edge.END)
    stepped = Counter(0, renewed=Edge.END)

    def skill_check(self, skill: str, against: Difficulty, bonuses: Sequence[Modifier] = ()) -> Check:
        return self.check(_title(skill), [*self.skill_modifiers(skill), *bonuses], against)

    def skill_modifiers(self, skill: str) -> list[Modifier]:
        own = printed_or_ability(self, _title(skill), self.sheet.skills.get(skill), Ability.DEX)
        return [*own, *self.modifiers(Stat.SKILL), *self.modifiers(Stat.PHYSICAL_SKILL)]

    # Attacking

    @property
    def unarmed_dice(self) -> Dice:
        return self.sheet.unarmed or _UNARMED[self.sheet.size]

    def reach_with(self, item: Item) -> int:
        tags = item.sheet.tags
        if item.sheet.range and "whip" not in tags:
            return item.sheet.range * (_THROWN_INCREMENTS if "thrown" in tags else _INCREMENTS)
        return super().reach_with(item) * (2 if "reach" in tags and not item.sheet.reach else 1)

    def armed_with(self, weapon: Weapon) -> bool:
        """Whether this counts as a weapon, as bare hands do only with the feat."""
        return weapon.item is not None or self.has_feat(IMPROVED_UNARMED_STRIKE)

    def in_line_of(self, weapon: Weapon, target: Self) -> Self:
        """Whom an attack that is aimed at the target is rolled against."""
        return target

    def is_secondary(self, weapon: Weapon) -> bool:
        """Natural weapons also become secondary after any other attack in the turn."""
        return weapon.natural and (details(weapon).secondary or bool(self.attacks and not self.reacting))

    def puts_its_back_into(self, weapon: Weapon) -> bool:
        """Whether it adds half as much Strength again: with two hands, or with its only natural attack."""
        if weapon.natural:
            return sum(details(one).count for one in weapons(self) if one.natural) == 1
        return weapon.two_handed and not details(weapon).light

    def attack_ability(self, weapon: Weapon) -> Ability:
        nimble = self.sheet.strength is None or (
            self.has_feat(WEAPON_FINESSE)
            and (weapon.light or weapon.tagged("finesse"))
            and self.sheet.modifier(Ability.DEX) > self.sheet.modifier(Ability.STR)
        )
        return Ability.DEX if nimble else super().attack_ability(weapon)

    def base_attack(self, weapon: Weapon) -> list[Modifier]:
        size = Modifier("size", SIZE_MODIFIER[self.sheet.size])
        return [*super().base_attack(weapon), size, Modifier("secondary", -5 * details(weapon).secondary)]

    def attack_bonus(self, weapon: Weapon, target: Self | None) -> list[Modifier]:
        modifiers = super().attack_bonus(weapon, target)
        if not weapon.natural:
            modifiers.append(self.later_attack)
        elif self.is_secondary(weapon) and not details(weapon).secondary and weapon.attack_total is None:
            modifiers.append(Modifier("secondary", -5))  # a printed full attack has counted it already
        return [*modifiers, *self._shooting(weapon, target)] if weapon.ranged and target else modifiers

    @property
    def later_attack(self) -> Modifier:
        """What comes off the attack that it has just paid for, as the second or later of a full attack."""
        return Modifier("later attack", 0 if self.reacting else -5 * max(self.attacks - 1, 0))

    def _shooting(self, weapon: Weapon, target: Self) -> list[Modifier]:
        increments = max(self.distance_to(target) - 1, 0) // (details(weapon).range or 1)
        modifiers = [
            Modifier("range", -self.options.range_penalty * increments, "range_penalty"),
            self._point_blank(target),
        ]
        engaged = (
            ally.distance_to(target) <= 1 and not ally.has(HELPLESS) for ally in self.allies if ally is not target
        )
        if not self.has_feat(PRECISE_SHOT) and not target.has(HELPLESS) and any(engaged):
            modifiers.append(Modifier("into melee", -self.options.into_melee_penalty, "into_melee_penalty"))
        return modifiers

    def _point_blank(self, target: Self) -> Modifier:
        return Modifier("point blank", int(self.has_feat(POINT_BLANK_SHOT) and self.distance_to(target) <= POINT_BLANK))

    def attack_situation(self, target: Self | None, *, melee: bool) -> list[Modifier]:
        modifiers = super().attack_situation(target, melee=melee)
        if melee and target and flanks(self, target):
            modifiers.append(Modifier("flanking", self.options.flanking_bonus, "flanking_bonus"))
        return modifiers

    def damage_of(self, swing: Swing, target: Self) -> int:
        weapon = swing.weapon
        critical, sneak = confirms_critical(self, target, swing), open_to_sneak_attack(self, target, weapon)
        return roll_damage(
            self, weapon, critical=critical, sneak=sneak, bonus=self._point_blank(target) if weapon.ranged else None
        )

    # Threatening

    def threatening(self, space: Space) -> list[Weapon]:
        """The weapons with which it threatens a space. A reach weapon does not threaten what is closer."""
        distance, reach = self.grid.distance(self.space, space), self.sheet.reach
        if distance > 2 * reach and all(distance > (item.sheet.reach or 0) for item in self.items):
            return []
        if self.status.disabled_by or self.has(GRAPPLED):
            return []
        return [
            weapon
            for weapon in weapons(self)
            if not weapon.ranged
            and not weapon.tagged("whip")
            and (reach if weapon.tagged("reach") else -1) < distance <= weapon.reach
            and self.armed_with(weapon)
            and not not_ready(self, weapon)
            and self.grid.in_sight(self.space, space)
        ]

    def _seizing(self, space: Space) -> list[Weapon]:
        if self.has(BLINDED) or (self.has(FLAT_FOOTED) and not self.has_feat(COMBAT_REFLEXES)):
            return []
        options = self.threatening(space)
        return [] if options and has_cover(space, self) else options

    def watches(self, space: Space) -> bool:
        return bool(self._seizing(space))

    def opportunity_options(self, provoker: Self) -> Sequence[Weapon | Action]:
        return self._seizing(provoker.space)

    # Defending

    def off_guard_against(self, attacker: Self) -> bool:
        """Whether it is denied its Dexterity bonus to AC."""
        return self.has(OFF_GUARD, HELPLESS)

    def falls_for_a_feint(self, attacker: Self) -> bool:
        """Whether a feint leaves it open to this melee attack, which then uses the feint up."""

        def feints() -> list[Effect]:
            return [effect for effect in self.effects(FEINTED) if effect.source == attacker.id]

        def recover() -> None:
            for feint in feints():
                self.end(feint)

        if fooled := self.has(FEINTED) and bool(feints()):
            self.table.afterwards(recover)  # not yet, since sneak attack still has to ask
        return fooled

    def ac_situation(self, attacker: Self, *, melee: bool) -> list[Modifier]:
        """Every bonus and penalty to its AC from conditions and helpers, apart from those to Dexterity."""
        prone = self.options.prone_modifier if self.has(PRONE) else 0
        return [*self.defense_situation(melee=melee), Modifier("prone", -prone if melee else prone, "prone_modifier")]

    def defense_against(
        self, attacker: Self, weapon: Weapon, *, flat_footed: bool = False, touch: bool = False
    ) -> Difficulty:
        fooled, touch = not weapon.ranged and self.falls_for_a_feint(attacker), touch or details(weapon).touch
        parts = standing_ac(self, off_guard=flat_footed or fooled or self.off_guard_against(attacker), touch=touch)
        parts += self.ac_situation(attacker, melee=not weapon.ranged)
        parts += cover(self, attacker, self.options.cover_bonus, from_creatures=attacker.distance_to(self) > 1)
        return Difficulty("touch AC" if touch else "AC", parts)

    def hurt(self, damage: int, *, nonlethal: bool = False, unstoppable: bool = False) -> int:
        damage = max(damage, 1) if unstoppable else self.resisted(max(damage, 1))
        if nonlethal and self.sheet.constitution is None:
            self.table.note(f"{self} is immune to nonlethal damage.")
            return 0
        self.lose_hp(damage, nonlethal=nonlethal)
        if damage and not nonlethal:
            self.lose(STABLE)
        return damage

    @property
    @abstractmethod
    def death_threshold(self) -> int:
        """The hit points at which it dies."""

    @abstractmethod
    def stabilizes(self) -> bool:
        """Roll, as the turn of a dying creature starts."""

    # Moving

    @property
    def pace(self) -> int:
        return super().pace // 2 if self.has(DISABLED) else super().pace

    @property
    def restricted(self) -> bool:
        """Whether it has only one action in a turn, and so charges or withdraws with that, half as far."""
        return self.has(STAGGERED, DISABLED)

    @property
    def longest_charge(self) -> int:
        return self.speed if self.restricted else self.speed * 2

    @property
    def moving_provokes(self) -> bool:
        return True

    @property
    def has_acted(self) -> bool:
        if self.restricted:  # its move action was taken away, not spent
            return bool(self.stepped or not self.standard)
        return super().has_acted

    @property
    def movement_left(self) -> float:
        return 0 if self.stepped else super().movement_left

    def use_movement(self, path: Sequence[Cell], unused: float | None = None) -> None:
        super().use_movement(path, unused)
        self.walked = 1

    def walk(self, path: Sequence[Cell], how: str) -> None:
        self.walked = 1
        walk_past_enemies(self, path, how, readied=True)
